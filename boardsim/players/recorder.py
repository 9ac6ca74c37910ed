"""A player that plays as its base does, and notes its decisions with their terms and any player's scores."""

from collections.abc import Sequence

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import random_below, random_fraction
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.note_buffer import begin_note, write
from boardsim.habits.expressions import Node
from boardsim.habits.interpreter import find_matches, is_match, value_of
from boardsim.habits.lines import Habit
from boardsim.habits.scoring import LOWEST_SCORE
from boardsim.players.wrapper import BASE, Wrapper, ask_advisor, ask_base

# A note is about one move. These are its columns, after the game and the seat.
TURN = 2
RANK = 3  # the note's number within its decision
FITS = 4  # whether the move fits the habit
TOSS = 5  # whether a coin said to follow the habit
OUTLOOK = 6  # the last advisor's best score
OPINIONS = 7  # how far the move is below the best, for the base and then for each advisor. The terms come last.


def _record(slot: Record, workspace: Record) -> None:
    ask_base(slot, workspace)
    if random_fraction(slot) >= workspace.share or (slot.menu.count == 1 and not workspace.notes_forced):
        return
    fitting = find_matches(slot, workspace, workspace.habits[0]) if workspace.habit_count else 0
    if workspace.habit_count and not fitting:
        return
    for number in range(1, workspace.advisor_count + 1):
        ask_advisor(slot, workspace, number)
    show_moves(slot)
    best_fitting, best_other = _best_scores(slot, workspace, fitting)
    toss = workspace.tosses and random_below(slot, 2) == 1
    rank = 0
    for index in range(slot.menu.count):
        fits = is_match(workspace, fitting, index)
        if workspace.opinions[BASE, index] >= (best_fitting if fits else best_other):
            _write_note(slot, workspace, index, rank, fits=fits, toss=toss)
            rank += 1
        if workspace.tosses and fitting < slot.menu.count:
            slot.scores[index] = max(slot.scores[index], LOWEST_SCORE) if fits == toss else -np.inf


def _best_scores(slot: Record, workspace: Record, fitting: int) -> tuple[float, float]:
    """Returns the base's best score among the moves that fit the habit, and among the others.

    Without a habit both are minus infinity, so that every move is noted.
    """
    best_fitting = best_other = -np.inf
    if fitting:
        for index in range(slot.menu.count):
            if is_match(workspace, fitting, index):
                best_fitting = max(best_fitting, workspace.opinions[BASE, index])
            else:
                best_other = max(best_other, workspace.opinions[BASE, index])
    return best_fitting, best_other


def _write_note(slot: Record, workspace: Record, index: int, rank: int, *, fits: bool, toss: bool) -> None:
    buffer, opinions = workspace.note_buffer, workspace.opinions
    begin_note(buffer, slot)
    write(buffer, slot.state.turns)
    write(buffer, rank)
    write(buffer, int(fits))
    write(buffer, int(toss))
    write(buffer, opinions[workspace.advisor_count, : slot.menu.count].max())
    for row in range(workspace.advisor_count + 1):
        score = opinions[row, index]
        best = opinions[row, : slot.menu.count].max()
        write(buffer, 0.0 if score == best else score - best)
    for number in range(workspace.terms):
        write(buffer, value_of(slot, workspace, number, index))


class DecisionRecorder(Wrapper):
    """Notes every move of a `share` of its decisions, picked at random.

    With a `habit`, it notes only decisions at which a move fits, and only the best moves that do and that do not.
    With `tosses`, a coin decides between those two. With `notes_forced`, it also notes a move that is the only one.
    """

    score_moves = staticmethod(_record)

    def __init__(
        self,
        base: Player,
        terms: Sequence[Node],
        *,
        advisors: Sequence[Player] = (),
        habit: Habit | None = None,
        share: float = 1.0,
        tosses: bool = False,
        notes_forced: bool = False,
    ) -> None:
        super().__init__(base, share=float(share), terms=len(terms), tosses=tosses, notes_forced=notes_forced)
        self.terms = tuple(terms)
        self.advisors = tuple(advisors)
        self.habits = [habit] if habit else []
        self.note_width = OPINIONS + 1 + len(advisors) + len(terms)
