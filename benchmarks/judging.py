"""How long the judge takes on every core, once compiled: for a verdict, for `advise` and for a review."""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import boardsim as bs

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from web_support import record_of

BASELINES = {"yellowstone": "cautious", "parks": "balanced"}
REVIEWS = 3


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def decisions(game: str, seed: int) -> list:
    """Returns seat 1's decisions in a game of the baseline. Each deal is used once, as the judge keeps its verdicts."""
    positions = bs.replay(game, BASELINES[game], seed=seed).positions[:-1]
    return [here for here in positions if here.to_move == 1 and len(here.moves()) > 1]


def review_seconds(game: str, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        record_of(game, seed=seed, choose=lambda here, _: here.choose(BASELINES[game])).write(path)
        return seconds_of(partial(bs.review, path))


if __name__ == "__main__":
    print("| Game | A verdict, s | `advise`, s | A review, s |\n|---|--:|--:|--:|")
    for name in BASELINES:
        bs.advise(decisions(name, 100)[8])  # which compiles
        verdicts = [seconds_of(partial(here.grade, here.moves()[0])) for here in decisions(name, 101)]
        advice = [seconds_of(partial(bs.advise, here)) for here in decisions(name, 102)[::8]]
        reviews = [review_seconds(name, seed) for seed in range(REVIEWS)]
        cells = [f"{median(times):.2f}, at most {max(times):.2f}" for times in (verdicts, advice, reviews)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
