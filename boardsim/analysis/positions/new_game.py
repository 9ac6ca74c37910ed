"""`new_game` deals a game, to step through."""

from boardsim.analysis.positions.position import Position
from boardsim.engine.model.game import Game
from boardsim.engine.model.random_streams import SHUFFLES, deal_stream
from boardsim.engine.model.rule_options import Rules, RulesLike
from boardsim.engine.play.stepper import Stepper
from boardsim.experiment.setting import GameLike, Setting


def new_game(game: GameLike, *, players: int | None = None, rules: RulesLike = None, seed: int = 0) -> Position:
    """Deal a game. It has the cards of the first deal of `simulate` with that seed."""
    setting = Setting.of(game, players, rules, seed)
    return dealt(setting.game, setting.rules, setting.players, setting.seed, 0)


def dealt(game: Game, rules: Rules, players: int, seed: int, deal: int) -> Position:
    stepper = Stepper(game, rules)
    return Position(stepper, stepper.start(players, deal_stream(seed, deal, SHUFFLES)), seed)
