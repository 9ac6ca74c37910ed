"""Readies a strategy for the driver: compiled where numba can, interpreted where it cannot."""

import sys
import warnings
from collections.abc import Callable
from types import CodeType

import numpy as np

from boardsim.engine.compiler import INTERPRETING, Callback, compile_function
from boardsim.engine.diagnosis import compile_failure, run_failure
from boardsim.engine.game import Game
from boardsim.engine.layout import Layout
from boardsim.engine.lookahead import may_look_ahead, show_moves
from boardsim.engine.primitives import address_of, local_copy, recast, unpack
from boardsim.engine.reach import Reach
from boardsim.engine.records import Record, new
from boardsim.engine.strategy import Strategy
from boardsim.engine.vetting import ignores_view, refuse_notation, refuse_unseeded_chance
from boardsim.engine.workspace import PLAYER, workspace

_noticed: set[tuple[CodeType, str]] = set()
_refused: dict[str, str] = {}


class InterpretedWarning(UserWarning):
    """A strategy runs in Python, slowly, because numba cannot compile it."""


class Seated:
    """A player as the driver calls it. It owns the memory that `record` points to."""

    def __init__(
        self,
        address: int,
        parameters: Record,
        explain: Callable[[Record, Exception], str],
        abandon: Callable[[], None] = lambda: None,
    ) -> None:
        self.record = new(PLAYER)
        self.record.score_moves, self.record.parameters = address, address_of(parameters)
        self.parameters, self.abandon = parameters, abandon
        self.explain = explain
        """`explain(slot, error)` says why scoring the moves in `slot` failed."""


def prepare(strategy: Strategy, game: Game) -> Callable[[], Seated]:
    reach = strategy._reach()
    refuse_unseeded_chance(strategy.name, reach)
    refuse_notation(strategy.name, reach)
    fields = [(name, *parameter.field) for name, parameter in strategy._parameters.items()]
    parameter_type = np.dtype(fields, align=True)
    address = _compile(strategy, _scorer(strategy, game.layout, parameter_type, may_look_ahead(reach)), game.layout)
    in_python = _scorer(strategy, game.layout, parameter_type, True)  # which can call more than its code shows

    def seat() -> Seated:
        parameters = new(parameter_type)
        for name, value in strategy.values.items():
            setattr(parameters, name, value)
        interpreter = _Interpreter(in_python, game.layout, parameters)
        seated = Seated(address or interpreter.address(), parameters, interpreter.explain)
        seated.record.ignores_view = ignores_view(strategy.function.__code__)
        return seated

    return seat


def _scorer(
    strategy: Strategy, layout: Layout, parameter_type: np.dtype, looks_ahead: bool
) -> Callable[[Record, int], None]:
    """What the driver calls. Parameters reach it as data, so new values need no new code.

    A strategy gets copies of the moves. A look-ahead needs them in the slot; otherwise a local one costs nothing.
    """
    view_type, score = layout.view, strategy._with_defaults(None)

    def score_each(slot: Record, parameters: int) -> None:
        view, values = recast(slot.state, view_type), unpack(recast(parameters, parameter_type))
        if looks_ahead:
            show_moves(slot)
        for index in range(slot.menu.count):
            move = slot.shown[index] if looks_ahead else local_copy(slot.menu.moves[index])
            slot.scores[index] = score(view, move, *values)

    def score_all(slot: Record, parameters: int) -> None:
        view, values = recast(slot.state, view_type), unpack(recast(parameters, parameter_type))
        scores = slot.scores[: slot.menu.count]
        for index in range(len(scores)):
            scores[index] = 0.0
        score(view, show_moves(slot), scores, *values)

    return score_all if strategy._scores_all else score_each


def _compile(strategy: Strategy, score_moves: Callable[[Record, int], None], layout: Layout) -> int | None:
    if INTERPRETING:
        return None
    digest = Reach(score_moves).digest
    if digest not in _refused:
        try:
            return compile_function(score_moves, [workspace(layout).slot, int], lambda: _announce(strategy))
        except Exception as error:  # numba refuses code with errors of many types
            _refused[digest] = compile_failure(error, strategy.function)
    if (key := (strategy.function.__code__, _refused[digest])) not in _noticed:
        _noticed.add(key)
        message = f"{strategy.name} runs interpreted, which is far slower: numba cannot compile {_refused[digest]}."
        warnings.warn(message, InterpretedWarning, stacklevel=2)
    return None


def _announce(strategy: Strategy) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"Compiling the strategy {strategy.name}.", file=sys.stderr, flush=True)


class _Interpreter:
    """Runs a strategy in Python: in place of machine code, or after it, to find the line that failed."""

    def __init__(self, score_moves: Callable[[Record, int], None], layout: Layout, parameters: Record) -> None:
        self._score_moves, self._slot_type, self._parameters = score_moves, workspace(layout).slot, parameters
        self._callback: Callback | None = None
        self._error: BaseException | None = None

    def address(self) -> int:
        self._callback = Callback(self._run)
        return self._callback.address

    def _run(self, slot_address: int, parameters: int) -> None:
        slot = recast(slot_address, self._slot_type)
        try:
            self._score_moves(slot, parameters)
        except BaseException as error:  # it cannot cross machine code, so a NaN stops the driver in its place
            self._error = error
            slot.scores[0] = np.nan

    def explain(self, slot: Record, error: Exception) -> str:
        if self._callback is None:
            self._run(address_of(slot), address_of(self._parameters))
        if isinstance(self._error, KeyboardInterrupt):
            raise self._error
        if self._error is None and isinstance(error, FloatingPointError):
            return "it scored a move as NaN, or returned no score"
        return run_failure(self._error or error)
