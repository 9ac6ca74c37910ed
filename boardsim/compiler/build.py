"""Copies of a function, and of all that it calls, in the shape that numba needs."""

from collections.abc import Callable, Sequence
from functools import cache as once
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.dispatcher import Dispatcher
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering
from numba.core.types import Type
from numba.core.untyped_passes import InlineClosureLikes

from boardsim.compiler.code_origin import is_ours, place
from boardsim.compiler.constants import constant
from boardsim.compiler.dependencies import Callee, Dependencies, positional, reads, scope, source_function
from boardsim.compiler.guards import FollowPython, GuardArithmetic, GuardRecursion
from boardsim.compiler.lowering import LowerRecords
from boardsim.compiler.numba_internals import Library, Unbuilt, own_settings
from boardsim.compiler.primitives import TWINS, caller_by_symbol
from boardsim.compiler.vectors import IN_REGISTERS

Argument = np.dtype | type[int]
Link = Callable[[FunctionType, tuple[Type, ...], "Build"], str]
OPTIONS = {"nopython": True, "boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
INLINE_BYTES = 500  # of bytecode: bounds checks make small helpers look too large for LLVM to inline by itself

MOST_USERS_HELPERS = 16
# These search every function for things that our own code does not have, such as `with` and array expressions.
NEEDLESS_PASSES = {
    untyped_passes.WithLifting,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
}

_helpers: dict[str, Dispatcher] = {}
_users_helpers: list[str] = []  # their keys, the oldest first


def forget_old_helpers() -> None:
    """Ours are few and often needed again. A program that makes strategies can make any number of its own."""
    while len(_users_helpers) > MOST_USERS_HELPERS:
        _helpers.pop(_users_helpers.pop(0), None)


class _Widening(CPUDispatcher):
    """Compiles a helper once for all whole numbers, not once for each width and each literal.

    A strategy has an `other_form`, which takes the calls that its own does not fit.
    """

    scores_all: bool | None = None
    other_form: Callable[[], "_Widening"]

    def get_call_template(self, args: Sequence[Type], kws: dict[str, Type]) -> object:
        if self._misfits(args):
            return self.other_form().get_call_template(args, kws)
        return super().get_call_template([_widen(arg) for arg in args], {key: _widen(kws[key]) for key in kws})

    def get_overload(self, args: Sequence[Type]) -> object:
        return self.other_form().get_overload(args) if self._misfits(args) else super().get_overload(args)

    def _misfits(self, args: Sequence[Type]) -> bool:
        if self.scores_all is None or len(args) < 2:
            return False
        return isinstance(args[1], numba.types.Array) != self.scores_all


@once
def _pipeline(is_helper: bool, lowering: type) -> type:
    """Returns numba's compiler, with our lowering in place of its own."""

    class Pipeline(compiler.CompilerBase):
        def define_pipelines(self) -> list[PassManager]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.passes = [(lowering if each is NativeLowering else each, text) for each, text in manager.passes]
            if lowering is GuardArithmetic:
                manager.add_pass_after(FollowPython, InlineClosureLikes)
            if lowering is LowerRecords:
                needless = _needless_passes(self.state.func_id.code)
                manager.passes = [(each, text) for each, text in manager.passes if each not in needless]
            manager.finalize()
            return [manager]

        def compile_extra(self, function: FunctionType) -> compiler.CompileResult:
            library = Unbuilt if is_helper else Library
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            if is_helper:
                self.state.flags.forceinline |= not IN_REGISTERS.isdisjoint(self.state.args)
            return super().compile_extra(function)

    return Pipeline


def _needless_passes(code: CodeType) -> set[type]:
    has_inner_functions = any(isinstance(each, CodeType) for each in code.co_consts)
    return NEEDLESS_PASSES if has_inner_functions else NEEDLESS_PASSES | {InlineClosureLikes}


def _widen(kind: Type) -> Type:
    if isinstance(kind, numba.types.Integer) and kind != numba.uint64:
        return numba.int64
    if isinstance(kind, numba.types.BaseAnonymousTuple) and {*map(_widen, kind)} == {numba.int64}:
        return numba.types.UniTuple(numba.int64, len(kind))
    return numba.types.unliteral(kind) if isinstance(kind, numba.types.BooleanLiteral) else kind


class Build:
    """The jitted copies of one function and of all that it calls. `first` is that function's first argument.

    `link` compiles or loads a helper that is `compiled_apart`, and returns its symbol.
    """

    def __init__(self, first: Argument, guarded: bool, link: Link) -> None:
        self._first, self._guarded, self._link = first, guarded, link
        self._underway: dict[str, Dispatcher] = {}

    def key(self, *roots: object) -> str:
        """Users' code goes by its lines too, as its errors name them."""
        dependencies = Dependencies(*roots)
        if not dependencies.users_functions:
            return dependencies.digest
        codes = [each.__code__ for each in dependencies.users_functions]
        lines = [(place(each.co_filename, each.co_firstlineno), each.co_linetable) for each in codes]
        jitted = [isinstance(each, Dispatcher) for each in dependencies.values]
        return Dependencies(dependencies.digest, lines, bytes(jitted), self._guarded, self._first).digest

    def dispatcher(self, source: object, options: dict[str, bool], key: str = "") -> Dispatcher:
        """Returns a jitted copy of a function, whose outside names hold what numba can use in their place."""
        function = source_function(source) or source  # a game's rule may come from a library
        assert isinstance(function, FunctionType)
        # Loading cached code imports its module by name, which a user's file or notebook would not survive.
        names: dict[str, object] = {"__name__": __name__, "__builtins__": __builtins__}
        code = _without_sets(positional(function.__code__))
        cells = {name: CellType() for name in code.co_freevars}
        defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        twin = FunctionType(code, names, function.__name__, defaults or None, tuple(cells.values()))
        settings: dict[str, Any] = own_settings(source) if isinstance(source, Dispatcher) else {}
        local_types, signatures = settings.pop("locals", {}), settings.pop("signatures", ())
        pipeline = _pipeline(bool(key), self._lowering(source, function))
        dispatcher = self._underway[key] = _Widening(twin, local_types, options | settings, pipeline)
        if isinstance(source, Callee):
            dispatcher.scores_all = source.scores_all
            dispatcher.other_form = once(lambda: self._frozen(source.other_form(np.dtype(self._first))))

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

    def _lowering(self, source: object, function: FunctionType) -> type:
        """Chooses a function's guards.

        One under a user's own `@njit` has numba's arithmetic in Python too, so it keeps that.
        """
        if is_ours(function.__globals__.get("__name__")):
            return LowerRecords
        return GuardArithmetic if self._guarded and not isinstance(source, Dispatcher) else GuardRecursion

    def _frozen(self, value: object) -> Any:
        if hasattr(value, "compiled_apart") and not Dependencies(value).users_functions:
            return self._caller_of(value)
        if function := source_function(value):
            key = f"{self.key(value)} {function.__code__.co_filename} {function.__code__.co_firstlineno}"
            if key not in _helpers and key not in self._underway:
                inline = len(function.__code__.co_code) <= INLINE_BYTES and not hasattr(function, "seldom")
                _helpers[key] = self.dispatcher(value, OPTIONS | {"forceinline": inline}, key)
                if Dependencies(value).users_functions:
                    _users_helpers.append(key)
            return _helpers.get(key) or self._underway[key]
        return TWINS.get(value, value) if isinstance(value, FunctionType) else constant(value)

    def _caller_of(self, function: Any) -> object:
        def symbol_for(arguments: tuple[Type, ...]) -> str:
            return self._link(function, arguments, Build(self._first, False, self._link))

        return caller_by_symbol(lambda given: tuple(map(_widen, given)), symbol_for)


def _without_sets(code: CodeType) -> CodeType:
    """Turns frozensets into tuples. Python makes one of the braces in `x in {1, 7}`, which numba does not take."""

    def plain(value: object) -> object:
        if isinstance(value, CodeType):
            return _without_sets(value)
        return tuple(value) if isinstance(value, frozenset) else value

    return code.replace(co_consts=tuple(map(plain, code.co_consts)))


def _graft(names: dict[str, object], original: Any, chain: tuple[str, ...], value: object) -> None:
    """Make `a.b.c` give `value`, by standing in for the module or enum `a` without touching it."""
    if len(chain) == 1:
        names[chain[0]] = value
    elif isinstance(names.setdefault(chain[0], _StandIn(original)), _StandIn):
        _graft(vars(names[chain[0]]), getattr(original, chain[1]), chain[1:], value)


class _StandIn(ModuleType):
    def __init__(self, original: ModuleType | type) -> None:
        super().__init__(original.__name__)
        vars(self)["__getattr__"] = lambda name: getattr(original, name)
