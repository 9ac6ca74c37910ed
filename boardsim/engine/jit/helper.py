"""A second process that compiles some functions into the cache, while this one compiles others."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress

import joblib

from boardsim.engine.jit.packing import pack
from boardsim.errors import BoardsimError


class Helper:
    """Whatever goes wrong in it, the functions are merely not in the cache, and are then compiled as usual."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_at_work(self) -> bool:
        return self._process is not None

    def start(self, jobs: Sequence[Callable[[], object]]) -> None:
        if joblib.cpu_count() < 2:
            return
        with suppress(OSError, BoardsimError), tempfile.TemporaryFile() as orders:
            orders.write(pack(jobs))
            orders.seek(0)
            command, quiet = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
            self._process = subprocess.Popen(command, stdin=orders, stdout=quiet, stderr=quiet)

    def wait(self) -> None:
        if self._process:
            self._process.wait()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


if __name__ == "__main__":
    for job in pickle.load(sys.stdin.buffer):
        job()
