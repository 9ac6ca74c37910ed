"""Strategies: functions that score moves, with their parameters."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from enum import IntEnum, auto
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, Self

import numpy as np

from boardsim.compiler.code_origin import follow_package_of
from boardsim.compiler.dependencies import Callee, Dependencies, positional, source_function
from boardsim.compiler.pickling import Portable
from boardsim.compiler.records import Records, as_array
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.layout import Field, Fields, record_type
from boardsim.engine.model.memory import MOST_BYTES
from boardsim.engine.model.parameters import Parameter, Value, read_parameter, signature_of, spell
from boardsim.engine.model.strategy_adapters import other_form, with_memory
from boardsim.errors import BoardsimError, unknown


class Origin(IntEnum):
    """How a user could seat a player again, from the easiest way to none."""

    STRING = auto()  # by its string, also on the command line
    PYTHON = auto()  # only as the object, as with one from a notebook
    INTERNAL = auto()


class Schooling(NamedTuple):
    """What a strategy was learned for: a game, the options that each of its rule sets changed, and player counts.

    No `players` means that they were not recorded.
    """

    game: str
    rules: Sequence[Mapping[str, object]]
    players: Sequence[int] = ()

    def has_rules(self, game: str, changed: Mapping[str, object]) -> bool:
        """Says whether it has learned these rules.

        Where only one option is changed, it is enough to have learned both a lower and a higher value of it.
        """
        if game != self.game:
            return False
        if changed in self.rules:
            return True
        if len(changed) != 1:
            return False
        ((option, value),) = changed.items()
        learned = [changes[option] for changes in self.rules if changes.keys() == {option}]
        numbers = [number for number in learned if type(number) is int]
        return type(value) is int and bool(numbers) and min(numbers) < value < max(numbers)

    def has_players(self, players: int) -> bool:
        return not self.players or players in self.players


class Player(Portable, ABC):
    """Whatever can take a seat: a strategy, or something that is built on one. `seating.prepare` readies each kind."""

    game: str
    name: str
    summary = ""
    """One line on how it plays."""
    parameters: Mapping[str, Parameter] = {}
    bound: Mapping[str, Value] = {}
    """The values that were set, as opposed to the defaults."""
    base: "Player | None" = None
    """The player that it is built on, as a playbook is."""
    declared_cost: float | None = None
    schooling: Schooling | None = None
    own_judge: "Strategy | None" = None

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.bound.get(name, parameter.default) for name, parameter in self.parameters.items()}

    def bind(self, values: Mapping[str, object]) -> Self:
        """Returns a copy with these values."""
        for name in values:
            if name not in self.parameters:
                raise unknown(f"parameter of {self.name}:", name, self.parameters)
        merged = {**self.bound, **{name: self.parameters[name].check(values[name], self.name) for name in values}}
        twin = copy(self)
        twin.bound = {name: merged[name] for name in self.parameters if name in merged}
        return twin

    @property
    @abstractmethod
    def label(self) -> str:
        """The name in results."""

    @abstractmethod
    def __str__(self) -> str:
        """Returns the string that gives this player again."""

    @abstractmethod
    def roots(self) -> tuple[object, ...]:
        """Returns the functions and values from which its `dependencies` are followed."""

    @property
    def dependencies(self) -> Dependencies:
        """All the code and values that decide its play."""
        return remembered(("dependencies", self), lambda: Dependencies(*self.roots()))

    @abstractmethod
    def origin(self, built_in: Sequence["Strategy"]) -> Origin: ...

    @property
    def python_files(self) -> list[Path]:
        """The file that a strategy string named for it, or for the strategy that it is built on."""
        return self.base.python_files if self.base else []

    def consulted(self) -> list["Player"]:
        """Returns the players whose scores it asks for."""
        return [self.base] if self.base else []

    def is_built_on(self, strategy: "Strategy") -> bool:
        """Says whether it is that strategy, with any values, or goes by that strategy's scores."""
        return self.base is not None and self.base.is_built_on(strategy)

    @property
    def cost(self) -> float:
        """How many times as long as the baseline it thinks."""
        return self.declared_cost or max((player.cost for player in self.consulted()), default=1.0)

    @property
    def schoolings(self) -> list[tuple[str, Schooling]]:
        """The learned strategies that it is or consults, each with what it was learned for."""
        if self.schooling:
            return [(self.name, self.schooling)]
        return [found for player in self.consulted() for found in player.schoolings]

    @property
    def judge(self) -> "Strategy | None":
        """The strategy that gives each move's chance to win, by its network or by one that it consults."""
        others = (player.judge for player in sorted(self.consulted(), key=str))
        return self.own_judge or next(filter(None, others), None)

    def _spell(self, name: str, write: Callable[[Value], str] = spell) -> str:
        """Returns a name with the values that were set, as in `eager(max_cost=2)`."""
        arguments = ", ".join(f"{key}={write(value)}" for key, value in self.bound.items())
        return f"{name}({arguments})" if arguments else name

    def __repr__(self) -> str:
        return f"<strategy {self.label}>"


class Strategy(Player, Callee):
    """Wraps a scoring function.

    Call it with `(view, move)` or `(view, moves, scores)`, or with keywords alone for a copy with those values.
    """

    def __init__(self, game: str, function: FunctionType, memory: np.dtype | None = None) -> None:
        self.game, self.function, self.name, self.memory = game, function, function.__name__, memory
        self.__doc__, self.__name__ = function.__doc__, function.__name__
        self._file: str | None = None  # set when a strategy string named it by its file
        self.summary = (function.__doc__ or "").strip().partition("\n")[0]
        follow_package_of(function)
        declared = list(signature_of(function).parameters.values())
        required = [argument for argument in declared if argument.default is argument.empty]
        more, taken = ("", len(required)) if memory is None else (", memory", len(required) - 1)
        if memory is None and required[2:] and required[-1].name == "memory":
            raise BoardsimError(f'{self.name} takes a memory, so give its fields: @strategy("{game}", memory={{...}}).')
        if taken not in (2, 3) or any(argument.kind > argument.POSITIONAL_OR_KEYWORD for argument in required):
            forms = f"(view, move{more}) or (view, moves, scores{more})"
            raise BoardsimError(f"{self.name} must take {forms}, and a default for every other argument.")
        if memory is not None and required[-1].name == "scores":
            raise BoardsimError(f"{self.name} has a memory, so it must take (view, moves, scores, memory).")
        self.scores_all = self.needs_all_moves = taken == 3
        self.shortlists = False
        self.parameters = {argument.name: read_parameter(function, argument) for argument in declared[len(required) :]}

    def __call__(self, *args: Any, **values: Any) -> Any:
        if not args:
            return self.bind(values)
        if len(args) < 2 or isinstance(args[1], Records | list | tuple) == self.scores_all:
            return self.bound_function()(*args, **values)
        return self.other_form(as_array(args[0]).dtype)(*args, **values)

    @property
    def defined_as(self) -> tuple[str, str]:
        return self.function.__module__, self.function.__name__

    def bound_function(self) -> FunctionType:
        """Returns the function with the bound values for defaults: what runs when another strategy calls this one."""
        return self.with_defaults(tuple(self.values.values()))

    def other_form(self, view_or_slot: np.dtype) -> FunctionType:
        if self.scores_all and self.memory is not None:
            raise BoardsimError(
                f"{self.name} has a memory, so ask it about all the moves at once, as (view, moves, scores). Asked "
                "about each, it would take one decision for many"
            )
        function = self.bound_function()
        return other_form(function, view_or_slot, scores_all=self.scores_all, needs_all_moves=self.needs_all_moves)

    @property
    def label(self) -> str:
        return self._spell(
            self.name, lambda value: f"#{Dependencies(value).digest[:6]}" if np.ndim(value) else spell(value)
        )

    def __str__(self) -> str:
        return self._spell(f"{self._file}:{self.name}" if self._file else self.name)

    def roots(self) -> tuple[object, ...]:
        return (self.bound_function(),)

    def consulted(self) -> list[Player]:
        """Returns those that it calls, at any depth, if they declare a cost or what they were learned for."""
        called = {value for value in self.dependencies.values if isinstance(value, Strategy)}
        return [inner for inner in called if inner.declared_cost]

    def is_built_on(self, strategy: "Strategy") -> bool:
        called = [value for value in self.dependencies.values if isinstance(value, Strategy)]
        return any(inner.function is strategy.function for inner in (self, *called))

    def origin(self, built_in: Sequence["Strategy"]) -> Origin:
        is_built_in = any(candidate.function is self.function for candidate in built_in)
        return Origin.STRING if self._file or is_built_in else Origin.PYTHON

    @property
    def python_files(self) -> list[Path]:
        return [Path(self._file)] if self._file else []

    def with_defaults(self, defaults: tuple[Value, ...] | None) -> FunctionType:
        """Returns a copy of the function with these defaults for its parameters. It fetches its own memory."""
        source = self.function
        own = FunctionType(positional(source.__code__), source.__globals__, self.name, defaults, source.__closure__)
        return own if self.memory is None else with_memory(own, self.memory, scores_all=self.scores_all)

    def found_in(self, file: str, name: str) -> Self:
        """Returns a copy whose string is `file:name`."""
        twin = copy(self)
        twin._file, twin.name = file, name
        return twin

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        follow_package_of(self.function)


def strategy(
    game: str,
    *,
    memory: Fields | None = None,
    cost: float | None = None,
    schooling: Schooling | None = None,
    judge: Strategy | None = None,
    independent: bool = False,
    shortlists: bool = False,
) -> Callable[[Callable[..., Any]], Strategy]:
    """Makes a function a strategy for `game`.

    It takes `(view, move)` and returns that move's score, or takes `(view, moves, scores)` and fills in every
    move's. The highest score is played. Its keyword defaults are its parameters.

    With `memory`, a `kit.Field` for each name, it takes a further argument: a record of those, which is its seat's own
    and is zeroed for each game. It is then also shown the decisions that have only one move.

    `cost` is how many times as long as the baseline it thinks; a costly one gets fewer games by default. Without it,
    a strategy costs as much as the costliest one that it calls. `schooling` is that of a weight file that it plays by,
    and `judge` is the `kit.Judge` of that file, which `search`, `advise` and `position.chances` use.

    `independent` promises that a move's score does not depend on which other moves are in the list, and that it does
    not look ahead. Another strategy that asks about one move then pays for only that one. With `shortlists`, the
    strategy is told by `kit.shortlist` when nobody will read the scores of the moves that it rules out.
    """
    if not isinstance(game, str):
        raise BoardsimError('Name the game that the strategy is for: @strategy("GAME").')
    if cost is not None and not (isinstance(cost, int | float) and 0 < cost < math.inf):
        raise BoardsimError(f"A strategy's cost must be a number above 0, not {cost!r}.")

    fields = None if memory is None else _memory_type(memory)

    def decorate(function: Callable[..., Any]) -> Strategy:
        function = source_function(function) or function
        if not isinstance(function, FunctionType):
            raise BoardsimError(f"A strategy must be a plain function, not {type(function).__name__}.")
        made = Strategy(game.strip().lower(), function, fields)
        made.declared_cost, made.schooling = cost or (1.0 if schooling else None), schooling
        made.needs_all_moves &= not independent
        made.shortlists, made.own_judge = shortlists, judge
        return made

    return decorate


def _memory_type(memory: object) -> np.dtype:
    if not (isinstance(memory, Mapping) and memory and all(isinstance(field, Field) for field in memory.values())):
        raise BoardsimError(f'memory is a dict of fields, such as {{"seen": kit.Field(kit.INT)}}, not {memory!r}.')
    fields = record_type(memory)
    if fields.hasobject or fields.itemsize > MOST_BYTES:
        held = "Python objects" if fields.hasobject else f"{fields.itemsize:,}"
        raise BoardsimError(f"A strategy's memory holds numbers, in at most {MOST_BYTES:,} bytes, not {held}.")
    return fields
