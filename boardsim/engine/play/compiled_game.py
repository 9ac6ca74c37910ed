"""Compiles a game's rules and the driver."""

import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, cached_property, partial
from weakref import WeakKeyDictionary

from boardsim.compiler.build import Argument
from boardsim.compiler.error_messages import compile_failure
from boardsim.compiler.machine_code import compile_function
from boardsim.compiler.records import new
from boardsim.compiler.second_process import SecondProcess
from boardsim.engine.model.game import Game
from boardsim.engine.play.driver_types import ROUTINES, driver_types
from boardsim.engine.play.inlined_driver import batch_player, has_long_rules
from boardsim.engine.play.lead_tracking import follow_batch, lead_history_type
from boardsim.engine.play.scorer import Scorer
from boardsim.errors import BoardsimError

_RULES = {
    "offer": "which moves are legal, the longest part",
    "conceal": "what a player sees",
    "result": "the scoring",
    "sample": "the dealing of unseen cards",
    "apply": "what moves do",
    "setup": "the setup",
}
_compiled_games: WeakKeyDictionary[Game, "CompiledGame"] = WeakKeyDictionary()
_lock = threading.RLock()


def compiled_game(game: Game) -> "CompiledGame":
    with _lock:
        if game not in _compiled_games:
            _compiled_games[game] = CompiledGame(game)
        return _compiled_games[game]


class CompiledGame:
    def __init__(self, game: Game) -> None:
        self._title, self._space = game.title, driver_types(game.layout)
        self._batch_player = batch_player(game)  # not the game itself, or it would never leave `_compiled_games`
        self._batch_types = [self._space.batch, self._space.step]
        self.routines = new(ROUTINES)
        self.routines.max_turns = game.max_turns
        self._compile_rules(game)

    def _compile_rules(self, game: Game) -> None:
        """Compiles a game's rules.

        If they are long, a second process takes those that change the state, and the driver.
        """
        state, layout = game.layout.state, game.layout
        own: dict[str, Sequence[Argument]] = {"offer": [state, layout.menu], "conceal": [state]}
        own |= {"result": [state, int, layout.result]}
        shared: dict[str, Sequence[Argument]] = {"apply": [state, layout.move], "setup": [state], "sample": [state]}

        def announce(name: str) -> None:
            _announce(self._title)
            if has_long_rules(game):
                print(f"Compiling {_RULES[name]}.", file=sys.stderr, flush=True)
                if name == "offer":
                    jobs = [partial(compile_function, getattr(game, rule), each) for rule, each in shared.items()]
                    helper.start([*jobs, partial(compile_function, self._batch_player, self._batch_types)])

        def link(rules: dict[str, Sequence[Argument]]) -> None:
            for name, arguments in rules.items():
                address = _compile(self._title, getattr(game, name), arguments, partial(announce, name))
                setattr(self.routines, name, address)

        with closing(SecondProcess()) as helper:
            link(own)
            if helper.is_at_work:
                print("Compiling an ordinary player, and what moves do.", file=sys.stderr, flush=True)
                _compile_baseline(game)
                helper.wait()
            link(shared)

    @cached_property
    def play_batch(self) -> int:
        return self.compile(self._batch_player, self._batch_types)

    @cached_property
    def follow_batch(self) -> int:
        return self.compile(follow_batch, [self._space.batch, lead_history_type(self.routines.max_turns)], quietly=True)

    def compile(self, function: Callable[..., None], arguments: Sequence[Argument], quietly: bool = False) -> int:
        """Returns the address of a function's machine code.

        With `quietly`, no notice says that it is being compiled.
        """
        return _compile(self._title, function, arguments, lambda: None if quietly else _announce(self._title))


def _compile(
    title: str, function: Callable[..., None], arguments: Sequence[Argument], announce: Callable[[], None]
) -> int:
    try:
        return compile_function(function, arguments, announce)
    except Exception as error:
        cause = compile_failure(error, function)
        raise BoardsimError(f"{title}: {function.__name__} does not compile: {cause}") from error


def _compile_baseline(game: Game) -> None:
    for each in game.strategies:
        if each.name == game.baseline:
            Scorer(each, game.layout, each.dependencies).compile()


@cache
def _announce(title: str) -> None:
    print(f"Compiling {title}. This happens once, and takes under a minute.", file=sys.stderr, flush=True)
