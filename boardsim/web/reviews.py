"""Reviews saved games in the background, and keeps what that found beside them."""

import json
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import pydantic

from boardsim.analysis.coaching.records import GameRecord, PlayedGame, read_record
from boardsim.analysis.coaching.review import Judged, Review, judge
from boardsim.compiler.dependencies import Dependencies
from boardsim.errors import BoardsimError
from boardsim.files.outputs import write_file
from boardsim.present.svg import pieces_of
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import html, picture
from boardsim.web.workers import Worker

_STORED = pydantic.TypeAdapter(tuple[str, list[Judged]])


class Reviews:
    """The page asks again until it gets more than the `progress`, from 0 to 1."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved, self._worker = saved, Worker()
        self._jobs: dict[str, Future[list[Judged]]] = {}
        self._progress: dict[str, float] = {}

    def review(self, name: str) -> dict[str, Any]:
        played = self._saved.read(name)
        decisions = self._decisions(name, played.record)
        if isinstance(decisions, float):
            return {"progress": decisions}
        found = Review(played, decisions)
        mistakes = [
            {"number": each.number, "caption": html([caption]), "picture": picture(seen)}
            for each, (caption, seen) in zip(found.mistakes, found.shown_mistakes(), strict=True)
        ]
        shown = {"summary": html(found.summary()), "graph": "".join(pieces_of(found.graph())), "mistakes": mistakes}
        return shown | {"file": str(self._saved.path(name))}

    def drill(self) -> dict[str, Any]:
        """Returns the mistakes of all finished games, the costliest first."""
        mistakes, shares = [], []
        for name in self._saved.names():
            with suppress(BoardsimError):  # the first screen says what is wrong with it
                if (record := read_record(self._saved.path(name))).winners is not None:
                    found = self._decisions(name, record)
                    shares.append(found if isinstance(found, float) else 1.0)
                    mistakes += [] if isinstance(found, float) else [(name, each) for each in found if each.is_mistake]
        if min(shares, default=1.0) < 1:
            return {"progress": sum(shares) / len(shares)}
        mistakes.sort(key=lambda pair: -pair[1].lost)
        return {"positions": [{"name": name, "number": each.number} for name, each in mistakes]}

    def _decisions(self, name: str, record: GameRecord) -> list[Judged] | float:
        key = Dependencies(record.model_dump_json(), version("boardsim")).digest
        path = self._saved.reviews / f"{name}.json"
        with suppress(OSError, ValueError):  # it can be worked out again
            stored_for, decisions = _STORED.validate_json(path.read_bytes())
            if stored_for == key:
                return decisions
        if key not in self._jobs:
            game, own, self._progress[key] = self._saved.game(record.game), record.model_copy(deep=True), 0.0

            def advance(share: float) -> None:
                self._progress[key] += share

            def work() -> list[Judged]:
                decisions = judge(PlayedGame(game, own, self._saved.path(name)), advance)
                with suppress(BoardsimError):
                    write_file(path, json.dumps([key, decisions]))
                return decisions

            self._jobs[key] = self._worker.start(work)
        return self._jobs[key].result() if self._jobs[key].done() else min(self._progress[key], 0.99)
