"""Fits a network's chances: what each move is worth in its hands, among ordinary rivals and among strong ones.

A player's own estimates are for the mix of rivals that it met, and for the moves that it likes. The chances start from
them, and are fitted to the finished player in one company. Its games are forked often, with random moves too, and some
are the baseline's, since those are the moves and the positions that people ask about.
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
FORKING = 0.1  # the share of the decisions at which a game is forked
RANDOM_BRANCHES = 2
WORK_WITH_FORKS = 4.0  # about how many examples that gives, for each of a game's own
STRAYING = 0.02  # the share of the game's own moves that are made at random
OWN_ROUNDS = 3  # one in so many is the network's. The baseline plays the rest, which teach by their forks alone.
ORDINARY_FORKING = 0.15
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
    fields = [baseline] if training.game.teams == 1 else [baseline, player]  # without rivals, one fit serves both
    rows = [_fit(training.for_a_judge(field, player), weights, examples) for field in fields]
    return weights._replace(chances=np.array([rows[0], rows[-1]]))


def _fit(run: TrainingRun, weights: Weights, examples: float) -> np.ndarray:
    optimizer = Optimizer(weights.numbers)
    pruner = None if weights.pruner is None else aligned(weights.pruner)
    playing = Instructions(
        aligned(weights.numbers), straying=STRAYING, forking=FORKING, random_branches=RANDOM_BRANCHES, pruner=pruner
    )
    ordinary = playing._replace(is_ordinary=True, forking=ORDINARY_FORKING)
    trace = run.learning.trace ** (1 / LONGER_TRACE)
    rounds = max(round(examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS)
    games = examples / rounds / (WORK_WITH_FORKS * run.examples_in_a_game)
    with progress("Calibrating", rounds) as advance:
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
            order = np.random.default_rng([run.seed, number])
            instructions = playing if number % OWN_ROUNDS == 0 else ordinary
            if batches := run.play_round("calibration", number, games, instructions):
                for _ in range(PASSES):
                    fit(optimizer, batches, run.scale, float(rate), trace, order)
            advance(1)
    return optimizer.averaged.copy()
