"""Converts between a strategy's forms: scoring one move or all, and with its memory or without."""

import math
from collections.abc import Callable
from types import FunctionType

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.primitives import COPIED_VIEW, alone, local_record, recast, same
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.memory import recall

# These are text because numba needs each parameter under its own name.
_ONE_OF_ALL = """
def strategy(_view, _move, {parameters}):
    _moves = _next_moves(_view)
    _scores = _zeros(len(_moves))
    _score(_view, _moves, _scores, {parameters})
    return _scores[_index_of(_moves, _move)]
"""
_ONE_ALONE = """
def strategy(_view, _move, {parameters}):
    _scores = _local_record(_ONE_SCORE).scores[:]
    _score(_view, _alone(_move), _scores, {parameters})
    return _scores[0]
"""
_ALL_ONE_BY_ONE = """
def strategy(_view, _moves, _scores, {parameters}):
    for _index in range(len(_moves)):
        _scores[_index] = _score(_view, _moves[_index], {parameters})
"""
_WITH_MEMORY = """
def strategy(_view, {moves}, {parameters}):
    return _score(_view, {moves}, _recast(_recall(_view, _KEY, _WORDS), _FIELDS), {parameters})
"""
_ONE_SCORE = np.dtype([("scores", float, (1,))], align=True)

# By the identity of a view's type, as two games' views can be equal where their moves are not.
_move_listers: dict[int, tuple[np.dtype, Callable[[Record], Records]]] = {}


def moves_are_listed_by(next_moves: Callable[[Record], Records], view_or_slot: np.dtype) -> None:
    """Notes the `next_moves` of the game that has this type of view or slot, for `other_form` to find."""
    _move_listers[id(view_or_slot)] = view_or_slot, next_moves


def other_form(
    function: FunctionType, view_or_slot: np.dtype, *, scores_all: bool, needs_all_moves: bool
) -> FunctionType:
    """Adapts a function that scores one move to score all, or the reverse.

    It must have a default for each parameter, and no keyword-only ones.
    """
    code = function.__code__
    parameters = ", ".join(code.co_varnames[3 if scores_all else 2 : code.co_argcount])
    if needs_all_moves:
        form = _ONE_OF_ALL
    elif scores_all:
        form = _ONE_ALONE
    else:
        form = _ALL_ONE_BY_ONE
    names = {"__name__": __name__, "_score": function, "_zeros": np.zeros, "_index_of": _index_of, "_alone": alone}
    names |= {"_local_record": local_record, "_ONE_SCORE": _ONE_SCORE}
    if needs_all_moves:
        if id(view_or_slot) not in _move_listers:
            raise ValueError(COPIED_VIEW)
        names["_next_moves"] = _move_listers[id(view_or_slot)][1]
    return _defined(form.format(parameters=parameters), names, function.__defaults__)


def with_memory(function: FunctionType, fields: np.dtype, *, scores_all: bool) -> FunctionType:
    """Adapts a function that takes its memory after the moves, to one that fetches it from the view's seat."""
    code, moves = function.__code__, "_moves, _scores" if scores_all else "_move"
    parameters = ", ".join(code.co_varnames[4 if scores_all else 3 : code.co_argcount])
    key = int(Dependencies(code, fields).digest[:14], 16)
    names = {"__name__": __name__, "_score": function, "_recast": recast, "_recall": recall, "_FIELDS": fields}
    names |= {"_KEY": key, "_WORDS": math.ceil(fields.itemsize / 8)}
    return _defined(_WITH_MEMORY.format(moves=moves, parameters=parameters), names, function.__defaults__)


def _defined(source: str, names: dict[str, object], defaults: tuple[object, ...] | None) -> FunctionType:
    """Runs the source of an adapter with `names` for its globals, and returns the function that it defines."""
    exec(compile(source, __file__, "exec"), names)
    adapter = names["strategy"]
    assert isinstance(adapter, FunctionType)
    adapter.__defaults__ = defaults
    return adapter


def _index_of(moves: Records, move: Record) -> int:
    for index in range(len(moves)):
        if same(moves[index], move):
            return index
    raise ValueError("a strategy was asked about a move that does not belong to that view")
