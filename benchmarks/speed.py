"""Playing speed through `simulate`, frame included, beside C and OpenSpiel measured in the same run."""

import importlib
import inspect
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import mean, median, quantiles

import joblib

import boardsim as bs
from boardsim.experiment.setting import Setting
from boardsim.habits.lines import each_left_out
from boardsim.habits.playbook import Playbook
from boardsim.habits.shared_games import SharedGames

SECONDS, PAIRS = 1.5, 7  # shorter timings would mostly measure the setting up of a call
C_GAMES = 15_000
BASELINES = {"yellowstone": ("cautious", 4), "parks": ("balanced", 3)}  # each with its player count
TEN_LINES = Path(__file__).with_name("ten_lines")
Timer = Callable[[], float]


def timer(play: Callable[[int], object], seconds: float = SECONDS, unit: float = 1.0) -> Timer:
    """Each call of the result plays for about `seconds`, and gives the plays a second, times `unit`."""
    count = 1

    def measure() -> float:
        nonlocal count
        while True:
            started = time.perf_counter()
            play(played := count)
            took = time.perf_counter() - started
            count = max(1, int(count * min(seconds / took, 30)))
            if took > seconds / 2:
                return unit * played / took

    play(count)
    return measure


def in_turn(first: Timer, *others: Timer) -> tuple[float, list[list[float]]]:
    """The median rate of `first`, and its ratio each time to the mean of each of `others` just before and just after.

    A shared machine's speed drifts within seconds, so only neighboring timings can be compared.
    """
    rates, between = [], [[each() for each in others]]
    for _ in range(PAIRS):
        rates.append(first())
        between.append([each() for each in others])
    ratios = [
        [rate / mean(pair) for rate, pair in zip(rates, pairwise(timings), strict=True)]
        for timings in zip(*between, strict=True)
    ]
    return median(rates), ratios


@contextmanager
def on_one_core() -> Iterator[None]:
    """Where the system allows it. Virtual cores differ in speed, and `simulate` plays on a thread of its own."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def spread(ratios: list[float]) -> str:
    if not ratios:
        return "skipped"
    low, middle, high = quantiles(ratios, method="inclusive")
    digits = 3 if middle < 0.2 else 2
    return f"{middle:.{digits}f}× ({low:.{digits}f} to {high:.{digits}f})"


def games(game: str, lineup: list[str], jobs: int = 1) -> Timer:
    return timer(lambda count: bs.simulate(game, lineup, players=BASELINES[game][1], games=count, jobs=jobs).frame)


def yardstick() -> Timer:
    """Player decisions a second in OpenSpiel's hearts, with its C++ random bots."""
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    def play_many(count: int) -> None:
        for seed in range(count):
            play(seed)

    decisions = sum(action.player >= 0 for seed in range(500) for action in play(seed).full_history()) / 500
    return timer(play_many, SECONDS / 5, decisions)


def c_baseline(folder: str) -> Timer | None:
    """Games a second of yellowstone.c. None without a compiler that takes it."""
    program, compiler = Path(folder, "yellowstone"), shutil.which("cc")
    source = Path(__file__).with_name("yellowstone.c")
    if compiler is None or subprocess.run([compiler, "-O3", "-march=native", source, "-o", program]).returncode:
        return None
    return lambda: float(subprocess.check_output([program, str(C_GAMES)]).split()[0])


def users_copy(game: str, name: str, folder: str) -> str:
    """The built-in strategy's source file, as a user's own."""
    strategy = getattr(importlib.import_module(f"boardsim.games.{game}"), name)
    path = Path(folder, f"my_{game}.py")
    path.write_text(Path(inspect.getfile(strategy.function)).read_text(encoding="utf-8"), encoding="utf-8")
    return f"{path}:{name}"


def race(game: str, file: str) -> tuple[Timer, Timer]:
    """Times a playbook beside each version of it that lacks one line: in shared games, and each alone."""
    setting = Setting.of(game, None, None, 0)
    whole = setting.player(file)
    drafts = [Playbook(whole.base, each) for each in (whole.habits, *each_left_out(whole.habits))]
    matches = [setting.match(each, whole.base) for each in drafts]
    shared = SharedGames(matches)
    return timer(lambda deals: shared.play(range(deals))), timer(
        lambda deals: [each.play(0, deals) for each in matches]
    )


def interpreted(game: str) -> float:
    command = [sys.executable, __file__, game]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))


def traced(game: str, name: str) -> float:
    measure = timer(lambda count: bs.trace(game, name, games=count))
    return median(measure() for _ in range(3))


def main(folder: str) -> None:
    cores, hearts, c = joblib.cpu_count(), yardstick(), c_baseline(folder)
    print(f"{platform.machine()}, {cores} cores, Python {platform.python_version()}")
    print(f"OpenSpiel: {median(hearts() for _ in range(PAIRS)):,.0f} decisions a second in hearts.")
    print(f"C: {median(c() for _ in range(PAIRS)):,.0f} games a second." if c else "C is skipped: no working `cc`.")
    print("\n| Table | Games/s, one core | Games to C's | Decisions to OpenSpiel's | All cores to one |")
    print("|---|--:|--:|--:|--:|")
    for game, (baseline, players) in BASELINES.items():
        for lineup in (["random"], [baseline], ["expert", baseline], ["master", baseline]):
            decisions = len(bs.trace(game, lineup, players=players, games=120)) / 120
            one = games(game, lineup)
            with on_one_core():
                rate, (to_hearts, *to_c) = in_turn(one, hearts, *([c] if c else []))
            _, (scalings,) = in_turn(games(game, lineup, cores), one)
            figures = [*map(spread, to_c or [[]]), spread([decisions * each for each in to_hearts]), spread(scalings)]
            print(f"| {game}: {' against '.join(lineup)} | {rate:,.0f} | {' | '.join(figures)} |", flush=True)

    print("\n| Table | A user's copy to the built-in | Games/s, interpreted | Games/s, traced |\n|---|--:|--:|--:|")
    for game, (baseline, _) in BASELINES.items():
        with on_one_core():
            _, (ratios,) = in_turn(games(game, [users_copy(game, baseline, folder)]), games(game, [baseline]))
        print(
            f"| {game}: {baseline} | {spread(ratios)} | {interpreted(game):.1f} | {traced(game, baseline):,.0f} |",
            flush=True,
        )

    print("\n| Game | Ten lines to the same in Python | A race's speed, with shared games to without |\n|---|--:|--:|")
    for game in BASELINES:
        as_file, in_python = str(TEN_LINES / f"{game}.toml"), f"{TEN_LINES / 'in_python.py'}:for_{game}"
        with on_one_core():
            _, (to_python,) = in_turn(games(game, [as_file]), games(game, [in_python]))
            _, (to_unshared,) = in_turn(*race(game, as_file))
        print(f"| {game} | {spread(to_python)} | {spread(to_unshared)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(games(sys.argv[1], [BASELINES[sys.argv[1]][0]])())
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(scratch)
