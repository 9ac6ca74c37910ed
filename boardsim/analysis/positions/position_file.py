"""`position` reads the keys that every game has, and leaves the rest to the game."""

import os
from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import pydantic

from boardsim.analysis.positions.position import Position
from boardsim.engine.model.game import Game
from boardsim.engine.model.random_streams import SHUFFLES, deal_stream
from boardsim.engine.model.registry import find_game, game_for_file
from boardsim.engine.model.rule_options import RulesLike, anchor_rules, find_rules
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.setting import GameLike, check_seed
from boardsim.files.forms import Form, plain_keys, read_form
from boardsim.files.text import located, read_toml


class _Common(Form):
    """Holds the keys that every game's positions have. The game reads the rest."""

    game: str
    to_move: Annotated[int, pydantic.Field(ge=1)] = 1
    turn: Annotated[int, pydantic.Field(ge=1, le=10**9)] = 1
    rules: Any = None
    winners: list[int] = pydantic.Field(default_factory=list)


def position(
    path_or_dict: str | os.PathLike[str] | Mapping[str, Any],
    *,
    rules: RulesLike = None,
    seed: int = 0,
    game: GameLike | None = None,
) -> Position:
    """Read a position. `seed` deals the cards that it leaves unknown, and decides later shuffles and tie-breaks.

    `rules` apply over any that the position names. `game` is needed only for a game that is not installed.
    """
    given = None if game is None else find_game(game)
    if isinstance(path_or_dict, Mapping):
        return _read(path_or_dict, given, rules, check_seed(seed), None)
    if not isinstance(path_or_dict, str | os.PathLike):
        raise BoardsimError(f"A position is a TOML file or a dict, not {type(path_or_dict).__name__}.")
    path = Path(path_or_dict)
    content = read_toml(path)
    with located(path):
        return _read(content, given, rules, check_seed(seed), path.parent)


def _read(content: Mapping[str, Any], game: Game | None, rules: RulesLike, seed: int, folder: Path | None) -> Position:
    content = plain_keys(content)
    common = _take_common_keys(content)
    game = game_for_file(common.game, game)
    if game.read_position is None:
        raise BoardsimError(f"{game.title} has no format for positions: its Game needs a read_position.")
    _settle_player_key(content)

    stepper = Stepper(game, find_rules(game, anchor_rules(game, common.rules, folder), rules))
    state = stepper.blank(game.check_players(len(content["player"])), deal_stream(seed, 0, SHUFFLES))
    if common.to_move > state.players:
        raise BoardsimError(f"to_move is {common.to_move}, but there are only {state.players} players.")
    state.mover = common.to_move - 1
    state.turns = common.turn - 1
    state.over = bool(common.winners) or (game.teams == 1 and "winners" in common.model_fields_set)
    state.capped = state.over and state.turns >= game.max_turns
    missing = game.read_position(deepcopy(content), state, stepper.rules.names)
    if not isinstance(missing, Mapping | None):
        raise BoardsimError(f"read_position must return None or a dict by seat, such as {{state.mover: {missing!r}}}.")
    found = Position(stepper, state, seed, missing)
    if sorted(common.winners) != found.winners:
        raise BoardsimError(f"winners is {common.winners}, but the scores make it {found.winners}.")
    return found


def _take_common_keys(content: dict[str, Any]) -> _Common:
    """Removes the common keys from `content`, and returns their values. It refuses a likely typo of one."""
    for key in content.keys() - _Common.model_fields.keys():
        if get_close_matches(key, _Common.model_fields, cutoff=0.75):
            raise unknown("key", key, _Common.model_fields)
    return read_form(_Common, {key: content.pop(key) for key in _Common.model_fields if key in content})


def _settle_player_key(content: dict[str, Any]) -> None:
    """Makes sure that `content` lists the seats under "player". A list under "players" is moved there."""
    if "players" in content and "player" not in content and isinstance(content["players"], list):
        content["player"] = content.pop("players")
    if not isinstance(content.get("player"), list):
        others = [key for key in content if key.startswith("pl") and key != "played"]
        raise BoardsimError("It needs a [[player]] table for each seat" + (f", not {others[0]!r}." if others else "."))
