"""A playbook: a base and a list of habits, as a player."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.records import Record
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.layout import INT, Layout
from boardsim.engine.model.parameters import Parameter, spell
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.expressions import IsCard, Node, Operation
from boardsim.habits.habit import ALWAYS, MOST_POINTS, NEVER, Habit, spell_points
from boardsim.habits.interpreter import MOST_HABITS, begin_matching, consult_base, find_matches, workspace_type

INLINE = "habit"  # the name in a strategy string of a playbook that has no file
_BARRED = 2 * MOST_HABITS  # more than any number of `always` can make up for
LOWEST_SCORE = -1e300


def _follow_habits(slot: Record, workspace: Record) -> None:
    consult_base(slot, workspace)
    apply_habits(slot, workspace)


def apply_habits(slot: Record, workspace: Record) -> None:
    """Changes the base's scores in the slot."""
    begin_matching(slot, workspace)
    is_forced = False
    for number in range(workspace.habit_count):
        habit = workspace.habits[number]
        points, bit = habit.points, habit.bit
        if not workspace.alive & bit:
            continue
        if NEVER < points < ALWAYS and habit.rest == habit.last:  # the tables have settled it
            for index in range(slot.menu.count):
                slot.scores[index] += points if workspace.reading.allowed[index] & bit else 0.0
            continue
        count = find_matches(slot, workspace, habit)
        if NEVER < points < ALWAYS:
            for place in range(count):
                slot.scores[workspace.matches[place]] += points
        elif count:
            for index in range(0 if is_forced else slot.menu.count):
                workspace.ranks[index] = 0
            is_forced = True
            for place in range(count):
                index = workspace.matches[place]
                workspace.ranks[index] = workspace.ranks[index] + 1 if points > 0 else -_BARRED
    if is_forced:
        _keep_top_rank(slot, workspace)


def _keep_top_rank(slot: Record, workspace: Record) -> None:
    top = -_BARRED
    for index in range(slot.menu.count):
        workspace.ranks[index] = -_BARRED if workspace.ranks[index] < 0 else workspace.ranks[index]
        top = max(top, workspace.ranks[index])
    for index in range(slot.menu.count):
        score = slot.scores[index]
        if score == score:  # a NaN stays, for the driver to report
            slot.scores[index] = max(score, LOWEST_SCORE) if workspace.ranks[index] == top else -np.inf


class Playbook(Player):
    """Plays as its base does, with habits on top.

    Their points are its parameters: `points_1` for the first, and so on.
    """

    base: Player

    def __init__(self, base: Player, habits: Sequence[Habit], file: Path | None = None, name: str = INLINE) -> None:
        """A playbook with a `name` but no file has no strategy string."""
        self.base, self._habits, self._file = base, tuple(habits), file
        self.game, self.name = base.game, file.stem if file else name
        self.summary = f"{base.label}, with {len(habits)} {'habit' if len(habits) == 1 else 'habits'} on top."
        self.parameters = {
            f"points_{number}": Parameter(f"points_{number}", float, habit.points)
            for number, habit in enumerate(habits, 1)
            if math.isfinite(habit.points)
        }

    @property
    def habits(self) -> list[Habit]:
        """Its own layer's habits, with the points that have been set."""
        values = self.values
        points = [values.get(f"points_{number}", each.points) for number, each in enumerate(self._habits, 1)]
        limited = [each if math.isinf(each) else min(max(each, -MOST_POINTS), MOST_POINTS) for each in points]
        return [replace(habit, points=each) for habit, each in zip(self._habits, limited, strict=True)]

    def __call__(self, **values: float) -> "Playbook":
        return self.bind(values)

    @property
    def label(self) -> str:
        return self._spell(self.name) if self._file or self.name != INLINE else self._inline(self.base.label)

    def __str__(self) -> str:
        if self._file:
            return self._spell(str(self._file))
        return self._inline(str(self.base)) if self.name == INLINE else self.label

    def _spell(self, name: str) -> str:
        arguments = ", ".join(f"{key}={spell(value)}" for key, value in self.bound.items())
        return f"{name}({arguments})" if arguments else name

    def _inline(self, text: str) -> str:
        for habit in self.habits:
            conditions = [f"{key}={each.text!r}" for key, each in zip(("do", "when"), habit.conditions, strict=False)]
            text = f"{INLINE}({', '.join(conditions)}, points={spell_points(habit.points)}, base={text})"
        return text

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        if self._file:
            return Origin.STRING
        return self.base.origin(built_in) if self.name == INLINE else Origin.PYTHON

    def roots(self) -> tuple[object, ...]:
        base, habits = self.flattened()
        meanings = tuple((tuple(map(meaning, each.clauses)), each.points) for each in habits)
        return _digest(_follow_habits), meanings, base.dependencies.digest

    def flattened(self) -> tuple[Player, list[Habit]]:
        """Returns the base under all layers of playbooks, and the habits of every layer, the lowest first.

        `always` and `never` wipe the scores of the moves that they rule out, so they must all be applied at once.
        """
        base, below = self.base.flattened() if isinstance(self.base, Playbook) else (self.base, [])
        return base, below + self.habits


def has_never(player: Player) -> bool:
    """Says whether a player is a playbook with a `never`, which no habit on top of it can undo."""
    return isinstance(player, Playbook) and any(each.points == NEVER for each in player.flattened()[1])


def meaning(node: Node) -> object:
    """Returns what a condition means, however it was spelled."""
    if isinstance(node, Operation):
        return node.sign, tuple(map(meaning, node.operands))
    if isinstance(node, IsCard):
        return meaning(node.code), node.word
    if isinstance(node, Quantity):
        return node.name if node.column else _digest(node.term.source)
    return node


def _digest(function: object) -> str:
    return remembered(("digest", function), lambda: Dependencies(function).digest)


def playbook_workspace(layout: Layout) -> np.dtype:
    return workspace_type(layout, ranks=(INT, layout.max_moves))


_SCORER = ScoringFunction(_follow_habits, playbook_workspace)


@prepare.register
def _prepare_playbook(playbook: Playbook, stepper: Stepper, players: int) -> Seater:
    base, habits = playbook.flattened()
    return Program(habits, stepper).seater(playbook, base, players, _SCORER)
