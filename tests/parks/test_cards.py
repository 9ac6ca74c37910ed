"""Our card tables, and a user's."""

import csv
import io
import re
from collections import Counter

import pytest
from parks_support import cards, offered, scene, tokens, visit
from support import refused

import boardsim as bs
from boardsim.engine.registry import find_game
from boardsim.engine.rules import find_rules
from boardsim.games.parks.tables import OURS

ICONS = ("sun", "water", "forest", "mountain")


def deck(name):
    columns = (*ICONS, "any", "points")
    return [{column: int(card[column]) for column in columns} for card in cards("parks") if card["set"] == name]


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def edited(folder, table, row, **cells):
    """Rules with one of our tables changed. The header is row 1."""
    rows = cards(table)
    rows[row - 2] |= cells
    (folder / f"{table}.csv").write_text(as_csv(rows), newline="")
    return {"cards": folder}


def digest(rules):
    return find_rules(find_game("parks"), rules).digest


def test_a_base_parks_points_follow_from_its_cost():
    for park in deck("base"):
        assert park["points"] == park["forest"] + park["mountain"] + (park["sun"] + park["water"]) / 2


@pytest.mark.parametrize(
    ("name", "count", "icons", "any_kind", "points"), [("base", 48, 54, 0, 162), ("nightfall", 24, 13, 54, 62)]
)
def test_a_park_decks_totals(name, count, icons, any_kind, points):
    totals = {column: sum(park[column] for park in deck(name)) for column in deck(name)[0]}
    assert (len(deck(name)), totals) == (count, dict.fromkeys(ICONS, icons) | {"any": any_kind, "points": points})


@pytest.mark.parametrize("name", ["base", "nightfall"])
def test_a_park_deck_is_its_own_mirror_image(name):
    mirror = ("water", "sun", "mountain", "forest", "any", "points")
    assert sorted(tuple(park.values()) for park in deck(name)) == sorted(
        tuple(map(park.get, mirror)) for park in deck(name)
    )


def test_the_gear_decks_costs():
    costs = Counter(card["sun_cost"] for card in cards("gear") for _ in range(int(card["copies"])))
    assert costs == {"1": 9, "2": 16, "3": 11}


def test_a_corrected_table_changes_play_and_the_others_stay_ours(tmp_path):
    rules = edited(tmp_path, "parks", 2, sun=0, water=0, forest=1)
    assert not offered(scene("walk 0-end", parks="acadia", tokens="forest"), "visit")
    assert tokens(visit("acadia", tokens="forest", rules=rules)) == ""
    assert tokens(visit("acadia", tokens="forest", rules=rules, gear="journal_forest")) == "forest:1"


def test_a_new_canteen_needs_only_its_id(tmp_path):
    rules = edited(tmp_path, "canteens", 2, id="wildlife2")
    assert tokens(scene("walk 0-4 ocean", "fill wildlife2", canteens="wildlife2", rules=rules)) == "water:1 wildlife:2"


def test_other_cards_compile_nothing(tmp_path, monkeypatch):
    ours = bs.simulate("parks", "random", games=30, jobs=1).frame
    monkeypatch.setattr("numba.core.compiler.compile_extra", lambda *_, **__: pytest.fail("It compiled again."))
    (tmp_path / "parks.csv").write_text(as_csv([card | {"points": 0} for card in cards("parks")]), newline="")
    theirs = bs.simulate("parks", "random", games=30, jobs=1, rules={"cards": tmp_path}).frame
    assert ours.park_points.sum() > 0
    assert theirs.score.tolist() == (ours.score - ours.park_points).tolist()


GEAR = (OURS / "gear.csv").read_text()
SAVED = {
    "semicolons": as_csv(cards("gear"), delimiter=";").encode(),
    "tabs in utf-16": as_csv(cards("gear"), delimiter="\t").encode("utf-16"),
    "byte order mark": GEAR.encode("utf-8-sig"),
    "title and empty rows": f"Our gear\n\n{GEAR}\n,,,\n".encode(),
    "capitals": GEAR.upper().encode(),
    "decimals": as_csv([card | {"copies": f"{card['copies']}.0"} for card in cards("gear")]).encode(),
    "remarks": as_csv([card | {"Remarks": "checked, twice"} for card in cards("gear")]).encode(),
    "columns reversed": as_csv([dict(reversed(card.items())) for card in cards("gear")]).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "Gear.CSV").write_bytes(SAVED[form])
    assert digest({"cards": tmp_path}) == digest({})


@pytest.mark.parametrize(
    ("table", "row", "column", "cell"),
    [
        ("parks", 3, "id", "acadia"),
        ("parks", 2, "id", "top"),
        ("parks", 4, "sun", "-1"),
        ("parks", 4, "forest", "1.5"),
        ("parks", 5, "points", "16"),
        ("parks", 5, "points", ""),
        ("parks", 6, "set", "wildlife"),
        ("parks", 60, "instant", "gain_2_gold"),
        ("gear", 2, "kind", "teleport"),
        ("gear", 2, "arg", ""),
        ("gear", 2, "arg", "forest:lots"),
        ("gear", 2, "site", "ocean"),
        ("gear", 13, "site", "vista"),
        ("canteens", 2, "id", "coffee"),
        ("canteens", 6, "copies", "20"),
        ("years", 2, "arg", "wildlife"),
        ("years", 14, "per", "0"),
        ("seasons", 2, "weather", "SX"),
        ("campsites", 2, "seasons", "5"),
        ("campsites", 3, "pay", "wildlife:1"),
    ],
)
def test_a_bad_cell_is_named_by_file_row_and_column(tmp_path, table, row, column, cell):
    with refused(re.escape(f"{table}.csv, row {row}, column {column}: ")):
        digest(edited(tmp_path, table, row, **{column: cell}))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("gear.csv", "", "gear.csv has no header row"),
        ("gear.csv", GEAR.splitlines()[0], "gear.csv has no rows"),
        ("gear.csv", GEAR.replace("sun_cost", "suncost"), "gear.csv, row 1: .*sun_cost"),
        ("parks.csv", as_csv([card | {"copies": 2} for card in cards("parks")]), "Unknown column 'copies'"),
        ("canteens.csv", "id\nforest", "column copies is missing"),
        ("canteens.csv", "id,copies\nforest,3,4", "row 2, column 3"),
        ("seasons.csv", as_csv(cards("seasons")[:3]), "at least 4 seasons"),
        ("campsites.csv", as_csv(cards("campsites")[:2]), "bulk needs one side for season 2"),
        ("gears.csv", GEAR, "gears"),
        ("notes.txt", "", "has no card table"),
    ],
    ids=range(10),
)
def test_a_bad_table_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, newline="")
    with refused(message):
        digest({"cards": tmp_path})


def test_the_folder_must_exist(tmp_path):
    with refused("not a folder"):
        digest({"cards": tmp_path / "nowhere"})
