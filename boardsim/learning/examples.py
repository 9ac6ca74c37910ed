"""The pupil's games, turned into examples to fit."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.layout import FLAG, WORD, struct
from boardsim.engine.play.driver_types import GAMES_AT_ONCE
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.frames import Columns
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.tasks import Task
from boardsim.learning.self_play_player import ALL_INPUTS, ENDING, GAME, HEAD, MOVES, SEAT, Instructions

STRAYING = 0.04  # the share of a teacher's moves that are made at random
SHARES = 3600  # whole numbers add up the same, however the deals are cut into batches

# A move that the pupil made, and how its game ended. A seat's examples are in order, and the last says so.
# `inputs` is where they are in the notes, and `active` how many. Fitting fills in the targets.
EXAMPLE = struct(
    inputs=WORD, active=WORD, ending=WORD, is_last=FLAG, win="f4", lead="f4", win_target="f4", lead_target="f4"
)


class ExampleBatch(NamedTuple):
    notes: np.ndarray
    examples: np.ndarray

    def column(self, column: int) -> np.ndarray:
        return self.notes[self.examples["inputs"] - HEAD + column]


@dataclass(frozen=True)
class Experience:
    """`wins` has the pupil's share of each deal's wins, in units of `SHARES`."""

    pages: tuple[ExampleBatch, ...]
    wins: Moments

    def __add__(self, other: "Experience") -> "Experience":
        return Experience(self.pages + other.pages, self.wins + other.wins)


class Lesson(Task[Experience]):
    """The pupil's games at one table."""

    def __init__(self, match: Match) -> None:
        super().__init__([match], match.rotations)
        self.instructions = Instructions(None, STRAYING)

    def play(self, deals: range) -> tuple[Experience, list[Columns]]:
        (match,) = self.matches
        step = GAMES_AT_ONCE // match.rotations  # the notes of one batch number its games
        pages, wins = [], []
        for start in range(0, len(deals), step):
            games, notes = match.play_and_take_notes(deals[start : start + step], self.instructions.write_to)
            pages.append(_page(match, games, notes.ravel()))
            won = (games["outcome"]["wins"] * (games["seating"] == 0))[:, : match.players].sum(axis=1)
            wins.append(won.reshape(-1, match.rotations).mean(axis=1) / match.order.count(0))
        return Experience(tuple(pages), Moments.of(np.rint(np.concatenate(wins) * SHARES)[:, None])), []


def _page(match: Match, games: np.ndarray, notes: np.ndarray) -> ExampleBatch:
    starts = np.flatnonzero(np.isnan(notes))
    active = (np.diff(starts, append=len(notes)) - HEAD) // 2
    game, seat = notes[starts + GAME].astype(int), notes[starts + SEAT].astype(int)
    order = np.lexsort((seat, game))
    starts, game, seat = starts[order], game[order], seat[order]
    scores = games["outcome"]["results"]["score"][:, : match.players].astype(float)
    leads = scores - (scores.sum(axis=1, keepdims=True) - scores) / max(match.players - 1, 1)
    examples = np.zeros(len(starts), EXAMPLE)
    examples["inputs"], examples["active"], examples["ending"] = starts + HEAD, active[order], notes[starts + ENDING]
    examples["is_last"] = np.diff(game * match.players + seat, append=-1) != 0
    examples["win"] = games["outcome"]["wins"][game, seat]
    examples["lead"] = leads[game, seat] * (-1 if match.game.low_score_wins else 1)
    return ExampleBatch(notes, examples)


def input_count(pages: list[ExampleBatch]) -> int:
    counts = {int(count) for page in pages for count in np.unique(page.column(ALL_INPUTS))}
    if not counts:
        raise BoardsimError("There is nothing to learn: the player never has a choice.")
    if len(counts) > 1:
        raise BoardsimError(f"encode must give as many inputs every time, not {min(counts)} and then {max(counts)}.")
    return counts.pop()


def effort(pages: list[ExampleBatch]) -> float:
    """About how many inputs it takes to play these games with a network, and to fit it to them."""
    overhead, passes = 100, 6
    return sum(float((page.column(MOVES) + passes) @ (page.examples["active"] + overhead)) for page in pages)
