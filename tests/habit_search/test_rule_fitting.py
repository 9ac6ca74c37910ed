"""Fitting conditions to gains whose rule is known."""

import numpy as np
import pytest
from toys import HARBOR

from boardsim.habit_search.rule_fitting import LEVELS, RuleGrid, holding

TERMS = [HARBOR.quantities[name] for name in ("weather", "birds", "turns")]
VALUES = dict(zip(TERMS, np.random.default_rng(0).integers(0, 10, (3, 20_000)).astype(float), strict=True))
WEATHER, BIRDS, TURNS = VALUES.values()


def test_each_cell_sums_the_decisions_of_its_rule():
    grid, amounts = RuleGrid(VALUES, TERMS), WEATHER - BIRDS
    (sums,) = grid.sums(VALUES, amounts[None])
    for cell in range(0, sums.size, 97):
        inside = amounts[holding(grid.rule(cell), VALUES, len(amounts))]
        assert sums.flat[cell] == pytest.approx(inside.sum(), abs=len(inside) * 9 / LEVELS / 2)
        assert grid.sizes.flat[cell] == len(grid.rule(cell))


def test_a_planted_rule_of_three_conditions_is_found():
    gains = np.where((WEATHER >= 3) & (BIRDS <= 5) & (TURNS >= 2), 1.0, -1.0)
    rule = RuleGrid(VALUES, TERMS).best_rule(VALUES, gains, most=3)
    found = {(each.quantity.name, each.sign, each.value) for each in rule}
    assert found == {("weather", ">=", 3), ("birds", "<=", 5), ("turns", ">=", 2)}


def test_no_condition_is_set_where_all_gain_and_no_rule_where_none_does():
    grid = RuleGrid(VALUES, TERMS)
    assert grid.best_rule(VALUES, 1 + WEATHER, most=3) == ()
    assert grid.best_rule(VALUES, -1 - WEATHER, most=3) is None
