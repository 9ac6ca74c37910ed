"""Watches a player for its opportunities: the decisions at which some moves fit a habit, and some do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Tally, Task
from boardsim.habits.habit import Habit
from boardsim.players.recorder import DecisionRecorder

MOST_KEPT = 200_000


class Opportunities(NamedTuple):
    games: int
    forced: int
    """Decisions at which every move fitted."""
    taken: np.ndarray
    """For each opportunity, the probability that the player took it. That is a fraction where moves were tied."""
    terms: np.ndarray
    """For each opportunity, the terms of the best move that fitted."""

    @property
    def number(self) -> int:
        return len(self.taken)

    @property
    def share(self) -> float:
        """The share of them that the player took."""
        return float(self.taken.mean()) if self.number else 0.0


def watch(
    experiment: Experiment,
    setting: Setting,
    lineup: tuple[Player, Player],
    habit: Habit,
    terms: Sequence[Quantity],
    deals: int,
) -> Opportunities:
    """`lineup` is the player and the field."""
    match = setting.match(DecisionRecorder(lineup[0], terms, habit=habit), lineup[1])
    (played,) = experiment.play([Task([match], experiment.deals("watching", deals), _tally_opportunities)], "Watching")
    rows = joined(played.rows)
    taken, values = (rows[name][:MOST_KEPT].astype(float) for name in ("taken", "terms"))
    return Opportunities(played.games, int(rows["forced"].sum()), taken, values)


def _tally_opportunities(task: Task, deals: range) -> Tally:
    noted = Recording(task.matches[0], deals)
    is_best, is_choice = noted.opinions[:, 0] == 0, noted.count(~noted.fits) > 0
    taken = noted.count(is_best & noted.fits) / noted.count(is_best)
    rows = {"taken": taken[is_choice], "terms": noted.terms[noted.best_fitting()[is_choice]]}
    return Tally(noted.capped, [rows | {"forced": np.array([np.count_nonzero(~is_choice)])}])
