"""Our own code generation gives what Python and NumPy give."""

import numpy as np
import pytest

from boardsim.compiler import cache, lanes, machine_code
from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.primitives import call
from boardsim.compiler.records import as_bytes, duplicate, new
from boardsim.compiler.vectors import blank_unless
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.scorer import Scorer
from boardsim.games import parks
from boardsim.games.parks.rules.prices import shortfall

SHEET = np.dtype(
    [
        ("row", "i8"),
        ("column", "i8"),
        ("grid", "i2", (3, 5)),
        ("cards", "i1", 50),
        ("owners", "i1", 40),
        ("prices", "i4", (5, 8)),
    ],
    align=True,
)


def both_ways(function, sheet):
    in_python = duplicate(sheet)
    function(in_python)
    call(compile_function(function, [SHEET]), sheet)
    assert as_bytes(sheet) == as_bytes(in_python)


def add_a_cell(sheet):
    sheet.grid[sheet.row, sheet.column] += 7 + sheet.grid[-1, 2] + sheet.cards[sheet.column]


@pytest.mark.parametrize("row", range(-4, 4))
@pytest.mark.parametrize("column", [-6, -5, -1, 0, 4, 5])
def test_an_index_counts_from_either_end_and_is_checked(row, column):
    sheet = new(SHEET)
    sheet.row, sheet.column, sheet.grid, sheet.cards = row, column, np.arange(15).reshape(3, 5), np.arange(50)
    if -3 <= row < 3 and -5 <= column < 5:
        both_ways(add_a_cell, sheet)
    else:
        with pytest.raises(IndexError):
            call(compile_function(add_a_cell, [SHEET]), sheet)


def keep_seat_twos(sheet):
    blank_unless(sheet.cards, sheet.owners, 2)


def test_only_the_owners_cards_stay():
    sheet = new(SHEET)
    sheet.cards, sheet.owners = np.arange(50), np.arange(40) % 3
    both_ways(keep_seat_twos, sheet)
    assert sheet.cards.tolist() == [card if card % 3 == 2 or card >= 40 else -1 for card in range(50)]


def eight_shortfalls(sheet):
    rows, read = sheet.prices, lanes.read_lanes
    prices = read(rows[0], 0), read(rows[1], 0), read(rows[2], 0), read(rows[3], 0), read(rows[4], 0)
    lanes.write_lanes(rows[0], 0, shortfall((3, 2, 1, 0, 2), prices, sheet.row, 2))


@pytest.mark.parametrize("substitutes", [0, 4, 8 + 64, 4 + 8 + 64 + 128])
def test_a_formula_gives_in_lanes_what_it_gives_one_by_one(substitutes):
    sheet, prices = new(SHEET), np.random.default_rng(substitutes).integers(0, 4, (5, 8))
    sheet.row, sheet.prices = substitutes, prices
    both_ways(eight_shortfalls, sheet)
    assert sheet.prices[0].tolist() == [shortfall((3, 2, 1, 0, 2), each, substitutes, 2) for each in prices.T.tolist()]


def test_a_strategy_does_not_compile_again_the_built_in_one_that_it_calls(monkeypatch):
    layout, salt, compiled = find_game("parks").layout, np.random.default_rng().random(), []
    Scorer(parks.balanced, layout, parks.balanced.dependencies).compile()

    def mine(view, move):
        return parks.balanced(view, move) + salt

    def record(key, function, *rest, original=machine_code._compile):
        compiled.append(function.__name__)
        original(key, function, *rest)

    monkeypatch.setattr(machine_code, "_compile", record)
    strategy = parks.balanced.__class__("parks", mine)
    Scorer(strategy, layout, strategy.dependencies).compile()
    assert compiled == ["score_each"]


def test_code_whose_helper_has_left_the_cache_is_not_loaded(monkeypatch):
    layout = find_game("parks").layout
    scorer = Scorer(parks.balanced, layout, parks.balanced.dependencies)
    scorer.compile()
    key = machine_code.Build(int, machine_code._link, guarded=True).key(scorer.function, driver_types(layout).slot, int)
    content = cache.load(key)
    monkeypatch.setattr(machine_code, "_loaded", {})
    monkeypatch.setattr(cache, "load", {key: content}.get)
    assert content and not machine_code._load(key)
