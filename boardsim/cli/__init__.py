"""The command line: parse, call, print. Commands import what they need when they run, so that --help is quick."""

import os
import sys
import warnings
from typing import Any

from boardsim.cli import commands, studies  # noqa: F401  (they attach themselves to the app)
from boardsim.cli.app import app
from boardsim.cli.output import complain
from boardsim.errors import BoardsimError

USER_ERROR = 2


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    with warnings.catch_warnings():
        warnings.showwarning = _notice
        sys.exit(_run(arguments or ["--help"]))


def _run(arguments: list[str]) -> int:
    try:
        status = app(arguments, prog_name="boardsim", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except BoardsimError as error:
        complain(f"Error: {error}")
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        complain(f"Error: {_explain(error)}")
    return USER_ERROR


def _explain(error: Exception) -> str:
    """A mistake in the arguments, or in a user's code such as a game's `read_position`. A bug of ours is raised."""
    if hasattr(error, "format_message"):  # Typer keeps the class of its usage errors to itself
        return error.format_message()
    from boardsim.engine.diagnosis import run_failure, users_frames

    if not users_frames(error):
        raise error
    return run_failure(error)


def _notice(message: Warning | str, *details: Any, **more: Any) -> None:
    complain(f"Note: {message}")
