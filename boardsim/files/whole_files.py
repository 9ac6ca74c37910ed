"""Writes a file whole or not at all: first as a draft, which takes the file's place once it is on disk."""

import os
import re
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardsim.errors import BoardsimError

_DRAFT = re.compile(r"\.(?P<name>.+)\.\d+\.draft", re.S)
_NAME_IN_A_DRAFT = 55  # characters, of up to 4 bytes each. A file's name may have 255 bytes.
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class WriteError(BoardsimError):
    """A file could not be written. `result` is what it was to show, if that had been worked out."""

    @classmethod
    def of(cls, target: Path | str, error: OSError) -> "WriteError":
        return cls(f"Cannot write {target}: {error.strerror or error}.")


@contextmanager
def writing(path: Path, before_replacing: Callable[[Path, Path], None] | None = None) -> Iterator[BinaryIO]:
    """Opens a draft, which replaces `path` when it is complete. Use `outputs` for a file that a user has named.

    `before_replacing` is called with the finished draft and the file that it is about to replace.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name[:_NAME_IN_A_DRAFT]}.{os.getpid()}.draft")
    try:
        refuse_read_only(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            with suppress(OSError):  # there may be no file yet, and some disks keep no permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if before_replacing:
            before_replacing(draft, target)
        draft.replace(target)
    except OSError as error:
        raise WriteError.of(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())


def refuse_read_only(path: Path) -> None:
    """Refuses a file that is marked read-only. The system would let a draft replace it, and let root write to it."""
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises where it may not look)
        return
    if not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK)):
        raise WriteError(f"Cannot write {path}: it is read-only.")


def is_draft(path: Path) -> bool:
    return _DRAFT.fullmatch(path.name) is not None


def clear_drafts(folder: Path, of_file: str | None = None) -> None:
    """Deletes the drafts that a killed process left in a folder, or only those of one file.

    Hold the lock that their writers take, so that none of the drafts is still in use.
    """
    with suppress(OSError):
        for path in folder.glob(".*.draft"):
            match = _DRAFT.fullmatch(path.name)
            if match and (of_file is None or match["name"] == of_file):
                path.unlink()
