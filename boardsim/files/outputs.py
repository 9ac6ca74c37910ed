"""Writes files whole or not at all, and never at the cost of an input or of a user's own work."""

import os
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import BinaryIO

from boardsim.errors import BoardsimError

_USERS_WORK = (".toml", ".npz", ".py", ".xlsx", ".xlsm")  # what no command could make again
_claimed: ContextVar[tuple[Path, ...]] = ContextVar("claimed", default=())


class OutputIsInput(BoardsimError):
    pass


class WriteError(BoardsimError):
    """An output could not be written. `result` is what it was to show, if that had been worked out."""

    @classmethod
    def of(cls, target: Path | str, error: OSError) -> "WriteError":
        return cls(f"Cannot write {target}: {error.strerror or error}.")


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
    new_folders = [each for each in target.parents if not os.path.lexists(each)]  # which the lock makes
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BoardsimError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
    except OSError as error:
        raise WriteError.of(path, error) from None
    token = _claimed.set((*_claimed.get(), path))
    try:
        yield
    finally:
        _claimed.reset(token)
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
        with suppress(OSError):  # as they are not empty once the output is in them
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
    folder = next(each for each in path.absolute().parents if os.path.lexists(each))
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises where it may not look)
        raise BoardsimError(f"Cannot write {path}: it is a folder.")
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110
        raise BoardsimError(f"Cannot write {path}: it is not an ordinary file.")
    if not folder.is_dir():
        raise BoardsimError(f"Cannot write {path}: {folder} is not a folder.")
    if not os.access(folder, os.W_OK):
        raise BoardsimError(f"Cannot write {path}: no permission to write in {folder}.")


@contextmanager
def writing(path: Path, *, keep_old: bool = True) -> Iterator[BinaryIO]:
    """Opens a file that takes the place of `path` only once it is complete and on disk.

    A playbook, weight file, script or workbook that is already there is kept under a numbered name.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        is_precious = keep_old and target.suffix.lower() in _USERS_WORK and target.exists()
        kept = shutil.copy2(target, _numbered(target)) if is_precious else None
        draft.replace(target)
    except OSError as error:
        raise WriteError.of(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    if kept:
        warnings.warn(f"{path} was already there. The old one is kept as {Path(kept).name}.", stacklevel=3)


def _numbered(path: Path) -> Path:
    """Returns the first free name of `mine.1.toml`, `mine.2.toml` and so on."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_file(path: Path, content: bytes | str) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
