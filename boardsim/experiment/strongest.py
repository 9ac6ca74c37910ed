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
CLEARLY = 2.0  # standard errors by which another strategy must beat the game's expert to take its place


def learned_here(setting: Setting) -> Player | None:
    """Returns the game's strongest player if it learned these rules, cards and player count."""
    if not setting.game.expert:
        return None
    expert = setting.player(setting.game.expert)
    schooling = expert.schooling
    if not (schooling and schooling.has_rules(setting.game.name, setting.rules.changed)):
        return None
    return expert if schooling.has_players(setting.players) else None


def strongest(setting: Setting) -> Player | None:
    """Returns the player that counts as strong at this table, or None if there is none.

    For the win, at a table that it learned, that is the game's expert. Anywhere else, a short check finds the built-in
    strategy that does best against the baseline, and it counts if it does clearly better than the baseline itself.
    """
    if not (setting.game.expert and setting.has_an_aim):
        return None
    if setting.aim.is_win and (expert := learned_here(setting)):
        return expert
    key = "strongest", setting.game, setting.rules.digest, setting.players, setting.seed, setting.aim
    return remembered(key, lambda: _checked(setting))


def _checked(setting: Setting) -> Player | None:
    """Plays the built-in strategies against the baseline, and returns the best if it is clearly better than that."""
    game = setting.game
    experiment = Experiment(setting, "strongest")
    names = [strategy.name for strategy in game.strategies]
    others = [name for name in names if name not in (game.expert, game.baseline, "random")]
    players = [setting.player(name) for name in (str(game.expert), *others)]
    baseline = setting.player(game.baseline)
    lineups = [setting.match(player, baseline) for player in players]
    deals = setting.deals(setting.budget(None, players[0], baseline, share=SHARE))
    with warnings.catch_warnings():
        # Learned strategies warn that they may play worse at this table, which is just what is being measured.
        warnings.simplefilter("ignore", StrategyWarning)
        heat = Heat(experiment, lineups, deals, PLAIN)
        best = heat.best() if heat.errors_ahead(heat.best(), 0) > CLEARLY else 0
        contest = Contest(setting, players[best], baseline, baseline)
        (fresh,) = confirm(experiment, (contest.lineups(), deals), measures=[MERIT])
    return players[best] if fresh.gain().sign > 0 else None
