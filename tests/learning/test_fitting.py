"""The compiled gradient, against finite differences of the loss written out in NumPy."""

import numpy as np
import pytest

from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.primitives import call, floats_at
from boardsim.compiler.records import new
from boardsim.learning import fitting, pruner_fitting
from boardsim.learning.examples import EXAMPLE
from boardsim.learning.optimizer import aligned
from boardsim.players.network import ENDINGS, FIRST, OUTPUTS, SECOND, SECOND_LAYER, size_for
from boardsim.players.pruner import pruner_size

INPUTS, WIN, LEAD = 5, 0.8, -0.6
VALUES = np.array([0.0, 1.0, 0.0, -0.5, 0.25])


def loss(weights, ending):
    first, second, last = np.split(weights, [INPUTS * FIRST, INPUTS * FIRST + SECOND_LAYER])
    units = VALUES @ first.reshape(INPUTS, FIRST)
    for layer in (second.reshape(-1, SECOND), last.reshape(-1, OUTPUTS)):
        units = np.maximum(units, 0) @ layer[:-1] + layer[-1]
    cross_entropy = np.logaddexp(0, units[ending]) - WIN * units[ending]
    return cross_entropy + fitting.LEAD_LOSS * (units[ENDINGS + ending] - LEAD) ** 2 / 2


def add_gradient(job, example):
    weights = floats_at(job.weights, job.size)
    fitting._transpose(job, weights)
    fitting._add_gradient(job, example, weights)


@pytest.mark.parametrize("ending", range(ENDINGS))
def test_the_gradient_is_the_slope_of_the_loss(ending):
    size = size_for(INPUTS)
    weights, gradient = (
        aligned(np.random.default_rng(ending).normal(0, 0.3, size)),
        aligned(np.zeros(size)),
    )
    inputs = np.array([(index, value) for index, value in enumerate(VALUES) if value], np.float32)
    job, example = new(fitting._JOB), new(EXAMPLE)
    job.weights, job.gradient, job.size, job.batch = weights.ctypes.data, gradient.ctypes.data, size, 1
    example.inputs, example.active, example.ending = inputs.ctypes.data, len(inputs), ending
    example.win_target, example.lead_target, example.weight = WIN, LEAD, 1.0

    call(compile_function(add_gradient, [fitting._JOB, EXAMPLE]), job, example)

    steps = 1e-6 * np.eye(size)
    slopes = [(loss(weights + step, ending) - loss(weights - step, ending)) / 2e-6 for step in steps]
    assert np.count_nonzero(gradient) > 500
    assert gradient == pytest.approx(slopes, abs=1e-4)


def test_the_pruners_gradient_is_the_slope_of_the_cross_entropy():
    moves, given_up, close = np.random.default_rng(0).random((3, INPUTS)), np.array([0.0, 0.3, 2.0]), 0.5
    targets = np.exp(-given_up / close) / np.exp(-given_up / close).sum()

    def cross_entropy(weights):
        outputs = np.maximum(moves @ weights[:-FIRST].reshape(INPUTS, FIRST), 0) @ weights[-FIRST:]
        return np.logaddexp.reduce(outputs) - targets @ outputs

    size = pruner_size(INPUTS)
    weights, gradient = aligned(np.random.default_rng(1).normal(0, 0.3, size)), aligned(np.zeros(size))
    inputs = np.array([list(enumerate(values)) for values in moves], np.float32)
    examples = np.zeros(len(moves), EXAMPLE)
    examples["inputs"], examples["active"], examples["given_up"] = [row.ctypes.data for row in inputs], INPUTS, given_up
    job = new(pruner_fitting._JOB)
    job.weights, job.gradient, job.size, job.batch = weights.ctypes.data, gradient.ctypes.data, size, 1
    job.examples, job.close = examples.ctypes.data, close

    call(compile_function(pruner_fitting._add_gradient, [pruner_fitting._JOB, int, int]), job, 0, len(moves))

    slopes = [(cross_entropy(weights + step) - cross_entropy(weights - step)) / 2e-6 for step in 1e-6 * np.eye(size)]
    assert np.count_nonzero(gradient) > 100
    assert gradient == pytest.approx(slopes, abs=1e-4)


def test_a_forks_examples_keep_their_differences_and_lose_the_luck_that_they_share():
    examples = np.zeros(6, EXAMPLE)
    examples["branch"], examples["weight"], examples["win_estimate"] = [0, 1, 0, 2, 1, 2], 1, 0.5
    examples["win_target"] = [0.9, 0.9, 0.9, 0.7, 0.4, 0.6]
    fitting._compare_within_forks(examples)
    left = 0.3 * fitting.SHARED_ERROR_LEFT
    assert examples["win_target"] == pytest.approx([0.9, 0.6 + left, 0.9, 0.4 + left, 0.4, 0.6])
