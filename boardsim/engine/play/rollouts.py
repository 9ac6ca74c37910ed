"""Plays on from a position, in worlds sampled from what the mover knows. `search` and the judge both use it."""

from collections.abc import Callable, Sequence

import numpy as np

from boardsim.compiler.primitives import copy, copy_play
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.aim import Aim
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, Layout, struct
from boardsim.engine.model.memory import MEMORY, copy_memory, memory_of
from boardsim.engine.model.random_streams import SEATS, SHUFFLES, branch
from boardsim.engine.play.driver import (
    MOST_DECISIONS_IN_A_TURN,
    advance,
    determinize,
    list_moves,
    movers_slot,
    pick,
    play_move,
    play_out,
    score_moves,
    settle,
    take_seat,
)
from boardsim.engine.play.driver_types import PLAYER, driver_types
from boardsim.engine.play.seated import Seated


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out a rollout's memory.

    `start` is the view. From there `base` plays the mover's team, and each other seat is played by its entry in
    `rivals`. The mover has the `memory` that it had before this decision, and the rest have none. With a `horizon`, a
    rollout stops when the mover is to begin that many turns later, and the `judge` says how the game stands.

    `direction` is -1 where a low score wins, and else 1.
    """
    types = driver_types(layout)
    return struct(
        table=types.table,
        start=layout.state,
        world=layout.state,
        outcome=types.outcome,
        memory=MEMORY,
        base=PLAYER,
        rivals=(PLAYER, layout.max_players),
        judge=PLAYER,
        horizon=WORD,
        random_state=WORD,
        direction=WORD,
        spare_step=types.step,
        **more,
    )


class RolloutCast:
    """Seats the players of a rollout in a workspace, and keeps their memory alive. `rivals` has one for each seat."""

    def __init__(
        self, workspace: Record, game: Game, base: Seated, rivals: Sequence[Seated], judge: Seated | None
    ) -> None:
        self._workspace = workspace
        self.base = base
        self._seated = [base, *rivals]
        workspace.direction = -1 if game.low_score_wins else 1
        copy(workspace.base, base.record)
        for seat, rival in enumerate(rivals):
            copy(workspace.rivals[seat], rival.record)
        if judge:
            copy(workspace.judge, judge.record)
            self._seated.append(judge)

    @property
    def mover(self) -> Seated:
        """Whoever is to move in the rollout."""
        table = self._workspace.table
        parameters = table.seats[table.state.mover].player.parameters
        return next((player for player in self._seated if player.record.parameters == parameters), self.base)

    @property
    def keeps_state(self) -> bool:
        return any(player.keeps_state for player in self._seated)

    def cause(self, error: Exception) -> BaseException:
        """Returns why a rollout failed, as Python would have raised it."""
        table = self._workspace.table
        return self.mover.cause(movers_slot(table), error) if table.thinking else error

    def abandon(self) -> None:
        self._workspace.table.abandoned = True
        for player in self._seated:
            player.abandon()


def set_start(workspace: Record, routines: Record, view: Record, memory: Record) -> None:
    copy_memory(workspace.memory, memory)
    copy(workspace.start, view)
    copy(workspace.table.routines, routines)
    copy(workspace.world, view)
    copy(workspace.table.state, view)


def sample_world(workspace: Record, random_state: int) -> None:
    """Deals one world that fits the view (determinization).

    Every move that is tried in it meets the same cards and luck.
    """
    workspace.random_state = random_state
    copy_play(workspace.world, workspace.start)
    determinize(workspace.table.routines, workspace.world, branch(random_state, SHUFFLES))


def try_moves(workspace: Record, moves: Records) -> float:
    """Returns the mover's share of the win after some moves of its turn, or its chance to win at the horizon."""
    table = workspace.table
    begin_rollout(workspace, moves)
    if workspace.horizon:
        _play_to_horizon(workspace)
    else:
        play_out(table, workspace.spare_step, 0)
    settle(table.routines, table.state, workspace.outcome)
    return workspace.outcome.wins[workspace.start.mover] if table.state.over else _judged(workspace)


def begin_rollout(workspace: Record, moves: Records) -> None:
    """Seats the players in the sampled world, and makes the mover's first moves."""
    table = workspace.table
    copy_play(table.state, workspace.world)
    for seat in range(table.state.players):
        player = workspace.rivals[seat] if is_rival(workspace, seat) else workspace.base
        take_seat(table, seat, player, branch(workspace.random_state, SEATS + seat))
    mover = table.seats[workspace.start.mover]
    copy_memory(memory_of(mover.slots[0].state), workspace.memory)
    for index in range(len(moves)):
        if mover.player.sees_all:  # it is shown the decisions that are made for it
            list_moves(table.routines, table.state, mover.slots[0].menu)
            pick(table, mover)
        advance(table.routines, table.state, moves[index])


def is_rival(workspace: Record, seat: int) -> bool:
    return (seat - workspace.start.mover) % (workspace.table.routines.teams or workspace.start.players) != 0


def _play_to_horizon(workspace: Record) -> None:
    table, turn, left = workspace.table, workspace.start.turns, workspace.horizon
    for _ in range(table.routines.max_turns * MOST_DECISIONS_IN_A_TURN):
        if table.state.mover == workspace.start.mover and table.state.turns != turn:
            turn, left = table.state.turns, left - 1
        if table.state.over or left == 0:
            return
        play_move(table)
    raise ValueError("the game goes on without counting its turns")


def _judged(workspace: Record) -> float:
    """Returns the judge's chance for the mover's best move."""
    table, seat = workspace.table, workspace.table.seats[workspace.start.mover]
    slot, best = seat.slots[0], 0.0
    take_seat(table, workspace.start.mover, workspace.judge, 0)
    list_moves(table.routines, table.state, slot.menu)
    score_moves(table, seat)
    table.thinking = False
    for index in range(slot.menu.count):
        best = max(best, slot.scores[index])
    return best


def final_lead(workspace: Record) -> float:
    """Returns the mover's points over the best rival's, or with none its points, where the last rollout stopped."""
    results, best = workspace.outcome.results, -np.inf
    for seat in range(workspace.start.players):
        if is_rival(workspace, seat):
            best = max(best, workspace.direction * results[seat].score)
    return workspace.direction * results[workspace.start.mover].score - (best if best > -np.inf else 0.0)


def measure_reader(aim: Aim) -> Callable[[Record, int], float]:
    """Makes `measure(outcome, seat)`, which returns what a seat has of the measure of an aim other than the win."""
    name = aim.measure

    def turns(outcome: Record, seat: int) -> float:
        return float(outcome.turns)

    def of_the_result(outcome: Record, seat: int) -> float:
        return float(outcome.results[seat][name])

    return turns if name == "turns" else of_the_result
