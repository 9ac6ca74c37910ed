"""The rules that an answer can give for a habit, and the player who follows them."""

from dataclasses import replace
from typing import NamedTuple

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.findings.finding import Finding
from boardsim.findings.question import Choice
from boardsim.habit_search.conditions import Condition, Conditions, all_of, merged
from boardsim.habits.lines import ALWAYS, NEVER, Habit
from boardsim.habits.playbook import Playbook


class Strength(NamedTuple):
    """Says how far to go for a habit: `points` for its moves, if they cost at most `limit` of the game's price term."""

    points: float
    limit: float | None = None
    spares_dearer_moves: bool = False
    """Whether the base at times pays more than the `limit` of its own accord, which it then still does."""


WHENEVER = Strength(ALWAYS)
NOT_AT_ALL = Strength(NEVER)


class Rule(NamedTuple):
    """Follows a habit with some strength where its conditions hold. Elsewhere the player goes on as before."""

    choice: Choice
    strength: Strength
    conditions: Conditions = ()

    def habit(self, game: Game) -> Habit:
        conditions, habit = merged(self.conditions), self.choice.habit
        if self.strength.limit is not None and (price := price_term(game)):
            conditions.append(Condition(price, "<=", self.strength.limit))
        when = habit.when & all_of(conditions) if habit.when else all_of(conditions)
        return replace(habit, when=when, points=self.strength.points)


RuleSet = tuple[Rule, ...]  # with no rule, it is to play as before


def is_worth_it(advice: RuleSet, finding: Finding) -> bool:
    """Says whether advice clearly gains, and by enough to pay for remembering each of its conditions."""
    conditions = sum(len(rule.conditions) for rule in advice)
    return finding.verdict == "better" and finding.gain.value >= MARGIN * finding.contest.setting.aim.unit * conditions


class Table(NamedTuple):
    """Seats the `base`, with or without some advice, against the `field`."""

    setting: Setting
    base: Player
    field: Player

    def player(self, advice: RuleSet) -> Player:
        return Playbook(self.base, [rule.habit(self.setting.game) for rule in advice]) if advice else self.base

    def lineup(self, advice: RuleSet) -> Match:
        return self.setting.match(self.player(advice), self.field)

    def contest(self, advice: RuleSet) -> Contest:
        return Contest(self.setting, self.player(advice), self.base, self.field)


def price_term(game: Game) -> Quantity | None:
    return game.quantities[game.price.term] if game.price and game.price.term else None
