"""Lets Ctrl-C stop machine code and the compiler, inside which the main thread would not hear it."""

import contextvars
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")
THREAD_NAME = "boardsim"
PATIENCE = 1.0  # seconds for a decision to end once its game has been abandoned


def started(function: Callable[[], Value]) -> Future[Value]:
    """Calls `function` on a new thread. Unlike an executor's, it does not keep Python from exiting if it is stuck."""
    outcome: Future[Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], name=THREAD_NAME, daemon=True).start()
    return outcome


def interruptibly(function: Callable[[], Value], abandon: Callable[[], None] = lambda: None) -> Value:
    """Calls `function` on another thread, and waits. On Ctrl-C, `abandon` asks it to stop, and it is left behind."""
    if threading.current_thread() is not threading.main_thread():
        return function()
    outcome = started(function)
    try:
        while True:
            try:
                outcome.exception(timeout=0.1)  # Windows does not interrupt a wait
                break
            except TimeoutError:
                pass
    except KeyboardInterrupt:
        abandon()
        raise
    return outcome.result()


class _Play(NamedTuple):
    stop: Callable[[], None]
    busy: Callable[[], str]


class Watch:
    """Keeps track of the games that threads are playing just now, so that they can be stopped."""

    def __init__(self) -> None:
        self._plays: set[_Play] = set()

    @contextmanager
    def playing(self, stop: Callable[[], None], busy: Callable[[], str]) -> Iterator[None]:
        """Registers a game while it is played.

        `stop` has the game give up at its next decision, and `busy` says whose code is running.
        """
        play = _Play(stop, busy)
        self._plays.add(play)
        try:
            yield
        finally:
            self._plays.remove(play)

    def abandon(self) -> None:
        """Stops the games, and warns of any code that is still running a second later."""
        plays, deadline = self._plays.copy(), time.monotonic() + PATIENCE
        for play in plays:
            play.stop()
        while plays & self._plays and time.monotonic() < deadline:
            time.sleep(0.01)
        for name in sorted({play.busy() for play in plays & self._plays}):
            warnings.warn(f"{name} seemed stuck on one decision. Look there for a loop that never ends.", stacklevel=2)
