"""The experts, search, tuning and advice."""

import dataclasses
from typing import Annotated

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from support import PIG, refused

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.games.yellowstone import cautious, expert, master, uniform

EIGHT_CELLS = "B3@3 B4@3 B5@3 G3@4 G4@4 G5@4 R3@5 R4@5"


def rate(game, lineup, players, games):
    return bs.simulate(game, lineup, players=players, games=games, seed=2).summary().iloc[0]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "floor"), [(2, 1 / 2), (3, 1 / 3), (4, 0.31), (5, 1 / 5)])
def test_the_yellowstone_expert_beats_cautious(players, floor):
    assert rate("yellowstone", ["expert", "cautious"], players, 600).low > floor


@pytest.mark.slow
def test_the_parks_players_meet_their_marks():
    assert rate("parks", ["expert", "balanced"], 3, 1800).low > 0.45
    assert rate("parks", ["balanced", "random"], 3, 900).low > 0.95
    assert rate("parks", "balanced", 3, 300).mean_score > 28


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("yellowstone", 40), ("parks", 24)])
def test_search_improves_on_its_base(game, games):
    assert rate(game, ["search(base=random, rollouts=8)", "random"], 2, games).low > 0.5


def test_search_is_repeatable_and_has_a_string():
    player = bs.search(base="eager(max_cost=2)", rollouts=2, width=2)
    one, two = (
        bs.simulate("yellowstone", [each, "cautious"], games=8, jobs=jobs).frame
        for each, jobs in [(player, 1), (str(player), 2)]
    )
    assert_frame_equal(one, two)
    assert one.strategy[0] == "search(base=eager(max_cost=2), rollouts=2, width=2)"


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_what_a_seat_cannot_see_changes_neither_its_move_nor_the_advice(game):
    here = next(each for each in bs.replay(game, "expert").positions[60:] if len(each.moves()) > 3)
    stepper = here.stepper
    other = type(here)(stepper, stepper.determinize(stepper.conceal(here.state), 1), 0)
    assert other != here
    for player in ("expert", "master", "search(rollouts=4)"):
        assert other.scores(player) == here.scores(player)
    assert bs.advise(other, rollouts=20, jobs=1).to_dict() == bs.advise(here, rollouts=20, jobs=2).to_dict()


def endgame(me, rival, **table):
    """One card is left in the deck, so the next draw brings the last scoring."""
    return {"game": "yellowstone", "deck": 1, "player": [me, rival], "rules": {"max_rounds": 1}} | table


def test_advice_finds_a_ninth_cell_that_wins():
    """The bonus and a draw end the game 29 to 30. Stacking and a draw end it 32 to 30."""
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": 11}
    advice = bs.advise(endgame(me, rival, board=EIGHT_CELLS, played=1), base="cautious", rollouts=400)
    assert (str(advice.best), advice.frame.win_rate[0]) == ("R5@5", 1)
    assert advice.frame.set_index("move").win_rate["G4@4"] == 0
    assert list(advice.frame.could_be_best) == [True, False, False]


def test_advice_finds_a_draw_that_ends_the_game_while_ahead():
    me, rival = {"hand": "Y7", "pile": 20, "score": 10}, {"hand": 6, "pile": 20, "score": 11}
    here = bs.position(endgame(me, rival, board=EIGHT_CELLS, played=2))
    advice = bs.advise(here, rollouts=400)
    assert (str(advice.best), advice.frame.win_rate[0]) == ("draw", 1)
    assert "clearly the best" in str(advice)


def test_advice_admits_what_it_cannot_tell_apart():
    mirrored = {"game": "yellowstone", "board": "G4@4", "player": [{"hand": "R4"}, {"hand": 6}]}
    assert "cannot tell it apart" in str(bs.advise(mirrored, rollouts=200))
    with refused("Advice needs the cards in the hand of player 2"):
        bs.advise(mirrored | {"to_move": 2})


@pytest.mark.slow
def test_tune_finds_a_known_optimum():
    """The player is cautious but overlooks moves at a rate that grows with the distance from (3, -2)."""

    @bs.strategy("yellowstone")
    def toy(view, move, x: Annotated[float, (0, 10)] = 8.0, y: Annotated[float, (-5, 5)] = 0.0):
        return cautious(view, move) - 99 * (10 * uniform(view) < ((x - 3) ** 2 + (y + 2) ** 2) ** 0.5)

    tuning = bs.tune("yellowstone", toy, players=2, games=400, generations=20)
    assert (tuning.best.values["x"], tuning.best.values["y"]) == pytest.approx((3, -2), abs=0.5)
    assert tuning.verdict == "better"


@pytest.mark.slow
def test_tune_reports_no_gain_for_a_parameter_that_does_nothing():
    @bs.strategy("yellowstone")
    def idle(view, move, nothing=1.0):
        return cautious(view, move)

    tuning = bs.tune("yellowstone", idle, field=["eager", "cautious"], games=40, generations=3)
    assert tuning.difference == 0
    assert "no gain" in str(tuning)


def test_the_tuned_string_can_be_pasted(command):
    tuned = command("tune", PIG, "holder(at=4)", "--parameter", "at=1:40", "--generations", 12, "--json").json()
    assert 14 <= int(tuned["best"].removeprefix("holder(at=")[:-1]) <= 30
    assert command("run", PIG, tuned["best"], "--games", 2).status == 0
    assert "within 1 to 100" in command("tune", PIG, "holder", "--parameter", "at=0:5").err


DECIDED = {
    "game": "yellowstone",
    "board": "G2@4 G3@4 B3@5 B2@5 R2@3",
    "player": [{"hand": "Y7 G4 R6 B7 B6 Y6", "score": 0}, *[{"hand": 6, "pile": 7, "score": 34}] * 3],
}


def test_in_a_game_as_good_as_won_the_free_card_is_played():
    """G4@4 is free, and every other move takes five cards."""
    advice = bs.advise(DECIDED, rollouts=300)
    assert (str(advice.best), advice.frame.move[0], advice.frame.could_be_best.sum() > 1) == ("G4@4", "G4@4", True)


def test_where_every_move_wins_the_final_lead_overrules_the_base():
    """The ninth cell ends the game 29 to 36. The stack that the base likes ends it 32 to 36."""
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": 17}
    stacker = bs.strategy("yellowstone")(lambda view, move: cautious(view, move) + 2 * move.stacks)
    advice = bs.advise(endgame(me, rival, board=EIGHT_CELLS, played=1), base=stacker, rollouts=100)
    assert advice.frame.set_index("move").win_rate[["R5@5", "G4@4"]].tolist() == [1, 1]
    assert advice.best != bs.position(endgame(me, rival, board=EIGHT_CELLS, played=1)).choose(stacker) == "G4@4"


def test_where_nothing_tells_moves_apart_the_base_decides():
    """Either card can only be followed by the draw that ends the game, at no cost."""
    me, rival = {"hand": "G3 G4", "pile": 20, "score": 0}, {"hand": 6, "pile": 26, "score": 30}
    here = bs.position(endgame(me, rival, board="G2@4"))
    for number in (3, 4):
        base = bs.strategy("yellowstone")(lambda view, move, n=3: cautious(view, move) + (move.number == n))(n=number)
        assert bs.advise(here, base=base, rollouts=50).best.number == number


def test_advice_is_refused_on_a_hand_that_was_made_up():
    table = {"game": "yellowstone", "board": "G2@4", "player": [{"hand": "G3 G4"}, {"hand": 6}]}
    second = bs.position(table).play("G3@4").play("stop")
    for rules in (None, {"end_score": 20}):
        with refused("Advice needs the cards in the hand of player 2"):
            bs.advise(second, rules=rules)
    second = bs.position(table | {"to_move": 2})
    first = second.play(second.moves()[0]).play("stop")
    assert bs.advise(first, rollouts=2).best.color == 1


def test_a_game_of_ones_own_says_whose_cards_were_made_up():
    def read_position(table, state, names):
        return {seat: "a score" for seat, player in enumerate(table["player"]) if "score" not in player}

    game = dataclasses.replace(find_game(PIG), read_position=read_position)
    here = bs.position({"game": "pig", "player": [{"score": 0}, {}]}, game=game)
    bs.advise(here, rollouts=2)
    while here.to_move == 1:
        here = here.play("roll")
    with refused("Advice needs a score"):
        bs.advise(here)


def test_read_position_must_say_which_seat_lacks_something():
    game = dataclasses.replace(find_game(PIG), read_position=lambda table, state, names: "a score")
    with refused("must return None or a dict by seat"):
        bs.position({"game": "pig", "player": [{}, {}]}, game=game)


def test_bounds_that_are_not_a_pair_are_refused_not_ignored():
    def loose(view, move, worth: Annotated[float, 0, 5] = 1.0):
        return worth

    with refused("bounds of worth as a pair"):
        bs.strategy("yellowstone")(loose)(worth=9)


def test_choose_draws_anew_at_each_decision():
    """For a uniform choice, how far down the list it lies has a mean of 1/2 and a variance of about 1/12."""
    depths = []
    for here in bs.replay("yellowstone", "cautious", players=2).positions[:-1]:
        if here.to_move == 1 and len(moves := here.moves()) > 3:
            depths.append((moves.index(here.choose("random")) + 0.5) / len(moves))
    assert (np.mean(depths), np.var(depths)) == pytest.approx((1 / 2, 1 / 12), rel=0.35)


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_master_sees_only_its_view_throughout_a_game(game):
    for here in bs.replay(game, "master", seed=3).positions[5:150:7]:
        stepper = here.stepper
        other = type(here)(stepper, stepper.determinize(stepper.conceal(here.state), 1), 0)
        assert other.scores("master") == here.scores("master")


def test_advice_tells_the_whole_turn_and_why():
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": 11}
    told = bs.advise(endgame(me, rival, board=EIGHT_CELLS, played=1), base="cautious", rollouts=100).to_dict()
    assert told["turn"] == ["R5@5", "draw"]
    assert "earns 3 bonus points" in told["reason"].partition(";")[0]


def test_moves_that_come_to_the_same_share_a_row():
    """In any column the card takes the one on the board, and the draw then ends the game."""
    me, rival = {"hand": "Y7", "pile": 20, "score": 10}, {"hand": 6, "pile": 27, "score": 11}
    advice = bs.advise(endgame(me, rival, board="G1@4", played=1), base="cautious", rollouts=40)
    assert len(advice.frame) == 7
    assert len([line for line in str(advice).splitlines() if line.startswith("Y7@")]) == 1


def test_kept_judgments_are_not_taken_for_another_networks():
    """The expert's pad must not answer for the master, which is asked about the same ends of the turn."""

    @bs.strategy("yellowstone")
    def second_opinion(view, moves, scores):
        expert(view, moves, scores)
        master(view, moves, scores)

    one, other = (bs.simulate("yellowstone", [each, "cautious"], games=10).frame for each in (second_opinion, master))
    assert one.score.tolist() == other.score.tolist()
