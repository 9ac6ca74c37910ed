"""Delimited text and workbooks, as rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from boardsim.errors import BoardsimError
from boardsim.inputs.text import read_bytes, read_text

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


class Line(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet would."""

    number: int
    cells: list[str]
    joined: tuple[list[str], ...] = ()
    """If a quote runs past a line's end: the cells of each line that it joins, read on its own."""
    well_quoted: bool = True


class Sheet(NamedTuple):
    place: str
    name: str
    readings: list[list[Line]]
    """Text has one for each delimiter. The header shows which is right."""


def read_delimited(path: Path) -> Sheet:
    # The blank line makes a quote left open on the last row run past its line, like any other.
    lines = [f"{line}\n" for line in [*read_text(path).split("\n"), ""]]
    try:
        return Sheet(str(path), path.stem, [list(_split(lines, delimiter)) for delimiter in ",;\t|"])
    except csv.Error as error:
        raise BoardsimError(f"{path} is not a CSV table: {error}. Is a quote left open?") from None


def _split(lines: list[str], delimiter: str) -> Iterator[Line]:
    start = number = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
        cells = [cell.strip() for cell in next(reader)]
        taken, number = lines[start : start + reader.line_num], number + 1
        line = Line(number, cells)
        if len(taken) > 1:
            joined = tuple(_cells_alone(each, delimiter) for each in taken)
            line = Line(number, cells, joined, _is_well_quoted(taken, delimiter))
            if not line.well_quoted and taken[0].lstrip().startswith("#"):  # a quote in a comment opens nothing
                line, taken = Line(number, joined[0]), taken[:1]
        start += len(taken)
        if any(line.cells) or not line.well_quoted:
            yield line


def _cells_alone(line: str, delimiter: str) -> list[str]:
    """A quote counts only if it begins a cell and its partner ends one."""
    mark = re.escape(delimiter)
    cells = re.findall(rf'( *"(?:[^"]|"")*" *|[^{mark}]*){mark}', line.rstrip("\n") + delimiter)
    return [cell.replace('"', "").strip() for cell in cells]


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    unpadded = [re.sub('" +', '"', line) for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def read_workbook(path: Path) -> list[Sheet]:
    """The sheets that have anything in them."""
    import python_calamine  # most runs read no workbook

    content = read_bytes(path)
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
        failed = list(_failed_formulas(content))
    except (python_calamine.CalamineError, zipfile.BadZipFile, ElementTree.ParseError, KeyError, OSError) as error:
        raise BoardsimError(
            f"Cannot read {path} as a workbook: {error}. Save it again as .xlsx or .csv, with no password."
        ) from None
    texts = {
        name: {number: [_text(value) for value in row] for number, row in enumerate(grid, 1)}
        for name, grid in grids.items()
    }
    for name, number, column, text in failed:
        cells = texts[name].setdefault(number, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = text
    sheets = [
        Sheet(f"{path}, sheet {name}", name, [[Line(*row) for row in sorted(rows.items()) if any(row[1])]])
        for name, rows in texts.items()
    ]
    return [sheet for sheet in sheets if sheet.readings[0]]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _failed_formulas(content: bytes) -> Iterator[tuple[str, int, int, str]]:
    """Sheet, row, column and text of an .xlsx file's cells that hold an error, or a formula never worked out.

    calamine gives these as blank, and a blank may mean 0.
    """
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.attrib["Id"]: link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
            part = next(parts[value] for key, value in sheet.items() if key.endswith("}id"))
            for cell in ElementTree.fromstring(archive.read(f"xl/{part}")).iterfind("{*}sheetData/{*}row/{*}c"):
                formula, value, kind = cell.findtext("{*}f"), cell.findtext("{*}v"), cell.get("t")
                failed = kind == "e" or (formula is not None and not value and kind != "str")
                if failed and (address := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))):
                    column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(address[1][::-1]))
                    yield sheet.attrib["name"], int(address[2]), column, value or f"={formula}"
