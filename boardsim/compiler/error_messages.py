"""Says in one line where a user's code went wrong, in place of a traceback."""

import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boardsim.compiler.code_origin import is_users, place
from boardsim.compiler.dependencies import Dependencies
from boardsim.errors import BoardsimError

_COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "(.+?)", line (\d+)|Raised from (.+?) \((\d+)|at (\S+) \((\d+)\)')
_REASONS = {
    r"NameError: name '(\w+)' is not defined": "{} is not defined",
    r"Untyped global name '(\w+)'": "it cannot use {}",
    r"(?:Unknown attribute|Field) '(\w+)'": "it cannot find or use `.{}` there",
    r"Cannot unify .*? for '([A-Za-z_]\w*)": "{} holds values of different types",
    r"Can't unify return type": "it returns values of different types",
    r"IMPORT_NAME": "it imports inside a function",
    r"Cannot modify readonly|readonly array": "it changes a constant",
    r"No implementation of function \w+\(<(?:built-in function|function|class|ufunc) '?([\w.]+)": (
        "`{}` does not take those types there"
    ),
    r"too many arguments|missing a required argument|unexpected keyword": "a call has the wrong arguments",
}


def compile_failure(error: Exception, function: Callable[..., Any]) -> str:
    """Returns the line of `function` or of a helper that numba refused, and why."""
    message = _COLOR_CODE.sub("", str(error))
    reason = f"there is no field {message}" if isinstance(error, KeyError) else _reason(message)
    dependencies = Dependencies(function)
    codes = [reached.__code__ for reached in dependencies.users_functions or dependencies.functions]
    files = {Path(code.co_filename).name: code.co_filename for code in codes}
    for match in _PLACE.finditer(message):
        file, line = (group for group in match.groups() if group)
        if Path(file).name in files:
            return f"{place(files[Path(file).name], int(line))}, because {reason}"
    return f"{place(codes[0].co_filename, codes[0].co_firstlineno)}, because {reason}"


def _reason(message: str) -> str:
    """Puts numba's error message into a few plain words."""
    for pattern, wording in _REASONS.items():
        if match := re.search(pattern, message):
            return wording.format(*match.groups())
    return "it does something that compiled code cannot"


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """Returns the lines outside boardsim and its libraries that the exception passed."""
    frames = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=True)
    return [summary for (frame, _), summary in frames if is_users(frame.f_globals.get("__name__"))]


def run_failure(error: BaseException) -> str:
    """Returns the exception, and the last of a user's lines that it passed."""
    frames = users_frames(error)
    where = f" ({place(frames[-1].filename, frames[-1].lineno)})" if frames else ""
    text = " ".join(str(error).split())
    if isinstance(error, BoardsimError):
        return f"{text.removesuffix('.')}{where}"
    return f"{type(error).__name__}{': ' if text else ''}{text}{where}"
