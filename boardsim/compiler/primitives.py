"""The few operations that cannot be written in plain Python: each has a Python body and a machine-code twin.

A twin is what numba calls an intrinsic, and does the same as the function that its `@twin_of` names. It is called
while code is compiled, with the *types* of the arguments. It returns the operation's signature, written as
`result_type(argument_types)`, and a `generate` function; or None, to refuse those types. `generate` then writes LLVM
instructions through its `builder`, and `args` holds the arguments' values. In machine code a record is its address.
"""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from llvmlite.ir import IRBuilder as Builder
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext as Context
from numba.core.types import Type
from numba.core.typing import Signature
from numba.extending import intrinsic

from boardsim.compiler.records import CACHE_LINE, Record, Records, as_array, duplicate, new
from boardsim.compiler.stale_view_check import watched
from boardsim.errors import BoardsimError

Function = TypeVar("Function", bound=Callable[..., object])
Values = Sequence[ir.Value]
Types = tuple[Type, ...]
Typed = tuple[Signature, Callable[..., ir.Value | None]] | None  # what numba asks of a twin

TWINS: dict[Callable[..., object], object] = {}
CALLABLES: dict[int, Callable[..., object]] = {}  # how Python reaches the function at an address

COPIED_VIEW = "a copy of a view cannot look ahead; take the view from its position"
_PIECE = 128  # bytes. LLVM copies this much in place, but calls the C library for more.
LONGEST_INLINE_COPY = 1024  # bytes that are still copied in such pieces
_INT = ir.IntType(64)
_WORD = (1 << 64) - 1
# SplitMix64 (Steele, Lea and Flood, 2014)
_GAMMA = 0x9E3779B97F4A7C15
_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))


def twin_of(function: Callable[..., object]) -> Callable[[Function], Function]:
    """Returns a decorator that makes compiled code use the decorated twin wherever it calls `function`."""

    def register(twin: Function) -> Function:
        TWINS[function] = intrinsic(twin)
        return twin

    return register


def seldom(function: Function) -> Function:
    """Marks a helper that many places call but few turns reach, so that it is not compiled into each of them."""
    vars(function)["seldom"] = True
    return function


def compiled_apart(function: Function) -> Function:
    """Marks a large helper that is compiled and cached once, however many strategies call it.

    It takes its arguments by position, and returns nothing.
    """
    vars(function)["compiled_apart"] = True
    return function


def _signed(word: int) -> int:
    """Returns the lowest 64 bits of a number as a signed one, as machine code would hold it."""
    return ((word + (1 << 63)) & _WORD) - (1 << 63)


# ---- bits


def count_bits(mask: int) -> int:
    return int(mask).bit_count()


@twin_of(count_bits)
def _count_bits(typer: object, mask: Type) -> Typed:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def lowest_bit(mask: int) -> int:
    """Returns the index of the lowest set bit; 64 if there is none."""
    return int(mask & -mask).bit_length() - 1 if mask else 64


@twin_of(lowest_bit)
def _lowest_bit(typer: object, mask: Type) -> Typed:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.false_bit)


def step_stream(stream: int, steps: int) -> int:
    """Returns the position of a SplitMix64 random stream, `steps` draws later."""
    return _signed(int(stream) + int(steps) * _GAMMA)


@twin_of(step_stream)
def _step_stream(typer: object, stream: Type, steps: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return builder.add(args[0], builder.mul(args[1], _INT(_signed(_GAMMA))))

    return types.int64(types.int64, types.int64), generate


def scramble(word: int) -> int:
    """Returns 64 random bits for a stream's position."""
    word = int(word) & _WORD
    for shift, factor in _ROUNDS:
        word = (word ^ word >> shift) * factor & _WORD
    return _signed(word)


@twin_of(scramble)
def _scramble(typer: object, word: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        word = args[0]
        for shift, factor in _ROUNDS:
            word = builder.mul(builder.xor(word, builder.lshr(word, _INT(shift))), _INT(_signed(factor)))
        return word

    return types.int64(types.int64), generate


# ---- memory


def address_of(record: Record) -> int:
    return record._address


@twin_of(address_of)
def _address_of(typer: object, record: types.Record) -> Typed:
    return types.int64(record), lambda context, builder, signature, args: builder.ptrtoint(args[0], _INT)


def recast(record: Record | int, dtype: np.dtype) -> Record:
    """Returns the memory of a record, or at an address, read as `dtype`."""
    if isinstance(record, Record):
        owner = record._owner
        if isinstance(owner, np.ndarray) and record._address + dtype.itemsize > owner.ctypes.data + owner.nbytes:
            raise ValueError(COPIED_VIEW)
        return Record(record._address, dtype, record._owner)
    return Record(int(record), dtype)


@twin_of(recast)
def _recast(typer: object, record: types.Record, dtype: types.DType) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        convert = builder.bitcast if isinstance(record, types.Record) else builder.inttoptr
        return convert(args[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(record, dtype), generate


def floats_at(address: int, count: int) -> np.ndarray:
    """Returns the `count` float32 numbers at an address. Their owner must outlive the array."""
    return np.ctypeslib.as_array((ctypes.c_float * count).from_address(address))


@twin_of(floats_at)
def _floats_at(typer: object, address: Type, count: Type) -> Typed:
    floats = types.Array(types.float32, 1, "C")

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return _array_at(context, builder, floats, builder.inttoptr(args[0], ir.FloatType().as_pointer()), args[1])

    return floats(types.int64, types.int64), generate


def _array_at(context: Context, builder: Builder, kind: types.Array, data: ir.Value, count: ir.Value) -> ir.Value:
    """Writes numba's descriptor for an array of `count` elements at `data`, which does not own its memory."""
    array = context.make_array(kind)(context, builder)
    size = _INT(context.get_abi_sizeof(data.type.pointee))
    context.populate_array(array, data=data, shape=[count], strides=[size], itemsize=size, meminfo=None)
    return array._getvalue()


def alone(record: Record) -> Sequence[Record]:
    """Returns an array of just this record, which is not copied."""
    return [record]


@twin_of(alone)
def _alone(typer: object, record: types.Record) -> Typed:
    records = types.Array(record, 1, "C")

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return _array_at(context, builder, records, args[0], _INT(1))

    return records(record), generate


def as_floats(array: np.ndarray) -> np.ndarray:
    """Returns an array as contiguous float32 numbers. Compiled, it converts nothing, and refuses any other array."""
    return np.ascontiguousarray(array, np.float32)


@twin_of(as_floats)
def _as_floats(typer: object, array: types.Array) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        context.nrt.incref(builder, array, args[0])  # as the result is one more reference to the array
        return args[0]

    return (array(array), generate) if array.dtype == types.float32 and array.layout == "C" else None


def recast_reused(record: Record, dtype: np.dtype) -> Record:
    """Does as `recast` does, for a look-ahead's view. In Python, reading it after it is overwritten can be noticed."""
    return watched(recast(record, dtype))


twin_of(recast_reused)(_recast)


def same(one: Record, other: Record) -> bool:
    """Says whether two records are equal.

    In Python, `other` may be anything that has the fields, such as a position's move.
    """
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in dir(one))


@twin_of(same)
def _same(typer: object, one: types.Record, other: types.Record) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        whole = ir.IntType(8 * one.size).as_pointer()  # each record is compared as one very wide number
        return builder.icmp_unsigned("==", *(builder.load(builder.bitcast(arg, whole), align=1) for arg in args))

    return (types.boolean(one, other), generate) if one == other else None


def place_in(records: Records, record: Record) -> int:
    """Returns the index of a record by where it lies, which is out of range for one from elsewhere.

    In Python, `record` may instead be anything that has the fields, such as a position's move.
    """
    if isinstance(record, Record):
        return (record._address - records._address) // as_array(records).itemsize
    return next((index for index, candidate in enumerate(records) if same(candidate, record)), -1)


@twin_of(place_in)
def _place_in(typer: object, records: types.Array, record: types.Record) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        first = context.make_array(records)(context, builder, args[0]).data
        apart = builder.sub(builder.ptrtoint(args[1], _INT), builder.ptrtoint(first, _INT))
        return builder.sdiv(apart, _INT(records.dtype.size))

    return types.int64(records, record), generate


def neighbor(record: Record, steps: int) -> Record:
    """Returns the record `steps` further along in the same array. Unchecked."""
    dtype = as_array(record).dtype
    return Record(record._address + steps * dtype.itemsize, dtype, record._owner)


@twin_of(neighbor)
def _neighbor(typer: object, record: types.Record, steps: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return cgutils.pointer_add(builder, args[0], builder.mul(args[1], _INT(record.size)))

    return record(record, types.int64), generate


def clear(record: Any) -> None:
    """Sets every field to zero."""
    ctypes.memset(record._address, 0, as_array(record).itemsize)


@twin_of(clear)
def _clear(typer: object, record: types.Record) -> Typed:
    return types.none(record), _wiper(record.size)


def fill(cards: np.ndarray, value: int) -> None:
    """Sets every element of a contiguous array of bytes."""
    cards[:] = value


@twin_of(fill)
def _fill(typer: object, cards: types.Array, value: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        array = context.make_array(cards)(context, builder, args[0])
        cgutils.memset(builder, array.data, array.nitems, args[1])

    return (types.none(cards, types.int8), generate) if cards.dtype == types.int8 and cards.layout == "C" else None


def clear_play(state: Record) -> None:
    """Wipes all of a state but its rules, which come last, never change and may hold large card tables."""
    ctypes.memset(state._address, 0, state.rules._address - state._address)


@twin_of(clear_play)
def _clear_play(typer: object, state: types.Record) -> Typed:
    return types.none(state), _wiper(state.offset("rules"))


def _wiper(size: int) -> Callable[..., None]:
    """Returns a `generate` function that zeroes the first `size` bytes of the record in the first argument."""
    return lambda context, builder, signature, args: cgutils.memset(builder, args[0], _INT(size), 0)


def copy_first(target: Records, source: Records, count: int) -> None:
    """Copies the first `count` of an array of records, in one piece. Unchecked."""
    ctypes.memmove(target._address, source._address, count * as_array(source).itemsize)


@twin_of(copy_first)
def _copy_first(typer: object, target: types.Array, source: types.Array, count: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        into, out_of = (context.make_array(source)(context, builder, arg).data for arg in args[:2])
        cgutils.raw_memcpy(builder, into, out_of, args[2], source.dtype.size)

    return (types.none(target, source, types.int64), generate) if target == source else None


def copy(target: Record, source: Record) -> None:
    """Overwrites a record with another of the same type."""
    ctypes.memmove(target._address, source._address, as_array(source).itemsize)


@twin_of(copy)
def _copy(typer: object, target: types.Record, source: types.Record) -> Typed:
    return (types.none(target, source), _copier(source.size)) if target == source else None


def local_record(dtype: np.dtype) -> Record:
    """Returns a record of zeros, which lasts until the calling function returns."""
    return new(dtype)


@twin_of(local_record)
def _local_record(typer: object, dtype: types.DType) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        room = _on_the_stack(context, builder, dtype.dtype, CACHE_LINE)
        cgutils.memset(builder, room, _INT(dtype.dtype.size), 0)
        return room

    return dtype.dtype(dtype), generate


def unwritten_record(dtype: np.dtype) -> Record:
    """Does as `local_record` does, but spares the time to wipe it. Write each field before you read it."""
    return new(dtype)


@twin_of(unwritten_record)
def _unwritten_record(typer: object, dtype: types.DType) -> Typed:
    return dtype.dtype(dtype), lambda context, builder, signature, args: _on_the_stack(
        context, builder, dtype.dtype, CACHE_LINE
    )


def _on_the_stack(context: Context, builder: Builder, record: Type, alignment: int) -> ir.Value:
    """Reserves a record on the stack. numba's `alloca_once` stores its zeros in a way that compiles slowly."""
    with builder.goto_entry_block():
        room = builder.alloca(context.get_data_type(record))
    room.align = alignment
    return room


def remembered_at(record: Record, offset: int, dtype: np.dtype) -> Record:
    """Returns the memory at `offset` bytes from a record's start, read as `dtype`. It is how a scratch pad is found.

    In Python it returns fresh zeros instead. That is right too: a scratch pad only holds results that a strategy
    could work out again, and zeros mean that it holds none.
    """
    return new(dtype)


@twin_of(remembered_at)
def _remembered_at(typer: object, record: types.Record, offset: Type, dtype: types.DType) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        return cgutils.pointer_add(builder, args[0], args[1], context.get_value_type(dtype.dtype))

    return dtype.dtype(record, types.int64, dtype), generate


def local_copy(record: Record) -> Record:
    """Returns a copy that lasts until the calling function returns. If it is only read, the optimizer leaves it out."""
    return duplicate(record)


@twin_of(local_copy)
def _local_copy(typer: object, record: types.Record) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        room = _on_the_stack(context, builder, record, 8)
        cgutils.raw_memcpy(builder, room, args[0], _INT(record.size), 1)
        return room

    return record(record), generate


def copy_play(target: Record, source: Record) -> None:
    """Copies all of a state but its rules."""
    ctypes.memmove(target._address, source._address, source.rules._address - source._address)


@twin_of(copy_play)
def _copy_play(typer: object, target: types.Record, source: types.Record) -> Typed:
    return (types.none(target, source), _copier(source.offset("rules"))) if target == source else None


def _copier(size: int) -> Callable[..., None]:
    """Returns a `generate` function that copies `size` bytes from the second argument's record to the first's."""

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        if size > LONGEST_INLINE_COPY:
            cgutils.raw_memcpy(builder, args[0], args[1], _INT(size), 1)
            return
        for start in range(0, size, _PIECE):
            into, out_of = (cgutils.pointer_add(builder, arg, start) for arg in args)
            cgutils.raw_memcpy(builder, into, out_of, _INT(min(_PIECE, size - start)), 1)

    return generate


# ---- calls


def unpack(record: Record) -> tuple[object, ...]:
    """Returns the fields as a tuple of arguments.

    Arrays are read-only, so that a strategy cannot keep state in them.
    """
    array = as_array(record).view()
    array.flags.writeable = False
    return tuple(array[name] if array[name].ndim else array[name].item() for name in array.dtype.names or ())


@twin_of(unpack)
def _unpack(typer: object, record: types.Record) -> Typed:
    def argument(field: Type) -> Type:
        return types.Array(field.dtype, field.ndim, "C", readonly=True) if isinstance(field, types.Array) else field

    result = types.Tuple([argument(field) for _, field in record.members])

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> ir.Value:
        values = [context.get_getattr(record, name)(context, builder, record, args[0], name) for name in record.fields]
        return context.make_tuple(builder, result, values)

    return result(record), generate


def fail_with_line(messages: str, number: int) -> None:
    """Raises an error whose text is the line of `messages` with this number.

    Machine code can raise only a fixed text. The real one is found when the failed decision is run again in Python.
    """
    raise BoardsimError(messages.split("\n")[number])


@twin_of(fail_with_line)
def _fail_with_line(typer: object, messages: Type, number: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        with builder.if_then(cgutils.true_bit):  # a branch, since numba goes on writing after this
            context.call_conv.return_user_exc(builder, ValueError, ("a value was refused",))

    return types.none(messages, number), generate


def by_type(record: Record, dtype: np.dtype, then: Function, otherwise: Function) -> Function:
    """Returns `then` if the record has this dtype, and else `otherwise`. Only the one that is chosen gets compiled."""
    return then if as_array(record).dtype == dtype else otherwise


@twin_of(by_type)
def _by_type(typer: object, record: types.Record, dtype: types.DType, then: Type, otherwise: Type) -> Typed:
    # To numba each function is a type of its own, so the choice is made here and leaves nothing to do at run time.
    chosen = then if record == dtype.dtype else otherwise
    return chosen(record, dtype, then, otherwise), lambda context, builder, signature, args: context.get_dummy_value()


def call(address: int, *args: Record | int) -> None:
    """Runs the compiled function at `address`. Its exceptions pass through.

    Calling by address lets the driver, each rule and each strategy compile once, and apart from one another.
    """
    CALLABLES[address](*args)


@twin_of(call)
def _call(typer: object, address: Type, *args: Type) -> Typed:
    def generate(context: Context, builder: Builder, signature: Signature, values: Values) -> None:
        function = builder.inttoptr(values[0], context.call_conv.get_function_type(types.none, args).as_pointer())
        _call_through(context, builder, function, args, values[1])

    return types.none(types.int64, types.StarArgTuple.from_types(args)), generate


def caller_by_symbol(convert: Callable[[Types], Types], symbol_for: Callable[[Types], str]) -> object:
    """Makes a twin that calls a function whose machine code is loaded apart.

    `convert` turns the types of a call's arguments into those that the function takes. `symbol_for` has it compiled
    for those, and returns the name by which machine code finds it.
    """

    def caller(typer: object, *given: Type) -> Typed:
        args = convert(given)
        symbol = symbol_for(args)

        def generate(context: Context, builder: Builder, signature: Signature, values: Values) -> None:
            kind = context.call_conv.get_function_type(types.none, args)
            _call_through(
                context, builder, cgutils.get_or_insert_function(builder.module, kind, symbol), args, values[0]
            )

        return types.none(types.StarArgTuple.from_types(args)), generate

    return intrinsic(caller)


def _call_through(context: Context, builder: Builder, function: ir.Value, args: Types, values: ir.Value) -> None:
    """Writes a call of compiled code with a tuple of `values`, and passes on any exception that it raises."""
    status, _ = context.call_conv.call_function(
        builder, function, types.none, args, cgutils.unpack_tuple(builder, values)
    )
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
