"""Lets one formula of whole numbers work on eight at once. In Python they are a NumPy array, and compiled a vector.

A formula that is written with `+`, `-`, `*` and `larger` takes plain numbers, lanes, or a mix of them.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.types import Type
from numba.extending import lower_builtin, models, register_model, type_callable

from boardsim.compiler.primitives import Builder, Context, Signature, Typed, Values, twin_of
from boardsim.compiler.vectors import spread, vector_at

LANES = 8
_VECTOR = ir.VectorType(ir.IntType(32), LANES)


class _LanesType(Type):
    """The type that numba gives to lanes."""

    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):
    """Tells numba that machine code holds lanes as one vector."""

    def __init__(self, manager: object, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _LanesType()


def read_lanes(numbers: np.ndarray, start: int) -> Any:
    """Returns eight of an array's int32s, from `start` on, as lanes."""
    return np.array(numbers[start : start + LANES], np.int32)


@twin_of(read_lanes)
def _read_lanes(typer: object, numbers: types.Array, start: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return builder.load(vector_at(context, builder, numbers, args[0], args[1], _VECTOR), align=4)

    return (_LANES(numbers, types.int64), generate) if numbers.dtype == types.int32 else None


def write_lanes(numbers: np.ndarray, start: int, lanes: Any) -> None:
    """Stores lanes in an array of int32s, from `start` on."""
    numbers[start : start + LANES] = lanes


@twin_of(write_lanes)
def _write_lanes(typer: object, numbers: types.Array, start: Type, lanes: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        builder.store(args[2], vector_at(context, builder, numbers, args[0], args[1], _VECTOR), align=4)

    return (types.none(numbers, types.int64, _LANES), generate) if numbers.dtype == types.int32 else None


def larger(one: Any, other: Any) -> Any:
    """Returns the larger of two numbers, lane by lane if either is lanes."""
    return np.maximum(one, other) if np.ndarray in (type(one), type(other)) else max(one, other)


@twin_of(larger)
def _larger(typer: object, one: Type, other: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        left, right = _as_lanes(context, builder, signature, args) if _LANES in (one, other) else args
        return builder.select(builder.icmp_signed(">", left, right), left, right)

    return _LANES(one, other) if _LANES in (one, other) else types.int64(types.int64, types.int64), generate


def _as_lanes(context: Context, builder: Builder, signature: Signature, args: Values) -> list[ir.Value]:
    """Returns an operation's arguments as lanes. A plain number is repeated in all eight."""
    return [
        value if kind == _LANES else spread(builder, context.cast(builder, value, kind, types.int32), _VECTOR)
        for kind, value in zip(signature.args, args, strict=True)
    ]


def _define(operation: Callable[[Any, Any], Any], instruction: Callable[..., ir.Value]) -> None:
    """Teaches numba to compile an operator to one LLVM instruction, where at least one operand is lanes."""

    def result_of(one: Type, other: Type) -> Type | None:
        return _LANES if _LANES in (one, other) else None

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return instruction(builder, *_as_lanes(context, builder, signature, args))

    type_callable(operation)(lambda context: result_of)
    for operands in ((_LanesType, _LanesType), (_LanesType, types.Integer), (types.Integer, _LanesType)):
        lower_builtin(operation, *operands)(generate)


for _operation, _instruction in ((operator.add, Builder.add), (operator.sub, Builder.sub), (operator.mul, Builder.mul)):
    _define(_operation, _instruction)
