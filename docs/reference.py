"""Writes reference.md and game-keywords.md from the code: `make generated`. A test checks that they are current."""

import ast
import dataclasses
import importlib
import inspect
from collections.abc import Iterator, Mapping
from enum import EnumMeta
from itertools import pairwise
from pathlib import Path
from typing import Any

from boardsim.analysis.catalog import term_doc
from boardsim.engine.model.layout import Fields
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.strategy import Strategy
from boardsim.kit import Game, Judge

DOCS = Path(__file__).parent


def rows(fields: Fields, prefix: str, seen: set[int]) -> Iterator[str]:
    for name, field in fields.items():
        yield f"| `{prefix}{name}{'[…]' * bool(field.shape)}` | {field.doc} |"
        if isinstance(field.type, Mapping) and id(field.type) not in seen:
            seen.add(id(field.type))
            yield from rows(field.type, f"{prefix}{name}{'[i]' * bool(field.shape)}.", seen)


def table(heading: str, lines: Any, *remarks: str) -> str:
    return "\n".join([f"### {heading}\n", *remarks, "| Name | Meaning |", "|---|---|", *lines])


def entry(name: str, value: Any, arguments: list[str]) -> str:
    return f"| `{name}({', '.join(arguments)})` | {' '.join(value.__doc__.split())} |"


def section(name: str) -> list[str]:
    game, package = find_game(name), importlib.import_module(f"boardsim.games.{name}")
    public, layout = {key: getattr(package, key) for key in package.__all__}, game.layout

    def defaults(strategy: Strategy) -> list[str]:
        return [key if hasattr(value, "shape") else f"{key}={value}" for key, value in strategy.values.items()]

    functions = {key: value for key, value in public.items() if inspect.isfunction(value)}
    functions |= {key: value.function for key, value in public.items() if isinstance(value, Judge)}
    return [
        f"## {game.title}\n\nStrategies, helpers and enums are imported from `boardsim.games.{name}`.",
        table("Strategies", (entry(each.name, each, defaults(each)) for each in game.strategies)),
        table("The view", rows(layout.view_fields, "view.", set())),
        table("A move", rows(layout.move_fields, "move.", set())),
        table(
            "Terms",
            (
                f"| `{key}` | Of the {'move' if each.of_move else 'view'}. {term_doc(each)} |"
                for key, each in game.quantities.items()
                if each.column is None or each.words
            ),
            "Habits can use these, and each number of the view or a move above by its column's name in `trace`. "
            "In Python those that are no field are functions of `(view)` or `(view, move)` in `terms`.\n",
        ),
        table("Kinds of decision", (f"| `{key}` | {question} `{when}` |" for key, question, when in game.decisions)),
        table(
            "Helpers",
            (entry(key, value, list(inspect.signature(value).parameters)) for key, value in functions.items()),
        ),
        table(
            "Enums",
            (
                f"| `{key}` | {', '.join(value.__members__)} |"
                for key, value in public.items()
                if isinstance(value, EnumMeta)
            ),
        ),
        table("The rules in force", rows(layout.rule_fields, "view.rules.", set())),
        table("The frame's measures", rows(layout.measures, "", set())),
    ]


def page() -> str:
    opening = "# Reference\n\nWhat a strategy can see and call. `make generated` writes this page from the code."
    return "\n\n".join([opening, *section("yellowstone"), *section("parks")]) + "\n"


def keywords_of(part: type) -> str:
    """Returns a table of the keywords of one part of `Game`, with the docstring that follows each in the source."""
    required = {
        field.name
        for field in dataclasses.fields(part)
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
    }
    statements = ast.parse(inspect.getsource(part)).body[0].body
    lines = [f"## {part.__name__}\n", f"{part.__doc__}\n", "| Keyword | Meaning |", "|---|---|"]
    for statement, following in pairwise(statements):
        if isinstance(statement, ast.AnnAssign):
            name, words = statement.target.id, " ".join(following.value.value.split())
            lines.append(f"| **`{name}`** | {words} |" if name in required else f"| `{name}` | {words} |")
    return "\n".join(lines)


def keywords_page() -> str:
    opening = (
        "# The keywords of `kit.Game`\n\nA game needs those in bold. `make generated` writes this page from the code."
    )
    parts = [part for part in reversed(Game.__bases__) if dataclasses.is_dataclass(part)]
    return "\n\n".join([opening, *map(keywords_of, parts)]) + "\n"


PAGES = {DOCS / "reference.md": page, DOCS / "game-keywords.md": keywords_page}

if __name__ == "__main__":
    for path, write in PAGES.items():
        path.write_text(write(), encoding="utf-8")
