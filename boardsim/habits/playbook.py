"""A playbook: a base and some habits, steps and prices, as a player."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.parameters import Parameter
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import prepare
from boardsim.engine.play.stepper import Stepper
from boardsim.english import count
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.expressions import IsCard, Node, Operation
from boardsim.habits.habit import MOST_POINTS, NEVER, Habit, spell_points
from boardsim.habits.line import Line, steps_in
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.scoring import follow_lines, playbook_workspace
from boardsim.habits.step import Step

INLINE = "habit"  # the name in a strategy string of a playbook that has no file
_NOUNS = {Habit: "habit", Step: "step", ListedPrice: "price"}


class MadeFor(NamedTuple):
    """Names the table that a playbook is for. Without `players`, it is for any number."""

    players: int | None
    rules: Rules

    def fits(self, players: int, rules: Rules) -> bool:
        return self.players in (None, players) and self.rules.digest == rules.digest

    def __str__(self) -> str:
        return f"{self.players} players and {self.rules}" if self.players else str(self.rules)


class Playbook(Player):
    """Plays as its base does, with lines on top.

    Its parameters are `points_1` for the first habit, `price_1` for the first price, and so on.
    """

    base: Player

    def __init__(
        self,
        base: Player,
        lines: Sequence[Line],
        file: Path | None = None,
        name: str = INLINE,
        made_for: MadeFor | None = None,
    ) -> None:
        """A playbook that has no file has a strategy string only if it has just habits, and no `name`."""
        self.base, self._lines, self._file, self.made_for = base, tuple(lines), file, made_for
        self.game, self.name = base.game, file.stem if file else name
        kinds = [noun_for(each) for each in lines]
        counts = [count(kinds.count(each), each) for each in dict.fromkeys(kinds)]
        self.summary = f"{base.label}, with {' and '.join(counts) or '0 habits'} on top."
        self._names = [name.replace("habit", "points").replace(" ", "_") for name in names_of(lines)]
        self.parameters = {
            name: Parameter(name, float, line.points)
            for name, line in zip(self._names, lines, strict=True)
            if not isinstance(line, Step) and math.isfinite(line.points)
        }

    @property
    def lines(self) -> list[Line]:
        """Its own layer's lines, with the points that have been set."""
        bound = {name: min(max(float(value), -MOST_POINTS), MOST_POINTS) for name, value in self.bound.items()}
        return [
            replace(line, points=bound[name]) if name in bound and not isinstance(line, Step) else line
            for name, line in zip(self._names, self._lines, strict=True)
        ]

    @property
    def habits(self) -> list[Habit]:
        return [each for each in self.lines if isinstance(each, Habit)]

    @property
    def is_whole(self) -> bool:
        """Whether its lines are all of its strategy."""
        return self.base.label == "random"

    def __call__(self, **values: float) -> "Playbook":
        return self.bind(values)

    @property
    def label(self) -> str:
        return self._spell(self.name) if self._file or self.name != INLINE else self._inline(self.base.label)

    def __str__(self) -> str:
        if self._file:
            return self._spell(str(self._file))
        return self._inline(str(self.base)) if self.name == INLINE else self.label

    def _inline(self, text: str) -> str:
        if len(self.habits) < len(self._lines):
            return self.summary.rstrip(".")
        for habit in self.habits:
            conditions = [f"{key}={each.text!r}" for key, each in zip(("do", "when"), habit.conditions, strict=False)]
            text = f"{INLINE}({', '.join(conditions)}, points={spell_points(habit.points)}, base={text})"
        return text

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        if self._file:
            return Origin.STRING
        is_inline = self.name == INLINE and len(self.habits) == len(self._lines)
        return self.base.origin(built_in) if is_inline else Origin.PYTHON

    def roots(self) -> tuple[object, ...]:
        base, lines = self.flattened()
        return _digest(follow_lines), tuple(map(meaning_of_line, lines)), base.dependencies.digest

    def flattened(self) -> tuple[Player, list[Line]]:
        """Returns the base under all layers of playbooks, and the lines of every layer.

        `always` and `never` wipe the scores of the moves that they rule out, so they must all be applied at once. A
        layer's steps come before those below it, as a base only chooses among the moves that they leave.
        """
        base, below = self.base.flattened() if isinstance(self.base, Playbook) else (self.base, [])
        steps = steps_in(self.lines)
        return base, [*steps, *below, *(each for each in self.lines if not isinstance(each, Step))]


def noun_for(line: Line) -> str:
    return _NOUNS[type(line)]


def names_of(lines: Sequence[Line]) -> list[str]:
    """Numbers each kind of line by itself, as in "step 1", "step 2", "price 1"."""
    kinds = [noun_for(each) for each in lines]
    return [f"{kind} {kinds[:place].count(kind) + 1}" for place, kind in enumerate(kinds)]


def has_never(player: Player) -> bool:
    """Says whether a player is a playbook with a `never`, which no habit on top of it can undo."""
    lines = player.flattened()[1] if isinstance(player, Playbook) else []
    return any(isinstance(each, Habit) and each.points == NEVER for each in lines)


def meaning_of_line(line: Line) -> object:
    if isinstance(line, Step):
        return tuple(meaning(each.node) for each in line.scope), meaning(line.test.node), line.sign
    return tuple(map(meaning, line.clauses)), line.points, isinstance(line, ListedPrice)


def meaning(node: Node) -> object:
    """Returns what an expression means, however it was spelled."""
    if isinstance(node, Operation):
        return node.sign, tuple(map(meaning, node.operands))
    if isinstance(node, IsCard):
        return meaning(node.code), node.word
    if isinstance(node, Quantity):
        return node.name if node.column else _digest(node.term.source)
    return node


def _digest(function: object) -> str:
    return remembered(("digest", function), lambda: Dependencies(function).digest)


_SCORER = ScoringFunction(follow_lines, playbook_workspace)


@prepare.register
def _prepare_playbook(playbook: Playbook, stepper: Stepper, players: int) -> Seater:
    layer: Player = playbook
    while isinstance(layer, Playbook):
        if layer.made_for and not layer.made_for.fits(players, stepper.rules):
            here = MadeFor(players, stepper.rules)
            notice = f"{layer.name} is a card for {layer.made_for}, and may win less with {here}."
            warnings.warn(f"{notice} `boardsim playbook` finds one for this table.", StrategyWarning, stacklevel=2)
        layer = layer.base
    base, lines = playbook.flattened()
    return Program(lines, stepper).seater(playbook, base, players, _SCORER)
