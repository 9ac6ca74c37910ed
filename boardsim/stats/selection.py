"""Picking the best of several settings without being fooled by luck."""

from collections.abc import Callable, Sequence

from boardsim.stats.intervals import DIFFERENCE, Interval, interval
from boardsim.stats.moments import Sample


def pick_and_confirm(tried: Sequence[Sample], play_again: Callable[[int], Sample]) -> tuple[int, Interval]:
    """The setting with the highest gain, and that gain measured anew: the one that was picked is biased upward."""
    best = max(range(len(tried)), key=lambda index: tried[index].mean)
    return best, interval(play_again(best), DIFFERENCE)
