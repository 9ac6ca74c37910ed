"""A second process that compiles some functions into the cache, while this one compiles others."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

import joblib

from boardsim.compiler.pickling import pack
from boardsim.errors import BoardsimError

_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)


@contextmanager
def using_cores(jobs: int | None) -> Iterator[None]:
    """Limits the cores that compiling may use inside the block to the user's `jobs`."""
    token = _jobs.set(jobs)
    try:
        yield
    finally:
        _jobs.reset(token)


def _has_spare_core() -> bool:
    """Says whether both the machine and the user's `jobs` allow a second core."""
    allowed = _jobs.get() or joblib.parallel.get_active_backend()[1] or -1
    if allowed < 0:  # as in joblib, -1 is every core and -2 all but one
        allowed += joblib.cpu_count() + 1
    return min(joblib.cpu_count(), allowed) > 1


class SecondProcess:
    """Compiles some functions into the cache on another core. If it fails, they are later compiled as usual."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_at_work(self) -> bool:
        return self._process is not None

    def start(self, jobs: Sequence[Callable[[], object]]) -> None:
        """Starts the process, which calls each job in turn. Without a spare core it does nothing."""
        # An embedded Python may have no executable, and a frozen program's is that program.
        if not sys.executable or getattr(sys, "frozen", False) or not _has_spare_core():
            return
        with suppress(OSError, BoardsimError), tempfile.TemporaryFile() as orders:
            orders.write(pack(jobs))
            orders.seek(0)
            command, quiet = [sys.executable, "-P", "-m", __name__, str(os.getpid())], subprocess.DEVNULL
            self._process = subprocess.Popen(command, stdin=orders, stdout=quiet, stderr=quiet)

    def wait(self) -> None:
        if self._process:
            self._process.wait()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


def _end_with(first_process: int) -> None:
    """Ends this process when the first one ends, which a kill or Ctrl-C may do without closing this one."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process(first_process).wait()
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    for job in pickle.load(sys.stdin.buffer):
        job()
    os._exit(0)  # the first process is waiting, and Python takes long to free all that numba has made
