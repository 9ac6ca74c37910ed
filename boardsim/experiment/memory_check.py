"""Refuses, before any game is played, what would not fit in memory."""

from contextlib import suppress
from pathlib import Path

from boardsim.errors import BoardsimError


def check_memory(needed: int, what: str, advice: str) -> None:
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if needed > free:
        raise BoardsimError(
            f"{what} needs about {needed / 1e9:,.1f} GB of memory, but {free / 1e9:,.1f} GB is free. {advice}"
        )
