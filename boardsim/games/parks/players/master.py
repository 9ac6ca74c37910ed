"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.parks.players.learning import LEARNING
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.state import LAYOUT
from boardsim.kit import Judge, Pruner, Records, pruning, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
assert _LEARNED.pruner is not None
_PRUNER = _LEARNED.pruner
chances = Judge("master", LAYOUT, LEARNING, _LEARNED)
_play = pruning(LAYOUT, LEARNING)
CUTOFF = 0.2  # harder pruning than in training, for speed


@strategy("parks", cost=6, schooling=_LEARNED.schooling, judge=chances, shortlists=True)
def master(
    view: View,
    moves: Records[Move],
    scores: np.ndarray,
    weights: np.ndarray = _LEARNED.numbers,
    *,
    cutoff: Annotated[float, (0, 1)] = CUTOFF,
    pruner: np.ndarray = _PRUNER,
) -> None:
    """The strongest player: a network that taught itself at every table size, and judges cards by what they do.

    It judges the moves that its pruner finds at least `cutoff` times as likely to be the best as its favorite.
    """
    _play(view, moves, scores, weights, Pruner(pruner, cutoff, len(moves)))
