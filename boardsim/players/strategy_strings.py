"""Strategy strings, such as `mine.py:shedder(worth=2)`. They are parsed, never evaluated."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import check_named, run_file
from boardsim.engine.model.registry import game_argument
from boardsim.engine.model.strategy import (
    Player,
    Strategy,
)
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import read_form
from boardsim.files.text import located
from boardsim.habits.playbook import INLINE, Playbook
from boardsim.habits.playbook_file import HabitForm, read_habit, read_playbook
from boardsim.players.learned import read_learned
from boardsim.players.override import Deferring
from boardsim.players.search import Search
from boardsim.players.shipped_cards import ShippedCard, card_names

PlayerLike = str | os.PathLike[str] | Player
MOST_NESTING = 8
_ARGUMENTS = r"\s*(?:\((?P<arguments>.*)\))?"
_CALL = re.compile(rf"(?:(?P<file>[^=]+?\.py)\s*(?::|$))?\s*(?P<name>\w*){_ARGUMENTS}", re.S | re.I)
_DATA_FILE = re.compile(rf"(?P<file>[^=]+?\.(?P<kind>toml|npz)){_ARGUMENTS}", re.S | re.I)
_QUOTED = re.compile(r"""(?<==)\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")


def find_player(
    game: Game, player: PlayerLike, code: Sequence[Path] = (), folder: Path | None = None, aim: Aim | None = None
) -> Player:
    """Returns the player that a string names. `code` has the Python files that the user lets data files run.

    For a string that comes from a data file, give that file's `folder`. A `search` plays for the `aim`, which by
    default is the game's own.
    """
    return _Finder(game, code, folder, (), aim or game.own_aim).find(player)


class _Finder(NamedTuple):
    game: Game
    code: Sequence[Path]
    folder: Path | None
    within: tuple[Path, ...]  # the playbooks that are being read
    aim: Aim

    def find(self, player: PlayerLike) -> Player:
        game = self.game
        found = player if isinstance(player, Player) else self._parse(player)
        if isinstance(found, Search):
            base, baseline = self.find(found.given_base or game.baseline), self.find(game.baseline)
            found = Search(base, baseline, self.aim).bind(found.bound)
        if not game.goes_by(found.game):
            raise BoardsimError(f"{found.name} is a strategy for {found.game}, not for {game.name}.")
        return found

    def _parse(self, player: object) -> Player:
        text = self._text_of(player)
        match = _match(text)
        arguments = dict(_arguments(match["arguments"] or "", text))
        found: Player
        if match["file"]:
            found = self._in_file(match)
        elif match["name"].lower() == Search.name:
            base = arguments.pop("base", None)
            found = Search(base and _unquoted(base))
        elif match["name"].lower() == INLINE and arguments.keys() & {"do", "when"}:
            return self._habit({key: _unquoted(value) for key, value in arguments.items()})
        else:
            found = self._built_in(match["name"])
        return found.bind({key: read_value(value) for key, value in arguments.items()})

    def _text_of(self, player: object) -> str:
        if not isinstance(player, str | os.PathLike):
            hint = f' Put @strategy("{self.game.name}") above it.' if callable(player) else ""
            raise BoardsimError(f"{getattr(player, '__name__', player)!r} is not a strategy.{hint}")
        return os.fspath(player).strip()

    def _in_file(self, match: re.Match[str]) -> Player:
        """Returns the player in the weight file, the playbook or the Python file that a string names."""
        path = Path(self.folder or "", match["file"])
        if match.re is _DATA_FILE:
            return read_learned(self.game, path) if match["kind"].lower() == "npz" else self._playbook(path)
        if self.folder is not None:
            check_named(path, [*self.code, Path(game_argument(self.game))])
        return _from_file(path, match["name"])

    def _playbook(self, path: Path) -> Playbook:
        if any(os.path.realpath(path) == os.path.realpath(outer) for outer in self.within):
            raise BoardsimError(f"{path} cannot be built on itself.")
        if len(self.within) == MOST_NESTING:
            raise BoardsimError(f"Playbooks may be built on one another only {MOST_NESTING} deep.")
        return read_playbook(self.game, path, self._replace(folder=path.parent, within=(*self.within, path)).find)

    def _built_in(self, name: str) -> Player:
        strategies = {strategy.name.lower(): strategy for strategy in self.game.strategies}
        if name.lower() in strategies:
            return strategies[name.lower()]
        cards = card_names(self.game)
        if name.lower() in cards:
            return ShippedCard(self.game, name.lower(), self._playbook)
        raise unknown(f"{self.game.name} strategy", name, [*strategies, *cards, Search.name])

    def _habit(self, arguments: dict[str, str]) -> Player:
        base = self.find(arguments.pop("base", self.game.baseline))
        model = arguments.pop("like", None)
        with located(f"{INLINE}(...)"):
            if model is not None and "points" in arguments:
                raise BoardsimError("Give either points, or the strategy to do it like; not both.")
            if model is not None:
                arguments["points"] = "always"
            habit = read_habit(read_form(HabitForm, arguments), self.game.quantities, "", f"{INLINE}(...): ")
        return Playbook(base, [habit]) if model is None else Deferring(base, self.find(model), habit)


def _match(text: str) -> re.Match[str]:
    """Splits a strategy string into its `file`, its `name` or `kind` of file, and its `arguments`."""
    match = _DATA_FILE.fullmatch(text) or _CALL.fullmatch(text)
    if not match or "\0" in text or not (match["file"] or match["name"]):
        forms = "NAME, NAME(KEY=VALUE), FILE.toml, FILE.npz or FILE.py:NAME"
        raise BoardsimError(f"Cannot read the strategy {text[:80]!r}. Write {forms}.")
    return match


def _unquoted(text: str) -> str:
    value = read_value(text) if text[0] in "'\"" else text
    return value if isinstance(value, str) else text


def read_value(text: str) -> object:
    """Reads a number, a bool or a list. Anything else stays text, for whoever takes it to accept or refuse."""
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
    """Splits `text` at the commas that are outside any brackets or quotes. Errors quote the `whole` string."""
    without_quotes = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
    parts = []
    depth = start = 0
    for index, letter in enumerate(without_quotes):
        if letter in "([":
            depth += 1
        elif letter in ")]":
            depth -= 1
        if depth > MOST_NESTING:
            raise BoardsimError(f"{whole[:40]!r} nests brackets more than {MOST_NESTING} deep.")
        if letter == "," and depth == 0:
            parts.append(text[start:index])
            start = index + 1
    if depth:
        raise BoardsimError(f"The brackets in {whole[:80]!r} do not match.")
    return [*parts, text[start:]]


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
    return strategies[name].found_in(str(path), name)
