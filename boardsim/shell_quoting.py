"""Commands that are printed for users to paste into their shell."""

import os
import re
import shlex
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows, words)) if os.name == "nt" else shlex.join(words)


def _for_windows(word: str) -> str:
    """cmd.exe takes single quotes for letters. Double ones serve there and in PowerShell."""
    if re.fullmatch(r"[\w./:\\=+-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word.replace('"', '""')) + '"'
