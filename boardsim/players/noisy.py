"""Players that do not always take their best move."""

import math

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import branch, random_below, random_bits, random_fraction
from boardsim.engine.model.strategy import Player
from boardsim.habits.interpreter import consult_base
from boardsim.players.wrapper import Wrapper, best_by_lot, choose

ONCE_IN = 10  # decisions, it takes the second-best move


def _add_noise(slot: Record, workspace: Record) -> None:
    slot.random_state = branch(slot.random_state, workspace.salt)
    consult_base(slot, workspace)
    scores = slot.scores[: slot.menu.count]
    lots = random_bits(slot)
    for score in scores:
        if score != score:  # a NaN is left for the driver to report
            return
    chosen = best_by_lot(scores, lots)
    if random_below(slot, ONCE_IN) == 0:
        scores[chosen] = -np.inf
        chosen = best_by_lot(scores, lots)
    choose(slot, chosen)


class NoisyPlayer(Wrapper):
    """Plays as its base does, but now and then slips to the second-best move. So one deal can be played many ways.

    With another `salt` it slips at other decisions, and has other random numbers.
    """

    score_moves = staticmethod(_add_noise)

    def __init__(self, base: Player, salt: int) -> None:
        super().__init__(base, salt=salt)


def _blur(slot: Record, workspace: Record) -> None:
    consult_base(slot, workspace)
    for index in range(slot.menu.count):
        gumbel = -math.log(-math.log(max(random_fraction(slot), 1e-300)))
        slot.scores[index] += workspace.noise * gumbel


class BlurredPlayer(Wrapper):
    """Adds `noise` to each of its base's scores. So it often makes a small mistake, and seldom a large one."""

    score_moves = staticmethod(_blur)

    def __init__(self, base: Player, noise: float, name: str) -> None:
        super().__init__(base, noise=float(noise))
        self.name = name

    @property
    def label(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name
