"""Ctrl-C, in real processes."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import PIG, ROOT, posix

import boardsim as bs

ANNOUNCING = """
import pathlib, signal, sys
from boardsim.experiment.totals import Totals

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it ignored
add = Totals.__add__
Totals.__add__ = lambda *both: pathlib.Path("playing").touch() or add(*both)
"""


def interrupted(tmp_path, program, *arguments):
    """Press Ctrl-C once some games are in, and give the status and output."""
    child = subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING + program, *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + 250
        while not (tmp_path / "playing").exists():
            assert child.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        # Resource trackers outlive the child by design. They are told apart now: an exiting process has no cmdline.
        children = psutil.Process(child.pid).children(recursive=True)
        workers = [each for each in children if "tracker" not in str(each.cmdline())]
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=30)
    finally:
        child.kill()
    alive = psutil.wait_procs(workers, timeout=0)[1]
    assert not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
    return child.returncode, out, [line for line in err.splitlines() if not line.startswith("Compiling")]


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("line", "result", "advice"),
    [
        ("run yellowstone eager cautious", "Unfinished", "With --save FOLDER"),
        ("run yellowstone eager cautious --jobs 1 --csv rows.csv", "Unfinished", "rows.csv was not written"),
        ("run yellowstone eager cautious --save run", "Unfinished", "repeat the command"),
        ("compare yellowstone eager cautious", "points of win rate", "fewer games"),
        ("run yellowstone search(base=cautious) cautious", "Unfinished", "With --save FOLDER"),
    ],
)
def test_ctrl_c_shows_the_result_so_far(tmp_path, line, result, advice):
    arguments = *line.split(), "--games", "1000000000"
    status, out, err = interrupted(tmp_path, "import boardsim.cli; boardsim.cli.main()", *arguments)
    assert (status, len(err)) == (130, 1), err
    assert result in out and advice in err[0]
    assert {path.name for path in tmp_path.iterdir()} <= {"playing", "run"}
    if "--save" in line:
        assert out == f"{bs.load(tmp_path / 'run')}\n"


@posix
def test_ctrl_c_in_python_carries_the_result_and_leaves_no_worker_processes(tmp_path):
    program = """
import boardsim as bs, joblib
try:
    with joblib.parallel_config("loky"):
        bs.simulate(sys.argv[1], "holder", games=10**9, jobs=2, save="run")
except KeyboardInterrupt as stop:
    print(stop.result.games)
"""
    status, out, _ = interrupted(tmp_path, program, PIG)
    assert (status, int(out)) == (0, bs.load(tmp_path / "run").games)


STUCK = """
import boardsim as bs

@bs.strategy("yellowstone")
def endless(view, move):
    total = 0.0
    while view.turns >= {turn}:
        total += 1.5 * move.cost + 0.1 * total
    return total - move.cost
"""
ONCE_BUSY = """
import threading, time, boardsim.cli, boardsim.compiler.interrupts as interrupts

def announce(busy):
    while not busy():
        time.sleep(0.02)
    pathlib.Path("playing").touch()

def for_a_while(plays, playing=interrupts.Watch.playing):
    def noting(watch, *arguments):
        plays.append(time.monotonic())
        return playing(watch, *arguments)

    interrupts.Watch.playing = noting
    return lambda: plays and time.monotonic() > plays[-1] + 1 and not compiling()

def compiling():
    frames = [each for frame in sys._current_frames().values() for each, _ in traceback.walk_stack(frame)]
    return any(each.f_code.co_name == "load_or_compile" for each in frames)

import traceback
Totals.__add__ = add
threading.Thread(target=announce, args=[{busy}], daemon=True).start()
boardsim.cli.main()
"""


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("line", "turn"),
    [
        ("replay yellowstone stuck.py", 0),
        ("replay yellowstone stuck.py --rule end_score=900", 300),
        ("run yellowstone stuck.py --rule end_score=900", 300),
        (f"advise {ROOT / 'docs/examples/position.toml'} --base stuck.py --rule end_score=900", 300),
    ],
)
def test_ctrl_c_names_a_strategy_that_is_stuck(tmp_path, line, turn):
    (tmp_path / "stuck.py").write_text(STUCK.format(turn=turn))
    status, _, err = interrupted(tmp_path, ONCE_BUSY.format(busy="for_a_while([])"), *line.split())
    assert (status, len(err)) == (130, 2), err
    assert "The strategy endless seemed stuck" in err[0]


@posix
def test_ctrl_c_stops_a_compile(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    status, _, err = interrupted(tmp_path, ONCE_BUSY.format(busy="compiling"), "replay", "parks", "random")
    assert (status, err) == (130, ["Stopped."])
    assert len(list(tmp_path.glob("cache/*"))) < 3
