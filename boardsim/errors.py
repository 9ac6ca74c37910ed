"""The errors that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class BoardsimError(Exception):
    """A mistake in what boardsim was given. The message names the cause."""

    result: object = None
    """The result that had been worked out before the error, if any."""

    def _render_traceback_(self) -> list[str]:
        """Returns what a notebook shows. The frames that lead here are boardsim's, and would bury the message."""
        lines = [] if self.result is None else [str(self.result)]
        return [*lines, f"BoardsimError: {self}"]


def unknown(what: str, name: object, choices: Iterable[str]) -> BoardsimError:
    """Returns the error for a name that is not among `choices`."""
    return BoardsimError(f"Unknown {what} {name!r}. {suggest(name, choices)}")


def suggest(name: object, choices: Iterable[str], most: int = 16) -> str:
    """Returns a sentence that names the nearest valid choice, or that lists the choices if none is near."""
    choices = list(choices)
    if nearest := get_close_matches(str(name).lower(), choices, n=1):
        return f"Did you mean {nearest[0]!r}?"
    if not choices:
        return "There are none."
    return f"Choose from: {', '.join(choices[:most])}{', ...' if len(choices) > most else '.'}"
