"""Playing speed through `simulate`, frame included, beside a yardstick measured in the same run."""

import importlib
import inspect
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import joblib

import boardsim as bs

SECONDS, REPEATS = 2.0, 3
TABLES = {"yellowstone": ("cautious", 4), "parks": ("balanced", 3)}


def rate(play: Callable[[int], object], count: int = 12) -> float:
    """Plays a second: the best of a few runs of about SECONDS each, since other work can only slow one down."""
    play(count)
    rates: list[float] = []
    while len(rates) < REPEATS:
        started = time.perf_counter()
        play(count)
        seconds = time.perf_counter() - started
        rates += [count / seconds] * (seconds > SECONDS / 2)
        count = max(1, int(count * min(SECONDS / seconds, 30)))
    return max(rates)


def games_per_second(game: str, lineup: list[Any], jobs: int, count: int = 12) -> float:
    return rate(lambda games: bs.simulate(game, lineup, players=TABLES[game][1], games=games, jobs=jobs).frame, count)


def yardstick() -> float:
    """Player decisions a second in OpenSpiel's hearts, with its C++ random bots."""
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play(seed: int) -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    def play_many(games: int) -> None:
        for seed in range(games):
            play(seed)

    decisions = sum(action.player >= 0 for seed in range(500) for action in play(seed).full_history()) / 500
    return decisions * rate(play_many)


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
    cores, hearts = joblib.cpu_count(), yardstick()
    print(f"{platform.machine()}, {cores} cores, Python {platform.python_version()}")
    print(f"Yardstick: OpenSpiel's hearts makes {hearts:,.0f} decisions a second on one core.\n")
    print("| Table | Games/s, one core | Games/s, all cores | Scaling | Decisions/s, one core | To the yardstick |")
    print("|---|--:|--:|--:|--:|--:|")
    for game, (baseline, players) in TABLES.items():
        with tempfile.TemporaryDirectory() as folder:
            lineups = {
                "random": ["random"],
                baseline: [baseline],
                f"a user's copy of {baseline}": [users_copy(game, baseline, folder)],
            }
            for name, lineup in (lineups | {f"expert against {baseline}": ["expert", baseline]}).items():
                one, every = (games_per_second(game, lineup, jobs) for jobs in (1, cores))
                decisions = one * len(bs.trace(game, lineup, players=players, games=300)) / 300
                figures = (
                    f"{one:,.0f} | {every:,.0f} | {every / one:.2f}× | {decisions:,.0f} | {decisions / hearts:.2f}×"
                )
                print(f"| {game}: {name} | {figures} |", flush=True)
        print(f"| {game}: {baseline}, interpreted | {interpreted(game):.1f} | | | | |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        SECONDS, REPEATS = 1.0, 1
        print(games_per_second(sys.argv[1], [TABLES[sys.argv[1]][0]], 1, count=1))
    else:
        main()
