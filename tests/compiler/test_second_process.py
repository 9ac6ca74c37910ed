"""The second process that shares the compiling."""

import itertools
import sys

import joblib
import pytest
from toys import HARBOR

import boardsim as bs
from boardsim.compiler import second_process
from boardsim.engine.play import compiled_game

NUMBERS = itertools.count()


@pytest.fixture
def helpers_started(monkeypatch):
    """Runs a call on a game that has never been compiled, as if a second process cost nothing to start."""
    started, compile_function = [], compiled_game.compile_function

    def as_if_new(function, arguments, announce):
        announce()
        return compile_function(function, arguments)

    monkeypatch.setattr(compiled_game, "compile_function", as_if_new)
    monkeypatch.setattr(compiled_game, "SECOND_PROCESS_START", 0)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    monkeypatch.setattr(second_process.subprocess, "Popen", lambda command, **_: started.append(command))

    def run(call):
        call(bs.kit.variant(HARBOR, name=f"harbor_{next(NUMBERS)}"))
        return min(len(started), 1)

    return run


@pytest.mark.parametrize(("jobs", "count"), [(None, 1), (2, 1), (1, 0), (-2, 0)])
@pytest.mark.parametrize("is_saved", [False, True])
def test_it_keeps_to_the_jobs(helpers_started, tmp_path, jobs, count, is_saved):
    save = tmp_path if is_saved else None
    assert helpers_started(lambda game: bs.simulate(game, "homebody", games=2, jobs=jobs, save=save)) == count


@pytest.mark.parametrize("executable", [None, ""])
def test_it_is_left_out_where_python_has_no_executable(helpers_started, monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    assert helpers_started(lambda game: bs.simulate(game, "homebody", games=2)) == 0
