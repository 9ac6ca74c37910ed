"""Running totals of a few whole numbers for each game."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.experiment.frames import Columns
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.tasks import Task


@dataclass(frozen=True)
class Tallies:
    moments: Moments
    games: int
    capped: int

    def __add__(self, other: "Tallies") -> "Tallies":
        return Tallies(self.moments + other.moments, self.games + other.games, self.capped + other.capped)


class Tallying(Task[Tallies]):
    """For tables at which everyone plays alike, so that a deal is one game at each."""

    def __init__(self, *matches: Match) -> None:
        super().__init__(matches, len(matches))

    @abstractmethod
    def tally(self, deals: range) -> tuple[list[np.ndarray], np.ndarray]:
        """Columns with a number for each deal, and which games were capped."""

    def play(self, deals: range) -> tuple[Tallies, list[Columns]]:
        columns, capped = self.tally(deals)
        return Tallies(Moments.of(np.column_stack(columns)), capped.size, int(capped.sum())), []
