"""Keeps a person's games in a folder. Every call goes by the files, so another tab or server loses no move."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from boardsim.analysis.coaching.records import GameRecord, PlayedGame, read_record, table_of
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules, refuse_files
from boardsim.errors import BoardsimError
from boardsim.files.forms import whole_number
from boardsim.files.text import located
from boardsim.files.whole_files import WriteError, clear_drafts, is_draft
from boardsim.present.results import printable

MOST_OPEN = 16  # games that are kept in memory, so that they need not be played through again
LONGEST_TITLE = 80
PATIENCE = 30  # seconds for another server to finish its move


class SavedGames:
    """Creates, reads and changes saved games. Each is known by its file's name, without `.json`.

    `games` are the board games that may be played, by name. `aims` has an aim for the new games of some of them.
    """

    def __init__(self, games: Mapping[str, Game], folder: Path, aims: Mapping[str, str] | None = None) -> None:
        self.aims = aims or {}
        self.games = games
        self.folder = folder / "games"
        self.reviews = folder / "reviews"
        self.data = folder
        self._files: dict[str, Path] = {}
        self._open: dict[str, PlayedGame] = {}

    def game(self, name: str) -> Game:
        if name not in self.games:
            raise BoardsimError(f"{name[:60]!r} is not a game here. For one of your own, run `boardsim play FILE.py`.")
        return self.games[name]

    def files(self) -> dict[str, Path]:
        """Returns everything in the folder that may be a record, by the name that the page has for it."""
        try:
            file_names = sorted(os.listdir(self.folder))  # noqa: PTH208  (thousands of paths are slow to sort)
        except OSError as error:
            if not isinstance(error, FileNotFoundError) or self.folder.is_symlink():
                raise BoardsimError(f"Cannot read your games in {self.folder}: {error.strerror}.") from None
            file_names = []
        files: dict[str, Path] = {}
        for file_name in sorted(file_names, key=lambda file_name: not file_name.endswith(".json")):
            path = self.folder / file_name
            if not is_draft(path):
                name = printable(file_name.removesuffix(".json")) or file_name
                while name in files:  # as with the files `mine.json` and `mine`
                    name += " (another)"
                files[name] = path
        self._files = files
        return files

    def path(self, name: str) -> Path:
        """Looks a name up among the files, so that a request can only pick one of those, and never name another."""
        path = self._files.get(name)
        if not (path and os.path.lexists(path)):
            path = self.files().get(name)
        if not path:
            raise BoardsimError("There is no such saved game.")
        return path

    def create(self, name: str, players: int, seat: int, opponents: str | list[str], rules: Mapping[str, Any]) -> str:
        """Saves a new game, and returns its name. A `seat` of 0 is drawn by lot."""
        game = self.game(name)
        now = datetime.now().astimezone()
        refuse_files(game, rules)
        if isinstance(opponents, list) and len(set(opponents)) == 1:
            opponents = opponents[0]
        aim = self.aims.get(game.name)
        record = GameRecord(
            game=game.name,
            rules_version=game.version,
            rules=find_rules(game, rules).changed,
            players=game.check_players(players),
            seed=secrets.randbits(53),  # more bits would be lost where JSON's numbers are read as floats
            seat=whole_number("seat", seat, 0, players) or 1 + secrets.randbelow(players),
            opponents=opponents,
            started=now.isoformat(timespec="seconds"),
            moves=[],
            played_for=aim,
        )
        table_of(game, record)  # which refuses unknown opponents
        return self._add(record)

    def branch(self, name: str, number: int) -> str:
        """Saves a new game that goes on from the position after `number` moves of another, and returns its name."""
        played = self.read(name)
        if not 0 <= number <= len(played.moves) or played.positions[number].is_over:
            raise BoardsimError("There is nothing to play on from there.")
        kept = played.record.model_dump(
            include={"game", "rules_version", "rules", "players", "seed", "seat", "opponents"}
        )
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        moves, aim = played.record.moves[:number], played.record.played_for
        return self._add(GameRecord(**kept, started=started, moves=moves, played_for=aim, own_from=number))

    def _add(self, record: GameRecord) -> str:
        name = new_name()
        with self.locked():
            record.write(self.folder / f"{name}.json")
        return name

    def call_it(self, name: str, title: str) -> None:
        with self.changing(name) as played:
            played.record = played.record.model_copy(update={"title": printable(title).strip()[:LONGEST_TITLE]})

    def delete(self, name: str) -> None:
        self.put_away(self.path(name))

    def put_away(self, path: Path) -> None:
        """Moves a file to the folder `deleted`, from which a person can still get it back."""
        with self.locked():
            try:
                (self.data / "deleted").mkdir(exist_ok=True)
                path.rename(self.data / "deleted" / f"{new_name()}-{path.name[-100:]}")
            except OSError as error:
                raise WriteError.of(str(self.data / "deleted"), error) from None

    def record(self, path: Path) -> tuple[Game, GameRecord]:
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110  (reading a pipe would wait for ever)
            raise BoardsimError(f"{path} is not an ordinary file.")
        record = read_record(path)
        with located(path):
            return self.game(record.game), record

    def read(self, name: str) -> PlayedGame:
        """Returns a game as its file has it. It is played through again only if that has changed."""
        path = self.path(name)
        game, record = self.record(path)
        played = self._open.pop(name, None)
        if not played or played.record != record:
            played = PlayedGame(game, record, path)
        played.record = record  # equal ones can still differ, as a note of 1 does from one of true
        self._open = dict([*self._open.items(), (name, played)][-MOST_OPEN:])
        return played

    @contextmanager
    def changing(self, name: str) -> Iterator[PlayedGame]:
        """Gives a game that nobody else can change meanwhile, and saves what is changed in it."""
        path = self.path(name)
        with self.locked():
            played = self.read(name)
            before = played.record.play_digest, played.record.title
            yield played
            if (played.record.play_digest, played.record.title) != before:
                played.record.write(path)

    @contextmanager
    def locked(self, patience: float = PATIENCE) -> Iterator[None]:
        """Keeps other servers and threads from writing a game or a review meanwhile."""
        lock = FileLock(self.folder / ".lock", timeout=patience)
        try:
            lock.acquire()
        except Timeout:
            raise BoardsimError("Another `boardsim play` is busy with these games. Try again.") from None
        except OSError as error:
            raise WriteError.of(f"your games in {self.folder}", error) from None
        try:
            yield
        finally:
            lock.release()

    def clear_drafts(self) -> None:
        """Deletes what a server left half written when it was killed."""
        if os.path.isdir(self.folder):  # noqa: PTH112  (Path.is_dir raises where it may not look)
            with suppress(BoardsimError), self.locked(patience=0):
                for folder in (self.folder, self.reviews, self.data / "tables", self.data):
                    clear_drafts(folder)


def new_name() -> str:
    return f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"
