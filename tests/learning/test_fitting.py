"""The compiled gradient, against finite differences of the loss written out in NumPy."""

import numpy as np
import pytest

from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.primitives import call, floats_at
from boardsim.compiler.records import new
from boardsim.learning import fitting
from boardsim.learning.examples import EXAMPLE
from boardsim.players.network import ENDINGS, FIRST, OUTPUTS, SECOND, SECOND_LAYER, size_for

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
        fitting.aligned(np.random.default_rng(ending).normal(0, 0.3, size)),
        fitting.aligned(np.zeros(size)),
    )
    inputs = np.array([(index, value) for index, value in enumerate(VALUES) if value], np.float32)
    job, example = new(fitting._JOB), new(EXAMPLE)
    job.weights, job.gradient, job.size, job.batch = weights.ctypes.data, gradient.ctypes.data, size, 1
    example.inputs, example.active, example.ending = inputs.ctypes.data, len(inputs), ending
    example.win_target, example.lead_target = WIN, LEAD

    call(compile_function(add_gradient, [fitting._JOB, EXAMPLE]), job, example)

    steps = 1e-6 * np.eye(size)
    slopes = [(loss(weights + step, ending) - loss(weights - step, ending)) / 2e-6 for step in steps]
    assert np.count_nonzero(gradient) > 500
    assert gradient == pytest.approx(slopes, abs=1e-4)
