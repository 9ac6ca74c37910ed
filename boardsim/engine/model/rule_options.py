"""The rules in force: a game's options, from a preset, a mapping or a file, and the record that the engine reads."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, get_args

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.pickling import Portable
from boardsim.compiler.records import as_array, as_bytes, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import option_code
from boardsim.engine.model.terms import CardFace
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import Form, as_written, named, plain_keys, plain_word, read_form
from boardsim.files.text import located, read_toml

RulesLike = str | os.PathLike[str] | Mapping[str, Any] | None


@dataclass(frozen=True, eq=False)
class Rules(Portable):
    options: dict[str, Any]
    """Every option, as JSON would hold it."""
    changed: dict[str, Any]
    """The options that differ from the default."""
    content: bytes
    """The bytes of the record that compiled code reads as `state.rules`."""
    names: Any
    """What the game's `load_tables` returned."""
    tables_digest: str | None
    """A hash of the fields that `load_tables` has filled, if the game has that."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]

    def settings(self) -> list[str]:
        return [f"{name}={spell_option(value)}" for name, value in self.changed.items()]

    def flags(self) -> list[str]:
        return [word for setting in self.settings() for word in ("--rule", setting)]

    def __str__(self) -> str:
        return ", ".join(self.settings()) or "default rules"


def cards_under(game: Game, rules: Rules) -> Sequence[CardFace]:
    return remembered(("cards", game, rules), lambda: game.cards(new(game.layout.rules, rules.content), rules.names))


def _dump(form: Form) -> dict[str, Any]:
    """Returns the options as JSON would hold them, with each choice as its word."""
    words = {name: as_written(value) for name, value in form if isinstance(value, IntEnum)}
    return form.model_dump(mode="json") | words


def spell_option(value: object) -> str:
    return str(value).lower() if value is None or isinstance(value, bool) else str(as_written(value))


def find_rules(game: Game, *layers: "RulesLike | Rules", folder: Path | None = None) -> Rules:
    """Returns the rules that `layers` give, the later over the earlier. Paths in them start from `folder`."""
    if len(layers) == 1 and isinstance(layers[0], Rules):
        return layers[0]
    form = read_form(game.option_form, anchor_rules(game, layers, folder), what=f"{game.name} option")
    record = new(game.layout.rules)
    for name, declared in game.option_form.model_fields.items():
        if name in game.layout.rule_fields:
            setattr(record, name, option_code(declared.annotation, getattr(form, name)))
    names = game.load_tables(form, record) if game.load_tables else None
    options, defaults = _dump(form), _dump(game.option_form())
    changed = {name: value for name, value in options.items() if value != defaults[name]}
    tables = [as_array(record)[name].tolist() for name in game.layout.rule_fields if name not in options]
    return Rules(options, changed, as_bytes(record), names, Dependencies(tables).digest if game.load_tables else None)


def anchor_rules(game: Game, layer: object, folder: Path | None) -> Mapping[str, Any]:
    """Returns the options that `layer` sets, with any paths made to start from `folder`."""
    if layer is None:
        return {}
    if isinstance(layer, Rules):
        return layer.changed
    if isinstance(layer, list | tuple):
        return {name: value for inner in layer for name, value in anchor_rules(game, inner, folder).items()}
    if isinstance(layer, Mapping):
        settings = plain_keys(layer)
        preset = _preset(game, settings.pop("preset", "default"))
        return {**preset, **{name: _anchored(game, name, value, folder) for name, value in settings.items()}}
    if not isinstance(layer, str | os.PathLike):
        raise BoardsimError(f"rules must be a preset's name, a mapping or a TOML file, not {layer!r}.")
    path = (folder or Path()) / layer
    if isinstance(layer, str) and (plain_word(layer) in game.presets or not (path.suffix or path.is_file())):
        return _preset(game, layer)
    content = read_toml(path)
    with located(path):
        return _from_file(game, plain_keys(content), path.parent)


def _from_file(game: Game, content: dict[str, Any], folder: Path) -> Mapping[str, Any]:
    if not game.goes_by(str(theirs := content.pop("game", game.name))):
        raise BoardsimError(f"These rules are for {theirs}, not for {game.name}.")
    if list(content) == ["rules"] and isinstance(content["rules"], Mapping):
        content = dict(content["rules"])
    settings = anchor_rules(game, content, folder)
    read_form(game.option_form, settings, what=f"{game.name} option")
    return settings


def _preset(game: Game, name: object) -> Mapping[str, Any]:
    presets = {"default": {}, **game.presets}
    return presets[named(f"{game.name} rules preset", name, presets)]


def refuse_files(game: Game, layer: object) -> None:
    """Lets through only a preset, or flags, numbers and choices. It is for rules from a browser or a record."""
    if isinstance(layer, Mapping):
        for name, value in plain_keys(layer).items():
            if value is not None and name != "preset" and name not in game.layout.rule_fields:
                if name not in game.option_form.model_fields:
                    raise unknown(f"{game.name} option", name, game.option_form.model_fields)
                raise BoardsimError(f"The option {name} could name a file, which these rules may not.")
    elif layer is not None and not (isinstance(layer, str) and plain_word(layer) in game.presets):
        raise BoardsimError("These rules must be a preset or a table of options, and may not name a file.")


def _anchored(game: Game, name: str, value: Any, folder: Path | None) -> Any:
    """Returns an option's value. If it is a path, it is made to start from `folder`."""
    declared = game.option_form.model_fields.get(name)
    is_path = declared is not None and Path in (declared.annotation, *get_args(declared.annotation))
    return folder / value.strip() if folder and is_path and isinstance(value, str) else value
