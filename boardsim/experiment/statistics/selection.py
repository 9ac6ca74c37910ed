"""Picking the best of several settings without being fooled by luck."""

from collections.abc import Sequence

from boardsim.experiment.statistics.moments import Sample


def pick(tried: Sequence[Sample]) -> int:
    """The one with the highest gain. That gain is biased upward, so it must be measured again."""
    return max(range(len(tried)), key=lambda index: tried[index].mean)
