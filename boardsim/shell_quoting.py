"""Quotes the commands that are printed for users to paste into their shell."""

import os
import re
import shlex
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows, words)) if os.name == "nt" else shlex.join(words)


def _for_windows(word: str) -> str:
    """Quotes a word for both cmd.exe and PowerShell. It uses double quotes, since cmd.exe knows no others."""
    if re.fullmatch(r"[\w./:\\=+-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word.replace('"', '""')) + '"'
