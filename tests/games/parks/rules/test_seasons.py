"""Setup, the season cards, and the passing of seasons."""

import pytest
from parks_support import ADVANCED, HOME, cards, scene, seat, tokens, visit
from support import names, play

import boardsim as bs

BASIC = {"forest", "mountain", "valley", "ocean", "vista"}


def opening(players=3, rules=None, seed=0):
    return bs.replay("parks", "random", players=players, rules=rules, seed=seed).positions[0]


def spots(position):
    return [word.split("+") for word in position.to_dict()["trail"].split()]


def last_turn(*moves, **keys):
    """Seat 1 brings the last hiker home and reserves."""
    rival = {"hikers": HOME} | keys.pop("rival", {})
    return scene("walk 0-end", "reserve top", *moves, hikers=[0, "end"], rival=rival, **keys)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("nightfall", [True, False])
def test_setup(players, nightfall):
    position = opening(players, {"nightfall": nightfall})
    start = position.to_dict()
    assert (start["to_move"], start["marker"], start["camera"]) == (1, 1, players)
    for each in start["player"]:
        assert (each["hikers"], each["campfire"], each["tokens"]) == ([0, 0], True, "wildlife:1" * nightfall)
        assert (len(each["canteens"].split()), len(each["years"].split())) == (1, 2)
    parks, years = (72, 26) if nightfall else (48, 12)
    assert position.view.deck_sizes.tolist() == [parks - 3, 33, 15 - players, years - 2 * players]
    assert position.view.supply[2:].tolist() == [16, 16, 16 - players if nightfall else 12]
    assert {site for site, *_ in spots(position)} == BASIC | ({"waterfall"} if players >= 4 else set())
    tiles = start["campsites"].split()
    assert (len(set(tiles)), "board" in tiles) == (4 * nightfall, nightfall)


def test_each_seat_puts_back_a_year_card_before_the_first_turn():
    position = opening()
    for number in (1, 2, 3):
        dropped, kept = seat(position, number)["years"].split()
        assert names(position) == {f"drop year {dropped}", f"drop year {kept}"}
        position = position.play(f"drop year {dropped}")
        assert seat(position, number)["years"] == kept
        assert position.to_dict()["decks"]["years"].endswith(f" {dropped}+{number}")
    assert (position.to_move, "walk 0-end" in names(position)) == (1, True)


@pytest.mark.parametrize(("players", "extra"), [(3, set()), (4, {"reserve"})])
def test_the_reserve_campsite_is_for_big_tables(players, extra):
    seen = {tile for seed in range(12) for tile in opening(players, seed=seed).to_dict()["campsites"].split()}
    assert seen == {"board", "bulk", "photo", "wildlife", "canteen", "gear"} | extra


@pytest.mark.parametrize(
    ("players", "rules", "tents"), [(2, {}, {1, 3, 5}), (4, {}, {1, 3, 4, 5}), (3, {"nightfall": False}, set())]
)
def test_every_season_has_its_weather_and_tents(players, rules, tents):
    patterns = {card["id"]: card["weather"] for card in cards("seasons")}
    starts = {}
    for position in bs.replay("parks", "random", players=players, rules=rules).positions:
        starts.setdefault(position.view.season, position)
    assert len({position.to_dict()["season_card"] for position in starts.values()}) == 4
    for position in starts.values():
        trail, pattern = spots(position), patterns[position.to_dict()["season_card"]]
        weather = ["S" * ("sun" in spot) + "W" * ("water" in spot) for spot in trail]
        assert weather == ["", *(pattern * 5)[: len(trail) - 1]]
        assert {back for back, spot in enumerate(reversed(trail), 1) if "tent" in spot} == tents


@pytest.mark.parametrize(("rules", "first"), [({}, 0), ({"opening_advanced_site": True}, 1), ("rulebook", 1)])
def test_an_advanced_site_joins_each_season_and_stays(rules, first):
    positions = bs.replay("parks", "random", players=2, rules=rules).positions
    advanced = list({each.view.season: {site for site, *_ in spots(each)} - BASIC for each in positions}.values())
    assert [len(each) for each in advanced] == [first, first + 1, first + 2, first + 3]
    assert advanced[0] < advanced[1] < advanced[2] < advanced[3] <= set(ADVANCED)


def test_the_rulebook_preset():
    assert opening(rules="rulebook").to_dict()["rules"] == {
        "opening_advanced_site": True,
        "lodge": "twice",
        "sixth_campsite": "extra",
        "wildlife_pays_two": False,
    }


@pytest.mark.parametrize(("players", "tiles"), [(3, 4), (4, 4), (5, 5)])
def test_the_extra_campsite_is_always_there_with_five_players_and_never_with_fewer(players, tiles):
    for seed in range(8):
        position = opening(players, {"sixth_campsite": "extra"}, seed)
        in_play = set(position.to_dict()["campsites"].split())
        assert (len(in_play), "board" in in_play, "reserve" in in_play) == (tiles, True, players == 5)
        assert bs.position(position.to_dict()) == position


def test_the_base_game_has_no_extra_campsite():
    assert opening(5, {"sixth_campsite": "extra", "nightfall": False}).to_dict()["campsites"] == ""


@pytest.mark.parametrize(
    ("season", "walk", "held"),
    [
        ("growth", "1 forest", "sun:1 forest:1"),
        ("reefs", "1 forest", "water:1 forest:1"),
        ("stone", "2 mountain", "sun:1 mountain:1"),
        ("snow", "2 mountain", "water:1 mountain:1"),
        ("snow", "1 forest", "forest:1"),
    ],
)
def test_a_season_that_rewards_a_gain(season, walk, held):
    assert tokens(scene(f"walk 0-{walk}", season_card=season)) == held


def test_the_bonus_comes_once_a_turn_from_any_source():
    position = scene("walk 0-4 ocean", "fill forest", "fill forest", canteens="forest forest", season_card="growth")
    assert tokens(position) == "sun:1 forest:2"
    assert tokens(position.play("walk 0-1 forest"), 2) == "sun:1 forest:1"


def test_waves_bring_fresh_water_with_a_canteen():
    position = scene("walk 0-5 vista", "canteen", "fill sun2", season_card="waves", decks={"canteens": "sun2"})
    assert tokens(position) == "sun:2"


@pytest.mark.parametrize(("season", "saved"), [("flowers", "water:1"), ("starlight", "sun:1")])
def test_a_season_that_discounts_parks(season, saved):
    assert tokens(visit("acadia", tokens="sun water forest:2", season_card=season)) == saved


def test_wind_discounts_gear():
    assert tokens(scene("walk 0-end", "buy journal_forest", tokens="sun:3", season_card="wind")) == "sun:2"


@pytest.mark.parametrize(("season", "token"), [("splendor", "sun"), ("rain", "water")])
def test_a_season_that_puts_tokens_on_the_parks(season, token):
    others = [card["id"] for card in cards("seasons") if card["id"] != season]
    candidates = (last_turn(season_card=others[0], seed=seed).to_dict() for seed in range(100))
    start = next(each for each in candidates if each["season_card"] == season)
    assert start["parks"] == f"sequoia+{token} denali_night+{token} yellowstone+{token}"


def test_a_parks_token_goes_to_whoever_takes_the_card_and_may_pay_for_it():
    keys = {"parks": "arches+sun sequoia+sun", "tokens": "sun mountain", "decks": {"parks": "acadia"}}
    position = visit("arches", **keys)
    assert (tokens(position), position.to_dict()["parks"]) == ("", "acadia sequoia+sun -")
    assert tokens(scene("walk 0-end", "reserve sequoia", **keys)) == "sun:2 mountain:1"


@pytest.mark.parametrize("season", [1, 4])
def test_the_cameras_holder_may_buy_a_photo_for_one_token(season):
    position = last_turn(season=season, rival={"tokens": "forest:2"})
    assert (position.to_move, names(position)) == (2, {"photo", "done"})
    position = position.play("photo")
    assert (tokens(position, 2), seat(position, 2)["photos"], bool(position.winners)) == ("forest:1", 1, season == 4)


def test_a_new_season_starts_afresh():
    keys = {"campsites": "board bulk", "camped": "bulk", "gear_buyers": 1, "marker": 2}
    position = last_turn(canteens="sun2", filled="sun2", rival={"campfire": False}, **keys)
    start = position.to_dict()
    assert (start["season"], start["to_move"], start["marker"], start["marker_taken"]) == (2, 1, 1, False)
    assert (start["camped"], start["gear_buyers"]) == ("", 0)
    for each in start["player"]:
        assert (each["hikers"], each["campfire"], each["filled"], each["tokens"]) == ([0, 0], True, "", "")


def test_the_marker_stays_if_nobody_reserves_and_its_holder_starts():
    position = scene(hikers=[0, "end"], rival={"hikers": HOME}, marker=2, tokens="sun:2")
    position = play(position, "walk 0-end", "buy journal_forest")
    assert (position.view.season, position.to_move) == (2, 2)


def test_weather_that_the_supply_cannot_cover_is_left_off():
    position = last_turn(tokens="sun:30 water:30", rules={"token_limit": 60})
    assert not {"sun", "water"} & {word for spot in spots(position) for word in spot}
