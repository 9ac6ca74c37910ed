"""Turns the games of a `SelfPlayPlayer` into examples to fit."""

from typing import NamedTuple

import numpy as np

from boardsim.engine.model.layout import FLAG, WORD, struct
from boardsim.engine.play.driver_types import GAMES_AT_ONCE
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.frames import columns_of
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import MERIT, Totals, by_deal, merits
from boardsim.learning.self_play_player import (
    ALL_INPUTS,
    ENDING,
    GAME,
    GIVEN_UP,
    HAS_STRAYED,
    HEAD,
    MOVES,
    SEAT,
    TURNS,
    Instructions,
)

STRAYING = 0.04  # the share of a teacher's moves that are made at random

# A move that the learner made, and how its game ended. A seat's examples in a game are in the order of play.
EXAMPLE = struct(
    inputs=WORD,  # where they start in the notes
    active=WORD,  # how many of them are not zero
    ending=WORD,
    is_last=FLAG,  # of its seat in its game
    has_strayed=FLAG,  # the learner made a random move since the example before
    given_up="f4",  # by exploring since the example before
    so_far="f4",  # the part of the final lead that is already certain, which the network need not learn
    win="f4",
    lead="f4",
    win_target="f4",  # fitting fills in the two targets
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


def _examples(match: Match, games: np.ndarray, notes: np.ndarray) -> ExampleBatch:
    starts = np.flatnonzero(np.isnan(notes))
    active = (np.diff(starts, append=len(notes)) - HEAD) // 2
    game, seat = notes[starts + GAME].astype(int), notes[starts + SEAT].astype(int)
    order = np.lexsort((seat, game))
    starts, game, seat = starts[order], game[order], seat[order]
    examples = np.zeros(len(starts), EXAMPLE)
    examples["inputs"] = starts + HEAD
    examples["active"] = active[order]
    examples["ending"] = notes[starts + ENDING]
    examples["is_last"] = np.diff(game * match.players + seat, append=-1) != 0
    examples["has_strayed"] = notes[starts + HAS_STRAYED]
    examples["given_up"] = notes[starts + GIVEN_UP]
    examples["win"] = games["outcome"]["wins"][game, seat] if match.aim.is_win else 0.5
    examples["lead"] = _leads(match, games)[game, seat]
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
