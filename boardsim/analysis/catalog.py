"""What there is to choose from: games, and a game's strategies, options, questions and terms."""

import math
import textwrap
from typing import Any

import numpy as np

from boardsim.analysis.questions.lookup import titles
from boardsim.engine.model.game import Game
from boardsim.engine.model.parameters import Parameter, spell
from boardsim.engine.model.registry import find_game, game_names
from boardsim.engine.model.rule_options import RulesLike, cards_under, find_rules, spell_option
from boardsim.engine.model.strategy import (
    Strategy,
)
from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike
from boardsim.files.forms import as_written, choices_of
from boardsim.present.results import WIDTH, Block, Grid, Printable, Text, Verbatim


class Games(Printable):
    def __init__(self) -> None:
        self._games = [find_game(name) for name in game_names()]

    def to_dict(self) -> dict[str, Any]:
        return {"games": [_facts(game) for game in self._games]}

    def blocks(self) -> list[Block]:
        rows = [[game.name, game.title, game.player_range] for game in self._games]
        return [Grid(["game", "title", "players"], rows, words=3), Text("`boardsim list GAME` shows what each has.")]


class Catalog(Printable):
    def __init__(self, game: str) -> None:
        self._game = find_game(game)
        self._defaults = find_rules(self._game).options

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        return _facts(game) | {
            "strategies": [
                {
                    "name": each.name,
                    "description": each.summary,
                    "parameters": [*map(_parameter, each.parameters.values())],
                }
                for each in game.strategies
            ],
            "options": [
                {"name": name, "default": value, "values": self._values(name)} for name, value in self._defaults.items()
            ],
            "presets": {
                name: {key: as_written(value) for key, value in preset.items()} for name, preset in game.presets.items()
            },
            "questions": titles(game),
            "decisions": [each._asdict() for each in game.decisions],
            "terms": [
                {"name": name, "of": _owner(each), "values": _values_of(each), "description": term_doc(each)}
                for name, each in game.quantities.items()
            ],
        }

    def _values(self, option: str) -> list[object] | None:
        kind = self._game.option_form.model_fields[option].annotation
        return [True, False] if kind is bool else [*choices_of(kind)] or None

    def blocks(self) -> list[Block]:
        game = self._game
        blocks: list[Block] = [
            Text(f"{game.title}: {game.player_range} players, usually {game.usual_players}{_teams(game)}"),
            Verbatim(
                "\n".join(["Strategies", *(f"  {_signature(each)}\n      {each.summary}" for each in game.strategies)])
            ),
        ]
        blocks.append(Text(f"search(base={game.baseline}) improves on any of them, slowly, by playing its moves out."))
        rows = [
            [
                name,
                spell_option(value),
                ", ".join(spell_option(each) for each in self._values(name) or () if each != value),
            ]
            for name, value in self._defaults.items()
        ]
        if rows:
            blocks.append(Grid(["option", "default", "other choices"], rows, words=3))
        blocks += [Text(f"Preset {name}: {find_rules(game, name)}") for name in game.presets]
        if titles(game):
            blocks += Questions(game).blocks()
        if game.decisions:
            blocks.append(Grid(["decision", "question", "when"], game.decisions, words=3))
        return [*blocks, self._terms("view"), self._terms("move")]

    def _terms(self, owner: str) -> Verbatim:
        terms = [each for each in self._game.quantities.values() if _owner(each) == owner]
        width = max((len(each.name) for each in terms), default=0) + 4
        lines = [f"Terms of the {owner}, for habits"]
        for each in terms:
            text = f"  {each.name}".ljust(width) + term_doc(each)
            lines.append(textwrap.fill(text, WIDTH, subsequent_indent=" " * width))
        return Verbatim("\n".join(lines))


class Questions(Printable):
    def __init__(self, game: GameLike) -> None:
        self._titles = titles(find_game(game))

    def to_dict(self) -> dict[str, Any]:
        return {"questions": self._titles}

    def blocks(self) -> list[Block]:
        return [
            Grid(["question", ""], list(self._titles.items()), words=2)
            if self._titles
            else Text("This game has no built-in questions.")
        ]


class Cards(Printable):
    def __init__(self, game: GameLike, rules: RulesLike) -> None:
        found = find_game(game)
        self._faces = [each for each in cards_under(found, find_rules(found, rules)) if each.group]
        if not self._faces:
            raise BoardsimError(f"{found.title} has no table of cards.")

    def to_dict(self) -> dict[str, Any]:
        names = "group", "id", "title", "price", "effect", "in_play"
        return {"cards": [{name: getattr(each, name) for name in names} for each in self._faces]}

    def blocks(self) -> list[Block]:
        groups: dict[str, list[list[str]]] = {}
        for each in self._faces:
            name = each.title if each.in_play else f"{each.title} *"
            groups.setdefault(each.group, []).append([each.id, name, each.price, each.effect])
        blocks: list[Block] = [
            Grid([group, "name", "price", "effect"], rows, words=4) for group, rows in groups.items()
        ]
        if not all(each.in_play for each in self._faces):
            blocks.append(Text("* is not in play under these rules."))
        return blocks


def term_doc(quantity: Quantity) -> str:
    text = quantity.doc
    if quantity.words:
        text += f" Its words: {', '.join(quantity.words)}."
    if quantity.term.card:
        text += " Compare it with a card's name or id."
    if quantity.term.counting:
        text += " It needs card counting."
    return text.strip()


def _owner(quantity: Quantity) -> str:
    return "move" if quantity.of_move else "view"


def _values_of(quantity: Quantity) -> list[str] | str:
    return list(quantity.words) or quantity.kind.__name__


def _facts(game: Game) -> dict[str, Any]:
    players = {
        "min_players": game.min_players,
        "max_players": game.layout.max_players,
        "usual_players": game.usual_players,
        "teams": game.teams,
    }
    return {"game": game.name, "title": game.title, **players}


def _parameter(parameter: Parameter) -> dict[str, Any]:
    low, high = (end if math.isfinite(end) else None for end in (parameter.low, parameter.high))
    default = {"shape": list(parameter.default.shape)} if parameter.kind is np.ndarray else parameter.default
    return {"name": parameter.name, "default": default, "low": low, "high": high}


def _signature(strategy: Strategy) -> str:
    shown = [f"{name}={'[...]' if np.ndim(value) else spell(value)}" for name, value in strategy.values.items()]
    return f"{strategy.name}({', '.join(shown)})" if shown else strategy.name


def _teams(game: Game) -> str:
    return {None: "", 1: ", who win or lose together"}.get(game.teams, f", in {game.teams} teams")
