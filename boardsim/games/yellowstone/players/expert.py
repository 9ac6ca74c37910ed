"""`expert`: a yardstick, whose weights and play never change."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.baselines import MOST_ON_BOARD
from boardsim.games.yellowstone.players.cautious_variations import is_early_dump
from boardsim.games.yellowstone.players.expert_inputs import describe
from boardsim.games.yellowstone.players.learning import learning_for
from boardsim.games.yellowstone.players.planning import Style, describe_nothing, planner
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.rules.card_counting import forget
from boardsim.games.yellowstone.state import LAYOUT, state_of
from boardsim.kit import Judge, Records, Schooling, Weights, strategy

WEIGHTS = np.load(Path(__file__).with_name("expert.npy")).astype(np.float32)
_SCHOOLING = Schooling("yellowstone", [{}])
_plan = planner(describe)
_LEARNING = learning_for(describe_nothing, describe, beam=5, dearest=MOST_ON_BOARD, lead=0.5)
_judge = Judge("expert", LAYOUT, _LEARNING, Weights(WEIGHTS, _SCHOOLING))


@strategy("yellowstone", cost=85, schooling=_SCHOOLING, judge=_judge)
def expert(
    view: View,
    moves: Records[Move],
    scores: np.ndarray,
    beam: Annotated[int, (1, 43)] = 5,
    lead: Annotated[float, (0, 5)] = 0.5,
    *,
    run_down: bool = True,
    dump: Annotated[float, (0, 18)] = 0.0,
    weights: np.ndarray = WEIGHTS,
    memory: bool = True,
) -> None:
    """Plans both cards of a turn, and judges the result with a small network learned from its own games.

    It tries a second card after the `beam` best first ones. `lead` mixes the expected final lead into the chance to
    win, which steadies it. For testing habits, it always draws without `run_down`, and `dump` is `dumper`'s `pay`.
    Without `memory` it counts no cards.
    """
    if not memory:
        forget(state_of(view))  # the view is the seat's own copy, so the game is untouched
    may_keep = run_down and not view.rules.forced_refill
    _plan(view, moves, scores, weights, Style(beam, MOST_ON_BOARD, lead, may_keep))
    if dump:
        for index in range(len(moves)):
            if is_early_dump(view, moves[index], early=4.0):
                scores[index] += dump
