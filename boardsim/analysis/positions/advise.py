"""`advise` says what to do this turn, and why."""

import os
from collections.abc import Mapping
from typing import Any

from boardsim.analysis.positions.advice import WORTH_SAYING, Advice
from boardsim.analysis.positions.move_ranking import FEWEST_ROLLOUTS, MoveRanking
from boardsim.analysis.positions.move_rollouts import Company
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position as read_position
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.rule_options import RulesLike
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import GameLike, Setting, check_seed
from boardsim.experiment.strongest import learned_here, strongest
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike


def advise(
    position: Position | str | os.PathLike[str] | Mapping[str, Any],
    *,
    base: PlayerLike | None = None,
    rollouts: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    game: GameLike | None = None,
    code: CodeLike = None,
) -> Advice:
    """Say which turn to play, using only what the mover knows.

    By default the mover goes on as the game's strongest player, and the others as its baseline. With `base`, everyone
    goes on as that. `rollouts` is the number of games that each move worth trying is played to the end.
    """
    with using_cores(check_jobs(jobs)):
        if not isinstance(position, Position):
            here = read_position(position, rules=rules, seed=seed, game=game)
        elif rules is None:
            here = position
        else:
            here = read_position(position.to_dict(), rules=rules, seed=seed, game=position.stepper.game)
        here._legal()
    stepper = here.stepper
    made_up = position.made_up if isinstance(position, Position) else here.made_up
    if here.state.mover in made_up:
        raise BoardsimError(f"Advice needs {made_up[here.state.mover]}.")
    setting = Setting(
        stepper.game, stepper.rules, here.state.players, check_seed(seed), check_jobs(jobs), named_code(code)
    )
    setting.check_can_lose("advise")
    worlds = None if rollouts is None else whole_number("rollouts", rollouts, 1, 10**9)
    with cache_scope():
        field, experiment = setting.player(base or setting.game.baseline), Experiment(setting, "advise")
        company = Company(field if base else strongest(setting) or field, field)
        per_move = worlds or setting.fewer_if_interpreted(FEWEST_ROLLOUTS, *company)
        setting.tell_rough_time(len(here.moves()) * per_move / 2, [company.player], field)  # half a game is left
        ranking = MoveRanking(experiment, here, company, worlds)
        return Advice(experiment, here, ranking, _for_other_players(setting, here, ranking) if base else "")


def _for_other_players(setting: Setting, here: Position, ranking: MoveRanking) -> str:
    """Warns that advice for one kind of player need not hold for another."""
    base, expert = ranking.company.player, learned_here(setting)
    if not expert or expert.label == base.label:
        return ""
    warning = f"This is advice for a player who goes on as {base.label} does"
    if expert.own_judge:
        chances = here.scores(expert.own_judge)
        best, advised = max(chances, key=chances.__getitem__), ranking.rows[0].moves[0]
        if chances[best] - chances[advised] > WORTH_SAYING:
            return f"{warning}. For {expert.label}, {best} is better: leave the base out to see why."
    return f"{warning}, and need not hold for others."
