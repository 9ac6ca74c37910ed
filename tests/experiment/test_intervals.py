"""Intervals on synthetic data whose true answer is known."""

import numpy as np
import pytest

from boardsim.experiment.statistics.intervals import (
    DIFFERENCE,
    RATE,
    Interval,
    interval,
    looks,
    running_interval,
    verdict,
)
from boardsim.experiment.statistics.moments import Moments

ONE = np.ones(1)


def sample(values):
    return Moments.of(np.asarray(values, float)[:, None]).sample(ONE)


@pytest.mark.slow
@pytest.mark.parametrize("deals", [500, 5000])
def test_coverage_with_a_deal_effect(deals):
    """Each deal has its own chance of a win, so its four games are far from independent."""
    generator, trials, covered = np.random.default_rng(1), 3000, 0
    for _ in range(trials):
        found = interval(sample(generator.binomial(4, generator.beta(0.3, 0.7, deals)) / 4), RATE)
        covered += found.low <= 0.3 <= found.high
    assert covered / trials == pytest.approx(0.95, abs=3 * (0.95 * 0.05 / trials) ** 0.5)


@pytest.mark.parametrize(("deals", "rate"), [(3, 0.5), (20, 0.02), (200, 0.002)])
def test_small_samples_are_not_overconfident(deals, rate):
    generator = np.random.default_rng(2)
    found = [interval(sample(generator.random(deals) < rate), RATE) for _ in range(2000)]
    assert np.mean([estimate.low <= rate <= estimate.high for estimate in found]) >= 0.94


def test_looking_at_every_stop_makes_few_false_findings():
    generator, trials, false = np.random.default_rng(3), 600, 0
    stops = list(looks(30_000))
    for _ in range(trials):
        gains = generator.binomial(4, 0.25, stops[-1]) / 4 - 0.25
        totals = None
        for start, stop in zip([0, *stops], stops, strict=False):
            part = Moments.of(gains[start:stop, None])
            totals = totals + part if totals else part
            if running_interval(totals.sample(ONE), DIFFERENCE, 0.005).sign:
                false += 1
                break
    assert false / trials <= 0.05


def test_on_wins_and_losses_it_is_agresti_and_coulls_interval():
    z = 1.959964
    center = (7 + z * z / 2) / (20 + z * z)
    half = z * (center * (1 - center) / (20 + z * z)) ** 0.5
    assert interval(sample([1] * 7 + [0] * 13), RATE) == pytest.approx((0.35, center - half, center + half))


def test_all_wins():
    found = interval(sample([1] * 100), RATE)
    assert 0.95 < found.low < 0.98
    assert found.value == found.high == 1


def test_all_ties_leave_some_width():
    for found in (interval(sample([0] * 1000), DIFFERENCE), running_interval(sample([0] * 1000), DIFFERENCE, 0.005)):
        assert -0.05 < found.low < 0 < found.high < 0.05


def test_a_single_deal_says_almost_nothing():
    found = interval(sample([0.5]), RATE)
    assert 0 <= found.low < 0.15
    assert 0.85 < found.high <= 1


def test_several_claims_widen_each():
    data = sample([0, 1] * 5000)
    assert interval(data, RATE, claims=5).half_width / interval(data, RATE).half_width == pytest.approx(
        2.576 / 1.96, 0.001
    )


@pytest.mark.parametrize(
    ("low", "high", "word"),
    [(0.001, 0.004, "equivalent"), (0.001, 0.006, "better"), (-0.02, -0.001, "worse"), (-0.001, 0.006, "undecided")],
)
def test_verdicts(low, high, word):
    assert verdict(Interval((low + high) / 2, low, high), 0.005) == word
