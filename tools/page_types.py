"""Writes the types of the page's calls and replies, against which its JavaScript is checked."""

import inspect
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict

from boardsim.web.routes import calls_by_thread
from boardsim.web.saved_games import SavedGames

PATH = Path(__file__).parents[1] / "boardsim" / "web" / "static" / "replies.d.ts"
_SIMPLE = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}


def spelled(kind: Any, interfaces: dict[str, str]) -> str:
    """Returns a type as TypeScript has it, and adds the records that it names to `interfaces`."""
    origin, inner = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = [f"  {name}: {spelled(field, interfaces)};\n" for name, field in get_type_hints(kind).items()]
        interfaces[kind.__name__] = f"export interface {kind.__name__} {{\n{''.join(fields)}}}\n"
        return str(kind.__name__)
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin in (Union, UnionType):
        return " | ".join(spelled(member, interfaces) for member in inner)
    if origin in (list, Sequence):
        return f"Array<{spelled(inner[0], interfaces)}>"
    if origin in (dict, Mapping):
        return f"Record<string, {spelled(inner[1], interfaces)}>"
    return _SIMPLE[kind]


def text() -> str:
    interfaces: dict[str, str] = {}
    lines = []
    for calls in calls_by_thread(SavedGames({}, Path())):
        for path, call in calls.items():
            hints = get_type_hints(call)
            takes = "; ".join(
                f"{name}: {spelled(hints[name], interfaces)}" for name in inspect.signature(call).parameters
            )
            lines.append(f'  "{path}": [{{ {takes} }}, {spelled(hints["return"], interfaces)}];\n')
    calls_text = f"/** Each call's arguments, and its reply. */\nexport interface Calls {{\n{''.join(lines)}}}\n"
    return "\n".join(
        ["// Written by `make generated`, from boardsim/web/replies.py.\n", *interfaces.values(), calls_text]
    )


if __name__ == "__main__":
    PATH.write_text(text())
