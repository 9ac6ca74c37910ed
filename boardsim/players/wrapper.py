"""What the players share that boardsim seats in another's place, to watch or to help it."""

from collections.abc import Sequence

import numpy as np

from boardsim.engine.model.random_streams import branch
from boardsim.engine.model.strategy import Origin, Player, Strategy


class Wrapper(Player):
    """It goes by its base's name, and a user cannot seat it."""

    base: Player

    def __init__(self, base: Player) -> None:
        self.base, self.game, self.name = base, base.game, base.name

    @property
    def label(self) -> str:
        return self.base.label

    def __str__(self) -> str:
        return str(self.base)

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.INTERNAL


def best_by_lot(scores: np.ndarray, lots: int) -> int:
    """The best move, with ties broken by `lots`."""
    best = 0
    for index in range(1, len(scores)):
        if scores[index] > scores[best] or (scores[index] == scores[best] and branch(lots, index) > branch(lots, best)):
            best = index
    return best
