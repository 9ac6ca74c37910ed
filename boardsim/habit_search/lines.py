"""Habits in the plain form that a search can make and change: a few thresholds, and points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, threshold
from boardsim.habits.habit import Habit

Item = TypeVar("Item")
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
    """Holds a habit as thresholds and points. At least one of its conditions is about the move."""

    conditions: tuple[Condition, ...]
    points: float = 0.0

    def habit(self) -> Habit:
        conditions = _joined(sorted(self.conditions, key=lambda each: each.sign != "=="))
        do = all_of(each for each in conditions if each.quantity.of_move)
        assert do is not None
        return Habit(do, all_of(each for each in conditions if not each.quantity.of_move), self.points)


def _joined(conditions: list[Condition]) -> list[Condition]:
    """Merges "at least 2" and "at most 2" into "just 2"."""

    def is_exact(condition: Condition) -> bool:
        return all(condition._replace(sign=sign) in conditions for sign in (">=", "<="))

    return list(dict.fromkeys(each._replace(sign="==") if is_exact(each) else each for each in conditions))


def all_of(conditions: Iterable[Condition]) -> Expression | None:
    expression = None
    for condition in conditions:
        expression = expression & threshold(*condition)
    return expression


def each_left_out(lines: Sequence[Item]) -> list[list[Item]]:
    """Returns the lines without the first, then without the second, and so on. A line is worth what is then lost."""
    return [[*lines[:place], *lines[place + 1 :]] for place in range(len(lines))]
