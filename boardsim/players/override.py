"""A player that hands some of its decisions to another."""

from collections.abc import Sequence

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.lookahead import show_moves
from boardsim.habits.habit import Habit
from boardsim.habits.interpreter import find_matches, is_match
from boardsim.players.wrapper import BASE, Wrapper, ask_advisor, ask_base, best_by_lot, choose

OTHER = 1


def _override(slot: Record, workspace: Record) -> None:
    ask_base(slot, workspace)
    lots = random_bits(slot)  # the same for both, so that they differ only where their scores do
    own, others = best_by_lot(workspace.opinions[BASE, : slot.menu.count], lots), -1
    for number in range(workspace.habit_count):
        count = find_matches(slot, workspace, workspace.habits[number])
        if count and not (workspace.one_way and is_match(workspace, count, own)):
            if others < 0:
                ask_advisor(slot, workspace, OTHER)
                others = best_by_lot(workspace.opinions[OTHER, : slot.menu.count], lots)
                show_moves(slot)
            if is_match(workspace, count, others):
                choose(slot, others)
                return


class Override(Wrapper):
    """Plays the `other` player's move where that fits one of the habits, and else the base's.

    If `one_way`, it keeps the base's move where that fits the habit too.
    """

    score_moves = staticmethod(_override)

    def __init__(self, base: Player, other: Player, habits: Sequence[Habit], *, one_way: bool) -> None:
        super().__init__(base, one_way=one_way)
        self.advisors, self.habits = [other], tuple(habits)

    @property
    def label(self) -> str:
        return f"{self.base.label}, advised by {self.advisors[0].label}"
