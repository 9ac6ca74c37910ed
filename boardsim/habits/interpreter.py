"""Compiled code that finds the moves that match a habit.

Expressions reach it as data, in a small stack language that `compiler.py` writes. So one piece of machine code serves
every playbook of a game, and a search can try thousands without compiling any.
"""

from enum import IntEnum, auto

import numpy as np

from boardsim.compiler.primitives import address_of, call, recast, seldom
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import FLAG, INT, WORD, Layout, struct
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.lookahead import show_moves

MOST_HABITS, MOST_CLAUSES, MOST_INSTRUCTIONS, DEEPEST_STACK = 200, 1000, 8000, 256
MOST_CACHED_TERMS = 32  # of the view, whose values are kept through a decision, as several habits may ask for them
MOST_TABLES, MOST_TABLED_HABITS, LEAST_TABLED, TABLED_VALUES = 32, 62, -3, 64  # see lookup_tables.py
ANY_MOVE = 1 << MOST_TABLED_HABITS  # a bit that every move has


class Code(IntEnum):
    # These put a value on the stack.
    INT32 = auto()
    UINT8 = auto()
    INT8 = auto()
    INT16 = auto()
    UINT16 = auto()
    UINT32 = auto()
    INT64 = auto()
    FLOAT32 = auto()
    FLOAT64 = auto()
    TERM = auto()
    NUMBER = auto()
    # These look at the top one.
    NOT = auto()
    AND = auto()
    OR = auto()
    # These make one of the top two.
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    EQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    DIVIDE = auto()
    DIVIDE_DOWN = auto()
    REMAINDER = auto()


# `argument` is a field's offset, a term's address, or where `AND` and `OR` go on once their result is known.
INSTRUCTION = struct(code=INT, of_move=FLAG, argument=WORD, number=float, cache_row=WORD)
# It holds if its instructions' value is from `low` to `high`; or, without `inside`, if it is not.
CLAUSE = struct(first=INT, last=INT, low=float, high=float, inside=FLAG, of_move=FLAG)
# Its clauses up to `rest` are about the view. Then its `bit` in the tables decides, and then its other clauses.
# A price is a habit whose points are multiplied by the value of the clause `amount`.
HABIT = struct(first=INT, rest=INT, last=INT, points=float, bit=WORD, amount=INT)
# Its clauses up to `among` are about the view, those up to `rest` say which moves it is between, and the others test
# those. It keeps the moves for which `sign` times the test and the `amount` is highest.
STEP = struct(first=INT, among=INT, rest=INT, last=INT, amount=INT, sign=float)
NO_AMOUNT = -1
# `code` and `argument` read a move's value, as an instruction does. `users` has a bit for each habit that tests it.
TABLE = struct(code=WORD, argument=WORD, users=WORD, habits=(WORD, TABLED_VALUES))
_STORED_AS = {"bool": "uint8", "uint64": "int64"}
_INT32, _UINT8, _INT8, _INT16, _UINT16, _UINT32, _INT64, _FLOAT32, _FLOAT64 = (
    np.dtype([("value", kind)]) for kind in ("i4", "u1", "i1", "i2", "u2", "u4", "i8", "f4", "f8")
)


def reading_type(layout: Layout) -> np.dtype:
    """Lays out what a term is asked: its `values` for the moves from `first` up to `last` that have a bit of `wanted`.

    `allowed` has for each move a bit for each habit that it may still match.
    """
    return struct(
        first=WORD, last=WORD, wanted=WORD, allowed=(WORD, layout.max_moves), values=(float, layout.max_moves)
    )


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out the interpreter's memory.

    `matches` lists moves by their place, and `dividing` is a clause that divided by zero. `known` has a bit for each
    of the `view_terms` that this decision has worked out, and `alive` for each habit that some move may match.
    """
    return struct(
        base=PLAYER,
        term_count=WORD,
        dividing=WORD,
        reading=reading_type(layout),
        stack=(float, DEEPEST_STACK),
        habit_count=WORD,
        step_count=WORD,
        table_count=WORD,
        known=WORD,
        alive=WORD,
        view_terms=(float, MOST_CACHED_TERMS),
        matches=(INT, layout.max_moves),
        **more,
        tables=(TABLE, MOST_TABLES),
        habits=(HABIT, MOST_HABITS),
        steps=(STEP, MOST_HABITS),
        clauses=(CLAUSE, MOST_CLAUSES),
        instructions=(INSTRUCTION, MOST_INSTRUCTIONS),
    )


def consult_base(slot: Record, workspace: Record) -> None:
    call(workspace.base.score_moves, slot, workspace.base.parameters)


@seldom
def begin_matching(slot: Record, workspace: Record) -> None:
    """Tests all the habits against the view, and then all the moves against the tables."""
    workspace.known, alive, reading, count = 0, ANY_MOVE, workspace.reading, slot.menu.count
    for number in range(min(workspace.habit_count, MOST_TABLED_HABITS)):
        habit = workspace.habits[number]
        alive |= all_hold(slot, workspace, habit.first, habit.rest, 0) << number
    for index in range(count):
        reading.allowed[index] = alive
    if workspace.term_count:
        show_moves(slot)
    for number in range(workspace.table_count):
        if alive & workspace.tables[number].users:
            alive = _look_up(slot, reading, workspace.tables[number])
    workspace.alive = alive


def all_hold(slot: Record, workspace: Record, first: int, last: int, index: int) -> bool:
    """Says whether the clauses from `first` up to `last` hold for one move."""
    for number in range(first, last):
        clause = workspace.clauses[number]
        if (clause.low <= amount_of(slot, workspace, number, index) <= clause.high) != clause.inside:
            return False
    return True


def amount_of(slot: Record, workspace: Record, number: int, index: int) -> float:
    """Returns what `value_of` does. Nearly all clauses are one field or term, which is worth a short cut."""
    clause = workspace.clauses[number]
    if clause.last == clause.first + 1:
        return _read(slot, workspace, workspace.instructions[clause.first], index)
    return value_of(slot, workspace, number, index)


def _look_up(slot: Record, reading: Record, table: Record) -> int:
    """Strikes from each move the habits that the table forbids it. Returns those that some move still has."""
    code, users, count, alive = table.code, table.users, slot.menu.count, 0
    if code == Code.TERM:
        reading.first, reading.last, reading.wanted = 0, count, users
        call(table.argument, slot, reading)
    for index in range(count):
        field = address_of(slot.menu.moves[index]) + table.argument
        if code == Code.TERM:
            value = int(reading.values[index] if reading.allowed[index] & users else 0.0)
        else:
            value = int(recast(field, _INT32).value if code == Code.INT32 else recast(field, _UINT8).value)
        reading.allowed[index] &= table.habits[min(max(value - LEAST_TABLED, 0), TABLED_VALUES - 1)]
        alive |= reading.allowed[index]
    return alive


def find_matches(slot: Record, workspace: Record, habit: Record) -> int:
    """Fills `workspace.matches`, and counts them. A clause sees only the moves that those before it let through."""
    count = 0
    for index in range(slot.menu.count if workspace.alive & habit.bit else 0):
        workspace.matches[count] = index
        count += workspace.reading.allowed[index] & habit.bit != 0
    for number in range(habit.rest, habit.last):
        count = _filter_moves(slot, workspace, number, count)
    return count


def is_match(workspace: Record, count: int, move: int) -> bool:
    """Says whether a move is among the `count` that `find_matches` found."""
    found = False
    for place in range(count):
        found |= workspace.matches[place] == move
    return found


def _filter_moves(slot: Record, workspace: Record, number: int, count: int) -> int:
    clause, kept, value = workspace.clauses[number], 0, 0.0
    for place in range(count):
        index = workspace.matches[place]
        if clause.of_move or place == 0:
            value = value_of(slot, workspace, number, index)
        workspace.matches[kept] = index
        kept += (clause.low <= value <= clause.high) == clause.inside
    return kept


@seldom
def value_of(slot: Record, workspace: Record, number: int, index: int) -> float:
    """Runs one clause's instructions for one move, and returns their value."""
    at, last, stack, height = workspace.clauses[number].first + 0, workspace.clauses[number].last, workspace.stack, 0
    while at < last:
        instruction = workspace.instructions[at]
        code = instruction.code
        at += 1
        if code <= Code.NUMBER:
            stack[height] = _read(slot, workspace, instruction, index)
            height += 1
        elif code == Code.NOT:
            stack[height - 1] = stack[height - 1] == 0
        elif code <= Code.OR:
            if (stack[height - 1] != 0) == (code == Code.OR):
                at = instruction.argument
            else:
                height -= 1
        else:
            height -= 1
            if code >= Code.DIVIDE and stack[height] == 0:
                workspace.dividing = number + 1
                raise ZeroDivisionError("a habit divides by zero")
            stack[height - 1] = _combine(code, stack[height - 1], stack[height])
    return stack[0]


def _read(slot: Record, workspace: Record, instruction: Record, index: int) -> float:
    code = instruction.code
    if code == Code.NUMBER:
        return instruction.number
    if code == Code.TERM:
        return _term(slot, workspace, instruction, index if instruction.of_move else 0)
    start = address_of(slot.menu.moves[index]) if instruction.of_move else address_of(slot.state)
    return field_at(code, start + instruction.argument)


def _term(slot: Record, workspace: Record, term: Record, index: int) -> float:
    reading, is_kept = workspace.reading, not term.of_move and term.cache_row < MOST_CACHED_TERMS
    if is_kept and workspace.known >> term.cache_row & 1:
        return workspace.view_terms[term.cache_row]
    reading.first, reading.last, reading.wanted = index, index + 1, ANY_MOVE
    call(term.argument, slot, reading)
    if is_kept:
        workspace.view_terms[term.cache_row] = reading.values[index]
        workspace.known |= 1 << term.cache_row
    return reading.values[index]


def code_for(dtype: np.dtype) -> Code:
    """Returns the instruction that reads a field of this type."""
    return Code[_STORED_AS.get(dtype.name, dtype.name).upper()]


def field_at(code: int, address: int) -> float:
    if code == Code.INT32:
        return float(recast(address, _INT32).value)
    if code == Code.UINT8:
        return float(recast(address, _UINT8).value)
    if code == Code.INT8:
        return float(recast(address, _INT8).value)
    if code == Code.INT16:
        return float(recast(address, _INT16).value)
    if code == Code.UINT16:
        return float(recast(address, _UINT16).value)
    if code == Code.UINT32:
        return float(recast(address, _UINT32).value)
    if code == Code.INT64:
        return float(recast(address, _INT64).value)
    if code == Code.FLOAT32:
        return float(recast(address, _FLOAT32).value)
    return recast(address, _FLOAT64).value


def _combine(code: int, left: float, right: float) -> float:
    if code == Code.ADD:
        return left + right
    if code == Code.SUBTRACT:
        return left - right
    if code == Code.MULTIPLY:
        return left * right
    if code == Code.EQUAL:
        return 1.0 if left == right else 0.0
    if code == Code.LESS:
        return 1.0 if left < right else 0.0
    if code == Code.AT_MOST:
        return 1.0 if left <= right else 0.0
    if code == Code.DIVIDE:
        return left / right
    return left // right if code == Code.DIVIDE_DOWN else left % right
