"""Compiles a game's rules and the driver."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from boardsim.compiler.build import Argument
from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.error_messages import compile_failure
from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.records import Record, new
from boardsim.compiler.second_process import SecondProcess
from boardsim.engine.model.game import Game
from boardsim.engine.model.game_parts.rules import RULE_FUNCTIONS
from boardsim.engine.play.compile_notice import announce_compiling
from boardsim.engine.play.driver_types import ROUTINES, driver_types
from boardsim.engine.play.inlined_driver import batch_player, has_long_rules
from boardsim.engine.play.lead_tracking import follow_batch, lead_history_type
from boardsim.engine.play.scorer import Scorer
from boardsim.errors import BoardsimError

SECOND_PROCESS_START = 3000  # takes as long as compiling this many bytes of bytecode
_compiled_games: WeakKeyDictionary[Game, "CompiledGame"] = WeakKeyDictionary()
_lock = threading.RLock()


def compiled_game(game: Game) -> "CompiledGame":
    with _lock:
        if game not in _compiled_games:
            _compiled_games[game] = CompiledGame(game)
        return _compiled_games[game]


class _Part(NamedTuple):
    function: Callable[..., None]
    arguments: Sequence[Argument]


class CompiledGame:
    """Compiles each part of a game when it is first needed."""

    def __init__(self, game: Game) -> None:
        # It keeps no reference to the game, which would then never leave `_compiled_games`.
        layout, state = game.layout, game.layout.state
        self._title, self._layout, self._types = game.title, layout, driver_types(layout)
        self._max_turns, self._teams, self._has_long_rules = game.max_turns, game.teams or 0, has_long_rules(game)
        self._baselines = [strategy for strategy in game.strategies if strategy.name == game.baseline]
        self._addresses: dict[str, int] = {}
        self._parts = {
            "offer": _Part(game.offer, [state, layout.menu]),
            "apply": _Part(game.apply, [state, layout.move]),
            "conceal": _Part(game.conceal, [state]),
            "setup": _Part(game.setup, [state]),
            "result": _Part(game.result, [state, int, layout.result]),
            "sample": _Part(game.sample, [state]),
            "play_batch": _Part(batch_player(game), [self._types.batch, self._types.step]),
        }

    @cached_property
    def routines(self) -> Record:
        """The address of every rule."""
        return self._routines(RULE_FUNCTIONS)

    @cached_property
    def routines_for_play(self) -> Record:
        """Only those that `play_batch` calls by address. They are enough for players that do not look ahead."""
        if self._has_long_rules:
            return self._routines(["offer", "apply", "conceal", "setup", "result", "play_batch"])
        return self._routines(["setup", "result", "play_batch"])  # the other three are built into `play_batch`

    @cached_property
    def play_batch(self) -> int:
        self.routines_for_play  # noqa: B018
        return self._addresses["play_batch"]

    def _routines(self, names: Sequence[str]) -> Record:
        with _lock:
            self._compile_parts([name for name in names if name not in self._addresses])
        routines = new(ROUTINES)
        routines.max_turns, routines.teams = self._max_turns, self._teams
        for name in RULE_FUNCTIONS:
            setattr(routines, name, self._addresses.get(name, 0))
        return routines

    def _compile_parts(self, names: list[str]) -> None:
        """Compiles some parts. If there is work enough, a second process takes about half of it."""
        own, shared = self._share_out(names)

        def announce(name: str) -> None:
            announce_compiling(self._title)
            if shared and name in own and not helper.is_at_work:
                helper.start([partial(compile_function, *self._parts[part]) for part in shared])

        def link(names: list[str]) -> None:
            for name in names:
                self._addresses[name] = _compile(self._title, *self._parts[name], partial(announce, name))

        with closing(SecondProcess()) as helper:
            link(own)
            if helper.is_at_work:
                for baseline in self._baselines:
                    Scorer(baseline, self._layout, baseline.dependencies).compile()
                helper.wait()
            link(shared)

    def _share_out(self, names: list[str]) -> tuple[list[str], list[str]]:
        """Returns the parts for this process to compile, and those for the second one.

        Each part, the largest first, goes to the one that has less to do so far. This one also compiles the baseline.
        """
        sizes = {name: Dependencies(self._parts[name].function).size for name in names}
        baseline = sum(baseline.dependencies.size for baseline in self._baselines if not self._addresses)
        own: list[str] = []
        shared: list[str] = []
        own_load, shared_load = baseline, SECOND_PROCESS_START
        for name in sorted(names, key=lambda name: -sizes[name]):
            if own and shared_load + sizes[name] / 2 < own_load:
                shared.append(name)
                shared_load += sizes[name]
            else:
                own.append(name)
                own_load += sizes[name]
        return own, shared

    @cached_property
    def follow_batch(self) -> int:
        return self.compile(follow_batch, [self._types.batch, lead_history_type(self._max_turns)], quietly=True)

    def compile(self, function: Callable[..., None], arguments: Sequence[Argument], *, quietly: bool = False) -> int:
        """Returns the address of a function's machine code.

        With `quietly`, no notice says that it is being compiled.
        """
        return _compile(self._title, function, arguments, lambda: None if quietly else announce_compiling(self._title))


def _compile(
    title: str, function: Callable[..., None], arguments: Sequence[Argument], announce: Callable[[], None]
) -> int:
    try:
        return compile_function(function, arguments, announce)
    except Exception as error:
        cause = compile_failure(error, function)
        raise BoardsimError(f"{title}: {function.__name__} does not compile: {cause}") from error
