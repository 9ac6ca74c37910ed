"""Lets a slow strategy rule moves out by a cheap test, and skip them when nobody reads more than its choice.

A playbook, an answer or another strategy may read every score. There the moves that were ruled out are scored too, but
kept below the others' best, so the strategy makes the same choice either way.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from boardsim.compiler.primitives import recast
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.layout import AnyView, Layout
from boardsim.engine.play.driver_types import driver_types

JUST_BELOW = 1e-3
RulesOut = Callable[[AnyView, Any, int], bool]
Demote = Callable[[AnyView, Any, np.ndarray], None]


def shortlist(layout: Layout, rules_out: RulesOut) -> tuple[RulesOut, Demote]:
    """Makes `may_skip(view, moves, index)`, and `demote(view, moves, scores)` for once the others are scored.

    `rules_out(view, moves, index)` must leave at least one move.
    """
    slot_type = driver_types(layout).slot

    def may_skip(view: Record, moves: Records, index: int) -> bool:
        return recast(view, slot_type).shortlists and rules_out(view, moves, index)

    def demote(view: Record, moves: Records, scores: np.ndarray) -> None:
        if recast(view, slot_type).shortlists:
            return
        best = -np.inf
        for index in range(len(moves)):
            if not rules_out(view, moves, index):
                best = max(best, scores[index])
        if not best > -np.inf:
            return
        for index in range(len(moves)):
            if rules_out(view, moves, index):
                scores[index] = min(scores[index], best - JUST_BELOW)

    return may_skip, demote
