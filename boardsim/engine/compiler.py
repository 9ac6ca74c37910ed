"""Turns a plain Python function, with all that it calls, into machine code at an address.

Rules, strategies and the driver all take this one route, with bounds checks and Python's errors. This module and
`primitives` are the only ones that know numba's insides.
"""

import ctypes
import gc
import itertools
import pickle
import secrets
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache as once
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core import bytecode, codegen, compiler, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys

from boardsim.engine import cache
from boardsim.engine.primitives import CALLABLES, TWINS, address_of, call
from boardsim.engine.reach import Reach, reads, scope, source_function
from boardsim.engine.records import Record

Argument = np.dtype | type[int]
OPTIONS = {"nopython": True, "boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
INLINE_BYTES = 1050  # of bytecode: bounds checks make small helpers look too large for LLVM to inline by itself
INTERPRETING = bool(numba.config.DISABLE_JIT)

# numba names a function's symbol with a counter that restarts in every process, so code cached by two processes
# could clash when a third loads both.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))
# It also spells out every argument's type for each pass over each function, and a game's records are long.
numba.types.Record.__repr__ = once(numba.types.Record.__repr__)

_loaded: dict[str, Any] = {}
_helpers: dict[str, Any] = {}


def compile_function(
    function: Callable[..., None], arguments: Sequence[Argument], announce: Callable[[], None] = lambda: None
) -> int:
    """The address of `function` for `call`. `announce` runs first if it has to be compiled rather than loaded."""
    if INTERPRETING:
        return interpret_function(function)
    signature = tuple(numba.int64 if kind is int else numba.from_dtype(kind) for kind in arguments)
    result = _load_or_compile(function, signature, Reach(function, *arguments).digest, OPTIONS, announce)
    address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    CALLABLES[address] = lambda *args: _enter(address, args)
    return address


def interpret_function(function: Callable[..., None]) -> int:
    """An address at which `call` runs `function` as Python. Machine code cannot use it."""
    CALLABLES[id(function)] = function
    return id(function)


class Callback:
    """Gives a Python function of two addresses an address of its own, valid while this object lives."""

    # numba's calling convention: a status comes back, and the result and exception go to the first two pointers.
    _PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64)

    def __init__(self, function: Callable[[int, int], None]) -> None:
        def entry(result: int, exception: int, first: int, second: int) -> int:
            function(first, second)
            return 0

        self._pointer = self._PROTOTYPE(entry)
        self.address = ctypes.cast(self._pointer, ctypes.c_void_p).value or 0
        self._callables = CALLABLES
        by_address = self._PROTOTYPE(self.address)  # holds no reference to `function`, so this object can be freed
        CALLABLES[self.address] = lambda *args: by_address(None, None, *_words(args))

    def __del__(self) -> None:
        self._callables.pop(self.address, None)


def _words(args: Sequence[Record | int]) -> list[int]:
    return [address_of(arg) if isinstance(arg, Record) else arg for arg in args]


def _gateway(address: int, first: int, second: int, third: int) -> None:
    call(address, first, second, third)


@once
def _compiled_gateway() -> Callable[..., None]:
    options = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
    return _load_or_compile(_gateway, (numba.int64,) * 4, Reach(_gateway).digest, options, lambda: None).entry_point


def _enter(address: int, args: Sequence[Record | int]) -> None:
    """Python's one way into machine code. Records travel as addresses, and a callee ignores spare arguments."""
    _compiled_gateway()(address, *[*_words(args), 0, 0][:3])


def _load_or_compile(
    function: Any, signature: tuple[Any, ...], digest: str, options: dict[str, bool], announce: Callable[[], None]
) -> Any:
    with global_compiler_lock:
        if digest not in _loaded and (content := cache.load(digest)):
            rtsys.initialize(cpu_target.target_context)
            _loaded[digest] = compiler.CompileResult._rebuild(cpu_target.target_context, *pickle.loads(content))
        if digest not in _loaded:
            announce()
            dispatcher = _dispatcher(function, options, {})
            with warnings.catch_warnings(), _collector_paused(), _optimizing_less():
                warnings.simplefilter("ignore", numba.NumbaWarning)
                dispatcher.compile(signature)
            result = _loaded[digest] = dispatcher.overloads[signature]
            for environment in result._find_referenced_environments():
                result.library.codegen.set_env(environment.env_name, environment)
            if not result.library.has_dynamic_globals and not result.lifted:
                cache.save(digest, serialize.dumps(result._reduce()))
        return _loaded[digest]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """numba keeps most of the many objects that it makes, so searching them for garbage only takes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # these two age the objects, or the next collection would search them all
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()


@contextmanager
def _optimizing_less() -> Iterator[None]:
    """LLVM's third level, numba's default, takes longer and makes game code no faster than its second."""
    level = numba.config.OPT
    numba.config.OPT = min(level, type(level)(2))
    try:
        yield
    finally:
        numba.config.OPT = level


class _Widening(CPUDispatcher):
    """Compiles a helper once for all whole numbers, not once for each width and each literal."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template([_widen(arg) for arg in args], {key: _widen(kws[key]) for key in kws})


class _Unbuilt(codegen.JITCodeLibrary):
    """A helper's code is only ever linked into its callers, so optimizing and assembling it alone is wasted time."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """Helpers' environments are set once their caller has been built."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class _HelperCompiler(compiler.Compiler):
    def compile_extra(self, function: FunctionType) -> Any:
        self.state.library = _Unbuilt(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def _widen(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer) and kind != numba.uint64:
        return numba.int64
    if isinstance(kind, numba.types.BaseAnonymousTuple) and {*map(_widen, kind)} == {numba.int64}:
        return numba.types.UniTuple(numba.int64, len(kind))
    return numba.types.unliteral(kind) if isinstance(kind, numba.types.BooleanLiteral) else kind


def _dispatcher(function: FunctionType, options: dict[str, bool], underway: dict[str, Any], key: str = "") -> Any:
    """A jitted copy of `function` whose outside names hold what numba can use in their place."""
    # Loading cached code imports its module by name, which a user's file or notebook would not survive.
    names = {"__name__": __name__, "__builtins__": __builtins__}
    code = function.__code__
    cells = {name: CellType() for name in code.co_freevars}
    # numba takes no keyword-only arguments.
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    twin = FunctionType(code, names, function.__name__, defaults or None, tuple(cells.values()))
    pipeline = _HelperCompiler if key else compiler.Compiler
    dispatcher = underway[key] = _Widening(twin, targetoptions=dict(options), pipeline_class=pipeline)

    values = scope(function)
    for (name, *attributes), value in reads(function):
        if not attributes:
            names[name] = _frozen(value, underway)
        elif _frozen(value, underway) is not value or not isinstance(values[name], ModuleType):
            _graft(names, values[name], (name, *attributes), _frozen(value, underway))
    for name, value in values.items():
        names.setdefault(name, value)
    for name, cell in cells.items():
        cell.cell_contents = names.get(name)
    return dispatcher


def _graft(names: dict[str, Any], original: Any, chain: tuple[str, ...], value: Any) -> None:
    """Make `a.b.c` give `value`, by standing in for the module or enum `a` without touching it."""
    if len(chain) == 1:
        names[chain[0]] = value
    elif isinstance(names.setdefault(chain[0], _StandIn(original)), _StandIn):
        _graft(vars(names[chain[0]]), getattr(original, chain[1]), chain[1:], value)


class _StandIn(ModuleType):
    def __init__(self, original: Any) -> None:
        super().__init__(original.__name__)
        vars(self)["__getattr__"] = lambda name: getattr(original, name)


def _frozen(value: Any, underway: dict[str, Any]) -> Any:
    if function := source_function(value):
        digest = Reach(function).digest + function.__code__.co_filename + str(function.__code__.co_firstlineno)
        if digest not in _helpers and digest not in underway:
            inline = len(function.__code__.co_code) <= INLINE_BYTES and not hasattr(function, "seldom")
            _helpers[digest] = _dispatcher(function, OPTIONS | {"forceinline": inline}, underway, digest)
        return _helpers.get(digest) or underway[digest]
    if isinstance(value, FunctionType):
        return TWINS.get(value, value)
    if isinstance(value, np.ndarray):
        return value.copy()
    return int(value) if isinstance(value, IntEnum) else value
