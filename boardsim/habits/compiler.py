"""A playbook's lines into the tables that `interpreter.py` runs, for one game under one set of rules."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.compiler.primitives import copy, recast
from boardsim.compiler.records import Record, as_array, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError, suggest
from boardsim.files.forms import plain_name
from boardsim.habits.expressions import (
    DIVISIONS,
    Expression,
    IsCard,
    Node,
    Operation,
    factors,
    quantities_in,
    reads_move,
)
from boardsim.habits.interpreter import (
    ANY_MOVE,
    CLAUSE,
    HABIT,
    INSTRUCTION,
    MOST_CLAUSES,
    MOST_HABITS,
    MOST_INSTRUCTIONS,
    MOST_TABLED_HABITS,
    NO_AMOUNT,
    STEP,
    Code,
    code_for,
    reading_type,
)
from boardsim.habits.line import Line, subject_of
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.lookup_tables import LookupTables
from boardsim.habits.step import Step

_CODES = {
    "+": Code.ADD,
    "-": Code.SUBTRACT,
    "*": Code.MULTIPLY,
    "/": Code.DIVIDE,
    "//": Code.DIVIDE_DOWN,
    "%": Code.REMAINDER,
    "==": Code.EQUAL,
    "<": Code.LESS,
    "<=": Code.AT_MOST,
    "and": Code.AND,
    "or": Code.OR,
}
_OPPOSITES = {"!=": "==", ">": "<=", ">=": "<"}


class ScoringFunction(NamedTuple):
    """Holds a function `score(slot, workspace)` that scores the moves, and what gives its workspace's type."""

    score: Callable[[Record, Record], None]
    workspace_for: Callable[[Layout], np.dtype]

    def compile(self, game: Game) -> tuple[np.dtype, int]:
        """Returns the workspace's type, and the address of the machine code."""
        score, workspace_type = self.score, self.workspace_for(game.layout)

        def score_moves(slot: Record, parameters: int) -> None:
            score(slot, recast(parameters, workspace_type))

        return workspace_type, compiled_game(game).compile(
            score_moves, [driver_types(game.layout).slot, int], quietly=True
        )


_Clause = tuple[Node, Expression]  # with the expression that it is from


class _Instruction(NamedTuple):
    code: int
    of_move: bool = False
    argument: int = 0
    number: float = 0.0
    cache_row: int = 0


class Program:
    """Holds the instructions for some lines. Its first clauses are `terms`, whose values `value_of` gives."""

    def __init__(self, lines: Sequence[Line], stepper: Stepper, terms: Sequence[Node] = ()) -> None:
        self._stepper = stepper
        self._habits: list[tuple[int, int, int, float, int, int]] = []
        self._steps: list[tuple[int, int, int, int, int, float]] = []
        self._tables = LookupTables(self._source)
        self._clauses: list[tuple[int, int, float, float, bool, bool]] = []
        self._instructions: list[_Instruction] = []
        self._cache_rows: dict[int, int] = {}  # by the address of a term
        self._sources: dict[int, Expression] = {}  # of each clause, by its number
        for term in terms:
            self._add_amount(term, Expression("", term, ""))
        for line in lines:
            if isinstance(line, Step):
                self._add_step(line)
            elif isinstance(line, ListedPrice):
                conditions, amount = factors(line.of.node)
                self._add_habit([(each, line.of) for each in conditions], line.points, amount, line.of)
            else:
                self._add_habit(_clauses_of(line.conditions[::-1]), line.points, None, line.do)
        sizes = len(lines), len(self._clauses), len(self._instructions)
        if any(np.greater(sizes, (MOST_HABITS, MOST_CLAUSES, MOST_INSTRUCTIONS))):
            raise BoardsimError(
                f"{subject_of(lines[0]).place}: The playbook is too long. Its layers together may have "
                f"{MOST_HABITS} habits, steps and prices, with {MOST_CLAUSES:,} short conditions among them."
            )

    def seater(self, player: Player, base: Player, players: int, scorer: ScoringFunction) -> Seater:
        """Returns a function that seats the player.

        Each seat gets a workspace with this program on it, and its own `base`.
        """
        seat_base = seater_of(base, self._stepper, players)
        workspace_layout, address = remembered((scorer, self._stepper.game), lambda: scorer.compile(self._stepper.game))

        def seat() -> Seated:
            seated_base, workspace = seat_base(), new(workspace_layout)
            copy(workspace.base, seated_base.record)
            self._write(workspace)

            def cause(slot: Record, error: Exception) -> BaseException:
                if workspace.dividing:
                    source = self._sources[workspace.dividing - 1]
                    advice = "Rule that out first, as in 'x > 0 and y / x > 1'"
                    return BoardsimError(f"{source.place}: {source.text!r} divides by zero. {advice}")
                return seated_base.cause(slot, error)

            seated = Seated(player.label, address, workspace, cause, seated_base.abandon, seated_base.keeps_state)
            seated.record.sees_all = seated_base.record.sees_all
            return seated

        return seat

    def _write(self, workspace: Record) -> None:
        workspace.habit_count, workspace.step_count = len(self._habits), len(self._steps)
        workspace.term_count = len(self._cache_rows)
        workspace.table_count = len(lookups := self._tables.rows())
        as_array(workspace.tables)[: len(lookups)] = lookups
        tables = (
            (workspace.habits, self._habits, HABIT),
            (workspace.steps, self._steps, STEP),
            (workspace.clauses, self._clauses, CLAUSE),
            (workspace.instructions, self._instructions, INSTRUCTION),
        )
        for target, rows, dtype in tables:
            as_array(target)[: len(rows)] = np.array(rows, dtype)

    def _add_habit(self, clauses: list[_Clause], points: float, amount: Node | None, source: Expression) -> None:
        times, number = self._add_amount(amount, source), len(self._habits)
        first = rest = len(self._clauses)
        has_bit = number < MOST_TABLED_HABITS
        for clause, expression in sorted(clauses, key=lambda pair: _turn(pair[0])):
            if not (has_bit and self._tables.take(number, clause)):
                self._add_clause(clause, expression)
                rest += has_bit and _is_of_the_view(clause)
        self._habits.append((first, rest, len(self._clauses), points, 1 << number if has_bit else ANY_MOVE, times))

    def _add_step(self, step: Step) -> None:
        conditions, amount = factors(step.test.node)
        times, first, scope = self._add_amount(amount, step.test), len(self._clauses), _clauses_of(step.scope)
        for part in (scope, [(each, step.test) for each in conditions]):
            for clause, expression in sorted(part, key=lambda pair: _turn(pair[0])):
                self._add_clause(clause, expression)
        among = first + sum(_is_of_the_view(each) for each, _ in scope)
        self._steps.append((first, among, first + len(scope), len(self._clauses), times, step.sign))

    def _add_amount(self, node: Node | None, source: Expression) -> int:
        """Returns the number of a new clause that has the node's value."""
        if node is None:
            return NO_AMOUNT
        self._append(node, source, 0.0, 0.0, False)
        return len(self._clauses) - 1

    def _source(self, quantity: Quantity) -> tuple[int, int]:
        reading = self._reading(quantity)
        return reading.code, reading.argument

    def _add_clause(self, node: Node, source: Expression) -> None:
        inside, low, high = False, 0.0, 0.0
        while isinstance(node, Operation) and node.sign == "not":
            node, inside = node.operands[0], not inside
        if isinstance(node, Operation) and isinstance(limit := node.operands[-1], float) and node.sign in _RANGES:
            low, high, within = _RANGES[node.sign](limit)
            node, inside = node.operands[0], within != inside
        self._append(node, source, low, high, inside)

    def _append(self, node: Node, source: Expression, low: float, high: float, inside: bool) -> None:
        first, self._sources[len(self._clauses)] = len(self._instructions), source
        self._emit(node)
        self._clauses.append((first, len(self._instructions), low, high, inside, reads_move(node)))

    def _emit(self, node: Node) -> None:
        if len(self._instructions) > MOST_INSTRUCTIONS:
            return
        if isinstance(node, float):
            self._instructions.append(_Instruction(Code.NUMBER, number=node))
        elif isinstance(node, IsCard):
            self._emit(Operation("or", tuple(Operation("==", (node.code, each)) for each in self._cards(node.word))))
        elif isinstance(node, Quantity):
            self._instructions.append(self._reading(node))
        elif node.sign in _OPPOSITES:
            self._emit(Operation("not", (Operation(_OPPOSITES[node.sign], node.operands),)))
        elif node.sign in ("and", "or"):
            self._emit_until_known(node)
        else:
            for operand in node.operands:
                self._emit(operand)
            self._instructions.append(_Instruction(Code.NOT if node.sign == "not" else _CODES[node.sign]))

    def _emit_until_known(self, node: Operation) -> None:
        jumps = []
        for operand in node.operands[:-1]:
            self._emit(operand)
            jumps.append(len(self._instructions))
            self._instructions.append(_Instruction(0))
        self._emit(node.operands[-1])
        for jump in jumps:
            self._instructions[jump] = _Instruction(_CODES[node.sign], argument=len(self._instructions))

    def _reading(self, quantity: Quantity) -> _Instruction:
        if column := quantity.column:
            return _Instruction(code_for(column.dtype), column.of_move, column.offset)
        game, function = self._stepper.game, quantity.term.source
        assert callable(function)
        address = remembered((function, game), lambda: _compile_term(game, function, quantity.of_move))
        cache_row = self._cache_rows.setdefault(address, len(self._cache_rows))
        return _Instruction(Code.TERM, quantity.of_move, address, cache_row=cache_row)

    def _cards(self, word: str) -> list[float]:
        """Returns the cards that a word names. "Saguaro" is "Saguaro (Night)" if no card has just that name."""
        cards, key = cards_under(self._stepper.game, self._stepper.rules), plain_name(word)
        found = [each for each in cards if key in (plain_name(each.id), plain_name(each.title))] or [
            each for each in cards if key == plain_name(each.title.partition("(")[0])
        ]
        if not (key and found):
            hint = suggest(word, dict.fromkeys(each.id for each in cards))
            raise BoardsimError(f"{self._sources[len(self._clauses)].place}: There is no card {word!r}. {hint}")
        return [float(each.code) for each in found]


_RANGES: dict[str, Callable[[float], tuple[float, float, bool]]] = {
    "==": lambda limit: (limit, limit, True),
    "!=": lambda limit: (limit, limit, False),
    "<=": lambda limit: (-math.inf, limit, True),
    ">": lambda limit: (-math.inf, limit, False),
    ">=": lambda limit: (limit, math.inf, True),
    "<": lambda limit: (limit, math.inf, False),
}


def _clauses_of(expressions: Sequence[Expression]) -> list[_Clause]:
    return [(clause, each) for each in expressions for clause in each.clauses]


def _is_of_the_view(clause: Node) -> bool:
    """Says whether a clause can be tried once for all moves, before any other."""
    return not reads_move(clause) and not _may_divide_by_zero(clause)


def _may_divide_by_zero(node: Node) -> bool:
    if not isinstance(node, Operation):
        return False
    by_a_term = node.sign in DIVISIONS and not isinstance(node.operands[1], float)
    return by_a_term or any(map(_may_divide_by_zero, node.operands))


def _turn(clause: Node) -> tuple[bool, bool, int]:
    """Sorts a habit's clauses: those of the view first, then those that need the fewest calls for each move.

    Any clause may guard a division, so divisions come last, those in `when` first and otherwise as they were written.
    """
    if _may_divide_by_zero(clause):
        return True, False, 0
    return False, reads_move(clause), sum(each.column is None for each in quantities_in(clause))


def _compile_term(game: Game, function: Callable[..., float], of_move: bool) -> int:
    view_type = game.layout.view

    def of_the_view(slot: Record, reading: Record) -> None:
        reading.values[0] = function(recast(slot.state, view_type))

    def of_moves(slot: Record, reading: Record) -> None:
        for index in range(reading.first, reading.last):
            if reading.allowed[index] & reading.wanted:
                reading.values[index] = function(recast(slot.state, view_type), slot.shown[index])

    reader = of_moves if of_move else of_the_view
    reader.__name__ = function.__name__  # for the error, if it does not compile
    return compiled_game(game).compile(
        reader, [driver_types(game.layout).slot, reading_type(game.layout)], quietly=True
    )
