"""The one way out for files: whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardsim.errors import BoardsimError


class WriteError(BoardsimError):
    """An output could not be written. `result` is what it was to show, if that had been worked out."""

    @classmethod
    def of(cls, target: Path | str, error: OSError) -> "WriteError":
        return cls(f"Cannot write {target}: {error.strerror or error}.")


@contextmanager
def keeping(result: object) -> Iterator[None]:
    """A file that cannot be written must not cost the games that were played for it."""
    try:
        yield
    except WriteError as error:
        error.result = result
        raise


def check_writable(path: Path) -> None:
    """Fail before the games are played, not after."""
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
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on disk."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise WriteError.of(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: bytes | str) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
