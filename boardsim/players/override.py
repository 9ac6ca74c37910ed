"""A player that leaves some kinds of decision to an advisor, to show what those decisions are worth."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import Player, reach_of
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import DeskScorer, Program
from boardsim.habits.habit import Habit
from boardsim.habits.interpreter import find_matches
from boardsim.habits.playbook import essence
from boardsim.players.advisors import BASE, advised_desk, hear_advisor, hear_base, with_advisors
from boardsim.players.wrapper import StandIn, favorite

ADVISOR = 1


def _delegate(slot: Record, desk: Record) -> None:
    hear_base(slot, desk)
    lots = random_bits(slot)  # the same for both, so that they differ only where their scores do
    own, advised = favorite(desk.opinions[BASE, : slot.menu.count], lots), -1
    for number in range(desk.habit_count):
        count = find_matches(slot, desk, desk.habits[number])
        if count and not _is_among(desk, count, own):
            if advised < 0:
                hear_advisor(slot, desk, ADVISOR)
                advised = favorite(desk.opinions[ADVISOR, : slot.menu.count], lots)
                show_moves(slot)
            if _is_among(desk, count, advised):
                for index in range(slot.menu.count):
                    slot.scores[index] = index == advised
                return


def _is_among(desk: Record, count: int, move: int) -> bool:
    found = False
    for place in range(count):
        found |= desk.matches[place] == move
    return found


class Delegate(StandIn):
    """It plays the advisor's move where that fits one of the habits and the base's own does not."""

    def __init__(self, base: Player, advisor: Player, habits: Sequence[Habit]) -> None:
        super().__init__(base)
        self._advisor, self._habits = advisor, tuple(habits)

    @property
    def label(self) -> str:
        return f"{self._base.label}, advised by {self._advisor.label}"

    def _leans_on(self) -> list[Player]:
        return [self._base, self._advisor]

    def _roots(self) -> tuple[object, ...]:
        habits = tuple(tuple(map(essence, each.clauses)) for each in self._habits)
        return _delegate, habits, reach_of(self._base).digest, reach_of(self._advisor).digest


_SCORER = DeskScorer(_delegate, advised_desk)


@prepare.register
def _prepare_delegate(delegate: Delegate, stepper: Stepper, players: int) -> Seater:
    alone = Program(delegate._habits, stepper).seater(delegate, delegate._base, players, _SCORER)
    return with_advisors(alone, [delegate._advisor], stepper, players)
