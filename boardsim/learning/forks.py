"""Forks a game of the learner's: a few moves of one decision are each played a little further.

The branches meet the same cards and luck, so they show how the moves differ far more clearly than separate games do.
They also teach the network what comes of moves that it would not play.

They start from the game's true state, though each player still sees only its view. A world that is sampled from the
view would deal the rivals better cards than those that they have really kept.
"""

from collections.abc import Callable

import numpy as np

from boardsim.compiler.primitives import address_of, copy_play, recast
from boardsim.compiler.records import Record
from boardsim.engine.model.aim import Aim
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.memory import memory_of
from boardsim.engine.model.random_streams import random_below, random_bits
from boardsim.engine.play.driver import MOST_DECISIONS_IN_A_TURN, best_move, play_move, settle
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.rollouts import begin_rollout, is_rival, measure_reader, set_start
from boardsim.learning.notes import note_the_end

BEST_MOVES = 3  # that a fork tries, besides any random ones
HORIZON = 2  # the learner's own turns, after which its network says how a branch stands
NO_MOVE = -1
FinalLead = Callable[[Record], float]


def forking(layout: Layout, aim: Aim) -> Callable[[Record, Record], None]:
    """Makes `fork(slot, workspace)`, for a slot whose moves have the network's scores. It changes those scores."""
    true_state = _true_state_finder(layout)
    final_lead = _lead_over_the_mean if aim.is_win else _merit_by(aim)

    def play_branch(slot: Record, workspace: Record, move: int, branch: int) -> None:
        workspace.lines += 1
        workspace.line = workspace.lines
        workspace.branch = branch
        workspace.forced_move = move
        begin_rollout(workspace, slot.menu.moves[:0])
        workspace.table.seats[workspace.start.mover].slots[0].game = slot.game
        _play_past_the_horizon(workspace)
        if workspace.table.state.over and workspace.branch == 0:  # which shows that it has taken a note
            settle(workspace.table.routines, workspace.table.state, workspace.outcome)
            note_the_end(workspace, workspace.outcome.wins[workspace.start.mover], final_lead(workspace))

    def fork(slot: Record, workspace: Record) -> None:
        has_strayed, given_up = workspace.has_strayed, workspace.given_up
        workspace.has_strayed, workspace.given_up = False, 0.0
        set_start(workspace, slot.routines, slot.state, memory_of(slot.state))
        copy_play(workspace.world, true_state(slot))
        workspace.random_state = random_bits(slot)
        for branch in range(1, BEST_MOVES + workspace.random_branches + 1):
            move = best_move(slot, slot) if branch <= BEST_MOVES else _any_untried(slot)
            if slot.scores[move] == -np.inf:
                break
            _strike_out(slot, slot.scores[move])
            play_branch(slot, workspace, move, branch)
        workspace.line = workspace.branch = 0
        workspace.has_strayed, workspace.given_up = has_strayed, given_up

    return fork


def _true_state_finder(layout: Layout) -> Callable[[Record], Record]:
    """Makes a function that returns the state of the table at which the mover's slot lies."""
    types = driver_types(layout)
    table_type, seat_size = types.table, types.seat.itemsize
    assert table_type.fields and types.seat.fields
    first_slot = table_type.fields["seats"][1] + types.seat.fields["slots"][1]

    def true_state(slot: Record) -> Record:
        return recast(address_of(slot) - first_slot - slot.state.mover * seat_size, table_type).state

    return true_state


def _any_untried(slot: Record) -> int:
    """Returns a random move that has not been struck out, or if there is none, any move."""
    start = random_below(slot, slot.menu.count)
    for step in range(slot.menu.count):
        if slot.scores[(start + step) % slot.menu.count] > -np.inf:
            return (start + step) % slot.menu.count
    return start


def _strike_out(slot: Record, score: float) -> None:
    """Strikes out every move with this score: an equal score means another way to the same position."""
    for index in range(slot.menu.count):
        if slot.scores[index] == score:
            slot.scores[index] = -np.inf


def _play_past_the_horizon(workspace: Record) -> None:
    """Plays to the end, or until the learner has taken a note `HORIZON` of its turns later."""
    table, turn, left = workspace.table, workspace.start.turns, HORIZON
    for _ in range(table.routines.max_turns * MOST_DECISIONS_IN_A_TURN):
        if table.state.over:
            return
        if table.state.mover == workspace.start.mover and table.state.turns != turn:
            turn, left = table.state.turns, left - 1
        written = workspace.note_buffer.written
        play_move(table)
        if left <= 0 and workspace.note_buffer.written > written:
            return
    raise ValueError("the game goes on without counting its turns")


def _lead_over_the_mean(workspace: Record) -> float:
    """Returns the mover's points over its rivals' mean, as `examples.py` works it out for whole games."""
    results = workspace.outcome.results
    total = rivals = 0
    for seat in range(workspace.start.players):
        if is_rival(workspace, seat):
            total += results[seat].score
            rivals += 1
    return workspace.direction * (results[workspace.start.mover].score - total / max(rivals, 1))


def _merit_by(aim: Aim) -> FinalLead:
    measure = measure_reader(aim)
    factor = aim.sign / aim.unit

    def merit(workspace: Record) -> float:
        return factor * measure(workspace.outcome, workspace.start.mover)

    return merit
