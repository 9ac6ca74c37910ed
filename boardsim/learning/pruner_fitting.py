"""Fits a pruner to a finished network: it learns, by the cross-entropy, which moves that network finds best."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.primitives import call, floats_at, local_record
from boardsim.compiler.records import Record
from boardsim.compiler.vectors import rectified_dot
from boardsim.engine.model.layout import WORD
from boardsim.experiment.progress import progress
from boardsim.learning.examples import ExampleBatch, input_count, joined_examples
from boardsim.learning.fitting import add_first_layers_gradient, example_at, sum_first_layer
from boardsim.learning.optimizer import Optimizer, aligned, job_type, step
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import TrainingRun
from boardsim.players.network import FIRST, UNITS
from boardsim.players.pruner import pruner_size

SHARE = 0.1  # of training's games
MOST_EXAMPLES = 2_500_000  # as training counts them
ROUNDS = 100
ORDINARY_ROUNDS = 8  # one in so many is played by the baseline, as the judge plays on from such positions
STRAYING = 0.01
PASSES = 2  # over each round's decisions
FIRST_RATE = 6e-3  # the learning rate, which falls to the last
LAST_RATE = 3e-4
FIRST_SPREAD = 0.1  # of the weights at the start
DECISIONS_IN_A_BATCH = 128
CLOSE = 0.02  # a move that is so far behind in log-odds counts as 1/e of the best
# `decisions` is the address of a pair of numbers for each: the place of its first example, and its count of moves.
_JOB = job_type(decisions=WORD, close=float)


def fitted_pruner(training: TrainingRun, numbers: np.ndarray, effort: float = 1.0) -> np.ndarray:
    """Returns the weights of a pruner for the network with these `numbers`. `effort` scales its games."""
    games = effort * min(SHARE * training.games, MOST_EXAMPLES / training.examples_in_a_game)
    games_in_a_round = max(games / ROUNDS, training.fewest_games_in_a_round)
    glancing = Instructions(aligned(numbers), straying=STRAYING, notes_glances=True)
    optimizer = None
    with progress("Fitting the pruner", ROUNDS) as advance:
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS)):
            order = np.random.default_rng([training.seed, number])
            instructions = glancing._replace(is_ordinary=number % ORDINARY_ROUNDS == 0)
            batches = training.play_round("pruner", number, games_in_a_round, instructions)
            optimizer = optimizer or Optimizer(order.normal(0, FIRST_SPREAD, pruner_size(input_count(batches))))
            for _ in range(PASSES):
                _fit(optimizer, batches, float(rate), CLOSE * training.scale.points, order)
            advance(1)
    assert optimizer
    return aligned(optimizer.averaged)


def _fit(
    optimizer: Optimizer, batches: Sequence[ExampleBatch], rate: float, close: float, order: np.random.Generator
) -> None:
    """Makes one pass over some decisions. Each has an example for every move, with what that move has `given_up`."""
    examples = joined_examples(batches)
    ends = np.flatnonzero(examples["is_last"]) + 1
    moves = np.diff(ends, prepend=0)
    decisions = order.permutation(np.column_stack([ends - moves, moves])).astype(np.float32)
    job = optimizer.new_job(_JOB, rate)
    job.examples = examples.ctypes.data
    job.decisions = decisions.ctypes.data
    job.count = len(decisions)
    job.batch = DECISIONS_IN_A_BATCH
    job.close = close
    call(_compiled(), job)
    optimizer.updates = job.updates


@cache
def _compiled() -> int:
    return compile_function(_descend, [_JOB])


def _descend(job: Record) -> None:
    decisions = floats_at(job.decisions, 2 * job.count)
    for start in range(0, job.count, job.batch):
        for index in range(start, min(start + job.batch, job.count)):
            _add_gradient(job, int(decisions[2 * index]), int(decisions[2 * index + 1]))
        step(job)


def _add_gradient(job: Record, first: int, moves: int) -> None:
    """Adds one decision's gradient. An output's error is its move's chance by the pruner, less that by the network."""
    weights = floats_at(job.weights, job.size)
    highest = -np.inf
    for index in range(first, first + moves):
        example = example_at(job, index)
        units = local_record(UNITS)
        sum_first_layer(units, floats_at(example.inputs, 2 * example.active), weights)
        example.win_estimate = rectified_dot(units.first, weights, job.size - FIRST)
        highest = max(highest, example.win_estimate)
    all_estimates = all_targets = 0.0
    for index in range(first, first + moves):
        example = example_at(job, index)
        example.win_estimate = math.exp(example.win_estimate - highest)
        example.win_target = math.exp(-example.given_up / job.close)
        all_estimates += example.win_estimate
        all_targets += example.win_target
    for index in range(first, first + moves):
        example = example_at(job, index)
        error = example.win_estimate / all_estimates - example.win_target / all_targets
        if abs(error) > 1e-4:  # most moves are plainly bad, and teach nothing
            _add_error(job, example, error / job.batch)


def _add_error(job: Record, example: Record, error: float) -> None:
    weights = floats_at(job.weights, job.size)
    gradient = floats_at(job.gradient, job.size)
    inputs = floats_at(example.inputs, 2 * example.active)
    units = local_record(UNITS)
    errors = local_record(UNITS)
    sum_first_layer(units, inputs, weights)
    for unit in range(FIRST):
        place = job.size - FIRST + unit
        gradient[place] += error * max(units.first[unit], 0.0)
        errors.first[unit] = error * weights[place] if units.first[unit] > 0 else 0.0
    add_first_layers_gradient(job.gradient, inputs, errors)
