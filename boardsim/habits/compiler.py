"""Turns a playbook's lines into the rows of numbers that `interpreter.py` runs, for one game under one set of rules.

Read that module's docstring first. Each line goes through four stages here. Take this habit in Yellowstone Park:

    do = "kind == place and (cost <= 1 or bonus > cost)"
    when = "deck_size > 10"

1. Its expressions are cut at each outermost `and`, and the conditions are sorted so that the cheapest is tested first:
   `deck_size > 10`, then `kind == place`, then `cost <= 1 or bonus > cost`.
2. `kind == place` compares one whole number of the move with a constant, so it goes into a lookup table.
3. Each other condition becomes a clause. A comparison with a constant becomes the clause's range, and needs no
   instruction: `deck_size > 10` is "outside the range from -infinity to 10". Any other is "outside 0 to 0", or true.
4. What is left of the condition becomes instructions, with the operands before their operation:

       clause 0    0  INT32 deck_size
       clause 1    1  INT32 cost
                   2  NUMBER 1
                   3  AT_MOST
                   4  OR, jump to 9      if cost <= 1, the rest is skipped
                   5  INT32 bonus
                   6  INT32 cost
                   7  AT_MOST            there is no instruction for >, so it is "not <="
                   8  NOT

Only two things become machine code, each once for a game: the terms that are functions, and the scoring function.
"""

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
    NO_CLAUSE,
    STEP,
    UNUSED_INDEX,
    Code,
    code_for,
    term_request_type,
)
from boardsim.habits.lines import ChecklistStep, Habit, Line, ListedPrice, subject_of
from boardsim.habits.lookup_tables import LookupTables, ValueSource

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
    "not": Code.NOT,
    "and": Code.AND,
    "or": Code.OR,
}
_OPPOSITES = {"!=": "==", ">": "<=", ">=": "<"}  # these have no instruction, and are run as `not` of their opposites


# The next four classes are the interpreter's records, field for field. `interpreter.py` explains the fields.


class _Instruction(NamedTuple):
    code: int
    of_move: bool = False
    offset_or_address: int = 0
    number: float = 0.0
    cache_row: int = 0
    jump_to: int = 0


class _CompiledClause(NamedTuple):
    first_instruction: int
    end_instruction: int
    low: float
    high: float
    holds_inside: bool
    of_move: bool


class _CompiledHabit(NamedTuple):
    first_view_clause: int
    first_other_clause: int
    end_clause: int
    points: float
    bit: int
    amount_clause: int


class _CompiledStep(NamedTuple):
    first_view_clause: int
    first_scope_clause: int
    first_test_clause: int
    end_clause: int
    amount_clause: int
    sign: float


class _Condition(NamedTuple):
    """Holds one of a line's conditions, with the whole expression that it is a part of, for error messages."""

    node: Node
    source: Expression


class _Range(NamedTuple):
    """Says for which values a clause holds: those from `low` to `high`, or without `holds_inside` all others."""

    low: float
    high: float
    holds_inside: bool


_NOT_ZERO = _Range(0.0, 0.0, holds_inside=False)


class _TestingOrder(NamedTuple):
    """Sorts a line's conditions, field by field. The lowest is tested first."""

    may_divide_by_zero: bool
    of_move: bool = False
    term_calls: int = 0


class CompiledScoring(NamedTuple):
    workspace_type: np.dtype
    address: int


class ScoringFunction(NamedTuple):
    """Holds a function `score(slot, workspace)` that scores the moves, and one that lays out its workspace."""

    score: Callable[[Record, Record], None]
    workspace_for: Callable[[Layout], np.dtype]

    def compile(self, game: Game) -> CompiledScoring:
        """Compiles it for a game in the form that the driver calls, which gives the workspace as an address."""
        score = self.score
        workspace_type = self.workspace_for(game.layout)

        def score_moves(slot: Record, parameters: int) -> None:
            score(slot, recast(parameters, workspace_type))

        address = compiled_game(game).compile(score_moves, [driver_types(game.layout).slot, int], quietly=True)
        return CompiledScoring(workspace_type, address)


class Program:
    """Compiles some lines when it is made, and can then seat players that follow them.

    Each of the `terms` gets a clause ahead of the lines' own, so `value_of` with clause number n gives `terms[n]`.
    """

    def __init__(self, lines: Sequence[Line], stepper: Stepper, terms: Sequence[Node] = ()) -> None:
        self._stepper = stepper
        self._habits: list[_CompiledHabit] = []
        self._steps: list[_CompiledStep] = []
        self._tables = LookupTables(self._value_source)
        self._clauses: list[_CompiledClause] = []
        self._instructions: list[_Instruction] = []
        self._cache_row_by_address: dict[int, int] = {}  # has every term that is called
        self._clause_sources: list[Expression] = []  # the expression that each clause came from

        for term in terms:
            self._add_amount(term, Expression("", term, ""))
        for line in lines:
            if isinstance(line, ChecklistStep):
                self._add_step(line)
            elif isinstance(line, ListedPrice):
                self._add_price(line)
            else:
                self._add_habit(line)
        if len(lines) > MOST_HABITS or len(self._clauses) > MOST_CLAUSES or len(self._instructions) > MOST_INSTRUCTIONS:
            raise BoardsimError(
                f"{subject_of(lines[0]).place}: The playbook is too long. Its layers together may have "
                f"{MOST_HABITS} habits, steps and prices, with {MOST_CLAUSES:,} short conditions among them."
            )

    def seater(self, player: Player, base: Player, players: int, scorer: ScoringFunction) -> Seater:
        """Returns a function that seats the player. Each seat gets its own `base`, and a copy of this program."""
        game = self._stepper.game
        seat_base = seater_of(base, self._stepper, players)
        scoring = remembered((scorer, game), lambda: scorer.compile(game))

        def seat() -> Seated:
            seated_base = seat_base()
            workspace = new(scoring.workspace_type)
            copy(workspace.base, seated_base.record)
            self._copy_into(workspace)

            def cause(slot: Record, error: Exception) -> BaseException:
                """Returns the error to show if this seat fails: a line's division by zero, or else the base's own."""
                if workspace.clause_dividing_by_zero == NO_CLAUSE:
                    return seated_base.cause(slot, error)
                source = self._clause_sources[workspace.clause_dividing_by_zero]
                advice = "Rule that out first, as in 'x > 0 and y / x > 1'"
                return BoardsimError(f"{source.place}: {source.text!r} divides by zero. {advice}")

            seated = Seated(
                player.label, scoring.address, workspace, cause, seated_base.abandon, seated_base.keeps_state
            )
            seated.record.sees_all = seated_base.record.sees_all
            return seated

        return seat

    def _copy_into(self, workspace: Record) -> None:
        """Writes the program's rows and their counts into a new workspace."""
        tables = self._tables.rows()
        workspace.habit_count = len(self._habits)
        workspace.step_count = len(self._steps)
        workspace.table_count = len(tables)
        workspace.called_term_count = len(self._cache_row_by_address)
        workspace.clause_dividing_by_zero = NO_CLAUSE
        as_array(workspace.tables)[: len(tables)] = tables
        as_array(workspace.habits)[: len(self._habits)] = np.array(self._habits, HABIT)
        as_array(workspace.steps)[: len(self._steps)] = np.array(self._steps, STEP)
        as_array(workspace.clauses)[: len(self._clauses)] = np.array(self._clauses, CLAUSE)
        as_array(workspace.instructions)[: len(self._instructions)] = np.array(self._instructions, INSTRUCTION)

    # ---- from lines to clauses

    def _add_habit(self, habit: Habit) -> None:
        """Compiles a habit. Its `when` goes ahead of its `do`, so that it can guard a division there."""
        expressions = [habit.when, habit.do] if habit.when else [habit.do]
        self._add_scoring_line(_conditions_in(expressions), habit.points, NO_CLAUSE)

    def _add_price(self, price: ListedPrice) -> None:
        """Compiles a price as a habit whose points are multiplied by an amount."""
        conditions, amount = factors(price.of.node)
        amount_clause = self._add_amount(amount, price.of)
        self._add_scoring_line([_Condition(node, price.of) for node in conditions], price.points, amount_clause)

    def _add_scoring_line(self, conditions: list[_Condition], points: float, amount_clause: int) -> None:
        """Adds the row of a habit or a price. Each condition goes into a lookup table, or else becomes a clause."""
        habit_number = len(self._habits)
        first_clause = len(self._clauses)
        if habit_number < MOST_TABLED_HABITS:
            bit = 1 << habit_number
            view_clause_count = _count_about_the_view(conditions)
            for condition in _in_testing_order(conditions):
                if not self._tables.try_to_add(habit_number, condition.node):
                    self._add_condition(condition)
        else:  # `begin_matching` has no bit in which to note a result, so `find_matches` tests everything
            bit = ANY_MOVE
            view_clause_count = 0
            self._add_conditions(conditions)
        self._habits.append(
            _CompiledHabit(
                first_view_clause=first_clause,
                first_other_clause=first_clause + view_clause_count,
                end_clause=len(self._clauses),
                points=points,
                bit=bit,
                amount_clause=amount_clause,
            )
        )

    def _add_step(self, step: ChecklistStep) -> None:
        """Compiles a step: first the clauses that say where it applies, and then those of its test."""
        test_conditions, amount = factors(step.test.node)
        amount_clause = self._add_amount(amount, step.test)
        scope = _conditions_in(step.scope)
        first_clause = len(self._clauses)
        self._add_conditions(scope)
        first_test_clause = len(self._clauses)
        self._add_conditions([_Condition(node, step.test) for node in test_conditions])
        self._steps.append(
            _CompiledStep(
                first_view_clause=first_clause,
                first_scope_clause=first_clause + _count_about_the_view(scope),
                first_test_clause=first_test_clause,
                end_clause=len(self._clauses),
                amount_clause=amount_clause,
                sign=step.sign,
            )
        )

    def _add_amount(self, amount: Node | None, source: Expression) -> int:
        """Adds a clause that works out an amount, and returns its number. Returns NO_CLAUSE if there is no amount."""
        if amount is None:
            return NO_CLAUSE
        self._add_clause(amount, source, _NOT_ZERO)  # only its value is used, never its range
        return len(self._clauses) - 1

    def _add_conditions(self, conditions: list[_Condition]) -> None:
        for condition in _in_testing_order(conditions):
            self._add_condition(condition)

    def _add_condition(self, condition: _Condition) -> None:
        """Adds a clause that tests a condition. An outer `not` and a comparison with a constant go into its range."""
        node = condition.node
        is_negated = False
        while isinstance(node, Operation) and node.sign == "not":
            node = node.operands[0]
            is_negated = not is_negated
        allowed = _NOT_ZERO
        if isinstance(node, Operation) and (compared := _range_of(node)):
            allowed = compared
            node = node.operands[0]
        if is_negated:
            allowed = _Range(allowed.low, allowed.high, not allowed.holds_inside)
        self._add_clause(node, condition.source, allowed)

    def _add_clause(self, node: Node, source: Expression, allowed: _Range) -> None:
        """Adds a clause that works out a node's value, and holds for the values that are `allowed`."""
        first_instruction = len(self._instructions)
        self._clause_sources.append(source)
        self._emit(node)
        end_instruction = len(self._instructions)
        self._clauses.append(_CompiledClause(first_instruction, end_instruction, *allowed, of_move=reads_move(node)))

    # ---- from nodes to instructions

    def _emit(self, node: Node) -> None:
        """Appends the instructions that leave a node's value on top of the stack."""
        if len(self._instructions) > MOST_INSTRUCTIONS:
            return  # the playbook will be refused as too long
        if isinstance(node, float):
            self._instructions.append(_Instruction(Code.NUMBER, number=node))
        elif isinstance(node, IsCard):
            comparisons = [Operation("==", (node.code, code)) for code in self._card_codes(node.word)]
            self._emit(Operation("or", tuple(comparisons)))
        elif isinstance(node, Quantity):
            self._instructions.append(self._instruction_to_read(node))
        elif node.sign in _OPPOSITES:
            opposite = Operation(_OPPOSITES[node.sign], node.operands)
            self._emit(Operation("not", (opposite,)))
        elif node.sign in ("and", "or"):
            self._emit_short_circuit(node)
        else:
            for operand in node.operands:
                self._emit(operand)
            self._instructions.append(_Instruction(_CODES[node.sign]))

    def _emit_short_circuit(self, node: Operation) -> None:
        """Appends an `and` or an `or`, with a jump to its end after each operand that may settle the result."""
        code = _CODES[node.sign]
        jump_positions = []
        for operand in node.operands[:-1]:
            self._emit(operand)
            jump_positions.append(len(self._instructions))
            self._instructions.append(_Instruction(code))
        self._emit(node.operands[-1])
        for position in jump_positions:  # only now is the end known
            self._instructions[position] = _Instruction(code, jump_to=len(self._instructions))

    def _instruction_to_read(self, quantity: Quantity) -> _Instruction:
        """Returns the instruction that pushes a quantity. One that is a function is compiled, and gets a cache row."""
        if column := quantity.column:
            return _Instruction(code_for(column.dtype), column.of_move, column.offset)
        game = self._stepper.game
        function = quantity.term.source
        assert callable(function)
        address = remembered((function, game), lambda: _compile_term(game, function, of_move=quantity.of_move))
        cache_row = self._cache_row_by_address.setdefault(address, len(self._cache_row_by_address))
        return _Instruction(Code.TERM, quantity.of_move, address, cache_row=cache_row)

    def _value_source(self, quantity: Quantity) -> ValueSource:
        """Returns how a lookup table is to read a quantity, which is as an instruction would."""
        instruction = self._instruction_to_read(quantity)
        return ValueSource(instruction.code, instruction.offset_or_address)

    def _card_codes(self, word: str) -> list[float]:
        """Returns the codes of the cards that have a word as their id or title.

        If none has, a title's brackets are ignored: "Saguaro" then names "Saguaro (Night)".
        """
        cards = cards_under(self._stepper.game, self._stepper.rules)
        name = plain_name(word)
        found = [card for card in cards if name in (plain_name(card.id), plain_name(card.title))]
        if not found:
            found = [card for card in cards if name == plain_name(card.title.partition("(")[0])]
        if not (name and found):
            hint = suggest(word, dict.fromkeys(card.id for card in cards))
            raise BoardsimError(f"{self._clause_sources[-1].place}: There is no card {word!r}. {hint}")
        return [float(card.code) for card in found]


def _range_of(operation: Operation) -> _Range | None:
    """Returns the values of x for which a comparison such as `x <= 3` holds, or None for any other operation."""
    limit = operation.operands[-1]
    if not isinstance(limit, float):
        return None
    match operation.sign:
        case "==" | "!=":
            return _Range(limit, limit, holds_inside=operation.sign == "==")
        case "<=" | ">":
            return _Range(-math.inf, limit, holds_inside=operation.sign == "<=")
        case ">=" | "<":
            return _Range(limit, math.inf, holds_inside=operation.sign == ">=")
    return None


def _conditions_in(expressions: Sequence[Expression]) -> list[_Condition]:
    """Cuts expressions at each outermost `and`, and returns all the parts."""
    return [_Condition(node, expression) for expression in expressions for node in expression.clauses]


def _in_testing_order(conditions: list[_Condition]) -> list[_Condition]:
    """Sorts conditions so that the cheapest is first: those about the view, then those that call the fewest terms.

    Any condition may be the guard of a division. So those that may divide by zero come last, in the order given.
    """

    def order_of(condition: _Condition) -> _TestingOrder:
        if _may_divide_by_zero(condition.node):
            return _TestingOrder(may_divide_by_zero=True)
        called_terms = [quantity for quantity in quantities_in(condition.node) if quantity.column is None]
        return _TestingOrder(may_divide_by_zero=False, of_move=reads_move(condition.node), term_calls=len(called_terms))

    return sorted(conditions, key=order_of)


def _count_about_the_view(conditions: list[_Condition]) -> int:
    """Counts the conditions that can be tested once for all moves. `_in_testing_order` puts just these first."""
    return len([node for node, _ in conditions if not reads_move(node) and not _may_divide_by_zero(node)])


def _may_divide_by_zero(node: Node) -> bool:
    """Says whether a node divides, anywhere within it, by something that is not a constant."""
    if not isinstance(node, Operation):
        return False
    if node.sign in DIVISIONS and not isinstance(node.operands[1], float):
        return True
    return any(_may_divide_by_zero(operand) for operand in node.operands)


def _compile_term(game: Game, function: Callable[..., float], *, of_move: bool) -> int:
    """Compiles a term's function into one that answers the interpreter's requests, and returns its address."""
    view_type = game.layout.view

    def answer_for_the_view(slot: Record, request: Record) -> None:
        request.values[UNUSED_INDEX] = function(recast(slot.state, view_type))

    def answer_for_moves(slot: Record, request: Record) -> None:
        for index in range(request.first_move, request.end_move):
            if request.possible_habits[index] & request.asking_habits:
                request.values[index] = function(recast(slot.state, view_type), slot.shown[index])

    answer = answer_for_moves if of_move else answer_for_the_view
    answer.__name__ = function.__name__  # for the error, if it does not compile
    argument_types = [driver_types(game.layout).slot, term_request_type(game.layout)]
    return compiled_game(game).compile(answer, argument_types, quietly=True)
