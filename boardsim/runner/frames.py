"""Played games as columns, with a row for each game and seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from boardsim.engine.match import Match
from boardsim.errors import BoardsimError

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("game_id", "deal", "seat", "strategy", "score", "win", "capped", "turns")
Columns = Mapping[str, np.ndarray]
"""The frame's columns, with `strategy` as an index into the design's labels."""


@dataclass(frozen=True)
class Design:
    """What a run's rows mean, in plain data: enough to read them without the game or the strategies."""

    game: str
    title: str
    low_score_wins: bool
    rules: dict[str, Any]
    rules_text: str
    players: int
    seed: int
    labels: list[str]
    order: list[int]
    rotations: int
    measures: list[str]

    @classmethod
    def of(cls, match: Match) -> Self:
        game, rules = match.game, match.rules
        return cls(
            game.name,
            game.title,
            game.low_score_wins,
            rules.options,
            str(rules),
            match.players,
            match.seed,
            match.labels,
            match.order,
            match.rotations,
            list(game.layout.measures),
        )


def columns_of(design: Design, first: int, games: np.ndarray) -> Columns:
    """The rows of consecutive games, from the one whose id is `first`."""
    players, outcome = design.players, games["outcome"]

    def each_seat(values: np.ndarray) -> np.ndarray:
        return values[:, :players].flatten()

    return {
        "game_id": np.arange(first, first + len(games)).repeat(players),
        "deal": games["deal"].repeat(players),
        "seat": np.tile(np.arange(1, players + 1, dtype=np.int32), len(games)),
        "strategy": each_seat(games["seating"]),
        "score": each_seat(outcome["results"]["score"]),
        "win": each_seat(outcome["wins"]),
        "capped": outcome["capped"].repeat(players),
        "turns": outcome["turns"].repeat(players),
        **{name: each_seat(outcome["results"][name]) for name in design.measures},
    }


def frame_of(design: Design, parts: Sequence[Columns]) -> "pd.DataFrame":
    import pandas as pd

    columns: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    columns["strategy"] = pd.Categorical.from_codes(columns["strategy"], design.labels)
    return pd.DataFrame(columns, copy=False)


def check_fits(design: Design, games: int, advice: str) -> None:
    """A frame's parts and the whole exist together for a moment, hence the factor of two."""
    check_memory(2 * games * design.players * (41 + 4 * len(design.measures)), f"The frame of {games:,} games", advice)


def check_memory(needed: int, what: str, advice: str) -> None:
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if needed > free:
        raise BoardsimError(
            f"{what} needs about {needed / 1e9:,.1f} GB of memory, but {free / 1e9:,.1f} GB is free. {advice}"
        )
