"""Dealing a game, stepping through it, and tracing many."""

import pickle

import pytest
from support import PIG, refused

import boardsim as bs
from boardsim.engine.play import seating
from boardsim.games import parks, yellowstone
from boardsim.games.yellowstone import terms


def test_a_new_game_has_the_first_deal_of_its_seed():
    dealt = bs.new_game("yellowstone", players=3, rules={"hand_size": 5}, seed=7)
    assert dealt == bs.replay("yellowstone", "cautious", players=3, rules={"hand_size": 5}, seed=7).positions[0]
    assert (dealt.to_move, dealt.view.hand_size, dealt.is_over) == (1, 5, False)


def test_a_seat_sees_its_own_hand_and_no_other():
    here = bs.new_game("yellowstone", seed=1)
    hands = [each["hand"] for each in here.to_dict()["player"]]
    for seat in range(1, 5):
        seen = here.seen_by(seat)
        assert [hand in str(seen) for hand in hands] == [each == seat for each in range(1, 5)]
        assert seen.to_dict()["seat"] == seat and seen.plot()
    with refused("seat must be at most 4"):
        here.seen_by(5)


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_what_a_seat_sees_is_the_same_whatever_is_hidden(game):
    for here in bs.replay(game, "random").positions[::25]:
        stepper = here.stepper
        for seat in range(here.state.players):
            other = type(here)(stepper, stepper.determinize(stepper.conceal(here.state, seat), 1), 0)
            assert other.seen_by(seat + 1).to_dict() == here.seen_by(seat + 1).to_dict()


def test_a_player_is_prepared_once_and_again_when_its_code_changes(monkeypatch):
    prepared, prepare = [], seating.seater_of
    monkeypatch.setattr(seating, "seater_of", lambda *arguments: prepared.append(1) or prepare(*arguments))
    limit = 7

    @bs.strategy("pig")
    def mine(view, move):
        return 1.0 * (move.roll == (view.pot < limit))

    here = bs.new_game(PIG)
    while not here.is_over:
        here = here.play(here.choose(mine))
    assert len(prepared) == 1 and pickle.loads(pickle.dumps(here)) == here
    here = bs.position({"game": "pig", "pot": 10, "player": [{}, {}]}, game=PIG)
    before, limit = here.choose(mine), 30
    assert (before, here.choose(mine)) == ("hold", "roll")


def test_after_takes_a_positions_move():
    here = bs.new_game("yellowstone")
    move = here.moves()[-1]
    assert yellowstone.after(here.view, move).pile_size == move.cost == here.play(move).view.pile_size
    with pytest.raises(ValueError, match="does not belong"):
        yellowstone.after(here.view, here.play(move).moves()[-1])


def test_a_trace_has_the_terms_that_are_asked_for():
    frame = bs.trace("yellowstone", "cautious", games=2, terms=["hand", "board", "Leaves a free card", "rival_piles"])
    played = bs.replay("yellowstone", "cautious", game_id=1)
    rows = frame.query("game_id == 1").itertuples()
    for row, here, move in list(zip(rows, played.positions, played.moves, strict=False))[::7]:
        table = here.to_dict()
        assert (row.hand, row.board) == (table["player"][row.seat - 1]["hand"], table["board"])
        assert row.leaves_a_free_card == terms.leaves_a_free_card(here.view, move)
        assert row.rival_piles == sum(here.view.pile_sizes[1:])
        assert row.kind == yellowstone.Kind(move.kind).name.lower()
    assert set(frame.color.cat.categories) == {"none", "blue", "green", "red", "yellow"}
    with refused("Did you mean 'hand'"):
        bs.trace("yellowstone", "cautious", terms="hnad")


def test_a_trace_names_cards():
    frame = bs.trace("parks", "balanced", games=2, terms=["my_visited", "trail"])
    visits = frame.query("kind == 'visit'")
    assert len(visits) > 10 and (visits.move == "visit " + visits.card.astype(str)).all()
    assert set(frame.query("kind == 'done'").card) == {"none"} and set(parks.GAME.texts) > {"my_visited"}
