"""What a reason says that one turn does at once must be so by the rules."""

import pytest
from parks_support import scene

from boardsim.analysis.positions.turn_summary import turns_from
from boardsim.experiment.setting import Setting
from boardsim.games.parks.advantages import advantages


def told(here, better, worse, about=""):
    by_name = {str(move): move for move in here.moves()}
    player = Setting.of("parks", 2, None, 0).player("balanced")
    one, other = turns_from(here, player, [by_name[better], by_name[worse]])
    return advantages(one.steps, other.steps, about, here.stepper.rules.names)


def test_a_shorter_walk_skips_fewer_sites():
    assert "skips no site instead of 1" in told(scene(), "walk 0-1 forest", "walk 0-2 mountain")
    assert not [words for words in told(scene(), "walk 0-2 mountain", "walk 0-1 forest") if "skips" in words]


def test_the_campfire_is_told_as_spared_and_as_spent():
    here = scene(rival={"hikers": [0, 3]})
    assert "spares your campfire" in told(here, "walk 0-1 forest", "walk 0-3 valley")
    assert told(here, "walk 0-3 valley", "walk 0-1 forest")[0].startswith("costs your campfire, but ")


@pytest.mark.parametrize(
    ("about", "expected"),
    [
        ("", "leaves you enough for Gateway Arch instead of 2 tokens short"),
        ("Gateway Arch", "leaves you enough for Gateway Arch instead of 2 tokens short"),
        ("Great Smoky Mountains", "ends with 1 more token"),  # sun is no nearer to that park
    ],
)
def test_the_park_that_is_named_is_the_one_that_the_reason_is_about(about, expected):
    here = scene(parks="gateway_arch great_smoky_mountains", tokens="sun:2")  # Gateway Arch costs 4 sun
    assert told(here, "walk 0-3 valley", "walk 0-1 forest", about)[0] == expected


def test_a_park_that_a_rival_could_pay_for_is_told_as_such():
    here = scene("walk 0-end", parks="gateway_arch", tokens="sun:4", rival={"tokens": "sun:4"})
    assert told(here, "visit gateway_arch", "reserve top")[0] == "takes Gateway Arch while seat 2 could pay for it too"


def test_gear_in_place_of_a_park_admits_the_points():
    here = scene("walk 0-end", parks="gateway_arch", shop="journal_forest", tokens="sun:4")
    first = told(here, "buy journal_forest", "visit gateway_arch")[0]
    assert first.startswith("scores 2 points less now, but gets you lasting gear for ")
    assert first.endswith("(parks cost 1 forest less)")
