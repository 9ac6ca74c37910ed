"""Keeps real tables in a folder, each with what it was before its last changes. docs/playing.md has the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pydantic

from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.web.replies import SavedTable
from boardsim.web.saved_games import SavedGames, new_name
from boardsim.web.stored_files import Stored, read_stored

MOST_UNDONE = 30


class SeatedTable(pydantic.BaseModel):
    """Holds the keys of a position file, whole or not, as the person in `seat` knows them."""

    seat: int = pydantic.Field(ge=1)
    table: dict[str, Any]


class TableFile(Stored):
    now: SeatedTable
    earlier: list[SeatedTable] = pydantic.Field(default_factory=list)

    def go_to(self, following: SeatedTable) -> None:
        if following != self.now:
            self.earlier, self.now = [*self.earlier, self.now][-MOST_UNDONE:], following


class SavedTables:
    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._folder = saved.data / "tables"

    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self._folder.glob("[!.]*.json"), reverse=True) if path.is_file()}

    def path(self, name: str) -> Path:
        """Looks a name up among the files, so that a request cannot name another."""
        if path := self._files().get(name):
            return path
        raise BoardsimError("There is no such table.")

    def listed(self) -> list[SavedTable]:
        rows: list[SavedTable] = []
        for name, path in self._files().items():
            try:
                now = read_stored(TableFile, path).now
                game, seats = self._saved.game(str(now.table.get("game"))), now.table.get("player")
                players = count(len(seats) if isinstance(seats, list) else 0, "player")
                rows.append({"name": name, "about": f"{game.title}, {players}, begun {name[:10]}", "error": ""})
            except BoardsimError as error:
                rows.append({"name": name, "about": "", "error": str(error)})
        return rows

    def add(self, table: SeatedTable) -> str:
        name = new_name()
        with self._saved.locked():
            TableFile(now=table).write(self._folder / f"{name}.json")
        return name

    def read(self, name: str) -> TableFile:
        return read_stored(TableFile, self.path(name))

    @contextmanager
    def changing(self, name: str) -> Iterator[TableFile]:
        with self._saved.locked():
            file = self.read(name)
            yield file
            file.write(self.path(name))
