"""The one way out for files: whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardsim.errors import BoardsimError


def check_writable(path: Path) -> None:
    """Fail before the games are played, not after."""
    folder = next(each for each in path.absolute().parents if os.path.lexists(each))
    if path.is_dir():
        raise BoardsimError(f"Cannot write {path}: it is a folder.")
    if not folder.is_dir():
        raise BoardsimError(f"Cannot write {path}: {folder} is not a folder.")
    if not os.access(folder, os.W_OK):
        raise BoardsimError(f"Cannot write {path}: no permission to write in {folder}.")


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BoardsimError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: bytes | str) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
