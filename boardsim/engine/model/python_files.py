"""Runs users' Python files, each with the modules beside it as its own."""

import hashlib
import os
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from boardsim.compiler.code_origin import is_installed
from boardsim.compiler.dependencies import NEIGHBOR
from boardsim.compiler.error_messages import run_failure
from boardsim.errors import BoardsimError
from boardsim.files.outputs import check_input
from boardsim.files.text import read_bytes
from boardsim.shell_quoting import command_line

CodeLike = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None

_lock = threading.RLock()
_neighbors: dict[str, "_Neighbors"] = {}  # of each file that has been run, by its module's name
_opened: ContextVar[set[Path] | None] = ContextVar("opened", default=None)


def named_code(code: CodeLike) -> tuple[Path, ...]:
    """Returns the Python files that the user lets data files run."""
    if isinstance(code, Iterable) and not isinstance(code, str):
        files = list(code)
    else:
        files = [code] if code else []
    if not all(isinstance(file, str | os.PathLike) for file in files):
        raise BoardsimError(f"code must be the path of a Python file, or a list of them, not {code!r}.")
    return tuple(map(Path, files))


def code_flags(files: Iterable[Path]) -> list[str]:
    return [word for file in dict.fromkeys(files) for word in ("--code", str(file))]


def check_named(path: Path, named: Iterable[Path]) -> None:
    """Refuses a Python file that the user did not name. The data file that asks for it may come from a stranger."""
    if os.path.realpath(path) not in map(os.path.realpath, named):
        raise BoardsimError(
            f"A data file cannot have {path} run unless you name that file too. "
            f"If you trust it, add {command_line(code_flags([path]))} (in Python, code={str(path)!r})."
        )


def run_file(path: Path) -> ModuleType:
    """Runs a Python file, and returns its module.

    It is run again whenever it, or a neighbor that it imports, has changed.
    """
    source = read_bytes(path)
    name = "boardsim_file_" + hashlib.sha256(bytes(path.resolve()) + b"\n" + source).hexdigest()[:12]
    with _lock:
        if name not in _neighbors or _neighbors[name].have_changed():
            _neighbors.pop(name, None)
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(path.resolve())
            neighbors = _Neighbors(path.resolve().parent)
            try:
                with neighbors.importable(), _noting_files(neighbors.opened):
                    exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
            except (Exception, SystemExit) as error:
                cause = error if isinstance(error, BoardsimError) else run_failure(error)
                raise BoardsimError(f"{path}: {cause}") from error
            _neighbors[name] = neighbors
        for file in _neighbors[name].opened:
            check_input(file)
        return sys.modules[name]


@contextmanager
def _noting_files(files: set[Path]) -> Iterator[None]:
    """Gathers the files that a user's code opens, as these are inputs of the command too."""
    _watch_open()
    token = _opened.set(files)
    try:
        yield
    finally:
        _opened.reset(token)


@cache
def _watch_open() -> None:
    """Has Python report every file that is opened, from now on. Such a hook cannot be removed, so it is added once."""

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and (files := _opened.get()) is not None and isinstance(arguments[0], str | os.PathLike):
            files.add(Path(os.fsdecode(arguments[0])).absolute())

    sys.addaudithook(note)


class _Neighbors:
    """The modules in a file's folder, and in any that it adds to `sys.path`. Python knows them only while it runs."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._search_path = str(folder), Counter(sys.path)
        self._names: set[str] = set()
        self._sources: dict[Path, bytes] = {}
        self.opened: set[Path] = set()

    def have_changed(self) -> bool:
        try:
            return any(path.read_bytes() != source for path, source in self._sources.items())
        except OSError:
            return True

    @contextmanager
    def importable(self) -> Iterator[None]:
        sys.path.insert(0, self._folder)  # as `python FILE` does
        PathFinder.invalidate_caches()
        shadowed = {name: sys.modules.pop(name) for name in list(sys.modules) if self._shadows(name)}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.path.remove(self._folder)
            for name in self._names & sys.modules.keys():
                sys.modules.pop(name).__name__ = NEIGHBOR + name
            sys.modules.update(shadowed)

    def _shadows(self, name: str) -> bool:
        """Says whether other code imported a module earlier that has the name of one of this file's neighbors."""
        package = name.partition(".")[0]
        return not is_installed(package) and package != "__main__" and self._has(package)

    def _has(self, package: str) -> bool:
        """Says whether importing a package would find it among this file's neighbors."""
        folders = list(Counter(sys.path) - self._search_path)
        found, first = PathFinder.find_spec(package, folders), PathFinder.find_spec(package)
        return bool(found and first and found.origin == first.origin) and package != "boardsim"

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if not (package in self._names or (path is None and self._has(package))):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = _FromSource(name, spec.origin)
            self._sources[Path(spec.origin)] = Path(spec.origin).read_bytes()
        if spec and (spec.origin is None or spec.origin.endswith(".py")):  # an extension cannot be loaded twice
            self._names.add(name)
        return spec


class _FromSource(SourceFileLoader):
    """Loads a module from its source.

    Python's bytecode cache misses an edit within one second that keeps the file's length.
    """

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
