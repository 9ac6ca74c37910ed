"""Turns Ctrl-C at any moment into one line and status 130. It is imported before that works, so it must stay light."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

INTERRUPTED = 130
Check = Callable[[], None]  # raises KeyboardInterrupt if Ctrl-C has been pressed


def stoppable(work: Callable[[Check], int], until_exit: bool) -> int:
    """Runs `work`, and returns its status. If that is `INTERRUPTED`, the work has said so itself."""
    status = None
    try:
        try:
            with _listening() as check:
                status = work(check)
        finally:
            if until_exit and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, partial(_exit_at_once, status == INTERRUPTED))
    except KeyboardInterrupt:
        if status != INTERRUPTED:
            _say_stopped()
        status = INTERRUPTED
    # After Ctrl-C inside an `exec`, as in making a dataclass, `python -m` ends by the signal unless another has run.
    exec("")
    return status


@contextmanager
def _listening() -> Iterator[Check]:
    """After Ctrl-C, end in a KeyboardInterrupt, whatever became of the one that Python raised.

    An extension module that is being imported may turn it into another error, and a finalizer drops it.
    """
    import socket
    import threading
    from _thread import interrupt_main

    if threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return
    report, retries = sys.unraisablehook, []

    def raise_again(dropped: "sys.UnraisableHookArgs") -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            retries.append(threading.Timer(0.05, interrupt_main))  # at once, it would be dropped here too
            retries[-1].start()
        else:
            report(dropped)

    def check() -> None:
        with suppress(BlockingIOError):
            if signal.SIGINT in ear.recv(4096, socket.MSG_PEEK):
                raise KeyboardInterrupt

    # Python notes each signal on this socket, whichever handler is in place at the time.
    ear, mouth = socket.socketpair()
    with ear, mouth:
        ear.setblocking(False)
        mouth.setblocking(False)
        before = signal.set_wakeup_fd(mouth.fileno(), warn_on_full_buffer=False)
        try:
            sys.unraisablehook = raise_again
            yield check
        finally:
            signal.set_wakeup_fd(before)
            sys.unraisablehook = report
            for retry in retries:
                retry.cancel()
            check()


def stop_at_once() -> None:
    """Ends the process after Ctrl-C without Python's own shutdown, which aborts if a thread is in the compiler."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _exit_at_once(said=False)


def _exit_at_once(said: bool, *_: object) -> None:
    """Results have been flushed by now, and an exception in Python's own shutdown would print a traceback."""
    if not said:
        _say_stopped()
    os._exit(INTERRUPTED)


def _say_stopped() -> None:
    with suppress(OSError, RuntimeError):  # it is full, or the signal came in the middle of a write to it
        print("Stopped.", file=sys.stderr, flush=True)
