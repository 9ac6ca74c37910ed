"""Prices: wildlife, discounts and substitutes."""

import pytest
from parks_support import offered, scene, tokens, visit
from support import names


@pytest.mark.parametrize(
    ("park", "held", "gear", "affordable"),
    [
        ("acadia", "sun water forest:2", "", True),
        ("acadia", "sun:5 water forest", "", False),
        ("acadia", "wildlife:4", "", True),
        ("acadia", "wildlife:3", "", False),  # a named icon takes a whole wildlife
        ("nf_canyonlands", "mountain wildlife:2", "", True),  # a mountain and four of any kind
        ("nf_canyonlands", "wildlife:2 sun", "", False),
        ("nf_canyonlands", "sun:3", "journal_mountain journal_mountain", False),  # discounts leave `any` alone
        ("nf_canyonlands", "sun:4", "journal_mountain journal_mountain", True),
        ("shenandoah", "sun water", "sunscreen_forest rain_gear_mountain", True),
        ("shenandoah", "sun:2", "sunscreen_forest rain_gear_mountain", False),
        ("shenandoah", "sun", "sunscreen_forest sunscreen_mountain", False),
        ("saguaro_night", "sun:2", "sunscreen_forest", False),  # its own two suns come first
        ("congaree", "sun", "sunscreen_forest journal_forest", True),
    ],
)
def test_what_can_pay_for_a_park(park, held, gear, affordable):
    assert (park in offered(scene("walk 0-end", parks=park, tokens=held, gear=gear), "visit")) == affordable


def test_the_player_chooses_between_a_token_and_a_wildlife():
    position = visit("congaree", tokens="sun forest wildlife:2")
    assert names(position) == {"pay forest", "pay wildlife"}
    assert tokens(position.play("pay forest")) == "sun:1 wildlife:1"


def test_no_payment_is_offered_that_would_leave_the_rest_unpaid():
    position = visit("saguaro_night", tokens="sun:2 wildlife")
    assert (tokens(position), position.to_move) == ("", 2)


@pytest.mark.parametrize(
    ("rules", "left"), [({}, "wildlife:1"), ({"wildlife_pays_two": False}, ""), ({"nightfall": False}, "")]
)
def test_a_wildlife_pays_for_two_of_any_kind_with_nightfall(rules, left):
    assert tokens(scene("walk 0-5 vista", "photo", tokens="wildlife:2", rules=rules)) == left


def test_a_wildlife_gets_no_change():
    assert tokens(scene("walk 0-5 vista", "photo", tokens="wildlife", camera=1)) == ""


def test_a_wildlife_pays_one_sun_of_gear():
    assert tokens(scene("walk 0-end", "buy journal_forest", tokens="wildlife:3")) == "wildlife:1"


def test_discounts_add_up_and_stop_at_zero():
    keys = {"tokens": "sun:4 water forest:2", "gear": "compass_sun trail_map_sun", "season_card": "starlight"}
    assert tokens(visit("gateway_arch", **keys)) == "sun:4 water:1 forest:2"
    assert tokens(visit("acadia", **keys)) == "sun:4"


def test_substitutes_are_for_parks_only():
    assert not offered(scene(campsites="photo", tokens="sun:2", gear="sunscreen_forest"), "camp")


@pytest.mark.parametrize(("old", "can_fill"), [("water", True), ("", False)])
def test_old_water_is_spent_first(old, can_fill):
    keys = {"advanced": "river", "trail": "forest mountain valley ocean vista river+water", "hikers": [0, 1]}
    position = scene("walk 0-6 river", "copy forest for water", tokens=old, canteens="sun2", **keys)
    assert ("fill sun2" in names(position)) == can_fill
