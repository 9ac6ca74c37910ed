"""Turns the games of a `SelfPlayPlayer` into examples to fit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.layout import FLAG, WORD, struct
from boardsim.engine.play.driver_types import GAMES_AT_ONCE
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.frames import columns_of
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import MERIT, Totals, by_deal, merits
from boardsim.learning.notes import (
    ALL_INPUTS,
    BRANCH,
    ENDING,
    GAME,
    GIVEN_UP,
    HAS_STRAYED,
    HEAD,
    IS_OVER,
    LEAD,
    LINE,
    MOVES,
    SEAT,
    TURNS,
    WIN,
)
from boardsim.learning.self_play_player import Instructions

STRAYING = 0.04  # the share of a teacher's moves that are made at random

# A move that the learner made, and how its game ended. The examples of one line of play are together, in
# their order: those of a seat in a game, or those of a fork's branch.
EXAMPLE = struct(
    inputs=WORD,  # where they start in the notes
    active=WORD,  # how many of them are not zero
    ending=WORD,
    branch=WORD,  # for the first example of a branch, its number in its fork, from 1
    is_last=FLAG,  # of its line
    is_over=FLAG,  # its line reached the end of the game, so it has a `win` and a `lead`
    has_strayed=FLAG,  # the learner made a random move since the example before
    given_up="f4",  # by exploring since the example before
    so_far="f4",  # the part of the final lead that is already certain, which the network need not learn
    win="f4",
    lead="f4",
    weight="f4",  # fitting fills in this and the rest
    win_estimate="f4",
    lead_estimate="f4",
    win_target="f4",
    lead_target="f4",
)


class ExampleBatch(NamedTuple):
    notes: np.ndarray
    examples: np.ndarray

    def column(self, column: int) -> np.ndarray:
        """Returns one number from the head of each example's note, such as `TURNS`."""
        return self.notes[self.examples["inputs"] - HEAD + column]


def tally_examples(task: Task, deals: range, instructions: Instructions) -> Tally:
    """Counts the learner's wins, and keeps an `ExampleBatch` for every so many games."""
    (match,) = task.matches
    (info,) = task.infos
    step = GAMES_AT_ONCE // match.rotations  # a note's game is numbered within one batch of so many games
    played = [
        match.play_and_take_notes(deals[start : start + step], instructions.write_to)
        for start in range(0, len(deals), step)
    ]
    rows = columns_of(info, deals.start * match.rotations, np.concatenate([games for games, _ in played]))
    batches = [_examples(match, games, notes.ravel())._asdict() for games, notes in played]
    return Tally(by_deal([info], [rows], [MERIT]), batches)


def examples_in(*played: Totals) -> list[ExampleBatch]:
    return [ExampleBatch(**part) for totals in played for part in totals.rows]


def joined_examples(batches: Sequence[ExampleBatch]) -> np.ndarray:
    """Returns a copy of the batches' examples in one array, whose `inputs` are addresses in the batches' notes."""
    examples = np.concatenate([batch.examples for batch in batches], dtype=EXAMPLE)
    starts = np.repeat([batch.notes.ctypes.data for batch in batches], [len(batch.examples) for batch in batches])
    examples["inputs"] = starts + 4 * examples["inputs"]
    return examples


def _examples(match: Match, games: np.ndarray, notes: np.ndarray) -> ExampleBatch:
    starts = np.flatnonzero(np.isnan(notes))
    active = (np.diff(starts, append=len(notes)) - HEAD) // 2
    game, seat = notes[starts + GAME].astype(int), notes[starts + SEAT].astype(int)
    line = notes[starts + LINE].astype(int)
    order = np.lexsort((line, seat, game))
    starts, game, seat, line = starts[order], game[order], seat[order], line[order]
    examples = np.zeros(len(starts), EXAMPLE)
    examples["inputs"] = starts + HEAD
    examples["active"] = active[order]
    examples["ending"] = notes[starts + ENDING]
    examples["branch"] = notes[starts + BRANCH]
    examples["is_last"] = (np.diff(game * match.players + seat, append=-1) != 0) | (np.diff(line, append=-1) != 0)
    examples["has_strayed"] = notes[starts + HAS_STRAYED]
    examples["given_up"] = notes[starts + GIVEN_UP]
    is_the_game = line == 0
    examples["is_over"] = np.where(is_the_game, 1, notes[starts + IS_OVER])
    wins = np.where(is_the_game, games["outcome"]["wins"][game, seat], notes[starts + WIN])
    examples["win"] = wins if match.aim.is_win else 0.5
    examples["lead"] = np.where(is_the_game, _leads(match, games)[game, seat], notes[starts + LEAD])
    if match.aim.measure == "turns":
        examples["so_far"] = notes[starts + TURNS] * match.aim.sign / match.aim.unit
    return ExampleBatch(notes, examples)


def _leads(match: Match, games: np.ndarray) -> np.ndarray:
    """Returns each seat's points over its rivals' mean. Under another aim than the win, that takes the lead's place."""
    if not match.aim.is_win:
        return merits(match, games)
    scores = games["outcome"]["results"]["score"][:, : match.players] * (-1.0 if match.game.low_score_wins else 1.0)
    teams = np.arange(match.players) % match.teams
    is_rival = teams[:, None] != teams
    return scores - scores @ is_rival / max(is_rival[0].sum(), 1)


def input_count(batches: list[ExampleBatch]) -> int:
    """Returns how many inputs the encoder gives. Refuses examples from which nothing can be learned."""
    counts = {int(count) for batch in batches for count in np.unique(batch.column(ALL_INPUTS))}
    if not any((batch.column(MOVES) > 1).any() for batch in batches):
        raise BoardsimError("There is nothing to learn: the player never has a choice.")
    if len(counts) > 1:
        raise BoardsimError(f"encode must give as many inputs every time, not {min(counts)} and then {max(counts)}.")
    return counts.pop()


def effort(batches: list[ExampleBatch]) -> float:
    """Estimates how many inputs it takes to play these games with a network, and to fit it to them."""
    overhead = 100  # a judgment's fixed cost, in inputs
    passes = 6  # the cost of fitting an example, in judgments
    return sum(float((batch.column(MOVES) + passes) @ (batch.examples["active"] + overhead)) for batch in batches)
