"""What `advise` says, and that its figures come true."""

import dataclasses
import re

import pytest
from support import PIG, ROOT, refused

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.games import yellowstone
from boardsim.games.yellowstone import cautious

EIGHT_CELLS = "B3@3 B4@3 B5@3 G3@4 G4@4 G5@4 R3@5 R4@5"
DECIDED = {
    "game": "yellowstone",
    "board": "G2@4 G3@4 B3@5 B2@5 R2@3",
    "player": [{"hand": "Y7 G4 R3 B4 R4 G3", "score": 0}, *[{"hand": 6, "pile": 7, "score": 34}] * 3],
}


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
    assert "clearly the best" in " ".join(str(advice).split())


def test_advice_admits_what_it_cannot_tell_apart():
    mirrored = {"game": "yellowstone", "board": "G4@4", "player": [{"hand": "R4"}, {"hand": 6}]}
    assert "equally good" in " ".join(str(bs.advise(mirrored, rollouts=200)).split())
    with refused("Advice needs the cards in the hand of player 2"):
        bs.advise(mirrored | {"to_move": 2})


def test_in_a_game_as_good_as_won_the_free_card_is_played():
    """The yellow 7 takes five cards, and all the others are free."""
    advice = bs.advise(DECIDED, rollouts=300)
    assert (advice.best.cost, advice.frame.move[0], advice.frame.could_be_best.sum() > 1) == (0, advice.best, True)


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


def test_advice_tells_the_whole_turn_and_why():
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": 11}
    told = bs.advise(endgame(me, rival, board=EIGHT_CELLS, played=1), base="cautious", rollouts=100).to_dict()
    assert told["turn"] == ["R5@5", "draw"]
    assert "you earn a bonus this turn" in told["reason"]


def test_moves_that_come_to_the_same_share_a_row():
    """In any column the card takes the one on the board, and the draw then ends the game."""
    me, rival = {"hand": "Y7", "pile": 20, "score": 10}, {"hand": 6, "pile": 27, "score": 11}
    advice = bs.advise(endgame(me, rival, board="G1@4", played=1), base="cautious", rollouts=40)
    assert len(advice.frame) == 7
    assert len([line for line in str(advice).splitlines() if line.startswith("Y7@")]) == 1


def test_the_advised_move_is_first_and_has_the_best_figure():
    for options in ({}, {"base": "cautious"}):
        advice = bs.advise(ROOT / "docs/examples/position.toml", rollouts=40, **options)
        frame = advice.frame
        assert (frame.move[0], frame.win_rate[0]) == (advice.best, frame.win_rate.max())
        assert (frame.low <= frame.win_rate).all() and (frame.win_rate <= frame.high).all()


def test_advice_for_one_kind_of_player_says_so():
    advice = bs.advise(DECIDED, base="cautious", rollouts=20)
    assert re.search(r"advice for [^.]*\bcautious\b", " ".join(str(advice).split()))


def test_capped_rollouts_are_counted():
    table = {"game": "pig", "pot": 10, "player": [{"score": 0}, {"score": 0}]}
    advice = bs.advise(table, game=dataclasses.replace(find_game(PIG), max_turns=2), rollouts=30)
    assert advice.capped == 2 * 30 and "60 games hit the turn cap" in str(advice)


@pytest.mark.slow
def test_whoever_follows_the_advice_wins_as_often_as_it_says():
    """The turn is played as told, and then whole games are stepped by hand, apart from the rollouts."""
    me, rival = {"hand": "R5 G4 B1 Y7", "pile": 16, "score": 12}, {"hand": 6, "pile": 16, "score": 12}
    table = endgame(me, rival, board="B3@3 B4@3 B5@3 G3@4 G5@4 R3@5") | {"deck": 8}
    told = bs.advise(table).to_dict()
    for player, chance in (("master", told["moves"][0]), ("cautious", told["ordinary"])):
        wins, games = 0.0, 400
        for seed in range(games):
            here = bs.position(table, seed=seed)
            for move in told["turn"]:
                here = here.play(move)
            while not here.winners:
                here = here.play(here.choose(player if here.to_move == 1 else "cautious"))
            wins += (1 in here.winners) / len(here.winners)
        assert wins / games == pytest.approx(chance["win_rate"], abs=0.08)


def test_a_move_that_needs_a_strong_follow_up_comes_with_another():
    """Rolling is right only for a player who will stop. The baseline does not in its first turn."""
    pig = find_game(PIG)
    gambler = bs.strategy("pig")(lambda view, move: 1.0 * (move.roll == (view.turns == 0 or view.pot < 6)))
    gambler.name = "gambler"
    game = dataclasses.replace(pig, strategies=[*pig.strategies, gambler], baseline="gambler", expert="holder")
    advice = bs.advise({"game": "pig", "pot": 10, "player": [{"score": 30}, {"score": 70}]}, game=game)
    assert (advice.best, advice.otherwise) == ("roll", "hold")
    first_paragraph = " ".join(str(advice).split("\n\n")[0].split())
    assert re.search(r"follow-up.*\bnot\b[^.]*play hold\.", first_paragraph)


def test_a_reason_must_be_a_measure():
    with refused("recyles.*recycles"):
        dataclasses.replace(yellowstone.GAME, reasons=[bs.kit.Reason("recyles", "recycles")])
