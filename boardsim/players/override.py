"""Players that hand some of their decisions to another."""

from collections.abc import Collection, Sequence

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.play.lookahead import show_moves
from boardsim.habits.interpreter import find_matches, is_match
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import INLINE
from boardsim.habits.scoring import LOWEST_SCORE
from boardsim.players.wrapper import BASE, Wrapper, ask_advisor, ask_base, best_by_lot, choose

OTHER = 1  # the other player's number as an advisor
NOT_ASKED = -1  # in place of its move


def _others_move(slot: Record, workspace: Record, lots: int) -> int:
    """Returns the other player's move. Both break ties by the same `lots`, so they differ only if their scores do."""
    ask_advisor(slot, workspace, OTHER)
    show_moves(slot)
    return best_by_lot(workspace.opinions[OTHER, : slot.menu.count], lots)


def _override(slot: Record, workspace: Record) -> None:
    ask_base(slot, workspace)
    lots = random_bits(slot)
    own = best_by_lot(workspace.opinions[BASE, : slot.menu.count], lots)
    others = NOT_ASKED
    for number in range(workspace.habit_count):
        count = find_matches(slot, workspace, workspace.habits[number])
        is_one_way = number < workspace.one_way
        if count and not (is_one_way and is_match(workspace, count, own)):
            if others == NOT_ASKED:
                others = _others_move(slot, workspace, lots)
            if is_match(workspace, count, others):
                choose(slot, others)
                return


class Override(Wrapper):
    """Plays the `other` player's move where that fits one of the habits, and else the base's.

    A habit that is `one_way` keeps the base's move where that fits it too.
    """

    score_moves = staticmethod(_override)

    def __init__(self, base: Player, other: Player, habits: Sequence[Habit], one_way: Sequence[Habit] = ()) -> None:
        super().__init__(base, one_way=len(one_way))
        self.advisors = [other]
        self.habits = (*one_way, *habits)

    @property
    def label(self) -> str:
        return f"{self.base.label}, advised by {self.advisors[0].label}"


def _override_by_kind(slot: Record, workspace: Record) -> None:
    ask_base(slot, workspace)
    lots = random_bits(slot)
    own = best_by_lot(workspace.opinions[BASE, : slot.menu.count], lots)
    others = NOT_ASKED
    kind = 0
    while kind < workspace.habit_count:
        count = find_matches(slot, workspace, workspace.habits[kind])
        if is_match(workspace, count, own):
            if count == slot.menu.count:
                break
            if others == NOT_ASKED:
                others = _others_move(slot, workspace, lots)
            if is_match(workspace, count, others):
                break
        kind += 1
    if workspace.handed >> kind & 1:
        own = _others_move(slot, workspace, lots) if others == NOT_ASKED else others
    choose(slot, own)


class OverrideByKind(Override):
    """Plays the `other` player's move at the decisions of some kinds. `handed` has their indices in `kinds`.

    A decision is of the first kind that both players' moves fit. If there is none, its index is `len(kinds)`.
    """

    score_moves = staticmethod(_override_by_kind)

    def __init__(self, base: Player, other: Player, kinds: Sequence[Habit], handed: Collection[int]) -> None:
        super().__init__(base, other, kinds)
        self.settings = {"handed": sum(1 << kind for kind in handed)}


def _defer(slot: Record, workspace: Record) -> None:
    ask_base(slot, workspace)
    count = find_matches(slot, workspace, workspace.habits[0])
    if 0 < count < slot.menu.count:
        follows = is_match(workspace, count, _others_move(slot, workspace, random_bits(slot)))
        for index in range(slot.menu.count):
            is_allowed = is_match(workspace, count, index) == follows
            slot.scores[index] = max(slot.scores[index], LOWEST_SCORE) if is_allowed else -np.inf


class Deferring(Override):
    """Follows a habit just when the `other` player would. Among the moves that this leaves, the base chooses."""

    score_moves = staticmethod(_defer)

    def __init__(self, base: Player, other: Player, habit: Habit) -> None:
        super().__init__(base, other, [habit])

    @property
    def label(self) -> str:
        return self._spell_inline(self.advisors[0].label, self.base.label)

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return max(player.origin(built_in) for player in self.consulted())

    def _spell_inline(self, other: str, base: str) -> str:
        (habit,) = self.habits
        when = f", when={habit.when.text!r}" if habit.when else ""
        return f"{INLINE}(do={habit.do.text!r}{when}, like={other}, base={base})"

    def __str__(self) -> str:
        return self._spell_inline(str(self.advisors[0]), str(self.base))
