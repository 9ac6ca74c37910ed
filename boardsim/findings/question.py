"""A question with everything in it found and checked. Its `subject` says what kind it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity, Reason
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import Playbook

Point = dict[str, Any]  # a value for each of some parameters


class Why(NamedTuple):
    """Names a measure that may explain a result. With `per`, it is `times` the measure as a share of another."""

    label: str
    measure: str
    per: str | None = None
    times: float = 1


class Choice(NamedTuple):
    """A habit whose points are still to be found. `name` is for the middle of a sentence: "dumping"."""

    habit: Habit
    name: str | None
    situations: tuple[Quantity, ...] = ()
    """The terms that whole games are to try conditions on."""
    terms: tuple[Quantity, ...] = ()
    """Those that a strong player's scores may set conditions on. The scores have no luck in them, so there are more."""


class Plan(NamedTuple):
    """Describes the plan within which a habit makes sense. The base follows it, and the player `without` does not."""

    name: str
    without: Player
    see: str | None


class HabitSubject(NamedTuple):
    """One choice, or the two of an either-or. `options` split one choice into kinds that are judged one by one."""

    base: Player
    choices: list[Choice]
    plan: Plan | None
    options: Sequence[Choice] = ()
    moments: Choice | None = None
    """The part of a plan that a strong player is watched for, if not the whole habit."""
    against: str | None = None
    """The advice never to do it, as an order."""
    is_on_purpose: bool = False
    """Whether the base means it when it follows the habit. If not, it only makes such moves for other reasons."""
    reason: Reason | None = None
    """The measure that the habit is meant to change."""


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
    plan: Plan | None


class PlaybookSubject(NamedTuple):
    playbook: Playbook


class RankingSubject(NamedTuple):
    base: Player
    habit: Habit
    rank: Quantity


class HowManySubject(NamedTuple):
    """Asks up to what number of the term `counted` a habit should be followed."""

    base: Player
    choice: Choice
    counted: Quantity


class DesignSubject(NamedTuple):
    """A question about the game itself, not about how to play it."""

    kind: str


NEED_RIVALS = ("seat_order", "comebacks", "card_values", "winning_score")
Subject = HabitSubject | PairSubject | PlaybookSubject | RankingSubject | HowManySubject | DesignSubject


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
    """Other rules to try, each after its name if it has one, and else after ""."""
    why: list[Why]
    typed: str | None = None
    """The user's own words, if this question was taken for them."""
    is_reversed: bool = False
    """Those words ask about the other side of it."""
    asked_players: int | None = None
    """The player count that they name, or that its file's rivals make."""

    @property
    def needs_rivals(self) -> bool:
        return isinstance(self.subject, DesignSubject) and self.subject.kind in NEED_RIVALS

    @property
    def studied(self) -> list[Player]:
        """The strategies whose play is asked about. A question about the game itself has none."""
        subject = self.subject
        if isinstance(subject, HabitSubject | RankingSubject | HowManySubject):
            return [subject.base]
        if isinstance(subject, PairSubject):
            return [subject.with_habit, subject.without]
        if isinstance(subject, PlaybookSubject):
            return [subject.playbook]
        return []
