"""Prints results to standard output, and everything else to standard error."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from boardsim.cli.interrupts import INTERRUPTED
from boardsim.errors import BoardsimError
from boardsim.files.outputs import claiming, write_output
from boardsim.files.whole_files import WriteError
from boardsim.present.results import Interrupted, Printable, Result, printable

USER_ERROR = 2
Shown = Printable | str  # what a command returns: a result, or a line to print in place of one


def emit(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        _discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # as after `| head`, which has all that it wants
            raise WriteError.of("to standard output", error) from None


def complain(message: str) -> None:
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Drops what is left in a stream's buffer, which Python would try again as it exits."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def show(
    compute: Callable[[], Shown], *, as_json: bool, plot: Path | None, scheduler: str | None, unwritten: Path | None
) -> int:
    """Prints what `compute` returns, draws it if asked, and returns the exit status.

    On Ctrl-C it prints as much as there is. `unwritten` is a file that `compute` writes only if it finishes. If one
    output fails, the others are still written.
    """
    if plot:
        from boardsim.present.plots.style import figure_format

        figure_format(plot)
    with claiming(plot):
        return _show(compute, as_json=as_json, plot=plot, scheduler=scheduler, unwritten=unwritten)


def _show(
    compute: Callable[[], Shown], *, as_json: bool, plot: Path | None, scheduler: str | None, unwritten: Path | None
) -> int:
    from boardsim.experiment import dask_cluster

    result: object
    failures: list[BoardsimError] = []
    try:
        with dask_cluster.scheduler(scheduler):
            result = compute()
    except KeyboardInterrupt as interrupt:
        if isinstance(interrupt, Interrupted) and interrupt.result:
            with suppress(WriteError):
                _print(interrupt.result, as_json=as_json)
        message = str(interrupt) or "Stopped."
        if unwritten:
            message += f" {unwritten} was not written."
        complain(message)
        return INTERRUPTED
    except BoardsimError as error:
        if error.result is None:
            raise
        result = error.result
        failures.append(error)
    try:
        _print(result, as_json=as_json)
    except WriteError as error:
        failures.append(error)
    if plot and isinstance(result, Result):  # a game that failed has no plot
        from boardsim.present.plots.style import figure_format, render

        try:
            write_output(plot, "plot", render(result.plot(), figure_format(plot)))
        except WriteError as error:
            failures.append(error)
    for failure in failures:
        complain(f"Error: {failure}")
    return USER_ERROR if failures else 0


def _print(result: object, *, as_json: bool) -> None:
    if as_json and isinstance(result, Printable):
        emit(json.dumps(result.to_dict(), indent=2))
    else:
        emit(str(result))
