"""Reads files as text or TOML, however an editor saved them."""

import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from boardsim.errors import BoardsimError
from boardsim.files.outputs import OutputIsInput, check_input
from boardsim.files.windows_paths import hint_for_path, hint_for_toml, refuse_escaped_paths

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # `read_text` reports what it would log

MOST_BYTES = 1_000_000
MOST_NESTING = 16
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'", "\u00a0": " "})
_BOOLEAN = re.compile(r"(=\s*)(true|false)(?=\s*(?:[,}#]|$))", re.I | re.M)
_FENCED = re.compile(r"\s*+```[^\n]*+\n(.*)```", re.S)  # as copied from Markdown
# tomllib needs time and memory that grow with the square of a dotted key's length, so a long one is caught first.
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY}\.){{100}}", re.M)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place`, such as a file or a key, before the message of any `BoardsimError` that is raised inside."""
    try:
        yield
    except OutputIsInput:
        raise
    except BoardsimError as error:
        raise BoardsimError(f"{place}: {error}") from error.__cause__


def read_bytes(path: Path) -> bytes:
    check_input(path)
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BoardsimError(f"Cannot read {path}: {cause}.{hint_for_path(path)}") from None
    if len(content) > MOST_BYTES:
        raise BoardsimError(f"{path} is larger than the limit of {MOST_BYTES:,} bytes.")
    return content


def read_text(path: Path, content: bytes | None = None) -> str:
    """Returns a file's text, from any usual encoding and with plain newlines.

    If its `content` is given, as by a browser, `path` only names the file in errors.
    """
    content = read_bytes(path) if content is None else content
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])  # after any byte-order mark
    text = decoded.unicode_markup
    if text is None or "\0" in text or (text and decoded.contains_replacement_characters):
        raise BoardsimError(f"{path} is not a text file, or is UTF-16 without a byte-order mark. Save it in UTF-8.")
    return re.sub("\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def read_toml(path: Path, file_content: bytes | None = None) -> dict[str, Any]:
    text = read_text(path, file_content)
    if not text.strip():
        raise BoardsimError(f"{path} is empty.")
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1]  # errors keep their line numbers
    too_deep = BoardsimError(f"{path} nests tables or lists more than {MOST_NESTING} deep.")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        try:
            content = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Only what would not parse is mended, so a title keeps its curly quotes.
            text = _BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text.translate(_TYPOGRAPHY))
            content = tomllib.loads(text)
        if depth_of(content) <= MOST_NESTING:
            refuse_escaped_paths(path, text)
            return content
    except ValueError as error:
        hint = " Text needs quotes." if "Invalid value" in str(error) else hint_for_toml(text, str(error))
        raise BoardsimError(f"{path} is not valid TOML: {error}.{hint}") from None
    except RecursionError:
        pass
    raise too_deep


def depth_of(value: object) -> int:
    """Returns how deep a value nests tables and lists."""
    if not isinstance(value, (dict, list)):
        return 0
    items = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth_of, items), default=0)
