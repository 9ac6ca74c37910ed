"""Plays a position out to the end, in worlds sampled from what the mover knows. Search and advice both use it."""

import numpy as np

from boardsim.compiler.primitives import copy, copy_play
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD, Layout, struct
from boardsim.engine.model.random_streams import SEATS, SHUFFLES, branch
from boardsim.engine.play.driver import advance, determinize, play_out, settle, take_seat
from boardsim.engine.play.driver_types import PLAYER, driver_types


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out a rollout's memory.

    `start` is the view, and from there `base` plays the mover's seat and `field` the others.

    `direction` is -1 where a low score wins, and else 1.
    """
    space = driver_types(layout)
    members = {"table": space.table, "start": layout.state, "world": layout.state, "base": PLAYER, "field": PLAYER}
    return struct(**members, random_state=WORD, direction=WORD, outcome=space.outcome, spare_step=space.step, **more)


def set_start(workspace: Record, routines: Record, view: Record) -> None:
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


def try_move(workspace: Record, move: Record) -> float:
    """Returns the mover's share of the win after `move`."""
    table = workspace.table
    copy_play(table.state, workspace.world)
    for seat in range(table.state.players):
        player = workspace.base if seat == workspace.start.mover else workspace.field
        take_seat(table, seat, player, branch(workspace.random_state, SEATS + seat))
    advance(table.routines, table.state, move)
    play_out(table, workspace.spare_step, 0)
    settle(table.routines, table.state, workspace.outcome)
    return workspace.outcome.wins[workspace.start.mover]


def final_lead(workspace: Record) -> float:
    """Returns the mover's points over the best rival's, in the game that was played out last."""
    me, results, lead = workspace.start.mover, workspace.outcome.results, 1e9
    if workspace.start.players == 1:
        return workspace.direction * results[me].score
    for seat in range(workspace.start.players):
        if seat != me:
            lead = min(lead, workspace.direction * (results[me].score - results[seat].score))
    return lead


def try_all(workspace: Record, menu: Record, random_state: int) -> None:
    """Plays every move out in one world, into the workspace's `wins`, `leads` and the mover's `results`."""
    sample_world(workspace, random_state)
    for index in range(menu.count):
        workspace.wins[index] = try_move(workspace, menu.moves[index])
        workspace.leads[index] = final_lead(workspace)
        copy(workspace.results[index], workspace.outcome.results[workspace.start.mover])
