"""Cuts deals into batches and plays them through joblib, in order."""

import math
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from joblib import Parallel, delayed
from joblib.externals.loky import BrokenProcessPool
from joblib.parallel import MultiprocessingBackend, ThreadingBackend, get_active_backend

from boardsim.compiler.second_process import using_cores
from boardsim.errors import BoardsimError
from boardsim.experiment import dask_cluster
from boardsim.experiment.frames import Columns
from boardsim.experiment.progress import progress
from boardsim.experiment.storage import saved_tasks
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals, plus
from boardsim.files.forms import whole_number

BATCH_SECONDS = 0.2  # the time that one batch should take
MOST_GAMES_IN_A_BATCH = 8192
MOST_JOBS = 1024
MOST_LOST_WORKERS = 3
MOST_UNREAD_BATCHES = 8  # for each worker, where the batches bring back rows
BATCHES_IN_A_ROUND = 4  # for each worker of a backend that gives its results all at once


class Batch(NamedTuple):
    task: int  # the index of the task that it belongs to
    deals: range
    totals: Totals
    rows: Sequence[Columns]
    seconds: float


def check_jobs(jobs: object) -> int | None:
    if jobs is None:
        return None
    number = whole_number("jobs", jobs, -MOST_JOBS, MOST_JOBS)
    if number == 0:
        raise BoardsimError("jobs must be at least 1, or -1 for every core, not 0.")
    return number


def play(tasks: Sequence[Task], jobs: int | None, title: str = "Playing") -> Generator[Batch, None, None]:
    """Plays `tasks`, and yields their batches in order. Close the iterator to stop early."""
    with using_cores(jobs):
        for task in tasks:
            task.prepare()
    left = [task.deals for task in tasks]
    lost = 0
    with progress(title, sum(len(task.deals) * task.games_per_deal for task in tasks)) as advance:
        while any(left):
            batches = _dispatch(tasks, left.copy(), jobs)
            try:
                for batch in batches:
                    left[batch.task] = left[batch.task][len(batch.deals) :]
                    _fit_batch_size(tasks[batch.task], batch)
                    advance(len(batch.deals) * tasks[batch.task].games_per_deal)
                    yield batch
            except BrokenProcessPool:  # a worker was killed; new ones take up the rest
                lost += 1
                if lost > MOST_LOST_WORKERS:
                    raise BoardsimError("Worker processes keep dying. The machine may be out of memory.") from None
            except BaseException:
                for task in tasks:
                    task.abandon()
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")  # joblib remarks on the batches that go unused
                    batches.close()
                raise


def total(tasks: Sequence[Task], jobs: int | None, title: str = "Playing") -> list[Totals]:
    """Returns the totals and the rows of each task. In a saved report, a finished task is never played twice."""
    finished: dict[Task, Totals] = {}
    for task in tasks:
        if saved := saved_tasks.recall(task):
            finished[task] = saved
    to_play = [task for task in tasks if task not in finished]
    so_far: Totals | None = None
    rows: list[Columns] = []
    with closing(play(to_play, jobs, title)) as batches:
        for batch in batches:
            task = to_play[batch.task]
            so_far = plus(so_far, batch.totals)
            rows += batch.rows
            if batch.deals.stop == task.deals.stop:
                finished[task] = replace(so_far, rows=tuple(rows))
                saved_tasks.keep(task, finished[task])
                so_far = None
                rows = []
    return [finished[task] for task in tasks]


def _dispatch(tasks: Sequence[Task], left: Sequence[range], jobs: int | None) -> Generator[Batch, None, None]:
    """Plays the deals that are `left`, and yields their batches in order.

    It stops short if unread rows pile up, and `play` then calls it again for the rest. The batches are played on
    threads, since compiled games release the GIL, unless `joblib.parallel_config` says otherwise.
    """
    # Asked for threads, joblib reports one job as if the user had configured it.
    backend, _ = get_active_backend(prefer="threads")
    _, configured = get_active_backend()
    if any(match.keeps_state for task in tasks for match in task.matches):
        backend = ThreadingBackend()
        jobs = 1
    if client := getattr(backend, "client", None):
        threads = dask_cluster.check_alive(client)
        with dask_cluster.making_room():
            yield from dask_cluster.results(backend, _cut(tasks, left, threads), threads)
        return
    jobs = jobs or configured or -1
    workers = backend.effective_n_jobs(jobs)
    options = {"return_as": "generator", "batch_size": 1, "prefer": "threads"}
    if workers > 1 and isinstance(backend, MultiprocessingBackend):
        # Its pool may fork a process that has threads, and waits for ever on a killed worker. loky's does neither.
        options["backend"] = "loky"
    elif workers > 1 and not backend.supports_return_generator:
        yield from _in_rounds(_cut(tasks, left, workers), jobs, BATCHES_IN_A_ROUND * workers)
        return

    if workers > 1:
        parallel = Parallel(jobs, **options)
    else:
        # This plays one batch at a time, but not on the main thread, which has to stay free to hear Ctrl-C.
        parallel = Parallel(2, "threading", pre_dispatch=1, **options)
    most_unread = MOST_UNREAD_BATCHES * workers if any(task.keeps_rows for task in tasks) else math.inf
    yield from _streamed(parallel, _cut(tasks, left, workers), most_unread)


def _streamed(parallel: Parallel, wanted: Iterator[dask_cluster.Job[Batch]], most_unread: float) -> Iterator[Batch]:
    """Yields the played batches in order, and starts no more once `most_unread` of them are waiting to be read.

    joblib plays on however slowly its results are read, so without that limit their rows could fill the memory.
    """
    read = 0

    def while_there_is_room() -> Iterator[dask_cluster.Job[Batch]]:
        for sent, job in enumerate(wanted):
            if sent >= read + most_unread:
                return
            yield job

    with closing(parallel(while_there_is_room())) as batches:
        for batch in batches:
            read += 1
            yield batch


def _in_rounds(wanted: Iterator[dask_cluster.Job[Batch]], jobs: int, size: int) -> Iterator[Batch]:
    """Plays `size` batches at a time, for a backend that returns its results only when all are done."""
    with Parallel(jobs, batch_size=1) as parallel:
        while some := list(islice(wanted, size)):
            yield from parallel(some)


def _cut(tasks: Sequence[Task], left: Sequence[range], workers: int) -> Iterator[dask_cluster.Job[Batch]]:
    """Yields a job for each batch of the deals that are `left`, at its task's batch size of that moment."""
    for index, (task, deals) in enumerate(zip(tasks, left, strict=True)):
        while deals:
            size = task.batch_size
            if index == len(tasks) - 1 and workers > 1:  # shrink toward the end, so that the workers finish together
                size = min(size, max(len(deals) // (2 * workers), size // 16, 1))
            yield delayed(_play_batch)(index, task, deals[:size])
            deals = deals[size:]


def _play_batch(index: int, task: Task, deals: range) -> Batch:
    task.prepare()
    started = time.perf_counter()
    counts, rows = task.play(deals)
    batch = Batch(index, deals, Totals.of(task.infos, counts), rows, time.perf_counter() - started)
    _fit_batch_size(task, batch)  # a thread shares the task, so the very next batch can be full size
    return batch


def _fit_batch_size(task: Task, batch: Batch) -> None:
    """Sets a task's batch size to what would take `BATCH_SECONDS`, at the speed of this batch."""
    fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 1e-6)
    task.batch_size = max(1, int(min(fitting, MOST_GAMES_IN_A_BATCH / task.games_per_deal)))
