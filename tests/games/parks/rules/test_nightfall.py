"""Campsites and the parks' instant actions."""

import pytest
from parks_support import cards, offered, scene, seat, tokens, visit
from support import names, play

import boardsim as bs


def camp(tile, *moves, **keys):
    return scene(f"camp 0-5 {tile}", *moves, campsites=tile, **keys)


def bottom(position, deck):
    return position.to_dict()["decks"][deck].split()[-1]


def test_camping_takes_the_tent_and_leaves_the_weather_and_the_action():
    position = camp("bulk", tokens="mountain", trail="forest mountain valley ocean vista+water+tent")
    assert (tokens(position), position.to_move) == ("sun:5", 2)
    assert (position.to_dict()["trail"].split()[-1], position.to_dict()["camped"]) == ("vista+water", "bulk")


def test_the_site_action_leaves_the_tent():
    assert scene("walk 0-5 vista", "canteen", campsites="bulk").to_dict()["trail"].endswith("vista+tent")


def test_camping_needs_a_tent_and_the_price_without_the_weather():
    assert offered(scene(campsites="board bulk photo", tokens="mountain"), "camp") == {"0-5 bulk"}
    trail = "forest mountain valley ocean vista+sun+tent"
    assert not offered(scene(campsites="board", tokens="sun:2", trail=trail), "camp")


@pytest.mark.parametrize(
    ("players", "camped", "free"),
    [
        (3, "", {"board", "canteen"}),
        (3, "board canteen", set()),
        (4, "board canteen", {"board"}),
        (4, "board board", {"canteen"}),
    ],
)
def test_a_campsite_holds_one_tent_and_the_boards_two_at_a_big_table(players, camped, free):
    assert offered(scene(players=players, campsites="board canteen", camped=camped, tokens="sun:3"), "camp 0-5") == free


@pytest.mark.parametrize("season", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("tile", "odd", "even"),
    [
        ("bulk", "sun:6 water:1 forest:1", "sun:1 water:6 mountain:1"),
        ("wildlife", "sun:1 forest:1 mountain:1 wildlife:1", "water:1 forest:1 mountain:1 wildlife:1"),
        ("photo", "sun:1 water:1 mountain:1", "sun:1 water:1 forest:1"),
    ],
)
def test_the_trading_campsites(season, tile, odd, even):
    position = camp(tile, season=season, tokens="sun water forest mountain")
    assert (tokens(position), seat(position)["photos"]) == (odd if season % 2 else even, tile == "photo")


def test_the_photo_campsite_sells_up_to_two_and_leaves_the_camera():
    position = camp("photo", tokens="forest:3")
    assert names(position) == {"campsite photo", "done"}
    position = position.play("campsite photo")
    assert (tokens(position), seat(position)["photos"]) == ("forest:1", 2)
    assert (position.to_dict()["camera"], position.to_move) == (2, 2)


def test_a_wildlife_pays_at_a_campsite_but_never_for_a_wildlife():
    assert offered(scene(campsites="bulk wildlife", tokens="wildlife"), "camp 0-5") == {"bulk"}
    assert tokens(camp("wildlife", tokens="water wildlife")) == "wildlife:2"


@pytest.mark.parametrize("trades", [1, 2, 3])
def test_the_option_for_more_wildlife_trades(trades):
    moves = ["campsite wildlife"] * (trades - 1)
    position = camp("wildlife", *moves, tokens="water:4", rules={"wildlife_camp_trades": trades})
    assert (tokens(position), position.to_move) == (f"water:{4 - trades} wildlife:{trades}", 2)


@pytest.mark.parametrize("dropped", ["canoer", "climber"])
def test_the_boards_campsite_draws_two_year_cards_and_puts_any_one_under(dropped):
    position = camp("board", f"drop year {dropped}", tokens="sun:3", years="canoer", decks={"years": "climber planner"})
    assert set(seat(position)["years"].split()) == {"canoer", "climber", "planner"} - {dropped}
    assert (tokens(position), bottom(position, "years")) == ("", f"{dropped}+1")


@pytest.mark.parametrize("season", [1, 2])
def test_the_canteen_campsite_gives_a_canteen_and_fresh_water(season):
    assert tokens(camp("canteen", "fill sun2", season=season, decks={"canteens": "sun2"})) == "sun:2"


@pytest.mark.parametrize("season", [3, 4])
def test_drained_water_is_not_fresh(season):
    position = camp("canteen", season=season, canteens="sun2 forest", filled="sun2 forest")
    assert (tokens(position), seat(position)["filled"]) == ("water:3", "")
    position = position.play("fill forest")
    assert (tokens(position), position.to_move) == ("water:2 forest:1", 2)


@pytest.mark.parametrize("season", [1, 4])
def test_the_gear_campsite_swaps_a_card(season):
    position = camp("gear", season=season, gear="tent", years="canoer", decks={"years": "climber", "gear": "park_pass"})
    assert names(position) == {"drop gear tent", "drop year canoer"}
    dropped = position.play("drop gear tent")
    assert offered(dropped, "take") == {"year top", "gear top", "gear journal_forest", "gear journal_mountain"}
    assert bottom(dropped, "gear") == "tent"
    me = seat(dropped.play("take year top"))
    assert (me["gear"], me["years"]) == ("", "canoer climber")
    me = seat(play(position, "drop year canoer", "take gear top"))
    assert (me["gear"], me["years"]) == ("tent park_pass", "")


def test_a_swap_needs_a_card_to_give():
    assert not offered(scene(campsites="gear"), "camp")


def test_dropped_gear_stops_working():
    position = camp("gear", "drop gear journal_forest", gear="journal_forest")
    assert position.view.me.park_discount.tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("season", [2, 3])
def test_the_gear_campsite_redeals_and_gives_one_free(season):
    position = camp("gear", season=season, tokens="sun:2", decks={"gear": "tent park_pass flashlight compass_sun"})
    assert offered(position, "take gear") == {"tent", "park_pass", "flashlight", "top"}
    assert bottom(position, "gear").startswith("journal")
    me = seat(position.play("take gear top"))
    assert (me["gear"], me["tokens"], me["gear_bought"]) == ("compass_sun", "", 0)


@pytest.mark.parametrize(("season", "gain"), [(1, "water:1"), (2, "sun:1"), (3, "water:1"), (4, "sun:1")])
def test_the_reserve_campsite_relights_and_leaves_the_marker(season, gain):
    position = camp("reserve", "reserve sequoia", players=4, season=season, campfire=False, marker=2)
    me = seat(position)
    assert (me["tokens"], me["reserved"], me["campfire"], position.to_dict()["marker"]) == (gain, "sequoia", True, 2)


def instant(park, price, *moves, **keys):
    """Visit a park with just its price, paying in sun for icons of any kind."""
    return visit(park, *moves, tokens=price, **keys)


@pytest.mark.parametrize(
    ("park", "price", "gain"),
    [
        ("nf_canyonlands", "mountain sun:4", "wildlife:1"),
        ("nf_hot_springs", "sun forest:2", "water:2"),
        ("nf_petrified_forest", "water forest:2", "sun:2"),
    ],
)
def test_an_instant_gain_may_be_declined(park, price, gain):
    position = instant(park, price)
    assert (tokens(position.play(f"instant {park}")), tokens(position.play("done"))) == (gain, "")


def test_water_from_an_instant_is_fresh():
    assert "fill sun2" in names(instant("nf_hot_springs", "sun forest:2", "instant nf_hot_springs", canteens="sun2"))


@pytest.mark.parametrize(
    ("park", "held"),
    [
        ("nf_wind_cave", "sun:7"),
        ("nf_big_bend_night", "water:7"),
        ("nf_indiana_dunes", "water:2 forest:3"),
        ("nf_death_valley", "sun:2 mountain:3"),
    ],
)
def test_an_instant_photo_costs_one_named_token(park, held):
    position = instant(park, held, f"instant {park}")
    assert (tokens(position), seat(position)["photos"], position.to_dict()["camera"]) == ("", 1, 2)


def test_an_instant_photo_is_not_sold_for_another_kind():
    assert instant("nf_death_valley", "sun:6").to_move == 2


def test_an_instant_takes_the_camera():
    assert instant("nf_white_sands", "sun:5", "instant nf_white_sands").to_dict()["camera"] == 1


def test_an_instant_draws_a_year_card():
    keys = {"years": "canoer", "decks": {"years": "climber"}}
    position = instant("nf_arches_night", "sun:5 mountain", "instant nf_arches_night", **keys)
    assert seat(position)["years"] == "canoer climber"


def test_free_gear_is_the_top_card_and_brings_its_extra():
    decks = {"gear": "water_bottle_ocean", "canteens": "sun2"}
    me = seat(instant("nf_zion", "mountain:5", "instant nf_zion", decks=decks))
    assert (me["gear"], me["canteens"]) == ("water_bottle_ocean", "sun2")


def test_park_actions_chain_and_never_take_the_marker():
    moves = "visit nf_crater_lake_night", "reserve sequoia"
    position = instant(
        "nf_grand_teton", "sun water forest:2 mountain:2", *moves, reserved="nf_crater_lake_night", marker=2
    )
    assert (seat(position)["visited"], seat(position)["reserved"]) == ("nf_crater_lake_night nf_grand_teton", "sequoia")
    assert position.to_dict()["marker"] == 2


@pytest.mark.parametrize("camped", ["", "canteen"])
def test_the_camp_instant_neither_needs_nor_takes_a_place(camped):
    position = instant("nf_pinnacles", "sun:4 mountain", "campsite canteen", campsites="canteen", camped=camped)
    assert (tokens(position), position.to_dict()["camped"]) == ("water:1", camped)


def test_the_cameras_holder_pays_any_one_token_for_each_campsite_photo():
    assert offered(scene(campsites="photo", tokens="sun water"), "camp") == set()
    position = camp("photo", tokens="sun water forest", camera=1)
    assert names(position) == {"pay sun", "pay water", "pay forest"}
    assert bs.position(position.to_dict()) == position
    position = play(position, "pay sun", "campsite photo", "pay water")
    assert (tokens(position), seat(position)["photos"]) == ("forest:1", 2)
    position = camp("photo", tokens="sun", camera=1)
    assert (tokens(position), seat(position)["photos"]) == ("", 1)


def test_the_camera_makes_no_other_campsite_cheaper():
    assert offered(scene(campsites="bulk wildlife board", tokens="sun", camera=1), "camp") == set()


@pytest.mark.parametrize(("camera", "photos"), [(1, 1), (2, 0)])
def test_the_cameras_holder_pays_any_one_token_for_an_instants_photo(camera, photos):
    park = next(card["id"] for card in cards("parks") if card["instant"] == "photo_for_forest")
    keys = {"pending": {"steps": [f"instant {park}", "end_turn"], "fresh_water": 1}, "canteens": "sun2"}
    position = scene(tokens="water", camera=camera, **keys)
    assert (f"instant {park}" in names(position)) == bool(photos)
    position = position.play(f"instant {park}" if photos else "done")
    assert (tokens(position), seat(position)["photos"]) == ("" if photos else "water:1", photos)
