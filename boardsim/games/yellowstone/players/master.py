"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.helpers import rival_recycles
from boardsim.games.yellowstone.players.learning import BEAM, DEAREST_SECOND, LEAD, LEARNING
from boardsim.games.yellowstone.players.master_inputs import describe_table, describe_turn
from boardsim.games.yellowstone.players.planning import Style, planner
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.rules.card_counting import forget
from boardsim.games.yellowstone.state import LAYOUT, Overflow, state_of
from boardsim.kit import Judge, Records, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
_AMONG_STRONG = read_weights(Path(__file__).with_name("master_among_strong.npz"))
chances = Judge("master", LAYOUT, LEARNING, _LEARNED)
DEAREST_FIRST = 7  # the most that a turn's first card may cost above the cheapest placement
TURNS_FOR_A_RECYCLE = 14  # `expert` recycles once in about 6 turns, and `cautious` once in 50


def _is_too_dear(view: View, moves: Records[Move], index: int) -> bool:
    """Says whether a move costs so much more than the cheapest that it is not worth judging.

    Any price may be right for the last card in hand. So it may under `overflow=forced`, where costly moves are the only
    way to choose a pile.
    """
    cost = moves[index].cost
    most = DEAREST_SECOND if view.played else DEAREST_FIRST
    if cost <= most or view.hand_size <= 1 or view.rules.overflow != Overflow.FREE:
        return False
    least = cost
    for other in range(len(moves)):
        least = min(least, moves[other].cost)
    return cost - least > most


def _rivals_seem_strong(view: View) -> bool:
    """Says whether the rivals have recycled more often than once in `TURNS_FOR_A_RECYCLE` of their turns."""
    return rival_recycles(view) * TURNS_FOR_A_RECYCLE * view.players > view.turns * (view.players - 1)


_plan = planner(describe_turn, _is_too_dear, describe_table)


@strategy("yellowstone", cost=55, schooling=_LEARNED.schooling, judge=chances, shortlists=True)
def master(
    view: View,
    moves: Records[Move],
    scores: np.ndarray,
    beam: Annotated[int, (1, 43)] = BEAM,
    *,
    memory: bool = True,
    weights: np.ndarray = _LEARNED.numbers,
    weights_among_strong: np.ndarray = _AMONG_STRONG.numbers,
) -> None:
    """The strongest player: a network that taught itself at every table size, and that counts cards.

    It tries a second card after the `beam` best first ones. Without `memory` it counts no cards. Among rivals
    who recycle often it plays by a second network, which learned against strong ones.
    """
    if not memory:
        forget(state_of(view))  # the view is the seat's own copy, so the game is untouched
    chosen = weights_among_strong if _rivals_seem_strong(view) else weights
    _plan(view, moves, scores, chosen, Style(beam, DEAREST_SECOND, LEAD, not view.rules.forced_refill))
