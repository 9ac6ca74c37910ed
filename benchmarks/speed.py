"""Playing speed through `simulate`, frame included, beside a yardstick measured in the same run."""

import importlib
import inspect
import os
import platform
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

SECONDS, PAIRS = 1.5, 11
BASELINES = {"yellowstone": ("cautious", 4), "parks": ("balanced", 3)}  # each with its player count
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


def in_turn(first: Timer, second: Timer) -> tuple[float, list[float]]:
    """The median rate of `first`, and its ratio each time to the mean of `second` just before and just after.

    A shared machine's speed drifts within seconds, so only neighboring timings can be compared.
    """
    rates, between = [], [second()]
    for _ in range(PAIRS):
        rates.append(first())
        between.append(second())
    return median(rates), [rate / mean(pair) for rate, pair in zip(rates, pairwise(between), strict=True)]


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
    low, middle, high = quantiles(ratios, method="inclusive")
    return f"{middle:.2f}× ({low:.2f} to {high:.2f})"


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
    return timer(play_many, SECONDS / 2, decisions)


def users_copy(game: str, name: str, folder: str) -> str:
    """The built-in strategy's source file, as a user's own."""
    strategy = getattr(importlib.import_module(f"boardsim.games.{game}"), name)
    path = Path(folder, f"my_{game}.py")
    path.write_text(Path(inspect.getfile(strategy.function)).read_text(encoding="utf-8"), encoding="utf-8")
    return f"{path}:{name}"


def interpreted(game: str) -> float:
    command = [sys.executable, __file__, game]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))


def main() -> None:
    cores = joblib.cpu_count()
    hearts = yardstick()
    print(f"{platform.machine()}, {cores} cores, Python {platform.python_version()}")
    print(f"Yardstick: {median(hearts() for _ in range(PAIRS)):,.0f} decisions a second in OpenSpiel's hearts.\n")
    print("| Table | Games/s, one core | Decisions to the yardstick's | Games/s, all cores | All cores to one |")
    print("|---|--:|--:|--:|--:|")
    for game, (baseline, players) in BASELINES.items():
        for lineup in (["random"], [baseline], ["expert", baseline]):
            decisions = len(bs.trace(game, lineup, players=players, games=600)) / 600
            one = games(game, lineup)
            with on_one_core():
                rate, ratios = in_turn(one, hearts)
            together, scalings = in_turn(games(game, lineup, cores), one)
            figures = f"{rate:,.0f} | {spread([decisions * each for each in ratios])} | {together:,.0f}"
            print(f"| {game}: {' against '.join(lineup)} | {figures} | {spread(scalings)} |", flush=True)

    print("\n| Table | A user's copy to the built-in | Games/s, interpreted |\n|---|--:|--:|")
    for game, (baseline, _) in BASELINES.items():
        with tempfile.TemporaryDirectory() as folder, on_one_core():
            _, ratios = in_turn(games(game, [users_copy(game, baseline, folder)]), games(game, [baseline]))
        print(f"| {game}: {baseline} | {spread(ratios)} | {interpreted(game):.1f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(games(sys.argv[1], [BASELINES[sys.argv[1]][0]])())
    else:
        main()
