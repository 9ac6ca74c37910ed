"""Holds all that was found about a habit, and says which outcome that makes."""

from typing import NamedTuple

from boardsim.analysis.questions.answer import Outcome
from boardsim.analysis.questions.habit_answer.moments import StrongPlayMoments
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.habit_answer.other_tables import Elsewhere
from boardsim.analysis.questions.habit_answer.rules import RuleSet
from boardsim.analysis.questions.habit_answer.search import Found
from boardsim.analysis.questions.question import Choice, HabitSubject
from boardsim.experiment.totals import Totals
from boardsim.present.findings import Finding


class Evidence(NamedTuple):
    subject: HabitSubject
    seen: dict[Choice, Opportunities]
    advice: RuleSet
    found: Found
    tried: Finding
    """The search's challenger, on fresh deals. It is the advice if it gains enough."""
    games_needed: int
    never: RuleSet
    """It is empty if the base never follows the habit anyway."""
    sides: dict[RuleSet, Finding]
    elsewhere: list[Elsewhere]
    asides: list[Finding]
    moments: StrongPlayMoments | None
    explained: RuleSet
    measures: Totals | None
    """Of a player who follows `explained`, and of the base."""

    @property
    def outcome(self) -> Outcome:
        if not any(len(self.seen[each]) for each in self.subject.options or self.subject.choices):
            return "no choice"
        if self.advice:
            return "yes" if any(each.step.points > 0 for each in self.advice) else "less"
        if self.never and self.sides[self.never].verdict == "worse":
            return "already"
        if self.games_needed:
            return "cannot tell"
        return "no" if any(each.verdict == "worse" for each in self.sides.values()) else "no difference"
