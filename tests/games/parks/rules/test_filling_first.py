"""Weather water on a canteen, before the site's action."""

import itertools

import pytest
from parks_support import cards, offered, scene, seat, table, tokens
from support import names, play, refused

import boardsim as bs

BASIC = "forest mountain valley ocean vista"


def before(site, **keys):
    """A trail whose sixth site has weather water."""
    return scene(advanced=site, trail=f"{BASIC} {site}+water", **keys)


def land(site, *moves, **keys):
    return play(before(site, **keys), f"walk 0-6 {site}", *moves)


def lookout(*moves):
    return land("lookout", *moves, tokens="forest", canteens="mountain", parks="shenandoah sequoia yellowstone")


def test_a_canteens_mountain_pays_for_shenandoah():
    assert offered(lookout(), "visit") == set()
    position = lookout("fill mountain", "visit shenandoah")
    assert (tokens(position), seat(position)["visited"], position.to_move) == ("", "shenandoah", 2)


def test_the_action_may_still_come_first():
    assert tokens(lookout("reserve top", "fill mountain")) == "forest:1 mountain:1"


@pytest.mark.parametrize("strategy", ["balanced", "expert"])
def test_our_players_fill_first_only_when_it_helps(strategy):
    assert str(lookout().choose(strategy)) == "fill mountain"
    position = land("lookout", tokens="forest:4", canteens="mountain")
    assert str(position.choose(strategy)) == "visit sequoia"


def test_a_canteens_suns_pay_for_a_vista_photo():
    position = scene("walk 0-5 vista", trail=f"{BASIC}+water", canteens="sun2")
    assert names(position) == {"canteen", "fill sun2"}
    position = play(position, "fill sun2", "photo")
    assert (tokens(position), seat(position)["photos"]) == ("", 1)


def test_a_canteens_sun_buys_a_wildlife():
    assert tokens(land("wildlife", "fill sun2", "swap sun", canteens="sun2")) == "sun:1 wildlife:1"


def test_a_lodge_that_only_a_canteen_pays_for():
    assert names(land("lodge", canteens="sun2 forest")) == {"fill sun2"}
    assert tokens(land("lodge", "fill sun2", "give sun sun", *["take forest"] * 2, canteens="sun2")) == "forest:2"
    for keys in ({"canteens": "forest"}, {"canteens": "sun2", "filled": "sun2"}):
        assert "walk 0-6 lodge" not in names(before("lodge", **keys))
    assert "walk 0-6 lodge" not in names(scene(advanced="lodge", tokens="water", canteens="sun2"))


def test_the_seasons_bonus_counts_and_can_fill_another_canteen():
    position = land("lodge", "fill mountain", canteens="mountain sun2", season_card="snow")
    assert names(position) == {"give water mountain", "fill sun2"}


def test_a_river_that_only_a_canteen_pays_for():
    keys = {"season": 3, "trail": f"{BASIC} river+water lodge", "rival": {"hikers": [0, 7]}, "canteens": "sun2"}
    assert "walk 0-6 river" not in names(scene(**keys))
    position = scene("walk 0-6 river", "fill sun2", "copy lodge for water", tokens="water", **keys)
    assert names(position) == {"give sun sun"}


def test_the_water_that_the_river_needs_stays_off_the_canteen():
    assert names(land("river", canteens="sun2", rival={"hikers": [0, 1]})) == {"copy forest for water"}


def test_no_canteen_is_filled_inside_an_action():
    assert names(land("river", "copy vista for water", tokens="water", canteens="sun2", rival={"hikers": [0, 5]})) == {
        "canteen"
    }
    assert names(land("lookout", "fill exchange", tokens="sun:2", canteens="exchange sun2")) == {"give sun sun"}


def test_a_canteens_choices_leave_the_action_possible():
    position = land("lodge", "fill wildlife_or_reserve", tokens="sun:2", canteens="wildlife_or_reserve")
    assert {name.split()[0] for name in names(position)} == {"reserve"}
    moves = "fill exchange", "give sun sun", "take forest"
    assert names(land("river", *moves, tokens="sun:2", canteens="exchange", rival={"hikers": [0, 1]})) == {"take water"}


def test_the_second_trade_is_needed_if_the_river_is_not_yet_paid_for():
    keys = {"tokens": "sun", "canteens": "exchange", "rival": {"hikers": [0, 1]}, "rules": {"lodge": "twice"}}
    position = land("river", "fill exchange", "give sun", "take forest", **keys)
    assert (names(position), names(position.play("give forest"))) == ({"give forest"}, {"take water"})


def test_the_token_on_a_reserved_park_can_pay():
    keys = {"tokens": "forest", "canteens": "wildlife_or_reserve", "parks": "sequoia+sun yellowstone denali_night"}
    assert names(land("lodge", "fill wildlife_or_reserve", **keys)) == {"reserve sequoia"}


def test_the_last_park_is_kept_for_the_lookout():
    rival = {"reserved": [card["id"] for card in cards("parks") if card["id"] != "sequoia"]}
    assert names(land("lookout", canteens="wildlife_or_reserve", parks="sequoia", rival=rival)) == {"reserve sequoia"}
    keys = {"season": 3, "trail": f"{BASIC} river+water lookout", "parks": "sequoia", "tokens": "water:2"}
    keys |= {"canteens": "wildlife_or_reserve", "rival": rival | {"hikers": [0, 7]}}
    assert names(scene("walk 0-6 river", "fill wildlife_or_reserve", **keys)) == {"swap water"}


@pytest.mark.slow
@pytest.mark.parametrize("lodge", ["two", "up_to_two", "twice"])
@pytest.mark.parametrize("site", ["lodge", "wildlife", "river"])
def test_every_way_through_the_turn_does_the_action_and_can_be_read_back(site, lodge):
    keys = {"canteens": "exchange wildlife_or_reserve mountain", "season_card": "snow", "tokens": "sun forest"}
    rival = {"hikers": [0, 4], "tokens": "sun:29 water:28 forest:15 mountain:15 wildlife:15"}
    waiting = [land(site, rival=rival, rules={"lodge": lodge, "token_limit": 200}, **keys)]
    for position in itertools.islice(waiting, 60):
        steps = position.to_dict()["pending"]["steps"]
        assert bs.position(position.to_dict()) == position
        for move in position.moves():
            if not steps[0].endswith("- 1") or str(move).startswith("fill"):
                waiting.append(position.play(move))
                assert any(step.endswith("- 1") for step in waiting[-1].to_dict()["pending"]["steps"])


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["give - 1"], "cannot carry out"),
        (["swap_or_reserve", "give - 1"], "cannot carry out"),
        (["give - 1", "lookout - 1"], "only optional steps"),
        (["trail_end", "lookout - 1"], "only optional steps"),
        (["take 1 3", "lookout - 1"], "only optional steps"),
        (["give_again"], "only optional steps"),
    ],
)
def test_a_position_that_could_not_go_on_is_refused(steps, message):
    with refused(message):
        bs.position(table(tokens="sun", pending={"steps": [*steps, "end_turn"]}))
