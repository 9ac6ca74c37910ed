"""Intervals for a mean over deals, and what they allow one to say. docs/statistics.md explains the choices."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import Literal, NamedTuple

from boardsim.experiment.statistics.moments import Sample

ALPHA = 0.05
MARGIN = 0.005  # a difference in win rate that is too small to matter
NOTABLE = 0.02  # an answer denies a gain only if it cannot be this large
RATE = (0.0, 1.0)  # the limits of a win rate
DIFFERENCE = (-1.0, 1.0)  # the limits of a difference between two win rates
UNLIMITED = (-math.inf, math.inf)
FIRST_LOOK = 200  # the deals after which a running interval is first looked at
LOOK_GROWTH = 1.15  # the factor by which the deals grow from one look to the next

Limits = tuple[float, float]
Verdict = Literal["better", "worse", "equivalent", "undecided"]


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or -1 if the interval is clear of zero, else 0."""
        if self.low > 0:
            return 1
        if self.high < 0:
            return -1
        return 0

    def times(self, factor: float) -> "Interval":
        low, high = sorted((factor * self.low, factor * self.high))
        return Interval(factor * self.value + 0.0, low + 0.0, high + 0.0)  # which turns -0.0 into 0.0


ZERO = Interval(0.0, 0.0, 0.0)


def errors_for(claims: int) -> float:
    """Returns the half-width of an interval in standard errors, if `claims` such intervals are to hold at once."""
    return NormalDist().inv_cdf(1 - ALPHA / claims / 2)


def interval(sample: Sample, limits: Limits | None, *, claims: int = 1) -> Interval:
    """Returns a 95% interval for a number of deals fixed in advance. All of `claims` such intervals hold at once.

    `limits` are the least and the most that one deal can give, or None for a quantity without any.
    """
    z = errors_for(claims)
    if limits is None:
        error = math.sqrt(sample.spread / (sample.deals - 1) / sample.deals) if sample.deals > 1 else math.inf
        return Interval(sample.mean, sample.mean - z * error, sample.mean + z * error)
    padded = _pad(sample, limits, z * z)
    return _around(sample, padded, z * math.sqrt(padded.spread) / padded.deals, limits)


def running_interval(sample: Sample, limits: Limits | None, margin: float, unit: float = 1.0) -> Interval:
    """Returns a 95% interval that holds however often it is looked at: Robbins's normal-mixture confidence sequence.

    It is tuned to be narrowest when its half-width reaches `margin`, for a deal's typical variance of 0.05 units².
    """
    padded = _pad(sample, limits, 4.0) if limits else sample
    # The spread at that point is (3.04 × 0.05 / margin)², and 8.2 times less is best.
    tuning = (0.05 * unit**2 / margin) ** 2 * 1.13
    total = padded.spread + tuning
    half_width = math.sqrt(total * math.log(total / tuning / ALPHA**2)) / padded.deals
    return _around(sample, padded, half_width, limits or UNLIMITED)


def looks(most: int) -> Iterator[int]:
    """Yields the numbers of deals at which a running interval is looked at.

    They are fixed, so that the size of the batches cannot change where a run stops.
    """
    deals = FIRST_LOOK
    while deals < most:
        yield deals
        deals = math.ceil(deals * LOOK_GROWTH)
    yield most


def verdict(difference: Interval, margin: float) -> Verdict:
    if -margin <= difference.low and difference.high <= margin:
        return "equivalent"
    if not difference.sign:
        return "undecided"
    return "better" if difference.sign > 0 else "worse"


def _pad(sample: Sample, limits: Limits, extra: float) -> Sample:
    """Adds `extra` imaginary deals, half at each limit, as Agresti and Coull do for a proportion."""
    deals = sample.deals + extra
    mean = (sample.deals * sample.mean + extra * sum(limits) / 2) / deals
    spread = (
        sample.spread + sample.deals * (sample.mean - mean) ** 2 + sum(extra / 2 * (end - mean) ** 2 for end in limits)
    )
    return Sample(deals, mean, spread)  # type: ignore[arg-type]


def _around(sample: Sample, padded: Sample, half_width: float, limits: Limits) -> Interval:
    """Returns an interval around the padded mean, cut off at the limits and widened to hold the sample's own mean."""
    low = max(padded.mean - half_width, limits[0])
    high = min(padded.mean + half_width, limits[1])
    return Interval(sample.mean, min(low, sample.mean), max(high, sample.mean))
