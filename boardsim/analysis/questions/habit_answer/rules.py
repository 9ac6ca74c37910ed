"""The rules that an answer can give for a habit, and the player who follows them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.question import Choice
from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.habit_search.conditions import Condition, Conditions, all_of, merged
from boardsim.habits.lines import ALWAYS, NEVER, Habit
from boardsim.habits.playbook import Playbook
from boardsim.present.findings import Finding


class HabitStrength(NamedTuple):
    """Says how far to go for a habit: `points` for its moves, if they cost at most `limit` of the game's price term."""

    points: float
    limit: float | None = None

    def changes(self, game: Game, seen: Opportunities) -> np.ndarray:
        """Returns by how much it changes the probability of following the habit, at each opportunity."""
        if self.limit is not None and (price := price_term(game)):
            return (1 - seen.taken) * (seen.values[price] <= self.limit)
        follows = seen.margins[0] > -self.points if np.isfinite(self.points) else self.points > 0
        return follows - seen.taken


WHENEVER, NOT_AT_ALL = HabitStrength(ALWAYS), HabitStrength(NEVER)


class Rule(NamedTuple):
    """Applies a step where its conditions hold. Elsewhere the player goes on as before."""

    choice: Choice
    step: HabitStrength
    conditions: Conditions = ()

    def habit(self, game: Game) -> Habit:
        conditions, habit = merged(self.conditions), self.choice.habit
        if self.step.limit is not None and (price := price_term(game)):
            conditions.append(Condition(price, "<=", self.step.limit))
        when = habit.when & all_of(conditions) if habit.when else all_of(conditions)
        return replace(habit, when=when, points=self.step.points)


RuleSet = tuple[Rule, ...]  # with no rule, it is to play as before


def is_worth_it(advice: RuleSet, gain: Finding) -> bool:
    """Says whether advice clearly gains, and by enough to pay for remembering each of its conditions."""
    return gain.verdict == "better" and gain.gain.value >= MARGIN * gain.aim.unit * sum(
        len(each.conditions) for each in advice
    )


class Table(NamedTuple):
    """Seats the `base`, with or without some advice, against the `field`."""

    setting: Setting
    base: Player
    field: Player

    def player(self, advice: RuleSet) -> Player:
        return Playbook(self.base, [each.habit(self.setting.game) for each in advice]) if advice else self.base

    def lineup(self, advice: RuleSet) -> Match:
        return self.setting.match(self.player(advice), self.field)

    def contest(self, advice: RuleSet) -> Contest:
        return Contest(self.setting, self.player(advice), self.base, self.field)


def price_term(game: Game) -> Quantity | None:
    return game.quantities[game.price.term] if game.price and game.price.term else None


def steps_for(game: Game, seen: Opportunities) -> list[HabitStrength]:
    """Returns the steps that would change the player's moves, each in a way of its own, from never to always."""
    amounts = sorted(game.price.steps) if game.price else []
    priced = [HabitStrength(ALWAYS, each) if price_term(game) else HabitStrength(float(each)) for each in amounts]
    by_effect: dict[bytes, HabitStrength] = {}
    for step in (NOT_AT_ALL, WHENEVER, *priced):  # of those that do the same, the plainest is kept
        if (changes := step.changes(game, seen)).any():
            by_effect.setdefault((changes + 0.0).tobytes(), step)
    return [each for each in (NOT_AT_ALL, *priced, WHENEVER) if each in by_effect.values()]
