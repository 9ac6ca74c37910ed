"""`env` makes an environment of a game. It needs the `env` extra."""

from importlib.util import find_spec
from typing import Any

from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.setting import GameLike, Setting
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike


def env(
    game: GameLike,
    *,
    players: int | None = None,
    rules: RulesLike = None,
    field: PlayerLike | None = None,
    seat: int | None = None,
    aim: str | None = None,
    render_mode: str | None = None,
    code: CodeLike = None,
) -> Any:
    """Make a PettingZoo `AECEnv` of a game, or with `field` a Gymnasium `Env` in which that plays the other teams.

    There the agent has `seat` and its partners' seats, by default a random one in each game. The reward comes at the
    end, and is the seat's share of the win, or with an `aim` its measure, negated if fewer is better.
    """
    if not (find_spec("pettingzoo") and find_spec("gymnasium")):
        raise BoardsimError('env needs PettingZoo and Gymnasium. In boardsim\'s folder, run: pip install ".[env]"')
    from boardsim.environments.multi_agent import MultiAgentEnv
    from boardsim.environments.rendering import RENDER_MODES
    from boardsim.environments.single_agent import SingleAgentEnv

    if render_mode not in (None, *RENDER_MODES):
        raise unknown("render_mode", render_mode, RENDER_MODES)
    setting = Setting.of(game, players, rules, 0, code=code).aiming(aim)
    if field is None and seat is not None:
        raise BoardsimError("seat is for the one agent that plays against a field. Give a field too, or leave it out.")
    if field is None:
        return MultiAgentEnv(setting, render_mode)
    own = None if seat is None else whole_number("seat", seat, 1, setting.players) - 1
    return SingleAgentEnv(setting, setting.player(field), own, render_mode)
