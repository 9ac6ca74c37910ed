"""Compiled code that finds the moves that match a habit.

Expressions reach it as data, in a small stack language that `compiler.py` writes. So one piece of machine code serves
every playbook of a game, and a search can try thousands without compiling any.
"""

from enum import IntEnum, auto

import numpy as np

from boardsim.compiler.primitives import address_of, call, neighbor, recast, seldom
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import FLAG, INT, WORD, Layout, struct
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.lookahead import show_moves

MOST_HABITS, MOST_CLAUSES, MOST_INSTRUCTIONS, DEEPEST_STACK = 200, 1000, 8000, 256
MOST_CACHED_TERMS = 32  # for the terms whose values are kept through a decision, as several habits may ask for them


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
# It holds if its instructions' value is from `low` to `high`; or, without `inside`, if it is not. Nearly all are
# one field or term, which is worth a short cut: `lone` is then that instruction's code, and `argument` its argument.
CLAUSE = struct(first=INT, last=INT, low=float, high=float, inside=FLAG, of_move=FLAG, lone=INT, argument=WORD)
HABIT = struct(first=INT, last=INT, points=float)
_STORED_AS = {"bool": "uint8", "uint64": "int64"}
_INT32, _UINT8, _INT8, _INT16, _UINT16, _UINT32, _INT64, _FLOAT32, _FLOAT64 = (
    np.dtype([("value", kind)]) for kind in ("i4", "u1", "i1", "i2", "u2", "u4", "i8", "f4", "f8")
)


def reading_type(layout: Layout) -> np.dtype:
    """Lays out what a term is asked: its values for the moves in `matches[first:last]`, into a `row` of `values`.

    A value that is there is kept, and NaN marks one that is not. `known` has a bit for each row of this decision. The
    last match and the last row are spare.
    """
    moves = layout.max_moves
    return struct(
        first=WORD,
        last=WORD,
        row=WORD,
        known=WORD,
        matches=(INT, moves + 1),
        values=(float, (MOST_CACHED_TERMS + 1, moves)),
    )


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out the interpreter's memory.

    `reading.matches` lists moves by their place, and `dividing` is a clause that divided by zero.
    """
    return struct(
        base=PLAYER,
        term_count=WORD,
        dividing=WORD,
        reading=reading_type(layout),
        stack=(float, DEEPEST_STACK),
        habit_count=WORD,
        **more,
        habits=(HABIT, MOST_HABITS),
        clauses=(CLAUSE, MOST_CLAUSES),
        instructions=(INSTRUCTION, MOST_INSTRUCTIONS),
    )


def consult_base(slot: Record, workspace: Record) -> None:
    call(workspace.base.score_moves, slot, workspace.base.parameters)
    begin_matching(slot, workspace)


def begin_matching(slot: Record, workspace: Record) -> None:
    """Forgets the terms' values at the decision before."""
    workspace.reading.known = 0
    if workspace.term_count:
        show_moves(slot)


def find_matches(slot: Record, workspace: Record, habit: Record) -> int:
    """Fills `reading.matches`, and counts them. A clause sees only the moves that those before it let through."""
    count, is_listed = slot.menu.count, False
    for number in range(habit.first, habit.last):
        clause = workspace.clauses[number]
        if clause.of_move:
            count, is_listed = _filter_moves(slot, workspace, number, count, is_listed), True
        elif (clause.low <= _of_the_view(slot, workspace, number) <= clause.high) != clause.inside:
            return 0
        if count == 0:
            return 0
    if not is_listed:
        _list_all(workspace.reading, count)
    return count


def _list_all(reading: Record, count: int) -> None:
    for index in range(count):
        reading.matches[index] = index


def is_match(workspace: Record, count: int, move: int) -> bool:
    """Says whether a move is among the `count` that `find_matches` found."""
    found = False
    for place in range(count):
        found |= workspace.reading.matches[place] == move
    return found


def _of_the_view(slot: Record, workspace: Record, number: int) -> float:
    clause = workspace.clauses[number]
    if clause.lone == Code.INT32:
        return float(recast(address_of(slot.state) + clause.argument, _INT32).value)
    if clause.lone == Code.TERM:
        return _term(slot, workspace.reading, workspace.instructions[clause.first], 0)
    return value_of(slot, workspace, number, 0)


def _filter_moves(slot: Record, workspace: Record, number: int, count: int, is_listed: bool) -> int:
    clause, reading, kept = workspace.clauses[number], workspace.reading, 0
    low, high, inside, matches = clause.low, clause.high, clause.inside, workspace.reading.matches
    if clause.lone == Code.INT32 or clause.lone == Code.UINT8:
        start, is_flag = address_of(slot.menu.moves[0]) + clause.argument, clause.lone == Code.UINT8
        size = address_of(neighbor(slot.menu.moves[0], 1)) - address_of(slot.menu.moves[0])
        for place in range(count):
            index = matches[place] if is_listed else place
            field = start + size * index
            value = float(recast(field, _UINT8).value if is_flag else recast(field, _INT32).value)
            matches[kept] = index
            kept += ((low <= value) & (value <= high)) == inside
        return kept
    if not is_listed:
        _list_all(reading, count)
    term = workspace.instructions[clause.first]
    if clause.lone == Code.TERM:
        _ask_term(slot, reading, term, 0, count)
    for place in range(count):
        index = matches[place]
        value = (
            reading.values[term.cache_row, index]
            if clause.lone == Code.TERM
            else value_of(slot, workspace, number, index)
        )
        matches[kept] = index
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
        return _term(slot, workspace.reading, instruction, index if instruction.of_move else 0)
    start = address_of(slot.menu.moves[index]) if instruction.of_move else address_of(slot.state)
    return field_at(code, start + instruction.argument)


def _term(slot: Record, reading: Record, term: Record, index: int) -> float:
    spare = len(reading.matches) - 1
    if term.of_move or not reading.known >> term.cache_row & 1:
        reading.matches[spare] = index
        _ask_term(slot, reading, term, spare, spare + 1)
    return reading.values[term.cache_row, index]


def _ask_term(slot: Record, reading: Record, term: Record, first: int, last: int) -> None:
    row = term.cache_row
    if not reading.known >> row & 1:
        reading.known |= (row < MOST_CACHED_TERMS) << row
        for index in range(slot.menu.count if term.of_move else 0):
            reading.values[row, index] = np.nan
    reading.first, reading.last, reading.row = first, last, row
    call(term.argument, slot, reading)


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
