"""What the first screen offers: the games with their choices, and the saved games."""

from typing import Any

from boardsim.analysis.coaching.records import GameRecord, opponents_of, read_record
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.files.forms import choices_of, sole_type
from boardsim.present.words import summary_of
from boardsim.web.saved_games import SavedGames


def home(saved: SavedGames) -> dict[str, Any]:
    games = [_choices(game) for game in saved.games.values()]
    return {"games": games, "saved": [_listed(saved, name) for name in saved.names()], "folder": str(saved.folder)}


def _choices(game: Game) -> dict[str, Any]:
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
    facts = {"name": game.name, "title": game.title, "players": game.player_counts, "usual": game.usual_players}
    has_table = game.read_position is not None
    return facts | {"opponents": opponents, "options": options, "presets": presets, "has_table": has_table}


def _listed(saved: SavedGames, name: str) -> dict[str, Any]:
    try:
        record = read_record(saved.path(name))
        title = saved.game(record.game).title
    except BoardsimError as error:
        return {"name": name, "error": str(error)}
    about = f"{title}, {count(record.players, 'player')}, bots: {record.opponents}"
    return {"name": name, "about": about, "started": record.started, "result": _result(record)}


def _result(record: GameRecord) -> str:
    return "" if record.winners is None else "won" if record.seat in record.winners else "lost"
