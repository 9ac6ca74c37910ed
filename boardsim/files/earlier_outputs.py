"""Tells an earlier output from a file that somebody made or edited.

Neither a name nor a first line can prove that. So each output leaves an empty file in the cache, whose name is a
hash of the output's kind, path and content. Without that mark, the file counts as the user's own.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from boardsim.user_folders import cache_folder

MOST_MARKS = 1000


def is_earlier_output(path: Path, kind: str) -> bool:
    """Says whether boardsim wrote this file as an output of this kind, and nobody has changed it since."""
    try:
        return _mark_of(path, kind).exists()
    except (OSError, RuntimeError):
        return False


def mark_as_output(path: Path, kind: str) -> None:
    with suppress(OSError, RuntimeError):  # without a mark, the next run only keeps a needless copy
        mark = _mark_of(path, kind)
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
        newest_first = sorted(mark.parent.glob("*.output"), key=os.path.getmtime, reverse=True)
        for old_mark in newest_first[MOST_MARKS:]:
            old_mark.unlink()


def _mark_of(path: Path, kind: str) -> Path:
    with path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").hexdigest()
    name = hashlib.sha256(ascii((kind, os.path.realpath(path), content)).encode()).hexdigest()[:40]
    return cache_folder() / "outputs" / f"{name}.output"
