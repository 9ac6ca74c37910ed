"""Holds why one strategy beats another."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.experiment.confirm import Contest
from boardsim.experiment.statistics.intervals import Interval
from boardsim.habit_search.differences import Difference, Frequency


class Cause(NamedTuple):
    """Holds one line of an explanation: where the two play differently, how often, and what B gains by playing as A."""

    difference: Difference
    frequency: Frequency
    gain: Interval


class Unclear(NamedTuple):
    """Counts the lines that were tried and showed no clear gain."""

    lines: int = 0
    games_needed: int = 0
    """The `games` that would measure each to within a margin that is too small to matter. 0 if they were."""


class Part(NamedTuple):
    """Holds how much of the gap comes from one kind of decision."""

    question: str
    gain: Interval


class ExplanationFindings(NamedTuple):
    contest: Contest
    figures: tuple[Interval, Interval]
    """A's, and then B's."""
    gap: Interval
    by_score: Interval | None
    """The gap in mean score, if that clearly goes against the gap in wins."""
    measures: dict[str, list[float]]
    """A's and B's means of the measures in which they clearly differ."""
    parts: Sequence[Part]
    causes: Sequence[Cause]
    """Each clearly gains by itself. The largest gain is first."""
    unclear: Unclear
    together: Interval
    """What B gains by all of those."""
    left: Interval
    """The gap that they leave."""
