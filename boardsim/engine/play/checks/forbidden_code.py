"""Refuses code that a strategy may not have."""

import dis
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, ModuleType

from boardsim.compiler.code_origin import is_installed, module_of
from boardsim.compiler.dependencies import Dependencies, nested
from boardsim.errors import BoardsimError

_UNSEEDED = ("random", "_random", "secrets", "numpy.random")


def refuse_notation(name: str, dependencies: Dependencies) -> None:
    """Refuses `str(move)`, which numba would compile to a placeholder that is silently unequal to every move's name."""
    for function in dependencies.functions:
        code = function.__code__
        instructions = list(dis.get_instructions(code)) if "str" in code.co_names else []
        for first, second, third in zip(instructions, instructions[1:], instructions[2:], strict=False):
            if (first.argval, second.argval) == ("str", "move") and "CALL" in third.opname:
                raise BoardsimError(f"{name} calls str(move), but a strategy sees only fields, such as move.kind.")


def refuse_unseeded_randomness(name: str, dependencies: Dependencies) -> None:
    sources = [_home(value) for value in dependencies.values]
    sources += [module for function in dependencies.functions for module in _imports(function.__code__)]
    for source in sources:
        if source in _UNSEEDED or source.startswith("numpy.random."):
            raise BoardsimError(
                f"{name} uses {source}, so its games could not be repeated. "
                "Call the game's uniform(view) for a seeded random number."
            )


def refuse_late_imports(name: str, dependencies: Dependencies) -> None:
    """Refuses an import of a file's neighbor inside a strategy.

    Those can be imported only while the file is being run.
    """
    for function in dependencies.users_functions:
        folder = str(Path(function.__code__.co_filename).parent)
        for package in {module.partition(".")[0] for module in _imports(function.__code__)} - {"", "boardsim"}:
            neighbor, found = PathFinder.find_spec(package, [folder]), PathFinder.find_spec(package)
            if (
                neighbor
                and neighbor.origin
                and not is_installed(package)
                and neighbor.origin != getattr(found, "origin", None)
            ):
                raise BoardsimError(f"{name} imports {package} inside a function. Import it at the top of the file.")


def _home(value: object) -> str:
    """Returns the module that a value is, or comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    owner = getattr(value, "__self__", None) if callable(value) else None
    if owner is not None and not isinstance(owner, ModuleType):
        return module_of(type(owner))
    return str(getattr(value, "__module__", "")) if callable(value) else module_of(type(value))


def _imports(code: CodeType) -> Iterator[str]:
    """Gives the modules that are imported inside a function, and what it may take from them."""
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        for instruction in dis.get_instructions(code):
            if instruction.opname == "IMPORT_NAME":
                yield instruction.argval
                if instruction.argval == "numpy" and "random" in code.co_names:
                    yield "numpy.random"
    for inner in nested(code):
        yield from _imports(inner)
