"""Fits a network's judge: what each move is worth in that player's hands, among ordinary rivals and among strong ones.

A player's own estimates are for the mix of rivals that it met, and for the moves that it likes. The judge starts from
them, and watches the finished player in one company. Now and then the player makes a random move.
"""

import numpy as np

from boardsim.experiment.progress import progress
from boardsim.learning.examples import STRAYING
from boardsim.learning.fitting import Optimizer
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import EXAMPLES_IN_A_ROUND, TrainingRun
from boardsim.players.learned import Learned
from boardsim.players.strategy_strings import find_player
from boardsim.players.weight_files import Weights

SHARE = 0.05  # of training's examples, for each company
SHORT_RUNS_SHARE = 0.2  # the same after a short training, up to `ENOUGH_EXAMPLES`
ENOUGH_EXAMPLES = 800_000
FEWEST_ROUNDS = 24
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
    rows = [_fit(training.for_a_judge(field, player), weights.numbers, examples) for field in fields]
    return weights._replace(chances=np.array([rows[0], rows[-1]]))


def _fit(run: TrainingRun, start: np.ndarray, examples: float) -> np.ndarray:
    optimizer = Optimizer(run.inputs, run.seed, start)
    trace = run.learning.trace ** (1 / LONGER_TRACE)
    rounds = max(round(examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS)
    games = examples / rounds / run.examples_in_a_game
    with progress("Calibrating", rounds) as advance:
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
            order = np.random.default_rng([run.seed, number])
            if batches := run.play_round("calibration", number, games, Instructions(None, straying=STRAYING)):
                for _ in range(PASSES):
                    optimizer.fit(batches, run.scale, float(rate), trace, order)
            advance(1)
    return optimizer.averaged.copy()
