"""Turns the clauses that test one whole number of a move into tables, so that all habits are tested in one step.

A field's or a term's table has, for each of its values, a bit for every habit that allows that value.
"""

import operator
from collections.abc import Callable

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Node, Operation, quantities_in
from boardsim.habits.interpreter import LEAST_TABLED, MOST_TABLES, TABLE, TABLED_VALUES, Code

_VALUES = np.arange(LEAST_TABLED, LEAST_TABLED + TABLED_VALUES)
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class LookupTables:
    """`source` gives the code and the argument of the instruction that reads a quantity."""

    def __init__(self, source: Callable[[Quantity], tuple[int, int]]) -> None:
        self._source = source
        self._tables: dict[tuple[int, int], np.ndarray] = {}

    def take(self, habit: int, clause: Node) -> bool:
        """Enters one of a habit's clauses. Returns False if it is not of the kind, or there is no room."""
        quantities, holds = set(quantities_in(clause)), _holds(clause)
        if len(quantities) != 1 or holds is None or not (tested := quantities.pop()).of_move or tested.kind is float:
            return False
        source = self._source(tested)
        if source[0] not in (Code.INT32, Code.UINT8, Code.TERM) or len({*self._tables, source}) > MOST_TABLES:
            return False
        self._tables.setdefault(source, np.full(TABLED_VALUES, -1, np.int64))[~holds] &= ~(1 << habit)
        return True

    def rows(self) -> np.ndarray:
        """The fields come first, so that a term is asked about as few moves as can be."""
        in_turn = sorted(self._tables.items(), key=lambda each: each[0][0] == Code.TERM)
        return np.array([(*source, ~np.bitwise_and.reduce(table), table) for source, table in in_turn], TABLE)


def _holds(node: Node) -> np.ndarray | None:
    """Returns a clause's truth for each value, if all values beyond the table's ends are as those at the ends."""
    if isinstance(node, Quantity):
        return _VALUES != 0
    if not isinstance(node, Operation):
        return None
    if node.sign in _COMPARISONS:
        field, limit = node.operands
        if isinstance(field, Quantity) and isinstance(limit, float) and _VALUES[0] < limit < _VALUES[-1]:
            return _COMPARISONS[node.sign](_VALUES, limit)
        return None
    parts = [each for each in map(_holds, node.operands) if each is not None]
    if node.sign not in ("not", "and", "or") or len(parts) < len(node.operands):
        return None
    return ~parts[0] if node.sign == "not" else np.all(parts, axis=0) if node.sign == "and" else np.any(parts, axis=0)
