"""Holds the uses of numba's private parts, beyond what `lowering`, `guards` and `primitives` need to generate code.

docs/performance.md says what each gains, and tests/compiler/test_internals.py checks that it still works.
"""

import gc
import itertools
import pickle
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import NamedTuple

from llvmlite.binding import Linkage, ModuleRef, newpassmanagers as passes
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
    """Replaces a few attributes of numba and llvmlite while boardsim compiles, and then puts them back.

    A compile holds numba's lock, so a user's own code never meets the changes.
    """
    with ExitStack() as undo:
        for owner, name, ours in _replacements():
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, ours)
        with _collector_paused():
            yield


def _replacements() -> list[tuple[type, str, object]]:
    """Returns each class that is patched, with the name of the attribute and its new value."""
    return [
        (bytecode.FunctionIdentity, "_unique_ids", _SYMBOLS),
        # A record's own repr spells out every field anew, for error messages that numba prepares and does not use.
        (types.Record, "__repr__", types.Record.__str__),
        # These inherit a `_dispose` that frees nothing ahead of the one that does, so every optimizer would stay.
        (passes.ModulePassManager, "_dispose", passes.NewPassManager._dispose),
        (passes.FunctionPassManager, "_dispose", passes.NewPassManager._dispose),
    ]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pauses Python's garbage collection, which would find little: numba keeps most of the objects that it makes."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Freezing and unfreezing moves the new objects to the oldest generation, which is seldom searched. A program
        # that has frozen objects of its own must keep them frozen.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()


class Library(codegen.JITCodeLibrary):
    """Holds a function's LLVM instructions, and optimizes them together with its helpers' in one run of the passes.

    numba's own library optimizes each function alone first, and then the whole twice.
    """

    def _optimize_functions(self, module: ModuleRef) -> None:
        """Leaves out numba's optimizing of each function alone, and only notes the processor's sizes of types."""
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """Links in all the helpers, at any depth, then optimizes the whole and makes its machine code."""
        self._linking_libraries = _all_helpers_of(self)
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Runs LLVM's passes once. The helpers are first made private, so that LLVM may drop those that it inlines."""
        module = self._final_module
        # Functions that call each other in a ring find each other by name, so there they must stay public.
        has_a_ring = any(variable.name.startswith(codegen.RuntimeLinker.PREFIX) for variable in module.global_variables)
        if not has_a_ring:
            for function in module.functions:
                if function.linkage == Linkage.linkonce_odr:  # as numba marks what it has linked in
                    function.linkage = Linkage.internal
        manager, builder = self._codegen._module_pass_manager()
        manager.run(module, builder)


class HelperLibrary(Library):
    """Holds a helper's LLVM instructions. It gets no machine code of its own, as it is only linked into its callers."""

    def finalize(self) -> None:
        """Marks the library as finished, without linking or optimizing anything."""
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        """Returns a null address: numba asks for one, but nothing calls a helper by it."""
        return 0

    @property
    def codegen(self) -> SimpleNamespace:
        """A stand-in that ignores numba's attempt to set the helper's environment. `set_environments` does it later."""
        return SimpleNamespace(set_env=lambda name, environment: None)


def _all_helpers_of(library: codegen.CodeLibrary) -> list[codegen.CodeLibrary]:
    """Returns the libraries of all that a function calls, at any depth.

    Each caller comes before its helpers, as LLVM's linker drops a function that nothing has asked for yet.
    """
    seen = set()

    def helpers_first(caller: codegen.CodeLibrary) -> Iterator[codegen.CodeLibrary]:
        for helper in caller._linking_libraries:
            if helper not in seen:
                seen.add(helper)
                if isinstance(helper, HelperLibrary):  # numba's own have their helpers linked in already
                    yield from helpers_first(helper)
                yield helper

    return list(helpers_first(library))[::-1]


def set_environments(result: CompileResult) -> None:
    """Tells new machine code where its own and its helpers' environments are: the Python objects that they use."""
    for environment in result._find_referenced_environments():
        result.library.codegen.set_env(environment.env_name, environment)


class Code(NamedTuple):
    """Machine code, and the Python objects that it points to."""

    address: int
    entry_point: Callable[..., None]
    environments: list[object]


def code_of(result: CompileResult) -> Code:
    """Returns what it takes to run a compiled function, and has numba let go of the rest.

    numba would keep the function's LLVM instructions too, which are many times larger than its machine code.
    """
    library = result.library
    address = library.get_pointer_to_function(result.fndesc.llvm_func_name)
    environments = [result.environment, *(result.referenced_envs or result._find_referenced_environments())]
    library.codegen._engine._ee.remove_module(library._final_module)
    result.target_context._defns.pop(result.entry_point, None)
    return Code(address, result.entry_point, environments)


def to_bytes(result: CompileResult) -> bytes | None:
    """Serializes machine code, with the names of the outside functions that it calls.

    It returns None for code that holds an address in this process, which would mean nothing in another.
    """
    if result.library.has_dynamic_globals or result.lifted:
        return None
    outside = [function.name for function in result.library._final_module.functions if function.is_declaration]
    return serialize.dumps((outside, result._reduce()))


def from_bytes(content: bytes, provide: Callable[[str], bool]) -> CompileResult | None:
    """Loads what `to_bytes` wrote. It returns None unless `provide` can supply each outside function, by its name."""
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
