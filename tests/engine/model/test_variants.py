"""A built-in game with a rule replaced."""

import pytest
from pandas.testing import assert_frame_equal
from support import ROOT, refused

import boardsim as bs
from boardsim import kit
from boardsim.games import yellowstone
from boardsim.testing import check_game

usual_setup, usual_conceal = yellowstone.GAME.setup, yellowstone.GAME.conceal


def test_a_variant_that_changes_nothing_plays_the_same_games(tmp_path):
    def setup(state):
        usual_setup(state)

    (tmp_path / "p.toml").write_text('game = "yellowstone"\n[[habit]]\ndo = "misfits > 3"\npoints = 1')
    lineup = [tmp_path / "p.toml", "recycler", "cautious"]
    same = kit.variant(yellowstone.GAME, name="same", setup=setup)
    run = bs.simulate(same, lineup, games=90, save=tmp_path / "run")
    assert_frame_equal(run.frame, bs.simulate("yellowstone", lineup, games=90).frame)
    assert bs.load(tmp_path / "run").game == "same"
    assert "Yellowstone Park (same)" in str(run)
    with refused("same"):
        bs.simulate("yellowstone", lineup, games=180, save=tmp_path / "run")


def test_a_variant_in_a_file_has_the_games_questions(command):
    file = ROOT / "docs" / "examples" / "first_seat.py"
    assert "rush-or-stroll" in command("ask", file).out
    start = bs.replay(file, "random").positions[0].view
    assert [start.seats[seat].tokens[0] for seat in range(3)] == [0, 1, 2]


def test_a_variant_that_leaks_a_secret_fails_the_check():
    def conceal(state):
        top = state.deck[0]
        usual_conceal(state)
        state.board_size += top

    with pytest.raises((AssertionError, bs.BoardsimError), match="view"):
        check_game(kit.variant(yellowstone.GAME, name="leaky", conceal=conceal))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "yellowstone"}, "a name of its own"),
        ({"name": "x", "setpu": usual_setup}, "Did you mean 'setup'"),
        ({"name": "x", "apply": usual_setup}, r"function of \(state, move\)"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with refused(message):
        kit.variant(yellowstone.GAME, **changes)


def test_a_strategy_that_was_learned_for_other_rules_says_so(recwarn):
    bs.simulate("yellowstone", ["master", "cautious"], games=2, rules="review")
    assert not recwarn
    with pytest.warns(UserWarning, match="master .*other rules.*end_score=90"):
        bs.simulate("yellowstone", ["master", "cautious"], games=2, rules={"end_score": 90})


@pytest.mark.parametrize("size", [3, 5, 8])
def test_the_hand_size_is_what_is_dealt_drawn_and_recycled(size):
    trace = bs.trace("yellowstone", ["recycler", "random"], players=4, games=40, rules={"hand_size": size})
    first = trace[trace.decision == 0]
    assert (set(first.hand_size), set(first.deck_size), trace.hand_size.max()) == ({size}, {56 - 4 * size - 1}, size)
    assert trace[trace.move == "recycle"].pile_size.min() == size
