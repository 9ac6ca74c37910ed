"""Writes each game's records.py from its `Layout`: `make generated`. A test checks that they are current."""

import textwrap
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from boardsim.engine.model.layout import Field, Fields, Layout
from boardsim.engine.model.registry import find_game

GAMES = Path(__file__).parents[1] / "boardsim" / "games"
LINE_LENGTH, INDENT = 120, "    "
# The class of each nested record, by the first field that holds one.
CLASS_NAMES = {
    "yellowstone": {"rules": "Rules", "tallies": "Tally"},
    "parks": {
        "rules": "Rules",
        "me": "Player",
        "trail": "TrailPlace",
        "tasks": "Task",
        "parks": "ParkCard",
        "gear": "GearCard",
        "canteens": "CanteenCard",
        "years": "YearCard",
        "seasons": "SeasonCard",
        "campsites": "CampsiteSide",
    },
}
HEADER = '''"""The records of {title}, as types for annotations.

`make generated` writes this file from the `Layout` in state.py, so make any change there.
"""

from boardsim.kit import Numbers, Records, TypedRecord'''
_PYTHON_TYPES = {"b": "bool", "i": "int", "u": "int", "f": "float"}


class Writer:
    """Gathers the source of one game's classes, each after those that it uses."""

    def __init__(self, class_names: Mapping[str, str]) -> None:
        self.classes: list[str] = []
        self._class_names = class_names
        self._written: dict[int, str] = {}  # by the identity of a nested record's fields

    def add_class(self, name: str, doc: str, fields: Fields, base: str = "TypedRecord") -> None:
        lines = [f"class {name}({base}):", docstring(doc), ""]
        for field_name, field in fields.items():
            if not field.doc:
                raise ValueError(f"{name}.{field_name} has no words. Give its Field some.")
            lines += [f"{INDENT}{field_name}: {self._annotation(field_name, field)}", docstring(field.doc)]
        self.classes.append("\n".join(lines))

    def _annotation(self, field_name: str, field: Field) -> str:
        if not isinstance(field.type, Mapping):
            return "Numbers" if field.shape else _PYTHON_TYPES[np.dtype(field.type).kind]
        if id(field.type) not in self._written:
            self._written[id(field.type)] = self._class_names[field_name]
            doc = f"The fields of each of `{field_name}`." if field.shape else f"The fields of `{field_name}`."
            self.add_class(self._class_names[field_name], doc, field.type)
        name = self._written[id(field.type)]
        return f"Records[{name}]" if field.shape else name


def docstring(words: str) -> str:
    line = f'{INDENT}"""{words}"""'
    if len(line) <= LINE_LENGTH:
        return line
    return textwrap.fill(f'"""{words}', LINE_LENGTH, initial_indent=INDENT, subsequent_indent=INDENT) + f'\n{INDENT}"""'


def source_for(game_name: str) -> str:
    game, writer = find_game(game_name), Writer(CLASS_NAMES[game_name])
    layout: Layout = game.layout
    writer.add_class("View", "What one seat knows.", {**layout.view_fields, "rules": layout.rules_field})
    writer.add_class("State", "The whole game, as the rules see it.", layout.hidden_fields, base="View")
    writer.add_class("Move", "One legal move.", layout.move_fields)
    writer.add_class("Result", "How the game went for one seat.", layout.result_fields)
    return "\n\n\n".join([HEADER.format(title=game.title), *writer.classes]) + "\n"


if __name__ == "__main__":
    for game_name in CLASS_NAMES:
        (GAMES / game_name / "records.py").write_text(source_for(game_name), encoding="utf-8")
