"""Lists what there is to choose from: games, and a game's strategies, options, questions and terms."""

import math
import textwrap
from typing import Any

import numpy as np

from boardsim.analysis.questions.lookup import titles
from boardsim.engine.model.game import Game
from boardsim.engine.model.parameters import Parameter, spell
from boardsim.engine.model.registry import find_game, game_names
from boardsim.engine.model.rule_options import RulesLike, cards_under, find_rules, spell_option
from boardsim.engine.model.strategy import Strategy
from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike
from boardsim.files.forms import as_written, choices_of
from boardsim.players.shipped_cards import SUMMARIES, card_names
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
                    "name": strategy.name,
                    "description": strategy.summary,
                    "parameters": [_parameter(parameter) for parameter in strategy.parameters.values()],
                }
                for strategy in game.strategies
            ],
            "options": [
                {"name": name, "default": value, "values": self._values(name)} for name, value in self._defaults.items()
            ],
            "presets": {
                name: {key: as_written(value) for key, value in preset.items()} for name, preset in game.presets.items()
            },
            "questions": titles(game),
            "decisions": [decision._asdict() for decision in game.decisions],
            "terms": [
                {
                    "name": name,
                    "of": _owner(quantity),
                    "values": _values_of(quantity),
                    "description": term_doc(quantity),
                }
                for name, quantity in game.quantities.items()
            ],
        }

    def _values(self, option: str) -> list[object] | None:
        """Returns the values that an option can take, or None if they are not a fixed list."""
        kind = self._game.option_form.model_fields[option].annotation
        if kind is bool:
            return [True, False]
        return list(choices_of(kind)) or None

    def blocks(self) -> list[Block]:
        game = self._game
        strategies = [f"  {_signature(strategy)}\n      {strategy.summary}" for strategy in game.strategies]
        strategies += [f"  {name}\n      {SUMMARIES[name]}" for name in card_names(game)]
        blocks: list[Block] = [
            Text(f"{game.title}: {game.player_range} players, usually {game.usual_players}{_teams(game)}"),
            Verbatim("\n".join(["Strategies", *strategies])),
            Text(f"search(base={game.baseline}) improves on any of them, slowly, by playing its moves out."),
        ]
        rows = []
        for name, default in self._defaults.items():
            others = [spell_option(value) for value in self._values(name) or () if value != default]
            rows.append([name, spell_option(default), ", ".join(others)])
        if rows:
            blocks.append(Grid(["option", "default", "other choices"], rows, words=3))
        blocks += [Text(f"Preset {name}: {find_rules(game, name)}") for name in game.presets]
        if titles(game):
            blocks += Questions(game).blocks()
        if game.decisions:
            blocks.append(Grid(["decision", "question", "when"], game.decisions, words=3))
        return [*blocks, self._terms("view"), self._terms("move")]

    def _terms(self, owner: str) -> Verbatim:
        terms = [term for term in self._game.quantities.values() if _owner(term) == owner]
        width = max((len(term.name) for term in terms), default=0) + 4
        lines = [f"Terms of the {owner}, for habits"]
        for term in terms:
            text = f"  {term.name}".ljust(width) + term_doc(term)
            lines.append(textwrap.fill(text, WIDTH, subsequent_indent=" " * width))
        return Verbatim("\n".join(lines))


class Questions(Printable):
    def __init__(self, game: GameLike) -> None:
        self._titles = titles(find_game(game))

    def to_dict(self) -> dict[str, Any]:
        return {"questions": self._titles}

    def blocks(self) -> list[Block]:
        if not self._titles:
            return [Text("This game has no built-in questions.")]
        return [Grid(["question", ""], list(self._titles.items()), words=2)]


class Cards(Printable):
    def __init__(self, game: GameLike, rules: RulesLike) -> None:
        found = find_game(game)
        self._faces = [face for face in cards_under(found, find_rules(found, rules)) if face.group]
        if not self._faces:
            raise BoardsimError(f"{found.title} has no table of cards.")

    def to_dict(self) -> dict[str, Any]:
        names = "group", "id", "title", "price", "effect", "in_play"
        return {"cards": [{name: getattr(face, name) for name in names} for face in self._faces]}

    def blocks(self) -> list[Block]:
        groups: dict[str, list[list[str]]] = {}
        for face in self._faces:
            name = face.title if face.in_play else f"{face.title} *"
            groups.setdefault(face.group, []).append([face.id, name, face.price, face.effect])
        blocks: list[Block] = [
            Grid([group, "name", "price", "effect"], rows, words=4) for group, rows in groups.items()
        ]
        if not all(face.in_play for face in self._faces):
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
    if game.teams is None:
        return ""
    if game.teams == 1:
        return ", who win or lose together"
    return f", in {game.teams} teams"
