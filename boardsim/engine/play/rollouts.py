"""Playing a position out to the end, in worlds sampled from what the mover knows. Search and advice both use it."""

import numpy as np

from boardsim.compiler.primitives import copy, copy_play
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD, Layout, struct
from boardsim.engine.model.random_streams import SEATS, SHUFFLES, branch
from boardsim.engine.play.driver import advance, imagine, play_out, settle, take_seat
from boardsim.engine.play.driver_types import PLAYER, workspace


def desk_type(layout: Layout, **more: object) -> np.dtype:
    """Working memory: `start` is the view, and from there on `base` plays the mover's seat and `field` the others.

    `direction` is -1 where a low score wins, and else 1.
    """
    space = workspace(layout)
    members = {"table": space.table, "start": layout.state, "world": layout.state, "base": PLAYER, "field": PLAYER}
    return struct(**members, chance=WORD, direction=WORD, outcome=space.outcome, spare_step=space.step, **more)


def sit_down(desk: Record, routines: Record, view: Record) -> None:
    copy(desk.start, view)
    copy(desk.table.routines, routines)
    copy(desk.world, view)
    copy(desk.table.state, view)


def imagine_world(desk: Record, chance: int) -> None:
    """Every move that is tried in this world meets the same cards and the same luck."""
    desk.chance = chance
    copy_play(desk.world, desk.start)
    imagine(desk.table.routines, desk.world, branch(chance, SHUFFLES))


def try_move(desk: Record, move: Record) -> float:
    """The mover's share of the win after `move`."""
    table = desk.table
    copy_play(table.state, desk.world)
    for seat in range(table.state.players):
        player = desk.base if seat == desk.start.mover else desk.field
        take_seat(table, seat, player, branch(desk.chance, SEATS + seat))
    advance(table.routines, table.state, move)
    play_out(table, desk.spare_step, 0)
    settle(table.routines, table.state, desk.outcome)
    return desk.outcome.wins[desk.start.mover]


def final_lead(desk: Record) -> float:
    """The mover's points over the best rival's, in the game that was played out last."""
    me, results, lead = desk.start.mover, desk.outcome.results, 1e9
    if desk.start.players == 1:
        return desk.direction * results[me].score
    for seat in range(desk.start.players):
        if seat != me:
            lead = min(lead, desk.direction * (results[me].score - results[seat].score))
    return lead


def try_all(desk: Record, menu: Record, chance: int) -> None:
    """One world, for a desk that has `wins` and `leads`."""
    imagine_world(desk, chance)
    for index in range(menu.count):
        desk.wins[index] = try_move(desk, menu.moves[index])
        desk.leads[index] = final_lead(desk)
