"""Holds all that was found about a habit, and says which outcome that makes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Reason
from boardsim.experiment.setting import Setting
from boardsim.findings.finding import Adapted, Effect, Finding, Place
from boardsim.findings.question import Choice, HabitSubject
from boardsim.findings.rules import NOT_AT_ALL, WHENEVER, Rule, RuleSet
from boardsim.habit_search.conditions import Conditions

Outcome = Literal["yes", "already", "less", "no", "no difference", "cannot tell", "no choice"]
FAR = 1.5  # times as often, or as much, from which a strong player differs from an ordinary one
FEWEST_TIMES = 30  # that one of the two must have been seen to follow the habit, for that to be said
WORTH_NAMING = 1 / 3  # the share of a strong player's gain that a rule must keep in whole games


class Usage(NamedTuple):
    """Says how often a player had the choice of a habit in some games, and how often it followed it."""

    games: int
    chances: int
    taken: float
    forced: int = 0
    """The decisions at which every move fitted."""

    @property
    def share(self) -> float:
        return self.taken / self.chances if self.chances else 0.0

    @property
    def per_game(self) -> float:
        return self.taken / self.games


class Trial(NamedTuple):
    """Holds some rules, and what a player who follows them gains. A finding's label is made from its rules."""

    rules: RuleSet
    finding: Finding


class AtATable(NamedTuple):
    """Holds the advice for one table, which may be to change nothing, and the other rules that were played there."""

    advice: Trial
    others: Sequence[Trial] = ()

    @property
    def setting(self) -> Setting:
        return self.advice.finding.contest.setting

    def finding_for(self, rules: RuleSet) -> Finding | None:
        return next((trial.finding for trial in (self.advice, *self.others) if trial.rules == rules), None)


class Elsewhere(NamedTuple):
    """Holds what was found at another table. `brought` is the advice that was taken there to be tried."""

    place: Place
    brought: RuleSet
    found: AtATable


class Means(NamedTuple):
    """Holds a strong and an ordinary player's means of the measure that a habit is meant to change."""

    reason: Reason
    strong: float
    ordinary: float


class StrongRule(NamedTuple):
    """Holds when a strong player follows a habit, and what it gains if it does so exactly then."""

    conditions: Conditions
    finding: Finding


class StrongPlay(NamedTuple):
    """Sets a strong player's use of a habit beside an ordinary player's."""

    choice: Choice
    player: Player
    usage: Usage
    ordinary: Usage
    means: Means | None = None
    gain: Finding | None = None
    """Over the same player, if it follows the habit just when the ordinary one would."""
    rule: StrongRule | None = None
    """The best short rule that was found. Its gain is over that same player."""

    @property
    def differs(self) -> bool:
        is_seen = max(self.usage.taken, self.ordinary.taken) >= FEWEST_TIMES
        if is_seen and _are_far_apart(self.usage.per_game, self.ordinary.per_game):
            return True
        return self.means is not None and _are_far_apart(self.means.strong, self.means.ordinary)

    @property
    def gains_by_it(self) -> bool:
        return self.gain is not None and self.gain.verdict == "better"

    @property
    def named_rule(self) -> StrongRule | None:
        """The rule, if it keeps enough of the gain to be worth naming."""
        if not (self.rule and self.gain and self.gains_by_it and self.rule.finding.gain.sign > 0):
            return None
        return self.rule if self.rule.finding.gain.value >= WORTH_NAMING * self.gain.gain.value else None


def _are_far_apart(one: float, other: float) -> bool:
    return max(one, other) > FAR * min(one, other)


class HabitFindings(NamedTuple):
    subject: HabitSubject
    usage: dict[Choice, Usage]
    """Of the base."""
    home: AtATable
    challenger: RuleSet = ()
    """The best rules that the search found. They are the advice if they gain enough on fresh deals."""
    games_needed: int = 0
    """The `games` that should settle it, or 0 if it is settled."""
    elsewhere: Sequence[Elsewhere] = ()
    adapted: Adapted | None = None
    yardsticks: Sequence[Finding] = ()
    """The advice against the question's other baselines."""
    plan: Finding | None = None
    """The plan that the habit is part of, over ordinary play."""
    strong: StrongPlay | None = None
    effects: Sequence[Effect] = ()
    """Of the advice, or if there is none, of the challenger."""

    @property
    def always(self) -> Finding | None:
        return self.home.finding_for((Rule(self.subject.choices[0], WHENEVER),))

    @property
    def never(self) -> Finding | None:
        return self.home.finding_for((Rule(self.subject.choices[0], NOT_AT_ALL),))

    @property
    def hardly_matters(self) -> bool:
        return all(finding is not None and finding.matters_little for finding in (self.always, self.never))

    @property
    def outcome(self) -> Outcome:
        if not any(self.usage[choice].chances for choice in self.subject.options or self.subject.choices):
            return "no choice"
        if advice := self.home.advice.rules:
            return "yes" if any(rule.strength.points > 0 for rule in advice) else "less"
        if self.games_needed:
            return "cannot tell"
        if self.hardly_matters:
            return "no difference"
        is_needed = self.never is not None and self.never.verdict == "worse"
        is_outdone = self.strong is not None and self.strong.gains_by_it
        return "already" if is_needed and self.subject.is_on_purpose and not is_outdone else "no"
