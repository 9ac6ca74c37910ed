"""Writes docs/reference.md from the code: `python docs/reference.py`. A test checks that it is up to date."""

import importlib
import inspect
from collections.abc import Iterator, Mapping
from enum import EnumMeta
from pathlib import Path
from typing import Any

from boardsim.analysis.catalog import term_doc
from boardsim.engine.model.layout import Fields
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.strategy import Strategy
from boardsim.kit import Judge

PAGE = Path(__file__).with_suffix(".md")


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
    opening = (
        "# Reference\n\nWhat a strategy can see and call. `python docs/reference.py` writes this page from the code."
    )
    return "\n\n".join([opening, *section("yellowstone"), *section("parks")]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
