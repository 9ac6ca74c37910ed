"""Finds all that a function depends on: the functions it calls and the values it reads, followed to the end.

numba freezes all of that into machine code, so it is what a cache key, or a saved run's hash, has to cover.
"""

import dis
import hashlib
import inspect
import pickle
from collections.abc import Iterator
from enum import Enum, EnumMeta
from functools import cache, partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher

from boardsim.compiler.code_origin import is_library, is_ours, is_users, module_of
from boardsim.compiler.numba_internals import own_settings
from boardsim.compiler.primitives import TWINS

Chain = tuple[str, ...]  # a name and the attributes taken from it: ("np", "random", "rand")
NEIGHBOR = "boardsim_neighbor."  # begins the name of a module that a user's file has imported from beside it
_MISSING = object()
_TAKES_AN_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")


@cache
def chains(code: CodeType) -> tuple[Chain, ...]:
    """Returns each outside name that `code` or a function nested in it reads, with the attributes taken from it."""
    found: list[list[str]] = []
    extending = False  # whether the last instruction left the newest chain's value on the stack
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_NAME"):
            found.append([instruction.argval])
            extending = True
        elif extending and instruction.opname in _TAKES_AN_ATTRIBUTE:
            found[-1].append(instruction.argval)
        elif instruction.opname != "EXTENDED_ARG":
            extending = False
    every = {tuple(chain) for chain in found}
    for inner in nested(code):
        every.update(chains(inner))
    return tuple(sorted(chain for chain in every if chain[0] not in code.co_cellvars))


def nested(code: CodeType) -> Iterator[CodeType]:
    """Gives the code of each function, lambda and comprehension that is defined directly inside `code`."""
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


def positional(code: CodeType) -> CodeType:
    """Returns the same code without keyword-only arguments, which numba does not take."""
    return code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)


def scope(function: FunctionType) -> dict[str, Any]:
    """Returns the present value of each outside name that `function` reads, builtins aside."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    names = dict.fromkeys(chain[0] for chain in chains(function.__code__))
    values = {
        name: cells[name].cell_contents if name in cells else function.__globals__.get(name, _MISSING) for name in names
    }
    return {name: value for name, value in values.items() if value is not _MISSING}


def reads(function: FunctionType) -> Iterator[tuple[Chain, Any]]:
    """Gives each outside value that `function` reads, with the chain of names that leads to it.

    For `parks.Kind.BUY` that is the member itself: a chain is followed for as long as it is in a module or an enum.
    """
    values = scope(function)
    for chain in chains(function.__code__):
        if chain[0] in values:
            value, length = values[chain[0]], 1
            while length < len(chain) and isinstance(value, ModuleType | EnumMeta) and hasattr(value, chain[length]):
                value, length = getattr(value, chain[length]), length + 1
            members = []
            if isinstance(value, ModuleType) and length == len(chain):
                members = list(_members(value, chain, _names_within_reach(function), within=()))
            yield from members or [(chain[:length], value)]


def _members(
    module: ModuleType, chain: Chain, names: set[str], within: tuple[ModuleType, ...]
) -> Iterator[tuple[Chain, Any]]:
    """Gives the members that have these names, of a module that is read whole, as in `terms = parks.terms`.

    The code does not show which of them are then taken, so any that it names may be.
    """
    for name in sorted(names & vars(module).keys()):
        member = vars(module)[name]
        if not isinstance(member, ModuleType):
            yield (*chain, name), member
        elif member is not module and member not in within and not is_library(module.__name__):
            yield from _members(member, (*chain, name), names, (*within, module))


def _names_within_reach(function: FunctionType) -> set[str]:
    """Returns the attribute names in a function, and in the helpers that it could hand a module to."""
    names: set[str] = set()
    functions = [function]
    for caller in functions:  # the list grows as helpers are found
        codes = [caller.__code__]
        for code in codes:
            names.update(step.argval for step in dis.get_instructions(code) if step.opname in _TAKES_AN_ATTRIBUTE)
            codes += nested(code)
        for value in scope(caller).values():
            if isinstance(value, FunctionType) and is_users(value.__module__) and value not in functions:
                functions.append(value)
    return names


class Callee:
    """An object that compiled code can call like a function, with one move or with an array of them: a strategy."""

    scores_all: bool

    def bound_function(self) -> FunctionType:
        """Returns the function that a call runs, with the values of its parameters as its defaults."""
        raise NotImplementedError

    def other_form(self, view_or_slot: np.dtype) -> FunctionType:
        """Returns a function that scores all moves if this scores one, or the reverse."""
        raise NotImplementedError


def source_function(value: object) -> FunctionType | None:
    """Returns the Python function that calling `value` runs, unless it is a library's or a primitive."""
    if isinstance(value, Callee):
        return value.bound_function()
    if isinstance(value, Dispatcher):  # a user's own njit
        return value.py_func
    if not isinstance(value, FunctionType) or value in TWINS or is_library(value.__globals__.get("__name__")):
        return None
    return value


class Dependencies:
    """Walks from some values through all that they call and read, when it is made.

    `functions` has the Python functions that it met, `values` all that it met, and `digest` a hash of it all.
    """

    def __init__(self, *roots: object) -> None:
        self.roots = roots
        self.functions: list[FunctionType] = []
        self.values: list[object] = []
        self._seen: dict[object, int] = {}
        self._hash = hashlib.sha256()
        self._visit(roots)

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:32]

    @property
    def size(self) -> int:
        """Bytes of bytecode, which says about how long it takes to compile."""
        return sum(len(function.__code__.co_code) for function in self.functions)

    @property
    def users_functions(self) -> list[FunctionType]:
        """Those of the `functions` that are not boardsim's own."""
        return [function for function in self.functions if not is_ours(function.__globals__.get("__name__"))]

    def _note(self, *parts: object) -> None:
        """Adds some plain values to the hash."""
        self._hash.update(repr(parts).encode())

    def _visit(self, value: Any) -> None:
        """Adds a value to the hash, with all that it holds. An object that is met again is noted by its number."""
        self.values.append(value)
        if isinstance(value, Enum):
            self._visit((value.name, value.value))
        elif value is None or isinstance(value, bool | int | float | complex | str | bytes | range | np.generic):
            self._note(value)
        elif isinstance(value, np.dtype):
            self._note(_spell(value))
        elif isinstance(value, np.ndarray) and value.dtype != object:
            self._note(_spell(value.dtype), value.shape)
            self._hash.update(value.tobytes())
        elif isinstance(value, CodeType):
            self._note(value.co_code, value.co_names, value.co_varnames, value.co_freevars, value.co_exceptiontable)
            self._visit(value.co_consts)
        elif isinstance(value, tuple | frozenset):
            self._note(getattr(value, "_fields", ()), len(value))
            for item in value if isinstance(value, tuple) else sorted(value, key=repr):
                self._visit(item)
        elif id(value) in self._seen:
            self._note("again", self._seen[id(value)])
        else:
            self._seen[id(value)] = len(self._seen)
            self._visit_object(value)

    def _visit_object(self, value: Any) -> None:
        """Visits what a function, a container or any other object consists of, the first time that it is met."""
        if function := source_function(value):
            self._visit_function(value, function)
        elif isinstance(value, list | set | dict):
            self._visit(_frozen(value))
        elif isinstance(value, partial):
            self._visit((value.func, value.args, value.keywords))
        elif isinstance(value, ModuleType):
            self._note(value.__name__.removeprefix(NEIGHBOR))
        elif isinstance(value, type) and not is_library(module_of(value)):
            self._visit(_own_members(value))
        elif isinstance(value, MethodType):
            self._visit((value.__func__, value.__self__))
        elif inspect.getattr_static(value, "__wrapped__", None):
            self._visit(value.__wrapped__)
        elif isinstance(value, FunctionType | BuiltinFunctionType | type | np.ufunc):
            # Our primitives go by their names alone, so that moving one leaves saved runs' hashes as they are.
            module = getattr(value, "__module__", None)
            self._note(None if is_ours(module) else module, value.__name__)
        elif hasattr(value, "__dict__") and not is_library(module_of(type(value))):
            self._visit((type(value), vars(value)))
        else:
            self._note(_pickled(value))

    def _visit_function(self, value: object, function: FunctionType) -> None:
        """Visits the code of the `function` that calling `value` runs, its defaults, and all that it reads."""
        self.functions.append(function)
        if isinstance(value, Dispatcher) and own_settings(value):
            self._note(own_settings(value))
        self._visit((function.__code__, function.__defaults__, function.__kwdefaults__, tuple(reads(function))))


def _frozen(container: list[Any] | set[Any] | dict[Any, Any]) -> frozenset[Any] | tuple[Any, ...]:
    if isinstance(container, set):
        return frozenset(container)
    return tuple(container.items() if isinstance(container, dict) else container)


def _own_members(kind: type) -> tuple[tuple[str, Any], ...]:
    """Returns the names and values that a class or an enum defines, without those that Python adds."""
    members = kind.__members__ if isinstance(kind, EnumMeta) else vars(kind)
    return tuple((name, member) for name, member in members.items() if not name.startswith(("__", "_abc")))


@cache
def _spell(dtype: np.dtype) -> str:
    """Returns a hash of a NumPy type. It is cached, since writing out a game's state takes long."""
    return hashlib.sha256(repr(dtype).encode()).hexdigest()


def _pickled(value: object) -> object:
    """Returns an unknown object's pickle, to hash it by; or the name of its type, if it has none."""
    try:
        return pickle.dumps(value, protocol=5)
    except Exception:  # an open file, a lock: nothing that compiled code could read
        return type(value).__qualname__
