"""What each departure from plain numba gains, in compiling and in playing: `python benchmarks/compiler.py`.

Each figure is the CPU time of a process without one trick, over that of a process with all of them. The two compile at
the same moment, and play in turns, so that the machine's drift is the same for both.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from numba.core.codegen import JITCodeLibrary
from numba.core.typed_passes import NativeLowering
from speed import BASELINES, TEN_LINES, spread

import boardsim as bs
from boardsim.compiler import build, numba_internals
from boardsim.engine.play import inlined_driver
from boardsim.games.parks.players import prospects, valuation
from boardsim.games.parks.rules.prices import five, shortfall
from boardsim.habits.lookup_tables import LookupTables

COMPILES = 3
TIMINGS = 9
GAMES = {"yellowstone": 15_000, "parks": 1500}  # in one timing


def without_one_optimization() -> None:
    build.Library = build.HelperLibrary = JITCodeLibrary


def without_short_records() -> None:
    build.LowerRecords = NativeLowering


def without_paused_collector() -> None:
    numba_internals._collector_paused = contextlib.nullcontext


def without_skipping_passes() -> None:
    build._needless_passes = lambda code: set()


def without_short_repr() -> None:
    others = [patch for patch in numba_internals._replacements() if patch[1] != "__repr__"]
    numba_internals._replacements = lambda: others


def without_inlined_driver() -> None:
    inlined_driver.MOST_LINKED_BYTES = 0


def without_lookup_tables() -> None:
    LookupTables.try_to_add = lambda self, habit_number, condition: False


def without_lanes() -> None:
    def one_park_at_a_time(parks, purse):
        best = second = 0.0
        if parks.arrivals == 0:
            return best, second
        for park in range(parks.count):
            rows = parks.prices
            price = five((rows[0, park], rows[1, park], rows[2, park], rows[3, park], rows[4, park]))
            short = shortfall(purse, price, parks.substitutes, parks.wildlife_worth)
            pull = parks.points[park] * parks.pulls[min(short, prospects.FARTHEST)]
            second = max(second, min(best, pull))
            best = max(best, pull)
        return best, second

    # As code of ours, so that it is compiled without the checks that users' code gets.
    names = globals() | {"__name__": prospects.__name__}
    valuation.best_two_pulls = type(one_park_at_a_time)(one_park_at_a_time.__code__, names)


class Trick(NamedTuple):
    leave_out: Callable[[], None]
    game: str
    strategy: str


TRICKS = {
    "one run of the optimizer": Trick(without_one_optimization, "parks", "balanced"),
    "short code for records": Trick(without_short_records, "parks", "balanced"),
    "a paused garbage collector": Trick(without_paused_collector, "parks", "balanced"),
    "skipping two passes": Trick(without_skipping_passes, "parks", "balanced"),
    "a short name for a record's type": Trick(without_short_repr, "parks", "balanced"),
    "`lanes`": Trick(without_lanes, "parks", "balanced"),
    "the inlined driver": Trick(without_inlined_driver, "yellowstone", "cautious"),
    "the habits' lookup tables": Trick(without_lookup_tables, "yellowstone", str(TEN_LINES / "yellowstone.toml")),
}


def serve(name: str, side: str) -> None:
    """Plays as many games as each line of standard input says, and prints the CPU time that they took."""
    trick = TRICKS[name]
    if side == "without":
        trick.leave_out()
    for line in sys.stdin:
        started = time.process_time()
        bs.simulate(trick.game, trick.strategy, players=BASELINES[trick.game][1], games=int(line), jobs=1)
        print(time.process_time() - started, flush=True)


@contextlib.contextmanager
def process_for(name: str, side: str) -> Iterator[subprocess.Popen]:
    """Gives a new process that serves one side of a pair, with an empty cache."""
    command, pipe = [sys.executable, __file__, name, side], subprocess.PIPE
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"BOARDSIM_CACHE": cache, "TMPDIR": cache}
        with subprocess.Popen(
            command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        ) as process:
            yield process


def seconds_for(games: int, *processes: subprocess.Popen) -> list[float]:
    for process in processes:
        print(games, file=process.stdin, flush=True)
    return [float(process.stdout.readline()) for process in processes]


def row_for(name: str) -> str:
    trick, compiling, playing = TRICKS[name], [], []
    for _ in range(COMPILES):
        with process_for(name, "with") as usual, process_for(name, "without") as other:
            with_it, without_it = seconds_for(1, usual, other)
            compiling.append(without_it / with_it)
            for _ in range(TIMINGS // COMPILES):
                (before,), (without_it,), (after,) = (
                    seconds_for(GAMES[trick.game], process) for process in (usual, other, usual)
                )
                playing.append(2 * without_it / (before + after))
    played = "ten habits" if Path(trick.strategy).suffix else trick.strategy
    return f"| {name} | {trick.game}: {played} | {spread(compiling)} | {spread(playing)} |"


if __name__ == "__main__":
    if len(sys.argv) > 1:
        serve(*sys.argv[1:])
    else:
        print("| Without | Measured on | Time to compile | Time to play |\n|---|---|--:|--:|")
        for trick_name in TRICKS:
            print(row_for(trick_name), flush=True)
