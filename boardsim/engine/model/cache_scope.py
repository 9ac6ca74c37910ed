"""Remembers work during one call, in which nobody can change any code.

Between two calls a user may edit a strategy's helpers, so nothing is kept for long. But one call may seat the same
base a thousand times, and walking its code takes longer than playing with it.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
_kept: ContextVar[dict[Hashable, Any] | None] = ContextVar("kept", default=None)


@contextmanager
def cache_scope(kept: dict[Hashable, Any] | None = None) -> Iterator[None]:
    """A thread starts outside every scope, so threads that share their work pass the same `kept`."""
    token = _kept.set(next(candidate for candidate in (kept, _kept.get(), {}) if candidate is not None))
    try:
        yield
    finally:
        _kept.reset(token)


def remembered(key: Hashable, work: Callable[[], Outcome]) -> Outcome:
    """Calls `work`. Inside `cache_scope`, it does so only once for each key."""
    kept = _kept.get()
    if kept is None:
        return work()
    if key not in kept:
        kept[key] = work()
    return kept[key]
