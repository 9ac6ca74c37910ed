"""Tells the user that there is a wait while code is compiled."""

import sys
import threading

_said = threading.Lock()  # taken by the first notice, and never given back


def announce_compiling(what: str) -> None:
    """Prints a notice, unless this process has printed one. A command may compile many parts, one after another."""
    if _said.acquire(blocking=False):
        print(f"Compiling {what}. This happens once, and takes under a minute.", file=sys.stderr, flush=True)
