"""What holds in every position of seeded games, and what a card counter knows."""

from collections import Counter

import numpy as np
import pytest
from support import play

import boardsim as bs
from boardsim.games import yellowstone as y

EVERY_CARD = Counter({f"{color}{number}": 2 for color in "BGRY" for number in range(1, 8)})
READINGS = [{}, {"preset": "review"}, {"recycle": "latest", "finish_draw": True, "color_columns": "many"}]


def positions(rules, players):
    for seed in range(2):
        yield from bs.replay("yellowstone", ["random", "eager"], players=players, seed=seed, rules=rules).positions


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("rules", READINGS)
def test_all_cards_are_there_and_the_board_fits_a_window(rules, players):
    for position in positions(rules, players):
        table = position.to_dict()
        board = table["board"].split()
        held = " ".join(player[place] for player in table["player"] for place in ("hand", "pile"))
        assert Counter([card[:2] for card in board] + held.split() + table["deck"].split()) == EVERY_CARD
        assert np.ptp([int(card[1]) for card in board]) <= 2
        assert np.ptp([int(card[3]) for card in board]) <= 2


@pytest.mark.parametrize("rules", READINGS)
def test_the_same_over_many_games(rules):
    @bs.strategy("yellowstone")
    def auditor(view, move):
        low, high, left, right = y.extent(view)
        if high - low > 2 or right - left > 2 or view.occupied > (high - low + 1) * (right - left + 1):
            raise ValueError("the board does not fit a window")
        if view.deck_size + view.board_size + view.hand_sizes.sum() + view.pile_sizes.sum() != 56:
            raise ValueError("a card is lost")
        return y.cautious(view, move) + 3 * y.uniform(view)

    frame = bs.simulate("yellowstone", auditor, games=2000, rules=rules).frame
    assert (frame.cards_taken == 6 * frame.recycles + frame.cards_caught).all()
    assert (frame.score == 5 + frame.cards_caught - frame.bonuses).all()


@pytest.mark.parametrize("rules", READINGS)
def test_the_memory_never_rules_out_the_truth(rules):
    for position in list(positions(rules, 4))[::23]:
        table, view = position.to_dict(), position.view
        for card in EVERY_CARD:
            color, number = "BGRY".index(card[0]), int(card[1])
            fewest, most = y.counted_in_deck(view, color, number)
            assert fewest <= table["deck"].count(card) <= most
            for rival in range(4):
                player = table["player"][(position.to_move - 1 + rival) % 4]
                for place, counted in (("hand", y.counted_in_hand), ("pile", y.counted_in_pile)):
                    fewest, most = counted(view, rival, color, number)
                    assert fewest <= player[place].count(card) <= most


def test_a_counter_sees_what_is_taken_but_not_what_is_recycled():
    players = [{"hand": "G5", "pile": "R1 R1 R2 R2 R3 R3"}, {"hand": "B1 B2"}]
    start = bs.position({"game": "yellowstone", "board": "G2@4 G2@4", "player": players})
    view = play(start, "G5@4", "draw").view
    assert y.counted_in_pile(view, 1, y.Color.GREEN, 2) == (2, 2)
    assert y.counted_in_hand(view, 1, y.Color.GREEN, 2) == (0, 0)
    view = play(start, "G5@4", "recycle").view
    assert y.counted_in_pile(view, 1, y.Color.GREEN, 2) == (0, 2)
    assert y.counted_in_hand(view, 1, y.Color.BLUE, 7) == (0, 0)
    assert y.counted_in_deck(view, y.Color.BLUE, 7) == (2, 2)


def test_unseen_cards_are_sampled_evenly():
    """Six of the seven noted cards are in the hand, so each is left in the pile one time in seven."""
    pool = "R1 R2 R3 R4 R5 R6 R7"
    players = [{"hand": "G5"}, {"hand": 6, "pile": 1}]
    here = bs.position({"game": "yellowstone", "board": "G2@4", "player": players, "memory": {"hand 2, pile 2": pool}})
    stepper, view = here.stepper, here.stepper.conceal(here.state)
    piles = Counter(
        type(here)(stepper, stepper.determinize(view, n), 0).to_dict()["player"][1]["pile"] for n in range(350)
    )
    assert all(25 <= piles[card] <= 75 for card in pool.split())


def test_helpers():
    players = [{"hand": "G3 G3 B7", "pile": "R1"}, {"hand": 6}]
    view = bs.position({"game": "yellowstone", "board": "G2@4 G2@4 B4@6", "player": players}).view
    green, blue, red = y.Color.GREEN, y.Color.BLUE, y.Color.RED
    assert (y.in_hand(view, green, 3), y.in_pile(view, red, 1), y.on_board(view, green, 2)) == (2, 1, 2)
    assert (y.unseen(view, blue, 7), y.color_in_hand(view, green), y.color_on_board(view, green)) == (1, 2, 2)
    assert (y.column_of_color(view, blue), y.column_of_color(view, red), y.extent(view)) == (6, 0, (2, 4, 4, 6))
    assert (y.cheapest(view, blue, 7), y.cheapest(view, red, 3), y.cheapest(view, red, 5)) == (3, 0, 2)


def test_players_who_keep_recycling_hit_the_cap():
    @bs.strategy("yellowstone")
    def staller(view, move):
        if move.kind == y.Kind.PLACE:
            return move.cost
        return -1.0 if move.kind == y.Kind.DRAW else 1.0

    run = bs.simulate("yellowstone", staller, players=2, games=100)
    capped = run.frame[run.frame.capped]
    assert run.capped == len(capped) / 2 > 0
    assert (capped.turns == 2000).all()
    assert (capped.score == 5 + capped.cards_taken - 6 * capped.recycles - capped.bonuses).all()
    assert "hit the turn cap" in str(run)
