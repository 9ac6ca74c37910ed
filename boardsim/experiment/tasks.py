"""What there is to play: a task, and the deals to play it on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.play.match import Match
from boardsim.experiment.frames import Columns, RunInfo, columns_of
from boardsim.experiment.storage.saved_tasks import SavedTasks
from boardsim.experiment.totals import Totals


class Summable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


Sum = TypeVar("Sum", bound=Summable)
"""What a task's deals add up to: `Totals` for line-ups, or bare `Moments`."""


def plus(so_far: Sum | None, more: Sum) -> Sum:
    """Totals have no zero, since their shape comes with the first batch."""
    return more if so_far is None else so_far + more


class Task(ABC, Generic[Sum]):
    """Something to do for each of many deals, whose totals can be added up."""

    keep_rows = False

    def __init__(self, matches: Sequence[Match], games_per_deal: int) -> None:
        self.matches = matches
        self.games_per_deal = games_per_deal
        self.batch_size = 1
        """Deals in the next batch. It follows the measured speed, and never changes a result."""

    @abstractmethod
    def play(self, deals: range) -> tuple[Sum, list[Columns]]:
        """The totals, and any rows that are to be kept."""

    def recall(self, book: SavedTasks, deals: range) -> Sum | None:
        """The totals that `note` kept for these deals, if any."""
        return None

    def note(self, book: SavedTasks, deals: range, totals: Sum) -> None:
        """Keep finished totals. A task that cannot say what decides them keeps none."""

    def abandon(self) -> None:
        for match in self.matches:
            match.watch.abandon()


class Trial(Task[Totals]):
    """Line-ups that play the same deals. With `keep_rows`, its batches bring back every row as well as totals."""

    def __init__(self, *matches: Match, keep_rows: bool = False) -> None:
        super().__init__(matches, sum(match.rotations for match in matches))
        self.infos = [RunInfo.of(match) for match in matches]
        self.keep_rows = keep_rows

    def play(self, deals: range) -> tuple[Totals, list[Columns]]:
        rows = [
            columns_of(info, deals.start * match.rotations, match.play(deals.start, deals.stop))
            for match, info in zip(self.matches, self.infos, strict=True)
        ]
        return self.totals_of(rows), rows if self.keep_rows else []

    def totals_of(self, rows: list[Columns]) -> Totals:
        return Totals.of(self.infos, rows)

    def recall(self, book: SavedTasks, deals: range) -> Totals | None:
        return book.recall(self.digest(deals), self.infos)

    def note(self, book: SavedTasks, deals: range, totals: Totals) -> None:
        book.note(self.digest(deals), totals)

    def digest(self, deals: range) -> str:
        return Dependencies(deals, [(match.identity, match.order) for match in self.matches]).digest


class Work(NamedTuple, Generic[Sum]):
    task: Task[Sum]
    deals: range
