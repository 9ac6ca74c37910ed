"""One figure of an answer, with the games that it is about."""

from typing import Literal, NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import MARGIN, ZERO, Interval, Verdict, verdict
from boardsim.findings.question import Why

LITTLE = 0.01  # a change of the win rate within which a habit hardly matters
WIDEST = 0.04  # the margin beyond which a change of the win rate means little


class Finding(NamedTuple):
    """Holds what one strategy gains over another. `compare` gives the same figure for its `contest`."""

    contest: Contest
    gain: Interval = ZERO
    games: int = 0
    """None are played where the two strategies are the same."""
    by_score: Interval | None = None
    """The gain in mean score, if that clearly goes against the gain in wins."""

    @property
    def verdict(self) -> Verdict:
        return verdict(self.gain, MARGIN * self.contest.setting.aim.unit)

    @property
    def matters_little(self) -> bool:
        return max(-self.gain.low, self.gain.high) <= LITTLE * self.contest.setting.aim.unit

    @property
    def loses_much(self) -> bool:
        return self.gain.high < -LITTLE * self.contest.setting.aim.unit


class Measured(NamedTuple):
    """Holds a figure of one table, which is no difference between two strategies."""

    figure: Interval
    games: int


class Place(NamedTuple):
    """Describes another table than the asked one, and the `kind` of thing in which it differs."""

    kind: Literal["players", "rules", "opponents"]
    setting: Setting
    field: Player
    preset: str = ""
    """The name of its rules, if they have one."""
    reading: str = ""
    """The game's own words for its rules, if they are one of its readings."""


class Effect(NamedTuple):
    """Holds by how much some advice changes one of the game's measures."""

    why: Why
    change: Interval


Adapted = dict[int, Finding]  # the gain of some advice, by the number of rivals who follow it too


def followers_who_end_it(alone: Finding, adapted: Adapted) -> int | None:
    """Returns the fewest followers among whom advice loses, or shows no gain and has clearly lost over half of it."""
    for followers, finding in adapted.items():
        if finding.gain.sign < 0 or (finding.gain.sign == 0 and finding.gain.high < alone.gain.low / 2):
            return followers
    return None
