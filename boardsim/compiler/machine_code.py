"""Turns a plain Python function, with all that it calls, into machine code at an address.

Rules, strategies and the driver all take this one route, with bounds checks and Python's errors.
"""

import ctypes
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache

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
    build = Build(arguments[0], _link, guarded=guarded)
    address = _load_or_compile(function, arguments, build, OPTIONS, announce).address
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
            return 0  # the status of success

        self._pointer = self._PROTOTYPE(entry)
        self.address = ctypes.cast(self._pointer, ctypes.c_void_p).value or 0
        self._callables = CALLABLES  # for `__del__`, which may run after the module's names are gone
        by_address = self._PROTOTYPE(self.address)  # holds no reference to `function`, so this object can be freed
        CALLABLES[self.address] = lambda *args: by_address(None, None, *_words(args))

    def __del__(self) -> None:
        self._callables.pop(self.address, None)


def _words(args: Sequence[Record | int]) -> list[int]:
    """Returns arguments as whole numbers, with each record as its address."""
    return [address_of(arg) if isinstance(arg, Record) else arg for arg in args]


def _gateway(address: int, first: int, second: int, third: int) -> None:
    """Calls the machine code at an address. Compiled, this is the one function that Python itself can call."""
    call(address, first, second, third)


@lru_cache(maxsize=1)
def _compiled_gateway() -> Callable[..., None]:
    return _load_or_compile(_gateway, [int] * 4, Build(int, _link), _GATEWAY_OPTIONS, lambda: None).entry_point


def _enter(address: int, args: Sequence[Record | int]) -> None:
    """Calls machine code from Python. Records travel as addresses, and a callee ignores spare arguments."""
    padded = [*_words(args), 0, 0]
    _compiled_gateway()(address, *padded[:3])


def _load_or_compile(
    function: Callable[..., None],
    arguments: Sequence[Argument],
    build: Build,
    options: dict[str, bool],
    announce: Callable[[], None],
) -> numba_internals.Code:
    """Returns a function's machine code: from memory, else from the cache, else by compiling it."""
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
    """Loads or compiles a helper that is `compiled_apart`, and returns the symbol by which its callers find it."""
    key = build.key(function, *map(str, signature))
    if not _provide(_APART + key):
        _compile(key, function, signature, build, OPTIONS)
        _provide(_APART + key)
    return _APART + key


def _provide(symbol: str) -> bool:
    """Makes an outside function known to machine code that calls it by this symbol, and says whether that worked.

    It fails for a helper that was compiled apart, and has since left the cache.
    """
    if not symbol.startswith(_APART):  # it is numba's own, or the C library's
        return True
    key = symbol.removeprefix(_APART)
    if not _load(key):
        return False
    binding.add_symbol(symbol, _loaded[key].address)
    return True


def _load(key: str) -> bool:
    """Brings machine code from the cache into `_loaded`, and says whether it is there now."""
    if key in _loaded:
        return True
    content = cache.load(key)
    result = numba_internals.from_bytes(content, _provide) if content else None
    if result is None:
        return False
    _loaded[key] = numba_internals.code_of(result)
    return True


def _compile(key: str, function: Callable[..., None], signature: Types, build: Build, options: dict[str, bool]) -> None:
    """Compiles a function, and keeps its machine code under `key`, in memory and in the cache."""
    with numba_internals.patched():
        dispatcher = build.dispatcher(function, options)
        dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    numba_internals.set_environments(result)
    if content := numba_internals.to_bytes(result):
        cache.save(key, content)
    _loaded[key] = numba_internals.code_of(result)
