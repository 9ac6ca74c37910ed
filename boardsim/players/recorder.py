"""A player that plays as its base does, and notes all about some decisions: each move's terms, and who likes it."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD
from boardsim.engine.model.random_streams import random_fraction
from boardsim.engine.model.strategy import Player, reach_of
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.note_buffer import NOTEBOOK, Notebook, begin_note, write
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import DeskScorer, Program
from boardsim.habits.interpreter import value_of
from boardsim.habits.playbook import essence
from boardsim.players.advisors import advised_desk, hear_advisor, hear_base, with_advisors
from boardsim.players.wrapper import StandIn

# A note for each move. After the game and the seat come the turn, the move's place on the menu, the last advisor's best
# score, and how far the move is below the best for the base and for each advisor. The readings follow.
TURN, PLACE, OUTLOOK, OPINIONS = 2, 3, 4, 5


def _survey(slot: Record, desk: Record) -> None:
    hear_base(slot, desk)
    if random_fraction(slot) >= desk.share:
        return
    for number in range(1, desk.advisor_count + 1):
        hear_advisor(slot, desk, number)
    show_moves(slot)
    for index in range(slot.menu.count):
        begin_note(desk.notebook, slot)
        write(desk.notebook, slot.state.turns)
        write(desk.notebook, index)
        write(desk.notebook, desk.opinions[desk.advisor_count, : slot.menu.count].max())
        for row in range(desk.advisor_count + 1):
            score, best = desk.opinions[row, index], desk.opinions[row, : slot.menu.count].max()
            write(desk.notebook, 0.0 if score == best else score - best)
        for number in range(desk.readings):
            write(desk.notebook, value_of(slot, desk, number, index))


class Surveyor(StandIn):
    """It notes a `share` of its decisions, picked at random."""

    def __init__(self, base: Player, advisors: Sequence[Player], readings: Sequence[Quantity], share: float) -> None:
        super().__init__(base)
        self._advisors, self._readings, self._share = tuple(advisors), tuple(readings), share

    def _roots(self) -> tuple[object, ...]:
        players = tuple(reach_of(each).digest for each in (self._base, *self._advisors))
        return _survey, tuple(map(essence, self._readings)), self._share, players


_SCORER = DeskScorer(_survey, lambda layout: advised_desk(layout, notebook=NOTEBOOK, readings=WORD, share=float))


@prepare.register
def _prepare_surveyor(surveyor: Surveyor, stepper: Stepper, players: int) -> Seater:
    alone = Program([], stepper, surveyor._readings).seater(surveyor, surveyor._base, players, _SCORER)
    seat_advised = with_advisors(alone, surveyor._advisors, stepper, players)

    def seat() -> Seated:
        seated = seat_advised()
        desk = seated.parameters
        desk.readings, desk.share = len(surveyor._readings), surveyor._share
        seated.notebook = Notebook(desk.notebook, OPINIONS + 1 + desk.advisor_count + desk.readings)
        return seated

    return seat
