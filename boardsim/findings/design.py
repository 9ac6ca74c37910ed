"""Holds what was found about a game itself. A list of `levels` has the ordinary players, and then any strong ones."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import CardFace
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.findings.finding import Finding, Measured, Place


def disagree(one: Interval, other: Interval, margin: float) -> bool:
    """Says whether two independent estimates differ clearly, and by more than `margin`."""
    return abs(one.value - other.value) > max(math.hypot(one.half_width, other.half_width), margin)


class SeatFindings(NamedTuple):
    """Holds each seat's edge over the average seat."""

    setting: Setting
    levels: Sequence[Player]
    first: Measured
    """The first seat's among ordinary players, with a margin for it alone."""
    seats: Sequence[Sequence[Measured]]
    elsewhere: Sequence[tuple[Place, Measured]]


class Spread(NamedTuple):
    """Describes a number that each game has. At least eight games in ten are from `low` to `high`."""

    mean: Measured
    low: int
    high: int
    capped: Measured


class SpreadFindings(NamedTuple):
    """Holds the lengths of games, or the winners' scores."""

    setting: Setting
    levels: Sequence[Player]
    spreads: Sequence[Spread]
    elsewhere: Sequence[tuple[Place, Measured]]


class Leads(NamedTuple):
    """Holds how often the leader wins after each quarter of a game, how often the lead changes, and the last margin."""

    after_a_quarter: Measured
    at_half_time: Measured
    after_three_quarters: Measured
    changes: Measured
    margin: Measured


class ComebackFindings(NamedTuple):
    setting: Setting
    levels: Sequence[Player]
    leads: Sequence[Leads]


class SkillStep(NamedTuple):
    """Holds how one player does among those a step weaker, and how one of those does in its place."""

    finding: Finding
    figure: Interval
    weaker: Interval | None
    """None where that is a fair share."""


class LuckFindings(NamedTuple):
    setting: Setting
    levels: Sequence[Player]
    deal_explains: Sequence[Measured]
    steps: Sequence[SkillStep]


class Outlier(NamedTuple):
    """Holds what a card gains over the average of its group, net of their prices, on fresh deals."""

    face: CardFace
    wins: Measured
    lead: Interval

    @property
    def sign(self) -> int:
        return self.wins.figure.sign or self.lead.sign


class CardValueFindings(NamedTuple):
    player: Player
    outliers: Sequence[Outlier]
    cards: dict[CardFace, Measured]
    """Every card's gain over its price, group by group with the best first."""
