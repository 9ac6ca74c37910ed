"""Each rule and option, in a position small enough to work out by hand."""

import pytest
from support import names, play

import boardsim as bs

EIGHT_CELLS = "B3@3 B4@3 B5@3 G3@4 G4@4 G5@4 R3@5 R4@5"
SEVEN_CELLS = EIGHT_CELLS.removesuffix(" R4@5")


def table(board, hand, *, played=0, pile="", score=5, rival=None, deck=None, **rules):
    """Two players. With `deck` a number of cards, the rival's pile takes up the rest."""
    rival = {"hand": 6, "pile": 0, "score": 5} | (rival or {})
    if deck is not None:
        rival["pile"] = 56 - deck - 6 - len(f"{board} {hand} {pile}".split())
    me = {"hand": hand, "pile": pile, "score": score}
    return bs.position({"game": "yellowstone", "played": played, "board": board, "player": [me, rival]}, rules=rules)


def me(position, seat=1):
    return position.to_dict()["player"][seat - 1]


def move(position, name):
    return next(each for each in position.moves() if str(each) == name)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_setup(players):
    start = bs.replay("yellowstone", "random", players=players).positions[0].to_dict()
    assert [(len(each["hand"].split()), each["pile"], each["score"]) for each in start["player"]] == [
        (6, "", 5)
    ] * players
    assert start["board"][2:] == "@4"
    assert len(start["deck"].split()) == 56 - 6 * players - 1
    assert start["to_move"] == 1


def test_a_color_on_the_board_keeps_to_its_column():
    assert names(table("G2@4", "G7")) == {"G7@4"}


def test_a_new_color_takes_any_empty_column_but_never_anothers():
    assert names(table("G2@4 B2@5", "R7")) == {"R7@1", "R7@2", "R7@3", "R7@6", "R7@7"}


def test_an_emptied_column_is_free_again():
    assert "R7@4" in names(table("G2@4", "B7 R7").play("B7@5"))


def test_twins_in_hand_are_one_move():
    assert [str(each) for each in table("G2@4", "G3 G3").moves()] == ["G3@4"]


def test_a_card_stacks_on_its_twin():
    position = table("G2@4", "G2 B1")
    assert move(position, "G2@4").stacks
    assert position.play("G2@4").to_dict()["board"] == "G2@4 G2@4"


@pytest.mark.parametrize(
    ("placement", "taken"), [("R4@6", ""), ("R5@6", "G2 G2"), ("R4@2", "B3"), ("R4@1", "B3 G2 G2")]
)
def test_cards_more_than_two_away_are_taken(placement, taken):
    position = table("G2@4 G2@4 B3@5", "R4 R5")
    assert move(position, placement).cost == len(taken.split())
    assert me(position.play(placement))["pile"] == taken


def test_the_eighth_and_ninth_cells_take_points_off():
    eighth = table(SEVEN_CELLS, "R4 R5 Y1").play("R4@5")
    assert me(eighth)["score"] == 4
    assert me(eighth.play("R5@5"))["score"] == 1


def test_stacking_earns_nothing():
    assert me(table(EIGHT_CELLS, "R4 Y1").play("R4@5"))["score"] == 5


@pytest.mark.parametrize(("floor", "score"), [(True, 0), (False, -2)])
def test_score_floor(floor, score):
    assert me(table(EIGHT_CELLS, "R5", score=1, score_floor=floor).play("R5@5"))["score"] == score


def test_bonus_sizes():
    position = table(SEVEN_CELLS, "R4 R5", score=20, eighth_bonus=2, ninth_bonus=7)
    assert me(play(position, "R4@5", "R5@5"))["score"] == 11


def test_stop_comes_only_after_one_card_and_draws_nothing():
    position = table("G2@4", "G3 G4")
    assert "stop" not in names(position)
    stopped = play(position, "G3@4", "stop")
    assert (stopped.to_move, me(stopped)["hand"]) == (2, "G4")


def test_after_two_cards_draw_up_to_six_or_keep():
    position = table("G2@4", "G3 G4", played=2, pile="R1 R2 R3 R4 R5 R6")
    assert names(position) == {"draw", "keep"}
    assert len(me(position.play("draw"))["hand"].split()) == 6
    assert me(position.play("keep"))["hand"] == "G3 G4"


def test_forced_refill():
    assert names(table("G2@4", "G3", played=2, forced_refill=True)) == {"draw"}


@pytest.mark.parametrize(("pile", "moves"), [("R1 R2 R3 R4 R5", {"draw"}), ("R1 R2 R3 R4 R5 R6", {"draw", "recycle"})])
def test_an_empty_hand_may_recycle_six(pile, moves):
    assert names(table("G2@4", "G3", pile=pile).play("G3@4")) == moves


def test_recycling_takes_each_card_equally_often():
    pile = "R1 R2 R3 R4 R5 R6 R7"
    layout = table("G2@4", "", played=1, pile=pile).to_dict()
    left = [me(bs.position(layout, seed=seed).play("recycle"))["pile"] for seed in range(210)]
    assert all(14 <= left.count(card) <= 46 for card in pile.split())  # 30 expected, with a deviation of 5


def test_recycle_latest_takes_the_last_six():
    after = me(table("G2@4", "", played=1, pile="Y7 B1 R1 R2 R3 R4 R5 R6", recycle="latest").play("recycle"))
    assert (after["hand"], after["pile"]) == ("R1 R2 R3 R4 R5 R6", "Y7 B1")


def test_recycle_latest_keeps_each_pile_in_its_own_order():
    rival = {"hand": "B2", "pile": "Y3 Y1 Y2 Y6 Y5"}
    taken = play(table("G2@4", "G7", pile="R6 R1 R5 R2 R4 R3", rival=rival, recycle="latest"), "G7@4")
    assert (me(taken)["pile"], me(taken, 2)["pile"]) == ("R6 R1 R5 R2 R4 R3 G2", "Y3 Y1 Y2 Y6 Y5")
    end = play(taken, "recycle", "B2@3")
    assert (me(end)["hand"], me(end)["pile"]) == ("G2 R1 R2 R3 R4 R5", "R6")
    assert me(end, 2)["pile"] == "Y3 Y1 Y2 Y6 Y5 G7"


def test_recycle_off():
    assert names(table("G2@4", "", played=1, pile="R1 R2 R3 R4 R5 R6", recycle="off")) == {"draw"}


@pytest.mark.parametrize(("deck", "hand", "scored"), [(5, 6, False), (4, 6, True), (3, 5, True)])
def test_a_draw_that_empties_the_deck_brings_the_scoring(deck, hand, scored):
    position = table("G2@4", "G3 G4", played=2, pile="R1 R2", deck=deck, end_score=99)
    assert move(position, "draw").ends_round == scored
    after = position.play("draw")
    assert len(me(after)["hand"].split()) == hand
    assert (me(after)["score"], me(after)["pile"]) == ((7, "") if scored else (5, "R1 R2"))
    assert (after.to_move, after.to_dict()["board"], after.to_dict()["round"]) == (2, "G2@4", 1 + scored)


def test_the_piles_become_the_next_deck():
    before = table("G2@4", "G3 G4", played=2, pile="R1 R2", deck=1, end_score=99)
    piles = f"{me(before)['pile']} {me(before, 2)['pile']}"
    assert sorted(before.play("draw").to_dict()["deck"].split()) == sorted(piles.split())


def test_finish_draw():
    after = table("G2@4", "G3", played=2, deck=2, end_score=99, finish_draw=True).play("draw")
    assert len(me(after)["hand"].split()) == 6


@pytest.mark.parametrize(("end_score", "winners"), [(52, [1]), (53, [])])
def test_the_game_ends_when_someone_reaches_the_end_score(end_score, winners):
    after = table("G2@4", "G3", played=2, deck=1, end_score=end_score).play("draw")  # the rival's pile is 47
    assert (me(after, 2)["score"], after.winners) == (52, winners)


def test_a_tie_is_shared():
    after = table("G2@4", "G3", played=2, score=47, rival={"score": 0}, deck=1, end_score=99, max_rounds=1).play("draw")
    assert after.winners == [1, 2]
    assert after.moves() == []


def test_max_rounds_and_start_score():
    frame = bs.simulate(
        "yellowstone", "cautious", games=50, rules={"max_rounds": 2, "start_score": 100, "end_score": 999}
    ).frame
    assert (frame.rounds == 2).all()
    assert (frame.score == 100 + frame.cards_caught - frame.bonuses).all()


def test_forced_overflow_allows_a_cost_only_when_nothing_is_free():
    position = table("G2@4", "G3 G7", overflow="forced")
    assert names(position) == {"G3@4"}
    assert names(position.play("G3@4")) == {"G7@4", "stop"}


@pytest.mark.parametrize(("window", "taken"), [("shift", "G2"), ("center", "G2 G3")])
def test_a_centered_window_takes_more(window, taken):
    assert me(table("G2@4 G3@4 G4@4", "G5", window=window).play("G5@4"))["pile"] == taken


def test_a_centered_window_moves_in_from_the_edge_and_leaves_free_moves_alone():
    position = table("G4@4 G5@4", "G7 G3", window="center")
    assert (move(position, "G7@4").cost, move(position, "G3@4").cost) == (1, 0)


def test_many_color_columns():
    assert names(table("G2@4 B2@5", "G3", color_columns="many")) == {f"G3@{column}" for column in (1, 2, 3, 4, 6, 7)}


def test_the_review_preset():
    rules = bs.simulate("yellowstone", "random", games=1, rules="review").rules
    assert (rules["overflow"], rules["window"], rules["color_columns"]) == ("forced", "center", "many")


def test_cautious_scores_minus_the_cost_plus_a_fraction():
    for each, score in table("G2@4 G2@4 B3@5", "R4 R5 G7", played=1).scores("cautious").items():
        assert score == 0 if str(each) == "stop" else 0 < score + each.cost < 1


@pytest.mark.parametrize(
    ("strategy", "choice"),
    [
        ("cautious", "stop"),
        ("eager", "stop"),
        ("eager(max_cost=2)", "G5@4"),
        ("eager(max_cost=2, min_deck=48)", "stop"),
    ],
)
def test_eager_pays_for_a_second_card(strategy, choice):
    assert str(table("G2@4 G2@4", "G5", played=1).choose(strategy)) == choice  # the deck has 47


def test_random_is_uniform_over_distinct_moves():
    layout = table("G2@4", "G3 G3 G4", played=1).to_dict()
    picks = [str(bs.position(layout, seed=seed).choose("random")) for seed in range(150)]
    assert all(30 <= picks.count(name) <= 70 for name in ("G3@4", "G4@4", "stop"))
