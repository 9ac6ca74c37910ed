"""A strategy gives Python's result, or an error or a notice that names the line."""

import inspect
import itertools
import math
import re
import warnings
from typing import Annotated

import joblib
import numba
import numpy as np
import pydantic
import pytest
from pandas.testing import assert_frame_equal
from support import PIG, python, refused

import boardsim as bs
from boardsim.games import parks
from boardsim.games.yellowstone import Color, Kind, after, cautious, eager, expert, in_hand, next_moves

strategy = bs.strategy("yellowstone")
HERE = bs.position({"game": "yellowstone", "board": "G2@4 G3@4", "player": [{"hand": "G1 G5 G7"}, {"hand": 6}]})
COSTS = {"G1@4": 0, "G5@4": 1, "G7@4": 2}


def marked(function):
    """The place of the line that ends in `# here`."""
    lines, first = inspect.getsourcelines(getattr(function, "function", function))
    line = first + next(index for index, text in enumerate(lines) if "# here" in text)
    return rf"test_python_meaning.py, line {line}\b"


def frame(player, games=20, **options):
    return bs.simulate("yellowstone", [player, "random"], games=games, **options).frame.drop(columns="strategy")


def notices(player, games=2):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        frame(player, games)
    return [str(each.message) for each in caught]


# ---- arithmetic and variables


def test_a_negative_power_is_a_fraction():
    assert HERE.scores(strategy(lambda view, move: 2**-move.cost)) == {move: 0.5**cost for move, cost in COSTS.items()}
    assert HERE.scores(strategy(lambda view, move: move.number**-1))["G5@4"] == 0.2


# Each goes wrong only at a turn that no sample of decisions reaches.
def late(view):
    return view.turns == 30 and view.rules.start_score == 6


def unset(view, move):
    if not late(view):
        worth = -move.cost
    return worth  # here


def unset_by_an_empty_loop(view, move):
    for step in range(0 if late(view) else 3):
        worth = step - move.cost
    return worth + 1.0  # here


def log_of_zero(view, move):
    return math.log(move.number + 1 - late(view) * (move.number + 1))  # here


def root_of_a_negative(view, move):
    return max(0.0, math.sqrt(move.cost - 99 * late(view)))  # here


def fractional_power(view, move):
    return max(0.0, (move.cost - 99.0 * late(view)) ** 0.5)  # here


def huge_exponential(view, move):
    return -math.exp(move.cost + 9999 * late(view))  # here


def huge_product(view, move):
    return (move.cost + 2) * 10**10 * (10**10 if late(view) else 1)  # here


def huge_power(view, move):
    return -(10 ** (move.number + 30 * late(view)))  # here


def huge_shift(view, move):
    return 3 << (move.number + 62 * late(view))  # here


def huge_conversion(view, move):
    return int(move.cost + 1e30 * late(view))  # here


def hidden_negative_power(view, move):
    return 2 ** (move.number - 9 * late(view))  # here


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (unset, "UnboundLocalError"),
        (unset_by_an_empty_loop, "UnboundLocalError"),
        (log_of_zero, "ValueError"),
        (root_of_a_negative, "ValueError"),
        (fractional_power, "(ValueError|TypeError)"),
        (huge_exponential, "OverflowError"),
        (huge_product, "OverflowError.*use floats"),
        (huge_power, "OverflowError"),
        (huge_shift, "(OverflowError|ValueError)"),
        (huge_conversion, "OverflowError"),
        (hidden_negative_power, r"ValueError.*write 2.0 \*\* n"),
    ],
)
def test_what_machine_code_would_get_wrong_is_an_error_with_its_line(function, error):
    frame(strategy(function), 2)
    with refused(f"The strategy {function.__name__} failed .*{error}.*{marked(function)}"):
        frame(strategy(function), rules={"start_score": 6})


def test_a_difference_that_no_guard_knows_is_found_by_the_sample():
    small = np.array([100], np.int8)

    @strategy
    def narrow(view, move):
        return float(small[0] + small[0]) * move.number  # NumPy wraps round to -56, where numba widens

    with pytest.warns(UserWarning, match="runs interpreted.*other scores than Python"), np.errstate(over="ignore"):
        assert HERE.scores(narrow)["G1@4"] == -56


def test_a_users_njit_keeps_its_signature_and_options():
    whole = numba.njit("int64(float64)")(lambda number: number / 2)
    inverse = numba.njit(error_model="numpy")(lambda number: 1 / number)
    wrapping = numba.njit(lambda number: (number << 62) * 4)
    assert HERE.scores(strategy(lambda view, move: whole(move.number))) == {"G1@4": 0, "G5@4": 2, "G7@4": 3}
    assert list(HERE.scores(strategy(lambda view, move: min(inverse(move.cost), 9))).values()) == [9, 1, 0.5]
    assert HERE.scores(strategy(lambda view, move: wrapping(move.number) - move.cost))["G7@4"] == -2


def test_a_users_njit_can_take_the_view():
    helper = numba.njit(lambda view, move: view.hand_size - move.cost)
    assert HERE.scores(strategy(lambda view, move: helper(view, move)))["G7@4"] == 1


def bottomless(number):
    return 1.0 if number == -1 else 0.5 * bottomless(number + 1) + bottomless(number + 2)  # here


def triangle(number):
    return 0 if number == 0 else number + triangle(number - 1)


def test_runaway_recursion_is_an_error_and_other_recursion_works():
    with refused(f"RecursionError.*{marked(bottomless)}"):
        frame(strategy(lambda view, move: bottomless(view.hand_size)))
    assert HERE.scores(strategy(lambda view, move: triangle(100 * move.number)))["G5@4"] == 500 * 501 / 2


# ---- constants

BY_NUMBER = {1: 0.5, 7: 2}
BY_NAME = {"cost": -1, "number": 0.25}
BY_CARD = {(Color.GREEN, 5): 3, (Color.RED, 5): 4}
BY_KIND = {Kind.PLACE: {0: 1.0, 1: 2.0}, Kind.STOP: {0: 3.0, 1: 4}}
ROWS, GRID, EDGES, LONG = [0, 1, 0.5, 0, 2, 3, 0, 4], [[0] * 8, list(range(8))], {1, 7}, list(range(2000))


def loops(view, move):
    total = len(BY_NUMBER) + len(EDGES) + sum(ROWS)
    for number, worth in BY_NUMBER.items():
        total += worth * in_hand(view, Color.GREEN, number)
    for number in BY_NUMBER:
        total += number * move.cost
    return total


@pytest.mark.parametrize(
    "function",
    [
        lambda view, move: BY_NUMBER.get(move.number, 0.0) + (move.number in BY_NUMBER),
        lambda view, move: BY_NAME["cost"] * move.cost + BY_NAME["number"] * move.number,
        lambda view, move: BY_CARD.get((move.color, move.number), 0),
        lambda view, move: BY_KIND[move.kind][move.number % 2] if move.kind in BY_KIND else 0.0,
        lambda view, move: ROWS[move.number] + GRID[1][move.number] + LONG[100 * move.number],
        lambda view, move: (move.number in EDGES) + 2 * (move.number in {5, 7}) + 4 * (move.number not in ROWS),
        loops,
    ],
)
def test_constant_lists_dicts_and_sets_compile(function):
    assert HERE.scores(strategy(function)) == {move: function(HERE.view, move) for move in HERE.moves()}


def test_a_missing_key_is_an_error_with_its_line():
    def lookup(view, move):
        return BY_NUMBER[move.number]  # here

    with refused(f"KeyError.*{marked(lookup)}"):
        frame(strategy(lookup))


# ---- either form


def test_any_strategy_can_be_called_in_either_form():
    @strategy
    def one_by_one(view, move):
        return expert(view, move, beam=2)

    @strategy
    def all_at_once(view, moves, scores):
        eager(view, moves, scores, 2)

    assert_frame_equal(frame(one_by_one, 4), frame("expert(beam=2)", 4))
    assert_frame_equal(frame(all_at_once), frame("eager(max_cost=2)"))
    assert expert(HERE.view, HERE.moves()[1]) == pytest.approx(HERE.scores(expert)["G5@4"], rel=1e-5)
    cautious(HERE.view, HERE.moves(), scores := np.zeros(3))
    assert list(scores) == list(HERE.scores(cautious).values())


@pytest.mark.parametrize("stored", [np.float64, lambda weights: np.repeat(weights, 2)[::2]], ids=["doubles", "strided"])
def test_weights_mean_the_same_however_they_are_stored(stored):
    score = expert(HERE.view, HERE.moves()[1], weights=stored(expert.values["weights"]))
    assert score == pytest.approx(HERE.scores(expert)["G5@4"], rel=1e-5)


def test_the_parks_expert_can_score_all_moves():
    here = bs.replay("parks", "random").positions[9]
    parks.expert(here.view, here.moves(), scores := np.zeros(len(here.moves())))
    assert list(scores) == pytest.approx(list(here.scores("expert").values()))


# ---- slips


def identity(view, move):
    return -move.cost if move.kind is Kind.PLACE else 0  # here


def not_identity(view, move):
    kind = move.kind
    return cautious(view, move) + (kind is not Kind.STOP)  # here


def word(view, move):
    return cautious(view, move) + 5 * (move.kind == "RECYCLE")  # here


def words(view, move):
    return cautious(view, move) + (move.kind in ("stop", "keep"))  # here


def matched(view, move):
    match move.kind:
        case "stop":  # here
            return 1.0
        case _:
            return cautious(view, move)


def returns(view, moves, scores):
    return [cautious(view, move) for move in moves]  # here


def rebinds(view, moves, scores):
    cautious(view, moves, scores)
    scores = -scores  # here


def stale(view, move):
    first = after(view, next_moves(view)[0])
    second = after(view, move)
    return first.pile_size - second.pile_size  # here


def indifferent(view, move):  # here
    return view.hand_size


def uncompilable(view, move):
    return -float(f"{move.cost:.1f}".replace("x", "").encode())  # here


@pytest.mark.parametrize(
    ("function", "notice"),
    [
        (identity, "uses `is` with Kind.PLACE"),
        (not_identity, "uses `is` with Kind.STOP"),
        (word, "the text 'RECYCLE'"),
        (words, "the text 'keep'"),
        (matched, "the text 'stop'"),
        (returns, "returns a value"),
        (rebinds, "in the place of `scores`"),
        (stale, "a later look-ahead has overwritten"),
        (indifferent, "the same score"),
        (uncompilable, "runs interpreted"),
    ],
)
def test_a_slip_gets_a_notice_with_its_line_and_a_remedy(function, notice):
    first = notices(strategy(function))[0]
    assert notice in first
    assert re.search(marked(function) + r".*\. [A-Z].*\.$", first), first


def in_place(view, moves, scores):
    cautious(view, moves, scores)
    scores += 1
    return scores


def hands_on(view, moves, scores):
    return cautious(view, moves, scores)


def by_mode(mode, move):
    return -move.cost if mode == "thrifty" else 0


def with_text(view, move):
    return by_mode("thrifty", move)


def reads_in_time(view, move):
    first = after(view, next_moves(view)[0]).pile_size
    return first - after(view, move).pile_size


@pytest.mark.parametrize("function", [in_place, hands_on, with_text, reads_in_time])
def test_what_only_looks_like_a_slip_gets_none(function):
    assert notices(strategy(function)) == []


CALLS, SEEN, TICKS = np.zeros(1), [], itertools.count()


def counts(view, move):
    CALLS[0] += 1  # here
    return CALLS[0] % 3


def appends(view, move):
    SEEN.append(move.roll)  # here
    return len(SEEN) % 3


def ticks(view, move):  # here
    return next(TICKS) % 3


@pytest.mark.parametrize("function", [counts, appends, ticks])
def test_a_strategy_with_a_memory_is_told_so_and_played_in_order(function, monkeypatch):
    def run(jobs):
        for name, fresh in {"CALLS": np.zeros(1), "SEEN": [], "TICKS": itertools.count()}.items():
            monkeypatch.setitem(globals(), name, fresh)
        return bs.simulate(PIG, [bs.strategy("pig")(function), "holder"], games=40, jobs=jobs).frame

    with pytest.warns(UserWarning, match=f"changes something outside itself .{marked(function)}.*one job"):
        expected = run(1)
    with joblib.parallel_config("loky"):
        assert_frame_equal(run(2), expected)
    assert_frame_equal(run(2), expected)


# ---- parameters


def test_open_bounds_are_kept():
    @strategy
    def bounded(
        view,
        move,
        share: Annotated[float, pydantic.Field(gt=0, lt=1)] = 0.5,
        cards: Annotated[int, pydantic.Field(gt=0, le=6)] = 1,
    ):
        return 0.0

    assert bounded(share=1e-9, cards=6).values == {"share": 1e-9, "cards": 6}
    for values in ({"share": 0}, {"share": 1}):
        with refused("share must be above 0 and below 1"):
            bounded(**values)
    with refused("cards must be above 0 and at most 6"):
        bounded(cards=0)


def test_annotations_for_a_type_checker_do_no_harm():
    program = """
from __future__ import annotations
from typing import TYPE_CHECKING
import boardsim as bs
if TYPE_CHECKING:
    from typing import Annotated
    from mine import Doc, Points, View, npt

@bs.strategy("yellowstone")
def typed(view: View, move, a: Annotated[float, (0, 5), Doc("a")] = 1, b: Points | None = 2, c: npt.NDArray[T] = (1,)):
    return 0.0

print(typed(a=0.5).values["a"])
typed(a=6)
"""
    done = python("-c", program)
    assert done.stdout == "0.5\n"
    assert "a must be from 0 to 5" in done.stderr
