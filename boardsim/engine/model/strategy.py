"""Strategies: functions that score moves, with their parameters."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from enum import IntEnum, auto
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

import numpy as np

from boardsim.compiler.code_origin import follow_package_of
from boardsim.compiler.dependencies import Callee, Dependencies, positional, source_function
from boardsim.compiler.pickling import Portable
from boardsim.compiler.records import Records, as_array
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.parameters import Parameter, Value, read_parameter, signature_of, spell
from boardsim.engine.model.strategy_adapters import other_form
from boardsim.errors import BoardsimError, unknown

AnyPlayer = TypeVar("AnyPlayer", bound="Player")


class Origin(IntEnum):
    """How a user could seat a player again, from the easiest way to none."""

    STRING = auto()  # by its string, also on the command line
    PYTHON = auto()  # only as the object, as with one from a notebook
    INTERNAL = auto()


class Schooling(NamedTuple):
    """What a strategy was learned for: a game, and for each of its rule sets the options that were changed."""

    game: str
    rules: Sequence[Mapping[str, object]]


class Player(Portable, ABC):
    """Whatever can take a seat: a strategy, or something that is built on one.

    Users hold these, so all that is not promised to them has an underscore. The functions below are its interface
    for the rest of boardsim, and `seating.prepare` readies each kind for a game.
    """

    game: str
    name: str
    summary = ""
    """One line on how it plays."""
    _parameters: Mapping[str, Parameter] = {}
    _bound: Mapping[str, Value] = {}
    _base: "Player | None" = None
    _cost: float | None = None
    _schooling: Schooling | None = None

    @property
    def values(self) -> dict[str, Any]:
        return {name: self._bound.get(name, parameter.default) for name, parameter in self._parameters.items()}

    @property
    @abstractmethod
    def label(self) -> str:
        """The name in results."""

    @abstractmethod
    def __str__(self) -> str:
        """The string that gives this player again."""

    @abstractmethod
    def _roots(self) -> tuple[object, ...]:
        """The code and the values that decide its play."""

    @abstractmethod
    def _origin(self, built_in: Sequence["Strategy"]) -> Origin: ...

    def _leans_on(self) -> list["Player"]:
        return [self._base] if self._base else []

    def _effort(self) -> float:
        """How many times it consults those that it leans on, for each decision."""
        return 1.0

    def __repr__(self) -> str:
        return f"<strategy {self.label}>"


def parameters_of(player: Player) -> Mapping[str, Parameter]:
    return player._parameters


def bound_values(player: Player) -> Mapping[str, Value]:
    """The values that were set, as opposed to the defaults."""
    return player._bound


def bind(player: AnyPlayer, values: Mapping[str, object]) -> AnyPlayer:
    """A copy with these values."""
    parameters = player._parameters
    for name in values:
        if name not in parameters:
            raise unknown(f"parameter of {player.name}:", name, parameters)
    merged = {**player._bound, **{name: parameters[name].check(values[name], player.name) for name in values}}
    twin = copy(player)
    twin._bound = {name: merged[name] for name in parameters if name in merged}
    return twin


def base_of(player: Player) -> Player | None:
    """The player that it is built on, as a playbook is."""
    return player._base


def python_files(player: Player) -> list[Path]:
    """The file that a strategy string named for it, or for the strategy that it is built on."""
    if isinstance(player, Strategy):
        return [Path(player._file)] if player._file else []
    return python_files(player._base) if player._base else []


def cost_of(player: Player) -> float:
    """How many times as long as the baseline it thinks."""
    return player._cost or player._effort() * max(map(cost_of, player._leans_on()), default=1.0)


def schooled_in(player: Player) -> list[tuple[str, Schooling]]:
    """The learned strategies that it is or leans on, each with what it was learned for."""
    if player._schooling:
        return [(player.name, player._schooling)]
    return [found for each in player._leans_on() for found in schooled_in(each)]


def roots_of(player: Player) -> tuple[object, ...]:
    return player._roots()


def reach_of(player: Player) -> Dependencies:
    """All the code and values that decide its play."""
    return remembered(("reach", player), lambda: Dependencies(*player._roots()))


def origin_of(player: Player, built_in: Sequence["Strategy"]) -> Origin:
    return player._origin(built_in)


class Strategy(Player, Callee):
    """Call it with `(view, move)` or `(view, moves, scores)`, or with keywords alone for a copy with those values."""

    def __init__(self, game: str, function: FunctionType) -> None:
        self.game, self.function, self.name = game, function, function.__name__
        self.__doc__, self.__name__ = function.__doc__, function.__name__
        self._file: str | None = None  # set when a strategy string named it by its file
        self.summary = (function.__doc__ or "").strip().partition("\n")[0]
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
            return bind(self, values)
        if len(args) < 2 or isinstance(args[1], Records | list | tuple) == self._scores_all:
            return self._function()(*args, **values)
        return self._other_form(as_array(args[0]).dtype)(*args, **values)

    def _function(self) -> FunctionType:
        """The function with the bound values for defaults: what runs when another strategy calls this one."""
        return with_defaults(self, tuple(self.values.values()))

    def _other_form(self, view_or_slot: np.dtype) -> FunctionType:
        return other_form(self._function(), self._scores_all, view_or_slot)

    @property
    def label(self) -> str:
        return self._spell(
            self.name, lambda value: f"#{Dependencies(value).digest[:6]}" if np.ndim(value) else spell(value)
        )

    def __str__(self) -> str:
        return self._spell(f"{self._file}:{self.name}" if self._file else self.name, spell)

    def _spell(self, name: str, write: Callable[[Value], str]) -> str:
        arguments = ", ".join(f"{key}={write(value)}" for key, value in self._bound.items())
        return f"{name}({arguments})" if arguments else name

    def _roots(self) -> tuple[object, ...]:
        return (self._function(),)

    def _leans_on(self) -> list[Player]:
        """The reach goes to any depth, so those that declare nothing have nothing to add."""
        called = {each for each in reach_of(self).values if isinstance(each, Strategy)}
        return [each for each in called if each._cost]

    def _origin(self, built_in: Sequence["Strategy"]) -> Origin:
        is_built_in = any(each.function is self.function for each in built_in)
        return Origin.STRING if self._file or is_built_in else Origin.PYTHON

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        follow_package_of(self.function)


def scores_all(strategy: Strategy) -> bool:
    """It takes `(view, moves, scores)`."""
    return strategy._scores_all


def with_defaults(strategy: Strategy, defaults: tuple[Value, ...] | None) -> FunctionType:
    source = strategy.function
    return FunctionType(positional(source.__code__), source.__globals__, strategy.name, defaults, source.__closure__)


def found_in(file: str, name: str, strategy: Strategy) -> Strategy:
    """A copy whose string is `file:name`."""
    twin = copy(strategy)
    twin._file, twin.name = file, name
    return twin


def strategy(
    game: str, *, cost: float | None = None, schooling: Schooling | None = None
) -> Callable[[Callable[..., Any]], Strategy]:
    """Make a function a strategy for `game`.

    It takes `(view, move)` and returns that move's score, or takes `(view, moves, scores)` and fills in every
    move's. The highest score is played. Its keyword defaults are its parameters.

    `cost` is how many times as long as the baseline it thinks; a costly one gets fewer games by default. Without it,
    a strategy costs as much as the costliest one that it calls. `schooling` is that of a weight file that it plays by.
    """
    if not isinstance(game, str):
        raise BoardsimError('Name the game that the strategy is for: @strategy("GAME").')
    if cost is not None and not (isinstance(cost, int | float) and 0 < cost < math.inf):
        raise BoardsimError(f"A strategy's cost must be a number above 0, not {cost!r}.")

    def decorate(function: Callable[..., Any]) -> Strategy:
        function = source_function(function) or function
        if not isinstance(function, FunctionType):
            raise BoardsimError(f"A strategy must be a plain function, not {type(function).__name__}.")
        made = Strategy(game.strip().lower(), function)
        made._cost, made._schooling = cost or (1.0 if schooling else None), schooling
        return made

    return decorate
