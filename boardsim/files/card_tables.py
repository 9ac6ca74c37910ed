"""Reads a sheet's rows under their header, past titles, comments and an index column. No row is dropped in silence."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from boardsim.errors import BoardsimError, suggest, unknown
from boardsim.files.delimited_text import Line, Sheet
from boardsim.files.forms import plain_word
from boardsim.files.text import located

Value = TypeVar("Value")
_MOST_TITLES = 20  # how many lines are tried as the header
_INDEX_HEADING = re.compile(r"|#|index|level_0|unnamed:_[\d.]+")  # as pandas writes them, once or twice over
_FORMULA_ERROR = re.compile(
    r"#(N/A|NAME\?|GETTING_DATA|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|ERROR)!)"
)


class Columns(NamedTuple):
    """The headings of one table, as plain words. Any other heading is refused."""

    required: Sequence[str]
    optional: Sequence[str]
    """Columns of free text, which a table may leave out."""
    marks: Mapping[str, str]
    """Patterns for a few columns, by which a row can be told from prose that has commas in it."""


def _marks_in(columns: Columns, header: Sequence[str], cells: Sequence[str]) -> int:
    """Counts the cells that fit their column's pattern in `columns.marks`, and so look like part of a real row."""
    count = 0
    for name, cell in zip(header, cells, strict=False):
        if name in columns.marks and re.fullmatch(columns.marks[name], plain_word(cell)):
            count += 1
    return count


class Row:
    """One row. Reading a cell through it makes any mistake name the file, row and column."""

    source: str
    """The file, and the sheet if it has any: for a message about the whole table."""

    def __init__(self, source: str, header: Sequence[str], line: Line) -> None:
        self.source = source
        self._place = f"{source}, row {line.number}"
        self._cells = dict(zip(header, line.cells, strict=False))
        self._faults = {name: line.faults[place] for place, name in enumerate(header) if place in line.faults}

    def text(self, column: str) -> str:
        """Returns the cell as it was typed; empty if the table has no such column."""
        if column in self._faults:
            raise self.error(column, self._faults[column])
        return self._cells.get(column, "")

    def read(self, column: str, parse: Callable[[str], Value]) -> Value:
        """Returns what `parse` makes of the cell. It may raise a `BoardsimError`."""
        text = self.text(column)
        with located(f"{self._place}, column {column}"):
            return parse(text)

    def number(self, column: str, least: int, most: int, blank: int | None = None) -> int:
        """Reads the cell with `read_number`. An empty one counts as `blank`, if that is given."""
        if blank is not None and not self.text(column):
            return blank
        return self.read(column, lambda text: read_number(text, least, most))

    def choice(self, column: str, choices: Mapping[str, Value]) -> Value:
        """Reads the cell with `read_choice`."""
        return self.read(column, lambda text: read_choice(text, choices))

    def error(self, column: str, message: str) -> BoardsimError:
        """Returns an error to raise about the cell."""
        return BoardsimError(f"{self._place}, column {column}: {message}")


def read_number(text: str, least: int, most: int) -> int:
    """Returns a whole number from `least` to `most`, without a minus sign, as a person or a spreadsheet writes it."""
    number = text.strip().lstrip("'+").replace(",", ".")
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0*\d", number):  # as numpy.savetxt writes them
        number = str(float(number))
    whole, _, fraction = number.partition(".")
    if not (whole.isdecimal() and len(whole) < 10 and fraction in ("", "0", "00") and least <= int(whole) <= most):
        raise BoardsimError(f"Expected a whole number from {least} to {most}, not {text[:30]!r}.")
    return int(whole)


def read_choice(text: str, choices: Mapping[str, Value]) -> Value:
    """Returns the value of the choice that `text` names, however it is spelled. The keys are plain words."""
    if plain_word(text) not in choices:
        raise BoardsimError(f"{text[:40]!r} is not a choice here. {suggest(text, filter(None, choices))}")
    return choices[plain_word(text)]


def read_table(sheet: Sheet, columns: Columns) -> list[Row]:
    """Returns the rows under a sheet's header. It refuses a sheet in which a row or a cell would go unread."""
    lines, index = _find_header(sheet, columns)
    header = [] if index is None else _headings(lines[index])
    for line in lines:
        _check_quotes(sheet, line, header, columns)
    if index is None:
        raise BoardsimError(f"{sheet.place} has no header row. It needs the columns {', '.join(columns.required)}.")
    with located(f"{sheet.place}, row {lines[index].number}"):
        _check_header(header, columns.required, columns.optional)
    for line in lines[:index]:
        if _marks_in(columns, header, line.cells) > 1 and not _has_hash(line):
            raise BoardsimError(f"{sheet.place}, row {line.number} is above the header. Move the header to the top.")
    rows = []
    for line in lines[index + 1 :]:
        is_markdown_fence = line.cells == ["```"]
        if is_markdown_fence or _is_comment(sheet, line, header, columns):
            continue
        _check_cells_have_headings(sheet, line, header)
        rows.append(Row(sheet.place, header, line))
    if not rows:
        raise BoardsimError(f"{sheet.place} has no rows under its header.")
    return rows


def _check_cells_have_headings(sheet: Sheet, line: Line, header: list[str]) -> None:
    """Refuses a filled cell that has no heading, except for a row number to the left of the named columns."""
    first_named = min(place for place, name in enumerate(header) if name)
    for place, cell in enumerate(line.cells):
        is_index = place < first_named and re.fullmatch(r"\d+(\.0)?", cell)
        has_heading = place < len(header) and header[place]
        if cell and not is_index and not has_heading:
            raise BoardsimError(
                f"{sheet.place}, row {line.number}, column {place + 1}: {cell[:30]!r} has no column heading."
            )


def holds_table(sheet: Sheet, columns: Columns) -> bool:
    """Says whether a sheet has most of this table's header, with a row under it."""
    lines, index = _find_header(sheet, columns)
    if index is None:
        return False
    header = _headings(lines[index])
    has_most = 2 * len(set(header) & set(columns.required)) > len(columns.required)
    return has_most and any(_marks_in(columns, header, line.cells) for line in lines[index + 1 :])


def _find_header(sheet: Sheet, columns: Columns) -> tuple[list[Line], int | None]:
    """Finds the line that has the most column names, in any of a sheet's readings.

    It returns the lines of that reading and the header's index in them. The index is None if no line has any name.
    """
    known = {*columns.required, *columns.optional}
    most_names = 0
    best_lines = sheet.readings[0]
    best_index = None
    for lines in sheet.readings:
        candidates = [index for index, line in enumerate(lines) if not _has_hash(line) or line.cells[0] == "#"]
        for index in candidates[:_MOST_TITLES]:
            names = len(known.intersection(_headings(lines[index])))
            if names > most_names:
                most_names = names
                best_lines, best_index = lines, index
    return best_lines, best_index


def _headings(line: Line) -> list[str]:
    """Returns a header's cells as plain words. An index column gets an empty heading."""
    return ["" if _INDEX_HEADING.fullmatch(name) else name for name in map(plain_word, line.cells)]


def _has_hash(line: Line) -> bool:
    """Says whether a line begins with a `#` that is not part of a spreadsheet's error, such as #REF!."""
    return line.cells[0].startswith("#") and 0 not in line.faults and not _FORMULA_ERROR.fullmatch(line.cells[0])


def _is_comment(sheet: Sheet, line: Line, header: list[str], columns: Columns) -> bool:
    """Says whether a row is commented out. Only a cell of free text can itself begin with `#`."""
    if not _has_hash(line):
        return False
    if header[0] not in columns.optional or not _marks_in(columns, header, line.cells):
        return True
    if not line.cells[0].lstrip("#")[:1].strip():
        raise BoardsimError(
            f"{sheet.place}, row {line.number}: {line.cells[0][:30]!r} could be a {header[0]}, or a row commented out."
            " Delete the row, or to keep it, the # or the space after it."
        )
    return False


def _check_quotes(sheet: Sheet, line: Line, header: list[str], columns: Columns) -> None:
    """Refuses a stray quote, which makes one cell out of all the rows up to the next quote."""
    if line.well_quoted:
        # Of the lines that the quotes join, one may look like a row: the row itself. In a comment, none may.
        is_comment = _has_hash(line) and not _marks_in(columns, header, line.cells)
        rows_allowed = 0 if is_comment else 1
        joined_rows = [cells for cells in line.joined if _marks_in(columns, header, cells)]
        if len(joined_rows) <= rows_allowed:
            return
    else:
        # A quote may be left open in the last row's notes, where it hides nothing.
        hides_lines = any(any(cells) for cells in line.joined[1:])
        hides_columns = any(name in columns.required for name in header[len(line.cells) - 1 :])
        if not hides_lines and not hides_columns:
            return
    raise BoardsimError(
        f'{sheet.place}, row {line.number}: a quote (") is not closed on its line, and would hide what follows it.'
        ' Remove it or close it. Within a quoted cell, a quote is written twice ("").'
    )


def _check_header(header: list[str], required: Sequence[str], optional: Sequence[str]) -> None:
    for name in filter(None, header):
        if name not in required and name not in optional:
            raise unknown("column", name, [*required, *optional])
        if header.count(name) > 1:
            raise BoardsimError(f"The column {name} appears twice.")
    for name in required:
        if name not in header:
            raise BoardsimError(f"The column {name} is missing.")
