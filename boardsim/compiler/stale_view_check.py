"""Notices, while Python runs a strategy, that it reads a look-ahead whose slot has since been used for another."""

import ctypes
import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from boardsim.compiler.code_origin import is_ours, place
from boardsim.compiler.records import Record, as_array, as_bytes


class _Watch(NamedTuple):
    views: dict[int, "_WatchedView"]
    """The latest view at each address."""
    stale_reads: list[str]


_watch: ContextVar[_Watch | None] = ContextVar("watched views", default=None)


@contextmanager
def watching_stale_views() -> Iterator[list[str]]:
    """Watches look-aheads inside the block. It gives a list, which gathers the file and line of each stale read."""
    places: list[str] = []
    token = _watch.set(_Watch({}, places))
    try:
        yield places
    finally:
        _watch.reset(token)


def watched(view: Record) -> Record:
    """Returns a look-ahead's view with a note of its content, and marks the last view at that address as overwritten.

    Outside `watching_stale_views`, it returns the view as it is.
    """
    watch = _watch.get()
    if watch is None:
        return view
    views, address = watch.views, view._address
    if address in views:
        object.__setattr__(views[address], "__class__", _OverwrittenView)
    views[address] = _WatchedView(address, as_array(view).dtype, view._owner)
    object.__setattr__(views[address], "_content", as_bytes(view))
    return views[address]


class _WatchedView(Record):
    __slots__ = ("_content",)


class _OverwrittenView(_WatchedView):
    """A view whose memory has been used again. Reading it notes the user's line, if the content has changed."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        address, content = (object.__getattribute__(self, slot) for slot in ("_address", "_content"))
        if (watch := _watch.get()) and ctypes.string_at(address, len(content)) != content:
            for frame, line in traceback.walk_stack(inspect.currentframe()):
                if not is_ours(frame.f_globals.get("__name__")):
                    watch.stale_reads.append(place(frame.f_code.co_filename, line))
                    break
        return object.__getattribute__(self, name)
