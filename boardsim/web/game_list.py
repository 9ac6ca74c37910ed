"""Lists the saved games. A file is read again only when it has changed, so thousands of games stay quick."""

import json
import math
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.coaching.records import GameRecord, PlayedGame, check_winners, table_of, told_result
from boardsim.analysis.positions.ending import Ending
from boardsim.compiler.error_messages import run_failure
from boardsim.engine.model.aim import WIN
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.english import count, listing
from boardsim.errors import BoardsimError
from boardsim.files.text import located
from boardsim.web.saved_games import SavedGames


class ListedGame(NamedTuple):
    """Holds what the first screen and the drill need to know of a record. An unfinished game has no `result`."""

    game: Game
    title: str
    about: str
    started: str
    result: str
    ending: str
    play_digest: str
    has_an_aim: bool


class GameList:
    """Lists the saved games, and remembers what it has read of each file. Only one thread may use it."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._known: dict[str, tuple[object, ListedGame | str]] = {}

    def read(self) -> dict[str, ListedGame | str]:
        """Returns each game by its name, the newest first. A damaged record comes before those, as its error."""
        known = {}
        listed = {}
        for name, path in self._saved.files().items():
            version = _version_of(path)
            if version and name in self._known and self._known[name][0] == version:
                known[name] = self._known[name]
            else:
                known[name] = version, self._entry_for(path)
            entry = known[name][1]
            if isinstance(entry, ListedGame) or _is_named_as_a_record(path):
                listed[name] = entry
        self._known = known
        return dict(sorted(listed.items(), key=lambda item: (_time_of(item[1]), item[0]), reverse=True))

    def _entry_for(self, path: Path) -> ListedGame | str:
        """Reads one record, and returns its entry in the list, or the message that says what is wrong with it."""
        try:
            game, record = self._saved.record(path)
            with located(path):
                table = game, record.rules_version, json.dumps(record.rules), record.players, record.seat
                remembered(("table", *table, str(record.opponents)), lambda: table_of(game, record))
                check_winners(record)
            has_an_aim = record.players > 1 or game.teams == 1 or (record.played_for or game.aim) != str(WIN)
            ending = _ending(game, record, path)
            result = ending.result_of(record.seat) if ending else "lost" if record.resigned else ""
            told = told_result(record, ending) if result else f"Not finished, after {count(len(record.moves), 'move')}."
            about = _about(game, record)
            return ListedGame(game, record.title, about, record.started, result, told, record.play_digest, has_an_aim)
        except BoardsimError as error:
            return str(error)
        except Exception as error:  # in a user's own game, which must not cost the list of all the others
            return f"{path}: the game failed: {run_failure(error)}."


def _about(game: Game, record: GameRecord) -> str:
    opponents = remembered(("opponents", game), lambda: opponents_of(game))
    titles = listing([opponents[name].title for name in record.opponent_names])
    table = f"seat {record.seat} of {record.players}, against {titles}" if record.players > 1 else "alone"
    return f"{game.title}, {table}{', with house rules' if record.rules else ''}"


def _ending(game: Game, record: GameRecord, path: Path) -> Ending | None:
    """Returns how a game ended, or None if it is not finished.

    Playing a record through takes a thousand times as long as reading it, so that is done only if the game may have hit
    the turn cap.
    """
    if record.winners is None:
        return None
    if len(record.moves) >= game.max_turns:
        return remembered(("ending", record.play_digest), lambda: PlayedGame(game, record, path).now.ending)
    return Ending(record.winners, record.players, game.teams, is_capped=False)


def _version_of(path: Path) -> object:
    """Returns something that changes whenever the file does, or None if the file cannot be reached."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mode, status.st_mtime_ns, status.st_ctime_ns


def _is_named_as_a_record(path: Path) -> bool:
    """Says whether a file's name claims that it is a record, so that it is listed even if it cannot be read.

    The `._` file that macOS puts beside a copy does not count.
    """
    return path.name.lower().endswith(".json") and not path.name.startswith("._")


def _time_of(entry: ListedGame | str) -> float:
    """Returns the time to sort an entry by. An error counts as the newest, and an unreadable date as very old."""
    if isinstance(entry, str):
        return math.inf
    try:
        return datetime.fromisoformat(entry.started).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0
