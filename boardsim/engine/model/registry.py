"""Finds a game by name: among boardsim's own, in an installed package, or in a file."""

import importlib
import os
import pkgutil
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import run_file
from boardsim.errors import BoardsimError, unknown

GROUP = "boardsim.games"  # both the package that holds ours, and the entry-point group for other people's


def game_names() -> list[str]:
    return list(dict.fromkeys([*_own_names(), *sorted(entry_points(group=GROUP).names)]))


def find_game(game: str | os.PathLike[str] | Game) -> Game:
    if isinstance(game, Game):
        return game
    text = str(game).strip()
    if text.lower().endswith(".py"):
        return _found_by(text, _game_in(run_file(Path(text)), text))
    name = text.lower()
    if name in _own_names():
        return _found_by(name, _game_in(importlib.import_module(f"{GROUP}.{name}.game"), name))
    for entry in entry_points(group=GROUP, name=name):
        try:
            loaded = entry.load()
        except Exception as error:
            raise BoardsimError(f"The installed game {name!r} does not load: {error}") from error
        return _found_by(name, loaded if isinstance(loaded, Game) else _game_in(loaded, name))
    raise unknown("game", text, game_names())


def game_for_file(named: str, given: str | os.PathLike[str] | Game | None) -> Game:
    """Returns the game that a data file names.

    Only the user can name a game's Python file: a data file cannot have it run.
    """
    is_code = named.strip().lower().endswith(".py")
    if given is None and is_code:
        raise BoardsimError(f"A data file cannot have {named} run. Name it yourself, with --game or game=.")
    if given is None and named.strip().lower() not in game_names():
        raise BoardsimError(f"{unknown('game', named.strip(), game_names())} For a game in a file, add --game FILE.py.")
    game = find_game(named if given is None else given)
    if given is not None and not is_code and not game.goes_by(named):
        raise BoardsimError(f"This file is for {named}, not for {game.name}.")
    return game


def game_argument(game: Game) -> str:
    """Returns what names `game` on the command line."""
    return vars(game).get("_argument", game.name)


def has_argument(game: Game) -> bool:
    """Says whether the command line can name a game, as it cannot one that was made in a notebook."""
    return "_argument" in vars(game)


def _found_by(argument: str, game: Game) -> Game:
    vars(game)["_argument"] = argument  # kept on the game, so that it travels to workers
    return game


def _own_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(importlib.import_module(GROUP).__path__))


def _game_in(module: ModuleType, name: str) -> Game:
    """Finds the game that a module defines. A variant's file also holds the game that it varies."""
    games = {value for value in vars(module).values() if isinstance(value, Game)}
    games = {
        game for game in games if not any(other is not game and other.goes_by(game.name) for other in games)
    } or games
    if len(games) != 1:
        raise BoardsimError(f"{name} must define one boardsim.kit.Game, but has {len(games)}.")
    return games.pop()
