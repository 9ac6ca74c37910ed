"""Runs the arguments as a command, and turns any error into a message and an exit status."""

import io
import sys
import warnings
from contextlib import redirect_stdout

from boardsim.cli import play_commands, reading_commands, study_commands  # noqa: F401  (they join the app)
from boardsim.cli.application import app
from boardsim.cli.interrupts import INTERRUPTED, Check
from boardsim.cli.output import USER_ERROR, complain, emit
from boardsim.errors import BoardsimError


def run(arguments: list[str], check_ctrl_c: Check) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    with warnings.catch_warnings():
        warnings.showwarning = _notice
        try:
            return _parse_and_call(arguments or ["--help"])
        except Exception as error:
            check_ctrl_c()  # Ctrl-C may have caused the error
            complain(f"Error: {_explain(error)}")
    return USER_ERROR


def _parse_and_call(arguments: list[str]) -> int:
    """Runs one command.

    Typer only parses the arguments. The command is called here, since Typer would handle Ctrl-C and an unwritable
    output in its own way.
    """
    with redirect_stdout(io.StringIO()) as printed:
        parsed = app(arguments, prog_name="boardsim", standalone_mode=False)
    if callable(parsed):
        return parsed()
    if parsed == INTERRUPTED:
        raise KeyboardInterrupt
    emit(printed.getvalue().rstrip("\n"))  # the help or the version
    return 0


def _explain(error: Exception) -> str:
    """Puts into words a mistake in the arguments or in a user's code. A bug of ours is raised."""
    if isinstance(error, BoardsimError):
        return str(error)
    if hasattr(error, "format_message"):  # Typer does not export the class of its usage errors
        return error.format_message()
    from boardsim.compiler.error_messages import run_failure, users_frames

    if not users_frames(error):
        raise error
    return run_failure(error)


def _notice(message: Warning | str, *details: object, **more: object) -> None:
    complain(f"Note: {message}")
