"""A strategy that skips moves makes the same choices where all its scores are read."""

import math

import pytest

import boardsim as bs

ANY_MOVE = {"yellowstone": "cost >= 0", "parks": "steps >= 0"}
TABLES = [("yellowstone", "cautious", 4), ("parks", "balanced", 3)]


@pytest.mark.parametrize(("game", "field", "players"), TABLES)
def test_master_plays_the_same_games_under_a_habit_that_never_applies(game, field, players):
    alone, under = (
        bs.simulate(game, [each, field], players=players, games=120).frame.score.tolist()
        for each in ("master", f"habit(do='{ANY_MOVE[game]}', when='turns < 0', points=1, base=master)")
    )
    assert alone == under


@pytest.mark.parametrize(("game", "field", "players"), TABLES)
def test_a_position_gets_a_score_for_every_move(game, field, players):
    for here in bs.replay(game, field, players=players).positions[:40]:
        assert all(map(math.isfinite, here.scores("master").values()))


@pytest.mark.parametrize(("game", "field", "players"), TABLES)
def test_a_pruned_move_stays_below_the_choice_and_the_others_keep_their_scores(game, field, players):
    changed = 0
    for here in bs.replay(game, field, players=players).positions[:40]:
        narrow, wide = (here.scores(f"master(cutoff={cutoff})") for cutoff in (1, 0))
        favorite = max(narrow, key=narrow.get)
        changed += wide[favorite] < max(wide.values())
        if game == "parks":
            assert narrow[favorite] == wide[favorite] and all(narrow[move] <= wide[move] for move in wide)
    assert 0 < changed < 30
