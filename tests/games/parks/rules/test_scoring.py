"""Year cards, final scores and ties."""

import pytest
from parks_support import HOME, scene

from boardsim.games.parks import year_points

MIXED = [  # sun, water, forest, mountain; points
    "acadia",  # 1 1 2 0; 3
    "zion_night",  # 4 0 1 1; 4
    "cuyahoga_valley",  # 0 2 1 0; 2
    "nf_hot_springs",  # 1 0 2 0; 2
    "black_canyon_of_the_gunnison",  # 0 2 0 2; 3
    "nf_kobuk_valley",  # 0 1 1 0 and two of any kind; 2
]
# The comments give each park's icons of that kind.
FORESTS = "sequoia congaree olympic shenandoah kings_canyon yosemite virgin_islands acadia"  # 4 2 3 1 2 3 3 2
MOUNTAINS = "denali_night mammoth_cave mount_rainier shenandoah arches badlands great_basin glacier_bay"
SUNS = "gateway_arch arches badlands yellowstone acadia big_bend mesa_verde"  # 4 2 4 4 1 3 2
WATERS = "dry_tortugas biscayne haleakala yosemite acadia everglades glacier_bay"  # 4 2 4 2 1 3 2
LOW = "acadia arches biscayne congaree olympic shenandoah mammoth_cave mesa_verde"
HIGH = "sequoia yellowstone badlands yosemite_night haleakala"


@pytest.mark.parametrize(
    ("years", "points"),
    [
        ("canoer", 2),  # 6 water icons, 1 for 3
        ("stargazer", 2),  # 6 sun icons, 1 for 3
        ("climber", 1),  # 3 mountain icons, 1 for 2
        ("conserver", 3),  # 7 forest icons, 1 for 2
        ("forester", 2),  # 5 parks, 2 for 3
        ("mountaineer", 0),  # 2 parks
        ("kayaker", 2),  # 4 parks
        ("trekker", 2),  # 3 parks
        ("collector", 2),  # one park is worth 4
        ("traveler", 3),  # 3 mountain icons
        ("voyager", 2),
        ("gatherer", 4),  # 7 tokens, 2 for 3; the water on the canteen is not held
        ("preserver", 3),
        ("photographer", 2),  # 9 photos, 1 for 4
        ("planner", 2),  # printed costs of 3 and 2, 1 for 2
        ("voyager voyager", 2),
        ("voyager conserver voyager", 5),
    ],
)
def test_a_nightfall_year_card(years, points):
    keys = {"tokens": "sun:4 wildlife:3", "photos": 9, "gear": "tent park_pass", "reserved": "mount_rainier"}
    position = scene(years=years, visited=MIXED, canteens="sun2 forest", filled="sun2 forest", **keys)
    assert year_points(position.view) == points


def base_points(year, **keys):
    return year_points(scene(years=year, rules={"nightfall": False}, parks="zion_night", **keys).view)


@pytest.mark.parametrize(
    ("year", "parks", "two", "three"),
    [
        ("woods", FORESTS, 2, 4),
        ("peaks", MOUNTAINS, 2, 4),
        ("sun", SUNS, 2, 3),
        ("surf", WATERS, 2, 3),
        ("plenty", FORESTS, 5, 7),
        ("leaves", FORESTS, 6, 8),
        ("heights", MOUNTAINS, 6, 8),
        ("light", SUNS, 5, 7),
        ("tides", WATERS, 5, 7),
        ("travel", LOW, 6, 8),
        ("ascent", HIGH, 3, 5),
    ],
)
def test_a_base_year_card_at_and_just_below_each_tier(year, parks, two, three):
    counts = two - 1, two, three - 1, three
    assert [base_points(year, visited=parks.split()[:count], photos=5) for count in counts] == [0, 2, 2, 3]


def test_a_tier_needs_its_photos_too():
    assert [base_points("woods", visited=FORESTS, photos=photos) for photos in (2, 3, 4, 5)] == [0, 2, 2, 3]


def test_the_base_gear_card_counts_printed_costs():
    gear = ["tent", "sunscreen_forest", "flashlight", "park_pass", "trail_map_sun"]  # 3 3 1 2 1
    assert [base_points("gear", gear=gear[:count]) for count in (2, 3, 4, 5)] == [0, 2, 2, 3]


@pytest.mark.parametrize(
    ("me", "rival", "winners"),
    [
        ({}, {}, [1]),  # the marker
        ({}, {"photos": 1}, [1, 2]),
        ({}, {"photos": 2}, [2]),
        ({"photos": 1}, {"visited": "congaree"}, [2]),  # 2 each, and more parks
        ({"photos": 2}, {"visited": "congaree"}, [1]),
        ({"visited": "olympic"}, {"visited": "congaree arches"}, [2]),
        ({"visited": "olympic"}, {"visited": "badlands"}, [1, 2]),
        ({"reserved": "olympic", "tokens": "forest:9"}, {"photos": 1}, [1, 2]),
        ({"tokens": "wildlife:2", "years": "preserver"}, {"photos": 3}, [1, 2]),
    ],
)
def test_the_most_points_win_then_the_most_parks(me, rival, winners):
    position = scene("walk 0-end", "reserve top", season=4, hikers=[0, "end"], rival={"hikers": HOME} | rival, **me)
    assert position.winners == winners
