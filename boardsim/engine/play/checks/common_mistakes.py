"""Slips that Python accepts, but that keep a strategy from doing what its author meant."""

from collections.abc import Collection, Iterator
from dis import Instruction
from enum import IntEnum
from types import FunctionType, ModuleType

from boardsim.compiler.bytecode import Run, is_outside, line_of, listings, operands, value_of
from boardsim.compiler.code_origin import place
from boardsim.compiler.dependencies import Dependencies, reads, scope, source_function

_CHANGING_METHODS = frozenset(
    "add append appendleft clear discard extend fill insert pop popitem popleft remove reverse setdefault sort "  # noqa: SIM905
    "subtract update".split()
)


def false_comparisons(function: FunctionType, fields: Collection[str]) -> Iterator[str]:
    """Finds comparisons of a field with text or the like, which are always false. `fields` all hold plain numbers."""
    for listing in listings(function.__code__):
        numbers = {*fields, "move"} & {*function.__code__.co_varnames[: function.__code__.co_argcount]}
        for index, instruction in enumerate(listing):
            if instruction.opname == "STORE_FAST" and _is_field(operands(listing, index, 1)[0], fields, ()):
                numbers.add(instruction.argval)
            if instruction.opname not in ("IS_OP", "COMPARE_OP", "CONTAINS_OP"):
                continue
            left, right = operands(listing, index, 2)
            for one, other in ((left, right), (right, left)):
                value, at = value_of(other, function), _place(function, instruction)
                if not _is_field(one, fields, numbers):
                    continue
                if instruction.opname == "IS_OP" and isinstance(value, IntEnum):
                    yield f"uses `is` with {_member(value)} ({at}), which never matches a number. Write == or !=."
                elif text := _text_in(value):
                    yield (
                        f"compares a number with the text {text!r} ({at}), which never matches. "
                        "Compare a field with a number, or with a member of one of the game's enums."
                    )


def _is_field(run: Run, fields: Collection[str], variables: Collection[str]) -> bool:
    if len(run) == 1:
        return run[0].opname == "LOAD_FAST" and run[0].argval in variables
    return bool(run) and run[-1].opname == "LOAD_ATTR" and run[-1].argval in fields and run[0].opname != "LOAD_GLOBAL"


def _text_in(value: object) -> str | None:
    items = value if isinstance(value, tuple | list | set | frozenset | dict) else [value]
    return min((item for item in items if isinstance(item, str)), default=None)


def _member(value: IntEnum) -> str:
    return f"{type(value).__name__}.{value.name}"


def lost_scores(function: FunctionType) -> Iterator[str]:
    """Finds where a strategy that takes `(view, moves, scores)` loses its scores, as by returning them."""
    name, listing = function.__code__.co_varnames[2], next(listings(function.__code__))
    remedy = f"Write into the array that it is given, as in `{name}[index] = ...` or `{name}[:] = ...`."
    for index, instruction in enumerate(listing):
        at = _place(function, instruction)
        if instruction.opname in ("STORE_FAST", "STORE_DEREF") and instruction.argval == name:
            if not listing[index - 1].argrepr.endswith("="):  # `+=` works in place
                yield f"puts another value in the place of `{name}` ({at}), where the engine never sees it. {remedy}"
        elif instruction.opname == "RETURN_VALUE" and _is_result(operands(listing, index, 1)[0], function, name):
            yield f"returns a value ({at}), which is ignored in a strategy that takes `{name}`. {remedy}"


def _is_result(run: Run, function: FunctionType, scores: str) -> bool:
    """Says whether a returned value is a result: not None, the scores themselves, or a call that hands them on."""
    if value_of(run, function) is None or [instruction.argval for instruction in run] == [scores]:
        return False
    callees = (value for chain, value in reads(function) if is_outside(run) and chain[0] == run[0].argval)
    return not (any(map(source_function, callees)) and any(instruction.argval == scores for instruction in run))


def outside_write(dependencies: Dependencies) -> str | None:
    """Returns the first line that changes something which outlives the decision."""
    for function in dependencies.users_functions:
        outside = set(scope(function))
        for listing in listings(function.__code__):
            for index, instruction in enumerate(listing):
                if _writes(listing, index, function, outside):
                    return _place(function, instruction)
    return None


def _writes(listing: Run, index: int, function: FunctionType, outside: Collection[str]) -> bool:
    instruction = listing[index]
    if instruction.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
        return True
    if instruction.opname == "STORE_DEREF":
        return instruction.argval in function.__code__.co_freevars
    if instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and instruction.argval in _CHANGING_METHODS:
        (owner,) = operands(listing, index, 1)
        is_module = isinstance(value_of(owner, function), ModuleType)
        return len(owner) == 1 and is_outside(owner) and owner[0].argval in outside and not is_module
    if instruction.opname in ("STORE_SUBSCR", "STORE_SLICE", "STORE_ATTR"):
        # The store has the span of its target, and so the same start as the name that this begins with.
        return any(
            is_outside([other]) and other.argval in outside and _start(other) == _start(instruction)
            for other in listing
        )
    return False


def _start(instruction: Instruction) -> object:
    return instruction.positions and (instruction.positions.lineno, instruction.positions.col_offset)


def _place(function: FunctionType, instruction: Instruction) -> str:
    return place(function.__code__.co_filename, line_of(instruction))
