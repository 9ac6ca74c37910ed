"""CSV tables, as spreadsheets save them."""

import csv
import io
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from boardsim.errors import BoardsimError, suggest, unknown
from boardsim.inputs.forms import plain_word
from boardsim.inputs.text import located, read_text

Value = TypeVar("Value")


class Row:
    """One row. Reading a cell through it makes any mistake name the file, row and column."""

    def __init__(self, path: Path, number: int, cells: Mapping[str, str]) -> None:
        self._place, self._cells = f"{path}, row {number}", cells

    def text(self, column: str) -> str:
        return self._cells.get(column, "")

    def read(self, column: str, parse: Callable[[str], Value]) -> Value:
        with located(f"{self._place}, column {column}"):
            return parse(self.text(column))

    def number(self, column: str, least: int, most: int, blank: int | None = None) -> int:
        return self.read(
            column, lambda text: blank if blank is not None and not text else read_number(text, least, most)
        )

    def choice(self, column: str, choices: Mapping[str, Value]) -> Value:
        return self.read(column, lambda text: read_choice(text, choices))

    def error(self, column: str, message: str) -> BoardsimError:
        return BoardsimError(f"{self._place}, column {column}: {message}")


def read_number(text: str, least: int, most: int) -> int:
    whole, _, fraction = text.strip().lstrip("'+").replace(",", ".").partition(".")
    if not (whole.isdecimal() and len(whole) < 10 and fraction in ("", "0", "00") and least <= int(whole) <= most):
        raise BoardsimError(f"Expected a whole number from {least} to {most}, not {text[:30]!r}.")
    return int(whole)


def read_choice(text: str, choices: Mapping[str, Value]) -> Value:
    if plain_word(text) not in choices:
        raise BoardsimError(f"{text[:40]!r} is not a choice here. {suggest(text, filter(None, choices))}")
    return choices[plain_word(text)]


def read_table(path: Path, required: Collection[str], optional: Collection[str]) -> list[Row]:
    """The rows under the header. Commas, semicolons or tabs may separate cells, and titles may come first."""
    text = read_text(path)

    def resemblance(candidate: tuple[list[tuple[int, list[str]]], int]) -> int:
        lines, index = candidate
        return len({*map(plain_word, lines[index][1])} & {*required, *optional})

    readings = [list(_lines(path, text, delimiter)) for delimiter in ",;\t|"]
    candidates = [(lines, index) for lines in readings for index in range(min(len(lines), 20))]
    if not candidates or not resemblance(best := max(candidates, key=resemblance)):
        raise BoardsimError(f"{path} has no header row. It needs the columns {', '.join(required)}.")
    lines, index = best
    number, header = lines[index][0], [plain_word(name) for name in lines[index][1]]
    with located(f"{path}, row {number}"):
        _check_header(header, required, optional)
    rows = []
    for number, cells in lines[index + 1 :]:
        for place, cell in enumerate(cells):
            if cell and not (place < len(header) and header[place]):
                raise BoardsimError(f"{path}, row {number}, column {place + 1}: {cell[:30]!r} has no column heading.")
        rows.append(Row(path, number, dict(zip(header, cells, strict=False))))
    if not rows:
        raise BoardsimError(f"{path} has no rows under its header.")
    return rows


def _lines(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            if any(cell.strip() for cell in cells) and not cells[0].startswith("#"):
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise BoardsimError(f"{path} is not a CSV table: {error}.") from None


def _check_header(header: list[str], required: Collection[str], optional: Collection[str]) -> None:
    for name in filter(None, header):
        if name not in required and name not in optional:
            raise unknown("column", name, [*required, *optional])
        if header.count(name) > 1:
            raise BoardsimError(f"The column {name} appears twice.")
    for name in required:
        if name not in header:
            raise BoardsimError(f"The column {name} is missing.")
