"""A player that leaves some kinds of decision to an advisor, to show what those decisions are worth."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.habit import Habit
from boardsim.habits.interpreter import find_matches
from boardsim.habits.playbook import meaning
from boardsim.players.advisors import BASE, advised_workspace, hear_advisor, hear_base, with_advisors
from boardsim.players.wrapper import Wrapper, best_by_lot

ADVISOR = 1


def _delegate(slot: Record, workspace: Record) -> None:
    hear_base(slot, workspace)
    lots = random_bits(slot)  # the same for both, so that they differ only where their scores do
    own, advised = best_by_lot(workspace.opinions[BASE, : slot.menu.count], lots), -1
    for number in range(workspace.habit_count):
        count = find_matches(slot, workspace, workspace.habits[number])
        if count and not _is_among(workspace, count, own):
            if advised < 0:
                hear_advisor(slot, workspace, ADVISOR)
                advised = best_by_lot(workspace.opinions[ADVISOR, : slot.menu.count], lots)
                show_moves(slot)
            if _is_among(workspace, count, advised):
                for index in range(slot.menu.count):
                    slot.scores[index] = index == advised
                return


def _is_among(workspace: Record, count: int, move: int) -> bool:
    found = False
    for place in range(count):
        found |= workspace.matches[place] == move
    return found


class Override(Wrapper):
    """It plays the advisor's move where that fits one of the habits and the base's own does not."""

    def __init__(self, base: Player, advisor: Player, habits: Sequence[Habit]) -> None:
        super().__init__(base)
        self._advisor, self._habits = advisor, tuple(habits)

    @property
    def label(self) -> str:
        return f"{self.base.label}, advised by {self._advisor.label}"

    def consulted(self) -> list[Player]:
        return [self.base, self._advisor]

    def roots(self) -> tuple[object, ...]:
        habits = tuple(tuple(map(meaning, each.clauses)) for each in self._habits)
        return _delegate, habits, self.base.dependencies.digest, self._advisor.dependencies.digest


_SCORER = ScoringFunction(_delegate, advised_workspace)


@prepare.register
def _prepare_delegate(delegate: Override, stepper: Stepper, players: int) -> Seater:
    alone = Program(delegate._habits, stepper).seater(delegate, delegate.base, players, _SCORER)
    return with_advisors(alone, [delegate._advisor], stepper, players)
