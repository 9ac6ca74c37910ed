"""Whole commands: start-up, the first compile, and how time and memory grow with the number of games."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POSITION = Path(__file__).parent.parent / "docs" / "examples" / "position.toml"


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
    measure(f"advise {POSITION} --rollouts 1", folder)
    print(f"| `advise docs/examples/position.toml` | {measure(f'advise {POSITION}', folder)[0]:.1f} |")

    print("\n| `run yellowstone cautious` | 100,000 games | 1,000,000 games | Time | Memory |\n|---|--:|--:|--:|--:|")
    for name, flag in (("Without `--save`", ""), ("With `--save`", f"--save {folder}/{{}}")):
        short, long = (
            measure(f"run yellowstone cautious --games {n} {flag.format(n)}", folder) for n in (10**5, 10**6)
        )
        runs = " | ".join(f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in (short, long))
        print(f"| {name} | {runs} | {long[0] / short[0]:.1f}× | {long[1] / short[1]:.2f}× |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
