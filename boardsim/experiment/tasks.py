"""A task says which line-ups are to play which deals, and what to count of their games."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.play.match import Match
from boardsim.experiment.frames import Columns, RunInfo, columns_of
from boardsim.experiment.totals import Key, by_deal
from boardsim.habits.shared_games import SharedGames


class Tally(NamedTuple):
    """Holds the counts of one batch, and any rows that it keeps.

    `by_deal` has whole numbers, so that they add up to the same `Totals` however the deals are batched.
    """

    by_deal: Mapping[Key, np.ndarray]
    rows: Sequence[Columns] = ()


def tally_games(task: "Task", deals: range, measures: Sequence[str] | None = None) -> Tally:
    """Counts every measure of every entrant. With `measures`, it counts only those of each line-up's first entrant."""
    rows = [
        columns_of(info, deals.start * match.rotations, games)
        for match, info, games in zip(task.matches, task.infos, task.prepare().play(deals), strict=True)
    ]
    return Tally(by_deal(task.infos, rows, measures), rows if task.keeps_rows else ())


def capped_games(games: np.ndarray, deals: range, lineup: int = 0) -> dict[Key, np.ndarray]:
    """Returns the entry that every tally needs for the games that hit the turn cap."""
    return {(lineup, "capped", 0): games["outcome"]["capped"].reshape(len(deals), -1).sum(axis=1)}


@dataclass(eq=False)
class Task:
    """Names line-ups and their deals.

    Each batch is played by `tally(task, deals, *arguments)`, with plain data as arguments.
    """

    matches: Sequence[Match]
    deals: range
    tally: Callable[..., Tally] = tally_games
    arguments: tuple[object, ...] = ()
    _: KW_ONLY
    keeps_rows: bool = False
    """Whether its batches bring back a row for each game or decision. If so, they must not pile up unread."""
    games_per_deal: int = 0
    """By default, one for each rotation of each line-up."""
    batch_size: int = field(init=False)
    """Deals in the next batch. It follows the measured speed, and never changes a result."""

    def __post_init__(self) -> None:
        # This is set from the start, since adding an attribute would upset another thread that is pickling the task.
        self.batch_size = 1
        self._shared: SharedGames | None = None
        self._kept: dict[Hashable, object] = {}
        self.infos = [RunInfo.of(match) for match in self.matches]
        self.games_per_deal = self.games_per_deal or sum(match.rotations for match in self.matches)

    @property
    def digest(self) -> str:
        """A hash of all that decides its result."""
        lineups = [(match.identity, match.order, match.reseats, match.aim) for match in self.matches]
        return Dependencies(self.deals, lineups, self.tally.__code__, self.arguments, self.keeps_rows).digest

    def prepare(self) -> SharedGames:
        """Compiles, or loads, all that its games need."""
        if self._shared is None:
            for match in self.matches:
                match.prepare()
            self._shared = SharedGames(self.matches)
        return self._shared

    def play(self, deals: range) -> Tally:
        """Plays one batch. Whatever the tally has `remembered` is kept for the task's later batches, on any thread."""
        with cache_scope(self._kept):
            return self.tally(self, deals, *self.arguments)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_shared": None, "_kept": {}}  # they hold addresses in this process

    def abandon(self) -> None:
        """Stops the games that are being played for this task."""
        for match in self.matches:
            match.watch.abandon()
