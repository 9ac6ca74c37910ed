"""Builds the first screen: the games with their choices, and the saved games."""

import re
from typing import Any

from boardsim.analysis.coaching.records import opponents_of
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules
from boardsim.errors import BoardsimError
from boardsim.files.forms import choices_of, sole_type
from boardsim.present.words import summary_of
from boardsim.web.game_list import GameList, ListedGame
from boardsim.web.saved_games import SavedGames

_GIVEN_BY_THE_SERVER = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}")  # a name that says no more than the date


def home(saved: SavedGames, game_list: GameList) -> dict[str, Any]:
    """Returns the first screen. If the folder cannot be read, an `error` takes the place of the `saved` games."""
    screen = {"games": [_choices(game) for game in saved.games.values()], "folder": str(saved.folder)}
    try:
        return screen | {"saved": [_listed(name, entry) for name, entry in game_list.read().items()]}
    except BoardsimError as error:
        return screen | {"error": str(error)}


def _choices(game: Game) -> dict[str, Any]:
    """Returns what a person can choose for a new game: the player count, the opponents and the rules."""
    opponents = [
        {"name": name, "label": f"{name}: {strength or 'another style'}", "about": summary_of(player)}
        for name, (strength, player) in opponents_of(game).items()
    ]
    options = []
    for name, option in game.option_form.model_fields.items():
        if name in game.layout.rule_fields:
            kind = sole_type(option.annotation)
            choices = [True, False] if kind is bool else list(choices_of(kind))
            options.append({"name": name, "choices": choices, "about": "" if choices_of(kind) else option.description})
    presets = {name: find_rules(game, name).options for name in ("default", *game.presets)}
    facts: dict[str, Any] = {
        "name": game.name,
        "title": game.title,
        "players": game.player_counts,
        "usual": game.usual_players,
    }
    has_table = game.read_position is not None
    facts |= {"teams": game.teams}
    return facts | {"opponents": opponents, "options": options, "presets": presets, "has_table": has_table}


def _listed(name: str, entry: ListedGame | str) -> dict[str, Any]:
    if isinstance(entry, str):
        return {"name": name, "error": entry}
    return {
        "name": name,
        "own_name": "" if _GIVEN_BY_THE_SERVER.fullmatch(name) else name,
        "about": entry.about,
        "started": entry.started,
        "has_an_aim": entry.has_an_aim,
        "result": entry.ending.result_of(entry.seat) if entry.ending else "",
        "ending": entry.ending.told_to(entry.seat) if entry.ending else "Not finished.",
    }
