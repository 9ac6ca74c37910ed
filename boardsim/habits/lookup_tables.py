"""Builds the lookup tables with which the interpreter tests a move for all habits at once.

Most conditions compare one whole number of the move with a constant. Such a field or term gets a table, which has for
each of its values the set of habits that allow it. A set is a number with a bit for each habit, habit 0's on the right.
If habit 0 says `cost <= 1`, habit 1 says `cost == 2`, and habit 2 does not test `cost`, then its table has:

    cost               0      1      2      3
    allowing habits    101    101    110    100

A move starts with the set of all habits whose situation holds. One `&` with its entry in each table then leaves the
habits that it may match, however many there are.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Node, Operation, quantities_in
from boardsim.habits.interpreter import LOOKUP_TABLE, LOWEST_TABLED_VALUE, MOST_TABLES, TABLE_LENGTH, Code

_VALUES = np.arange(LOWEST_TABLED_VALUE, LOWEST_TABLED_VALUE + TABLE_LENGTH)  # what each entry of a table is for
_ALL_HABITS = -1  # the set with every bit
_TABLED_CODES = (Code.INT32, Code.UINT8, Code.TERM)  # the only ones that the interpreter reads for a table
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class ValueSource(NamedTuple):
    """Says how the interpreter reads a field or a term, as an instruction does."""

    code: int
    offset_or_address: int


class LookupTables:
    """Collects the tables of one playbook. `source_of` says how the interpreter reads a quantity."""

    def __init__(self, source_of: Callable[[Quantity], ValueSource]) -> None:
        self._source_of = source_of
        self._tables: dict[ValueSource, np.ndarray] = {}

    def try_to_add(self, habit_number: int, condition: Node) -> bool:
        """Enters one of a habit's conditions in a table. Returns False if no table can test it, or there is no room."""
        quantity = _only_whole_number_of_move(condition)
        holds = _truth_by_value(condition)
        if quantity is None or holds is None:
            return False
        source = self._source_of(quantity)
        if source.code not in _TABLED_CODES:
            return False
        if source not in self._tables:
            if len(self._tables) == MOST_TABLES:
                return False
            self._tables[source] = np.full(TABLE_LENGTH, _ALL_HABITS, np.int64)
        habit_bit = 1 << habit_number
        self._tables[source][~holds] &= ~habit_bit  # takes the habit out of the entries where the condition fails
        return True

    def rows(self) -> np.ndarray:
        """Returns the tables as the interpreter's records.

        Those of fields come first, so that a term, which costs a call, is asked about as few moves as possible.
        """
        rows = []
        for source in sorted(self._tables, key=lambda source: source.code == Code.TERM):
            allowing_habits = self._tables[source]
            habits_allowing_every_value = np.bitwise_and.reduce(allowing_habits)
            testing_habits = ~habits_allowing_every_value
            rows.append((source.code, source.offset_or_address, testing_habits, allowing_habits))
        return np.array(rows, LOOKUP_TABLE)


def _only_whole_number_of_move(condition: Node) -> Quantity | None:
    """Returns the quantity that a condition reads, if it reads only one, and that is a move's and has no fractions."""
    quantities = set(quantities_in(condition))
    if len(quantities) != 1:
        return None
    (quantity,) = quantities
    return quantity if quantity.of_move and quantity.kind is not float else None


def _truth_by_value(condition: Node) -> np.ndarray | None:
    """Returns whether a condition on one quantity holds, for each of a table's values.

    Returns None unless it consists of flags and comparisons with constants, joined by `not`, `and` and `or`.
    """
    if isinstance(condition, Quantity):
        return _VALUES != 0
    if not isinstance(condition, Operation):
        return None
    if condition.sign in _COMPARISONS:
        return _comparison_by_value(condition)
    if condition.sign not in ("not", "and", "or"):
        return None
    parts = []
    for operand in condition.operands:
        part = _truth_by_value(operand)
        if part is None:
            return None
        parts.append(part)
    if condition.sign == "not":
        return ~parts[0]
    return np.all(parts, axis=0) if condition.sign == "and" else np.any(parts, axis=0)


def _comparison_by_value(comparison: Operation) -> np.ndarray | None:
    """Returns whether a comparison such as `cost <= 1` holds for each of a table's values, or None for other forms."""
    quantity, limit = comparison.operands
    if not (isinstance(quantity, Quantity) and isinstance(limit, float)):
        return None
    # A value beyond an end of the table is looked up at that end, which is right only if the limit is between the ends.
    if not _VALUES[0] < limit < _VALUES[-1]:
        return None
    return _COMPARISONS[comparison.sign](_VALUES, limit)
