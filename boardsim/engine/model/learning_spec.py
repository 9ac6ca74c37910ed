"""What a game can tell the learner about itself."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import AnyMove, AnyView

Encode = Callable[[AnyView, AnyMove, Record], int]
Plan = Callable[[AnyView, Any, np.ndarray, np.ndarray], None]


class Glance(NamedTuple):
    """Holds the inputs of a pruner: a small network that picks the few moves that the full one is to judge.

    Both functions use the helpers in `kit.network`, and should be far quicker than a `Learning`'s `encode`.
    """

    decision: Callable[[AnyView, Any, np.ndarray, Record], None]
    """`decision(view, moves, hints, inputs)` describes what all moves share. It may give each a number in `hints`."""
    move: Callable[[AnyView, AnyMove, float, Record], None]
    """`move(view, move, hint, inputs)` describes one move."""
    cutoff: float = 0.05
    """A move is judged if it is at least so many times as likely to be the best as the pruner's favorite is."""


@dataclass(frozen=True)
class Learning:
    """Says how a network is to see a game. Without one, the game's fields and terms are its inputs.

    encode(view, move, inputs)
        Describes where a move leads, with the helpers in `kit.network`, and returns 0. Where one description serves
        several moves, it returns which of them this is, up to 2; and -1 for a move that is never judged by itself.
    plan(view, moves, scores, weights)
        Scores the moves, for a game that looks further ahead than one.
    glance
        With a `Glance`, `learn` also fits a pruner, and the player judges only the moves that it picks.
    points
        The final lead that is worth about one unit of log-odds. Scores are on this scale.
    lead
        How much the expected final lead counts in a score, beside the chance to win. It is the steadier of the two.
    trace
        TD's λ: how far a move's target follows what came of it, rather than the next estimate. Raise it for a game
        in which a move takes many more decisions to pay off.
    version, earlier
        Raise `version` whenever the inputs change. A weight file plays by the `Learning` of its own version, which is
        this one or among the `earlier` ones, and is refused if there is none.
    extends
        The earlier versions whose inputs come first in this one, unchanged. `learn` can go on from their weights.
    """

    encode: Encode
    _: KW_ONLY
    plan: Plan | None = None
    glance: Glance | None = None
    points: float = 1.0
    lead: float = 0.1
    trace: float = 0.35
    version: int = 1
    earlier: Sequence["Learning"] = ()
    extends: Sequence[int] = ()
