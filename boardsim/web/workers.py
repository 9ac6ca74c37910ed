"""Threads that do the server's work, one job at a time each."""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from boardsim.engine.model.cache_scope import cache_scope

Outcome = TypeVar("Outcome")


class Worker:
    """Runs jobs in turn on a thread of its own.

    It keeps its players prepared between jobs, and unlike an executor's thread it does not hold up Ctrl-C.
    """

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            job, outcome = self._jobs.get()
            if outcome.set_running_or_notify_cancel():
                try:
                    with cache_scope():
                        outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

    def start(self, job: Callable[[], Outcome]) -> "Future[Outcome]":
        outcome: Future[Outcome] = Future()
        self._jobs.put((job, outcome))
        return outcome

    async def do(self, job: Callable[[], Outcome]) -> Outcome:
        return await asyncio.wrap_future(self.start(job))
