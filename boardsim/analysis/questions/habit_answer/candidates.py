"""One habit in one pair of hands at one table, and the forms that it can take there."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.question import Choice
from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.experiment.setting import Setting
from boardsim.habit_search.lines import Condition, all_of
from boardsim.habits.expressions import Expression
from boardsim.habits.habit import ALWAYS, NEVER
from boardsim.habits.playbook import Playbook


class Step(NamedTuple):
    """How far to go for a habit: `points` for its moves, if they cost at most `limit` of the game's price term."""

    points: float
    limit: float | None = None


AS_USUAL, WHENEVER = Step(0.0), Step(ALWAYS)


class Rule(NamedTuple):
    """A habit as a player could follow it."""

    step: Step
    conditions: tuple[Condition, ...] = ()


def price_term(game: Game) -> Quantity | None:
    return game.quantities[game.price.term] if game.price and game.price.term else None


def terms_to_watch(game: Game, choice: Choice) -> list[Quantity]:
    price = price_term(game)
    return [*choice.situations, price] if price else choice.situations


@dataclass(frozen=True, eq=False)
class Candidates:
    setting: Setting
    base: Player
    field: Player
    choice: Choice
    opportunities: Opportunities
    against_never: bool
    """The yardstick never follows the habit, and nor does a rule outside its situations. Or else both are the base."""

    @property
    def arises(self) -> bool:
        return self.opportunities.number > 0

    @property
    def bars(self) -> bool:
        """The base has to be kept from the habit. One that never has it is its own yardstick, which saves games."""
        return self.against_never and self.opportunities.share > 0

    def values(self, quantity: Quantity) -> np.ndarray:
        """At each chance."""
        return self.opportunities.terms[:, terms_to_watch(self.setting.game, self.choice).index(quantity)]

    def share_of(self, rule: Rule) -> float:
        """Of the chances, those in its situations."""
        return float(np.all([each.holds(self.values(each.quantity)) for each in rule.conditions], axis=0).mean())

    @cached_property
    def without(self) -> Player:
        return Playbook(self.base, [replace(self.choice.habit, points=NEVER)]) if self.bars else self.base

    def player(self, rule: Rule) -> Player:
        habit, situation = self.choice.habit, self._situation(rule)
        habits = []
        if rule.step != AS_USUAL:
            habits.append(
                replace(habit, when=situation & habit.when if situation else habit.when, points=rule.step.points)
            )
        if situation and self.bars:
            habits.append(replace(habit, when=~situation & habit.when, points=NEVER))
        return Playbook(self.base, habits) if habits else self.base

    def _situation(self, rule: Rule) -> Expression | None:
        conditions = list(rule.conditions)
        if rule.step.limit is not None and (price := price_term(self.setting.game)):
            conditions.append(Condition(price, "<=", rule.step.limit))
        return all_of(conditions)

    @cached_property
    def steps(self) -> list[Step]:
        """Those that would differ here, the mildest first."""
        game, share = self.setting.game, self.opportunities.share
        steps = [AS_USUAL] if self.bars else []
        if price := price_term(game):
            assert game.price is not None
            costs = self.values(price)
            limits = {int((costs <= limit).sum()): limit for limit in sorted(game.price.steps, reverse=True)}
            steps += [Step(ALWAYS, limits[count]) for count in sorted(limits) if 0 < count < len(costs)]
        elif game.price:
            steps += [Step(float(each)) for each in game.price.steps if (self.bars if each < 0 else share < 1)]
            steps.sort()
        return [*steps, WHENEVER] if share < 1 or not steps else steps
