"""Writes the files that a user names, never at the cost of an input or of their own work.

A file is replaced only if it is an unchanged earlier output of the same kind. Any other is kept under a numbered name.
"""

import filecmp
import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from boardsim.errors import BoardsimError
from boardsim.files.earlier_outputs import is_earlier_output, mark_as_output
from boardsim.files.whole_files import WriteError, clear_drafts, refuse_read_only, writing

OutputKind = Literal["csv", "plot", "report", "replay", "playbook", "weights"]
_NEVER_REPLACED = ("playbook", "weights")  # a search took minutes to find them, and the next may find worse
_claimed: ContextVar[tuple[Path, ...]] = ContextVar("claimed", default=())


class OutputIsInput(BoardsimError):
    pass


@contextmanager
def keeping(result: object) -> Iterator[None]:
    """Attaches `result` to a failure to write, so that a bad path does not cost the games that were played."""
    try:
        yield
    except WriteError as error:
        error.result = result
        raise


@contextmanager
def claiming(path: Path | None) -> Iterator[None]:
    """Reserves an output for this command, or fails at once. Enter it before any input is read."""
    if path is None:
        yield
        return
    from filelock import FileLock, Timeout

    _check_writable(path)
    if any(_are_one_file(path, other) for other in _claimed.get()):
        raise BoardsimError(f"{path} is named for two outputs. Give each its own name.")
    target = Path(os.path.realpath(path))
    new_folders = [folder for folder in target.parents if not os.path.lexists(folder)]  # the lock will make these
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BoardsimError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
    except OSError as error:
        raise WriteError.of(path, error) from None
    token = _claimed.set((*_claimed.get(), path))
    try:
        clear_drafts(target.parent, of_file=target.name)
        yield
    finally:
        _claimed.reset(token)
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
        with suppress(OSError):  # this fails, as it should, if the output is in them
            for folder in new_folders:
                folder.rmdir()


def check_input(path: Path) -> None:
    """Refuses to read a file that this command is going to write."""
    for output in _claimed.get():
        if os.path.lexists(path) and _are_one_file(path, output):
            raise OutputIsInput(
                f"{output} is an input of this command, so it cannot be an output. Choose another name."
            )


def _are_one_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises where it may not look)
        raise BoardsimError(f"Cannot write {path}: it is a folder.")
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110
        raise BoardsimError(f"Cannot write {path}: it is not an ordinary file.")
    if not folder.is_dir():
        raise BoardsimError(f"Cannot write {path}: {folder} is not a folder.")
    if not os.access(folder, os.W_OK):
        raise BoardsimError(f"Cannot write {path}: no permission to write in {folder}.")
    refuse_read_only(path)


@contextmanager
def writing_output(path: Path, kind: OutputKind) -> Iterator[BinaryIO]:
    """Opens an output, which takes the place of `path` only once it is complete and on disk."""
    kept_as: Path | None = None

    def keep_the_old_file(draft: Path, target: Path) -> None:
        nonlocal kept_as
        if target.exists() and not _may_replace(target, draft, kind):
            kept_as = _numbered(target)
            shutil.copy2(target, kept_as)

    with writing(path, keep_the_old_file) as file:
        yield file
    mark_as_output(path, kind)
    if kept_as:
        name = kept_as if path.is_symlink() else kept_as.name
        warnings.warn(f"{path} was already there. The old one is kept as {name}.", stacklevel=3)


def write_output(path: Path, kind: OutputKind, content: bytes | str) -> None:
    with writing_output(path, kind) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def _may_replace(target: Path, draft: Path, kind: OutputKind) -> bool:
    if kind in _NEVER_REPLACED:
        return False
    return is_earlier_output(target, kind) or filecmp.cmp(target, draft, shallow=False)


def _numbered(path: Path) -> Path:
    """Returns the first free name of `mine.1.toml`, `mine.2.toml` and so on."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
