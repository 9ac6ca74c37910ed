"""Turns constant lists, sets and dicts into forms that numba can build into machine code."""

import operator
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import call_getiter, lower_builtin, lower_constant
from numba.extending import make_attribute_wrapper, models, overload, overload_method, register_model, typeof_impl

from boardsim.compiler.primitives import Builder, Context, Signature, Values

LONGEST_TUPLE = 256  # a longer one takes too long to compile, so it becomes an array


def constant(value: object) -> object:
    """Returns what compiled code reads in place of `value`.

    Nothing here can be changed, so code that tries to is refused.
    """
    if isinstance(value, IntEnum):
        return int(value)
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) is dict:
        return ConstantDict(_sequence(value), _sequence(value.values())) if value else value
    if isinstance(value, Collection) and type(value) in (list, set, frozenset):
        return _sequence(value)
    if type(value) is tuple:
        return tuple(map(constant, value))
    return value


def _sequence(values: Iterable[object]) -> tuple[object, ...] | np.ndarray:
    """Returns some values as a tuple of constants, or as an array if they are many plain numbers."""
    items = tuple(map(constant, values))
    # numba can index a tuple with a variable only if all its items have one type.
    if any(isinstance(leaf, float) for leaf in _leaves(items)):
        items = tuple(map(_as_floats, items))
    if len(items) > LONGEST_TUPLE and all(isinstance(item, int | float) for item in items):
        return np.array(items)
    return items


def _leaves(value: object) -> Iterable[object]:
    """Gives the values inside nested tuples and dicts, however deep, to see whether any is a float.

    A named tuple counts as one value, since its fields keep their own types.
    """
    if isinstance(value, ConstantDict):
        return _leaves(value.entries)
    return (leaf for item in value for leaf in _leaves(item)) if type(value) is tuple else [value]


def _as_floats(value: object) -> Any:
    """Returns a constant with every whole number in it as a float, except for the keys of dicts."""
    if isinstance(value, ConstantDict):
        return ConstantDict(value.names, _as_floats(value.entries))
    if type(value) is tuple:
        return tuple(map(_as_floats, value))
    return float(value) if isinstance(value, int) else value


class ConstantDict:
    """A dict's keys and values, side by side. It is small as a rule, so looking a key up is a plain search."""

    def __init__(self, names: tuple[object, ...] | np.ndarray, entries: tuple[object, ...] | np.ndarray) -> None:
        self.names, self.entries = names, entries


# The rest of this file teaches numba that class: its type, its form in machine code, and what a dict can do.


class _ConstantDictType(types.IterableType):
    def __init__(self, names: types.Type, entries: types.Type) -> None:
        self.parts = {"names": names, "entries": entries}
        super().__init__(f"dict({names}, {entries})")

    @property
    def iterator_type(self) -> types.Type:
        return self.parts["names"].iterator_type


@typeof_impl.register(ConstantDict)
def _typeof(value: ConstantDict, context: object) -> types.Type:
    return _ConstantDictType(typeof_impl(value.names, context), typeof_impl(value.entries, context))


@register_model(_ConstantDictType)
class _Model(models.StructModel):
    def __init__(self, manager: object, kind: _ConstantDictType) -> None:
        super().__init__(manager, kind, list(kind.parts.items()))


make_attribute_wrapper(_ConstantDictType, "names", "names")
make_attribute_wrapper(_ConstantDictType, "entries", "entries")


@lower_constant(_ConstantDictType)
def _lower(context: Context, builder: Builder, kind: _ConstantDictType, value: ConstantDict) -> object:
    """Writes a dict into machine code, as a struct of its two constants."""
    record = cgutils.create_struct_proxy(kind)(context, builder)
    for name, part in kind.parts.items():
        setattr(record, name, context.get_constant_generic(builder, part, getattr(value, name)))
    return record._getvalue()


@lower_builtin("getiter", _ConstantDictType)
def _iterate(context: Context, builder: Builder, signature: Signature, args: Values) -> object:
    """Makes a loop over a dict go through its keys."""
    names = context.make_helper(builder, signature.args[0], args[0]).names
    return call_getiter(context, builder, signature.args[0].parts["names"], names)


# An overload is called with types. It returns the function that numba is to compile for them, or None for others'.
Overload = Callable[..., object] | None


@overload_method(_ConstantDictType, "find", strict=False)
def _find(table: Any, key: object) -> Overload:
    def find(table: Any, key: object) -> int:
        for index, name in enumerate(table.names):
            if name == key:
                return index
        return -1

    return find


@overload(operator.getitem, strict=False)
def _getitem(table: Any, key: object) -> Overload:
    def getitem(table: Any, key: object) -> object:
        index = table.find(key)
        if index < 0:
            raise KeyError("the dict has no such key")
        return table.entries[index]

    return getitem if isinstance(table, _ConstantDictType) else None


@overload_method(_ConstantDictType, "get", strict=False)
def _get(table: Any, key: object, default: object = None) -> Overload:
    def get(table: Any, key: object, default: object = None) -> object:
        index = table.find(key)
        return default if index < 0 else table.entries[index]

    return get


@overload(operator.contains, strict=False)
def _contains(table: Any, key: object) -> Overload:
    return (lambda table, key: table.find(key) >= 0) if isinstance(table, _ConstantDictType) else None


@overload(len, strict=False)
def _len(table: Any) -> Overload:
    return (lambda table: len(table.names)) if isinstance(table, _ConstantDictType) else None


@overload_method(_ConstantDictType, "keys", strict=False)
def _keys(table: Any) -> Overload:
    return lambda table: table.names


@overload_method(_ConstantDictType, "values", strict=False)
def _values(table: Any) -> Overload:
    return lambda table: table.entries


@overload_method(_ConstantDictType, "items", strict=False)
def _items(table: Any) -> Overload:
    return lambda table: [(name, table.entries[index]) for index, name in enumerate(table.names)]
