"""Positions that cannot occur are refused, and those that do are read back."""

import itertools

import pytest
from parks_support import HOME, cards, scene, seat, table, tokens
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
        ({"parks": "Acadia, Grand Canyn"}, "'Grand Canyn' is not a choice here. Did you mean 'grand_canyon'"),
        ({"parks": "Grand, Canyon"}, "'Grand' is not a choice"),
        ({"parks": "Acadia Grand Canyon Big Bend Zion"}, "holds 3"),
        ({"parks": "Redwood"}, "'Redwood' fits several cards. Choose from: nf_redwood, nf_redwood_2."),
        ({"shop": "compass, tent, water bottle"}, "compass_sun, compass_water, compass_mixed.*water_bottle_ocean"),
        ({"gear": ["Wide Angle Lens"]}, "player 1: gear: .*lens_forest, lens_mountain, lens_valley, lens_ocean"),
        ({"gear": "compass+sun"}, "not a choice"),
        ({"tokens": "sun 2 wildlife"}, "could be 'sun:2 wildlife:1' or 'sun:1 wildlife:2'"),
        ({"tokens": "2 water, forest 2 sun 3 mountain"}, "could be 'forest:2 sun:3 mountain:1' or"),
        ({"tokens": "2 sun 3"}, "a number with no token"),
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


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("Acadia, Grand Canyon, Yellowstone", "acadia grand_canyon yellowstone"),
        ("GRAND CANYON grand canyon (night) Glacier Bay", "grand_canyon grand_canyon_night glacier_bay"),
        (
            "Haleakalā; Hawai\u02bbi Volcanoes; Wrangell – St Elias",
            "haleakala nf_hawaii_volcanoes_night wrangell_st_elias",
        ),
        ("King's Canyon + water - Joshua Tree+sun", "kings_canyon+water - joshua_tree_night+sun"),
        (["Glacier", "-", "Arches (Night) + sun"], "nf_glacier - nf_arches_night+sun"),
        ("acadia arches, zion_night", "acadia arches zion_night"),
        ("Big-Bend;nf_zion\n\tarches", "big_bend nf_zion arches"),
    ],
)
def test_parks_by_their_printed_names(typed, ids):
    assert scene(parks=typed).to_dict()["parks"] == ids


def test_every_name_that_one_park_has_finds_it():
    for card in cards("parks"):
        if card["name"] != "Redwood":
            assert seat(scene(parks="-", reserved=card["name"]))["reserved"] == card["id"]


def test_printed_names_wherever_cards_are_listed():
    decks = {"parks": "Mesa Verde, Mount Rainier"}
    here = scene(shop="Park Pass Compass (sun) Wide-Angle Lens ocean", canteens="Wildlife or Reserve", decks=decks)
    assert here.to_dict()["gear"] == "park_pass compass_sun lens_ocean"
    assert seat(here)["canteens"] == "wildlife_or_reserve"
    assert here.to_dict()["decks"]["parks"].startswith("mesa_verde mount_rainier ")


def test_a_name_means_a_card_that_is_in_play():
    assert seat(scene(visited="Zion"))["visited"] == "nf_zion"
    assert seat(scene(visited="Zion", rules={"nightfall": False}))["visited"] == "zion_night"


def test_names_come_from_a_users_table_and_never_displace_ids(tmp_path):
    names = {"a": "Wide Angle Lens", "b": "Map", "c": "Case", "d": "Map Case", "e": "A B", "f": "Pots, Pans"}
    rows = [f"{key};{name};1;1;extra_visit" for key, name in names.items()]
    (tmp_path / "gear.csv").write_text("\n".join(["id;name;sun_cost;copies;kind;site;arg;on_purchase", *rows]))

    def shop(typed):
        return scene(shop=typed, rules={"cards": tmp_path}).to_dict()["gear"]

    assert shop("wide angle lens, Map, Case") == "a b c"
    assert shop("a b") == "a b -"
    assert shop(["Map Case", "Pots, Pans"]) == shop("d, Pots, Pans") == "d f -"
    with refused("could be 'd' or 'b, c'"):
        shop("Map Case")


@pytest.mark.parametrize(
    "typed",
    [
        "2 sun, 1 forest",
        "2 Sun 1 Forest",
        "2 suns and 1 forest",
        "sun 2, forest 1",
        "sun 2 forest 1",
        "sun 2, forest",
        "forest, 2 sun",
        "2 sun forest",
        "forest:1 2 sun",
        "sun sun; forest",
        "sun : 2 forest",
        ["forest", "2 sun"],
        {"Sun": 2, "forest": 1},
    ],
    ids=str,
)
def test_tokens_as_people_type_them(typed):
    assert tokens(scene(tokens=typed)) == "sun:2 forest:1"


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
