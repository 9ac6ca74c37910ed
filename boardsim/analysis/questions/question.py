"""A question with everything in it found and checked. Its `subject` says what kind it is."""

from dataclasses import dataclass
from typing import NamedTuple

from boardsim.analysis.questions.file_keys import Why
from boardsim.analysis.sweep import Point
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.habits.habit import Habit
from boardsim.habits.playbook import Playbook


class Choice(NamedTuple):
    """A habit whose points are still to be found. `name` is for the middle of a sentence: "dumping"."""

    habit: Habit
    name: str | None
    situations: list[Quantity]


class Rest(NamedTuple):
    """The other part of a plan, which the base already has."""

    name: str
    without: Player
    see: str | None


class HabitSubject(NamedTuple):
    """One choice, or the two of an either-or."""

    base: Player
    choices: list[Choice]
    rest: Rest | None


class PairSubject(NamedTuple):
    """Two strategies, one with a habit and one without."""

    with_habit: Player
    without: Player
    points: list[Point]
    wording: dict[str, str]
    habit: str
    instead: str
    say: str | None
    pairs: list[tuple[str, Player, Player]]
    strong: tuple[Player, Player] | None


class PlanSubject(NamedTuple):
    playbook: Playbook


class RankingSubject(NamedTuple):
    base: Player
    habit: Habit
    rank: Quantity


class DesignSubject:
    """About the game itself, not about how to play it."""


class SeatOrder(DesignSubject):
    pass


class Length(DesignSubject):
    pass


class Comebacks(DesignSubject):
    pass


class LuckOrSkill(DesignSubject):
    pass


class CardValues(DesignSubject):
    pass


Subject = HabitSubject | PairSubject | PlanSubject | RankingSubject | DesignSubject


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    subject: Subject
    field: Player
    players: list[int]
    fields: list[Player]
    baselines: list[Player]
    rules: list[tuple[str, Rules]]
    why: list[Why]
    typed: str | None = None
    """The user's own words, if this question was taken for them."""
