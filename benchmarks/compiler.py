"""What each of the compiler's optional changes to numba saves on a first compile: `python benchmarks/compiler.py`."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from numba.core.codegen import JITCodeLibrary
from numba.core.typed_passes import NativeLowering

from boardsim.compiler import build, numba_internals
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.compiled_game import compiled_game

ROUNDS = 3
WITHOUT = {
    "nothing": lambda: None,
    "optimizing a rule and its helpers once, together": lambda: vars(build).update(
        Unbuilt=JITCodeLibrary, Library=JITCodeLibrary
    ),
    "short code for records": lambda: setattr(build, "LowerRecords", NativeLowering),
    "skipping passes that our code does not need": lambda: setattr(build, "_needless_passes", lambda code: set()),
    "pausing the garbage collector": lambda: setattr(numba_internals, "_collector_paused", contextlib.nullcontext),
}


def compile_seconds(without: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"BOARDSIM_CACHE": cache, "TMPDIR": cache, "LOKY_MAX_CPU_COUNT": "1"}  # no helper
        line = [sys.executable, __file__, without]
        return float(subprocess.check_output(line, env=environment, stderr=subprocess.DEVNULL))


def main() -> None:
    rounds = [{name: compile_seconds(name) for name in WITHOUT} for _ in range(ROUNDS)]
    print("| Without | CPU time to compile PARKS |\n|---|--:|")
    for name in list(WITHOUT)[1:]:
        print(f"| {name} | {median(each[name] / each['nothing'] for each in rounds):.2f}× |")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        WITHOUT[sys.argv[1]]()
        game, started = find_game("parks"), time.process_time()
        compiled_game(game).routines  # noqa: B018
        print(time.process_time() - started)
    else:
        main()
