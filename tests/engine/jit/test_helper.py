"""The second process that shares the compiling."""

import itertools
import sys

import joblib
import pytest
from toys import HARBOR

import boardsim as bs
from boardsim.engine.jit import helper
from boardsim.engine.play import machine

NUMBERS = itertools.count()


@pytest.fixture
def helpers_started(monkeypatch):
    """Runs a call on a game that has long rules, and has never been compiled."""
    started, compile_function = [], machine.compile_function

    def as_if_new(function, arguments, announce):
        announce()
        return compile_function(function, arguments)

    monkeypatch.setattr(machine, "compile_function", as_if_new)
    monkeypatch.setattr(machine, "has_long_rules", lambda game: True)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    monkeypatch.setattr(helper.subprocess, "Popen", lambda command, **_: started.append(command))

    def run(call):
        call(bs.kit.variant(HARBOR, name=f"harbor_{next(NUMBERS)}"))
        return len(started)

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
