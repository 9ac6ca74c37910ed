"""Looking ahead through both cards of a turn, with a network that judges the turn's end."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.state import LAYOUT, Kind, Recycle, after, next_moves
from boardsim.kit import (
    Record,
    Records,
    compiled_apart,
    fingerprint,
    local_record,
    network,
    pruned_moves,
    scratch_pad,
    seldom,
    shortlist,
)

NO_REFILL, DRAWING, RECYCLING = range(3)  # the ways to end a turn; one judgment has a worth for each
POINTS_PER_LOG_ODDS = 5.0

# The same end of a turn comes up again and again: at each decision of the turn, and for two cards in either order.
# So judgments are cached in a hash table, by the view's fingerprint.
_KEPT = 128
_PAD = [
    ("table", network.PARTIAL_SUMS),
    ("keys", "i8", _KEPT),
    ("judgments", network.JUDGMENT, _KEPT),
    ("has_table", "?"),
]
_pad_of = scratch_pad(LAYOUT, np.dtype(_PAD, align=True))
_SCORES = np.dtype([("scores", float, LAYOUT.max_moves)], align=True)
Describe = Callable[[View, Record], object]
JudgeView = Callable[[View, Record, np.ndarray], Record]


class Style(NamedTuple):
    """Says how widely a plan looks, and what it plays for."""

    beam: int  # how many of the best first cards are tried with a second
    dearest: int  # the most that such a second card may cost, unless it is the last in hand
    lead: float  # as in `Learning`
    may_keep: bool  # whether it may go without drawing


def ending_of(kind: int) -> int:
    if kind == Kind.DRAW:
        return DRAWING
    if kind == Kind.RECYCLE:
        return RECYCLING
    return NO_REFILL


def _worth(judgment: Record, ending: int, style: Style) -> float:
    return network.worth(judgment, ending, POINTS_PER_LOG_ODDS, style.lead)


def _best_ending(view: View, judgment: Record, style: Style) -> float:
    """Returns the worth of placing no more cards."""
    if view.hand_size == 0:
        may_recycle = view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF
        return max(_worth(judgment, DRAWING, style), _worth(judgment, RECYCLING if may_recycle else DRAWING, style))
    if view.played == 1:
        return _worth(judgment, NO_REFILL, style)
    return max(_worth(judgment, DRAWING, style), _worth(judgment, NO_REFILL if style.may_keep else DRAWING, style))


def _best(scores: np.ndarray) -> int:
    best = 0
    for index in range(1, len(scores)):
        if scores[index] > scores[best]:
            best = index
    return best


def describe_nothing(view: View, inputs: Record) -> None:
    pass


def _judging(describe: Describe, describe_table: Describe) -> JudgeView:
    """Makes `judge(view, pad, weights)`, which returns the network's judgment of a view, from the cache if it can."""

    @seldom
    def sum_table(view: View, pad: Record, weights: np.ndarray) -> None:
        sums = local_record(network.SUMS)
        floats = network.begin(sums, weights)
        describe_table(view, sums)
        network.set_aside(sums, floats, pad.table)
        pad.has_table = True

    @seldom
    def judge(view: View, pad: Record, weights: np.ndarray) -> Record:
        key = fingerprint(view) ^ np.int64(weights.ctypes.data)
        place = key >> 32 & (_KEPT - 1)
        if pad.keys[place] != key:
            if not pad.has_table:
                sum_table(view, pad, weights)
            sums = local_record(network.SUMS)
            floats = network.begin(sums, weights)
            network.take_up(sums, pad.table)
            describe(view, sums)
            network.judge(sums, floats, pad.judgments[place])
            pad.keys[place] = key
        return pad.judgments[place]

    return judge


def _trying_seconds(judge: JudgeView) -> Callable[[View, Record, np.ndarray, Style], float]:
    """Makes `best_second(view, pad, weights, style)`, which returns the worth of the best second card of a turn."""

    def best_second(view: View, pad: Record, weights: np.ndarray, style: Style) -> float:
        moves = next_moves(view)
        best = -np.inf
        for index in range(len(moves)):
            if moves[index].kind == Kind.PLACE and (moves[index].cost <= style.dearest or view.hand_size == 1):
                both = after(view, moves[index])
                best = max(best, _best_ending(both, judge(both, pad, weights), style))
        return best

    return best_second


def planner(describe: Describe, describe_table: Describe = describe_nothing) -> Callable[..., None]:
    """Makes `plan(view, moves, scores, weights, style)` for a network with these inputs.

    The inputs of `describe_table` come first. No placement changes them, so they are summed once for a decision.
    """
    is_pruned = pruned_moves(LAYOUT)
    may_skip, _ = shortlist(LAYOUT, is_pruned)
    judge = _judging(describe, describe_table)
    best_second = _trying_seconds(judge)

    @compiled_apart
    def plan(view: View, moves: Records[Move], scores: np.ndarray, weights: np.ndarray, style: Style) -> None:
        pad = _pad_of(view)
        pad.has_table = False
        for index in range(len(moves)):
            kind = moves[index].kind
            if may_skip(view, moves, index):
                scores[index] = -np.inf
            elif kind == Kind.PLACE:
                ahead = after(view, moves[index])
                scores[index] = _best_ending(ahead, judge(ahead, pad, weights), style)
            elif kind == Kind.KEEP and not style.may_keep:
                scores[index] = -np.inf
            else:
                scores[index] = _worth(judge(view, pad, weights), ending_of(kind), style)
        if view.played == 0 and view.hand_size > 1:
            # Each of the best first cards may be worth more with a second card after it.
            untried = local_record(_SCORES).scores[: len(moves)]
            for index in range(len(moves)):
                is_out = scores[index] == -np.inf or is_pruned(view, moves, index)
                untried[index] = -np.inf if is_out else scores[index]
            for _ in range(min(style.beam, len(moves))):
                index = _best(untried)
                if untried[index] > -np.inf:
                    untried[index] = -np.inf
                    scores[index] = max(scores[index], best_second(after(view, moves[index]), pad, weights, style))

    return plan
