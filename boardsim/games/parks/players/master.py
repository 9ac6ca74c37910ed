"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path

import numpy as np

from boardsim.games.parks.players.network_inputs import LEARNING
from boardsim.kit import Record, plan_of, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
_plan = plan_of(LEARNING)


@strategy("parks", cost=6, schooling=_LEARNED.schooling)
def master(view: Record, moves: np.ndarray, scores: np.ndarray, weights: np.ndarray = _LEARNED.numbers) -> None:
    """The strongest player: a network that taught itself at every table size, and judges cards by what they do."""
    _plan(view, moves, scores, weights)
