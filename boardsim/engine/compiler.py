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
from functools import cache as once
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core import bytecode, codegen, compiler, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import InlineClosureLikes

from boardsim.engine import cache
from boardsim.engine.constants import constant
from boardsim.engine.guards import FollowPython, GuardArithmetic, GuardRecursion
from boardsim.engine.interrupts import interruptibly
from boardsim.engine.places import is_ours, place
from boardsim.engine.primitives import CALLABLES, TWINS, address_of, call
from boardsim.engine.reach import Reach, own_settings, positional, reads, scope, source_function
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
    function: Callable[..., None],
    arguments: Sequence[Argument],
    announce: Callable[[], None] = lambda: None,
    *,
    guarded: bool = False,
) -> int:
    """The address of `function` for `call`. `announce` runs first if it has to be compiled rather than loaded.

    If `guarded`, users' code in it fails where its arithmetic or its variables would not be Python's.
    """
    if INTERPRETING:
        return interpret_function(function)
    signature = tuple(numba.int64 if kind is int else numba.from_dtype(kind) for kind in arguments)
    build = _Build(arguments[0], guarded)
    result = _load_or_compile(function, signature, build.key(function, *arguments), build, OPTIONS, announce)
    address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    CALLABLES[address] = lambda *args: _enter(address, args)
    return address


def interpret_function(function: Callable[..., None]) -> int:
    """An address at which `call` runs `function` as Python. Machine code cannot use it."""
    CALLABLES[id(function)] = function
    return id(function)


def needs_compiling(error: BaseException | None) -> bool:
    """Python could not run some code that works compiled: it handed one of our records to a user's `@njit`."""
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
    options = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
    build = _Build(int, guarded=False)
    return _load_or_compile(_gateway, (numba.int64,) * 4, build.key(_gateway), build, options, lambda: None).entry_point


def _enter(address: int, args: Sequence[Record | int]) -> None:
    """Python's one way into machine code. Records travel as addresses, and a callee ignores spare arguments."""
    _compiled_gateway()(address, *[*_words(args), 0, 0][:3])


def _load_or_compile(
    function: Any,
    signature: tuple[Any, ...],
    digest: str,
    build: "_Build",
    options: dict[str, bool],
    announce: Callable[[], None],
) -> Any:
    def load_or_compile() -> None:
        with global_compiler_lock:
            if digest not in _loaded and (content := cache.load(digest)):
                rtsys.initialize(cpu_target.target_context)
                _loaded[digest] = compiler.CompileResult._rebuild(cpu_target.target_context, *pickle.loads(content))
            if digest not in _loaded:
                announce()
                with _collector_paused(), _optimizing_less():
                    dispatcher = build.dispatcher(function, options)
                    dispatcher.compile(signature)
                result = _loaded[digest] = dispatcher.overloads[signature]
                for environment in result._find_referenced_environments():
                    result.library.codegen.set_env(environment.env_name, environment)
                if not result.library.has_dynamic_globals and not result.lifted:
                    cache.save(digest, serialize.dumps(result._reduce()))

    if digest not in _loaded:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", numba.NumbaWarning)
            interruptibly(load_or_compile)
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
    """Compiles a helper once for all whole numbers, not once for each width and each literal.

    A strategy has an `other_form`, which takes the calls that its own does not fit.
    """

    scores_all: bool | None = None
    other_form: Callable[[], Any]

    def get_call_template(self, args: Any, kws: Any) -> Any:
        if self._misfits(args):
            return self.other_form().get_call_template(args, kws)
        return super().get_call_template([_widen(arg) for arg in args], {key: _widen(kws[key]) for key in kws})

    def get_overload(self, args: Any) -> Any:
        return self.other_form().get_overload(args) if self._misfits(args) else super().get_overload(args)

    def _misfits(self, args: Any) -> bool:
        if self.scores_all is None or len(args) < 2:
            return False
        return isinstance(args[1], numba.types.Array) != self.scores_all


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


@once
def _pipeline(is_helper: bool, lowering: type | None) -> type:
    """numba's compiler, with one of `guards` for its lowering if that is given."""

    class Pipeline(compiler.CompilerBase):
        def define_pipelines(self) -> list[Any]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            if lowering:
                manager.passes = [(lowering if each is NativeLowering else each, text) for each, text in manager.passes]
            if lowering is GuardArithmetic:
                manager.add_pass_after(FollowPython, InlineClosureLikes)
            manager.finalize()
            return [manager]

        def compile_extra(self, function: FunctionType) -> Any:
            if is_helper:
                self.state.library = _Unbuilt(self.state.targetctx.codegen(), function.__qualname__)
                self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Pipeline


def _widen(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer) and kind != numba.uint64:
        return numba.int64
    if isinstance(kind, numba.types.BaseAnonymousTuple) and {*map(_widen, kind)} == {numba.int64}:
        return numba.types.UniTuple(numba.int64, len(kind))
    return numba.types.unliteral(kind) if isinstance(kind, numba.types.BooleanLiteral) else kind


class _Build:
    """The jitted copies of one function and of all that it calls. `first` is that function's first argument."""

    def __init__(self, first: Argument, guarded: bool) -> None:
        self._first, self._guarded = first, guarded
        self._underway: dict[str, Any] = {}

    def key(self, *roots: object) -> str:
        """Users' code goes by its lines too, as its errors name them."""
        reach = Reach(*roots)
        if not reach.users_functions:
            return reach.digest
        codes = [each.__code__ for each in reach.users_functions]
        lines = [(place(each.co_filename, each.co_firstlineno), each.co_linetable) for each in codes]
        jitted = [isinstance(each, Dispatcher) for each in reach.values]
        return Reach(reach.digest, lines, bytes(jitted), self._guarded, self._first).digest

    def dispatcher(self, source: Any, options: dict[str, bool], key: str = "") -> Any:
        """A jitted copy of a function, whose outside names hold what numba can use in their place."""
        function = source_function(source) or source
        # Loading cached code imports its module by name, which a user's file or notebook would not survive.
        names = {"__name__": __name__, "__builtins__": __builtins__}
        code = _without_sets(positional(function.__code__))
        cells = {name: CellType() for name in code.co_freevars}
        defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        twin = FunctionType(code, names, function.__name__, defaults or None, tuple(cells.values()))
        settings = own_settings(source) if isinstance(source, Dispatcher) else {}
        local_types, signatures = settings.pop("locals", {}), settings.pop("signatures", ())
        pipeline = _pipeline(bool(key), self._lowering(source, function))
        dispatcher = self._underway[key] = _Widening(twin, local_types, options | settings, pipeline)
        if hasattr(source, "_other_form"):
            dispatcher.scores_all = source._scores_all
            dispatcher.other_form = once(lambda: self._frozen(source._other_form(self._first)))

        values = scope(function)
        for (name, *attributes), value in reads(function):
            frozen = self._frozen(value)
            if not attributes:
                names[name] = frozen
            elif frozen is not value or not isinstance(values[name], ModuleType):
                _graft(names, values[name], (name, *attributes), frozen)
        for name, value in values.items():
            names.setdefault(name, value)
        for name, cell in cells.items():
            cell.cell_contents = names.get(name)
        for signature in signatures:
            dispatcher.compile(signature)
        if signatures:
            dispatcher.disable_compile()
        return dispatcher

    def _lowering(self, source: object, function: FunctionType) -> type | None:
        """A function under a user's own `@njit` has numba's arithmetic when Python calls it, so it keeps that."""
        if is_ours(function.__globals__.get("__name__")):
            return None
        return GuardArithmetic if self._guarded and not isinstance(source, Dispatcher) else GuardRecursion

    def _frozen(self, value: Any) -> Any:
        if function := source_function(value):
            key = f"{self.key(value)} {function.__code__.co_filename} {function.__code__.co_firstlineno}"
            if key not in _helpers and key not in self._underway:
                inline = len(function.__code__.co_code) <= INLINE_BYTES and not hasattr(function, "seldom")
                _helpers[key] = self.dispatcher(value, OPTIONS | {"forceinline": inline}, key)
            return _helpers.get(key) or self._underway[key]
        return TWINS.get(value, value) if isinstance(value, FunctionType) else constant(value)


def _without_sets(code: CodeType) -> CodeType:
    """Python makes a frozenset of the braces in `x in {1, 7}`, which numba does not take."""

    def plain(value: object) -> object:
        if isinstance(value, CodeType):
            return _without_sets(value)
        return tuple(value) if isinstance(value, frozenset) else value

    return code.replace(co_consts=tuple(map(plain, code.co_consts)))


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
