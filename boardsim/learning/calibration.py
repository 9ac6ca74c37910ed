"""Fits a network's chances: what each move is worth in its hands, among ordinary rivals and among strong ones.

A player's own estimates are for the mix of rivals that it met, and for the moves that it likes. The chances start from
them, and are fitted to the finished player in one company. Its games are forked with random moves too. After
fine-tuning, most of those among ordinary rivals are the baseline's, since those are the moves and the positions that
people ask about. A network that was learned from nothing has too few games for that, and learns there by whole games.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.progress import progress
from boardsim.learning.examples import STRAYING
from boardsim.learning.fitting import fit
from boardsim.learning.optimizer import Optimizer, aligned
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import EXAMPLES_IN_A_ROUND, TrainingRun, TrainingSetting
from boardsim.players.learned import Learned
from boardsim.players.strategy_strings import find_player
from boardsim.players.weight_files import Weights

SHARE = 0.1  # of training's examples, for each company
SHORT_RUNS_SHARE = 0.4  # the same after a short training, up to `ENOUGH_EXAMPLES`
ENOUGH_EXAMPLES = 1_600_000
FEWEST_ROUNDS = 24
PASSES = 2  # over each round's examples
FIRST_RATE = 4e-4  # the learning rate, which falls to the last
LAST_RATE = 3e-5
LONGER_TRACE = 8  # times as far as in training, so that the company's effect soon reaches the start of a game


class Course(NamedTuple):
    """Says how the games of one fit are played."""

    by_round: list[Instructions]
    """The rounds take these in turn."""
    work: float
    """About how many examples there are with the forks, for each of a game's own."""
    averaged: float = 0.0
    """The share of the rounds, at the end, whose weights are averaged. That evens out the luck of their games."""


WHOLE_GAMES = Course([Instructions(None, straying=STRAYING)], work=1.0, averaged=0.6)
_PLAYING = Instructions(None, straying=0.02, forking=0.1, random_branches=2)
_LED_BY_THE_BASELINE = _PLAYING._replace(is_ordinary=True, forking=0.15)
FORKED_AMONG_ORDINARY = Course([_PLAYING, _LED_BY_THE_BASELINE, _LED_BY_THE_BASELINE], work=4.0)
# Among strong rivals the level of the chances has further to go, so there are fewer forks.
AMONG_STRONG = Course([Instructions(None, straying=0.005, forking=0.02, random_branches=2)], work=1.6)


def calibrate(training: TrainingRun, weights: Weights) -> Weights:
    """Returns the weights with their `chances`, which only a network that plays for the win has."""
    if not training.aim.is_win:
        return weights
    player = Learned(training.game, weights)
    baseline = find_player(training.game, training.game.baseline)
    trained = training.games * training.examples_in_a_game
    examples = max(SHARE * trained, min(SHORT_RUNS_SHARE * trained, ENOUGH_EXAMPLES))
    among_ordinary = FORKED_AMONG_ORDINARY if training.is_fine_tuning else WHOLE_GAMES
    ordinary = _fit(training.for_chances(_tables_with(training, baseline), player), weights, examples, among_ordinary)
    if training.game.teams == 1:  # without rivals, one fit serves both
        return weights._replace(chances=np.array([ordinary, ordinary]))
    # Even a rare table has chances among strong rivals that are far from training's, so the shares are evened.
    tables = [table._replace(share=table.share**0.5) for table in _tables_with(training, None)]
    strong = _fit(training.for_chances(tables, player), weights, examples, AMONG_STRONG)
    return weights._replace(chances=np.array([ordinary, strong]))


def _tables_with(training: TrainingRun, field: Player | None) -> list[TrainingSetting]:
    """Returns one table for each player count and rules of a training, all with this field."""
    tables: dict[tuple[int, str], TrainingSetting] = {}
    for table in training.tables:
        key = table.players, table.rules.digest
        earlier_share = tables[key].share if key in tables else 0
        tables[key] = table._replace(field=field, share=table.share + earlier_share)
    return list(tables.values())


def _fit(run: TrainingRun, weights: Weights, examples: float, course: Course) -> np.ndarray:
    """Fits a copy of the network to about so many examples."""
    optimizer = Optimizer(weights.numbers)
    numbers = aligned(weights.numbers)
    pruner = None if weights.pruner is None else aligned(weights.pruner)
    trace = run.learning.trace ** (1 / LONGER_TRACE)
    rounds = max(round(examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS)
    games = examples / rounds / (course.work * run.examples_in_a_game)
    latest: deque[np.ndarray] = deque(maxlen=max(round(course.averaged * rounds), 1))
    with progress("Calibrating", rounds) as advance:
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds)):
            order = np.random.default_rng([run.seed, number])
            instructions = course.by_round[number % len(course.by_round)]._replace(weights=numbers, pruner=pruner)
            if batches := run.play_round("calibration", number, games, instructions):
                for _ in range(PASSES):
                    fit(optimizer, batches, run.scale, float(rate), trace, order)
            latest.append(optimizer.averaged.copy())
            advance(1)
    return np.mean(latest, axis=0)
