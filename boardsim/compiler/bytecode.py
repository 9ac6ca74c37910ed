"""Reads a function's instructions, in ways that do not depend on Python's version."""

import dis
from collections.abc import Iterator, Sequence
from dis import Instruction
from types import CodeType, FunctionType

from boardsim.compiler.dependencies import nested, reads

Run = Sequence[Instruction]  # some instructions that follow one another
UNKNOWN = object()
# These leave the values on the stack as they are.
_IDLE = ("EXTENDED_ARG", "NOP", "RESUME", "PRECALL", "KW_NAMES", "NOT_TAKEN")
_OUTSIDE = ("LOAD_GLOBAL", "LOAD_DEREF")


def listings(code: CodeType) -> Iterator[list[Instruction]]:
    """Gives the instructions of `code`, then those of each function that is nested in it."""
    yield [single for instruction in dis.get_instructions(code) for single in _singles(instruction)]
    for inner in nested(code):
        yield from listings(inner)


def _singles(instruction: Instruction) -> Iterator[Instruction]:
    """Splits an instruction into plain loads and stores. Later Pythons fuse two, and have several kinds of load."""
    if "_FAST" not in instruction.opname or "CLEAR" in instruction.opname or "DELETE" in instruction.opname:
        yield instruction
        return
    names = instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval]
    verbs = [word for word in instruction.opname.split("_") if word in ("LOAD", "STORE")]
    for verb, name in zip(verbs, names, strict=True):
        yield instruction._replace(opname=f"{verb}_FAST", opcode=dis.opmap[f"{verb}_FAST"], argval=name)


def line_of(instruction: Instruction) -> int | None:
    return instruction.positions.lineno if instruction.positions else None


def operands(listing: Run, index: int, count: int) -> list[Run]:
    """Returns the instructions that work out each of the last `count` values before `listing[index]`, in order.

    For `a.b == 1`, the two operands of the comparison are the runs for `a.b` and for `1`. Each is found by walking
    back until the instructions passed have put one value on Python's stack.
    """
    found: list[Run] = []
    for _ in range(count):
        start, depth = index, 0
        while start > 0 and (depth < 1 or listing[start].opname == "COPY"):
            start -= 1
            depth += 0 if listing[start].opname == "COPY" else _effect(listing[start])
        found.insert(
            0, [instruction for instruction in listing[start:index] if instruction.opname not in (*_IDLE, "COPY")]
        )
        index = start
    return found


def _effect(instruction: Instruction) -> int:
    """Returns how many more values are on the stack after an instruction than before it."""
    return dis.stack_effect(instruction.opcode, instruction.arg, jump=False)


def value_of(run: Run, function: FunctionType) -> object:
    """Returns the value that a run works out, if it is a constant or an outside name with attributes; else UNKNOWN."""
    if len(run) == 1 and run[0].opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return run[0].argval
    if is_outside(run) and all(instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") for instruction in run[1:]):
        return dict(reads(function)).get(tuple(instruction.argval for instruction in run), UNKNOWN)
    return UNKNOWN


def is_outside(run: Run) -> bool:
    """Says whether some instructions start from a name that is not the function's own."""
    return bool(run) and run[0].opname in _OUTSIDE
