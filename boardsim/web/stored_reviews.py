"""Keeps reviews on disk, since each takes seconds to work out."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import pydantic

from boardsim.analysis.coaching.judged import Judged
from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules
from boardsim.errors import BoardsimError
from boardsim.files.whole_files import write_file
from boardsim.web.saved_games import SavedGames

_STORED = pydantic.TypeAdapter(tuple[str, list[Judged]])


class StoredReviews:
    """Saves and loads reviews.

    A review's file is named after its record's `play_digest`. It is used only as long as the code that made it has not
    changed.
    """

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._code_digests: dict[Game, str] = {}
        self._in_memory: dict[str, list[Judged]] = {}

    def get(self, game: Game, play_digest: str) -> list[Judged] | None:
        code_digest = self._code_digest(game)
        if play_digest not in self._in_memory:
            with suppress(OSError, ValueError):  # it can be worked out again
                made_by, decisions = _STORED.validate_json(self._path(play_digest).read_bytes())
                if made_by == code_digest:
                    self._in_memory[play_digest] = decisions
        return self._in_memory.get(play_digest)

    def keep(self, game: Game, play_digest: str, decisions: list[Judged]) -> None:
        with suppress(BoardsimError), self._saved.locked():
            write_file(self._path(play_digest), json.dumps([self._code_digest(game), decisions]))
        self._in_memory[play_digest] = decisions

    def _path(self, play_digest: str) -> Path:
        return self._saved.reviews / f"{play_digest}.json"

    def _code_digest(self, game: Game) -> str:
        """Hashes the game with its cards, players, weights and words, and boardsim's source, which judges the moves."""
        if game not in self._code_digests:
            self._code_digests[game] = Dependencies(game, find_rules(game).digest, _source_digest()).digest
        return self._code_digests[game]


@cache
def _source_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
