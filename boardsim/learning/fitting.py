"""Fits the network to examples by TD(λ) and Adam.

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
from boardsim.compiler.records import Record, as_array, new
from boardsim.compiler.vectors import add_scaled
from boardsim.engine.model.layout import WORD, struct
from boardsim.learning.examples import EXAMPLE, ExampleBatch
from boardsim.players.network import (
    ENDINGS,
    FIRST,
    LAST_LAYER,
    OUTPUTS,
    SECOND,
    SECOND_LAYER,
    UNITS,
    size_for,
    upper_layers,
)

BATCH = 1024
LEAD_LOSS = 0.25  # the weight of the lead's loss, where the win's has 1
FIRST_SPREADS = (0.06, 0.15, 0.1)  # the standard deviation of each layer's weights at the start
MOMENTUM = 0.1  # Adam's 1 - β₁
VARIANCE = 0.001  # Adam's 1 - β₂
DECAY = 0.03  # weight decay, as in AdamW
AVERAGING = 0.004  # how far the averaged weights move towards the weights in a step
_ARRAYS = ("weights", "averaged", "momentum", "variance", "gradient")
_JOB = struct(
    **dict.fromkeys((*_ARRAYS, "size", "examples", "count", "updates", "batch"), WORD),
    rate=float,
    trace=float,
    transposed=("f4", SECOND * FIRST),
)
_EXAMPLE_SIZE = EXAMPLE.itemsize
_FIRST_ROW, _SECOND_ROW, _LAST_ROW = (np.dtype([("sums", "f4", width)]) for width in (FIRST, SECOND, OUTPUTS))


class Scale(NamedTuple):
    """Relates a network's outputs to a game's own units."""

    points: float  # one unit of output, in the network's scores of moves
    lead: float  # one unit of output, in points of final lead
    usual_lead: float = 0.0  # the final lead that an output of 0 stands for


class Optimizer:
    """A network in training. `averaged` is a running average of its weights, which plays better than they do."""

    def __init__(self, inputs: int, seed: int, start: np.ndarray | None = None) -> None:
        self.size = size_for(inputs)
        self.updates = 0
        self.arrays = {name: aligned(np.zeros(self.size)) for name in _ARRAYS}
        spreads = np.repeat(FIRST_SPREADS, [inputs * FIRST, SECOND_LAYER, LAST_LAYER])
        first = np.random.default_rng(seed).normal(0, spreads) if start is None else start
        self.arrays["weights"][:] = self.averaged[:] = first

    @property
    def averaged(self) -> np.ndarray:
        return self.arrays["averaged"]

    def fit(
        self, batches: Sequence[ExampleBatch], scale: Scale, rate: float, trace: float, order: np.random.Generator
    ) -> None:
        """Makes one pass of TD(λ). `trace` is λ: how far a target follows what came, rather than the next estimate."""
        examples = np.concatenate([batch.examples for batch in batches], dtype=EXAMPLE)
        starts = np.repeat([batch.notes.ctypes.data for batch in batches], [len(batch.examples) for batch in batches])
        examples["inputs"] = starts + 4 * examples["inputs"]
        examples["lead"] = (examples["lead"] - scale.usual_lead) / scale.lead
        examples["so_far"] /= scale.lead
        examples["given_up"] /= scale.points
        job = new(_JOB)
        for name, array in self.arrays.items():
            setattr(job, name, array.ctypes.data)
        job.size = self.size
        job.count = len(examples)
        job.updates = self.updates
        job.rate = rate
        job.trace = trace
        job.batch = min(max(len(examples) // 64, 32), BATCH)
        set_targets, descend = compiled()
        job.examples = examples.ctypes.data
        call(set_targets, job)
        shuffled = examples.view(np.dtype((np.void, EXAMPLE.itemsize)))[order.permutation(len(examples))]
        job.examples = shuffled.ctypes.data
        call(descend, job)
        self.updates = job.updates


def aligned(numbers: np.ndarray) -> np.ndarray:
    """Returns a float32 copy that starts on a cache line, as each row then does."""
    copy = as_array(new(np.dtype([("numbers", "f4", numbers.shape)])))["numbers"]
    copy[:] = numbers
    return copy


@cache
def compiled() -> tuple[int, int]:
    """Returns the addresses of the compiled `_set_targets` and `_descend`."""
    return compile_function(_set_targets, [_JOB]), compile_function(_descend, [_JOB])


def _example(job: Record, index: int) -> Record:
    return recast(job.examples + index * _EXAMPLE_SIZE, EXAMPLE)


def _forward(units: Record, inputs: np.ndarray, weights: np.ndarray) -> None:
    for index in range(len(inputs) // 2):
        add_scaled(units.first, weights, int(inputs[2 * index]) * FIRST, inputs[2 * index + 1])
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
        example = _example(job, index)
        units = local_record(UNITS)
        _forward(units, floats_at(example.inputs, 2 * example.active), averaged)
        own_win = _chance(units.outputs[example.ending])
        own_lead = units.outputs[ENDINGS + example.ending] + example.so_far
        if example.is_last:
            win, lead = example.win, example.lead
        elif is_cut:
            win, lead = own_win, own_lead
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
            _add_gradient(job, _example(job, index), weights)
        job.updates += 1
        _step(job)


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
    errors.outputs[win] = (_chance(units.outputs[win]) - example.win_target) / job.batch
    errors.outputs[lead] = LEAD_LOSS * (units.outputs[lead] - example.lead_target) / job.batch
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
    for index in range(example.active):  # the learner has checked these indices, and `_forward` too
        row = int(inputs[2 * index]) * FIRST
        add_scaled(recast(gradient + 4 * row, _FIRST_ROW).sums, errors.first, 0, inputs[2 * index + 1])


def _step(job: Record) -> None:
    """Makes one step of AdamW along the gradient, and clears that."""
    size, updates = job.size, job.updates
    weights = floats_at(job.weights, size)
    averaged = floats_at(job.averaged, size)
    gradient = floats_at(job.gradient, size)
    momentum = floats_at(job.momentum, size)
    variance = floats_at(job.variance, size)
    step = np.float32(job.rate * math.sqrt(1 - (1 - VARIANCE) ** updates) / (1 - (1 - MOMENTUM) ** updates))
    kept = np.float32(1 - DECAY * step)
    averaging = np.float32(max(AVERAGING, 1 / updates))
    for index in range(size):
        slope = gradient[index] + np.float32(1e-12)  # keeps unused weights clear of slow denormal numbers
        gradient[index] = 0
        momentum[index] += np.float32(MOMENTUM) * (slope - momentum[index])
        variance[index] += np.float32(VARIANCE) * (slope * slope - variance[index])
    for index in range(size):
        spread = np.sqrt(variance[index]) + np.float32(1e-6)
        weights[index] = kept * weights[index] - np.divide(step * momentum[index], spread)  # `/` checks for 0
        averaged[index] += averaging * (weights[index] - averaged[index])
