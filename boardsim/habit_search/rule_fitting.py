"""Finds the few conditions under which one habit gains most, given what it gains at each of many decisions."""

from collections.abc import Mapping, Sequence

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.conditions import Condition, Conditions, conditions_on
from boardsim.habits.expressions import Node

BURDEN = 0.04  # what a condition must add, as a share of all that there is to gain
# Amounts are rounded to so many levels, whose sums float32 holds exactly. So no thread count changes a result.
ROWS_AT_ONCE, LEVELS = 4096, 4000

Values = Mapping[Node, np.ndarray]  # each term's value at each decision


class RuleGrid:
    """Lists every rule of up to two conditions, as the cells of a square. Row and column 0 have no condition."""

    def __init__(self, values: Values, terms: Sequence[Quantity], most_cuts: int = 7) -> None:
        self.conditions = [each for term in terms for each in conditions_on(term, values[term], most_cuts)]
        rows, columns = np.indices((len(self.conditions) + 1,) * 2)
        self.sizes = (rows > 0).astype(int) + ((columns > 0) & (columns != rows))

    def rule(self, cell: int) -> Conditions:
        """Returns the conditions of a cell, which is counted row by row."""
        return tuple(self.conditions[each - 1] for each in sorted({*divmod(int(cell), len(self.sizes))}) if each)

    def sums(self, values: Values, amounts: np.ndarray) -> np.ndarray:
        """Returns a square for each row of `amounts`, with its sum over the decisions at which each rule holds."""
        sums = np.zeros((len(amounts), *self.sizes.shape))
        unit = np.abs(amounts).max(initial=0.0) / LEVELS or 1.0
        amounts = np.rint(amounts / unit)
        for start in range(0, amounts.shape[1], ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            holds = [each.holds(values[each.quantity][part]) for each in self.conditions]
            by_decision = np.column_stack([np.ones(amounts[0, part].shape, bool), *holds])
            for square, row in zip(sums, amounts[:, part].astype(np.float32), strict=True):
                counted = by_decision[row != 0].astype(np.float32)
                square += counted.T @ (counted * row[row != 0, None])
        return sums * unit

    def best_rule(self, values: Values, gains: np.ndarray, most: int) -> Conditions | None:
        """Returns the rule of `most` conditions or fewer, two or three, that gains most. None if no rule gains."""
        burden = BURDEN * gains.clip(min=0).sum()

        def best_after(first: Conditions) -> tuple[float, Conditions]:
            (sums,) = self.sums(values, (gains * holding(first, values, len(gains)))[None])
            worths = (sums - burden * (self.sizes + len(first))).ravel()
            return worths.max(), (*first, *self.rule(worths.argmax()))

        worth, rule = best = best_after(())
        if most > 2:
            worth, rule = max([best, *(best_after((each,)) for each in rule)], key=lambda found: found[0])
        return rule if worth > 0 else None


def holding(conditions: Sequence[Condition], values: Values, decisions: int) -> np.ndarray:
    """Says at which decisions all the conditions hold."""
    return np.all([np.ones(decisions, bool), *(each.holds(values[each.quantity]) for each in conditions)], axis=0)
