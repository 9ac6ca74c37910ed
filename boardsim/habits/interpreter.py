"""The compiled interpreter that finds which moves match a habit.

A playbook is never turned into machine code. `compiler.py` turns it into rows of numbers, which are copied into the
seat's *workspace*, and the functions here run those rows. So one piece of machine code serves every playbook of a game,
and a search can try thousands without compiling any. `scoring.py` then changes the scores of the matching moves.

There are three levels of rows:

- An *instruction* is one operation of a small stack machine. `Code` says what each does.
- A *clause* is a run of instructions that leaves one number on the stack, and a range to test that number against.
- A *habit* or a *step* is a run of clauses that must all hold.

Every run goes from its `first_...` up to, but not including, its `end_...`. A move is known by its `index` in the menu.

Take this habit in Yellowstone Park:

    do = "kind == place and cost - bonus <= 1"
    when = "deck_size >= 11"

Its three conditions become two clauses and an entry in a lookup table:

    deck_size >= 11      clause 0: from 11 to infinity    INT32 (deck_size)
    kind == place        the lookup table of `kind`
    cost - bonus <= 1    clause 1: from -infinity to 1    INT32 (cost), INT32 (bonus), SUBTRACT

At a decision they are tested in that order, the cheapest first:

1. Clause 0 is about the view, so `begin_matching` runs it once for all moves.
2. `begin_matching` then looks each move's `kind` up in its table. A set of habits is a number with a bit for each, and
   the table gives the set that allows this `kind`. So one `&` tests a move for all habits. See `lookup_tables.py`.
3. `find_matches` runs clause 1 for each move that is left. For a cost of 3 and a bonus of 2 the stack is [3], then
   [3, 2], then [1]. That is in the clause's range, so the move matches.
"""

from enum import IntEnum, auto

import numpy as np

from boardsim.compiler.primitives import address_of, call, recast, seldom
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import FLAG, INT, WORD, Layout, struct
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.lookahead import show_moves

# The room in a workspace. A playbook that needs more is refused. All three are chosen values: raising one allows longer
# playbooks, and makes every seat's workspace larger.
MOST_HABITS = 200  # habits, steps and prices together
MOST_CLAUSES = 1000
MOST_INSTRUCTIONS = 8000
# The room on the stack. It is enough, as an expression of at most 500 characters has at most 250 operands.
DEEPEST_STACK = 256
# How many terms have a row in the cache. Chosen; raising it, to at most 63 bits, saves calls if a playbook has more.
MOST_CACHED_TERMS = 32

# How many fields and terms get a lookup table; any others are tested by clauses. Chosen; raising it enlarges the
# workspace.
MOST_TABLES = 32
# How many habits get a bit of their own. A signed 64-bit word has 63 bits to use, and `ANY_MOVE` takes the last.
MOST_TABLED_HABITS = 62
# The bit that every move always has. The habits that have no bit of their own go by it, and are tested by clauses only.
ANY_MOVE = 1 << MOST_TABLED_HABITS
# The value that a table's first entry is for. Chosen; it must be below -1, "none", for a table to test for that.
LOWEST_TABLED_VALUE = -3
# The entries in a table. Chosen; raising it lets tables test higher limits, and enlarges the workspace.
TABLE_LENGTH = 64

NO_CLAUSE = -1  # in a field that may hold a clause's number
UNUSED_INDEX = 0  # is passed as the move's index where only the view is read


class Code(IntEnum):
    """Says what an instruction does. The order matters, as `value_of` tells the groups apart by comparing codes."""

    # Each of these pushes a field of the view or of the move, which is stored as that type.
    INT32 = auto()
    UINT8 = auto()
    INT8 = auto()
    INT16 = auto()
    UINT16 = auto()
    UINT32 = auto()
    INT64 = auto()
    FLOAT32 = auto()
    FLOAT64 = auto()
    # These two push a value too.
    TERM = auto()  # calls a term that the game works out with a function, and pushes the result
    NUMBER = auto()  # pushes the instruction's own `number`
    # These look at the top value. 0 is false, and any other number is true.
    NOT = auto()  # replaces it by 1 if it is false, and by 0 if it is true
    AND = auto()  # if it is false, leaves it as the result and goes on at `jump_to`; otherwise pops it
    OR = auto()  # if it is true, leaves it as the result and goes on at `jump_to`; otherwise pops it
    # Each of these pops `right`, then `left`, and pushes the result. A comparison gives 1 or 0.
    ADD = auto()  # left + right
    SUBTRACT = auto()  # left - right
    MULTIPLY = auto()  # left * right
    EQUAL = auto()  # left == right
    LESS = auto()  # left < right
    AT_MOST = auto()  # left <= right
    # These do the same, but raise an error if `right` is 0.
    DIVIDE = auto()  # left / right
    DIVIDE_DOWN = auto()  # left // right
    REMAINDER = auto()  # left % right


INSTRUCTION = struct(
    code=INT,
    of_move=FLAG,  # whether the field or the term is the move's, rather than the view's
    offset_or_address=WORD,  # a field's offset in its record, or the address of a term's machine code
    number=float,  # for NUMBER
    cache_row=INT,  # for TERM: its place in `cached_terms`
    jump_to=INT,  # for AND and OR: the instruction after their last operand
)
CLAUSE = struct(
    first_instruction=INT,
    end_instruction=INT,
    low=float,
    high=float,
    holds_inside=FLAG,  # whether it holds for the values from `low` to `high`, or else for all others
    of_move=FLAG,  # whether its value depends on the move
)
# A price is a habit too: one whose points are multiplied by an amount.
HABIT = struct(
    first_view_clause=INT,  # these clauses are tested once, before the lookup tables
    first_other_clause=INT,  # these are tested after the tables, for each move that is left
    end_clause=INT,
    points=float,
    bit=WORD,  # stands for it in a set of habits
    amount_clause=INT,  # gives a price's amount, or is NO_CLAUSE
)
STEP = struct(
    first_view_clause=INT,  # these clauses say whether the step applies at this decision
    first_scope_clause=INT,  # these say which moves it chooses among
    first_test_clause=INT,  # these are the conditions in its `prefer`, `avoid`, `least` or `most`
    end_clause=INT,
    amount_clause=INT,  # gives the number in its `least` or `most`, or is NO_CLAUSE
    sign=float,  # 1 for `prefer` and `most`, -1 for `avoid` and `least`
)
LOOKUP_TABLE = struct(
    code=WORD,  # with the next field, says how to read the move's value, as in an instruction
    offset_or_address=WORD,
    testing_habits=WORD,  # the set of habits that rule out some value
    allowing_habits=(WORD, TABLE_LENGTH),  # for each value, the set of habits that allow it
)

# Compiled code can read memory only as a record, so each type of field has a record with one `value`.
_INT32 = np.dtype([("value", np.int32)])
_UINT8 = np.dtype([("value", np.uint8)])
_INT8 = np.dtype([("value", np.int8)])
_INT16 = np.dtype([("value", np.int16)])
_UINT16 = np.dtype([("value", np.uint16)])
_UINT32 = np.dtype([("value", np.uint32)])
_INT64 = np.dtype([("value", np.int64)])
_FLOAT32 = np.dtype([("value", np.float32)])
_FLOAT64 = np.dtype([("value", np.float64)])
_READ_AS = {"bool": "uint8", "uint64": "int64"}  # for the types that have no code of their own


def term_request_type(layout: Layout) -> np.dtype:
    """Lays out the record through which a term is asked for its values, for many moves in one call."""
    return struct(
        first_move=WORD,
        end_move=WORD,
        asking_habits=WORD,  # the term skips a move that can match none of this set of habits
        possible_habits=(WORD, layout.max_moves),  # for each move, the set of habits that it may still match
        values=(float, layout.max_moves),  # the answer for each move; a term of the view answers at UNUSED_INDEX
    )


def workspace_type(layout: Layout, **more: object) -> np.dtype:
    """Lays out one seat's memory for the interpreter, with `more` fields for the caller's own use."""
    return struct(
        base=PLAYER,
        called_term_count=WORD,  # how many different terms the instructions and the tables call
        clause_dividing_by_zero=WORD,  # for the error message; NO_CLAUSE until one does
        request=term_request_type(layout),
        stack=(float, DEEPEST_STACK),
        habit_count=WORD,
        step_count=WORD,
        table_count=WORD,
        filled_cache_rows=WORD,  # has a bit for each of `cached_terms` that has been worked out at this decision
        live_habits=WORD,  # the set of habits that some move may still match
        cached_terms=(float, MOST_CACHED_TERMS),
        matches=(INT, layout.max_moves),  # the indexes of the moves that `find_matches` last found
        **more,
        tables=(LOOKUP_TABLE, MOST_TABLES),
        habits=(HABIT, MOST_HABITS),
        steps=(STEP, MOST_HABITS),
        clauses=(CLAUSE, MOST_CLAUSES),
        instructions=(INSTRUCTION, MOST_INSTRUCTIONS),
    )


def consult_base(slot: Record, workspace: Record) -> None:
    """Has the base strategy write its score for each move into `slot.scores`."""
    call(workspace.base.score_moves, slot, workspace.base.parameters)


# ---- matching moves to habits


@seldom
def begin_matching(slot: Record, workspace: Record) -> None:
    """Works out which habits each move may still match, by the clauses about the view and by the lookup tables.

    It must be called once at each decision, before any other clause is run.
    """
    request = workspace.request
    move_count = slot.menu.count
    workspace.filled_cache_rows = 0

    live_habits = ANY_MOVE
    for number in range(min(workspace.habit_count, MOST_TABLED_HABITS)):
        habit = workspace.habits[number]
        if all_hold(slot, workspace, habit.first_view_clause, habit.first_other_clause, UNUSED_INDEX):
            live_habits |= 1 << number
    for index in range(move_count):
        request.possible_habits[index] = live_habits

    if workspace.called_term_count:
        show_moves(slot)  # terms are given copies of the moves
    for number in range(workspace.table_count):
        if live_habits & workspace.tables[number].testing_habits:
            live_habits = _apply_table(slot, request, workspace.tables[number])
    workspace.live_habits = live_habits


def _apply_table(slot: Record, request: Record, table: Record) -> int:
    """Removes from each move's possible habits those that do not allow its value of the table's field or term.

    Returns the set of habits that are still possible for some move.
    """
    code = table.code
    testing_habits = table.testing_habits
    move_count = slot.menu.count
    if code == Code.TERM:
        _call_term(slot, request, table.offset_or_address, 0, move_count, testing_habits)

    live_habits = 0
    for index in range(move_count):
        if code == Code.TERM:
            # The term skipped the moves that none of these habits can match. Any value will do for those.
            was_asked = request.possible_habits[index] & testing_habits
            value = int(request.values[index] if was_asked else 0.0)
        else:
            address = address_of(slot.menu.moves[index]) + table.offset_or_address
            value = int(recast(address, _INT32).value if code == Code.INT32 else recast(address, _UINT8).value)
        entry = min(max(value - LOWEST_TABLED_VALUE, 0), TABLE_LENGTH - 1)  # a value beyond an end counts as that end
        request.possible_habits[index] &= table.allowing_habits[entry]
        live_habits |= request.possible_habits[index]
    return live_habits


def find_matches(slot: Record, workspace: Record, habit: Record) -> int:
    """Lists the moves that match a habit in `workspace.matches`, and returns how many there are.

    Each clause is run only for the moves that passed those before it, so an earlier one can guard a division.
    """
    if not workspace.live_habits & habit.bit:
        return 0
    count = 0
    for index in range(slot.menu.count):
        # Every move is written, and the next overwrites it unless it is counted. That is faster, as it needs no jump.
        workspace.matches[count] = index
        if workspace.request.possible_habits[index] & habit.bit:
            count += 1
    for clause_number in range(habit.first_other_clause, habit.end_clause):
        count = _filter_matches(slot, workspace, clause_number, count)
    return count


def _filter_matches(slot: Record, workspace: Record, clause_number: int, count: int) -> int:
    """Keeps those of the first `count` of `workspace.matches` for which a clause holds, and returns how many."""
    clause = workspace.clauses[clause_number]
    kept = 0
    value = 0.0
    for place in range(count):
        index = workspace.matches[place]
        if clause.of_move or place == 0:  # a clause about the view has the same value for every move
            value = value_of(slot, workspace, clause_number, index)
        if _holds_for(clause, value):
            workspace.matches[kept] = index
            kept += 1
    return kept


def is_match(workspace: Record, count: int, index: int) -> bool:
    """Says whether the move at `index` is among the `count` that `find_matches` last found."""
    found = False
    for place in range(count):
        if workspace.matches[place] == index:
            found = True
    return found


def all_hold(slot: Record, workspace: Record, first_clause: int, end_clause: int, index: int) -> bool:
    """Says whether every clause of a run holds for the move at `index`."""
    for clause_number in range(first_clause, end_clause):
        clause = workspace.clauses[clause_number]
        if not _holds_for(clause, quick_value_of(slot, workspace, clause_number, index)):
            return False
    return True


def _holds_for(clause: Record, value: float) -> bool:
    """Says whether a clause holds, given the value of its instructions."""
    is_inside = clause.low <= value <= clause.high
    return is_inside == clause.holds_inside


# ---- the stack machine


def quick_value_of(slot: Record, workspace: Record, clause_number: int, index: int) -> float:
    """Returns the same as `value_of`, but skips the stack for a clause of one instruction, as nearly all are."""
    clause = workspace.clauses[clause_number]
    if clause.end_instruction == clause.first_instruction + 1:
        return _value_to_push(slot, workspace, workspace.instructions[clause.first_instruction], index)
    return value_of(slot, workspace, clause_number, index)


@seldom
def value_of(slot: Record, workspace: Record, clause_number: int, index: int) -> float:
    """Runs a clause's instructions for the move at `index`, and returns the number that they leave on the stack."""
    clause = workspace.clauses[clause_number]
    position = clause.first_instruction
    end = clause.end_instruction
    stack = workspace.stack
    height = 0
    while position < end:
        instruction = workspace.instructions[position]
        code = instruction.code
        position += 1
        if code <= Code.NUMBER:  # a field, a term or a number
            stack[height] = _value_to_push(slot, workspace, instruction, index)
            height += 1
        elif code == Code.NOT:
            stack[height - 1] = 1.0 if stack[height - 1] == 0 else 0.0
        elif code <= Code.OR:  # AND or OR
            is_true = stack[height - 1] != 0
            settles_the_result = is_true if code == Code.OR else not is_true
            if settles_the_result:
                position = instruction.jump_to
            else:
                height -= 1
        else:  # arithmetic or a comparison
            height -= 1
            right = stack[height]
            if code >= Code.DIVIDE and right == 0:  # the three divisions are the last codes
                workspace.clause_dividing_by_zero = clause_number
                raise ZeroDivisionError("a habit divides by zero")
            stack[height - 1] = _combine(code, stack[height - 1], right)
    return stack[0]


def _value_to_push(slot: Record, workspace: Record, instruction: Record, index: int) -> float:
    """Returns the number, the term or the field that an instruction names, for the move at `index`."""
    code = instruction.code
    if code == Code.NUMBER:
        return instruction.number
    if code == Code.TERM:
        return _term_value(slot, workspace, instruction, index if instruction.of_move else UNUSED_INDEX)
    record_address = address_of(slot.menu.moves[index]) if instruction.of_move else address_of(slot.state)
    return field_at(code, record_address + instruction.offset_or_address)


def _term_value(slot: Record, workspace: Record, instruction: Record, index: int) -> float:
    """Calls a term for one move. A term of the view is cached through the decision, as several habits may use it."""
    request = workspace.request
    row = instruction.cache_row
    can_be_cached = not instruction.of_move and row < MOST_CACHED_TERMS
    if can_be_cached and workspace.filled_cache_rows & (1 << row):
        return workspace.cached_terms[row]
    _call_term(slot, request, instruction.offset_or_address, index, index + 1, ANY_MOVE)
    if can_be_cached:
        workspace.cached_terms[row] = request.values[index]
        workspace.filled_cache_rows |= 1 << row
    return request.values[index]


def _call_term(slot: Record, request: Record, address: int, first_move: int, end_move: int, asking_habits: int) -> None:
    """Has the term at `address` fill in `request.values`, for the moves of a run that may match an asking habit."""
    request.first_move = first_move
    request.end_move = end_move
    request.asking_habits = asking_habits
    call(address, slot, request)


def code_for(dtype: np.dtype) -> Code:
    """Returns the code of the instruction that reads a field of this type."""
    return Code[_READ_AS.get(dtype.name, dtype.name).upper()]


def field_at(code: int, address: int) -> float:
    """Returns the number that is stored at an address, in the type that `code` names."""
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
    """Returns the result of an instruction that does arithmetic or compares."""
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
    if code == Code.DIVIDE_DOWN:
        return left // right
    return left % right
