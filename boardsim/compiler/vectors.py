"""Primitives that work on many numbers at once. LLVM fits them to the vector registers that the host has.

Each has a Python body and a twin, as primitives.py explains.
"""

import math

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.types import Type

from boardsim.compiler.primitives import Builder, Context, Signature, Typed, Values, scramble, twin_of
from boardsim.compiler.records import Record, as_array

IN_REGISTERS: set[Type] = set()
_INT = ir.IntType(64)


def in_registers(dtype: np.dtype) -> np.dtype:
    """Marks a local record that is to stay out of memory: every helper that is handed one is built into its caller."""
    IN_REGISTERS.add(from_dtype(dtype))
    return dtype


def add_scaled(target: np.ndarray, source: np.ndarray, start: int, factor: float | np.floating) -> None:
    """Does `target += factor * source[start:]` in float32 vector instructions. `target` is a record's field."""
    target += np.float32(factor) * source[start : start + len(target)]


@twin_of(add_scaled)
def _add_scaled(typer: object, target: types.Array, source: types.Array, start: Type, factor: Type) -> Typed:
    if not (isinstance(target, types.NestedArray) and target.dtype == source.dtype == types.float32):
        return None
    vector = ir.VectorType(ir.FloatType(), target.nitems)

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        sums = vector_at(context, builder, target, args[0], _INT(0), vector)
        terms = vector_at(context, builder, source, args[1], args[2], vector)
        scaled = builder.fmul(spread(builder, args[3], vector), builder.load(terms, align=4))
        builder.store(builder.fadd(builder.load(sums, align=4), scaled), sums, align=4)

    return types.none(target, source, types.int64, types.float32), generate


def rectified_dot(units: np.ndarray, weights: np.ndarray, start: int) -> float:
    """Returns `max(units, 0) @ weights[start:]` in float32. `units` is a record's field of 2ⁿ numbers."""
    return float(np.maximum(units, 0) @ weights[start : start + len(units)])


@twin_of(rectified_dot)
def _rectified_dot(typer: object, units: types.Array, weights: types.Array, start: Type) -> Typed:
    if not (isinstance(units, types.NestedArray) and units.dtype == weights.dtype == types.float32):
        return None
    vector = ir.VectorType(ir.FloatType(), units.nitems)

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        values = builder.load(vector_at(context, builder, units, args[0], _INT(0), vector), align=4)
        factors = builder.load(vector_at(context, builder, weights, args[1], args[2], vector), align=4)
        rectified = builder.select(builder.fcmp_ordered(">", values, vector(None)), values, vector(None))
        terms = builder.fmul(rectified, factors)
        # The two halves are added until one number is left, so the order of the sum is the same on any processor.
        while terms.type.count > 1:
            half = terms.type.count // 2
            places = ir.VectorType(ir.IntType(32), half)
            lower = builder.shuffle_vector(terms, terms, places(list(range(half))))
            upper = builder.shuffle_vector(terms, terms, places(list(range(half, 2 * half))))
            terms = builder.fadd(lower, upper)
        return builder.extract_element(terms, _INT(0))

    return types.float32(units, weights, types.int64), generate


def positive_bits(values: np.ndarray) -> int:
    """Returns a bit for each positive number of the at most 64 float32s in a record's field."""
    # Unsigned: clearing the lowest bit of a negative Python integer never reaches 0.
    return int.from_bytes(np.packbits(~(values <= 0), bitorder="little").tobytes(), "little")


@twin_of(positive_bits)
def _positive_bits(typer: object, values: types.Array) -> Typed:
    if not (isinstance(values, types.NestedArray) and values.dtype == types.float32 and values.nitems <= 64):
        return None
    vector = ir.VectorType(ir.FloatType(), values.nitems)

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        data = context.make_array(values)(context, builder, args[0]).data
        flags = builder.fcmp_unordered(
            ">", builder.load(builder.bitcast(data, vector.as_pointer()), align=4), vector(None)
        )
        return builder.zext(builder.bitcast(flags, ir.IntType(values.nitems)), _INT)

    return types.int64(values), generate


def fingerprint(state: Record) -> int:
    """Returns 64 bits that tell states apart, rules aside. Machine code and Python give different ones."""
    return hash(as_array(state).tobytes())


@twin_of(fingerprint)
def _fingerprint(typer: object, state: types.Record) -> Typed:
    """Computes the NH hash of UMAC (Black, Halevi, Krawczyk, Krovetz and Rogaway, 1999).

    It adds a fixed random key to each 64-bit word, multiplies the word's two halves, and sums those products.
    """
    words = ir.VectorType(_INT, math.ceil(state.offset("rules") / 8))
    if 8 * words.count > state.size:
        return None

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        def repeated(number: int) -> ir.Constant:
            return words([number] * words.count)

        loaded = builder.load(builder.bitcast(args[0], words.as_pointer()), align=1)
        keyed = builder.add(loaded, words([scramble(place + 1) for place in range(words.count)]))
        products = builder.mul(builder.and_(keyed, repeated(2**32 - 1)), builder.lshr(keyed, repeated(32)))
        name, kind = f"llvm.vector.reduce.add.v{words.count}i64", ir.FunctionType(_INT, [words])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])

    return types.int64(state), generate


def blank_unless(cards: np.ndarray, owners: np.ndarray, owner: int) -> None:
    """Does `cards[owners != owner] = -1` for bytes. `owners` is a record's field, and `cards` is at least as long."""
    cards[: len(owners)][owners != owner] = -1


@twin_of(blank_unless)
def _blank_unless(typer: object, cards: types.Array, owners: types.Array, owner: Type) -> Typed:
    if not (isinstance(owners, types.NestedArray) and cards.dtype == owners.dtype == types.int8):
        return None
    vector = ir.VectorType(ir.IntType(8), owners.nitems)

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        into = vector_at(context, builder, cards, args[0], _INT(0), vector)
        tags = vector_at(context, builder, owners, args[1], _INT(0), vector)
        others = builder.icmp_signed("!=", builder.load(tags, align=1), spread(builder, args[2], vector))
        # Sign-extended, a true flag is a byte of ones, which is -1.
        builder.store(builder.or_(builder.load(into, align=1), builder.sext(others, vector)), into, align=1)

    return types.none(cards, owners, types.int8), generate


def spread(builder: Builder, value: ir.Value, vector: ir.VectorType) -> ir.Value:
    """Returns a vector that has `value` in every place."""
    one = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), vector.count)(None))


def vector_at(
    context: Context, builder: Builder, kind: types.Array, array: ir.Value, start: ir.Value, vector: ir.VectorType
) -> ir.Value:
    """Returns the address of some elements of a contiguous array, having checked that it has them all."""
    assert kind.layout == "C"
    whole = context.make_array(kind)(context, builder, array)
    last_start = builder.sub(whole.nitems, _INT(vector.count))
    outside = builder.or_(builder.icmp_signed("<", start, _INT(0)), builder.icmp_signed(">", start, last_start))
    with cgutils.if_unlikely(builder, outside):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    return builder.bitcast(builder.gep(whole.data, [start]), vector.as_pointer())
