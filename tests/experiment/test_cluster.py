"""Threads, processes and a real Dask cluster on loopback play the same games."""

import json
import os
import subprocess
import sys
import time
import warnings
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import joblib
import psutil
import pytest
from joblib.parallel import ThreadingBackend
from pandas.testing import assert_frame_equal
from support import PIG, ROOT, refused

import boardsim as bs
from boardsim.experiment import batches, dask_cluster
from boardsim.experiment.totals import Totals

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def started(folder, workers):
    """A scheduler and its worker processes, in a folder that has none of the user's files."""
    processes, file = [], folder / "scheduler.json"

    def start(*words):
        line = [sys.executable, "-m", "dask", *words, *LOCAL, "--scheduler-file", file]
        processes.append(subprocess.Popen(line, cwd=folder, env=ENVIRONMENT, stderr=subprocess.DEVNULL))
        return processes[-1]

    def add_worker():
        return start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", folder)

    try:
        scheduler = start("scheduler", "--port", "0")
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        crew = [add_worker() for _ in range(workers)]
        with distributed.Client(address, set_as_default=False) as client:
            wait_for(lambda: len(client.nthreads()) == workers)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=crew, add_worker=add_worker)
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster"), 2) as running:
        yield running


@contextmanager
def on(running, **options):
    with distributed.Client(running.address), joblib.parallel_config("dask", **options):
        yield


def pig(**options):
    return bs.simulate(PIG, ["holder", "random"], games=6000, **options)


@pytest.fixture
def mid_run(monkeypatch):
    """Has something done once, when a tenth of the games are in."""
    monkeypatch.setattr(batches, "MOST_GAMES_IN_A_BATCH", 100)
    add, waiting = Totals.__add__, []

    def adding(totals, more):
        if waiting and totals.games > 600:
            waiting.pop()()
        return add(totals, more)

    monkeypatch.setattr(Totals, "__add__", adding)
    yield waiting.append
    assert not waiting


def test_threads_processes_and_dask_give_the_same_frame(dask, tmp_path):
    expected = pig(jobs=1).frame
    assert_frame_equal(pig(jobs=2).frame, expected)
    with joblib.parallel_config("loky"):
        assert_frame_equal(pig(jobs=2).frame, expected)
    with on(dask):
        assert_frame_equal(pig().frame, expected)
        assert_frame_equal(pig(jobs=1, save=tmp_path).frame, expected)


class AllAtOnce(ThreadingBackend):
    """Like the backends of other libraries that cannot hand over results one by one."""

    supports_return_generator = False


@pytest.mark.parametrize("backend", ["multiprocessing", "sequential", "threading", AllAtOnce()])
def test_every_joblib_backend_gives_the_same_frame(backend):
    expected = pig().frame
    with joblib.parallel_config(backend):
        assert_frame_equal(pig(jobs=2).frame, expected)


def test_tasks_that_fill_the_cluster_can_simulate(dask):
    def twice(game, seed):
        return [bs.simulate(game, ["holder", "random"], games=games, seed=seed).to_dict() for games in (50, 100)]

    expected = [twice(PIG, seed) for seed in range(3)]
    with on(dask):
        assert joblib.Parallel(-1, timeout=120)(joblib.delayed(twice)(PIG, seed) for seed in range(3)) == expected


def test_an_adaptive_cluster_is_made_to_start_a_worker(tmp_path):
    expected = pig().frame
    options = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, processes=False, **options) as local:
        local.adapt(minimum=0, maximum=1, interval="100ms", wait_count=100)
        with on(SimpleNamespace(address=local)):
            assert_frame_equal(pig().frame, expected)


def test_workers_may_arrive_late(tmp_path):
    expected = pig().frame
    with started(tmp_path, 0) as running, on(running), warnings.catch_warnings():
        warnings.filterwarnings("always", ".*no workers. Waiting")
        warnings.showwarning = lambda message, *_: "Waiting" in str(message) and running.add_worker()
        assert_frame_equal(pig().frame, expected)


@pytest.mark.parametrize(
    ("protocol", "message"), [("tls", "needs certificates"), ("wss", "Cannot reach"), ("tpc", "tpc")]
)
def test_an_address_that_cannot_be_used_gives_one_line(dask, command, protocol, message):
    done = command("run", PIG, "holder", "--scheduler", dask.address.replace("tcp", protocol))
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert message in done.err


def games_loaded(running):
    """How many line-ups the workers have been sent."""
    with distributed.Client(running.address) as client:
        loaded = "__import__('boardsim.engine.play.match').engine.play.match._unpack.cache_info().misses"
        return sum(client.run(eval, loaded, {}).values())


@pytest.mark.parametrize(
    "line",
    [
        "run yellowstone eager cautious --games 400",
        "compare yellowstone eager cautious --games 400 --seed 1",
        "tournament yellowstone eager cautious --games 100 --seed 2",
    ],
)
def test_the_scheduler_flag(dask, command, line):
    expected, before = command(*line.split()), games_loaded(dask)
    done = command(*line.split(), "--scheduler", dask.address)
    assert (done.status, done.out, done.err) == (0, expected.out, "")
    assert games_loaded(dask) > before


def test_a_users_files_reach_workers_that_lack_them(dask, command, tmp_path):
    (tmp_path / "pig_limits.py").write_text("LIMIT = 7\ndef enough(view):\n    return view.pot >= LIMIT\n")
    (tmp_path / "mine.py").write_text(
        "import boardsim as bs\nimport pig_limits\n"
        "@bs.strategy('pig')\ndef mine(view, move):\n    return 1.0 if move.roll != pig_limits.enough(view) else 0.0\n"
    )
    (tmp_path / "goal.txt").write_text("30")
    reader = "def read(options, rules):\n    rules.goal = int(open('goal.txt').read())\n"
    (tmp_path / "pig.py").write_text(
        Path(PIG).read_text().replace("GAME = kit.Game(", reader + "GAME = kit.Game(load_tables=read,")
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        line = "run", "pig.py", "mine.py", "holder", "--games", 200, "--json"
        expected, done = command(*line).json(), command(*line, "--scheduler", dask.address)
    assert (done.err, done.json()) == ("", expected)
    assert max(strategy["mean_score"] for strategy in expected["strategies"]) < 40


def test_a_strategy_that_fails_on_a_worker_is_named(dask):
    @bs.strategy("pig")
    def faulty(view, move):
        return 1 // (view.pot - view.pot)

    with on(dask), refused("The strategy faulty failed in game"):
        bs.simulate(PIG, faulty, games=50)


def test_a_killed_process_loses_nothing(mid_run):
    def kill():
        next(child for child in psutil.Process().children() if "LokyProcess" in str(child.cmdline())).kill()

    expected = pig().frame
    mid_run(kill)
    with joblib.parallel_config("loky"):
        assert_frame_equal(pig(jobs=2).frame, expected)


def test_a_killed_dask_worker_loses_nothing_and_losing_all_is_an_error(tmp_path, mid_run, monkeypatch):
    expected = pig().frame
    with started(tmp_path, 2) as running, on(running, wait_for_workers_timeout=1):
        mid_run(running.workers[0].kill)
        assert_frame_equal(pig().frame, expected)
        assert running.workers[0].wait(30) != 0
        monkeypatch.setattr(dask_cluster, "PATIENCE_FOR_WORKERS", 1)
        mid_run(running.workers[1].kill)
        for _ in ("mid-run", "before the run"):
            with refused("has no workers"):
                pig()


def test_a_stopped_scheduler_gives_one_line(tmp_path):
    def start(running):
        line = "run", PIG, "holder", "--games", "1000000000", "--scheduler", running.address
        program = "import boardsim.experiment.storage.saved_runs as s, boardsim.cli as c; s.PART_SECONDS = 0; c.main()"
        line = sys.executable, "-c", program, *line, "--save", tmp_path / "run"
        return subprocess.Popen(line, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def check(child, message):
        try:
            out, err = child.communicate(timeout=40)
        finally:
            child.kill()
        lines = [line for line in err.splitlines() if not line.startswith("Compiling")]
        assert (child.returncode, out, len(lines)) == (2, "", 1), err
        assert message in lines[0]

    with started(tmp_path, 1) as running:
        child = start(running)
        try:
            wait_for(lambda: child.poll() is not None or any(tmp_path.glob("run/*.parquet")))
        finally:
            running.scheduler.kill()
            check(child, "scheduler has stopped answering")
        check(start(running), f"Cannot reach a Dask scheduler at {running.address}")
    assert bs.load(tmp_path / "run").games > 0


def test_a_worker_with_other_rules_is_refused(dask):
    def set_opening_column(column):
        program = f"import boardsim.games.yellowstone.rules.turns as rules; rules.OPENING_COLUMN = {column}"
        with distributed.Client(dask.address) as client:
            client.run(exec, program, {})

    set_opening_column(3)
    try:
        with on(dask), refused("A worker has other code for Yellowstone Park"):
            bs.simulate("yellowstone", "cautious", games=50, seed=77)
    finally:
        set_opening_column(4)
