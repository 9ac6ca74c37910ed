"""Compiling across processes. The small game Pig keeps these quick."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import PIG, python

PROGRAM = """
import boardsim as bs
from boardsim.games.yellowstone import eager

@bs.strategy("yellowstone")
def mine(view, move):
    return eager(view, move, 2)

frames = [bs.simulate("yellowstone", [each, "random"], games=200, jobs=2).frame for each in (mine, "eager(max_cost=2)")]
print(list(frames[0].score) == list(frames[1].score))
"""
STRICT = "-W", "error::UserWarning"  # so that falling back to the interpreter fails


@pytest.mark.slow
def test_a_strategy_from_standard_input_runs_compiled():
    assert python(*STRICT, "-", stdin=PROGRAM).stdout == "True\n"


@pytest.mark.slow
def test_a_strategy_from_a_cell_without_a_file_runs_compiled():
    assert python(*STRICT, "-c", f"exec(compile({PROGRAM!r}, '<cell 3>', 'exec'))").stdout == "True\n"


def run_pig(folder, **environment):
    arguments = "-B", "-m", "boardsim", "run", folder / "pig.py", "holder", "--games", 200, "--json"
    done = python(*arguments, **{"BOARDSIM_CACHE": folder / "cache"} | environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["strategies"][0]["mean_score"], "Compiling" in done.stderr


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    """Pig with its die in a second file, compiled by two processes at once."""
    folder = tmp_path_factory.mktemp("pig")

    source = Path(PIG).read_text().replace("1 + random_below(state, 6)", "dice.roll(state)")
    (folder / "pig.py").write_text(source.replace("import pydantic", "import dice\nimport pydantic"))
    (folder / "dice.py").write_text(
        "from boardsim.kit import *\ndef roll(state):\n    return 1 + random_below(state, 6)\n"
    )
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(run_pig, [folder, folder])
    assert first[0] == second[0]
    assert first[1] or second[1]
    return folder, first[0]


@pytest.mark.slow
def test_the_cache_is_reused_and_never_stale(warm, tmp_path):
    folder, score = shutil.copytree(warm[0], tmp_path / "copy"), warm[1]
    assert run_pig(folder) == (score, False)
    (folder / "dice.py").write_text((folder / "dice.py").read_text().replace("1 + random_below(state, 6)", "5"))
    assert run_pig(folder) == (90, True)  # five turns of 20 against four


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again(warm, tmp_path):
    folder, score = shutil.copytree(warm[0], tmp_path / "copy"), warm[1]
    for index, path in enumerate(sorted((folder / "cache").iterdir())):
        content = path.read_bytes()
        path.write_bytes([b"", content[:500], content[:900] + b"?" + content[901:]][index % 3])
    assert run_pig(folder, TMPDIR=tmp_path) == (score, True)


def test_the_interpreted_engine_plays_the_same_games():
    arguments = "-m", "boardsim", "run", "yellowstone", "eager", "random", "cautious", "--games", 3, "--json"
    assert python(*arguments, NUMBA_DISABLE_JIT=1).stdout == python(*arguments).stdout != ""
