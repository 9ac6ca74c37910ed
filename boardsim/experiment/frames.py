"""Turns played games into columns, with a row for each game and seat."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from boardsim.engine.model.aim import WIN, Aim
from boardsim.engine.play.match import Match
from boardsim.english import count

if TYPE_CHECKING:
    import pandas as pd

Columns = Mapping[str, np.ndarray]
"""The frame's columns, with `strategy` as an index into the design's labels."""
Sink = Callable[[Columns], None]
"""Takes rows as they are played."""


@dataclass(frozen=True)
class RunInfo:
    """Says what a run's rows mean, in plain data: enough to read them without the game or the strategies."""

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
    teams: int | None = None
    """As in `Game`."""
    aim: Aim = WIN

    @classmethod
    def of(cls, match: Match) -> Self:
        game, rules = match.game, match.rules
        return cls(
            game=game.name,
            title=game.title,
            low_score_wins=game.low_score_wins,
            rules=rules.options,
            rules_text=str(rules),
            players=match.players,
            seed=match.seed,
            labels=match.labels,
            order=match.order,
            rotations=match.rotations,
            measures=list(game.layout.measures),
            teams=game.teams,
            aim=match.aim,
        )

    @property
    def sides(self) -> int:
        """The number of teams. A player without partners counts as a team."""
        return self.teams or self.players

    @property
    def fair_share(self) -> float | None:
        """The win rate of each team if all play alike, or None if that is not known without playing."""
        return 1 / self.sides if self.sides > 1 and self.aim.is_win else None

    def __str__(self) -> str:
        return f"{self.title}, {count(self.players, 'player')}, {self.rules_text}"

    def frame_bytes(self, games: int) -> int:
        """Returns the memory that a frame of so many games takes."""
        return games * self.players * (41 + 4 * len(self.measures))


def columns_of(info: RunInfo, first: int, games: np.ndarray) -> Columns:
    """Returns the rows of consecutive games, from the one whose id is `first`."""
    players = info.players
    outcome = games["outcome"]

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
        **{name: each_seat(outcome["results"][name]) for name in info.measures},
    }


class Rows:
    """Gathers batches of rows in arrays of their final size, which takes half the memory of joining them at the end."""

    def __init__(self, info: RunInfo, games: int) -> None:
        self._room = games * info.players
        self._filled = 0
        self._columns: dict[str, np.ndarray] = {}

    def add(self, columns: Columns) -> None:
        if not self._columns:
            self._columns = {name: np.empty(self._room, values.dtype) for name, values in columns.items()}
        stop = self._filled + len(columns["deal"])
        for name, values in columns.items():
            self._columns[name][self._filled : stop] = values
        self._filled = stop

    def columns(self) -> Columns:
        return {name: values[: self._filled] for name, values in self._columns.items()}


def joined(parts: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def frame_of(labels: Sequence[str], columns: Columns) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame({**columns, "strategy": pd.Categorical.from_codes(columns["strategy"], labels)}, copy=False)
