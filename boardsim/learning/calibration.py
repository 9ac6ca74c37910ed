"""Fits a network's chances: what each move is worth in its hands, among ordinary rivals and among strong ones.

A player's own estimates are for the mix of rivals that it met, and for the moves that it likes. The chances start from
them, and are fitted to the finished player in one company. Its games are forked with random moves too, and among
ordinary rivals most are the baseline's, since those are the moves and the positions that people ask about.
"""

import numpy as np

from boardsim.experiment.progress import progress
from boardsim.learning.fitting import fit
from boardsim.learning.optimizer import Optimizer, aligned
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import EXAMPLES_IN_A_ROUND, TrainingRun
from boardsim.players.learned import Learned
from boardsim.players.strategy_strings import find_player
from boardsim.players.weight_files import Weights

SHARE = 0.1  # of training's examples, for each company
SHORT_RUNS_SHARE = 0.4  # the same after a short training, up to `ENOUGH_EXAMPLES`
ENOUGH_EXAMPLES = 1_600_000
FEWEST_ROUNDS = 24
PLAYING = Instructions(None, straying=0.02, forking=0.1, random_branches=2)
LED_BY_THE_BASELINE = PLAYING._replace(is_ordinary=True, forking=0.15)
WORK_WITH_FORKS = 4.0  # about how many examples those forks give, for each of a game's own
# Among strong rivals the level of the chances has further to go, and only whole games teach that.
AMONG_STRONG = Instructions(None, straying=0.005, forking=0.02, random_branches=2)
WORK_AMONG_STRONG = 1.6
PASSES = 2  # over each round's examples
FIRST_RATE = 4e-4  # the learning rate, which falls to the last
LAST_RATE = 3e-5
LONGER_TRACE = 8  # times as far as in training, so that the company's effect soon reaches the start of a game


def calibrate(training: TrainingRun, weights: Weights) -> Weights:
    """Returns the weights with their `chances`, which only a network that plays for the win has."""
    if not training.aim.is_win:
        return weights
    player = Learned(training.game, weights)
    baseline = find_player(training.game, training.game.baseline)
    trained = training.games * training.examples_in_a_game
    examples = max(SHARE * trained, min(SHORT_RUNS_SHARE * trained, ENOUGH_EXAMPLES))
    by_round = [PLAYING, LED_BY_THE_BASELINE, LED_BY_THE_BASELINE]
    ordinary = _fit(training.for_chances(baseline, player), weights, examples, by_round, WORK_WITH_FORKS)
    strong = ordinary  # without rivals, one fit serves both
    if training.game.teams != 1:
        strong = _fit(training.for_chances(None, player), weights, examples, [AMONG_STRONG], WORK_AMONG_STRONG)
    return weights._replace(chances=np.array([ordinary, strong]))


def _fit(run: TrainingRun, weights: Weights, examples: float, by_round: list[Instructions], work: float) -> np.ndarray:
    """Fits a copy of the network to about so many examples. The rounds take their instructions in turn."""
    optimizer = Optimizer(weights.numbers)
    numbers = aligned(weights.numbers)
    pruner = None if weights.pruner is None else aligned(weights.pruner)
    trace = run.learning.trace ** (1 / LONGER_TRACE)
    rounds = max(round(examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS)
    games = examples / rounds / (work * run.examples_in_a_game)
    with progress("Calibrating", rounds) as advance:
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
            order = np.random.default_rng([run.seed, number])
            instructions = by_round[number % len(by_round)]._replace(weights=numbers, pruner=pruner)
            if batches := run.play_round("calibration", number, games, instructions):
                for _ in range(PASSES):
                    fit(optimizer, batches, run.scale, float(rate), trace, order)
            advance(1)
    return optimizer.averaged.copy()
