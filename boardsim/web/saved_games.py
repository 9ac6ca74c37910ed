"""The folder of a person's games. The files are the truth, so another tab or server loses nothing."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from boardsim.analysis.coaching.records import GameRecord, PlayedGame, opponents_of, read_record
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules, refuse_files
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import whole_number

MOST_OPEN = 16
PATIENCE = 30  # seconds for another server to finish its move
_NAME = re.compile(r"\w[\w. ()-]{0,99}")


def data_folder() -> Path:
    return Path(os.environ.get("BOARDSIM_DATA") or platformdirs.user_data_dir("boardsim", appauthor=False))


class SavedGames:
    """`games` are those that may be played, by name. A saved game goes by its file's name, without the ending."""

    def __init__(self, games: Mapping[str, Game], folder: Path) -> None:
        self.games, self.folder, self.reviews = games, folder / "games", folder / "reviews"
        self._open: dict[str, PlayedGame] = {}

    def game(self, name: str) -> Game:
        if name not in self.games:
            raise BoardsimError(f"{name[:60]!r} is not a game here. For one of your own, run `boardsim play FILE.py`.")
        return self.games[name]

    def names(self) -> list[str]:
        """Returns the newest first."""
        return sorted((each.stem for each in self.folder.glob("*.json") if _NAME.fullmatch(each.stem)), reverse=True)

    def path(self, name: str) -> Path:
        if name not in self.names():  # so a request can only pick one of these, and never name a file
            raise BoardsimError("There is no such saved game.")
        return self.folder / f"{name}.json"

    def create(self, name: str, players: int, seat: int, opponents: str, rules: Mapping[str, Any]) -> str:
        """A `seat` of 0 is drawn by lot."""
        game, now = self.game(name), datetime.now().astimezone()
        refuse_files(game, rules)
        if opponents not in opponents_of(game):
            raise unknown("opponents", opponents, opponents_of(game))
        record = GameRecord(
            game=game.name,
            rules_version=game.version,
            rules=find_rules(game, rules).changed,
            players=game.check_players(players),
            seed=secrets.randbits(53),  # which any reader of JSON keeps whole
            seat=whole_number("seat", seat, 0, players) or 1 + secrets.randbelow(players),
            opponents=opponents,
            started=now.isoformat(timespec="seconds"),
            moves=[],
        )
        saved_as = f"{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"
        record.write(self.folder / f"{saved_as}.json")
        return saved_as

    def read(self, name: str) -> PlayedGame:
        """Returns a game as its file has it. It is played through again only if that has changed."""
        record, played = read_record(self.path(name)), self._open.pop(name, None)
        if not played or played.record != record:
            played = PlayedGame(self.game(record.game), record, self.path(name))
        self._open = dict([*self._open.items(), (name, played)][-MOST_OPEN:])
        return played

    @contextmanager
    def changing(self, name: str) -> Iterator[PlayedGame]:
        """Gives a game that nobody else can change meanwhile, and saves the moves that are made in it."""
        path = self.path(name)
        try:
            with FileLock(self.folder / ".lock", timeout=PATIENCE):
                before = len((played := self.read(name)).moves)
                yield played
                if len(played.moves) > before:
                    played.record.write(path)
        except Timeout:
            raise BoardsimError("Another `boardsim play` is busy with these games. Try again.") from None
