"""NumPy records as Python sees them.

Compiled code reads `state.scores[seat]` straight from memory. These classes give the same spelling to the same
functions when Python runs them, with plain ints that cannot overflow and with any field name (`numpy.record`
keeps `round`, `size` and many more for itself).
"""

import ctypes
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

import numpy as np

from boardsim.errors import suggest

CACHE_LINE = 64


class Record:
    """The record of type `dtype` at `address`. `owner` keeps its memory alive."""

    __slots__ = ("_address", "_array", "_owner")

    def __init__(self, address: int, dtype: np.dtype, owner: object = None) -> None:
        memory: Any = (ctypes.c_byte * dtype.itemsize).from_address(address)
        memory.owner = owner  # so that arrays taken from the record keep it alive too
        object.__setattr__(self, "_array", np.ndarray((), dtype, memory))
        object.__setattr__(self, "_address", address)
        object.__setattr__(self, "_owner", owner)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        array = self._field(name)
        if array.dtype.names is None:
            return array.view(Numbers) if array.ndim else array.item()
        return _records(self._address + self._array.dtype.fields[name][1], array, self._owner)

    def __setattr__(self, name: str, value: Any) -> None:
        self._field(name)[...] = value

    def _field(self, name: str) -> np.ndarray:
        if name not in self._array.dtype.fields:
            raise AttributeError(f"There is no field {name!r}. {suggest(name, self._array.dtype.names)}")
        return self._array[name]

    def __reduce__(self) -> tuple[object, ...]:
        return new, (self._array.dtype, as_bytes(self))

    def __dir__(self) -> list[str]:
        return list(self._array.dtype.names)

    def __repr__(self) -> str:
        return "(" + ", ".join(f"{name}={getattr(self, name)!r}" for name in dir(self) if name != "rules") + ")"


class TypedRecord(Record):
    """The base of a class that lists a record's fields, for annotations. No record is ever an instance of it."""

    if TYPE_CHECKING:  # A `Record` takes any name. Without these two methods, a misspelt field is an error.
        __getattr__: None  # type: ignore[assignment, misc]
        __setattr__: None  # type: ignore[assignment, misc]


RecordType = TypeVar("RecordType")


class Records(Generic[RecordType]):
    """An array of records."""

    def __init__(self, address: int, array: np.ndarray, owner: object) -> None:
        self._address, self._array, self._owner = address, array, owner

    @overload
    def __getitem__(self, index: slice) -> Self: ...

    @overload
    def __getitem__(self, index: int | np.integer | tuple[int, ...]) -> RecordType: ...

    def __getitem__(self, index: Any) -> Any:
        part = self._array[(*index, ...) if isinstance(index, tuple) else (index, ...)]
        return _records(part.ctypes.data, part, self._owner)

    def __getattr__(self, name: str) -> np.ndarray:
        if name.startswith("_") or name not in (self._array.dtype.names or ()):
            raise AttributeError(name)
        return self._array[name].view(Numbers)

    def __reduce__(self) -> tuple[object, ...]:
        dtype = np.dtype([("records", self._array.dtype, self._array.shape)])
        return getattr, (new(dtype, self._array.tobytes()), "records")

    def __len__(self) -> int:
        return len(self._array)

    def __iter__(self) -> Iterator[RecordType]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self)} records>"


class Numbers(np.ndarray):
    """An array whose elements come out as Python numbers, as wide as compiled code makes them."""

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        return value.item() if isinstance(value, np.generic) else value

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __array_wrap__(self, array: np.ndarray, *more: object) -> Any:
        return array.item() if array.ndim == 0 else array.view(Numbers)

    def __repr__(self) -> str:
        return repr(self.tolist())


def _records(address: int, array: np.ndarray, owner: object) -> Any:
    """Wraps a NumPy array of records as `Records`, or a single one as a `Record`."""
    return Records(address, array, owner) if array.ndim else Record(address, array.dtype, owner)


def new(dtype: np.dtype, content: bytes | None = None) -> Record:
    """Returns a record with memory of its own: zeros, or a copy of `content`."""
    memory = np.zeros(dtype.itemsize + CACHE_LINE, np.uint8)
    address = memory.ctypes.data + -memory.ctypes.data % CACHE_LINE  # rounded up to the start of a cache line
    if content is not None:
        ctypes.memmove(address, content, dtype.itemsize)
    return Record(address, dtype, memory)


def as_array(record: Record | Records) -> np.ndarray:
    """Returns the same memory, for NumPy."""
    return record._array


def as_bytes(record: Record) -> bytes:
    return ctypes.string_at(record._address, record._array.dtype.itemsize)


def duplicate(record: Record) -> Record:
    """Returns a copy with memory of its own."""
    return new(record._array.dtype, as_bytes(record))
