"""Each cell of a workbook gets its right value, or an error that names it."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.chartsheet.protection import ChartsheetProtection
from support import refused

from boardsim import kit

COLUMNS = kit.Columns(["id", "sun", "water"], ["name", "notes"], {"sun": r"\d+"})
ROWS = [["id", "sun", "water", "name", "notes"], ["a", 2, 1, "A"], ["b", None, 3, "B"], ["c", None, 5, "C"]]
CLEAN = [("a", 2, 1, "A"), ("b", 0, 3, "B"), ("c", 0, 5, "C")]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def reading(cells={}, merges=(), rows=ROWS, *, by_script=False, parts={}):  # noqa: B006
        """`cells` has the XML to put in the place of some, and `parts` a function to edit each part with."""
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for address in cells:
            book.active[address] = 0
        book.active["Z99"].number_format = "yyyy-mm-dd"  # style 1
        book.calculation.fullCalcOnLoad = by_script or None
        book.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "parks.xlsx", "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                text = old.read(name).decode()
                for address, xml in cells.items():
                    text = re.sub(f'<c r="{address}".*?</c>', xml.replace("@", f'r="{address}"'), text)
                merged = "".join(f'<mergeCell ref="{area}"/>' for area in merges)
                text = text.replace("</sheetData>", f"</sheetData><mergeCells>{merged}</mergeCells>")
                new.writestr(name, parts.get(name, str)(text))
        (table,) = kit.read_tables(tmp_path, {"parks": COLUMNS}, overrides=tmp_path).values()
        return [
            (row.text("id"), *(row.number(column, 0, 99_999, blank=0) for column in ("sun", "water")), row.text("name"))
            for row in table
        ]

    return reading


@pytest.mark.parametrize(
    ("cell", "by_script", "value"),
    [
        ("<c @><f>1+1</f><v>2</v></c>", False, 2),
        ("<c @><f>1+1</f><v>2</v></c>", True, 2),
        ("<c @><f>1-1</f><v>0</v></c>", False, 0),
        ('<c @ t="str"><f>""</f><v></v></c>', False, 0),
        ("<c @><f>0.1*3*10</f><v>3.0000000000000004</v></c>", False, 3),
    ],
)
def test_a_formula_that_was_calculated_gives_its_value(read, cell, by_script, value):
    assert read({"B3": cell}, by_script=by_script)[1] == ("b", value, 3, "B")


@pytest.mark.parametrize(
    ("cell", "by_script"),
    [
        ("<c @><f>1+1</f></c>", False),
        ("<c @><f>1+1</f><v/></c>", True),
        ("<c @><f>1+1</f><v>0</v></c>", True),
        ('<c @ t="str"><f>1+1</f><v></v></c>', True),
        ('<c @><f t="shared" si="0"/></c>', False),
    ],
)
@pytest.mark.parametrize(("address", "column"), [("A3", "id"), ("B3", "sun"), ("D3", "name")])
def test_a_formula_that_was_never_calculated_is_named(read, cell, by_script, address, column):
    with refused(f"row 3, column {column}: The cell {address} has a formula that may never have been calculated"):
        read({address: cell}, by_script=by_script)


def test_so_is_a_cell_that_an_uncalculated_array_formula_would_fill(read):
    rows = [["notes", *ROWS[0][1:4], "id"], [None, None, 1, "A", "a"]]
    with refused("The cell B2 has a formula"):
        read({"A2": '<c @><f t="array" ref="A2:B2">{1,2}</f></c>'}, rows=rows)


@pytest.mark.parametrize(
    ("address", "cell", "error"),
    [
        ("B3", '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        ("B3", '<c @ t="e"/>', "#N/A"),
        ("A3", '<c @ t="e"><v>#PYTHON!</v></c>', "#PYTHON!"),
        ("B3", '<c @ s="1"><v>1e20</v></c>', "#VALUE!"),
    ],
    ids=["no address", "no value", "like a comment", "no date"],
)
def test_an_error_cell_is_named(read, address, cell, error):
    with refused(f"The cell {address} holds the error {error}"):
        read({address: cell})


@pytest.mark.parametrize("cell", ['<c @ s="1"><v>1e20</v></c>', '<c @ t="e"><v>#REF!</v></c>', "<c @><f>A1</f></c>"])
def test_a_column_that_is_ignored_can_hold_anything(read, cell):
    assert read({"E3": cell}) == CLEAN


def test_a_date_is_no_number(read):
    with refused("column sun: .*not '2024-01-03"):
        read({"B3": '<c @ s="1"><v>45294</v></c>'})


def test_a_merge_down_a_column_counts_for_each_row(read):
    assert [row[1] for row in read(merges=["B2:B4"])] == [2, 2, 2]
    assert [row[2] for row in read(merges=["C2:C3"])] == [1, 1, 5]  # the 3 is hidden


def test_a_merge_across_columns_is_named(read):
    with refused("row 2, column water: The cell C2 is merged with its neighbors, in B2:C2"):
        read(merges=["B2:C2"])


def test_merges_that_are_only_layout_change_nothing(read):
    rows = [["Our parks"], ROWS[0], [], [*ROWS[1], "a long note"], [], *ROWS[2:]]
    tall = [f"{column}{row}:{column}{row + 1}" for column in "ABCD" for row in (2, 4)]
    assert read(rows=rows, merges=["A1:E1", "E2:G3", "E4:G4", *tall]) == CLEAN


def with_rows(xml):
    return {SHEET: lambda text: text.replace("</sheetData>", f"{xml}</sheetData>")}


def test_a_far_cell_is_named(read):
    with refused("row 1048576, column 16384: '7' has no column heading"):
        read(parts=with_rows('<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>'))


def test_what_only_claims_to_be_large_is_read(read):
    link = '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks><pageMargins'
    assert (
        read(parts={SHEET: lambda text: text.replace("A1:Z99", "A1:XFD1048576").replace("<pageMargins", link)}) == CLEAN
    )


def test_styles_that_openpyxl_refuses_do_not_matter(read):
    assert read(parts={"xl/styles.xml": lambda text: text.replace("<fill>", "<fill/><fill>")}) == CLEAN


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"parts": with_rows(" " * 10_000_000)}, "expands to 10,0.* over the limit of 10,000,000"),
        ({"parts": with_rows("<row><c><v>1</v></c></row>" * 50_000)}, "limit of 50,000 cells"),
        (
            {"parts": with_rows("".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(100, 110)))},
            "50,000",
        ),
        ({"merges": ["B2:XFD1048576"]}, "limit of 50,000 cells"),
        ({"cells": {"B3": '<c @><f t="array" ref="B3:XFD1048576">1</f></c>'}}, "limit of 50,000 cells"),
        ({"parts": {SHEET: lambda text: '<!DOCTYPE a [<!ENTITY a "a">]>' + text}}, "save it as .xlsx or .csv"),
        ({"parts": {SHEET: lambda text: text[:-99]}}, "save it as .xlsx or .csv"),
        ({"parts": {"xl/workbook.xml": lambda text: re.sub("<sheet .*?/>", "", text)}}, "it has no sheet"),
    ],
    ids=["bytes", "cells", "far cells", "merge", "array", "entities", "cut short", "no sheet"],
)
def test_a_workbook_past_a_limit_or_damaged_is_refused(read, arguments, message):
    with refused(message):
        read(**arguments)


@pytest.mark.parametrize("name", ["parks.xls", "parks.xlsb", "cards.ods"])
def test_a_format_that_hides_failed_formulas_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(b"PK")
    with refused(f"{name} .*save it as .xlsx or .csv"):
        kit.read_tables(tmp_path, {"parks": COLUMNS}, overrides=tmp_path)


@pytest.mark.parametrize(
    "part",
    ['<sheetProtection content="1" objects="1"/>', '<dataValidations><dataValidation type="new"/></dataValidations>'],
)
def test_what_lies_beside_the_cells_is_not_read(read, part):
    assert read(parts={SHEET: lambda text: text.replace("</worksheet>", f"{part}</worksheet>")}) == CLEAN


def test_a_protected_chart_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    chart_sheet = book.create_chartsheet()
    chart_sheet.add_chart(BarChart())
    chart_sheet.sheetProtection = ChartsheetProtection(content=True, objects=True)
    book.save(tmp_path / "parks.xlsx")
    (table,) = kit.read_tables(tmp_path, {"parks": COLUMNS}, overrides=tmp_path).values()
    assert [row.text("id") for row in table] == ["a", "b", "c"]


def test_a_bug_of_ours_is_not_blamed_on_the_workbook(read, monkeypatch):
    monkeypatch.setattr("boardsim.files.workbooks.Line", None)
    with pytest.raises(TypeError):
        read()
