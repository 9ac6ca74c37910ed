"""Cuts deals into batches and plays them through joblib, in order."""

import math
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice, takewhile
from typing import Generic, NamedTuple

from joblib import Parallel, delayed
from joblib.externals.loky import BrokenProcessPool
from joblib.parallel import MultiprocessingBackend, ThreadingBackend, get_active_backend

from boardsim.compiler.second_process import using_cores
from boardsim.errors import BoardsimError
from boardsim.experiment import dask_cluster
from boardsim.experiment.frames import Columns
from boardsim.experiment.progress import progress
from boardsim.experiment.storage import saved_tasks
from boardsim.experiment.tasks import Sum, Task, Work, plus
from boardsim.files.forms import whole_number

BATCH_SECONDS, MOST_GAMES_IN_A_BATCH = 0.2, 8192
MOST_JOBS, MOST_LOST_WORKERS = 1024, 3
MOST_UNREAD_BATCHES = 8  # with rows, for each worker
BATCHES_IN_A_ROUND = 4  # for each worker of a backend that gives its results all at once


class Batch(NamedTuple, Generic[Sum]):
    work: int  # which piece of work it belongs to
    deals: range
    totals: Sum
    rows: list[Columns]  # for each line-up, if the task keeps them
    seconds: float


def check_jobs(jobs: object) -> int | None:
    if jobs is None:
        return None
    number = whole_number("jobs", jobs, -MOST_JOBS, MOST_JOBS)
    if number == 0:
        raise BoardsimError("jobs must be at least 1, or -1 for every core, not 0.")
    return number


def play(work: Sequence[Work[Sum]], jobs: int | None, title: str = "Playing") -> Generator[Batch[Sum], None, None]:
    """Every batch of `work`, in order. Close the iterator to stop early."""
    with using_cores(jobs):
        for match in (match for each in work for match in each.task.matches):
            match.prepare()
    left = list(work)
    lost = 0
    with progress(title, sum(len(each.deals) * each.task.games_per_deal for each in work)) as advance:
        while any(each.deals for each in left):
            batches = _dispatch(left.copy(), jobs)
            try:
                for batch in batches:
                    task, deals = left[batch.work]
                    left[batch.work] = Work(task, deals[len(batch.deals) :])
                    _fit_batch_size(task, batch)
                    advance(len(batch.deals) * task.games_per_deal)
                    yield batch
            except BrokenProcessPool:  # a worker was killed; new ones take up the rest
                if (lost := lost + 1) > MOST_LOST_WORKERS:
                    raise BoardsimError("Worker processes keep dying. The machine may be out of memory.") from None
            except BaseException:
                for each in work:
                    each.task.abandon()
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")  # joblib remarks on the batches that go unused
                    batches.close()
                raise


def total(work: Sequence[Work[Sum]], jobs: int | None, title: str = "Playing") -> list[Sum]:
    """The totals of each piece of work. In a saved report, finished pieces are never played twice."""
    book = saved_tasks.current()
    totals: dict[int, Sum] = {}
    to_play = list(work)
    for index, (task, deals) in enumerate(work):
        if book and (found := task.recall(book, deals)) is not None:
            totals[index] = found
            to_play[index] = Work(task, range(0))
    with closing(play(to_play, jobs, title)) as batches:
        for batch in batches:
            task, deals = work[batch.work]
            totals[batch.work] = plus(totals.get(batch.work), batch.totals)
            if book and batch.deals.stop == deals.stop:
                task.note(book, deals, totals[batch.work])
    return [totals[index] for index in range(len(work))]


def _dispatch(work: Sequence[Work[Sum]], jobs: int | None) -> Generator[Batch[Sum], None, None]:
    """The first batches of `work`, and as a rule all of them.

    On threads, since compiled games release the GIL, unless `joblib.parallel_config` has chosen otherwise.
    """
    # Asked for threads, joblib reports one job as if the user had configured it.
    backend, _ = get_active_backend(prefer="threads")
    _, configured = get_active_backend()
    if any(match.keeps_state for each in work for match in each.task.matches):
        backend, jobs = ThreadingBackend(), 1
    if client := getattr(backend, "client", None):
        threads = dask_cluster.check_alive(client)
        with dask_cluster.making_room():
            yield from dask_cluster.results(backend, _cut(work, threads), threads)
        return
    jobs = jobs or configured or -1
    workers = backend.effective_n_jobs(jobs)
    options = {"return_as": "generator", "batch_size": 1, "prefer": "threads"}
    if workers > 1 and isinstance(backend, MultiprocessingBackend):
        # Its pool may fork a process that has threads, and waits for ever on a killed worker. loky's does neither.
        options["backend"] = "loky"
    elif workers > 1 and not backend.supports_return_generator:
        yield from _in_rounds(_cut(work, workers), jobs, BATCHES_IN_A_ROUND * workers)
        return
    # joblib plays on however slowly its results are read, so it is given no more once rows pile up in memory.
    room = MOST_UNREAD_BATCHES * workers if any(each.task.keep_rows for each in work) else math.inf
    read = 0
    wanted = (job for _, job in takewhile(lambda each: each[0] < read + room, enumerate(_cut(work, workers))))
    # With one worker, one batch at a time, but not on the main thread, which has to stay free to hear Ctrl-C.
    parallel = Parallel(jobs, **options) if workers > 1 else Parallel(2, "threading", pre_dispatch=1, **options)
    with closing(parallel(wanted)) as batches:
        for batch in batches:
            read += 1
            yield batch


def _in_rounds(wanted: Iterator[dask_cluster.Job[Batch[Sum]]], jobs: int, size: int) -> Iterator[Batch[Sum]]:
    with Parallel(jobs, batch_size=1) as parallel:
        while some := list(islice(wanted, size)):
            yield from parallel(some)


def _cut(work: Sequence[Work[Sum]], workers: int) -> Iterator[dask_cluster.Job[Batch[Sum]]]:
    for index, (task, deals) in enumerate(work):
        while deals:
            size = task.batch_size
            if index == len(work) - 1 and workers > 1:  # shrink toward the end, so that the workers finish together
                size = min(size, max(len(deals) // (2 * workers), size // 16, 1))
            yield delayed(_play_batch)(index, task, deals[:size])
            deals = deals[size:]


def _play_batch(index: int, task: Task[Sum], deals: range) -> Batch[Sum]:
    for match in task.matches:
        match.prepare()
    started = time.perf_counter()
    totals, rows = task.play(deals)
    batch = Batch(index, deals, totals, rows, time.perf_counter() - started)
    _fit_batch_size(task, batch)  # a thread shares the task, so the very next batch can be full size
    return batch


def _fit_batch_size(task: Task[Sum], batch: Batch[Sum]) -> None:
    fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 1e-6)
    task.batch_size = max(1, int(min(fitting, MOST_GAMES_IN_A_BATCH / task.games_per_deal)))
