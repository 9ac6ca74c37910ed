"""Every use of numba's private parts, beyond what `guards` and `primitives` need to generate code.

docs/architecture.md says what each is for, and tests/compiler/test_internals.py that numba still has it.
"""

import gc
import itertools
import pickle
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import NamedTuple

from llvmlite.binding import Linkage, ModuleRef, ffi, newpassmanagers as passes
from numba.core import bytecode, codegen, serialize, types
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

# numba names a function's symbol with a counter that restarts in every process, so code cached by two processes could
# clash when a third loads both.
_SYMBOLS = itertools.count(secrets.randbits(48))


@contextmanager
def patched() -> Iterator[None]:
    """Patches numba while boardsim compiles.

    A compile holds numba's lock, so a user's own code never meets the changes.
    """
    # A record's own repr spells out every field anew, for messages that go unused.
    changes = [(bytecode.FunctionIdentity, "_unique_ids", _SYMBOLS), (types.Record, "__repr__", types.Record.__str__)]
    with ExitStack() as undo:
        for owner, name, ours in changes:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, ours)
        with _collector_paused(), _pass_managers_freed():
            yield


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pauses garbage collection, which only takes time: numba keeps most of the many objects that it makes."""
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
def _pass_managers_freed() -> Iterator[None]:
    """Frees numba's optimizers. In llvmlite, a base class that frees nothing comes first, so they would all stay."""
    leaking = [
        each
        for each in (passes.ModulePassManager, passes.FunctionPassManager)
        if each._dispose is ffi.ObjectRef._dispose and hasattr(passes.NewPassManager, "_dispose")
    ]
    for each in leaking:
        each._dispose = passes.NewPassManager._dispose
    try:
        yield
    finally:
        for each in leaking:
            del each._dispose


class Library(codegen.JITCodeLibrary):
    """Optimizes a function and its helpers as one program, in a single run of LLVM's passes.

    numba's own optimizes each function alone first, and then the whole twice.
    """

    def _optimize_functions(self, module: ModuleRef) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._linking_libraries = _linked_by(self)
        super().finalize()

    def _optimize_final_module(self) -> None:
        module = self._final_module
        # Functions that call each other in a ring find each other by name.
        if not any(each.name.startswith(codegen.RuntimeLinker.PREFIX) for each in module.global_variables):
            for function in module.functions:
                if function.linkage == Linkage.linkonce_odr:
                    function.linkage = Linkage.internal
        manager, builder = self._codegen._module_pass_manager()
        manager.run(module, builder)


class Unbuilt(Library):
    """Skips linking, optimizing and assembling a helper, whose code is only ever linked into its callers."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> SimpleNamespace:
        """Helpers' environments are set by `finish`, once their caller has been built."""
        return SimpleNamespace(set_env=lambda name, environment: None)


def _linked_by(library: codegen.CodeLibrary) -> list[codegen.CodeLibrary]:
    """Returns all the code that a function needs. Each caller comes before its helpers, or LLVM would drop them."""
    seen = set()

    def helpers_first(caller: codegen.CodeLibrary) -> Iterator[codegen.CodeLibrary]:
        for each in caller._linking_libraries:
            if each not in seen:
                seen.add(each)
                yield from helpers_first(each) if isinstance(each, Unbuilt) else ()
                yield each

    return list(helpers_first(library))[::-1]


def finish(result: CompileResult) -> None:
    for environment in result._find_referenced_environments():
        result.library.codegen.set_env(environment.env_name, environment)


class Code(NamedTuple):
    """Machine code, and the Python objects that it points to."""

    address: int
    entry_point: Callable[..., None]
    environments: list[object]


def code_of(result: CompileResult) -> Code:
    """Keeps only what it takes to run a function. numba would keep its LLVM module too, which is many times larger."""
    library = result.library
    address = library.get_pointer_to_function(result.fndesc.llvm_func_name)
    environments = [result.environment, *(result.referenced_envs or result._find_referenced_environments())]
    library.codegen._engine._ee.remove_module(library._final_module)
    result.target_context._defns.pop(result.entry_point, None)
    return Code(address, result.entry_point, environments)


def to_bytes(result: CompileResult) -> bytes | None:
    """Serializes machine code, or returns None if it holds an address in this process."""
    if result.library.has_dynamic_globals or result.lifted:
        return None
    outside = [each.name for each in result.library._final_module.functions if each.is_declaration]
    return serialize.dumps((outside, result._reduce()))


def from_bytes(content: bytes, provide: Callable[[str], bool]) -> CompileResult | None:
    """Loads machine code, if `provide` can supply each outside function that it calls."""
    outside, reduced = pickle.loads(content)
    if not all(map(provide, outside)):
        return None
    rtsys.initialize(cpu_target.target_context)
    return CompileResult._rebuild(cpu_target.target_context, *reduced)


def own_settings(helper: Dispatcher) -> dict[str, object]:
    """Returns what a user's `@njit` was given that can change its results."""
    settings = {name: value for name, value in helper.targetoptions.items() if name in ("error_model", "fastmath")}
    if helper.locals:
        settings["locals"] = helper.locals
    if not helper._can_compile:  # type: ignore[attr-defined]
        settings["signatures"] = helper.nopython_signatures
    return settings
