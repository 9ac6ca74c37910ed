"""One line that says where a user's code went wrong, in place of a traceback."""

import os
import re
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boardsim.engine.reach import Reach

_ENGINE = str(Path(__file__).parent)
_LIBRARY_FILE = re.compile(r"-packages|\.px[di]$|\.pyx$")  # Cython's paths are relative, so they go by their ending
_COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "(.+?)", line (\d+)|Raised from (.+?) \((\d+)|at (\S+) \((\d+)\)')
_NOISE = ("Failed in ", "No implementation", "Internal error", "During:")


def compile_failure(error: Exception, function: Callable[..., Any]) -> str:
    """Why numba refused `function`, and at which line of it or of a helper."""
    message = _COLOR_CODE.sub("", str(error))
    lines = [line.strip(" >") for line in message.splitlines() if line.strip()]
    reason = next((line for line in lines if not line.startswith(_NOISE)), type(error).__name__)
    reason = re.sub(r" (of type|for) Record\(.*|Record\(.*|\. Raised from.*", "", reason)[:160].rstrip(".: ")
    reason = f"there is no field {reason}" if isinstance(error, KeyError) else reason
    codes = [each.__code__ for each in Reach(function).functions if not each.__code__.co_filename.startswith(_ENGINE)]
    files = {Path(code.co_filename).name for code in codes}
    for match in _PLACE.finditer(message):
        file, line = (group for group in match.groups() if group)
        if Path(file).name in files:
            return f"{Path(file).name}, line {line}: {reason}"
    return f"{Path(codes[0].co_filename).name}, line {codes[0].co_firstlineno}: {reason}" if codes else reason


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The lines outside boardsim and its libraries that the exception passed."""
    ours = (str(Path(_ENGINE).parent) + os.sep, sysconfig.get_path("stdlib"), "<frozen")
    frames = traceback.extract_tb(error.__traceback__)
    return [each for each in frames if not each.filename.startswith(ours) and not _LIBRARY_FILE.search(each.filename)]


def run_failure(error: BaseException) -> str:
    """The exception, and the last of a user's lines that it passed."""
    frames = users_frames(error)
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    text = " ".join(str(error).split())
    return f"{type(error).__name__}{': ' if text else ''}{text}{place}"
