"""Splits delimited text, such as CSV, into rows of cells."""

import csv
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from boardsim.errors import BoardsimError
from boardsim.files.text import read_text

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt")


class Line(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet would."""

    number: int
    cells: list[str]
    joined: tuple[list[str], ...] = ()
    """If a quote runs past a line's end: the cells of each line that it joins, read on its own."""
    well_quoted: bool = True
    faults: Mapping[int, str] = {}
    """Why some of a workbook's cells have no value to go by, each under its place in `cells`."""


class Sheet(NamedTuple):
    """Holds the rows of one text file, or of one sheet of a workbook. `place` names it in messages."""

    place: str
    name: str
    readings: list[list[Line]]
    """The ways to split it into rows. Text has one for each delimiter, and the header shows which is right."""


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
        rest = (lines[index] for index in range(start, len(lines)))  # a slice would copy them all, for every row
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
        cells = [cell.strip() for cell in next(reader)]
        taken = lines[start : start + reader.line_num]
        number += 1
        line = Line(number, cells)
        if len(taken) > 1:
            joined = tuple(_cells_alone(text, delimiter) for text in taken)
            line = Line(number, cells, joined, _is_well_quoted(taken, delimiter))
            if not line.well_quoted and taken[0].lstrip().startswith("#"):  # a quote in a comment opens nothing
                line = Line(number, joined[0])
                taken = taken[:1]
        start += len(taken)
        if any(line.cells) or not line.well_quoted:
            yield line


def _cells_alone(line: str, delimiter: str) -> list[str]:
    """Splits one line into cells. A quote counts only if it begins a cell and its partner ends one."""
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
