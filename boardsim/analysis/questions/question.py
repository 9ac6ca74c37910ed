"""A question with everything in it found and checked. Its `subject` says what kind it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boardsim.analysis.questions.file_keys import Why
from boardsim.analysis.sweep import Point
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import Playbook


class Choice(NamedTuple):
    """A habit whose points are still to be found. `name` is for the middle of a sentence: "dumping"."""

    habit: Habit
    name: str | None
    situations: tuple[Quantity, ...] = ()
    """The terms that whole games are to try conditions on."""
    terms: tuple[Quantity, ...] = ()
    """Those that a strong player's scores may set conditions on. The scores have no luck in them, so there are more."""


class Rest(NamedTuple):
    """The other part of a plan, which the base already has."""

    name: str
    without: Player
    see: str | None


class HabitSubject(NamedTuple):
    """One choice, or the two of an either-or. `options` split one choice into kinds that are judged one by one."""

    base: Player
    choices: list[Choice]
    rest: Rest | None
    options: Sequence[Choice] = ()
    moments: Choice | None = None
    """The part of a plan that a strong player is watched for, if not the whole habit."""
    against: str | None = None
    """The advice never to do it, as an order."""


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


class DesignSubject(NamedTuple):
    """A question about the game itself, not about how to play it."""

    kind: str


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
    is_reversed: bool = False
    """Those words ask about the other side of it."""
    asked_players: int | None = None
    """The player count that they name."""

    @property
    def studied(self) -> list[Player]:
        """The strategies whose play is asked about. A question about the game itself has none."""
        subject = self.subject
        if isinstance(subject, HabitSubject | RankingSubject):
            return [subject.base]
        if isinstance(subject, PairSubject):
            return [subject.with_habit, subject.without]
        if isinstance(subject, PlanSubject):
            return [subject.playbook]
        return []
