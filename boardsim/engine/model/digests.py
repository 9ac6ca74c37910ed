"""Makes the hashes by which stored results know a game and a player."""

import numpy as np

from boardsim.compiler.code_origin import is_ours
from boardsim.compiler.dependencies import Dependencies
from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import (
    Player,
    Strategy,
)

FIXED = "fixed:"
_FIXED_PLAY = ("random", "cautious", "eager", "balanced", "expert")  # every release promises that these play alike


def game_digest(game: Game) -> str | None:
    """Hashes a user's game. Our own games go by their rules' version instead, and get None."""
    if all(is_ours(function.__module__) for function in game.rule_functions):
        return None
    if game.teams:
        return Dependencies(*game.rule_functions, game.max_turns, game.teams).digest
    return Dependencies(*game.rule_functions, game.max_turns).digest


def player_digest(player: Player) -> str:
    """Hashes a player by all the code that it reaches, or by its name and values if its play is fixed."""
    if isinstance(player, Strategy) and is_ours(player.function.__module__):
        name = player.function.__name__
        if name in _FIXED_PLAY:
            defaults = {key: parameter.default for key, parameter in player.parameters.items()}
            changed = [(key, value) for key, value in player.values.items() if not np.array_equal(value, defaults[key])]
            return f"{FIXED}{name}:{Dependencies(changed).digest}" if changed else f"{FIXED}{name}"
    return player.dependencies.digest
