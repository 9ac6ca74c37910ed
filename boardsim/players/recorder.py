"""A player that plays as its base does, and notes all about some decisions: each move's terms, and who likes it."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD
from boardsim.engine.model.random_streams import random_fraction
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.note_buffer import NOTE_BUFFER, NoteBuffer, begin_note, write
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.interpreter import value_of
from boardsim.habits.playbook import meaning
from boardsim.players.advisors import advised_workspace, hear_advisor, hear_base, with_advisors
from boardsim.players.wrapper import Wrapper

# A note for each move. After the game and the seat come the turn, the move's place on the menu, the last advisor's best
# score, and how far the move is below the best for the base and for each advisor. The readings follow.
TURN, PLACE, OUTLOOK, OPINIONS = 2, 3, 4, 5


def _survey(slot: Record, workspace: Record) -> None:
    hear_base(slot, workspace)
    if random_fraction(slot) >= workspace.share:
        return
    for number in range(1, workspace.advisor_count + 1):
        hear_advisor(slot, workspace, number)
    show_moves(slot)
    for index in range(slot.menu.count):
        begin_note(workspace.notebook, slot)
        write(workspace.notebook, slot.state.turns)
        write(workspace.notebook, index)
        write(workspace.notebook, workspace.opinions[workspace.advisor_count, : slot.menu.count].max())
        for row in range(workspace.advisor_count + 1):
            score, best = workspace.opinions[row, index], workspace.opinions[row, : slot.menu.count].max()
            write(workspace.notebook, 0.0 if score == best else score - best)
        for number in range(workspace.readings):
            write(workspace.notebook, value_of(slot, workspace, number, index))


class DecisionRecorder(Wrapper):
    """It notes a `share` of its decisions, picked at random."""

    def __init__(self, base: Player, advisors: Sequence[Player], readings: Sequence[Quantity], share: float) -> None:
        super().__init__(base)
        self._advisors, self._readings, self._share = tuple(advisors), tuple(readings), share

    def roots(self) -> tuple[object, ...]:
        players = tuple(each.dependencies.digest for each in (self.base, *self._advisors))
        return _survey, tuple(map(meaning, self._readings)), self._share, players


_SCORER = ScoringFunction(
    _survey, lambda layout: advised_workspace(layout, notebook=NOTE_BUFFER, readings=WORD, share=float)
)


@prepare.register
def _prepare_surveyor(recorder: DecisionRecorder, stepper: Stepper, players: int) -> Seater:
    alone = Program([], stepper, recorder._readings).seater(recorder, recorder.base, players, _SCORER)
    seat_advised = with_advisors(alone, recorder._advisors, stepper, players)

    def seat() -> Seated:
        seated = seat_advised()
        workspace = seated.parameters
        workspace.readings, workspace.share = len(recorder._readings), recorder._share
        seated.notebook = NoteBuffer(workspace.notebook, OPINIONS + 1 + workspace.advisor_count + workspace.readings)
        return seated

    return seat
