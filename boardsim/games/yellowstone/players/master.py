"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.master_inputs import BEAM, DEAREST_SECOND, LEAD, describe
from boardsim.games.yellowstone.players.planning import Style, planner
from boardsim.games.yellowstone.rules.card_counting import forget
from boardsim.games.yellowstone.state import Overflow, state_of
from boardsim.kit import Record, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
DEAREST_FIRST = 7  # cards, over the cheapest placement


def _is_too_dear(view: Record, moves: np.ndarray, index: int) -> bool:
    """Any price may be right for the last card in hand, and where a costly move is the only way to choose a pile."""
    cost, most = moves[index].cost, DEAREST_SECOND if view.played else DEAREST_FIRST
    least, may_pass = cost, view.hand_size > 1 and view.rules.overflow == Overflow.FREE
    for other in range(len(moves) if cost > most and may_pass else 0):
        least = min(least, moves[other].cost)
    return cost - least > most


_plan = planner(describe, _is_too_dear)


@strategy("yellowstone", cost=55, schooling=_LEARNED.schooling, shortlists=True)
def master(
    view: Record,
    moves: np.ndarray,
    scores: np.ndarray,
    beam: Annotated[int, (1, 43)] = BEAM,
    memory: bool = True,
    weights: np.ndarray = _LEARNED.numbers,
) -> None:
    """The strongest player: a network that taught itself at every table size, and that counts cards.

    It tries a second card after the `beam` best first ones. Without `memory` it counts no cards.
    """
    if not memory:
        forget(state_of(view))  # the view is the seat's own copy, so the game is untouched
    _plan(view, moves, scores, weights, Style(beam, DEAREST_SECOND, LEAD, not view.rules.forced_refill))
