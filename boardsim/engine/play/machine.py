"""A game's compiled rules and driver."""

import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from weakref import WeakKeyDictionary

from boardsim.engine.jit.build import Argument
from boardsim.engine.jit.compiler import compile_function
from boardsim.engine.jit.diagnosis import compile_failure
from boardsim.engine.jit.records import new
from boardsim.engine.model.game import Game
from boardsim.engine.play.linking import batch_player
from boardsim.engine.play.standings import chronicle_type, follow_batch
from boardsim.engine.play.workspace import ROUTINES, workspace
from boardsim.errors import BoardsimError

_machines: WeakKeyDictionary[Game, "Machine"] = WeakKeyDictionary()
_lock = threading.RLock()


def machine(game: Game) -> "Machine":
    with _lock:
        if game not in _machines:
            _machines[game] = Machine(game)
        return _machines[game]


class Machine:
    def __init__(self, game: Game) -> None:
        self._title, self._space = game.title, workspace(game.layout)
        self._batch_player = batch_player(game)  # not the game itself, or it would never leave `_machines`
        state, layout = game.layout.state, game.layout
        self.routines = new(ROUTINES)
        self.routines.max_turns = game.max_turns
        self.routines.setup = self.compile(game.setup, [state])
        self.routines.offer = self.compile(game.offer, [state, layout.menu])
        self.routines.apply = self.compile(game.apply, [state, layout.move])
        self.routines.conceal = self.compile(game.conceal, [state])
        self.routines.sample = self.compile(game.sample, [state])
        self.routines.result = self.compile(game.result, [state, int, layout.result])

    @cached_property
    def play_batch(self) -> int:
        return self.compile(self._batch_player, [self._space.batch, self._space.step])

    @cached_property
    def follow_batch(self) -> int:
        return self.compile(follow_batch, [self._space.batch, chronicle_type(self.routines.max_turns)], quietly=True)

    def compile(self, function: Callable[..., None], arguments: Sequence[Argument], quietly: bool = False) -> int:
        """`quietly` is for what takes a second or two."""
        try:
            return compile_function(function, arguments, lambda: None if quietly else _announce(self._title))
        except Exception as error:
            cause = compile_failure(error, function)
            raise BoardsimError(f"{self._title}: {function.__name__} does not compile: {cause}") from error


@cache
def _announce(title: str) -> None:
    print(f"Compiling {title}. This happens once, and takes under a minute.", file=sys.stderr, flush=True)
