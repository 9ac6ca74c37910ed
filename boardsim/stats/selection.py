"""Picking the best of several settings without being fooled by luck."""

from collections.abc import Callable, Sequence

from boardsim.stats.intervals import DIFFERENCE, Interval, interval
from boardsim.stats.moments import Sample


def pick(tried: Sequence[Sample]) -> int:
    """The one with the highest gain. That gain is biased upward, so it must be measured again."""
    return max(range(len(tried)), key=lambda index: tried[index].mean)


def pick_and_confirm(tried: Sequence[Sample], play_again: Callable[[int], Sample]) -> tuple[int, Interval]:
    """The setting with the highest gain, and that gain measured anew."""
    best = pick(tried)
    return best, interval(play_again(best), DIFFERENCE)
