"""Cuts deals into batches and plays them through joblib, in order."""

import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from joblib import Parallel, cpu_count, delayed
from joblib.parallel import get_active_backend

from boardsim.engine.match import Match
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import whole_number
from boardsim.runner.frames import Columns, Design, columns_of
from boardsim.runner.progress import progress
from boardsim.runner.totals import Totals

BATCH_SECONDS = 0.2
MOST_DEALS_IN_A_BATCH = 8192
MOST_JOBS = 1024


class Trial:
    """Line-ups that play the same deals. With `keep_rows`, its batches bring back every row as well as totals."""

    def __init__(self, *matches: Match, keep_rows: bool = False) -> None:
        self.matches, self.keep_rows = matches, keep_rows
        self.designs = [Design.of(match) for match in matches]
        self.games_per_deal = sum(match.rotations for match in matches)
        self.batch_size = 1
        """Deals in the next batch. It follows the measured speed, and never changes a result."""


class Work(NamedTuple):
    trial: Trial
    deals: range


class Batch(NamedTuple):
    work: int  # which piece of work it belongs to
    deals: range
    totals: Totals
    rows: list[Columns]  # for each line-up, if the trial keeps them
    seconds: float


def check_jobs(jobs: object) -> int | None:
    if jobs is not None and whole_number("jobs", jobs, -MOST_JOBS, MOST_JOBS) == 0:
        raise BoardsimError("jobs must be at least 1, or -1 for every core, not 0.")
    return None if jobs is None else whole_number("jobs", jobs)


def play(work: Sequence[Work], jobs: int | None, title: str = "Playing") -> Generator[Batch, None, None]:
    """Every batch of `work`, in order. Close the iterator to stop early."""
    matches = [match for each in work for match in each.trial.matches]
    for match in matches:
        match.prepare()
    parallel, workers = _parallel(jobs)
    games = sum(len(each.deals) * each.trial.games_per_deal for each in work)
    with progress(title, games) as advance:
        batches = parallel(_cut(work, workers))
        try:
            for batch in batches:
                trial = work[batch.work].trial
                fitting = len(batch.deals) * BATCH_SECONDS / max(batch.seconds, 1e-6)
                trial.batch_size = max(1, int(min(fitting, 64 * len(batch.deals), MOST_DEALS_IN_A_BATCH)))
                advance(batch.totals.games)
                yield batch
        except BaseException:
            for match in matches:
                match.abandon()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # joblib remarks on the batches that go unused
                batches.close()
            raise


def total(work: Sequence[Work], jobs: int | None, title: str = "Playing") -> list[Totals]:
    """The totals of each piece of work."""
    totals: list[Any] = [None] * len(work)
    with closing(play(work, jobs, title)) as batches:
        for batch in batches:
            totals[batch.work] += batch.totals
    return totals


def _parallel(jobs: int | None) -> tuple[Parallel, int]:
    """Threads, since compiled games release the GIL, unless `joblib.parallel_config` has chosen otherwise."""
    backend, configured = get_active_backend(prefer="threads")
    if jobs is None:
        jobs = configured if configured not in (None, 1) or _jobs_configured() else -1
    options = {"return_as": "generator", "batch_size": 1, "prefer": "threads"}
    workers = backend.effective_n_jobs(jobs) or cpu_count()
    if workers == 1 and getattr(backend, "uses_threads", False) and getattr(backend, "supports_sharedmem", False):
        # One batch at a time, but not on the main thread, which has to stay free to hear Ctrl-C.
        return Parallel(2, pre_dispatch=1, **options), 1
    return Parallel(jobs, **options), workers


def _jobs_configured() -> bool:
    return get_active_backend()[1] is not None


def _cut(work: Sequence[Work], workers: int) -> Iterator[Any]:
    for index, (trial, deals) in enumerate(work):
        while deals:
            size = trial.batch_size
            if index == len(work) - 1:  # shrink toward the end, so that the workers finish together
                size = min(size, max(len(deals) // (2 * workers), size // 16, 1))
            yield delayed(_play_batch)(index, trial, deals[:size])
            deals = deals[size:]


def _play_batch(index: int, trial: Trial, deals: range) -> Batch:
    for match in trial.matches:
        match.prepare()
    started = time.perf_counter()
    rows = [
        columns_of(design, deals.start * match.rotations, match.play(deals.start, deals.stop))
        for match, design in zip(trial.matches, trial.designs, strict=True)
    ]
    totals = Totals.of(trial.designs, rows)
    return Batch(index, deals, totals, rows if trial.keep_rows else [], time.perf_counter() - started)
