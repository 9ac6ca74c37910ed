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
from boardsim.habits.lines import MOST_POINTS, NEVER, ChecklistStep, Habit, Line, ListedPrice, spell_points, steps_in
from boardsim.habits.scoring import follow_lines, playbook_workspace

INLINE = "habit"  # the name in a strategy string of a playbook that has no file
_NOUNS = {Habit: "habit", ChecklistStep: "step", ListedPrice: "price"}
_SCORER = ScoringFunction(follow_lines, playbook_workspace)


class MadeFor(NamedTuple):
    """Holds the player count and the rules that a playbook is for. Without `players`, it is for any number."""

    players: int | None
    rules: Rules

    def fits(self, players: int, rules: Rules) -> bool:
        return self.players in (None, players) and self.rules.digest == rules.digest

    def __str__(self) -> str:
        return f"{self.players} players and {self.rules}" if self.players else str(self.rules)


class Flattened(NamedTuple):
    """Holds a playbook as one layer: a base that is no playbook itself, and all the lines on top of it."""

    base: Player
    lines: list[Line]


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
        """A playbook without a file can be spelled as a strategy string only if it has just habits, and no `name`."""
        self.base = base
        self.game = base.game
        self.name = file.stem if file else name
        self.made_for = made_for
        self._lines = tuple(lines)
        self._file = file
        self.summary = f"{base.label}, with {_count_by_sort(lines)} on top."
        # "habit 1" is tuned as `points_1`, and "price 1" as `price_1`.
        self._parameter_names = [name.replace("habit", "points").replace(" ", "_") for name in names_of(lines)]
        self.parameters = {
            name: Parameter(name, float, line.points)
            for name, line in zip(self._parameter_names, lines, strict=True)
            if not isinstance(line, ChecklistStep) and math.isfinite(line.points)
        }

    @property
    def lines(self) -> list[Line]:
        """Its own lines, without its base's. A line whose parameter has been set has that value as its points."""
        points = {name: min(max(float(value), -MOST_POINTS), MOST_POINTS) for name, value in self.bound.items()}
        return [
            replace(line, points=points[name]) if name in points and not isinstance(line, ChecklistStep) else line
            for name, line in zip(self._parameter_names, self._lines, strict=True)
        ]

    @property
    def habits(self) -> list[Habit]:
        return [line for line in self.lines if isinstance(line, Habit)]

    @property
    def is_whole(self) -> bool:
        """Whether its lines are all of its strategy, as its base plays at random."""
        return self.base.label == "random"

    def __call__(self, **values: float) -> "Playbook":
        return self.bind(values)

    @property
    def label(self) -> str:
        """Its short name for tables. Without a file or a name, that is its habits spelled out."""
        if self._file or self.name != INLINE:
            return self._spell(self.name)
        return self._spell_inline(self.base.label)

    def __str__(self) -> str:
        """Returns the strategy string that gives this playbook, or its label if there is none."""
        if self._file:
            return self._spell(str(self._file))
        return self._spell_inline(str(self.base)) if self.name == INLINE else self.label

    def _spell_inline(self, base_text: str) -> str:
        """Wraps the base's text in one `habit(do=..., points=..., base=...)` for each habit.

        Steps and prices have no such form, so a playbook that has any gives its summary instead.
        """
        if not self._has_only_habits:
            return self.summary.rstrip(".")
        text = base_text
        for habit in self.habits:
            when = f", when={habit.when.text!r}" if habit.when else ""
            text = f"{INLINE}(do={habit.do.text!r}{when}, points={spell_points(habit.points)}, base={text})"
        return text

    @property
    def _has_only_habits(self) -> bool:
        return len(self.habits) == len(self._lines)

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        """Says whether it can be made again from a strategy string. Inline habits can be if their base can."""
        if self._file:
            return Origin.STRING
        if self.name == INLINE and self._has_only_habits:
            return self.base.origin(built_in)
        return Origin.PYTHON

    def roots(self) -> tuple[object, ...]:
        """Returns all that its play depends on, for its digest: the interpreter, the lines' meanings and the base."""
        base, lines = self.flattened()
        return _digest(follow_lines), tuple(_meaning_of_line(line) for line in lines), base.dependencies.digest

    def flattened(self) -> Flattened:
        """Returns the base under all layers of playbooks, and the lines of every layer.

        The layers cannot be played one after another, as `always` and `never` wipe the scores of the moves that they
        rule out. This layer's steps come before those below it, as a base chooses only among the moves that they leave.
        """
        below = self.base.flattened() if isinstance(self.base, Playbook) else Flattened(self.base, [])
        own_lines = self.lines
        habits_and_prices = [line for line in own_lines if not isinstance(line, ChecklistStep)]
        return Flattened(below.base, [*steps_in(own_lines), *below.lines, *habits_and_prices])


def noun_for(line: Line) -> str:
    """Returns "habit", "step" or "price"."""
    return _NOUNS[type(line)]


def names_of(lines: Sequence[Line]) -> list[str]:
    """Returns a name for each line, with each sort numbered by itself: "step 1", "step 2", "price 1"."""
    nouns = [noun_for(line) for line in lines]
    return [f"{noun} {nouns[:place].count(noun) + 1}" for place, noun in enumerate(nouns)]


def _count_by_sort(lines: Sequence[Line]) -> str:
    """Returns a text such as "2 steps and 1 price"."""
    nouns = [noun_for(line) for line in lines]
    counts = [count(nouns.count(noun), noun) for noun in dict.fromkeys(nouns)]
    return " and ".join(counts) or "0 habits"


def has_never(player: Player) -> bool:
    """Says whether a player is a playbook with a `never`, which no habit on top of it can undo."""
    if not isinstance(player, Playbook):
        return False
    return any(isinstance(line, Habit) and line.points == NEVER for line in player.flattened().lines)


def _meaning_of_line(line: Line) -> object:
    """Returns all about a line that affects play, as nested tuples for a digest. Its text and `say` are left out."""
    if isinstance(line, ChecklistStep):
        return tuple(meaning(expression.node) for expression in line.scope), meaning(line.test.node), line.sign
    return tuple(meaning(clause) for clause in line.clauses), line.points, isinstance(line, ListedPrice)


def meaning(node: Node) -> object:
    """Returns a tree as nested tuples for a digest. A field is given by its name, and a function by a hash."""
    if isinstance(node, Operation):
        return node.sign, tuple(meaning(operand) for operand in node.operands)
    if isinstance(node, IsCard):
        return meaning(node.code), node.word
    if isinstance(node, Quantity):
        return node.name if node.column else _digest(node.term.source)
    return node


def _digest(function: object) -> str:
    """Returns a hash of a function's code and of all that it calls, which is worked out only once."""
    return remembered(("digest", function), lambda: Dependencies(function).digest)


@prepare.register
def _prepare_playbook(playbook: Playbook, stepper: Stepper, players: int) -> Seater:
    """Compiles a playbook for a table, after a warning for each layer that was made for another one."""
    layer: Player = playbook
    while isinstance(layer, Playbook):
        if layer.made_for and not layer.made_for.fits(players, stepper.rules):
            here = MadeFor(players, stepper.rules)
            notice = f"{layer.name} is a card for {layer.made_for}, and may win less with {here}."
            warnings.warn(f"{notice} `boardsim playbook` finds one for this table.", StrategyWarning, stacklevel=2)
        layer = layer.base
    base, lines = playbook.flattened()
    return Program(lines, stepper).seater(playbook, base, players, _SCORER)
