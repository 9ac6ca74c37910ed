"""Positions that cannot occur are refused, and those that do are read back."""

import itertools

import pytest
from parks_support import HOME, scene, table
from support import refused

import boardsim as bs
from boardsim.games.parks import Step


def pending(*steps, **details):
    return {"pending": {"steps": list(steps), **details}}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"trail": "forest mountain valley ocean"}, "trail: In season 1 it has"),
        ({"trail": "forest mountain valley ocean vista lodge"}, "0 advanced sites"),
        ({"trail": "forest forest valley ocean vista"}, "each once"),
        ({"trail": "forest mountain valley+sun+water ocean vista"}, "two weather tokens"),
        ({"trail": "forest+tent mountain valley ocean vista", "rules": {"nightfall": False}}, "without Nightfall"),
        ({"campsites": "bulk", "rules": {"nightfall": False}}, "without Nightfall"),
        ({"campsites": "reserve"}, "at least 4 players"),
        ({"campsites": "bulk bulk"}, "twice"),
        ({"campsites": "bulk", "camped": "bulk bulk"}, "no room"),
        ({"season": 2, "past_seasons": "splendor"}, "season twice"),
        ({"season_card": "winter"}, "season_card: 'winter'"),
        ({"parks": "acadia arches olympic sequoia"}, "holds 3"),
        ({"parks": "-+sun"}, "gap cannot carry"),
        ({"parks": "acadya"}, "acadia"),
        ({"parks": "nf_zion", "rules": {"nightfall": False}}, "more nf_zion cards"),
        ({"reserved": "sequoia"}, "more sequoia cards"),
        ({"reserved": ["acadia"] * 100, "rival": {"reserved": ["acadia"] * 100}}, "more acadia cards"),
        ({"visited": "acadia acadia"}, "visited twice"),
        ({"gear": "tent tent"}, "more tent cards"),
        ({"years": 27}, "more year cards"),
        ({"filled": "sun2", "canteens": "forest"}, "not among their canteens"),
        ({"hikers": [0, 7]}, "player 1: hikers"),
        ({"hikers": HOME}, "both hikers home"),
        ({"tokens": "sun:13"}, "player 1: 13 tokens are over the limit"),
        ({"rival": {"tokens": "sun:13"}}, "player 2: 13 tokens are over the limit"),
        ({"tokens": "forest:9", "rival": {"tokens": "forest:9"}}, "2 more forest tokens"),
        ({"photos": 29}, "1 more photos"),
        ({"camera": 3}, "only 2 players"),
        (pending(), "must begin with a decision"),
        (pending("extras", "walk"), "must begin with a decision"),
        (pending("pay", "end_turn", owed=[1, 0, 0, 0, 0]) | {"tokens": "sun"}, "what it pays for"),
        (pending("trail_end", "get_park sequoia", "get_park sequoia", "end_turn"), "only optional steps"),
        (pending("pay", "get_park sequoia", "end_turn", owed=[0, 0, 4, 0, 0]), "cannot carry out 'pay'"),
        (pending("river", "end_turn"), "cannot carry out 'river'"),
        (pending("yield", "end_turn"), "whole number"),
        (pending("instant acadia", "end_turn"), "'acadia' is not a choice"),
        (pending("spare_photo", "end_season"), "every hiker is home"),
        (pending("drop_year", "next_year_choice") | {"hikers": [0, 1], "years": 2}, "before the first turn"),
        (pending("trail_end", "end_turn", fresh_water=1), "cannot carry out"),
    ],
)
def test_an_impossible_position_is_refused(keys, message):
    with refused(message):
        scene(**keys)


@pytest.mark.parametrize("held", [{}, {"tokens": "sun:3 water:3", "years": 2, "gear": "park_pass"}])
def test_any_pending_steps_are_refused_or_can_be_played_out(held):
    steps, accepted = [step.name.lower() for step in Step], 0
    for first, rest in itertools.product(steps, [["end_turn"], ["give", "end_turn"]]):
        try:
            position = bs.position(table(**held, **pending(first, *rest)))
        except bs.BoardsimError:
            continue
        accepted += 1
        while position.to_move == 1:
            assert position.moves(), first
            position = position.play(position.moves()[0])
    assert accepted


@pytest.mark.parametrize(("players", "rules"), [(2, "rulebook"), (4, {"wildlife_camp_trades": 3})])
def test_positions_in_the_middle_of_a_turn_are_read_back(players, rules):
    seen = {}
    for game_seed in range(2):
        for position in bs.replay("parks", "random", players=players, rules=rules, seed=game_seed).positions:
            steps = position.to_dict().get("pending", {}).get("steps", [])
            seen[tuple(step.split()[0] for step in steps)] = position
    assert len(seen) > 10
    for position in seen.values():
        again = bs.position(position.to_dict())
        assert (again, again.moves()) == (position, position.moves())
