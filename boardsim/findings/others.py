"""Holds what was found about two strategies, a playbook, a ranking, or a number."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import CardFace
from boardsim.findings.finding import Adapted, Effect, Finding, Measured, Place
from boardsim.findings.question import HowManySubject, PairSubject, PlaybookSubject, Point, RankingSubject


class OtherValue(NamedTuple):
    """Holds the figure for the best setting with one value changed."""

    name: str
    value: object
    finding: Finding


class PairFindings(NamedTuple):
    subject: PairSubject
    headline: Finding
    best: dict[int, Point]
    """The best setting, by player count."""
    other_values: Sequence[OtherValue]
    elsewhere: Sequence[tuple[Place, Finding]]
    adapted: Adapted
    yardsticks: Sequence[Finding]
    other_hands: Sequence[tuple[str, Finding]]
    strong: Finding | None
    plan: Finding | None
    effects: Sequence[Effect]


class LineWorth(NamedTuple):
    """Holds what one line of a playbook gains by itself, and what it adds to the others."""

    alone: Finding
    with_the_others: Finding
    in_strong_hands: Finding | None


class PlaybookFindings(NamedTuple):
    subject: PlaybookSubject
    whole: Finding
    lines: Sequence[LineWorth]
    trimmed: Finding | None
    """The playbook without its lines that clearly lose, if it has some of those and some others."""
    in_strong_hands: Finding | None
    elsewhere: Sequence[tuple[Place, Finding]]
    adapted: Adapted


class RankedOption(NamedTuple):
    """Holds what those who got an option gained over the average, for the base and for any strong player."""

    name: str
    face: CardFace | None
    gains: dict[Player, Measured]


class RankingFindings(NamedTuple):
    subject: RankingSubject
    options: Sequence[RankedOption]
    """The best first."""
    is_optional: bool
    """Whether a player could also pick none of them."""
    following: Finding
    elsewhere: Sequence[tuple[Place, Finding]]
    adapted: Adapted


class HowManyFindings(NamedTuple):
    subject: HowManySubject
    best: int
    by_number: dict[int, Finding]
    by_count: Sequence[dict[int, Finding]]
    """The same at each other player count."""
    adapted: Adapted
