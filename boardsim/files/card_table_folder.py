"""Finds the file or sheet that holds each card table. What looks like a table is read or refused, never passed over."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from boardsim.errors import BoardsimError, suggest
from boardsim.files.card_tables import Columns, Row, holds_table, read_table
from boardsim.files.delimited_text import TEXT_ENDINGS, Sheet, read_delimited
from boardsim.files.forms import plain_word
from boardsim.files.windows_paths import hint_for_path

_WORKBOOKS = (".xlsx", ".xlsm")
# Readers of .xls, .xlsb and .ods give a failed formula as a blank, and a blank may mean 0.
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers", ".gsheet", ".fods", ".ots", ".xlt", ".xltx", ".gnumeric")
_OTHER_DATA = (".json", ".jsonl", ".xml", ".yaml", ".yml", ".parquet", ".feather", ".pkl", ".rtf", ".zip", ".lnk")
_NEVER_TABLES = (".bak", ".old", ".orig", ".tmp", ".swp", ".lock", ".py", ".ipynb", ".toml")
_NOTES = re.compile(r"(?<![a-z])(read.?me|notes?|to.?do|licen[cs]e|changelog|sources)(?![a-z])", re.I)


def read_tables(folder: Path, tables: Mapping[str, Columns], *, overrides: Path | None = None) -> dict[str, list[Row]]:
    """Returns the rows of each of `tables`, of which there is at least one.

    The game's own `folder` has a NAME.csv for each.

    `overrides` is a user's folder. It need hold only the tables that differ, as delimited text or in workbooks.
    """
    theirs = {} if overrides is None else _find_tables(overrides, tables)
    return {
        name: read_table(theirs.get(name) or read_delimited(folder / f"{name}.csv"), columns)
        for name, columns in tables.items()
    }


def _find_tables(folder: Path, tables: Mapping[str, Columns]) -> dict[str, Sheet]:
    """Returns the sheet of each table that a user's folder holds."""
    if not folder.is_dir():
        raise BoardsimError(f"cards must be a folder of tables, but {folder} is not a folder.{hint_for_path(folder)}")
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise BoardsimError(f"Cannot read {folder}: {error.strerror}.") from None
    found: dict[str, Sheet] = {}
    # A .txt file comes last, since `parks.txt` beside `parks.csv` may be only notes on it.
    for path in sorted(paths, key=lambda path: path.suffix.lower() == ".txt"):
        for name, sheet in _tables_in(path, tables):
            if name not in found:
                found[name] = sheet
            elif path.suffix.lower() != ".txt" or holds_table(sheet, tables[name]):
                raise BoardsimError(
                    f"The {name} table is given twice: in {found[name].place} and in {sheet.place}."
                    " Move one out of the folder."
                )
    if not found:
        raise BoardsimError(
            f"{folder} has no card table. They are named {', '.join(f'{name}.csv' for name in tables)}."
        )
    return found


def _tables_in(path: Path, tables: Mapping[str, Columns]) -> Iterator[tuple[str, Sheet]]:
    """Yields the name and the sheet of each table in one file."""
    ending = path.suffix.lower()
    if path.name[0] in ".~#" or path.name.endswith("~") or ending in _NEVER_TABLES:
        return
    name = plain_word(_bare_stem(path))
    if ending in _WORKBOOKS:
        yield from _tables_in_workbook(path, name, tables)
    elif ending in TEXT_ENDINGS and name in tables:
        yield name, read_delimited(path)
    else:
        _refuse_if_meant_as_table(path, name, tables)


def _bare_stem(path: Path) -> str:
    """Returns a file's name without its endings. Where Windows hides them, people save `parks.csv.txt`."""
    stem = Path(path.stem)
    while stem.suffix.lower() in (*TEXT_ENDINGS, *_WORKBOOKS, *_OTHER_SPREADSHEETS):
        stem = Path(stem.stem)
    return stem.name


def _refuse_if_meant_as_table(path: Path, name: str, tables: Mapping[str, Columns]) -> None:
    """Refuses a file that looks like a table, but has a name or a format under which it would not be read."""
    ending = path.suffix.lower()
    has_two_endings = _bare_stem(path) != path.stem
    if ending in (".csv", ".tsv"):
        if not _NOTES.search(name) or _text_holds_table(path, tables):
            raise _misnamed(str(path), name, tables)
    elif ending in _OTHER_SPREADSHEETS or (name in tables and (ending in _OTHER_DATA or has_two_endings)):
        raise _unreadable(path)
    elif not _NOTES.search(name) and _text_holds_table(path, tables):
        if ending in TEXT_ENDINGS:
            raise _misnamed(str(path), name, tables)
        raise _unreadable(path)


def _tables_in_workbook(path: Path, name: str, tables: Mapping[str, Columns]) -> Iterator[tuple[str, Sheet]]:
    """Yields a workbook's tables. A sheet is known by its own name, or else by `name`, which is its file's."""
    from boardsim.files.workbooks import read_workbook  # most runs read none, and openpyxl is slow to import

    sheets = read_workbook(path)
    found = []
    for sheet in sheets:
        title = plain_word(sheet.name)
        if title in tables:
            found.append((title, sheet))
        elif name in tables and (len(sheets) == 1 or holds_table(sheet, tables[name])):
            found.append((name, sheet))
        elif any(holds_table(sheet, columns) for columns in tables.values()):
            raise _misnamed(sheet.place, title, tables)
        elif not _NOTES.search(f"{name} {title}"):
            is_misspelled = bool(get_close_matches(title, tables, cutoff=0.8))
            if is_misspelled or _is_grid(sheet):
                raise _misnamed(sheet.place, title, tables)
    if name in tables and name not in dict(found):
        raise BoardsimError(f"{path} has no sheet with the {name} table.")
    yield from found


def _is_grid(sheet: Sheet) -> bool:
    """Says whether a workbook's sheet has several rows with several filled cells each."""
    filled_by_row = [[cell for cell in line.cells if cell] for line in sheet.readings[0]]
    wide_rows = [filled for filled in filled_by_row if len(filled) > 1]
    return len(wide_rows) > 1


def _text_holds_table(path: Path, tables: Mapping[str, Columns]) -> bool:
    if not path.is_file():
        return False
    try:
        sheet = read_delimited(path)
    except BoardsimError:  # a picture, say
        return False
    return any(holds_table(sheet, columns) for columns in tables.values())


def _misnamed(place: str, name: str, tables: Mapping[str, Columns]) -> BoardsimError:
    return BoardsimError(
        f"{place} looks like a card table, but none is named {name!r}. {suggest(name, tables)}"
        " If it is not one, move it away or put 'notes' in its name."
    )


def _unreadable(path: Path) -> BoardsimError:
    return BoardsimError(
        f"{path} looks like a card table, but that kind of file cannot be read:"
        " save it as .xlsx or .csv, and move this file out of the folder."
    )
