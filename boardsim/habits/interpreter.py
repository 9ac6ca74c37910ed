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
MOST_CACHED_TERMS = 16  # for the terms whose values are kept through a decision, as several habits may ask for them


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
HABIT = struct(first=INT, last=INT, points=float)
READING = struct(index=WORD, value=float)
_STORED_AS = {"bool": "uint8", "uint64": "int64"}
_INT32, _UINT8, _INT8, _INT16, _UINT16, _UINT32, _INT64, _FLOAT32, _FLOAT64 = (
    np.dtype([("value", kind)]) for kind in ("i4", "u1", "i1", "i2", "u2", "u4", "i8", "f4", "f8")
)


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out the interpreter's memory.

    `matches` lists moves by their place, and `dividing` is a clause that divided by zero.
    """
    return struct(
        base=PLAYER,
        term_count=WORD,
        dividing=WORD,
        reading=READING,
        matches=(INT, layout.max_moves),
        term_cache=(float, (MOST_CACHED_TERMS, layout.max_moves)),
        stack=(float, DEEPEST_STACK),
        habit_count=WORD,
        **more,
        habits=(HABIT, MOST_HABITS),
        clauses=(CLAUSE, MOST_CLAUSES),
        instructions=(INSTRUCTION, MOST_INSTRUCTIONS),
    )


def consult_base(slot: Record, workspace: Record) -> None:
    call(workspace.base.score_moves, slot, workspace.base.parameters)
    if workspace.term_count:
        show_moves(slot)
    for cache_row in range(min(workspace.term_count, MOST_CACHED_TERMS)):
        for index in range(slot.menu.count):
            workspace.term_cache[cache_row, index] = np.nan


def find_matches(slot: Record, workspace: Record, habit: Record) -> int:
    """Fills `workspace.matches`, and counts them. A clause sees only the moves that those before it let through."""
    count = slot.menu.count
    for index in range(count):
        workspace.matches[index] = index
    for number in range(habit.first, habit.last):
        clause = workspace.clauses[number]
        if clause.of_move:
            count = _filter_moves(slot, workspace, number, count)
        elif (clause.low <= _of_the_view(slot, workspace, number) <= clause.high) != clause.inside:
            count = 0
        if count == 0:
            break
    return count


def is_match(workspace: Record, count: int, move: int) -> bool:
    """Says whether a move is among the `count` that `find_matches` found."""
    found = False
    for place in range(count):
        found |= workspace.matches[place] == move
    return found


def _lone_code(workspace: Record, clause: Record) -> int:
    """Returns the code of a clause's only instruction, or 0.

    Nearly all are one field or term, which is worth a short cut.
    """
    return workspace.instructions[clause.first].code * (clause.last == clause.first + 1)


def _of_the_view(slot: Record, workspace: Record, number: int) -> float:
    clause = workspace.clauses[number]
    if _lone_code(workspace, clause) == Code.INT32:
        return float(recast(address_of(slot.state) + workspace.instructions[clause.first].argument, _INT32).value)
    return value_of(slot, workspace, number, 0)


def _filter_moves(slot: Record, workspace: Record, number: int, count: int) -> int:
    clause, kept = workspace.clauses[number], 0
    low, high, inside, first = clause.low, clause.high, clause.inside, workspace.instructions[clause.first]
    code, offset = _lone_code(workspace, clause), first.argument
    for place in range(count):
        index = workspace.matches[place]
        if code == Code.INT32:
            value = float(recast(address_of(slot.menu.moves[index]) + offset, _INT32).value)
        else:
            value = (
                _term(slot, workspace, first, index) if code == Code.TERM else value_of(slot, workspace, number, index)
            )
        workspace.matches[kept] = index
        kept += ((low <= value) & (value <= high)) == inside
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


def _term(slot: Record, workspace: Record, instruction: Record, index: int) -> float:
    cache_row = instruction.cache_row
    value = workspace.term_cache[cache_row, index] if cache_row < MOST_CACHED_TERMS else np.nan
    if value != value:
        workspace.reading.index = index
        call(instruction.argument, slot, workspace.reading)
        value = workspace.reading.value
        if cache_row < MOST_CACHED_TERMS:
            workspace.term_cache[cache_row, index] = value
    return value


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
