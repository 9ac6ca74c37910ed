import re

import pytest
from support import names, refused

import boardsim as bs

GOOD = {
    "game": "yellowstone",
    "board": "G2@4 G2@4 B3@5",
    "player": [{"hand": "G3 B4 Y4 G5 R6", "pile": "R1 R7", "score": 5}, {"hand": 6, "pile": 3, "score": 4}],
}


def mine(**changes):
    return {"player": [GOOD["player"][0] | changes, GOOD["player"][1]]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "yelowstone"}, "Did you mean 'yellowstone'"),
        ({"board": ""}, "board: It is empty"),
        ({"board": "G2@4 G5@4"}, "rows 2 to 5"),
        ({"board": "G2@1 B2@4"}, "columns 1 to 4"),
        ({"board": "G2@4 B3@4"}, "Column 4 holds two colors"),
        ({"board": "G2@4 G3@5"}, "two columns"),
        ({"board": "G2@4 G2@4 G2@4"}, "G2 appears 3 times"),
        ({"board": "G2"}, "needs a column"),
        ({"board": "G8@4"}, "'G8@4' is not a card"),
        ({"deck": ""}, "has 19 cards"),
        ({"to_move": 3}, "only 2 players"),
        ({"to_mvoe": 1}, "Did you mean 'to_move'"),
        ({"played": 3}, "played must be less than or equal to 2"),
        ({"played": 2}, "5 cards in hand after placing 2"),
        ({"winners": [1]}, "scores make it"),
        ({"memory": {"pile 2": "R1 R1"}}, "memory"),
        ({"memory": {"pile 3": "R2"}}, "must name places"),
        ({"player": GOOD["player"][:1]}, "2 to 5 players, not 1"),
        ({"player": [GOOD["player"][0], {"hand": 6, "pile": 40}]}, "deck is empty"),
        ({"player": [GOOD["player"][0], {"hand": 0}]}, "Player 2 has an empty hand"),
        (mine(hand="P3"), "hand 1: 'P3' is not a card"),
        (mine(hand=7), "a full hand is 6"),
        (mine(score=35), "would have ended the game"),
        (mine(score=-1), "score_floor"),
        (mine(socre=1), "player 1: Unknown key 'socre'. Did you mean 'score'"),
    ],
)
def test_an_impossible_position_says_why(change, message):
    with refused(message):
        bs.position(GOOD | change)


def test_counts_are_dealt_by_the_seed():
    hands = [bs.position(GOOD, seed=seed).to_dict()["player"][1]["hand"] for seed in (0, 0, 1)]
    assert hands[0] == hands[1] != hands[2]


def test_play_takes_a_move_or_its_name_and_leaves_the_position_alone():
    position = bs.position(GOOD)
    before = position.to_dict()
    move = next(move for move in position.moves() if str(move) == "G3@4")
    assert position.play(move) == position.play("G3@4") == position.play(" green 3 @ 4") != position
    assert position.to_dict() == before
    assert set(position.frame.move) == names(position)
    with refused("'G3@5' is not a legal move here. Choose from: B4@5"):
        position.play("G3@5")


def test_a_finished_game_round_trips():
    end = bs.replay("yellowstone", "cautious").positions[-1]
    assert bs.position(end.to_dict()).winners == end.winners != []
    with refused("game is over"):
        end.choose("cautious")


@pytest.mark.parametrize(("score", "floor", "off"), [(5, True, 3), (1, True, 1), (0, True, 0), (1, False, 3)])
def test_the_page_tells_the_points_that_really_come_off(score, floor, off):
    table = {"game": "yellowstone", "board": "B1@1 B2@1 B3@1 G1@2 G2@2 G3@2 R1@3 R2@3"}
    players = [{"hand": "R3", "score": score}, {"hand": 6}]
    here = bs.position(table | {"player": players}, rules={"score_floor": floor})
    game, move = here.stepper.game, here.legal("R3@3")
    assert here.play(move).to_dict()["player"][0]["score"] == score - off
    clicks = game.clicks(here.seen_by(1).state, move.as_record, None)
    for words in (game.announce(here.seen_by(2).state, move.as_record, None), clicks.note):
        assert re.findall(r"(\d) points? off", words) == ([str(off)] if off else [])
