"""AdamW, compiled, for the value network and for the pruner."""

import math

import numpy as np

from boardsim.compiler.primitives import floats_at
from boardsim.compiler.records import Record, as_array, new
from boardsim.engine.model.layout import WORD, struct

MOMENTUM = 0.1  # Adam's 1 - β₁
VARIANCE = 0.001  # Adam's 1 - β₂
DECAY = 0.03  # weight decay, as in AdamW
AVERAGING = 0.004  # how far the averaged weights move towards the weights in a step
_ARRAYS = ("weights", "averaged", "momentum", "variance", "gradient")


def job_type(**more: object) -> np.dtype:
    """Lays out one pass of fitting: the addresses of an optimizer's arrays and of `count` examples, and its rate."""
    return struct(
        **dict.fromkeys((*_ARRAYS, "size", "examples", "count", "updates", "batch"), WORD), rate=float, **more
    )


class Optimizer:
    """Holds weights in training. `averaged` is their running average, which plays better than they do."""

    def __init__(self, start: np.ndarray) -> None:
        self.updates = 0
        self.arrays = {name: aligned(np.zeros(len(start))) for name in _ARRAYS}
        self.arrays["weights"][:] = self.averaged[:] = start

    @property
    def averaged(self) -> np.ndarray:
        return self.arrays["averaged"]

    def new_job(self, dtype: np.dtype, rate: float) -> Record:
        """Returns a job of a `job_type` that works on these weights."""
        job = new(dtype)
        for name, array in self.arrays.items():
            setattr(job, name, array.ctypes.data)
        job.size = len(self.averaged)
        job.updates = self.updates
        job.rate = rate
        return job


def aligned(numbers: np.ndarray) -> np.ndarray:
    """Returns a float32 copy that starts on a cache line, as each row then does."""
    copy = as_array(new(np.dtype([("numbers", "f4", numbers.shape)])))["numbers"]
    copy[:] = numbers
    return copy


def step(job: Record) -> None:
    """Makes one step along the job's gradient, and clears that."""
    job.updates += 1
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
