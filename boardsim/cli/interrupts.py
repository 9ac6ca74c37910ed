"""Turns Ctrl-C at any moment into one line and status 130.

Ctrl-C is not handled until this module has been imported, so it must stay quick to import.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

INTERRUPTED = 130
Check = Callable[[], None]  # raises KeyboardInterrupt if Ctrl-C has been pressed


def stoppable(work: Callable[[Check], int], *, until_exit: bool) -> int:
    """Runs `work`, and returns its status. Work that returns `INTERRUPTED` has told the user so itself.

    With `until_exit`, a later Ctrl-C ends the process at once.
    """
    status = None
    try:
        try:
            with _listening() as check:
                status = work(check)
        finally:
            if until_exit and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, partial(_exit_at_once, already_said=status == INTERRUPTED))
    except KeyboardInterrupt:
        if status != INTERRUPTED:
            _say_stopped()
        status = INTERRUPTED
    # If Ctrl-C came inside an `exec`, as when a dataclass is made, `python -m` would end by the signal and not with
    # our status. Running another `exec` clears that.
    exec("")
    return status


@contextmanager
def _listening() -> Iterator[Check]:
    """Makes sure that the block ends in a KeyboardInterrupt if Ctrl-C was pressed during it.

    The one that Python raises can get lost: an extension module that is being imported may turn it into another
    error, and a finalizer drops it.
    """
    import socket
    import threading
    from _thread import interrupt_main

    if threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return
    usual_hook = sys.unraisablehook
    retries = []

    def raise_again(dropped: "sys.UnraisableHookArgs") -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            # It is raised after a delay, since inside this hook it would be dropped again.
            retries.append(threading.Timer(0.05, interrupt_main))
            retries[-1].start()
        else:
            usual_hook(dropped)

    def check() -> None:
        with suppress(BlockingIOError):
            if signal.SIGINT in reader.recv(4096, socket.MSG_PEEK):
                raise KeyboardInterrupt

    # Python notes each signal on this socket, whichever handler is in place at the time.
    reader, writer = socket.socketpair()
    with reader, writer:
        reader.setblocking(False)  # noqa: FBT003  (it takes no keyword)
        writer.setblocking(False)  # noqa: FBT003
        before = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
        try:
            sys.unraisablehook = raise_again
            yield check
        finally:
            signal.set_wakeup_fd(before)
            sys.unraisablehook = usual_hook
            for retry in retries:
                retry.cancel()
            check()


def stop_at_once() -> None:
    """Ends the process after Ctrl-C without Python's own shutdown, which aborts if a thread is in the compiler."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _exit_at_once(already_said=False)


def _exit_at_once(*_: object, already_said: bool) -> None:
    """Ends the process without Python's own shutdown, in which an exception would print a traceback.

    Results have been flushed by now. As a signal handler it is given two arguments, which it ignores.
    """
    if not already_said:
        _say_stopped()
    os._exit(INTERRUPTED)


def _say_stopped() -> None:
    with suppress(OSError, RuntimeError):  # standard error is full, or the signal came in the middle of a write to it
        print("Stopped.", file=sys.stderr, flush=True)
