"""Users' strategies: how they are written, compiled, and stopped when they go wrong."""

import decimal
import random
import shlex
import warnings
from collections import Counter
from types import SimpleNamespace
from typing import Annotated

import joblib
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from support import refused

import boardsim as bs
from boardsim import shell_quoting
from boardsim.compiler import build
from boardsim.games import yellowstone
from boardsim.games.yellowstone import Kind, after, cautious, eager, next_moves, uniform

strategy = bs.strategy("yellowstone")
LIMIT = 1


def games_of(player, **options):
    return bs.simulate("yellowstone", [player, "random"], games=20, **options).frame.drop(columns="strategy")


def same_play(one, other):
    assert_frame_equal(games_of(one), games_of(other))


def test_parameters_of_every_kind_are_data(monkeypatch):
    @strategy
    def mixed(view, move, pay: Annotated[int, (0, 5)] = 0, *, on=True, scale=1.0, weights=(0.0, 0.0)):
        limit = (pay + scale * weights[1]) * on
        return -limit if move.kind == Kind.STOP else cautious(view, move)

    same_play(mixed, "cautious")
    same_play("eager", "eager")
    monkeypatch.setattr(build.Build, "dispatcher", None)
    same_play(mixed(pay=2), "eager(max_cost=2)")
    same_play(mixed(pay=2, on=False), "cautious")
    same_play(mixed(weights=[9, 1.5], scale=2), "eager(max_cost=3)")
    for values, message in [({"pay": 6}, "from 0 to 5"), ({"pay": 1.5}, "whole number"), ({"weights": [1]}, "shape")]:
        with refused(message):
            mixed(**values)


def test_bound_values_survive_a_call_from_another_strategy():
    bold = eager(max_cost=3)

    @strategy
    def follower(view, move):
        return bold(view, move, min_deck=9)

    same_play(follower, "eager(max_cost=3, min_deck=9)")


def test_the_long_form_with_helpers_arrays_and_module_names():
    def helper(view, move):
        return yellowstone.cautious(view, move) + np.zeros(3).sum()

    @strategy
    def all_at_once(view, moves, scores):
        for index, move in enumerate(moves):
            scores[index] = helper(view, move)

    same_play(all_at_once, "cautious")


def test_a_helper_can_print(capfd):
    def report(view):
        print("deck:", view.deck_size)
        return 0.0

    bs.replay("yellowstone", strategy(lambda view, move: report(view)), rules={"max_rounds": 1})
    assert capfd.readouterr().out.startswith("deck: 31\n")


def test_a_changed_constant_takes_effect(monkeypatch):
    @strategy
    def reader(view, move):
        return eager(view, move, LIMIT)

    same_play(reader, "eager")
    monkeypatch.setitem(globals(), "LIMIT", 3)
    same_play(reader, "eager(max_cost=3)")


def test_writing_to_the_view_or_the_move_changes_nothing():
    @strategy
    def vandal(view, moves, scores):
        for index in range(len(moves)):
            scores[index] = cautious(view, moves[index])
        for move in moves:
            move.cost, move.number, move.bonus = 0, 99, 50
        view.score = view.rules.end_score = view.deck_size = 0

    same_play(vandal, "cautious")


@pytest.mark.parametrize("looks_ahead", [False, True])
def test_writing_to_one_move_at_a_time_changes_nothing(looks_ahead):
    def scribble(view, move):
        score = cautious(view, move)
        move.cost, move.number, move.bonus = 0, 99, 50
        return score + (move.number - 99)  # it reads back what it wrote

    def scribble_and_look(view, move):
        score, cost = cautious(view, move), move.cost
        scribble(view, move)
        return score + (after(view, move).pile_size - view.pile_size - cost)  # the look-ahead plays the real move

    same_play(strategy(scribble_and_look if looks_ahead else scribble), "cautious")


def test_a_write_to_a_move_shows_in_next_moves_and_survives_it():
    @strategy
    def adjust(view, move):
        move.bonus = 7
        marked = 0
        for each in next_moves(view):
            marked += each.bonus == 7
        return move.bonus + marked / 10

    position = bs.position({"game": "yellowstone", "board": "G2@4", "player": [{"hand": "G3 G7"}, {"hand": 6}]})
    assert position.scores(adjust) == {"G3@4": 7.1, "G7@4": 7.2}


def test_an_interpreted_strategy_can_look_ahead_through_a_local_import():
    @strategy
    def late(view, move):
        from boardsim.games import yellowstone

        return -yellowstone.after(view, move).pile_size

    position = bs.position({"game": "yellowstone", "board": "G2@4", "player": [{"hand": "G3 G7"}, {"hand": 6}]})
    with pytest.warns(UserWarning, match="runs interpreted"):
        assert position.scores(late) == {"G3@4": 0, "G7@4": -1}


@pytest.mark.slow
@pytest.mark.parametrize("others", [-np.inf, 0.0])
@pytest.mark.parametrize("tied", [(3,), (2, 4), (1, 3, 4), ()])
def test_a_tie_falls_evenly_on_the_best_moves_alone(tied, others):
    @strategy
    def lookup(view, move, worth=(0.0,) * 8, rest=0.0):
        return 1.0 if worth[move.number] else rest

    player = lookup(worth=[number in tied for number in range(8)], rest=others)
    table = {"game": "yellowstone", "board": "G2@4", "player": [{"hand": "G1 G2 G3 G4"}, {"hand": 6}]}
    picks = Counter(bs.position(table, seed=seed).choose(player).number for seed in range(60))
    assert set(picks) == set(tied or range(1, 5))
    assert min(picks.values()) >= 20 / len(picks)  # a third of the expected count


def two_cards_deep(view, move):
    if move.kind != Kind.PLACE:
        return cautious(view, move) - view.pile_size
    ahead = after(view, move)
    best = -1.0 * ahead.pile_size
    for second in next_moves(ahead):
        if second.kind == Kind.PLACE:
            best = max(best, 0.5 - after(ahead, second).pile_size)
    return best + 0.1 * uniform(ahead) + view.round * 2**40 % 7


def test_what_numba_cannot_compile_plays_the_same_after_one_notice():
    @strategy
    def slow(view, move):
        nothing = float(decimal.Decimal(0))
        return two_cards_deep(view, move) + nothing

    def few(player):
        return bs.simulate("yellowstone", [player, "random"], games=2, jobs=2).frame.drop(columns="strategy")

    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        frames = [few(slow), few(slow)]
    assert len(notices) == 1
    assert f"test_strategies.py, line {slow.function.__code__.co_firstlineno + 2}" in str(notices[0].message)
    assert_frame_equal(frames[0], few(strategy(two_cards_deep)))


def test_a_look_ahead_stops_at_chance():
    position = bs.position(
        {"game": "yellowstone", "played": 2, "board": "G2@4", "player": [{"hand": "G3"}, {"hand": 6}]}
    )
    view = position.view
    ahead = after(view, next_moves(view)[0])
    assert (ahead.halted, ahead.hand_size, len(next_moves(ahead))) == (True, 1, 0)


def out_of_range(view, move):
    return view.scores[view.deck_size * 10**6]


def by_zero(view, move):
    return 1 / (view.round - 1)


def not_a_number(view, move):
    return np.nan


def misspelled(view, move):
    return move.cots


def no_such_card(view, move):
    return yellowstone.in_hand(view, 9, 1)


@pytest.mark.filterwarnings("ignore:.*runs interpreted")
@pytest.mark.parametrize(
    ("function", "message"),
    [
        (out_of_range, r"IndexError.*test_strategies.py, line"),
        (by_zero, "ZeroDivisionError"),
        (not_a_number, "NaN"),
        (misspelled, "no field 'cots'. Did you mean 'cost'"),
        (no_such_card, "a color is 0 to 3"),
    ],
)
def test_a_failure_names_the_strategy_and_the_cause(function, message):
    with refused(f"The strategy {function.__name__} failed in game 0: .*{message}"):
        games_of(strategy(function), jobs=1)


def test_the_command_in_a_failure_repeats_it(tmp_path, command):
    source = "import boardsim as bs\n@bs.strategy('yellowstone')\n"
    source += "def picky(view, move, x=1):\n    return 1 / (view.pile_size - 17)"
    (tmp_path / "my file.py").write_text(source)
    first = command(
        "run", "yellowstone", f"{tmp_path}/my file.py:picky(x=2)", "cautious", "--rule", "recycle=off", "--seed", 4
    )
    again = command(*shlex.split(first.err.split("again with: boardsim ")[1]))
    assert first.status == again.status == 2
    assert first.err == again.err


def test_unseeded_chance_is_refused():
    generator = np.random.default_rng()

    def imports(view, move):
        from random import random

        return random()

    for function in (
        lambda view, move: random.random(),
        lambda view, move: np.random.rand(),
        lambda view, move: generator.random(),
        lambda view, move: imports(view, move),
    ):
        with refused("Call the game's uniform"):
            games_of(strategy(function))


@pytest.mark.filterwarnings("ignore:.*runs interpreted")
def test_a_strategy_may_call_something_whose_type_names_no_module():
    class LikeCython:
        __module__ = property(lambda self: "extension")

        def __call__(self, number):
            return number

    same = LikeCython()
    plain = strategy(lambda view, move: move.kind)
    same_play(strategy(lambda view, move: same(move.kind)), plain)
    method = same.__call__
    same_play(strategy(lambda view, move: method(move.kind)), plain)


def test_a_local_strategy_reaches_worker_processes():
    local = strategy(lambda view, move, pay=1: eager(view, move, pay))(pay=2)
    with joblib.parallel_config("loky"):
        assert_frame_equal(games_of(local, jobs=2), games_of("eager(max_cost=2)", jobs=1))


def test_compare_tells_two_versions_of_a_strategy_apart():
    old, new = strategy(lambda view, move: 0.0), strategy(lambda view, move: -move.cost)
    result = bs.compare("yellowstone", old, new, games=4)
    assert (result.a, result.b, result.field) == ("<lambda>", "<lambda> #2", "<lambda> #2")


def test_two_strategies_with_one_name_stay_apart():
    twins = [strategy(lambda view, move: 1.0), strategy(lambda view, move: move.cost)]
    assert list(bs.simulate("yellowstone", twins, games=2).summary().strategy) == ["<lambda>", "<lambda> #2"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: strategy(lambda view: 0), r"must take \(view, move\)"),
        (lambda: strategy(lambda view, move, name="x": 0), "default of name must be a number"),
        (lambda: bs.strategy(by_zero), "Name the game"),
        (lambda: games_of(by_zero), "Put @strategy"),
        (lambda: games_of(strategy(lambda view, move: str(move) == "stop")), "such as move.kind"),
        (lambda: games_of(bs.strategy("chess")(by_zero)), "for chess, not for yellowstone"),
    ],
)
def test_a_malformed_strategy_is_refused(make, message):
    with refused(message):
        make()


def test_replay_shows_a_failed_game_up_to_the_failure(tmp_path, command):
    source = "import boardsim as bs\n@bs.strategy('yellowstone')\ndef picky(view, move):\n"
    (tmp_path / "picky.py").write_text(source + "    return move.cost / (view.turns - 3)")
    with refused("picky failed in game 0: ZeroDivisionError") as failure:
        bs.replay("yellowstone", str(tmp_path / "picky.py"))
    summary = failure.value.result
    assert (len(summary.positions), summary.positions[-1].view.turns) == (len(summary.moves) + 1, 3)
    done = command("replay", "yellowstone", tmp_path / "picky.py")
    assert (done.status, done.out) == (2, f"{summary}\n")
    assert "Turn 3, seat 3 (picky)" in done.out and "Turn 4" not in done.out


def test_a_typo_in_a_notebook_gets_a_short_error_and_no_command():
    cell = {"strategy": strategy}
    exec(compile("@strategy\ndef typo(view, move):\n    return move.cots", "/tmp/ipykernel_7/1.py", "exec"), cell)
    with warnings.catch_warnings(action="error"), pytest.raises(bs.BoardsimError) as failure:
        games_of(cell["typo"], seed=4, jobs=1)  # on two, either may fail first
    assert "\n".join(failure.value._render_traceback_()).splitlines() == [
        "BoardsimError: The strategy typo failed in game 0: AttributeError: There is no field 'cots'. "
        "Did you mean 'cost'? (its cell, line 3).",
        "To see it again, give bs.replay the line-up [typo, random] with seed=4, game_id=0.",
    ]


def test_a_failure_with_a_handed_card_offers_no_replay_of_another_game():
    faulty = bs.strategy("parks")(lambda view, move: move.steps / (view.me.gear_count - 1))
    with refused("failed in game") as failure:
        bs.ask("parks", "card-values", field=faulty, games=3, jobs=1)
    assert "replay" not in str(failure.value)


def test_printed_commands_are_quoted_for_the_platforms_shell(monkeypatch):
    words = ["boardsim", "replay", r"C:\my games\pig.py", "holder(at=5)", "--rule", "goal=9"]
    assert shlex.split(shell_quoting.command_line(words)) == words
    monkeypatch.setattr(shell_quoting, "os", SimpleNamespace(name="nt"))
    assert shell_quoting.command_line(words) == r'boardsim replay "C:\my games\pig.py" "holder(at=5)" --rule goal=9'
