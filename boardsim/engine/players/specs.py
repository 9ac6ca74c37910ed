"""Strategy strings, such as `mine.py:shedder(worth=2)`. They are parsed, never evaluated."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import (
    Player,
    Strategy,
    bind,
    bound_values,
    found_in,
)
from boardsim.engine.model.usercode import run_file
from boardsim.engine.players.search import Search
from boardsim.errors import BoardsimError, unknown

PlayerLike = str | Player
MOST_NESTING = 8
_CALL = re.compile(r"(?:(?P<file>[^=]+?\.py)\s*(?::|$))?\s*(?P<name>\w*)\s*(?:\((?P<arguments>.*)\))?", re.S | re.I)


def find_player(game: Game, player: PlayerLike, folder: Path | None = None) -> Player:
    """The player that a string names. A file in it is looked for in `folder`."""
    found = _parse(game, player, folder)
    if isinstance(found, Search):
        found = bind(Search(find_player(game, found.base or game.baseline, folder)), bound_values(found))
    if found.game != game.name.lower():
        raise BoardsimError(f"{found.name} is a strategy for {found.game}, not for {game.name}.")
    return found


def _parse(game: Game, player: PlayerLike, folder: Path | None) -> Player:
    if isinstance(player, Player):
        return player
    if not isinstance(player, str):
        hint = f' Put @strategy("{game.name}") above it.' if callable(player) else ""
        raise BoardsimError(f"{getattr(player, '__name__', player)!r} is not a strategy.{hint}")
    match = _CALL.fullmatch(player.strip())
    if not match or not (match["file"] or match["name"]):
        raise BoardsimError(f"Cannot read the strategy {player[:80]!r}. Write NAME, NAME(KEY=VALUE) or FILE.py:NAME.")
    arguments = dict(_arguments(match["arguments"] or "", player))
    found: Player
    if match["file"]:
        found = _from_file((folder or Path()) / match["file"], match["name"])
    elif match["name"].lower() == Search.name:
        base = arguments.pop("base", None)
        found = Search(base and base.strip("'\""))
    else:
        found = _built_in(game, match["name"])
    return bind(found, {key: read_value(text) for key, text in arguments.items()})


def read_value(text: str) -> object:
    """A number, a bool or a list. Anything else stays text, for whoever takes it to accept or refuse."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def _arguments(text: str, whole: str) -> Iterator[tuple[str, str]]:
    seen = set()
    for part in filter(str.strip, split_commas(text, whole)):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals or not key.isidentifier() or not value:
            raise BoardsimError(f"In {whole[:80]!r}, write each parameter as NAME=VALUE, not {part.strip()[:40]!r}.")
        if key in seen:
            raise BoardsimError(f"In {whole[:80]!r}, {key} is set twice.")
        seen.add(key)
        yield key, value


def split_commas(text: str, whole: str) -> list[str]:
    """Split at the commas that are outside any brackets."""
    parts, depth, start = [], 0, 0
    for index, letter in enumerate(text):
        depth += (letter in "([") - (letter in ")]")
        if depth > MOST_NESTING:
            raise BoardsimError(f"{whole[:40]!r} nests brackets more than {MOST_NESTING} deep.")
        if letter == "," and depth == 0:
            parts.append(text[start:index])
            start = index + 1
    if depth:
        raise BoardsimError(f"The brackets in {whole[:80]!r} do not match.")
    return [*parts, text[start:]]


def _built_in(game: Game, name: str) -> Strategy:
    strategies = {each.name.lower(): each for each in game.strategies}
    if name.lower() not in strategies:
        raise unknown(f"{game.name} strategy", name, [*strategies, Search.name])
    return strategies[name.lower()]


def _from_file(path: Path, name: str) -> Strategy:
    module = run_file(path)
    strategies = {key: value for key, value in vars(module).items() if isinstance(value, Strategy)}
    own = [key for key, value in strategies.items() if value.function.__module__ == module.__name__]
    if not name and len(own) != 1:
        raise BoardsimError(
            f"Say which strategy in {path} to play, as {path}:NAME. It has: {', '.join(own) or 'none'}."
        )
    name = name or own[0]
    if name not in strategies:
        if callable(vars(module).get(name)):
            raise BoardsimError(f"{path}: {name} is not a strategy. Put @strategy(GAME) above it.")
        raise unknown(f"strategy in {path}:", name, own)
    return found_in(str(path), name, strategies[name])
