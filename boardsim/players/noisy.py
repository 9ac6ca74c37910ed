"""A player that now and then takes its second-best move, so that one deal can be played in more than one way."""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD
from boardsim.engine.model.random_streams import branch, random_below, random_bits
from boardsim.engine.model.strategy import Player, reach_of
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import DeskScorer, Program
from boardsim.habits.interpreter import consult_base, desk_type
from boardsim.players.wrapper import StandIn, favorite

WAVERING = 10  # once in so many decisions


def _waver(slot: Record, desk: Record) -> None:
    slot.chance = branch(slot.chance, desk.salt)
    consult_base(slot, desk)
    scores, lots = slot.scores[: slot.menu.count], random_bits(slot)
    for score in scores:
        if score != score:  # for the driver to report
            return
    chosen = favorite(scores, lots)
    if random_below(slot, WAVERING) == 0:
        scores[chosen] = -np.inf
        chosen = favorite(scores, lots)
    for index in range(len(scores)):
        scores[index] = index == chosen


class Waverer(StandIn):
    """With another `salt` it wavers at other decisions, breaks ties otherwise, and has other random numbers."""

    def __init__(self, base: Player, salt: int) -> None:
        super().__init__(base)
        self._salt = salt

    def _roots(self) -> tuple[object, ...]:
        return _waver, self._salt, reach_of(self._base).digest


_SCORER = DeskScorer(_waver, lambda layout: desk_type(layout, salt=WORD))


@prepare.register
def _prepare_waverer(waverer: Waverer, stepper: Stepper, players: int) -> Seater:
    seat_plainly = Program([], stepper).seater(waverer, waverer._base, players, _SCORER)

    def seat() -> Seated:
        seated = seat_plainly()
        seated.parameters.salt = waverer._salt
        return seated

    return seat
