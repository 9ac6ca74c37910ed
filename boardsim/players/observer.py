"""A player that plays as its base does, and takes a note whenever it could follow a habit."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import FLAG, WORD
from boardsim.engine.model.random_streams import random_below
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.note_buffer import NOTE_BUFFER, NoteBuffer, begin_note, write
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.habit import Habit
from boardsim.habits.interpreter import consult_base, find_matches, value_of, workspace_type
from boardsim.habits.playbook import meaning
from boardsim.players.wrapper import Wrapper

# A note's columns, after the game and the seat. `TAKEN` is the chance that the base plays a matching move, as it may
# be tied with others; or `FORCED` if every move matches. The readings follow, for the best move that matches.
TAKEN, READINGS = 2, 3
FORCED = -1.0


def _observe(slot: Record, workspace: Record) -> None:
    consult_base(slot, workspace)
    count = find_matches(slot, workspace, workspace.habits[0])
    if count == 0:
        return
    if workspace.at_random:
        chosen = workspace.matches[random_below(slot, count)] + 0
        for index in range(slot.menu.count):
            slot.scores[index] = index == chosen
    best, top, tied, tied_matches = workspace.matches[0] + 0, slot.scores[: slot.menu.count].max(), 0, 0
    for index in range(slot.menu.count):
        tied += slot.scores[index] == top
    for place in range(count):
        index = workspace.matches[place]
        best = index if slot.scores[index] > slot.scores[best] else best
        tied_matches += slot.scores[index] == top
    begin_note(workspace.notebook, slot)
    write(workspace.notebook, FORCED if count == slot.menu.count else tied_matches / max(tied, 1))
    for number in range(workspace.first_reading, workspace.last_reading):
        write(workspace.notebook, value_of(slot, workspace, number, best))


class Observer(Wrapper):
    """With `at_random`, it always follows the habit, with any one of the moves that match."""

    def __init__(self, base: Player, habit: Habit, readings: Sequence[Quantity], at_random: bool = False) -> None:
        super().__init__(base)
        self._habit, self._readings, self._at_random = habit, tuple(readings), at_random

    def roots(self) -> tuple[object, ...]:
        watched = tuple(map(meaning, [*self._habit.clauses, *self._readings]))
        return _observe, watched, self._at_random, self.base.dependencies.digest


_SCORER = ScoringFunction(
    _observe,
    lambda layout: workspace_type(layout, notebook=NOTE_BUFFER, first_reading=WORD, last_reading=WORD, at_random=FLAG),
)


@prepare.register
def _prepare_observer(observer: Observer, stepper: Stepper, players: int) -> Seater:
    program = Program([observer._habit], stepper, observer._readings)
    seat_plainly = program.seater(observer, observer.base, players, _SCORER)

    def seat() -> Seated:
        seated = seat_plainly()
        workspace = seated.parameters
        workspace.first_reading, workspace.last_reading = (
            program.first_reading,
            program.first_reading + len(observer._readings),
        )
        workspace.at_random = observer._at_random
        seated.notebook = NoteBuffer(workspace.notebook, READINGS + len(observer._readings))
        return seated

    return seat
