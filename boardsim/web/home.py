"""Builds the first screen: the games with their choices, and what is saved."""

import re

from boardsim.analysis.coaching.opponents import levels_of, opponents_of
from boardsim.analysis.positions.judge.company import SLOWEST
from boardsim.analysis.shipped_pages import pages_of
from boardsim.compiler.records import new
from boardsim.engine.model.game import Game
from boardsim.engine.model.game_parts.screen import HouseRule
from boardsim.engine.model.rule_options import Rules, find_rules
from boardsim.english import capital
from boardsim.errors import BoardsimError
from boardsim.files.forms import choices_of, sole_type
from boardsim.players.shipped_cards import card_names
from boardsim.web.game_list import GameList, ListedGame
from boardsim.web.replies import Choice, GameChoices, Home, OpponentChoice, OptionChoice, Passage, SavedGame
from boardsim.web.saved_games import SavedGames
from boardsim.web.saved_tables import SavedTables

_GIVEN_BY_THE_SERVER = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}")  # a name that says no more than the date


def home(saved: SavedGames, game_list: GameList) -> Home:
    """If the folder cannot be read, there is an `error` and nothing else."""
    try:
        games = [_listed(name, entry) for name, entry in game_list.read().items()]
        return {"saved": games, "tables": SavedTables(saved).listed(), "folder": str(saved.folder), "error": ""}
    except BoardsimError as error:
        return {"saved": [], "tables": [], "folder": str(saved.folder), "error": str(error)}


def how_to_play(game: Game, rules: Rules) -> list[Passage]:
    sections = game.how_to_play(new(game.layout.rules, rules.content)) if game.how_to_play else []
    return [{"heading": heading, "text": text} for heading, text in sections]


def choices_for(game: Game) -> GameChoices:
    """Returns what a person can choose for a new game: the player count, the opponents and the rules."""
    presets: list[Choice] = [{"value": find_rules(game).options, "words": "The usual rules"}]
    for name in game.presets:
        presets.append({"value": find_rules(game, name).options, "words": _house_rule(game, name, None).label})
    return {
        "name": game.name,
        "title": game.title,
        "rules": how_to_play(game, find_rules(game)),
        "players": game.player_counts,
        "usual": game.usual_players,
        "teams": game.teams,
        "baseline": game.baseline,
        "opponents": _opponents(game),
        "options": _options(game),
        "presets": presets,
        "has_table": game.real_table is not None and game.read_position is not None,
        "has_guide": pages_of(game).guide is not None,
        "has_cards": bool(card_names(game)),
    }


def _opponents(game: Game) -> list[OpponentChoice]:
    """`level` counts from 1, and is 0 for a bot that is none of the levels."""
    return [
        {
            "name": name,
            "title": title,
            "about": about,
            "level": levels_of(game).index(level) + 1 if level else 0,
            "wins": {str(players): wins for players, wins in level.wins.items()} if level else {},
            "turns": {str(players): list(turns) for players, turns in level.turns.items()} if level else {},
            "is_slow": player.cost > SLOWEST,
        }
        for name, (title, about, player, level) in opponents_of(game).items()
    ]


def _house_rule(game: Game, name: str, description: str | None) -> HouseRule:
    return game.house_rules.get(name) or HouseRule((description or capital(name.replace("_", " "))).removesuffix("."))


def _options(game: Game) -> list[OptionChoice]:
    options: list[OptionChoice] = []
    for name, option in game.option_form.model_fields.items():
        if name in game.layout.rule_fields:
            kind, (label, words) = sole_type(option.annotation), _house_rule(game, name, option.description)
            plainly = {True: "yes", False: "no"} if kind is bool else {word: word for word in choices_of(kind)}
            choices = [Choice(value=value, words=words.get(value, plain)) for value, plain in plainly.items()]
            options.append({"name": name, "label": label, "choices": choices})
    return options


def _listed(name: str, entry: ListedGame | str) -> SavedGame:
    if isinstance(entry, str):
        return SavedGame(
            name=name, error=entry, own_name="", about="", started="", result="", ending="", has_an_aim=False
        )
    return {
        "name": name,
        "error": "",
        "own_name": entry.title or ("" if _GIVEN_BY_THE_SERVER.fullmatch(name) else name),
        "about": entry.about,
        "started": entry.started,
        "result": entry.result,
        "ending": entry.ending,
        "has_an_aim": entry.has_an_aim,
    }
