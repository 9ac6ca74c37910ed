"""Turns a plain Python function, with all that it calls, into machine code at an address.

Rules, strategies and the driver all take this one route, with bounds checks and Python's errors.
"""

import ctypes
import warnings
from collections.abc import Callable, Sequence
from functools import cache as once

import numba
from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock

from boardsim.compiler import cache, numba_internals
from boardsim.compiler.build import OPTIONS, Argument, Build, forget_old_helpers
from boardsim.compiler.interrupts import interruptibly
from boardsim.compiler.primitives import CALLABLES, Types, address_of, call
from boardsim.compiler.records import Record

INTERPRETING = bool(numba.config.DISABLE_JIT)
_GATEWAY_OPTIONS = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
_APART = "boardsim_apart_"  # with its key, the symbol of a function that is `compiled_apart`

_loaded: dict[str, numba_internals.Code] = {}


def compile_function(
    function: Callable[..., None],
    arguments: Sequence[Argument],
    announce: Callable[[], None] = lambda: None,
    *,
    guarded: bool = False,
) -> int:
    """Returns the address of `function` for `call`. `announce` runs first if it has to be compiled rather than loaded.

    If `guarded`, users' code in it fails where its arithmetic or its variables would not be Python's.
    """
    if INTERPRETING:
        return interpret_function(function)
    address = _load_or_compile(function, arguments, Build(arguments[0], guarded, _link), OPTIONS, announce).address
    CALLABLES[address] = lambda *args: _enter(address, args)
    return address


def interpret_function(function: Callable[..., None]) -> int:
    """Returns an address at which `call` runs `function` as Python. Machine code cannot use it."""
    CALLABLES[id(function)] = function
    return id(function)


def needs_compiling(error: BaseException | None) -> bool:
    """Says whether Python failed on code that works compiled, by handing one of our records to a user's `@njit`."""
    return isinstance(error, numba.NumbaError)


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
    return _load_or_compile(_gateway, [int] * 4, Build(int, False, _link), _GATEWAY_OPTIONS, lambda: None).entry_point


def _enter(address: int, args: Sequence[Record | int]) -> None:
    """Calls machine code from Python. Records travel as addresses, and a callee ignores spare arguments."""
    _compiled_gateway()(address, *[*_words(args), 0, 0][:3])


def _load_or_compile(
    function: Callable[..., None],
    arguments: Sequence[Argument],
    build: Build,
    options: dict[str, bool],
    announce: Callable[[], None],
) -> numba_internals.Code:
    key = build.key(function, *arguments)

    def load_or_compile() -> None:
        with global_compiler_lock:
            if not _load(key):
                announce()
                signature = tuple(numba.int64 if kind is int else numba.from_dtype(kind) for kind in arguments)
                _compile(key, function, signature, build, options)
                forget_old_helpers()

    if key not in _loaded:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", numba.NumbaWarning)
            interruptibly(load_or_compile)
    return _loaded[key]


def _link(function: Callable[..., None], signature: Types, build: Build) -> str:
    key = build.key(function, *map(str, signature))
    if not _provide(_APART + key):
        _compile(key, function, signature, build, OPTIONS)
        _provide(_APART + key)
    return _APART + key


def _provide(symbol: str) -> bool:
    """Lets machine code find a function that was compiled apart, unless that has since left the cache."""
    if not symbol.startswith(_APART):
        return True
    if found := _load(key := symbol.removeprefix(_APART)):
        binding.add_symbol(symbol, _loaded[key].address)
    return found


def _load(key: str) -> bool:
    if (
        key not in _loaded
        and (content := cache.load(key))
        and (result := numba_internals.from_bytes(content, _provide))
    ):
        _loaded[key] = numba_internals.code_of(result)
    return key in _loaded


def _compile(key: str, function: Callable[..., None], signature: Types, build: Build, options: dict[str, bool]) -> None:
    with numba_internals.patched():
        dispatcher = build.dispatcher(function, options)
        dispatcher.compile(signature)
    numba_internals.finish(result := dispatcher.overloads[signature])
    if content := numba_internals.to_bytes(result):
        cache.save(key, content)
    _loaded[key] = numba_internals.code_of(result)
