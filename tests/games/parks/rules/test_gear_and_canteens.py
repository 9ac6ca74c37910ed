"""Every canteen and every gear card."""

import pytest
from parks_support import cards, offered, scene, seat, tokens, visit
from support import names, play

WALKS = {
    "forest": "walk 0-1 forest",
    "mountain": "walk 0-2 mountain",
    "valley": "walk 0-3 valley",
    "ocean": "walk 0-4 ocean",
}
OCEAN = WALKS["ocean"]


@pytest.mark.parametrize(
    ("canteen", "choices", "held"),
    [
        ("forest", [], "sun:1 water:1 forest:1"),
        ("mountain", [], "sun:1 water:1 mountain:1"),
        ("sun2", [], "sun:3 water:1"),
        ("exchange", ["give sun water", "take forest", "take mountain"], "forest:1 mountain:1"),
        ("wildlife_or_reserve", ["swap sun"], "water:1 wildlife:1"),
    ],
)
def test_a_canteen(canteen, choices, held):
    position = scene(OCEAN, f"fill {canteen}", *choices, canteens=canteen, tokens="sun")
    assert (tokens(position), seat(position)["filled"], position.to_move) == (held, canteen, 2)


def test_a_canteen_reserves_without_the_marker():
    position = scene(OCEAN, "fill wildlife_or_reserve", "reserve sequoia", canteens="wildlife_or_reserve", marker=2)
    assert (seat(position)["reserved"], position.to_dict()["marker"]) == ("sequoia", 2)


def test_the_exchange_canteen_follows_the_lodge_option():
    assert scene(OCEAN, canteens="exchange").to_move == 2
    assert names(scene(OCEAN, "fill exchange", canteens="exchange", rules={"lodge": "up_to_two"})) == {"give water"}


def test_the_exchange_canteen_trades_twice_if_the_lodge_does():
    moves = "fill exchange", "give water", "take mountain", "give water", "take mountain"
    position = scene(OCEAN, *moves, canteens="exchange", season_card="snow", rules={"lodge": "twice"})
    assert (tokens(position), position.to_move) == ("mountain:2", 2)


def test_each_fresh_water_fills_one_canteen():
    position = scene(OCEAN, "fill forest", "fill forest", canteens="forest forest sun2", tokens="water:3")
    assert (tokens(position), position.to_move) == ("water:3 forest:2", 2)


def test_filling_is_optional_and_the_water_then_goes_stale():
    position = scene(OCEAN, "done", "walk 0-2 mountain", "walk 0-1 forest", canteens="sun2", tokens="wildlife")
    assert (tokens(position), position.to_move) == ("water:2 forest:1 wildlife:1", 2)


def test_a_full_canteen_takes_no_more():
    assert names(scene(OCEAN, canteens="sun2 forest", filled="sun2")) == {"fill forest", "done"}


def test_weather_can_fill_the_canteen_just_drawn():
    keys = {"trail": "forest mountain valley ocean vista+water", "decks": {"canteens": "sun2"}}
    assert tokens(scene("walk 0-5 vista", "canteen", "fill sun2", **keys)) == "sun:2"


def test_filling_comes_before_discarding():
    position = scene(OCEAN, canteens="forest", tokens="sun:11")
    assert names(position) == {"fill forest", "done"}
    assert offered(position.play("fill forest"), "discard") == {"sun", "water", "forest"}


@pytest.mark.parametrize(
    ("gear", "park", "saved"),
    [
        ("journal_forest", "theodore_roosevelt", "forest:1"),
        ("journal_mountain", "theodore_roosevelt", "mountain:1"),
        ("trail_map_sun", "american_samoa", "sun:1"),
        ("trail_map_water", "american_samoa", "water:1"),
        ("compass_sun", "american_samoa", "sun:2"),
        ("compass_water", "american_samoa", "water:2"),
        ("compass_mixed", "american_samoa", "sun:1 water:1"),
    ],
)
def test_gear_that_discounts_parks(gear, park, saved):
    price = "sun:2 water:2 forest:2" if park == "american_samoa" else "forest:2 mountain:2"
    assert tokens(visit(park, gear=gear, tokens=price)) == saved


@pytest.mark.parametrize(("gear", "token"), [("sunscreen", "sun"), ("rain_gear", "water")])
@pytest.mark.parametrize(("icon", "park"), [("forest", "congaree"), ("mountain", "mammoth_cave")])
def test_gear_that_substitutes(gear, token, icon, park):
    position = scene("walk 0-end", gear=f"{gear}_{icon}", tokens=f"{token}:3", parks="congaree mammoth_cave")
    assert offered(position, "visit") == {park}
    assert tokens(position.play(f"visit {park}")) == f"{token}:1"


@pytest.mark.parametrize(
    ("gear", "site", "gain"),
    [("binoculars", site, "wildlife:1") for site in WALKS]
    + [("sleeping_bag", site, "sun:3") for site in ("forest", "mountain")]
    + [("water_filter", site, "water:3") for site in ("forest", "mountain")],
)
def test_gear_that_replaces_a_yield(gear, site, gain):
    position = scene(WALKS[site], gear=f"{gear}_{site}")
    assert tokens(position.play(f"yield {gear}_{site}")) == gain
    assert tokens(position.play("yield")) == tokens(scene(WALKS[site]))


def test_only_one_replacement_applies_and_only_at_its_site():
    position = scene(WALKS["forest"], gear="binoculars_forest sleeping_bag_forest binoculars_ocean")
    assert offered(position, "yield") == {"", "binoculars_forest", "sleeping_bag_forest"}
    assert position.play("yield binoculars_forest").to_move == 2


@pytest.mark.parametrize("site", WALKS)
def test_a_bottle_fills_one_canteen_from_the_supply(site):
    position = scene(WALKS[site], gear=f"water_bottle_{site}", canteens="sun2 forest")
    before, filled = position.view, position.play("bottle sun2")
    assert seat(filled)["filled"] == "sun2"
    assert filled.view.seats[0].tokens[:2].tolist() == [before.me.tokens[0] + 2, before.me.tokens[1]]
    assert filled.view.supply[1] == before.supply[1] - 1
    assert not offered(filled, "bottle")


@pytest.mark.parametrize("site", WALKS)
@pytest.mark.parametrize(("camera", "price"), [(2, 2), (1, 1)])
def test_a_lens_offers_one_ordinary_photo_and_leaves_the_camera(site, camera, price):
    kind = {"valley": "sun", "ocean": "water"}.get(site, site)
    position = scene(WALKS[site], "photo", gear=f"lens_{site}", tokens=f"{kind}:5", camera=camera)
    assert tokens(position) == f"{kind}:{5 + 1 + (kind != site) - price}"
    assert (seat(position)["photos"], position.to_dict()["camera"], position.to_move) == (1, camera, 2)


def test_bottles_and_lenses_work_when_camping_but_replacements_do_not():
    keys = {"trail": "forest+tent mountain valley ocean vista", "campsites": "bulk", "tokens": "mountain"}
    position = scene("camp 0-1 bulk", gear="water_bottle_forest lens_forest binoculars_forest", canteens="sun2", **keys)
    assert (names(position), tokens(position)) == ({"bottle sun2", "photo", "done"}, "sun:5")


def test_a_bottle_comes_with_a_canteen():
    keys = {"shop": "water_bottle_ocean", "tokens": "sun", "decks": {"canteens": "sun2"}}
    assert seat(scene("walk 0-end", "buy water_bottle_ocean", **keys))["canteens"] == "sun2"


def test_a_lens_comes_with_the_chance_of_a_photo():
    position = scene("walk 0-end", "buy lens_ocean", shop="lens_ocean", tokens="sun:3")
    assert names(position) == {"photo", "done"}
    position = position.play("photo")
    assert (tokens(position), seat(position)["photos"], position.to_dict()["camera"]) == ("", 1, 2)


@pytest.mark.parametrize(("gear", "left"), [("tent", "sun:2"), ("trail_map_sun", "sun:3")])
def test_the_flashlight_adds_to_the_early_discount_down_to_zero(gear, left):
    assert tokens(scene("walk 0-end", f"buy {gear}", shop=gear, gear="flashlight", tokens="sun:3")) == left


def test_the_park_pass_allows_one_more_visit():
    position = visit("congaree", gear="park_pass", tokens="forest:9", reserved="olympic", decks={"parks": "arches"})
    assert names(position) == {"visit sequoia", "visit olympic", "done"}
    position = position.play("visit olympic")
    assert (tokens(position), position.to_move) == ("forest:4", 2)


def test_the_park_pass_comes_after_the_instant():
    keys = {"gear": "park_pass", "tokens": "sun forest:3", "reserved": "cuyahoga_valley"}
    position = visit("nf_hot_springs", "instant nf_hot_springs", "visit cuyahoga_valley", **keys)
    assert (tokens(position), seat(position)["visited"]) == ("", "cuyahoga_valley nf_hot_springs")


def test_the_tent_repeats_a_site_for_the_campfire():
    position = scene("walk 3-3 valley", gear="tent", hikers=[0, 3])
    me = seat(position)
    assert (me["tokens"], me["hikers"], me["campfire"], position.to_move) == ("sun:2", [0, 3], False, 2)
    assert "walk 3-3 valley" not in names(position.play("walk 0-1 forest"))


def test_the_tent_counts_as_a_landing_and_needs_a_site():
    position = scene(gear="tent binoculars_valley", hikers=[0, 3])
    assert not offered(position, "walk 0-0")
    assert tokens(play(position, "walk 3-3 valley", "yield binoculars_valley")) == "wildlife:1"


def test_an_empty_deck_leaves_a_gap_which_a_discard_refills():
    rest = [card["id"] for card in cards("gear") for _ in range(int(card["copies"])) if card["id"] != "tent"]
    keys = {"shop": "tent", "rival": {"gear": rest}, "campsites": "gear", "tokens": "sun:2"}
    position = scene("walk 0-end", "buy tent", **keys)
    assert position.to_dict()["gear"] == "- - -"
    position = play(position, "camp 0-5 gear", "drop gear flashlight")
    assert position.to_dict()["gear"] == "flashlight - -"


@pytest.mark.parametrize(("hoarded", "can_trade"), [(28, True), (29, False)])
def test_the_water_that_a_bottle_takes_cannot_also_be_traded_for(hoarded, can_trade):
    """Once the hiker has the last forest, the supply holds nothing but one or two water."""
    rival = {"tokens": f"sun:29 water:{hoarded} forest:15 mountain:16"}
    keys = {"gear": "water_bottle_forest", "canteens": "exchange", "rules": {"token_limit": 100}}
    position = scene(WALKS["forest"], tokens="sun", rival=rival, **keys)
    assert ("bottle exchange" in names(position)) == can_trade
    if can_trade:
        assert tokens(play(position, "bottle exchange", "give sun forest", "take water")) == "water:1"
