"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path

import numpy as np

from boardsim.games.parks.players.learning import LEARNING
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.state import LAYOUT
from boardsim.kit import Judge, Records, plan_of, read_weights, shortlist, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
chances = Judge("master", LAYOUT, LEARNING, _LEARNED)
MOST_SKIPPED = 3  # sites, by a hiker who has a nearer move


def _is_long_walk(view: View, moves: Records[Move], index: int) -> bool:
    """Says whether a move skips too many sites, while there is one that does not."""
    most_steps = MOST_SKIPPED + 1
    return moves[index].steps > most_steps and moves[0].steps <= most_steps  # a hiker's moves are listed nearest first


_may_skip, _demote = shortlist(LAYOUT, _is_long_walk)
_plan = plan_of(LEARNING, _may_skip)


@strategy("parks", cost=6, schooling=_LEARNED.schooling, judge=chances, shortlists=True)
def master(view: View, moves: Records[Move], scores: np.ndarray, weights: np.ndarray = _LEARNED.numbers) -> None:
    """The strongest player: a network that taught itself at every table size, and judges cards by what they do."""
    _plan(view, moves, scores, weights)
    _demote(view, moves, scores)
