"""A player that now and then takes its second-best move, so that one deal can be played in more than one way."""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD
from boardsim.engine.model.random_streams import branch, random_below, random_bits
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.interpreter import consult_base, workspace_type
from boardsim.players.wrapper import Wrapper, best_by_lot

ONCE_IN = 10  # once in so many decisions


def _add_noise(slot: Record, workspace: Record) -> None:
    slot.random_state = branch(slot.random_state, workspace.salt)
    consult_base(slot, workspace)
    scores, lots = slot.scores[: slot.menu.count], random_bits(slot)
    for score in scores:
        if score != score:  # for the driver to report
            return
    chosen = best_by_lot(scores, lots)
    if random_below(slot, ONCE_IN) == 0:
        scores[chosen] = -np.inf
        chosen = best_by_lot(scores, lots)
    for index in range(len(scores)):
        scores[index] = index == chosen


class NoisyPlayer(Wrapper):
    """With another `salt` it wavers at other decisions, breaks ties otherwise, and has other random numbers."""

    def __init__(self, base: Player, salt: int) -> None:
        super().__init__(base)
        self._salt = salt

    def roots(self) -> tuple[object, ...]:
        return _add_noise, self._salt, self.base.dependencies.digest


_SCORER = ScoringFunction(_add_noise, lambda layout: workspace_type(layout, salt=WORD))


@prepare.register
def _prepare_noisy(noisy: NoisyPlayer, stepper: Stepper, players: int) -> Seater:
    seat_plainly = Program([], stepper).seater(noisy, noisy.base, players, _SCORER)

    def seat() -> Seated:
        seated = seat_plainly()
        seated.parameters.salt = noisy._salt
        return seated

    return seat
