"""A small network that picks the few moves that are worth a full judgment, as GNU Backgammon's pruning networks do.

It has one layer of rectified units, as wide as the value network's first, and one output for a move. The softmax of
those outputs is each move's chance of being the best. Its weights are a row for each input, and then the output's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardsim.compiler.primitives import compiled_apart, local_record, recast
from boardsim.compiler.records import Record, Records
from boardsim.compiler.vectors import rectified_dot
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.learning_spec import Glance, Learning
from boardsim.engine.play.driver_types import driver_types
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.network import FIRST
from boardsim.players.shortlist import RulesOut, shortlist

_OTHER_INPUTS = "the pruner was learned for another number of inputs"


class Pruner(NamedTuple):
    """Keeps the moves that are at least `cutoff` times as likely to be the best as its favorite, and `most` at most."""

    weights: np.ndarray
    cutoff: float
    most: int


def pruner_size(inputs: int) -> int:
    """Returns how many weights a pruner with so many inputs has."""
    return (inputs + 1) * FIRST


def pruned_moves(layout: Layout) -> RulesOut:
    """Makes `is_pruned(view, moves, index)`, which a game's own plan gives to `shortlist` to skip such moves."""
    slot_type = driver_types(layout).slot

    def is_pruned(view: Record, moves: Records, index: int) -> bool:
        return recast(view, slot_type).is_pruned[index] != 0

    return is_pruned


def glancing(glance: Glance) -> Callable[[Record, Records, np.ndarray, np.ndarray], None]:
    """Makes `glance_at(view, moves, scores, pruner)`, which scores each move by the pruner's output."""
    describe_decision, describe_move = glance.decision, glance.move

    @compiled_apart
    def glance_at(view: Record, moves: Records, scores: np.ndarray, pruner: np.ndarray) -> None:
        rows = len(pruner) // FIRST - 1
        shared = local_record(network.PARTIAL_SUMS)
        sums = local_record(network.SUMS)
        floats = network.begin_rows(sums, pruner, rows)
        describe_decision(view, moves, scores, sums)
        network.keep_sums(sums, shared)
        for index in range(len(moves)):
            own = local_record(network.SUMS)
            network.begin_rows(own, floats, rows)
            network.take_up(own, shared)
            describe_move(view, moves[index], scores[index], own)
            if own.start != rows:
                raise ValueError(_OTHER_INPUTS)
            scores[index] = rectified_dot(own.first, floats, rows * FIRST)

    return glance_at


def pruning(layout: Layout, learning: Learning) -> Callable[..., None]:
    """Makes `play(view, moves, scores, weights, pruner)`: the `Learning`'s plan, for the moves that a `Pruner` keeps.

    If it keeps only one, and nobody reads more than the choice, the full network is not asked at all.
    """
    assert learning.glance
    slot_type = driver_types(layout).slot
    glance_at = glancing(learning.glance)
    may_skip, demote = shortlist(layout, pruned_moves(layout))
    plan = plan_of(learning, may_skip)

    def play(view: Record, moves: Records, scores: np.ndarray, weights: np.ndarray, pruner: Pruner) -> None:
        slot = recast(view, slot_type)
        glance_at(view, moves, scores, pruner.weights)
        kept = _prune(scores, slot.is_pruned, pruner.cutoff, pruner.most)
        if kept > 1 or not slot.shortlists:
            plan(view, moves, scores, weights)
            demote(view, moves, scores)
        for index in range(len(moves)):
            if kept == 1 and slot.shortlists and slot.is_pruned[index]:
                scores[index] = -np.inf
            slot.is_pruned[index] = False

    return play


def _prune(outputs: np.ndarray, is_pruned: np.ndarray, cutoff: float, most: int) -> int:
    """Marks the moves that are not worth judging, and counts the others."""
    best = -np.inf
    for output in outputs:
        best = max(best, output)
    least = best + math.log(cutoff) if cutoff > 0 else -np.inf
    kept = 0
    for index in range(len(outputs)):
        is_pruned[index] = outputs[index] < least
        kept += outputs[index] >= least
    while kept > most:
        worst = -1
        for index in range(len(outputs)):
            if not is_pruned[index] and (worst < 0 or outputs[index] <= outputs[worst]):
                worst = index
        is_pruned[worst] = True
        kept -= 1
    return kept
