"""Whole commands: start-up, the first compile, and how time and memory grow with the number of games."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POSITION = Path(__file__).parent.parent / "docs" / "examples" / "position.toml"
CALLS_MASTER = """
import boardsim as bs
from boardsim.games import parks

@bs.strategy("parks")
def mine(view, moves, scores):
    parks.master(view, moves, scores)
    for index, move in enumerate(moves):
        scores[index] += 0.1 * move.points
"""
GROWING = {
    "run yellowstone cautious": 50_000,
    "run yellowstone cautious --save DIR": 50_000,
    "ask yellowstone stack": 20_000,
    "ask yellowstone comebacks": 200,
    "explain yellowstone recycler cautious": 3000,
    "learn yellowstone --out FILE.npz": 3000,
}


def measure(line: str, cache: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    started = time.perf_counter()
    environment = os.environ | {"BOARDSIM_CACHE": cache, "TMPDIR": cache}
    command = [sys.executable, "-m", "boardsim", *line.split()]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"boardsim {line} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(folder: str) -> None:
    print("| Command | Seconds |\n|---|--:|")
    print(f"| `--help` | {min(measure('--help', folder)[0] for _ in range(3)):.2f} |")
    for line in ("run yellowstone cautious --games 1000", "run parks balanced --games 1000"):
        print(f"| `{line}`, first time | {measure(line, folder)[0]:.1f} |")
        print(f"| The same again | {measure(line, folder)[0]:.1f} |", flush=True)
    mine = Path(folder, "mine.py")
    mine.write_text(CALLS_MASTER, encoding="utf-8")
    measure("run parks master balanced --games 3", folder)
    seconds, _ = measure(f"run parks {mine} balanced --games 3", folder)
    print(f"| The first time for a strategy of your own that calls PARKS's `master` | {seconds:.1f} |")
    measure(f"advise {POSITION} --rollouts 1", folder)
    print(f"| `advise docs/examples/position.toml` | {measure(f'advise {POSITION}', folder)[0]:.1f} |")

    print("\n| Command | Games | Once | Ten times the games | Time | Memory |\n|---|--:|--:|--:|--:|--:|")
    for name, games in GROWING.items():
        line = name.replace("DIR", f"{folder}/{{0}}").replace("FILE", f"{folder}/FILE") + " --games {0}"
        measure(line.format(100), folder)
        short, long = (measure(line.format(each), folder) for each in (games, 10 * games))
        runs = " | ".join(f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in (short, long))
        print(f"| `{name}` | {games:,} | {runs} | {long[0] / short[0]:.1f}× | {long[1] / short[1]:.2f}× |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
