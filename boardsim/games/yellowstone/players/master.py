"""The strongest player. experiments/learn_masters.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.helpers import rival_recycles
from boardsim.games.yellowstone.players.learning import LEARNING
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.rules.card_counting import forget
from boardsim.games.yellowstone.state import FULL_HAND, LAYOUT, state_of
from boardsim.kit import Judge, Pruner, Records, pruning, read_weights, strategy

_LEARNED = read_weights(Path(__file__).with_name("master.npz"))
_AMONG_STRONG = read_weights(Path(__file__).with_name("master_among_strong.npz"))
assert _LEARNED.pruner is not None and _AMONG_STRONG.pruner is not None
_PRUNER, _PRUNER_AMONG_STRONG = _LEARNED.pruner, _AMONG_STRONG.pruner
chances = Judge("master", LAYOUT, LEARNING, _LEARNED)
_play = pruning(LAYOUT, LEARNING)
CUTOFF = 0.12  # harder pruning than in training, for speed
# By the size of a full hand, up to six. With six `expert` recycles once in about 6 turns, and `cautious` once in 50.
TURNS_FOR_A_RECYCLE = np.array([0, 0, 0, 2.6, 4.5, 8, 14])


def _rivals_seem_strong(view: View) -> bool:
    """Says whether the rivals have recycled more often than once in `TURNS_FOR_A_RECYCLE` of their turns."""
    turns = TURNS_FOR_A_RECYCLE[min(view.rules.hand_size, FULL_HAND)]
    return rival_recycles(view) * turns * view.players > view.turns * (view.players - 1)


@strategy("yellowstone", cost=55, schooling=_LEARNED.schooling, judge=chances, shortlists=True)
def master(
    view: View,
    moves: Records[Move],
    scores: np.ndarray,
    beam: Annotated[int, (1, 43)] = 6,
    *,
    memory: bool = True,
    cutoff: Annotated[float, (0, 1)] = CUTOFF,
    weights: np.ndarray = _LEARNED.numbers,
    weights_among_strong: np.ndarray = _AMONG_STRONG.numbers,
    pruner: np.ndarray = _PRUNER,
    pruner_among_strong: np.ndarray = _PRUNER_AMONG_STRONG,
) -> None:
    """The strongest player: a network that taught itself at every table size, and that counts cards.

    It judges at most `beam` first cards: those that its pruner finds at least `cutoff` times as likely to be the best
    as its favorite. Without `memory` it counts no cards. Among rivals who recycle often it plays by a second network.
    """
    if not memory:
        forget(state_of(view))  # the view is the seat's own copy, so the game is untouched
    most = beam if view.played == 0 and view.hand_size > 0 else len(moves)
    if _rivals_seem_strong(view):
        _play(view, moves, scores, weights_among_strong, Pruner(pruner_among_strong, cutoff, most))
    else:
        _play(view, moves, scores, weights, Pruner(pruner, cutoff, most))
