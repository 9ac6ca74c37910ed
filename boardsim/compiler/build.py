"""Copies a function, and all that it calls, into the shape that numba needs.

numba can only call functions that are themselves jitted, and users write plain ones. So each function gets a jitted
copy (numba calls that a dispatcher), whose globals hold the jitted copies of its helpers in place of the originals.
"""

from collections.abc import Callable, Sequence
from functools import cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import compiler
from numba.core.compiler_machinery import PassManager
from numba.core.dispatcher import Dispatcher
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.types import Type
from numba.core.untyped_passes import InlineClosureLikes

from boardsim.compiler.code_origin import is_ours, place
from boardsim.compiler.constants import constant
from boardsim.compiler.dependencies import Callee, Dependencies, positional, reads, scope, source_function
from boardsim.compiler.guards import FollowPython, GuardArithmetic, GuardRecursion
from boardsim.compiler.lowering import LowerRecords
from boardsim.compiler.numba_internals import HelperLibrary, Library, own_settings
from boardsim.compiler.primitives import TWINS, caller_by_symbol
from boardsim.compiler.vectors import IN_REGISTERS

Argument = np.dtype | type[int]
Link = Callable[[FunctionType, tuple[Type, ...], "Build"], str]
OPTIONS = {"nopython": True, "boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# A helper of at most this much bytecode is built into its callers. Bounds checks make even small ones look too large
# for LLVM to do that by itself.
INLINE_BYTES = 500
MOST_USERS_HELPERS = 16

_helpers: dict[str, Dispatcher] = {}  # the jitted copies, by their keys
_users_helpers: list[str] = []  # the keys of those that have users' code in them, the oldest first


def forget_old_helpers() -> None:
    """Drops the oldest jitted copies of users' helpers, as a program that makes strategies can make any number.

    The copies of our own helpers are few and often needed again, so they stay.
    """
    while len(_users_helpers) > MOST_USERS_HELPERS:
        _helpers.pop(_users_helpers.pop(0), None)


class _Widening(CPUDispatcher):
    """A jitted function that is compiled once for all whole numbers, not once for each width and each literal.

    A strategy scores either one move or an array of them. A call in the other form goes to its `other_form`.
    """

    scores_all: bool | None = None  # None for a function that is no strategy
    other_form: Callable[[], "_Widening"]

    def get_call_template(self, args: Sequence[Type], kws: dict[str, Type]) -> object:
        """Tells numba how a call with these argument types is typed. That compiles the function for them."""
        if self._is_in_the_other_form(args):
            return self.other_form().get_call_template(args, kws)
        return super().get_call_template([_widen(arg) for arg in args], {key: _widen(kws[key]) for key in kws})

    def get_overload(self, args: Sequence[Type]) -> object:
        """Returns the compiled code for these argument types."""
        if self._is_in_the_other_form(args):
            return self.other_form().get_overload(args)
        return super().get_overload(args)

    def _is_in_the_other_form(self, args: Sequence[Type]) -> bool:
        """Says whether a strategy is called with one move although it takes an array of them, or the reverse."""
        if self.scores_all is None or len(args) < 2:
            return False
        return isinstance(args[1], numba.types.Array) != self.scores_all


@cache
def _pipeline(lowering: type, *, is_helper: bool) -> type:
    """Returns numba's usual sequence of compiler passes, with our `lowering` in place of its own."""

    class Pipeline(compiler.CompilerBase):
        def define_pipelines(self) -> list[PassManager]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.passes = [(lowering if step is NativeLowering else step, text) for step, text in manager.passes]
            if lowering is GuardArithmetic:
                manager.add_pass_after(FollowPython, InlineClosureLikes)
            if lowering is LowerRecords:
                needless = _needless_passes(self.state.func_id.code)
                manager.passes = [(step, text) for step, text in manager.passes if step not in needless]
            manager.finalize()
            return [manager]

        def compile_extra(self, function: FunctionType) -> compiler.CompileResult:
            """Compiles a function into one of our own libraries, which optimize less often than numba's."""
            library = HelperLibrary if is_helper else Library
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            if is_helper and not IN_REGISTERS.isdisjoint(self.state.args):
                self.state.flags.forceinline = True
            return super().compile_extra(function)

    return Pipeline


def _needless_passes(code: CodeType) -> set[type]:
    """Returns numba's two slow passes that would find nothing to do in a function of our own.

    One fuses arithmetic on whole arrays, which our code does not use. The other inlines inner functions.
    """
    has_inner_functions = any(isinstance(value, CodeType) for value in code.co_consts)
    return {NopythonRewrites} if has_inner_functions else {NopythonRewrites, InlineClosureLikes}


def _widen(kind: Type) -> Type:
    """Returns int64 for any whole number's type, also inside a tuple, and plain bool for a literal True or False."""
    if isinstance(kind, numba.types.Integer) and kind != numba.uint64:
        return numba.int64
    if isinstance(kind, numba.types.BaseAnonymousTuple) and {_widen(item) for item in kind} == {numba.int64}:
        return numba.types.UniTuple(numba.int64, len(kind))
    if isinstance(kind, numba.types.BooleanLiteral):
        return numba.types.unliteral(kind)
    return kind


class Build:
    """Makes the jitted copies of one function and of all that it calls.

    `first_argument` is the type of that function's first argument, by which a strategy finds its game. `link` compiles
    or loads a helper that is `compiled_apart`, and returns its symbol. If `guarded`, users' code gets all of `guards`.
    """

    def __init__(self, first_argument: Argument, link: Link, *, guarded: bool = False) -> None:
        self._first_argument = first_argument
        self._link = link
        self._guarded = guarded
        self._underway: dict[str, Dispatcher] = {}  # so that a recursive function finds its own copy

    def key(self, *roots: object) -> str:
        """Returns the hash under which the machine code of some functions and argument types is cached.

        For users' code the hash covers the line numbers too, since the error messages in the machine code name them.
        """
        dependencies = Dependencies(*roots)
        if not dependencies.users_functions:
            return dependencies.digest
        codes = [function.__code__ for function in dependencies.users_functions]
        lines = [(place(code.co_filename, code.co_firstlineno), code.co_linetable) for code in codes]
        jitted = [isinstance(value, Dispatcher) for value in dependencies.values]
        return Dependencies(dependencies.digest, lines, bytes(jitted), self._guarded, self._first_argument).digest

    def dispatcher(self, source: object, options: dict[str, bool], key: str = "") -> Dispatcher:
        """Returns a jitted copy of a function or a strategy. Only a helper has a `key`."""
        function = source_function(source) or source  # a game's rule may come from a library
        assert isinstance(function, FunctionType)
        settings: dict[str, Any] = own_settings(source) if isinstance(source, Dispatcher) else {}
        local_types = settings.pop("locals", {})
        signatures = settings.pop("signatures", ())
        pipeline = _pipeline(self._lowering(source, function), is_helper=bool(key))
        copy = _blank_copy(function)
        dispatcher = self._underway[key] = _Widening(copy, local_types, options | settings, pipeline)
        if isinstance(source, Callee):
            dispatcher.scores_all = source.scores_all
            dispatcher.other_form = cache(lambda: self._compilable(source.other_form(np.dtype(self._first_argument))))

        self._fill_in_outside_names(copy, function)
        for signature in signatures:
            dispatcher.compile(signature)
        if signatures:  # a user's `@njit` with signatures takes no other types
            dispatcher.disable_compile()
        return dispatcher

    def _fill_in_outside_names(self, copy: FunctionType, original: FunctionType) -> None:
        """Gives the copy's globals and closure what numba can use in place of each value that the original reads."""
        names, values = copy.__globals__, scope(original)
        for (name, *attributes), value in reads(original):
            replacement = self._compilable(value)
            if not attributes:
                names[name] = replacement
            elif replacement is not value or not isinstance(values[name], ModuleType):
                _set_through_stand_ins(names, values[name], (name, *attributes), replacement)
        for name, value in values.items():
            names.setdefault(name, value)
        for name, cell in zip(copy.__code__.co_freevars, copy.__closure__ or (), strict=True):
            cell.cell_contents = names.get(name)

    def _lowering(self, source: object, function: FunctionType) -> type:
        """Chooses the pass that lowers a function, and with it the guards that the function gets.

        Our own code gets none. One under a user's own `@njit` has numba's arithmetic in Python too, so it keeps that.
        """
        if is_ours(function.__globals__.get("__name__")):
            return LowerRecords
        if self._guarded and not isinstance(source, Dispatcher):
            return GuardArithmetic
        return GuardRecursion

    def _compilable(self, value: object) -> Any:
        """Returns what numba can use in place of a value: a jitted copy, a primitive's twin, or a frozen constant."""
        if hasattr(value, "compiled_apart") and not Dependencies(value).users_functions:
            return self._caller_of(value)
        if function := source_function(value):
            return self._helper(value, function)
        if isinstance(value, FunctionType):
            return TWINS.get(value, value)
        return constant(value)

    def _helper(self, source: object, function: FunctionType) -> Dispatcher:
        """Returns the jitted copy of a function that another calls. It is made once, and shared by all its callers."""
        code = function.__code__
        key = f"{self.key(source)} {code.co_filename} {code.co_firstlineno}"
        if key not in _helpers and key not in self._underway:
            is_inlined = len(code.co_code) <= INLINE_BYTES and not hasattr(function, "seldom")
            _helpers[key] = self.dispatcher(source, OPTIONS | {"forceinline": is_inlined}, key)
            if Dependencies(source).users_functions:
                _users_helpers.append(key)
        return _helpers.get(key) or self._underway[key]

    def _caller_of(self, function: Any) -> object:
        """Returns what compiled code calls in place of a helper that is `compiled_apart`."""

        def widened(arguments: tuple[Type, ...]) -> tuple[Type, ...]:
            return tuple(_widen(argument) for argument in arguments)

        def symbol_for(arguments: tuple[Type, ...]) -> str:
            return self._link(function, arguments, Build(self._first_argument, self._link))

        return caller_by_symbol(widened, symbol_for)


def _blank_copy(function: FunctionType) -> FunctionType:
    """Returns a copy of a function with globals and a closure of its own, which are still empty."""
    # Loading cached code imports its module by name, and a user's file or notebook cannot be imported.
    names: dict[str, object] = {"__name__": __name__, "__builtins__": __builtins__}
    code = _without_sets(positional(function.__code__))
    # Keyword-only arguments are now positional ones, so their defaults follow the others.
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    closure = tuple(CellType() for _ in code.co_freevars)
    return FunctionType(code, names, function.__name__, defaults or None, closure)


def _without_sets(code: CodeType) -> CodeType:
    """Turns frozensets into tuples. Python compiles `x in {1, 7}` with a frozenset, which numba does not take."""

    def plain(value: object) -> object:
        if isinstance(value, CodeType):
            return _without_sets(value)
        return tuple(value) if isinstance(value, frozenset) else value

    return code.replace(co_consts=tuple(plain(value) for value in code.co_consts))


def _set_through_stand_ins(names: dict[str, object], original: Any, chain: tuple[str, ...], value: object) -> None:
    """Makes a chain such as `a.b.c` give `value` among `names`, without changing the `original` module or enum `a`.

    Each module on the way gets a stand-in, which has the new attribute and passes all others on to the original.
    """
    name, rest = chain[0], chain[1:]
    if not rest:
        names[name] = value
        return
    holder = names.setdefault(name, _StandIn(original))
    if isinstance(holder, _StandIn):
        _set_through_stand_ins(vars(holder), getattr(original, rest[0]), rest, value)


class _StandIn(ModuleType):
    """A module that takes any attribute that it lacks from the original module or enum."""

    def __init__(self, original: ModuleType | type) -> None:
        super().__init__(original.__name__)
        vars(self)["__getattr__"] = lambda name: getattr(original, name)
