"""`advise` says what to do this turn, and why."""

import os
from collections.abc import Mapping
from typing import Any

from boardsim.analysis.positions.advice import Advice
from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.ordinary_play import OrdinaryPlay
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position as read_position
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.rule_options import RulesLike
from boardsim.experiment.batches import check_jobs
from boardsim.experiment.setting import GameLike, Lineup, Setting, check_seed
from boardsim.experiment.strongest import learned_here
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike

MOST_ROLLOUTS = 1_000_000  # since the ending of each is kept


def advise(
    position: Position | str | os.PathLike[str] | Mapping[str, Any],
    *,
    base: PlayerLike | None = None,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    aim: str | None = None,
    rollouts: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    game: GameLike | None = None,
    code: CodeLike = None,
) -> Advice:
    """Say which turn to play, using only what the mover knows.

    By default the mover goes on as the game's strongest player, and the others as its baseline. With `base`, everyone
    goes on as that, except for rivals that `field` names, or `rivals` in the order of their seats. `rollouts` is the
    number of games that a move is played to the end. An `aim` says what is better, in place of the game's own.
    """
    with using_cores(check_jobs(jobs)):
        here = _position_for_advice(position, rules, seed, game)
    stepper = here.stepper
    setting = Setting(
        stepper.game, stepper.rules, here.state.players, check_seed(seed), check_jobs(jobs), named_code(code)
    )
    setting = setting.among(rivals).aiming(aim)
    whole_games = None if rollouts is None else whole_number("rollouts", rollouts, 1, MOST_ROLLOUTS)
    with cache_scope():
        opponents = setting.field(field, base)
        judge = judge_for(setting, opponents, setting.player(base) if base else None)
        player = judge.company.player
        games_from_here = len(here.moves()) * (whole_games or judge.effort.fewest_worlds)
        setting.tell_rough_time(games_from_here / 2, [player], opponents)  # about half of a game is left
        judgment = judge.judge(here, whole_games)
        if base:
            return Advice(here, judgment, None, _for_other_players(setting, player.label))
        is_ordinary = player.label == setting.game.baseline
        return Advice(here, judgment, None if is_ordinary else OrdinaryPlay(judge, judgment, here), "")


def _position_for_advice(
    given: Position | str | os.PathLike[str] | Mapping[str, Any], rules: RulesLike, seed: int, game: GameLike | None
) -> Position:
    """Returns the position under the rules that are asked for. It refuses one in which there is nothing to advise."""
    if not isinstance(given, Position):
        given = here = read_position(given, rules=rules, seed=seed, game=game)
    elif rules is None:
        here = given
    else:
        here = read_position(given.to_dict(), rules=rules, seed=seed, game=given.stepper.game)
    here._legal()
    given.check_is_known()
    return here


def _for_other_players(setting: Setting, base: str) -> str:
    """Warns that advice for one kind of player need not hold for another."""
    expert = learned_here(setting)
    if not expert or expert.label == base:
        return ""
    return f"This is advice for a player who goes on as {base} does, and need not hold for others."
