"""Lets a strategy look ahead from its view, and draw random numbers."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.primitives import (
    clear,
    copy,
    copy_first,
    copy_play,
    neighbor,
    place_in,
    recast,
    recast_reused,
    remembered_at,
)
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.layout import FLAG, Layout
from boardsim.engine.model.memory import copy_memory, memory_of
from boardsim.engine.model.random_streams import random_fraction
from boardsim.engine.model.strategy_adapters import moves_are_listed_by
from boardsim.engine.play.driver import advance, conceal, list_moves
from boardsim.engine.play.driver_types import DEEPEST_LOOK_AHEAD, SCRATCH_BYTES, driver_types

_TOO_DEEP = f"after() looks at most {DEEPEST_LOOK_AHEAD} moves ahead"
_MARK, _PAD = np.dtype([("is_set", FLAG)]), np.dtype([("bytes", np.uint8, SCRATCH_BYTES)])


View = TypeVar("View")
Move = TypeVar("Move")
State = TypeVar("State")


class StrategyTools(NamedTuple, Generic[View, Move, State]):
    """Holds the functions that `strategy_tools` makes for one game."""

    after: Callable[[View, Move], View]
    next_moves: Callable[[View], Records[Move]]
    uniform: Callable[[View], float]
    state_of: Callable[[View], State]


def show_moves(slot: Record) -> Records:
    """Returns a strategy's own copy of the moves on the menu, so that writing to them changes nothing."""
    copy_first(slot.shown, slot.menu.moves, slot.menu.count)
    return slot.shown[: slot.menu.count]


def may_look_ahead(dependencies: Dependencies) -> bool:
    """Says whether a strategy calls `after` or `next_moves`, which need its moves to be the ones in the slot."""
    return any(
        function.__module__ == __name__ and function.__name__ in ("after", "next_moves")
        for function in dependencies.functions
    )


def strategy_tools(layout: Layout) -> StrategyTools[Any, Any, Any]:
    """Makes `after`, `next_moves` and `uniform` for a game's strategies, and `state_of` for its own helpers."""
    slot_type, state_type, view_type = driver_types(layout).slot, layout.state, layout.view

    # A view is the first field of its slot, and a seat's slots lie side by side, one for each depth.

    def after(view: Record, move: Record) -> Record:
        """The view after one of its moves, up to the next chance event. Valid until the next `after` on `view`."""
        slot = recast(view, slot_type)
        index = place_in(slot.shown, move)
        if not 0 <= index < slot.menu.count:
            raise ValueError("after() was given a move that does not belong to that view")
        if slot.depth == DEEPEST_LOOK_AHEAD:
            raise ValueError(_TOO_DEEP)
        ahead = neighbor(slot, 1)
        if not slot.has_looked_ahead:
            slot.has_looked_ahead, ahead.has_looked_ahead, ahead.depth = True, False, slot.depth + 1
            ahead.has_scratched = False
            copy(ahead.routines, slot.routines)
            copy(ahead.state.rules, slot.state.rules)
        ahead.menu.count = 0
        copy_play(ahead.state, slot.state)
        copy_memory(memory_of(ahead.state), memory_of(slot.state))
        advance(slot.routines, ahead.state, slot.menu.moves[index])
        conceal(slot.routines, ahead.state, slot.state.seat - 1)
        return recast_reused(ahead.state, view_type)

    def next_moves(view: Record) -> Records:
        """Your legal moves in a view. None, if a look-ahead has reached chance, the end or another player's turn."""
        slot = recast(view, slot_type)
        state = slot.state
        if slot.menu.count == 0 and state.mover == state.seat - 1 and not (state.halted or state.over):
            list_moves(slot.routines, state, slot.menu)
            show_moves(slot)
        return slot.shown[: slot.menu.count]

    def uniform(view: Record) -> float:
        """A seeded random number from 0 up to 1. Drawing it changes neither the deal nor any tie-break."""
        slot = recast(view, slot_type)
        return random_fraction(neighbor(slot, -slot.depth))

    def state_of(view: Record) -> Record:
        """The same view with its hidden fields named. Secrets have already been wiped from them."""
        return recast(view, state_type)

    for dtype in (view_type, slot_type):
        moves_are_listed_by(next_moves, dtype)
    return StrategyTools(after, next_moves, uniform, state_of)


def scratch_pad(layout: Layout, dtype: np.dtype) -> Callable[[Record], Record]:
    """Makes a function that gives a view's scratch pad, for work that need not be done again at the next move.

    The pad may hold zeros, or notes on any earlier view of the same game, so a note must say what it is for. A game has
    one kind of pad. What a strategy must remember belongs in its `memory`.
    """
    fields = driver_types(layout).slot.fields
    assert fields is not None
    offset, mark = fields["scratch"][1], fields["has_scratched"][1]
    if dtype.itemsize > SCRATCH_BYTES:
        raise ValueError(f"A scratch pad has at most {SCRATCH_BYTES} bytes, not {dtype.itemsize}.")

    def pad_of(view: Record) -> Record:
        if not remembered_at(view, mark, _MARK).is_set:
            remembered_at(view, mark, _MARK).is_set = True
            clear(remembered_at(view, offset, _PAD))
        return remembered_at(view, offset, dtype)

    return pad_of
