"""Catches Windows paths in TOML's double quotes, where a backslash begins an escape."""

import os
import re
from pathlib import Path

from boardsim.errors import BoardsimError

_HINT = r"In double quotes a backslash begins an escape: write a Windows path as 'C:\my\cards' or as " '"C:/my/cards".'
# Comments and literal strings are matched too, so that a double quote inside one begins nothing.
_STRINGS = re.compile(r"""#[^\n]*|'{3}.*?'{3,5}|'[^'\n]*'|("{3}|")((?:\\.|[^\\])*?)\1"{0,2}""", re.S)
_PATH = re.compile(r"\s*([a-z]:|\.\.?|~|\\\\[\w.-]+)[\\/]|.*\.(toml|py)\s*(:.*)?$", re.I)


def hint_for_path(path: Path) -> str:
    """Returns a hint to add to the error for a missing path, if escapes have put control characters in it."""
    return f" {_HINT}" if re.search("[\a\b\f\n\r\t\v]", str(path)) else ""


def hint_for_toml(text: str, error: str) -> str:
    """Returns a hint to add to tomllib's error, if the line at fault has a backslash in double quotes."""
    lines = text.rstrip().split("\n")
    number = re.search(r"at line (\d+)", error)
    line = lines[min(int(number[1]), len(lines)) - 1] if number else lines[-1]
    return f" {_HINT}" if re.match(r'[^"#]*"[^#]*\\', line) else ""


def refuse_escaped_paths(path: Path, text: str) -> None:
    """Refuses a path such as `"C:\\temp"`, which is valid TOML but has a tab in it. Prose keeps its escapes."""
    for match in _STRINGS.finditer(text):
        typed = match[2] or ""
        escaped_letters = re.findall(r"\\(.)", typed)
        if not any(letter in "bfnrt" for letter in escaped_letters):
            continue
        # Unlike Path.exists, this is False for text that is too long to be a name.
        if _PATH.match(typed) or os.path.exists(path.parent / typed.replace("\\", "/").lstrip("/")):  # noqa: PTH110
            line = text.count("\n", 0, match.start()) + 1
            raise BoardsimError(f'{path}, line {line}: "{typed[:80]}" is not the path that it looks like. {_HINT}')
