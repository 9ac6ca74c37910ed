"""Plays on a Dask cluster, and notices when it goes away."""

import asyncio
import concurrent.futures
import logging
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import joblib

from boardsim.errors import BoardsimError

if TYPE_CHECKING:
    from distributed import Client, Future
    from joblib.parallel import ParallelBackendBase

Outcome = TypeVar("Outcome")
Job = tuple[Callable[..., Outcome], tuple[object, ...], dict[str, object]]  # what joblib's `delayed` makes

PATIENCE = 4  # seconds for the scheduler to answer
PATIENCE_FOR_WORKERS = 60  # seconds for a cluster without workers to get one
JOBS_FOR_A_THREAD = 4
NO_WORKERS = "The Dask scheduler has no workers. Start some with `dask worker ADDRESS`."
NO_CERTIFICATES = (
    "it needs certificates. Set distributed.comm.tls.ca-file, .client.cert and .client.key in Dask's configuration."
)


@contextmanager
def scheduler(address: str | None) -> Iterator[None]:
    """Has the games inside the block played by the Dask scheduler at `address`, if one is given."""
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise BoardsimError('--scheduler needs Dask. In boardsim\'s folder, run: pip install ".[dask]"') from None
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # their tracebacks would bury our one line
    try:
        client = Client(address, timeout=PATIENCE)
    except Exception as error:  # each of Dask's protocols fails in its own way
        cause = str(error).partition("\n")[0] or "no answer"
        if "ssl_context" in cause:
            cause = NO_CERTIFICATES
        raise BoardsimError(f"Cannot reach a Dask scheduler at {address}: {cause}") from None
    try:
        with joblib.parallel_config("dask"):
            yield
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def check_alive(client: "Client") -> int:
    """Checks that the scheduler answers, and returns the number of threads that its workers have between them."""
    try:
        return sum(client.sync(client.scheduler.ncores, callback_timeout=PATIENCE).values())
    except Exception:
        raise BoardsimError(
            "The Dask scheduler has stopped answering. Start it again, and repeat the command."
        ) from None


def making_room() -> AbstractContextManager[object]:
    """Returns a context in which a Dask task gives up its worker's thread. Outside a Dask task, it does nothing.

    If every thread waited for batches, none would be left to play them.
    """
    from distributed import get_worker, worker_client

    try:
        get_worker()
    except ValueError:
        return nullcontext()
    return worker_client()


def results(
    backend: "ParallelBackendBase", jobs: Iterator[Job[Outcome]], threads: int
) -> Generator[Outcome, None, None]:
    """Yields the results of joblib's `delayed` jobs, in order, through the client of its Dask backend.

    `joblib.Parallel` will not do here: it plays on this machine if the cluster has a single thread, and waits for ever
    on a dead scheduler or on a job that has killed its workers.
    Jobs are sent even while there are no workers, since that is what makes an adaptive cluster start some.
    """
    client = backend.client
    last_checked = last_had_workers = time.monotonic()
    has_warned = False
    patience = max(PATIENCE_FOR_WORKERS, backend.wait_for_workers_timeout or 0)
    waiting: deque[concurrent.futures.Future[Outcome]] = deque()

    async def fetch(future: "Future") -> Outcome:
        return await client.gather(future, asynchronous=True)

    try:
        while True:
            room = JOBS_FOR_A_THREAD * max(threads, 1) - len(waiting)
            for function, arguments, _ in islice(jobs, max(0, room)):
                future = client.submit(partial(function, *arguments), pure=False, **backend.submit_kwargs)
                waiting.append(asyncio.run_coroutine_threadsafe(fetch(future), client.loop.asyncio_loop))
            if not waiting:
                return
            if concurrent.futures.wait([waiting[0]], timeout=0.5).done:
                yield waiting.popleft().result()
            if time.monotonic() > last_checked + 1:
                threads = check_alive(client)
                last_checked = time.monotonic()
                if threads:
                    last_had_workers = last_checked
                if last_checked > last_had_workers + patience:
                    raise BoardsimError(NO_WORKERS)
                if last_checked > last_had_workers + PATIENCE and not has_warned:
                    has_warned = True
                    warnings.warn(f"The Dask scheduler has no workers. Waiting up to {patience} seconds.", stacklevel=1)
    except BoardsimError:
        raise
    except Exception as error:
        check_alive(client)
        raise BoardsimError(f"The Dask cluster failed: {error!r}") from error
    finally:
        for unfinished in waiting:
            with suppress(RuntimeError):  # the client's loop has closed
                unfinished.cancel()
