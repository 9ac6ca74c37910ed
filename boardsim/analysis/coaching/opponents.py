"""The bots that a person can play against: a game's levels, and then its other strategies."""

from functools import cache
from typing import NamedTuple

import pydantic

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.english import capital
from boardsim.players.noisy import BlurredPlayer
from boardsim.players.strategy_strings import find_player
from boardsim.present.words import summary_of


class Level(pydantic.BaseModel):
    """Holds one level of opponent, and what was measured of it under the usual rules."""

    name: str
    """As a record has it. Unless there is `noise`, that is a strategy string."""
    title: str
    about: str
    noise: float | None = None
    """What is added to the scores of the game's strongest strategy."""
    wins: dict[int, float] = {}
    """Against ordinary players, by player count."""
    turns: dict[int, tuple[int, int]] = {}
    """The range in which nine games in ten end if everyone plays so, by player count."""
    shortfall: tuple[float, float] | None = None
    """Its mean `shortfall_of` a move, and the standard deviation of that from game to game."""
    theme_costs: dict[str, float] = {}
    """What each theme costs it in a game."""


class Opponent(NamedTuple):
    title: str
    about: str
    player: Player
    level: Level | None = None


LARGEST_SHORTFALL = 3.0  # so that one blunder does not decide a level
LEVELS = pydantic.TypeAdapter(list[Level])


@cache
def levels_of(game: Game) -> list[Level]:
    """Returns a game's levels, the weakest first."""
    return LEVELS.validate_json(game.levels.read_bytes()) if game.levels and game.levels.exists() else []


def player_at(game: Game, level: Level) -> Player:
    if level.noise is None:
        return find_player(game, level.name)
    return BlurredPlayer(find_player(game, game.expert or game.baseline), level.noise, level.name)


def opponents_of(game: Game) -> dict[str, Opponent]:
    """Returns all that a record may name as its opponents."""
    found = {level.name: Opponent(level.title, level.about, player_at(game, level), level) for level in levels_of(game)}
    for name in (game.baseline, *(strategy.name for strategy in game.strategies)):
        player = find_player(game, name)
        found.setdefault(name, Opponent(capital(name.replace("_", " ")), summary_of(player), player))
    if game.expert and found[game.expert].player.own_judge:
        name, title = f"search(base={game.expert})", f"{found[game.expert].title}, thinking longer"
        found.setdefault(name, Opponent(title, "Plays its best few moves out first.", find_player(game, name)))
    return found


def shortfall_of(here: Position, move: Move) -> float:
    """Returns how far the game's strongest strategy scores a move below its own, or 0 if the game has no levels.

    Levels are told apart by this. What the judge says a move loses would not do: a game that is won or lost hides it.
    """
    game = here.stepper.game
    if not (game.expert and game.levels):
        return 0.0
    scores = here.scores(game.expert)
    return min(max(scores.values()) - scores[move], LARGEST_SHORTFALL)
