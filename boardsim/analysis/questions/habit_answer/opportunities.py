"""Games in which one player takes a note whenever a habit could be followed."""

from dataclasses import dataclass

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.engine.play.note_buffer import GAME, SEAT
from boardsim.experiment.frames import Columns
from boardsim.experiment.tasks import Task
from boardsim.players.observer import FORCED, READINGS, TAKEN

MOST_NOTES = 200_000


@dataclass(frozen=True)
class Opportunities:
    """Its arrays have a row for each chance: a decision at which some moves match the habit, and some do not."""

    games: int
    capped: int
    forced: int
    """Decisions at which every move matched."""
    taken: np.ndarray
    readings: np.ndarray

    def __add__(self, other: "Opportunities") -> "Opportunities":
        rows = [
            np.concatenate(pair)[:MOST_NOTES] for pair in ((self.taken, other.taken), (self.readings, other.readings))
        ]
        return Opportunities(self.games + other.games, self.capped + other.capped, self.forced + other.forced, *rows)

    @property
    def count(self) -> int:
        return len(self.taken)

    @property
    def share(self) -> float:
        """Of the chances, those that the player took."""
        return float(self.taken.mean()) if self.count else 0.0


class Watching(Task[Opportunities]):
    """For a match whose first entrant is an `Observer`."""

    def __init__(self, match: Match) -> None:
        super().__init__([match], match.rotations)

    def play(self, deals: range) -> tuple[Opportunities, list[Columns]]:
        games, notes = self.matches[0].play_and_take_notes(deals)
        chances = notes[notes[:, TAKEN] != FORCED].astype(float)
        capped = int(games["outcome"]["capped"].sum())
        return Opportunities(
            len(games), capped, len(notes) - len(chances), chances[:, TAKEN], chances[:, READINGS:]
        ), []


def wins_of(games: np.ndarray, notes: np.ndarray) -> np.ndarray:
    """For each note, its seat's share of the win in its game."""
    return games["outcome"]["wins"][notes[:, GAME].astype(int), notes[:, SEAT].astype(int)]
