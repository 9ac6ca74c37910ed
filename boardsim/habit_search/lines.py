"""Habits in the plain form that a search can make and change: a few thresholds, and points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, threshold
from boardsim.habits.habit import Habit

MOST_CONDITIONS = 3
FEW_VALUES = 10  # a term with no more than these gets a threshold at each
RAREST = 0.003  # of the decisions or the moves, the share that a condition must leave on each side
POINTS = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)  # to add, or to subtract


class Condition(NamedTuple):
    quantity: Quantity
    sign: str  # ">=" or "<="; or "==" for a term that goes by words
    value: float

    def holds(self, values: np.ndarray) -> np.ndarray:
        if self.sign == "==":
            return values == self.value
        return values >= self.value if self.sign == ">=" else values <= self.value


Conditions = tuple[Condition, ...]


def conditions_on(quantity: Quantity, values: np.ndarray, most_cuts: int = 17) -> list[Condition]:
    """Returns the thresholds that are worth trying for a term that was seen to have these values."""
    values = values[np.isfinite(values)]
    cuts = np.unique(values)
    if quantity.words:
        named = [each for each in cuts.tolist() if each >= 0 and each in quantity.words.values()]
        return [Condition(quantity, "==", each) for each in named if len(cuts) > 1]
    if len(cuts) > FEW_VALUES:
        cuts = np.unique(np.quantile(values, np.linspace(0, 1, most_cuts + 2)[1:-1], method="lower"))
    if quantity.kind is float:
        cuts = np.unique([float(f"{each:.2g}") for each in cuts])
    conditions = [Condition(quantity, sign, each) for each in cuts.tolist() for sign in (">=", "<=")]
    return [each for each in conditions if RAREST <= each.holds(values).mean() <= 1 - RAREST]


class Line(NamedTuple):
    """Holds a habit as thresholds and points. At least one of its conditions is about the move."""

    conditions: Conditions
    points: float = 0.0

    def habit(self) -> Habit:
        conditions = merged(sorted(self.conditions, key=lambda each: each.sign != "=="))
        do = all_of(each for each in conditions if each.quantity.of_move)
        assert do is not None
        return Habit(do, all_of(each for each in conditions if not each.quantity.of_move), self.points)


def merged(conditions: Sequence[Condition]) -> list[Condition]:
    """Merges "at least 2" and "at most 2" into "just 2"."""

    def is_exact(condition: Condition) -> bool:
        return all(condition._replace(sign=sign) in conditions for sign in (">=", "<="))

    return list(dict.fromkeys(each._replace(sign="==") if is_exact(each) else each for each in conditions))


def all_of(conditions: Iterable[Condition]) -> Expression | None:
    expression = None
    for condition in conditions:
        expression = expression & threshold(*condition)
    return expression
