"""Notices, while Python runs a strategy, that it reads a look-ahead whose slot has since been used for another."""

import ctypes
import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from boardsim.compiler.code_origin import is_ours, place
from boardsim.compiler.records import Record, as_array, as_bytes

_watch: ContextVar[tuple[dict[int, "_WatchedView"], list[str]] | None] = ContextVar("watched views", default=None)


@contextmanager
def watching_stale_views() -> Iterator[list[str]]:
    """Gives a list, which gathers the places of such reads."""
    places: list[str] = []
    token = _watch.set(({}, places))
    try:
        yield places
    finally:
        _watch.reset(token)


def watched(view: Record) -> Record:
    if (watch := _watch.get()) is None:
        return view
    views, address = watch[0], view._address
    if address in views:
        object.__setattr__(views[address], "__class__", _OverwrittenView)
    views[address] = _WatchedView(address, as_array(view).dtype, view._owner)
    object.__setattr__(views[address], "_content", as_bytes(view))
    return views[address]


class _WatchedView(Record):
    __slots__ = ("_content",)


class _OverwrittenView(_WatchedView):
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        address, content = (object.__getattribute__(self, each) for each in ("_address", "_content"))
        if (watch := _watch.get()) and ctypes.string_at(address, len(content)) != content:
            for frame, line in traceback.walk_stack(inspect.currentframe()):
                if not is_ours(frame.f_globals.get("__name__")):
                    watch[1].append(place(frame.f_code.co_filename, line))
                    break
        return object.__getattribute__(self, name)
