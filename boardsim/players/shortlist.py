"""Lets a slow strategy rule moves out at a glance, and spend no time on them where only its choice counts.

A playbook, an answer or another strategy may read every score. There the moves that were ruled out are scored too, but
kept below the others' best, so the strategy makes the same choice either way.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from boardsim.compiler.primitives import recast
from boardsim.compiler.records import Record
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

    def may_skip(view: Record, moves: np.ndarray, index: int) -> bool:
        return recast(view, slot_type).shortlists and rules_out(view, moves, index)

    def demote(view: Record, moves: np.ndarray, scores: np.ndarray) -> None:
        if recast(view, slot_type).shortlists:
            return
        best = -np.inf
        for index in range(len(moves)):
            best = max(best, -np.inf if rules_out(view, moves, index) else scores[index])
        for index in range(len(moves) if best > -np.inf else 0):
            if rules_out(view, moves, index):
                scores[index] = min(scores[index], best - JUST_BELOW)

    return may_skip, demote
