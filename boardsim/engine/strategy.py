"""Strategies: functions that score moves, with their parameters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from types import FunctionType
from typing import Any, Self

import numpy as np

from boardsim.engine.calling import other_form
from boardsim.engine.packing import Portable
from boardsim.engine.parameters import Parameter, read_parameter, signature_of, spell
from boardsim.engine.places import follow_package_of
from boardsim.engine.reach import Reach, positional, source_function
from boardsim.engine.records import Records, as_array
from boardsim.engine.workspace import layout_of
from boardsim.errors import BoardsimError, unknown


class Player(Portable, ABC):
    """Whatever can take a seat: a strategy, or a search over one."""

    game: str
    name: str
    summary = ""
    """One line on how it plays."""
    _parameters: Mapping[str, Parameter]
    _bound: Mapping[str, Any]
    """The values that were set, as opposed to the defaults."""

    _can_be_replayed = True
    """`replay` can be given this player."""

    @property
    def values(self) -> dict[str, Any]:
        return {name: self._bound.get(name, parameter.default) for name, parameter in self._parameters.items()}

    def _bind(self, values: Mapping[str, Any]) -> Self:
        for name in values:
            if name not in self._parameters:
                raise unknown(f"parameter of {self.name}:", name, self._parameters)
        merged = {**self._bound, **{name: self._parameters[name].check(values[name], self.name) for name in values}}
        twin = copy(self)
        twin._bound = {name: merged[name] for name in self._parameters if name in merged}
        return twin

    @property
    @abstractmethod
    def label(self) -> str:
        """The name in results."""

    @abstractmethod
    def __str__(self) -> str:
        """The string that gives this player again."""

    @abstractmethod
    def _reach(self) -> Reach:
        """All the code and values that decide its play."""

    def _is_named_by_str(self, built_in: Sequence["Strategy"]) -> bool:
        """Its string would find it from the command line, which one that was made in a notebook cannot be."""
        return False

    def __repr__(self) -> str:
        return f"<strategy {self.label}>"


class Strategy(Player):
    """Call it with `(view, move)` or `(view, moves, scores)`, or with keywords alone for a copy with those values."""

    def __init__(self, game: str, function: FunctionType) -> None:
        self.game, self.function, self.name = game, function, function.__name__
        self.__doc__, self.__name__ = function.__doc__, function.__name__
        self._file: str | None = None  # set when a strategy string named it by its file
        self._bound, self.summary = {}, (function.__doc__ or "").strip().partition("\n")[0]
        follow_package_of(function)
        declared = list(signature_of(function).parameters.values())
        required = [each for each in declared if each.default is each.empty]
        if len(required) not in (2, 3) or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in required):
            raise BoardsimError(
                f"{self.name} must take (view, move) or (view, moves, scores), and a default for every other argument."
            )
        self._scores_all = len(required) == 3
        self._parameters = {each.name: read_parameter(function, each) for each in declared[len(required) :]}

    def __call__(self, *args: Any, **values: Any) -> Any:
        if not args:
            return self._bind(values)
        if len(args) < 2 or isinstance(args[1], Records | list | tuple) == self._scores_all:
            return self._bound_function(*args, **values)
        view, moves, *rest = args
        return self._other_form(as_array(view).dtype)(view, getattr(moves, "_record", moves), *rest, **values)

    def _other_form(self, view_or_slot: np.dtype) -> FunctionType:
        return other_form(self._with_defaults(tuple(self.values.values())), self._scores_all, layout_of(view_or_slot))

    @property
    def _bound_function(self) -> FunctionType:
        """The function with the bound values for defaults: what runs when another strategy calls this one."""
        return self._with_defaults(tuple(self.values.values()))

    def _with_defaults(self, defaults: tuple[Any, ...] | None) -> FunctionType:
        source = self.function
        return FunctionType(positional(source.__code__), source.__globals__, self.name, defaults, source.__closure__)

    @property
    def label(self) -> str:
        return self._spell(self.name, lambda value: f"#{Reach(value).digest[:6]}" if np.ndim(value) else spell(value))

    def __str__(self) -> str:
        return self._spell(f"{self._file}:{self.name}" if self._file else self.name, spell)

    def _spell(self, name: str, write: Callable[[Any], str]) -> str:
        arguments = ", ".join(f"{key}={write(value)}" for key, value in self._bound.items())
        return f"{name}({arguments})" if arguments else name

    def _reach(self) -> Reach:
        return Reach(self._bound_function)

    def _is_named_by_str(self, built_in: Sequence["Strategy"]) -> bool:
        return bool(self._file) or any(each.function is self.function for each in built_in)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        follow_package_of(self.function)


def strategy(game: str) -> Callable[[Callable[..., Any]], Strategy]:
    """Make a function a strategy for `game`.

    It takes `(view, move)` and returns that move's score, or takes `(view, moves, scores)` and fills in every
    move's. The highest score is played. Its keyword defaults are its parameters.
    """
    if not isinstance(game, str):
        raise BoardsimError('Name the game that the strategy is for: @strategy("GAME").')

    def decorate(function: Callable[..., Any]) -> Strategy:
        function = source_function(function) or function
        if not isinstance(function, FunctionType):
            raise BoardsimError(f"A strategy must be a plain function, not {type(function).__name__}.")
        return Strategy(game.strip().lower(), function)

    return decorate
