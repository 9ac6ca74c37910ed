"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.master_inputs import BEAM, DEAREST_SECOND, LEAD, plan_in_style
from boardsim.games.yellowstone.players.planning import Style
from boardsim.games.yellowstone.rules.card_counting import forget
from boardsim.games.yellowstone.state import state_of
from boardsim.kit import Record, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))


@strategy("yellowstone", cost=55, schooling=_LEARNED.schooling)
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
    plan_in_style(view, moves, scores, weights, Style(beam, DEAREST_SECOND, LEAD, not view.rules.forced_refill))
