"""Reads Excel workbooks. A cell gives the value that a spreadsheet would show, or says why it has none."""

import io
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse

from boardsim.errors import BoardsimError
from boardsim.files.delimited_text import Line, Sheet
from boardsim.files.text import read_bytes

MOST_EXPANDED_BYTES = 10_000_000
MOST_CELLS = 50_000
_MERGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"
_UNCALCULATED = (
    "has a formula that may never have been calculated. Open the workbook in a spreadsheet, recalculate it and save it."
)


class _Cell(NamedTuple):
    text: str
    fault: str = ""


def read_workbook(path: Path) -> list[Sheet]:
    """Returns the sheets that have anything in them."""
    content = read_bytes(path)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about parts that it could not write back
            return [sheet for sheet in _Workbook(path, content).sheets() if sheet.readings[0]]
    except Exception as error:  # openpyxl meets a damaged file with errors of many types
        if _is_raised_here(error):
            raise
        raise _unreadable(path, str(error)) from None


def _is_raised_here(error: Exception) -> bool:
    """Says whether an error is this module's own, a refusal or a bug, and not a library's complaint about the file."""
    *_, (last_frame, _) = traceback.walk_tb(error.__traceback__)
    return isinstance(error, BoardsimError) or last_frame.f_globals.get("__name__", "").startswith("boardsim.")


def _unreadable(path: Path, cause: str) -> BoardsimError:
    cause = " ".join(cause.split())[:100]
    return BoardsimError(f"Cannot read {path} as a workbook ({cause}): save it as .xlsx or .csv, with no password.")


class _Workbook:
    """Takes the steps of `load_workbook` one by one, to read each sheet with openpyxl's streaming parser.

    `load_workbook` either hides the merges, or makes an object for every cell of one, however large.
    """

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        self._cells = 0
        reader = self._reader = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
        self._check_size(sum(part.file_size for part in reader.archive.infolist()))
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        with suppress(TypeError, ValueError, IndexError):  # styles only mark dates, and many that Excel takes fail here
            apply_stylesheet(reader.archive, reader.wb)
        # A script saves 0 for a formula, and sets this flag. `wb.calculation` has it on even where the file does not.
        settings = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
        self._awaits_calculation = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")

    def sheets(self) -> Iterator[Sheet]:
        archive = self._reader.archive
        parts = [(sheet.name, link.target) for sheet, link in self._reader.parser.find_sheets()]
        if not parts:
            raise _unreadable(self._path, "it has no sheet")
        self._check_size(sum(archive.getinfo(part).file_size for _, part in parts))  # sheets can share a part
        for name, part in parts:
            with archive.open(part) as source:
                parser = _SheetParser(source, self._reader, self._count, awaits_calculation=self._awaits_calculation)
                rows = parser.rows()
            yield Sheet(f"{self._path}, sheet {name}", name, [[self._line(row, rows[row]) for row in sorted(rows)]])

    def _line(self, number: int, row: dict[int, _Cell]) -> Line:
        self._count(max(row) - len(row))
        texts = [row[column].text if column in row else "" for column in range(1, max(row) + 1)]
        faults = {
            column - 1: f"The cell {get_column_letter(column)}{number} {cell.fault}"
            for column, cell in row.items()
            if cell.fault
        }
        return Line(number, texts, faults=faults)

    def _check_size(self, size: int) -> None:
        if size > MOST_EXPANDED_BYTES:
            raise BoardsimError(f"{self._path} expands to {size:,} bytes, over the limit of {MOST_EXPANDED_BYTES:,}.")

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MOST_CELLS:
            raise BoardsimError(
                f"{self._path} has more than the limit of {MOST_CELLS:,} cells, counting merged ones and the blanks to "
                "the left of a value. Copy the card tables into a workbook of their own."
            )


class _SheetParser(WorkSheetParser):
    """Keeps only the cells that hold something, by row and column."""

    def __init__(self, source: object, reader: Any, count: Callable[[int], None], *, awaits_calculation: bool) -> None:
        book = reader.wb
        super().__init__(
            source, reader.shared_strings, data_only=True, epoch=book.epoch, date_formats=book._date_formats
        )
        self._awaits_calculation = awaits_calculation
        self._count = count
        self._rows: dict[int, dict[int, _Cell]] = defaultdict(dict)
        self._uncalculated_arrays: list[tuple[CellRange, _Cell]] = []

    def rows(self) -> dict[int, dict[int, _Cell]]:
        """Reads only the cells and the merges. openpyxl fails on much else that Excel takes, such as a chart's lock."""
        merges = []
        for _, element in iterparse(self.source):
            if element.tag == ROW_TAG:
                self.parse_row(element)
                element.clear()
            elif element.tag == _MERGE_TAG:
                merges.append(CellRange(element.get("ref")))
        for area, formula in self._uncalculated_arrays:
            self._count(area.size["rows"] * area.size["columns"])
            for row, column in area.cells:
                self._rows[row][column] = formula
        self._fill_merges(merges)
        return {number: row for number, row in self._rows.items() if any(cell.text for cell in row.values())}

    def parse_cell(self, element: Any) -> None:
        saved = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        value, kind = saved["value"], saved["data_type"]
        if kind == "e":
            cell = _Cell(value or "#N/A", f"holds the error {value or '#N/A'}.")
        elif formula is not None and self._is_uncalculated(value, kind):
            cell = _Cell(f"={formula.text or ''}", _UNCALCULATED)
            if formula.get("t") == "array":
                self._uncalculated_arrays.append((CellRange(formula.get("ref")), cell))
        elif isinstance(value, float):
            cell = _Cell(f"{value:.15g}")
        else:
            cell = _Cell("" if value is None else str(value).strip())
        if cell.text:
            self._count(1)
            self._rows[saved["row"]][saved["column"]] = cell

    def _is_uncalculated(self, value: object, kind: str) -> bool:
        """Says whether a formula has no saved value.

        One that gave empty text has none either, but its kind says that it is text.
        """
        if self._awaits_calculation:
            return not value
        return value is None and kind != "str"

    def _fill_merges(self, merges: list[CellRange]) -> None:
        """Copies the value of a merge down its first column, into each row that has other cells.

        A merge across columns is ambiguous, so the cells in its other columns get a fault.
        """
        shown: dict[tuple[int, int], _Cell] = {}
        for area in merges:
            self._count(area.size["rows"] * area.size["columns"])
            first = self._rows[area.min_row].get(area.min_col, _Cell(""))
            beside = _Cell("", f"is merged with its neighbors, in {area.coord}. Give each column a cell of its own.")
            for row, column in area.cells:
                if (row, column) != (area.min_row, area.min_col):
                    self._rows[row].pop(column, None)  # some spreadsheets keep what a merge hides
                    if first.text:
                        shown[row, column] = first if column == area.min_col else beside
        for (row, column), cell in shown.items():
            if self._rows[row]:
                self._rows[row][column] = cell
