"""Looking ahead through both cards of a turn, with a network that judges the turn's end."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardsim.games.yellowstone.state import Kind, Recycle, after, next_moves
from boardsim.kit import Record, local_record, network, seldom

NO_REFILL, DRAWING, RECYCLING = range(3)  # the ways to end a turn, which one judgment covers
POINTS_PER_LOG_ODDS = 5.0
_DESK = np.dtype([("judgment", network.JUDGMENT), ("inputs", network.INPUTS)], align=True)


class Style(NamedTuple):
    beam: int  # the first cards after which a second is tried
    dearest: int  # the most that such a second card may cost, unless it is the last in hand
    lead: float
    may_keep: bool


def ending_of(kind: int) -> int:
    return DRAWING if kind == Kind.DRAW else RECYCLING if kind == Kind.RECYCLE else NO_REFILL


def _worth(desk: Record, ending: int, style: Style) -> float:
    return network.worth(desk.judgment, ending, POINTS_PER_LOG_ODDS, style.lead)


def _best_ending(view: Record, desk: Record, style: Style) -> float:
    """The worth of placing no more cards."""
    if view.hand_size == 0:
        may_recycle = view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF
        return max(_worth(desk, DRAWING, style), _worth(desk, RECYCLING if may_recycle else DRAWING, style))
    if view.played == 1:
        return _worth(desk, NO_REFILL, style)
    return max(_worth(desk, DRAWING, style), _worth(desk, NO_REFILL if style.may_keep else DRAWING, style))


def planner(describe: Callable[[Record, Record], None]) -> Callable[..., None]:
    """`plan(view, moves, scores, weights, style)`, for a network with these inputs."""

    @seldom
    def judge(view: Record, desk: Record, weights: np.ndarray) -> None:
        network.begin(desk.inputs)
        describe(view, desk.inputs)
        network.judge(desk.inputs, weights, desk.judgment)

    def plan(view: Record, moves: np.ndarray, scores: np.ndarray, weights: np.ndarray, style: Style) -> None:
        desk, is_judged = local_record(_DESK), False
        for index in range(len(moves)):
            kind = moves[index].kind
            if kind == Kind.PLACE:
                ahead = after(view, moves[index])
                judge(ahead, desk, weights)
                scores[index] = _best_ending(ahead, desk, style)
            else:
                if not is_judged:
                    judge(view, desk, weights)
                is_barred = kind == Kind.KEEP and not style.may_keep
                scores[index] = -np.inf if is_barred else _worth(desk, ending_of(kind), style)
            is_judged = kind != Kind.PLACE
        if view.played == 0 and view.hand_size > 1:
            untried = scores.copy()
            for _ in range(min(style.beam, len(moves))):
                index = int(untried.argmax())
                untried[index] = -np.inf
                ahead = after(view, moves[index])
                for second in next_moves(ahead):
                    if second.kind == Kind.PLACE and (second.cost <= style.dearest or ahead.hand_size == 1):
                        both = after(ahead, second)
                        judge(both, desk, weights)
                        scores[index] = max(scores[index], _best_ending(both, desk, style))

    return plan
