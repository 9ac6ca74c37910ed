"""The private parts of numba that the compiler leans on. A renamed one would otherwise just stop applying."""

import gc
import secrets
from contextlib import closing
from functools import partial

import joblib
import numba
import pytest
from llvmlite.binding import newpassmanagers
from numba.core import bytecode, codegen, compiler
from support import PIG

import boardsim as bs
from boardsim.compiler import build, guards, lowering, numba_internals
from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.second_process import SecondProcess
from boardsim.engine.model.registry import find_game
from boardsim.engine.play import driver, inlined_driver

OVERRIDES = [
    (numba_internals.Library, {"_optimize_functions", "_optimize_final_module", "finalize"}),
    (numba_internals.HelperLibrary, {"finalize", "get_pointer_to_function", "codegen"}),
    (build._Widening, {"get_call_template", "get_overload"}),
    (build._pipeline(lowering.LowerRecords, is_helper=True), {"define_pipelines", "compile_extra"}),
    (lowering.RecordLowering, {"lower_expr", "lower_setitem", "incref", "decref", "delvar"}),
    (lowering.LowerRecords, {"lowering_class"}),
    (guards.RecursionGuard, {"lower_expr"}),
    (guards.GuardArithmetic, {"lowering_class"}),
    (guards.GuardRecursion, {"lowering_class"}),
]


@pytest.mark.parametrize(("ours", "names"), OVERRIDES, ids=lambda value: getattr(value, "__name__", ""))
def test_what_is_overridden_exists(ours, names):
    theirs = next(each for each in ours.__mro__ if each.__module__.startswith("numba."))
    assert [name for name in names if name not in vars(ours) or not hasattr(theirs, name)] == []


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (bytecode.FunctionIdentity, "_unique_ids"),
        (codegen.CodeLibrary, "_finalized"),
        (compiler.CompileResult, "_reduce"),
        (compiler.CompileResult, "_rebuild"),
        (compiler.CompileResult, "_find_referenced_environments"),
        (numba.njit(lambda: 0), "_can_compile"),
        (numba.njit(lambda: 0).targetctx, "_defns"),
        (numba.njit(lambda: 0).targetctx.codegen()._engine, "_ee"),
        (newpassmanagers.NewPassManager, "_dispose"),
    ],
)
def test_what_is_used_exists(owner, name):
    assert hasattr(owner, name)


def test_a_users_own_numba_code_meets_none_of_the_patches():
    def settings():
        return bytecode.FunctionIdentity._unique_ids, gc.isenabled()

    before = settings()
    with numba_internals.patched():
        assert all(patched != plain for patched, plain in zip(settings(), before, strict=True))
    bs.simulate(PIG, "holder", games=1)
    assert (settings(), gc.isenabled()) == (before, True)
    assert next(bytecode.FunctionIdentity._unique_ids) < 10**7


def test_llvms_optimizers_are_freed_only_while_boardsim_compiles(monkeypatch):
    """Once llvmlite frees them by itself, the first assertion fails, and that patch can go."""
    freed, dispose = [], newpassmanagers.NewPassManager._dispose
    monkeypatch.setattr(newpassmanagers.NewPassManager, "_dispose", lambda self: (freed.append(1), dispose(self)))
    newpassmanagers.ModulePassManager().close()
    assert not freed
    with numba_internals.patched():
        newpassmanagers.ModulePassManager().close()
        newpassmanagers.FunctionPassManager().close()
    assert len(freed) == 2


def test_linking_fails_loudly_if_the_driver_changes(monkeypatch):
    monkeypatch.setattr(driver, "advance", lambda routines, state, move: None)
    with pytest.raises(RuntimeError, match="no longer calls run_apply"):
        inlined_driver.batch_player(find_game(PIG))


def test_a_program_that_makes_many_strategies_keeps_few_of_their_helpers(monkeypatch):
    monkeypatch.setattr(build, "MOST_USERS_HELPERS", 2)
    salt = secrets.randbelow(10**6) / 10**6  # so that none is in the cache

    def holding_at(pot):
        def has_enough(view):
            return view.pot >= pot + salt

        return bs.strategy("pig")(lambda view, move: 1.0 * (move.roll != has_enough(view)))

    first = bs.simulate(PIG, holding_at(9), games=50).frame.score.tolist()
    for pot in range(10, 13):
        bs.simulate(PIG, holding_at(pot), games=1)
    gc.collect()
    assert len(build._users_helpers) == 2
    assert bs.simulate(PIG, holding_at(9), games=50).frame.score.tolist() == first


def test_a_helper_process_fills_the_cache(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    salt = secrets.randbelow(10**6)

    def mark(state):
        state.pot = salt

    job = mark, [find_game(PIG).layout.state]
    with closing(SecondProcess()) as helper:
        helper.start([partial(compile_function, *job)])
        helper.wait()
    compiled_here = []
    compile_function(*job, lambda: compiled_here.append(True))
    assert not compiled_here
