"""Cuts deals into batches and plays them through joblib, in order."""

import math
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice, takewhile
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

BATCH_SECONDS, MOST_GAMES_IN_A_BATCH = 0.2, 8192
MOST_JOBS, MOST_LOST_WORKERS = 1024, 3
MOST_UNREAD_BATCHES = 8  # with rows, for each worker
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
    """Gives every batch of `tasks`, in order. Close the iterator to stop early."""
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
                if (lost := lost + 1) > MOST_LOST_WORKERS:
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
    finished = {task: totals for task in tasks if (totals := saved_tasks.recall(task))}
    to_play = [task for task in tasks if task not in finished]
    so_far: Totals | None = None
    rows: list[Columns] = []
    with closing(play(to_play, jobs, title)) as batches:
        for batch in batches:
            task, so_far = to_play[batch.task], plus(so_far, batch.totals)
            rows += batch.rows
            if batch.deals.stop == task.deals.stop:
                finished[task] = replace(so_far, rows=tuple(rows))
                saved_tasks.keep(task, finished[task])
                so_far, rows = None, []
    return [finished[task] for task in tasks]


def _dispatch(tasks: Sequence[Task], left: Sequence[range], jobs: int | None) -> Generator[Batch, None, None]:
    """Gives the first batches of the deals that are `left`, and as a rule all of them.

    They are played on threads, since compiled games release the GIL, unless `joblib.parallel_config` says otherwise.
    """
    # Asked for threads, joblib reports one job as if the user had configured it.
    backend, _ = get_active_backend(prefer="threads")
    _, configured = get_active_backend()
    if any(match.keeps_state for task in tasks for match in task.matches):
        backend, jobs = ThreadingBackend(), 1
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
    # joblib plays on however slowly its results are read, so it is given no more once rows pile up in memory.
    room = MOST_UNREAD_BATCHES * workers if any(task.keeps_rows for task in tasks) else math.inf
    read = 0
    wanted = (job for _, job in takewhile(lambda each: each[0] < read + room, enumerate(_cut(tasks, left, workers))))
    # With one worker, one batch at a time, but not on the main thread, which has to stay free to hear Ctrl-C.
    parallel = Parallel(jobs, **options) if workers > 1 else Parallel(2, "threading", pre_dispatch=1, **options)
    with closing(parallel(wanted)) as batches:
        for batch in batches:
            read += 1
            yield batch


def _in_rounds(wanted: Iterator[dask_cluster.Job[Batch]], jobs: int, size: int) -> Iterator[Batch]:
    with Parallel(jobs, batch_size=1) as parallel:
        while some := list(islice(wanted, size)):
            yield from parallel(some)


def _cut(tasks: Sequence[Task], left: Sequence[range], workers: int) -> Iterator[dask_cluster.Job[Batch]]:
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
    fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 1e-6)
    task.batch_size = max(1, int(min(fitting, MOST_GAMES_IN_A_BATCH / task.games_per_deal)))
