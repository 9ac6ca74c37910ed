"""Results, positions, moves and strategies can be pickled and deep-copied."""

import copy
import pickle

import pytest
from pandas.testing import assert_frame_equal
from support import PIG, ROOT, python, refused

import boardsim as bs
from boardsim.games.yellowstone import after, cautious, eager

POSITION = ROOT / "docs" / "examples" / "position.toml"
WAYS = [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@bs.strategy("yellowstone")
def mine(view, move, pay=1):
    return eager(view, move, pay)


@pytest.mark.parametrize("way", WAYS)
def test_a_replay_of_a_game_with_card_tables(way):
    game = bs.replay("parks", "random")
    assert (way(game).to_dict(), str(way(game))) == (game.to_dict(), str(game))
    assert_frame_equal(way(game).frame, game.frame)


@pytest.mark.parametrize("way", WAYS)
def test_a_position_a_move_and_a_strategy_still_work(way):
    here = bs.position(POSITION)
    move = here.moves()[1]
    assert way(here).play(way(move)) == here.play(move)
    assert way(move).number == move.number
    for player in (cautious, mine(pay=2), bs.search(mine, rollouts=2)):
        assert (way(player).label, here.scores(way(player))) == (player.label, here.scores(player))
    assert way(here.view).hand_size == 5
    with pytest.raises(ValueError, match="a copy of a view cannot look ahead"):
        after(way(here.view), move)
    with refused("Advice needs the cards in the hand of player 2"):
        bs.advise(way(here.play("G3@4").play("stop")))


def test_a_pickle_opens_in_a_process_that_lacks_the_users_files(tmp_path):
    tuned = bs.tune("yellowstone", mine, games=10, generations=1)
    (tmp_path / "saved").write_bytes(pickle.dumps((tuned, bs.replay(PIG, "holder"))))
    program = """
import pickle, sys, boardsim as bs
tuned, game = pickle.load(open(sys.argv[1], "rb"))
print(bs.simulate("yellowstone", tuned.best, games=3).games, game.positions[0].moves())
"""
    assert python("-c", program, tmp_path / "saved").stdout == "3 [roll]\n"
