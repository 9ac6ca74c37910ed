"""Fits the network to examples by TD(λ).

It is compiled like the rest, and runs the players' own layers. An example touches only a few rows of the first layer,
so a framework of dense tensors would be slow here.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.primitives import call, floats_at, local_record, recast
from boardsim.compiler.records import Record
from boardsim.compiler.vectors import add_scaled
from boardsim.learning.examples import EXAMPLE, ExampleBatch, joined_examples
from boardsim.learning.optimizer import Optimizer, job_type, step
from boardsim.players.network import (
    ENDINGS,
    FIRST,
    LAST_LAYER,
    OUTPUTS,
    SECOND,
    SECOND_LAYER,
    UNITS,
    upper_layers,
)

BATCH = 1024
LEAD_LOSS = 0.25  # the weight of the lead's loss, where the win's has 1
FIRST_SPREADS = (0.06, 0.15, 0.1)  # the standard deviation of each layer's weights at the start
# Of a fork's examples, whose targets differ by less luck than any others do:
FORK_WEIGHT = 2.0  # where every other example has 1
SHARED_ERROR_LEFT = 0.1  # of the error that they all share, which is mostly the luck of their one world
_JOB = job_type(trace=float, transposed=("f4", SECOND * FIRST))
_EXAMPLE_SIZE = EXAMPLE.itemsize
_FIRST_ROW, _SECOND_ROW, _LAST_ROW = (np.dtype([("sums", "f4", width)]) for width in (FIRST, SECOND, OUTPUTS))


class Scale(NamedTuple):
    """Relates a network's outputs to a game's own units."""

    points: float  # one unit of output, in the network's scores of moves
    lead: float  # one unit of output, in points of final lead
    usual_lead: float = 0.0  # the final lead that an output of 0 stands for


def new_network(inputs: int, seed: int) -> np.ndarray:
    """Returns random weights to start from."""
    spreads = np.repeat(FIRST_SPREADS, [inputs * FIRST, SECOND_LAYER, LAST_LAYER])
    return np.random.default_rng(seed).normal(0, spreads)


def fit(
    optimizer: Optimizer,
    batches: Sequence[ExampleBatch],
    scale: Scale,
    rate: float,
    trace: float,
    order: np.random.Generator,
) -> None:
    """Makes one pass of TD(λ). `trace` is λ: how far a target follows what came, rather than the next estimate."""
    examples = joined_examples(batches)
    examples["lead"] = (examples["lead"] - scale.usual_lead) / scale.lead
    examples["so_far"] /= scale.lead
    examples["given_up"] /= scale.points
    job = optimizer.new_job(_JOB, rate)
    job.trace = trace
    job.count = len(examples)
    job.examples = examples.ctypes.data
    set_targets, descend = compiled()
    call(set_targets, job)
    _compare_within_forks(examples)

    teaching = np.flatnonzero(examples["weight"])
    shuffled = examples.view(np.dtype((np.void, EXAMPLE.itemsize)))[order.permutation(teaching)]
    job.count = len(shuffled)
    job.examples = shuffled.ctypes.data
    job.batch = min(max(len(shuffled) // 64, 32), BATCH)
    call(descend, job)
    optimizer.updates = job.updates


def _compare_within_forks(examples: np.ndarray) -> None:
    """Makes the first examples of a fork's branches teach how the moves differ, and little of how the game stands.

    They met the same cards and luck, so most of the error that they share is taken out of their targets.
    """
    firsts = np.flatnonzero(examples["branch"] > 0)
    forks = np.cumsum(examples["branch"][firsts] == 1)
    moves_in_fork = np.bincount(forks)[forks]
    for output in ("win", "lead"):
        errors = examples[f"{output}_target"][firsts] - examples[f"{output}_estimate"][firsts]
        shared = np.bincount(forks, errors)[forks] / moves_in_fork
        examples[f"{output}_target"][firsts] -= (1 - SHARED_ERROR_LEFT) * shared
    examples["weight"][firsts] *= FORK_WEIGHT


@cache
def compiled() -> tuple[int, int]:
    """Returns the addresses of the compiled `_set_targets` and `_descend`."""
    return compile_function(_set_targets, [_JOB]), compile_function(_descend, [_JOB])


def example_at(job: Record, index: int) -> Record:
    return recast(job.examples + index * _EXAMPLE_SIZE, EXAMPLE)


def sum_first_layer(units: Record, inputs: np.ndarray, weights: np.ndarray) -> None:
    for index in range(len(inputs) // 2):
        add_scaled(units.first, weights, int(inputs[2 * index]) * FIRST, inputs[2 * index + 1])


def _forward(units: Record, inputs: np.ndarray, weights: np.ndarray) -> None:
    sum_first_layer(units, inputs, weights)
    upper_layers(units, weights)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-min(max(log_odds, -30.0), 30.0)))


def _set_targets(job: Record) -> None:
    """Sets targets for a player who does not explore.

    What follows a random move says nothing of the move before, so there the trace is cut, as in Watkins's Q(λ). What
    a close call gave up is added back, or else moves that lead to more close calls would seem the worse for it.
    """
    averaged = floats_at(job.averaged, job.size)
    win = lead = 0.0
    is_cut = False
    for index in range(job.count - 1, -1, -1):
        example = example_at(job, index)
        units = local_record(UNITS)
        _forward(units, floats_at(example.inputs, 2 * example.active), averaged)
        own_win = _chance(units.outputs[example.ending])
        own_lead = units.outputs[ENDINGS + example.ending] + example.so_far
        example.weight = 1.0
        if example.is_last and example.is_over:
            win, lead = example.win, example.lead
        elif example.is_last or is_cut:  # nothing follows that could correct its estimate
            win, lead = own_win, own_lead
            if example.is_last:  # a branch's horizon, which only gives the targets before it
                example.weight = 0.0
        example.win_estimate = own_win
        example.lead_estimate = own_lead - example.so_far
        example.win_target = win
        example.lead_target = lead - example.so_far
        is_cut = example.has_strayed != 0
        win = job.trace * win + (1 - job.trace) * own_win + example.given_up * own_win * (1 - own_win)
        lead = job.trace * lead + (1 - job.trace) * own_lead + example.given_up


def _descend(job: Record) -> None:
    weights = floats_at(job.weights, job.size)
    for start in range(0, job.count, job.batch):
        _transpose(job, weights)
        for index in range(start, min(start + job.batch, job.count)):
            _add_gradient(job, example_at(job, index), weights)
        step(job)


def _transpose(job: Record, weights: np.ndarray) -> None:
    """Copies the second layer the other way round, so that errors can go back through it a row at a time."""
    second = job.size - LAST_LAYER - SECOND_LAYER
    for unit in range(FIRST):
        for above in range(SECOND):
            job.transposed[above * FIRST + unit] = weights[second + unit * SECOND + above]


def _slope(active: np.float32) -> np.float32:
    """Returns the derivative of a rectified unit: 1 if it is on, and otherwise 0."""
    return np.float32(active > 0)


def _add_gradient(job: Record, example: Record, weights: np.ndarray) -> None:
    """Adds one example's gradient to the job's, by backpropagation."""
    units = local_record(UNITS)
    errors = local_record(UNITS)
    inputs = floats_at(example.inputs, 2 * example.active)
    _forward(units, inputs, weights)
    gradient = job.gradient  # an address, with 4 bytes for each weight
    win, lead = example.ending, ENDINGS + example.ending  # the two outputs that this example teaches
    share = example.weight / job.batch
    errors.outputs[win] = share * (_chance(units.outputs[win]) - example.win_target)
    errors.outputs[lead] = share * LEAD_LOSS * (units.outputs[lead] - example.lead_target)
    last = job.size - LAST_LAYER
    second = last - SECOND_LAYER
    for unit in range(SECOND):
        row = last + unit * OUTPUTS
        active = max(units.second[unit], np.float32(0))
        add_scaled(recast(gradient + 4 * row, _LAST_ROW).sums, errors.outputs, 0, active)
        error = errors.outputs[win] * weights[row + win] + errors.outputs[lead] * weights[row + lead]
        errors.second[unit] = error * _slope(active)
    add_scaled(recast(gradient + 4 * (last + SECOND * OUTPUTS), _LAST_ROW).sums, errors.outputs, 0, 1.0)
    for unit in range(SECOND):
        add_scaled(errors.first, job.transposed, unit * FIRST, errors.second[unit])
    for unit in range(FIRST):
        active = max(units.first[unit], np.float32(0))
        add_scaled(recast(gradient + 4 * (second + unit * SECOND), _SECOND_ROW).sums, errors.second, 0, active)
        errors.first[unit] *= _slope(active)
    add_scaled(recast(gradient + 4 * (second + FIRST * SECOND), _SECOND_ROW).sums, errors.second, 0, 1.0)
    add_first_layers_gradient(gradient, inputs, errors)


def add_first_layers_gradient(gradient: int, inputs: np.ndarray, errors: Record) -> None:
    """Adds the errors of the first units to the row of each input. `gradient` is the address of the first row."""
    for index in range(len(inputs) // 2):  # the learner has checked these indices, and `sum_first_layer` too
        row = int(inputs[2 * index]) * FIRST
        add_scaled(recast(gradient + 4 * row, _FIRST_ROW).sums, errors.first, 0, inputs[2 * index + 1])
