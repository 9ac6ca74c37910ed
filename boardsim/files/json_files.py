"""Reads a JSON file that a person may have edited. A refusal gives the place and the cause."""

import json
import re
from pathlib import Path
from typing import Any

from boardsim.errors import BoardsimError
from boardsim.files.text import MOST_NESTING, depth_of, read_text

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can spell one, as \ud800, but no text can hold it


class BadJson(BoardsimError):
    """The file could be read, but its text is not a JSON object. The message does not name the file."""


def read_json_object(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if not text.strip():
        raise BadJson("It is empty.")
    too_deep = BadJson(f"It nests lists or objects more than {MOST_NESTING} deep.")
    try:
        content = json.loads(text, object_pairs_hook=_checked_object)
    except json.JSONDecodeError as error:
        raise BadJson(_syntax_error(error)) from None
    except ValueError:
        raise BadJson("It has a number with too many digits.") from None
    except RecursionError:
        raise too_deep from None
    if not isinstance(content, dict):
        raise BadJson("It must be one JSON object, in { and }.")
    if depth_of(content) > MOST_NESTING:
        raise too_deep
    return content


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise BadJson(f"The key {key[:60]!r} is given twice.")
        if half := _HALF_A_CHARACTER.search(json.dumps([key, value], ensure_ascii=False)):
            raise BadJson(f"At the key {key[:60]!r}, {half[0]!r} is only half of a character.")
        content[key] = value
    return content


def _syntax_error(error: json.JSONDecodeError) -> str:
    """Returns the message for a syntax error. The commonest slips get words of their own, and the rest get Python's."""
    before = error.doc[: error.pos].rstrip()
    rest = error.doc[error.pos :].strip()
    if before.endswith(",") and rest.startswith(("]", "}")):
        error = json.JSONDecodeError("", error.doc, len(before) - 1)
        cause = f"JSON allows no comma before {rest[0]}"
    elif not rest:
        cause = "it stops before the JSON is complete"
    elif rest.startswith(("//", "/*", "#")):
        cause = 'JSON has no comments. Put a remark under a key of its own, such as "notes"'
    elif rest.startswith(("'", "\u201c", "\u201d", "\u2018")):
        cause = 'JSON takes only straight double quotes, "'
    elif error.msg == "Extra data":
        cause = "more follows the end of the JSON"
    else:
        cause = f"{error.msg.lower().removesuffix(' at').removesuffix(' starting')}, at {rest[:20]!r}"
    return f"Line {error.lineno}, column {error.colno}: {cause}."
