"""A copy of the driver with one game's rules built in.

For short rules, calling by address is a noticeable share of the time. Long ones would gain little, and compile twice.
"""

from collections.abc import Callable
from types import FunctionType

from boardsim.engine import driver
from boardsim.engine.game import Game
from boardsim.engine.reach import Reach
from boardsim.engine.records import Record

MOST_LINKED_BYTES = 20_000  # of bytecode


def batch_player(game: Game) -> Callable[[Record, Record], None]:
    """`driver.play_batch`, or a copy that calls this game's rules directly."""
    offer, apply, conceal = game.offer, game.apply, game.conceal
    if sum(len(each.__code__.co_code) for each in Reach(offer, apply, conceal).functions) > MOST_LINKED_BYTES:
        return driver.play_batch
    names = dict(vars(driver))
    for name, value in vars(driver).items():
        if isinstance(value, FunctionType) and value.__module__ == driver.__name__:
            names[name] = FunctionType(value.__code__, names)
    names["run_offer"] = lambda routines, state, menu: offer(state, menu)
    names["run_apply"] = lambda routines, state, move: apply(state, move)
    names["run_conceal"] = lambda routines, view: conceal(view)
    return names["play_batch"]
