"""Habits in the plain form that a search can make and change: a few thresholds, and points."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, threshold
from boardsim.habits.habit import Habit

MOST_CONDITIONS = 3
POINTS = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)  # to add, or to subtract


class Condition(NamedTuple):
    quantity: Quantity
    sign: str  # ">=" or "<="; or "==" for a term that goes by words
    value: float

    def holds(self, values: np.ndarray) -> np.ndarray:
        if self.sign == "==":
            return values == self.value
        return values >= self.value if self.sign == ">=" else values <= self.value


class Line(NamedTuple):
    """At least one of its conditions is about the move."""

    conditions: tuple[Condition, ...]
    points: float = 0.0

    def habit(self) -> Habit:
        conditions = _joined(sorted(self.conditions, key=lambda each: each.sign != "=="))
        do = all_of(each for each in conditions if each.quantity.of_move)
        assert do is not None
        return Habit(do, all_of(each for each in conditions if not each.quantity.of_move), self.points)


def _joined(conditions: list[Condition]) -> list[Condition]:
    """At least 2 and at most 2 is just 2."""

    def is_exact(condition: Condition) -> bool:
        return all(condition._replace(sign=sign) in conditions for sign in (">=", "<="))

    return list(dict.fromkeys(each._replace(sign="==") if is_exact(each) else each for each in conditions))


def all_of(conditions: Iterable[Condition]) -> Expression | None:
    expression = None
    for condition in conditions:
        expression = expression & threshold(*condition)
    return expression
