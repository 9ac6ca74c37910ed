"""Tells whose code a function is, and points at one of its lines."""

import os
import re
import sys
from collections.abc import Callable
from typing import Any

_followed = {"boardsim"}  # installed packages that hold game code, as opposed to libraries
_CELL = re.compile(r"ipykernel_\d+|<ipython-input|^<cell")


def follow_package_of(function: Callable[..., Any]) -> None:
    """Counts the package that defines a game's rule or a strategy as game code, even if it is installed."""
    _followed.add(_package(function.__module__))


def is_ours(module: str | None) -> bool:
    return _package(module) == "boardsim"


def is_installed(module: str | None) -> bool:
    """Says whether a module is boardsim's, Python's or an installed package's, and so not a file of the user's."""
    package = _package(module)
    if package in ("boardsim", "__main__"):
        return package == "boardsim"
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    # A user's own test.py or code.py shares a name with the standard library, but not its folder.
    is_standard = package in sys.stdlib_module_names and (not file or file.startswith(sys.base_prefix))
    return is_standard or "-packages" in file


def is_library(module: str | None) -> bool:
    """Says whether a module is installed, and is not game code."""
    return _package(module) not in _followed and is_installed(module)


def is_users(module: str | None) -> bool:
    """Says whether a module is a user's file or notebook, or a game or strategy that they have installed."""
    return not is_ours(module) and not is_library(module)


def module_of(kind: type) -> str:
    """Returns the name of a type's module.

    In Cython's function types, among others, `__module__` is a slot and no name.
    """
    return kind.__module__ if isinstance(kind.__module__, str) else "builtins"


def place(file: str, line: int | None) -> str:
    """Returns words such as "mine.py, line 7". A notebook's cell has no file name worth showing."""
    name = "its cell" if _CELL.search(file) else os.path.basename(file)  # noqa: PTH119  (it may be no path)
    return f"{name}, line {line}"


def _package(module: str | None) -> str:
    return str(module or "__main__").partition(".")[0]
