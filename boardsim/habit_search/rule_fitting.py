"""Finds the few conditions under which one habit gains most, given what it gains at each of many decisions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.conditions import Condition, Conditions, conditions_on
from boardsim.habits.expressions import Node

# What a condition must add to a rule, as a share of all that there is to gain. Chosen; raising it gives shorter rules.
CONDITION_COST = 0.04
# How many thresholds a term with many values gets, by default. Chosen; the work grows with its square.
GRID_CUTS = 7
# Amounts are rounded to whole numbers up to LEVELS, and added ROWS_AT_ONCE at a time. The product of the two is under
# 2**24, so float32 adds them exactly, and the number of threads cannot change a result. Raise neither by itself.
LEVELS = 4000
ROWS_AT_ONCE = 4096

Values = Mapping[Node, np.ndarray]  # each term's value at each decision


class _RatedRule(NamedTuple):
    worth: float
    conditions: Conditions


class RuleGrid:
    """Lists every rule of up to two conditions, as the cells of a square.

    Row and column 0 stand for no condition, and row and column n for `conditions[n - 1]`. A cell's rule is its row's
    condition and its column's. `sizes` has the number of different conditions in each cell.
    """

    def __init__(self, values: Values, terms: Sequence[Quantity], most_cuts: int = GRID_CUTS) -> None:
        self.conditions = [condition for term in terms for condition in conditions_on(term, values[term], most_cuts)]
        side = len(self.conditions) + 1
        self.sizes = np.full((side, side), 2)
        self.sizes[0, :] = 1
        self.sizes[:, 0] = 1
        np.fill_diagonal(self.sizes, 1)
        self.sizes[0, 0] = 0

    def rule(self, cell: int) -> Conditions:
        """Returns the conditions of a cell, which is counted row by row."""
        row, column = divmod(int(cell), len(self.sizes))
        return tuple(self.conditions[number - 1] for number in sorted({row, column}) if number > 0)

    def sums(self, values: Values, amounts: np.ndarray) -> np.ndarray:
        """Returns a square for each row of `amounts`, with its sum over the decisions at which each rule holds.

        `amounts` has a column for each decision.
        """
        squares = np.zeros((len(amounts), *self.sizes.shape))
        unit = np.abs(amounts).max(initial=0.0) / LEVELS or 1.0
        amounts = np.rint(amounts / unit)
        for start in range(0, amounts.shape[1], ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            always = np.ones(amounts[0, part].shape, bool)
            columns = [condition.holds(values[condition.quantity][part]) for condition in self.conditions]
            holds = np.column_stack([always, *columns])  # by decision and by condition
            for square, part_amounts in zip(squares, amounts[:, part].astype(np.float32), strict=True):
                counts = part_amounts != 0  # the other decisions add nothing, and are left out for speed
                ones = holds[counts].astype(np.float32)
                # Cell (i, j) of this product adds up the amounts where both condition i and condition j hold.
                square += ones.T @ (ones * part_amounts[counts, np.newaxis])
        return squares * unit

    def best_rule(self, values: Values, gains: np.ndarray, most: int) -> Conditions | None:
        """Returns the rule that gains most after paying for its conditions, or None if no rule gains.

        It has at most `most` conditions, which is 2 or 3. One of 3 keeps a condition of the best rule of 2.
        """
        condition_cost = CONDITION_COST * gains.clip(min=0).sum()

        def best_starting_with(fixed: Conditions) -> _RatedRule:
            gains_where_fixed_hold = gains * holding(fixed, values, len(gains))
            (sums,) = self.sums(values, gains_where_fixed_hold[np.newaxis])
            worths = (sums - condition_cost * (self.sizes + len(fixed))).ravel()
            return _RatedRule(worths.max(), (*fixed, *self.rule(worths.argmax())))

        best = best_starting_with(())
        if most > 2:
            longer = [best_starting_with((condition,)) for condition in best.conditions]
            best = max([best, *longer], key=lambda rule: rule.worth)
        return best.conditions if best.worth > 0 else None


def holding(conditions: Sequence[Condition], values: Values, decisions: int) -> np.ndarray:
    """Says for each of so many decisions whether all the conditions hold."""
    holds = np.ones(decisions, bool)
    for condition in conditions:
        holds &= condition.holds(values[condition.quantity])
    return holds
