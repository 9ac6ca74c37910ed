"""Our card tables, and a user's."""

import csv
import io
import pickle
import re
from collections import Counter

import openpyxl
import pandas as pd
import pytest
from parks_support import cards, offered, scene, tokens, visit
from support import refused

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import find_rules
from boardsim.games.parks.card_tables import OURS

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
    "exponents": as_csv([card | {"copies": f"{int(card['copies']):.18e}"} for card in cards("gear")]).encode(),
    "Markdown fence": f"```csv\n{GEAR}```\n".encode(),
    "remarks": as_csv([card | {"Remarks": "checked, twice"} for card in cards("gear")]).encode(),
    "pandas index": pd.read_csv(OURS / "gear.csv").to_csv().encode(),
    "pandas index twice": pd.read_csv(io.StringIO(pd.read_csv(OURS / "gear.csv").to_csv())).to_csv().encode(),
    "numbered rows": pd.read_csv(OURS / "gear.csv").to_csv(index_label="#").encode(),
    "cells of several lines": as_csv(
        [
            card | {"name": "New\nname", "description": 'one, two, 3\n"four", five, six, seven\n'}
            for card in cards("gear")
        ]
    ).encode(),
    "comments": GEAR.replace("\ntent,", '\n# to check,"soon\n#hat,Hat,1,1,extra_visit,,,,,\ntent,').encode(),
    "quotes within a cell": GEAR.replace("Tent", '"Big" 6" Tent').encode(),
    "an open quote that hides nothing": GEAR.replace("spend the", '"spend the').encode(),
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
        ("gear.csv", f'"Our gear\n{GEAR}', "row 1: a quote"),
        ("gear.csv", GEAR.replace("Tent", '"Tent'), "row 31: a quote"),
        ("gear.csv", GEAR.replace("\ntent,", "\n#REF!,"), "row 31, column id"),
        ("gear.csv", f"hat,Hat,1,1,extra_visit\n{GEAR}", "row 1 is above the header"),
        ("canteens.csv", ",id,copies\nforest,sun2,3", "'forest' has no column heading"),
        ("canteens.csv", "name,id,copies\n# Tin,forest,3", "row 2: '# Tin' could be a name, or a row commented out"),
        ("gear.xlsx", GEAR, "Cannot read .*gear.xlsx as a workbook"),
    ],
    ids=range(17),
)
def test_a_bad_table_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, newline="")
    with refused(message):
        digest({"cards": tmp_path})


def test_the_folder_must_exist(tmp_path):
    with refused("not a folder"):
        digest({"cards": tmp_path / "nowhere"})


TABLES = ["parks", "gear", "canteens", "years", "seasons", "campsites"]


@pytest.mark.parametrize("closed_after", [None, 1, 2])
@pytest.mark.parametrize("table", TABLES)
def test_a_stray_quote_never_swallows_rows(tmp_path, table, closed_after):
    for column in range(len(cards(table)[0])):
        rows = [list(cards(table)[0]), *([cell.replace(",", "") for cell in card.values()] for card in cards(table))]
        rows[2][column] = '"' + rows[2][column]
        if closed_after:
            rows[2 + closed_after][column] += '"'
        (tmp_path / f"{table}.csv").write_text("\n".join(map(",".join, rows)))
        with refused(f"{table}.csv, row 3: a quote"):
            digest({"cards": tmp_path})


@pytest.mark.parametrize(
    "rows",
    [
        'forest,a,3,"new\nsun2,b,3,\nmountain,c,3,"old, worn"',
        'forest,"a, b",3,"\nsun2,b,3,"',
        '# see,"this\nsun2,b,3,12"\nforest,a,3,',
    ],
)
def test_a_stray_quote_among_other_quotes(tmp_path, rows):
    (tmp_path / "canteens.csv").write_text(f"id,name,copies,notes\n{rows}\n")
    with refused("row 2: a quote"):
        digest({"cards": tmp_path})


def test_a_name_may_begin_with_a_hash(tmp_path):
    text = "# Ours\nname,id,copies\n#1 Tin,forest,3\n# checked, twice, by Ann\n#todo\n,sun2,3\n"
    (tmp_path / "canteens.csv").write_text(text)
    names = find_rules(find_game("parks"), {"cards": tmp_path}).names
    assert (names.canteens, names.printed["canteens"]) == (["forest", "sun2"], ["#1 Tin", "sun2"])
    assert pickle.loads(pickle.dumps(names)).printed == names.printed


CANTEENS = [["id", "copies"], ["forest", 7], ["sun2", 2]]
CANTEENS_CSV = "id,copies\nforest,7\nsun2,2\n"
PROSE = [["Checked in May"], ["Ask Ann about the canteens"]]


def grid(table):
    return [list(cards(table)[0]), *(list(card.values()) for card in cards(table))]


def fill(folder, files):
    """Text and bytes are written as they are, and a dict of sheets as a workbook."""
    for name, content in files.items():
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(folder / name)
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return {"cards": folder}


@pytest.mark.parametrize(
    "files",
    [
        {"canteens.tsv": CANTEENS_CSV.replace(",", "\t")},
        {"Canteens.TXT": CANTEENS_CSV.replace(",", "\t").encode("utf-16")},
        {"canteens.csv.txt": CANTEENS_CSV},
        {"canteens.xlsx": {"Sheet1": [["Our canteens"], [], *CANTEENS]}},
        {"canteens.xlsx": {"Cover": PROSE, "Tabelle1": CANTEENS, "Notes": [["May", "Ann"], ["June", "Bo"]]}},
        {"my cards.xlsx": {"Parks": grid("parks"), "Canteens": CANTEENS, "campsites": grid("campsites")}},
        {"parks.xlsx": {"Sheet1": grid("parks"), "canteens": CANTEENS}},
        {
            "canteens.csv": CANTEENS_CSV,
            "canteens.txt": "Seven forests, as Ann asked.",
            "canteens.csv.bak": CANTEENS_CSV,
            "README.md": "id | copies\nforest | 3",
            "notes.csv": "when,what\nMay,checked",
            "~$canteens.xlsx": b"\x03Ann\0\0",
            ".~lock.canteens.csv#": "Ann",
            "parks.png": b"\x89PNG\0\0\0\0",
            "parks.toml": 'cards = "."',
        },
    ],
    ids=" ".join,
)
def test_a_table_is_found_in_any_file_that_can_be_read(tmp_path, tmp_path_factory, files):
    clean = fill(tmp_path_factory.mktemp("clean"), {"canteens.csv": CANTEENS_CSV})
    assert digest(fill(tmp_path, {"gear.csv": GEAR} | files)) == digest(clean) != digest({})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gear.tsv": GEAR}, "given twice: in .*gear.csv and in .*gear.tsv"),
        ({"gear.txt": GEAR}, "given twice"),
        ({"cards.xlsx": {"Gear": grid("gear")}}, "given twice: in .*cards.xlsx, sheet Gear and in .*gear.csv"),
        ({"canteens.xlsx": {"old": CANTEENS, "new": CANTEENS}}, "sheet old and in .*sheet new"),
        ({"canteens.xlsx": {"one": CANTEENS, "more": CANTEENS[1:]}}, "sheet more looks like a card table"),
        ({"cards.xlsx": {"canteens": CANTEENS, "park": grid("parks")}}, "sheet park .*Did you mean 'parks'"),
        ({"cards.xlsx": {"Sheet1": CANTEENS}}, "sheet Sheet1 looks like a card table"),
        ({"parks.xlsx": {"canteens": CANTEENS}}, "no sheet with the parks table"),
        ({"canteens (1).txt": CANTEENS_CSV}, "Did you mean 'canteens'"),
        ({"notes.csv": CANTEENS_CSV}, "notes.csv looks like a card table"),
        ({"canteens": CANTEENS_CSV}, "cannot be read"),
        ({"parks.numbers": b"PK"}, "parks.numbers .*save it as .xlsx or .csv"),
        ({"parks.json": "[]"}, "cannot be read"),
        ({"parks.csv.gz": b"\x1f\x8b"}, "cannot be read"),
        ({"canteens.xlsx": {"A": [[], *CANTEENS, ["sun", 1.5]]}}, "xlsx, sheet A, row 5, column copies: .*'1.5'"),
        ({"parks.xlsx": {"A": [grid("parks")[0], ["a", "A", "base", "#REF!"]]}}, "row 2, column sun: .*#REF!"),
        (
            {"parks.xlsx": {"A": [grid("parks")[0], ["a", "A", "base", "=1+1"]]}},
            "row 2, column sun: .*D2 has a formula",
        ),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_what_looks_like_a_table_is_never_passed_over(tmp_path, files, message):
    with refused(message):
        digest(fill(tmp_path, {"gear.csv": GEAR} | files))
