"""A copy of the driver with one game's rules built in.

For short rules, calling by address is a noticeable share of the time. Long ones would gain little, and compile twice.
"""

from collections.abc import Callable
from types import FunctionType

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.records import Record
from boardsim.engine.model.game import Game
from boardsim.engine.play import driver

MOST_LINKED_BYTES = 20_000  # of bytecode


def has_long_rules(game: Game) -> bool:
    return Dependencies(game.offer, game.apply, game.conceal).size > MOST_LINKED_BYTES


def batch_player(game: Game) -> Callable[[Record, Record], None]:
    """Returns `driver.play_batch`, or a copy that calls this game's rules directly."""
    offer, apply, conceal = game.offer, game.apply, game.conceal
    if has_long_rules(game):
        return driver.play_batch
    names = dict(vars(driver))
    for name, value in vars(driver).items():
        if isinstance(value, FunctionType) and value.__module__ == driver.__name__:
            names[name] = FunctionType(value.__code__, names)
    direct_calls: dict[Callable[..., None], Callable[..., None]] = {
        driver.run_offer: lambda routines, state, menu: offer(state, menu),
        driver.run_apply: lambda routines, state, move: apply(state, move),
        driver.run_conceal: lambda routines, view: conceal(view),
    }
    if unused := direct_calls.keys() - Dependencies(driver.play_batch).functions:
        raise RuntimeError(f"The driver no longer calls {unused.pop().__name__}, so it cannot be linked.")
    names |= {by_address.__name__: direct for by_address, direct in direct_calls.items()}
    return names[driver.play_batch.__name__]
