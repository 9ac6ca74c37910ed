"""Generates short code for reading and writing records, which is most of what rules and strategies do.

numba treats an array in a record like any other array: it builds a descriptor, counts references to it and works out
strides at run time. Its shape is known here, so all of that can go, and there is far less for LLVM to optimize away.
"""

import numpy as np
from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir, lowering
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering
from numba.core.typing import Signature

_INT = llvm.IntType(64)


class RecordLowering(lowering.Lower):
    """Writes a function out as LLVM instructions. What is not about an array in a record is left to numba."""

    def lower_expr(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        """Writes the instructions for one expression, of type `resty`. It takes over `record.array` and `array[i]`."""
        if expr.op == "getattr" and isinstance(resty, types.NestedArray):
            record = self.typeof(expr.value.name)
            if isinstance(record, types.Record):
                return self._array_at(resty, self.loadvar(expr.value.name), record.offset(expr.attr))
        elif expr.op in ("getitem", "static_getitem"):
            index = expr.index if expr.op == "getitem" else expr.index_var
            if index is not None and self._is_element(expr.value, index):
                element = self.typeof(expr.value.name).dtype
                value = self.context.unpack_value(self.builder, element, self._element(expr.value, index), 1)
                return self.context.cast(self.builder, value, element, resty)
        return super().lower_expr(resty, expr)

    def lower_setitem(self, target: ir.Var, index: ir.Var, value: ir.Var, signature: Signature) -> object:
        """Writes the instructions for `target[index] = value`. It takes over a number that goes into a record."""
        given = self.typeof(value.name)
        if not (self._is_element(target, index) and isinstance(given, types.Number | types.Boolean)):
            return super().lower_setitem(target, index, value, signature)
        element = self.typeof(target.name).dtype
        number = self.context.cast(self.builder, self.loadvar(value.name), given, element)
        return self.context.pack_value(self.builder, element, number, self._element(target, index), 1)

    # numba counts the references to every array, to know when to free it. These three skip that where it is needless.

    def incref(self, kind: types.Type, value: llvm.Value) -> None:
        if self._is_counted(kind):
            super().incref(kind, value)

    def decref(self, kind: types.Type, value: llvm.Value) -> None:
        if self._is_counted(kind):
            super().decref(kind, value)

    def delvar(self, name: str) -> None:
        if self._is_counted(self.typeof(name)):
            super().delvar(name)

    def _is_counted(self, kind: types.Type) -> bool:
        """Says whether a value can own memory. An array in a record never does."""
        return not isinstance(kind, types.NestedArray) and self.context.data_model_manager[kind].contains_nrt_meminfo()

    def _array_at(self, kind: types.NestedArray, record: llvm.Value, offset: int) -> llvm.Value:
        """Returns numba's descriptor of the array at an offset in a record. All of it but the address is constant."""
        model = self.context.data_model_manager[kind]
        itemsize = self.context.get_abi_sizeof(self._stored(kind))
        strides = [itemsize * int(np.prod(kind.shape[axis + 1 :])) for axis in range(kind.ndim)]
        known = {"nitems": kind.nitems, "itemsize": itemsize, "shape": list(kind.shape), "strides": strides}
        members = [None] * model.field_count
        for name, value in known.items():
            members[model.get_field_position(name)] = value
        data = cgutils.get_record_member(self.builder, record, offset, self._stored(kind))
        return model.set(self.builder, model.get_value_type()(members), data, "data")

    def _stored(self, array: types.Array) -> llvm.Type:
        """Returns the LLVM type in which an array stores each element."""
        return self.context.get_data_type(array.dtype)

    def _is_element(self, array: ir.Var, index: ir.Var) -> bool:
        """Says whether `array[index]` is one element of an array in a record."""
        kind, key = self.typeof(array.name), self.typeof(index.name)
        parts = key if isinstance(key, types.BaseTuple) else [key]
        is_whole = all(isinstance(part, types.Integer) and (part.signed or part.bitwidth < 64) for part in parts)
        return isinstance(kind, types.NestedArray) and is_whole and len(parts) == kind.ndim

    def _element(self, array: ir.Var, index: ir.Var) -> llvm.Value:
        """Returns an element's address. As in Python, an index may count from the end, and is checked."""
        builder = self.builder
        kind = self.typeof(array.name)
        key = self.typeof(index.name)
        given = self.loadvar(index.name)
        if isinstance(key, types.BaseTuple):
            parts = list(zip(cgutils.unpack_tuple(builder, given), key, strict=True))
        else:
            parts = [(given, key)]
        place = None  # in the flat array: `row * columns + column`, and so on for more axes
        for (part, part_type), length in zip(parts, kind.shape, strict=True):
            inside = self._checked(self.context.cast(builder, part, part_type, types.int64), _INT(length))
            place = inside if place is None else builder.add(builder.mul(place, _INT(length)), inside)
        data = self.context.data_model_manager[kind].get(builder, self.loadvar(array.name), "data")
        return builder.gep(data, [place], inbounds=True)

    def _checked(self, index: llvm.Value, length: llvm.Constant) -> llvm.Value:
        """Writes the check of an index, and returns it counted from the start. Out of range, it raises IndexError."""
        builder = self.builder
        if isinstance(index, llvm.Constant) and 0 <= index.constant < length.constant:
            return index
        # Read as unsigned, a negative index is huge. So one comparison lets the usual index through.
        usual = builder.block
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            from_end = builder.add(index, length)
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", from_end, length)):
                self.context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            wrapped = builder.block
        inside = builder.phi(_INT)  # which takes its value by the branch that led here
        inside.add_incoming(index, usual)
        inside.add_incoming(from_end, wrapped)
        return inside


@register_pass(mutates_CFG=True, analysis_only=False)
class LowerRecords(NativeLowering):
    """The compiler pass that lowers our own code, with `RecordLowering`."""

    _name = "boardsim_lower_records"
    lowering_class = RecordLowering
