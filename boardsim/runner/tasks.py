"""What there is to play: a task, and the deals to play it on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from boardsim.engine.jit.reach import Reach
from boardsim.engine.play.match import Match
from boardsim.runner.frames import Columns, Design, columns_of
from boardsim.runner.totals import Totals


class Task(ABC):
    """Something to do for each of many deals, whose totals can be added up."""

    keep_rows = False

    def __init__(self, matches: Sequence[Match], games_per_deal: int) -> None:
        self.matches, self.games_per_deal = matches, games_per_deal
        self.batch_size = 1
        """Deals in the next batch. It follows the measured speed, and never changes a result."""

    @abstractmethod
    def play(self, deals: range) -> tuple[Any, list[Columns]]:
        """The totals, and any rows that are to be kept."""

    def abandon(self) -> None:
        for match in self.matches:
            match.watch.abandon()


class Trial(Task):
    """Line-ups that play the same deals. With `keep_rows`, its batches bring back every row as well as totals."""

    def __init__(self, *matches: Match, keep_rows: bool = False) -> None:
        super().__init__(matches, sum(match.rotations for match in matches))
        self.designs, self.keep_rows = [Design.of(match) for match in matches], keep_rows

    def play(self, deals: range) -> tuple[Totals, list[Columns]]:
        rows = [
            columns_of(design, deals.start * match.rotations, match.play(deals.start, deals.stop))
            for match, design in zip(self.matches, self.designs, strict=True)
        ]
        return Totals.of(self.designs, rows), rows if self.keep_rows else []

    def digest(self, deals: range) -> str:
        return Reach(deals, [(match.identity, match.order) for match in self.matches]).digest


class Work(NamedTuple):
    task: Task
    deals: range
