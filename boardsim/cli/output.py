"""Results to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from boardsim.outputs import check_writable, write_file

INTERRUPTED = 130


def complain(message: str) -> None:
    from boardsim.analysis.result import printable

    print(printable(message), file=sys.stderr)


def show(
    compute: Callable[[], Any], as_json: bool, plot: Path | None, scheduler: str | None, unwritten: Path | None
) -> None:
    """Print what `compute` returns, or on Ctrl-C as much as it has, and draw it if asked.

    `unwritten` is a file that `compute` writes only if it finishes.
    """
    from boardsim.runner import cluster

    if plot:
        from boardsim.plots.style import figure_format, render

        kind = figure_format(plot)
        check_writable(plot)
    try:
        with cluster.scheduler(scheduler):
            result = compute()
    except KeyboardInterrupt as interrupt:
        if partial := getattr(interrupt, "result", None):
            _print(partial, as_json)
        complain((str(interrupt) or "Stopped.") + (f" {unwritten} was not written." if unwritten else ""))
        raise typer.Exit(INTERRUPTED) from None
    _print(result, as_json)
    if plot:
        write_file(plot, render(result.plot(), kind))


def _print(result: Any, as_json: bool) -> None:
    print(json.dumps(result.to_dict(), indent=2) if as_json else result, flush=True)
