"""Playing on a Dask cluster, and noticing when it goes away."""

import logging
import queue
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

import joblib

from boardsim.errors import BoardsimError

PATIENCE = 4  # seconds for the scheduler to answer


@contextmanager
def scheduler(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise BoardsimError('--scheduler needs Dask. In boardsim\'s folder, run: pip install ".[dask]"') from None
    for name in ("distributed", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # their tracebacks would bury our one line
    try:
        client = Client(address, timeout=PATIENCE)
    except (OSError, ValueError, TimeoutError) as error:
        raise BoardsimError(f"Cannot reach a Dask scheduler at {address}: {str(error).splitlines()[0]}") from None
    try:
        with joblib.parallel_config("dask"):
            yield
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def check_alive(client: Any) -> int:
    """The number of threads that the workers have between them."""
    try:
        return sum(client.sync(client.scheduler.ncores, callback_timeout=PATIENCE).values())
    except Exception:
        raise BoardsimError(
            "The Dask scheduler has stopped answering. Start it again, and repeat the command."
        ) from None


def watched(client: Any, parallel: Any, jobs: Iterator[Any]) -> Generator[Any, None, None]:
    """joblib's results. joblib would wait for ever on a dead scheduler, so it waits on another thread."""
    results: queue.SimpleQueue[Any] = queue.SimpleQueue()
    finished, unwanted = object(), threading.Event()

    def pump() -> None:
        try:
            for result in parallel(takewhile(lambda job: not unwanted.is_set(), jobs)):
                results.put(result)
            results.put(finished)
        except BaseException as error:
            results.put(error)

    threading.Thread(target=pump, daemon=True).start()
    try:
        while True:
            try:
                result = results.get(timeout=1)
            except queue.Empty:
                check_alive(client)
                continue
            if result is finished:
                return
            if isinstance(result, BaseException):
                check_alive(client)
                raise (
                    result
                    if isinstance(result, BoardsimError)
                    else BoardsimError(f"The Dask cluster failed: {result!r}")
                )
            yield result
    finally:
        unwanted.set()
