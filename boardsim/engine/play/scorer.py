"""The function through which the driver calls a strategy, as machine code or in Python."""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.machine_code import INTERPRETING, Callback, compile_function, needs_compiling
from boardsim.compiler.primitives import address_of, local_copy, recast, unpack
from boardsim.compiler.records import Record, new
from boardsim.engine.model.layout import Layout, struct
from boardsim.engine.model.strategy import Strategy
from boardsim.engine.play.compile_notice import announce_compiling
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.lookahead import may_look_ahead, show_moves, strategy_tools
from boardsim.engine.play.seated import Seated
from boardsim.errors import BoardsimError


class Scorer:
    """Wraps a strategy in the function that the driver calls, and compiles or interprets that."""

    def __init__(self, strategy: Strategy, layout: Layout, dependencies: Dependencies) -> None:
        self._strategy, self._layout = strategy, layout
        strategy_tools(layout)  # a game need not call it, but a strategy's other form needs `next_moves`
        self._parameter_type = struct(**{name: parameter.field for name, parameter in strategy.parameters.items()})
        asks_all = any(isinstance(value, Strategy) and value.needs_all_moves for value in dependencies.values)
        self._looks_ahead = may_look_ahead(dependencies) or asks_all
        self._remembers = any(
            isinstance(value, Strategy) and value.memory is not None for value in (strategy, *dependencies.values)
        )
        self.function = self._function(looks_ahead=self._looks_ahead)

    def compile(self) -> int:
        def announce() -> None:
            if sys.stderr and sys.stderr.isatty():
                announce_compiling(f"the strategy {self._strategy.name}")

        return compile_function(self.function, [driver_types(self._layout).slot, int], announce, guarded=True)

    def seat(self, address: int | None, *, keeps_state: bool = False) -> Seated:
        """Seats the strategy. Without the `address` of its machine code, it runs in Python."""
        strategy, parameters = self._strategy, new(self._parameter_type)
        for name, value in strategy.values.items():
            setattr(parameters, name, value)
        # In Python it can call more than its code shows.
        interpreter = _Interpreter(self._function(looks_ahead=True), self._layout, parameters)
        seated = Seated(strategy.label, address or interpreter.address(), parameters, interpreter.cause)
        seated.keeps_state, seated.record.ignores_view = keeps_state, _ignores_view(strategy.function.__code__)
        seated.record.shortlists, seated.record.sees_all = strategy.shortlists, self._remembers
        seated.calls_rules = self._looks_ahead or address is None
        seated.is_interpreted = address is None and not INTERPRETING
        return seated

    def _function(self, *, looks_ahead: bool) -> Callable[[Record, int], None]:
        """Returns a function of `(slot, parameters)` that has the strategy score the moves in a slot.

        The parameters reach it as data, so new values need no new code.
        A strategy gets copies of the moves. A look-ahead needs them in the slot; otherwise a local one costs nothing.
        """
        view_type, parameter_type = self._layout.view, self._parameter_type
        score = self._strategy.with_defaults(None)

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

        return score_all if self._strategy.scores_all else score_each


@lru_cache(maxsize=256)
def _ignores_view(code: CodeType) -> bool:
    """Says whether a function never mentions its first argument, so that the driver need not build a view for it."""
    mentions = (instruction.argval for instruction in dis.get_instructions(code))
    names = {
        name for value in mentions for name in (value if isinstance(value, tuple) else [value]) if isinstance(name, str)
    }
    return not names & {code.co_varnames[0], "locals", "vars"}


class _Interpreter:
    """Runs a strategy in Python: in place of machine code, or after it, to find the line that failed."""

    def __init__(self, score_moves: Callable[[Record, int], None], layout: Layout, parameters: Record) -> None:
        self._score_moves, self._slot_type, self._parameters = score_moves, driver_types(layout).slot, parameters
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

    def cause(self, slot: Record, error: Exception) -> BaseException:
        """Returns why the strategy failed on a slot. If that was in machine code, it is run again in Python."""
        if self._callback is None:
            self._run(address_of(slot), address_of(self._parameters))
            if needs_compiling(self._error):
                self._error = None
        if isinstance(self._error, KeyboardInterrupt):
            raise self._error
        if self._error is None and isinstance(error, FloatingPointError):
            return BoardsimError("it scored a move as NaN, or returned no score")
        return self._error or error
