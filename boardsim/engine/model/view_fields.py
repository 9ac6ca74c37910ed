"""Finds the fields that only `conceal` fills in. To the rules they are always zero, and writing them does nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from types import FunctionType
from typing import Any

from boardsim.compiler.bytecode import line_of, listings
from boardsim.compiler.code_origin import place
from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.model.layout import Layout
from boardsim.errors import BoardsimError

_PLAYING = ("setup", "offer", "apply", "result")
Mention = tuple[str, str]  # a field, and the file and line


def refuse_view_fields(
    layout: Layout, rules: Iterable[Callable[..., None]], conceal: Callable[..., None], changes: Mapping[str, Any]
) -> None:
    """Refuses a variant's `changes` to a game's `rules` if they use a field that only `conceal` fills in."""
    if "conceal" in changes or "layout" in changes:
        return
    played = Dependencies(*(rule for rule in rules if rule is not conceal)).functions
    concealing = list(_mentions(Dependencies(conceal).functions))
    shown = ({name for name, _ in concealing} & {*layout.own_fields}) - {name for name, _ in _mentions(played)}
    own = Dependencies(*(changes[name] for name in _PLAYING if name in changes)).users_functions
    for name, where in _mentions(own):
        if name in shown:
            sources = " and ".join(
                f"`{source}`" for source in _sources(name, concealing, shown) if source in layout.own_fields
            )
            instead = f" Use {sources} instead." if sources else ""
            raise BoardsimError(
                f"{where}: `{name}` belongs to the view. It is filled in anew for each strategy that looks, so a rule "
                f"finds it empty, and writing it changes nothing.{instead}"
            )


def _mentions(functions: Iterable[FunctionType]) -> Iterator[Mention]:
    """Gives the attributes that some functions take from a state: their first argument, or a variable of that name."""
    for code in (function.__code__ for function in functions):
        states = {"state", *code.co_varnames[: min(code.co_argcount, 1)]} - {"move", "menu", "row"}
        for listing in listings(code):
            for holder, taken in pairwise(
                instruction for instruction in listing if instruction.opname not in ("COPY", "EXTENDED_ARG")
            ):
                if holder.opname in ("LOAD_FAST", "LOAD_DEREF") and holder.argval in states and "_ATTR" in taken.opname:
                    yield taken.argval, place(code.co_filename, line_of(taken))


def _sources(name: str, concealing: list[Mention], shown: set[str]) -> list[str]:
    """Returns the fields of the state that `conceal` reads in the line where it first has `name`."""
    line = next(where for field, where in concealing if field == name)
    beside = list(dict.fromkeys(field for field, where in concealing if where == line and field != name))
    if real := [field for field in beside if field not in shown]:
        return real
    rest = [mention for mention in concealing if mention[1] != line]
    return next((_sources(field, rest, shown) for field in beside if any(field == other for other, _ in rest)), [])
