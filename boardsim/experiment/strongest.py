"""Finds the player that may be called strong at a table."""

import warnings

from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.criterion import PLAIN
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.race import Heat
from boardsim.experiment.setting import Setting
from boardsim.experiment.totals import MERIT

SHARE = 0.5  # of the game's budget, for each player that is tried
CLEARLY = 2.0  # standard errors


def learned_here(setting: Setting) -> Player | None:
    """Returns the game's strongest player if it learned these rules, cards and player count."""
    expert = setting.player(setting.game.expert) if setting.game.expert else None
    schooling = expert and expert.schooling
    fits = schooling and schooling.has_rules(setting.game.name, setting.rules.changed)
    return expert if schooling and fits and schooling.has_players(setting.players) else None


def strongest(setting: Setting) -> Player | None:
    """Returns the game's strongest player, at a table that it learned.

    At any other, a short check finds the built-in strategy that wins most against the baseline. If that is not
    clearly more than the baseline wins, nobody is strong here. Nor is anybody for another aim than the win.
    """
    if not (setting.game.expert and setting.aim.is_win and setting.has_an_aim):
        return None
    key = "strongest", setting.game, setting.rules.digest, setting.players, setting.seed
    return learned_here(setting) or remembered(key, lambda: _checked(setting))


def _checked(setting: Setting) -> Player | None:
    game, experiment = setting.game, Experiment(setting, "strongest")
    others = [each.name for each in game.strategies if each.name not in (game.expert, game.baseline, "random")]
    players, baseline = [setting.player(each) for each in (str(game.expert), *others)], setting.player(game.baseline)
    lineups = [setting.match(each, baseline) for each in players]
    deals = setting.deals(setting.budget(None, players[0], baseline, share=SHARE))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", StrategyWarning)  # that they may play worse here, which this is to find out
        heat = Heat(experiment, lineups, deals, PLAIN)
        best = heat.best() if heat.errors_ahead(heat.best(), 0) > CLEARLY else 0
        contest = Contest(setting, players[best], baseline, baseline)
        (fresh,) = confirm(experiment, (contest.lineups(), deals), measures=[MERIT])
    return players[best] if fresh.gain().sign > 0 else None
