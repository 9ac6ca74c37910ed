"""Walking, the sites, the trail end and the token limit."""

import pytest
from parks_support import HOME, offered, scene, seat, tokens
from support import names, play

WEATHER = "forest mountain+sun valley+water ocean+sun vista+water"


@pytest.mark.parametrize(
    ("move", "gain"),
    [
        ("1 forest", "forest:1"),
        ("2 mountain", "mountain:1"),
        ("3 valley", "sun:2"),
        ("4 ocean", "water:2"),
        ("6 waterfall", "sun:1 water:1"),
    ],
)
def test_a_basic_site_gives_its_tokens_and_ends_the_turn(move, gain):
    position = scene(f"walk 0-{move}", players=4)
    assert (tokens(position), position.to_move) == (gain, 2)


def test_either_hiker_goes_any_distance_forward():
    assert offered(scene(hikers=[3, 5]), "walk") == {"3-4 ocean", "3-5 vista", "3-end", "5-end"}


def test_weather_goes_to_the_first_hiker_only():
    position = scene("walk 0-3 valley", "walk 0-3 valley", trail=WEATHER)
    assert (tokens(position), tokens(position, 2)) == ("sun:2 water:1", "sun:2")


@pytest.mark.parametrize("blocker", [{"rival": {"hikers": [0, 3]}}, {"hikers": [0, 3]}])
def test_sharing_a_site_takes_the_campfire(blocker):
    assert not seat(scene("walk 0-3 valley", **blocker))["campfire"]
    assert seat(scene("walk 0-4 ocean", **blocker))["campfire"]
    assert "walk 0-3 valley" not in names(scene(campfire=False, **blocker))


def test_the_trail_end_is_never_full_and_relights_the_campfire():
    assert seat(scene("walk 0-end", campfire=False, rival={"hikers": [0, "end"]}))["campfire"]


@pytest.mark.parametrize("place", [0, 2])
def test_the_last_hiker_goes_to_the_end_and_acts_there(place):
    position = scene(hikers=[place, "end"], rival={"hikers": HOME}, gear="tent")
    assert names(position) == {f"walk {place}-end"}
    assert "reserve top" in names(position.play(f"walk {place}-end"))


def test_a_player_with_both_hikers_home_is_skipped():
    assert scene("walk 0-1 forest", players=3, rival={"hikers": HOME}).to_move == 3
    assert scene("walk 0-1 forest", rival={"hikers": HOME}).to_move == 1


def test_the_vista_gives_a_canteen():
    assert seat(scene("walk 0-5 vista", "canteen", decks={"canteens": "sun2"}))["canteens"] == "sun2"


@pytest.mark.parametrize(("camera", "left"), [(2, "sun:1"), (1, "sun:2")])
def test_a_vista_photo_costs_two_or_one_with_the_camera_and_takes_it(camera, left):
    position = scene("walk 0-5 vista", "photo", tokens="sun:3", camera=camera)
    assert (tokens(position), seat(position)["photos"], position.to_dict()["camera"]) == (left, 1, 1)


def test_weather_may_pay_for_the_action():
    assert names(scene("walk 0-5 vista", tokens="sun")) == {"canteen"}
    assert names(scene("walk 0-5 vista", tokens="sun", trail=WEATHER)) == {"canteen", "photo"}


def test_the_wildlife_site_takes_any_token_but_a_wildlife():
    position = scene("walk 0-6 wildlife", advanced="wildlife", tokens="sun forest wildlife")
    assert names(position) == {"swap sun", "swap forest"}
    assert tokens(position.play("swap forest")) == "sun:1 wildlife:2"


@pytest.mark.parametrize(
    ("site", "held"), [("wildlife", "wildlife:2"), ("lodge", "sun wildlife:2"), ("river", "sun:3"), ("river", "")]
)
def test_a_site_whose_price_cannot_be_paid_cannot_be_entered(site, held):
    assert f"walk 0-6 {site}" not in names(scene(advanced=site, tokens=held, rival={"hikers": [0, 1]}))


def test_the_lodge_trades_two_for_two_of_other_kinds():
    position = scene("walk 0-6 lodge", advanced="lodge", tokens="sun:2 water wildlife")
    assert names(position) == {"give sun sun", "give sun water"}
    position = position.play("give sun water")
    assert names(position) == {"take forest", "take mountain"}
    assert tokens(play(position, "take forest", "take forest")) == "sun:1 forest:2 wildlife:1"


@pytest.mark.parametrize("rules", [{"lodge": "up_to_two"}, {"lodge": "up_to_two", "nightfall": False}])
def test_the_lodge_option_allows_a_single_token(rules):
    position = scene("walk 0-6 lodge", advanced="lodge", tokens="sun:2", rules=rules)
    assert names(position) == {"give sun", "give sun sun"}
    position = play(position, "give sun", "take water")
    assert (tokens(position), position.to_move) == ("sun:1 water:1", 2)


def rulebook_lodge(*moves, **keys):
    trail = "forest mountain valley ocean vista lodge"
    return scene("walk 0-6 lodge", *moves, trail=trail, rules="rulebook", **keys)


def test_by_the_rulebook_one_sun_becomes_two_mountains_in_the_snow():
    position = rulebook_lodge("give sun", "take mountain", tokens="sun", season_card="snow")
    assert (tokens(position), names(position)) == ("water:1 mountain:1", {"give water", "give mountain", "done"})
    position = play(position, "give water", "take mountain")
    assert (tokens(position), position.to_move) == ("mountain:2", 2)


def test_the_rulebooks_trades_are_one_for_one_and_the_second_is_optional():
    assert names(rulebook_lodge(tokens="sun:2 wildlife")) == {"give sun"}
    assert offered(rulebook_lodge("give sun", tokens="sun:2"), "take") == {"water", "forest", "mountain"}
    position = rulebook_lodge("give sun", "take forest", "done", tokens="sun:2")
    assert (tokens(position), position.to_move) == ("sun:1 forest:1", 2)


def test_the_second_trade_may_win_back_the_kind_paid():
    moves = "give mountain", "take sun", "give sun", "take mountain"
    assert tokens(rulebook_lodge(*moves, tokens="mountain", season_card="snow")) == "water:1 mountain:1"


def test_no_canteen_is_filled_between_the_two_trades():
    position = rulebook_lodge("give sun", "take water", tokens="sun", canteens="forest")
    assert names(position) == {"give water", "done"}
    assert tokens(play(position, "done", "fill forest")) == "forest:1"


def test_the_lookout_has_the_trail_end_actions_without_their_rewards():
    position = scene("walk 0-6 lookout", advanced="lookout", tokens="sun:3 forest:4", marker=2, campfire=False)
    assert {name.split()[0] for name in names(position)} == {"visit", "reserve", "buy"}
    assert position.play("reserve top").to_dict()["marker"] == 2
    bought = position.play("buy journal_forest")
    assert (tokens(bought), bought.to_dict()["gear_buyers"], seat(bought)["campfire"]) == ("forest:4", 0, False)


def river(*moves, copying, **keys):
    return scene("walk 0-6 river", *moves, advanced="river", rival={"hikers": copying}, **keys)


def test_the_river_copies_an_occupied_site_for_a_water_or_a_wildlife():
    position = river(copying=[3, "end"], tokens="water wildlife", hikers=[0, 1])
    assert offered(position, "copy") == {f"{a} for {b}" for a in ("forest", "valley") for b in ("water", "wildlife")}
    assert tokens(position.play("copy valley for water")) == "sun:2 wildlife:1"


def test_the_river_cannot_copy_the_site_just_left_or_itself():
    position = scene(advanced="river", tokens="water", hikers=[3, "end"], rival={"hikers": [0, 6]})
    assert "walk 3-6 river" not in names(position)


def test_the_river_brings_no_weather_tent_or_site_gear():
    trail = "forest+sun+tent mountain valley ocean vista river"
    gear = "binoculars_forest lens_forest water_bottle_forest"
    position = river("copy forest for water", copying=[0, 1], trail=trail, tokens="water:3", gear=gear, canteens="sun2")
    assert (tokens(position), position.to_move, position.to_dict()["trail"]) == ("water:2 forest:1", 2, trail)


def test_the_copied_action_must_be_possible_once_the_water_is_paid():
    keys = {"season": 3, "trail": "forest mountain valley ocean vista river lodge", "rival": {"hikers": [0, 7]}}
    assert "walk 0-6 river" not in names(scene(tokens="sun water", **keys))
    assert "walk 0-6 river" in names(scene(tokens="sun water:2", **keys))


def test_a_copied_vista_moves_the_camera():
    assert river("copy vista for water", "photo", copying=[0, 5], tokens="water:3").to_dict()["camera"] == 1


@pytest.mark.parametrize(
    ("choice", "park", "display"),
    [("sequoia", "sequoia", "acadia denali_night yellowstone"), ("top", "acadia", "sequoia denali_night yellowstone")],
)
def test_reserving_from_the_display_or_the_deck(choice, park, display):
    position = scene("walk 0-end", f"reserve {choice}", decks={"parks": "acadia"})
    assert (seat(position)["reserved"], position.to_dict()["parks"]) == (park, display)


def test_only_the_first_to_reserve_takes_the_marker():
    assert scene(*["walk 0-end", "reserve top"] * 2, marker=2).to_dict()["marker"] == 1


@pytest.mark.parametrize(
    ("players", "buyers", "left"), [(2, 0, "sun:1"), (3, 1, ""), (4, 1, "sun:1"), (5, 1, "sun:1"), (4, 2, "")]
)
def test_early_buyers_pay_one_less(players, buyers, left):
    keys = {"players": players, "gear_buyers": buyers, "decks": {"gear": "tent"}}
    position = scene("walk 0-end", "buy journal_mountain", tokens="sun:3", **keys)
    assert (tokens(position), seat(position)["gear"]) == (left, "journal_mountain")
    assert position.to_dict()["gear"] == "journal_forest journal_forest tent"


def test_a_purchase_uses_up_the_early_discount():
    moves = ["walk 0-end", "buy journal_forest"] * 2
    assert tokens(scene(*moves, tokens="sun:3", rival={"tokens": "sun:3"}), 2) == ""


def test_a_reserved_park_is_open_to_its_holder_only():
    position = scene("walk 0-end", tokens="forest:3", reserved="congaree", rival={"reserved": "olympic"})
    assert offered(position, "visit") == {"congaree"}
    me = seat(position.play("visit congaree"))
    assert (me["visited"], me["reserved"], me["tokens"]) == ("congaree", "", "forest:1")


def test_there_is_no_passing_at_the_trail_end():
    assert "done" not in names(scene("walk 0-end"))


@pytest.mark.parametrize(("rules", "discards"), [({}, 2), ({"token_limit": 13}, 1), ({"token_limit": 14}, 0)])
def test_a_turn_ends_with_discarding_down_to_the_limit(rules, discards):
    position = scene("walk 0-3 valley", tokens="forest:10 wildlife:2", photos=3, rules=rules)
    for _ in range(discards):
        assert names(position) == {"discard sun", "discard forest", "discard wildlife"}
        position = position.play("discard forest")
    assert position.to_move == 2


def test_water_on_a_canteen_is_outside_the_limit():
    assert scene("walk 0-1 forest", tokens="sun:11", canteens="sun2", filled="sun2").to_move == 2


def test_gains_are_cut_to_the_supply():
    hoard = {"tokens": "sun:17", "rival": {"tokens": "sun:12"}}
    assert tokens(scene("walk 0-3 valley", rules={"token_limit": 30}, **hoard)) == "sun:18"
    assert tokens(scene("walk 0-3 valley", rules={"token_limit": 30, "limited_supply": False}, **hoard)) == "sun:19"


def test_a_site_with_nothing_to_give_cannot_be_entered():
    assert "walk 0-1 forest" not in names(scene(tokens="forest:8", rival={"tokens": "forest:8"}))


def test_photos_run_out():
    assert names(scene("walk 0-5 vista", tokens="sun:2", rival={"photos": 28})) == {"canteen"}
