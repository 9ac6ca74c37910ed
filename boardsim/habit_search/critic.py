"""A network that learns what moves are worth to one player.

A move that is right for a master is often wrong for someone who cannot follow it up.
"""

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.batches import total
from boardsim.experiment.tasks import Work
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import TRACE, TRAINING_DEALS, TrainingRun, TrainingSetting
from boardsim.players.learned import Learned

SITTINGS, STRAYING = 10, 0.015
FIRST_RATE, LAST_RATE = 6e-4, 1e-4


class Critic(TrainingRun):
    """For the first seat of `table`. It starts from what `judge` knows, if that is a network with the same inputs."""

    def __init__(self, table: Match, judge: Player | None, jobs: int | None) -> None:
        tables = [TrainingSetting(table.players, table.rules, table.lineup[-1], 1.0)]
        super().__init__(table.game, tables, table.lineup[0], table.seed, jobs)
        self.survey(None)
        self._state, self._next_deal = self.begin(), TRAINING_DEALS
        optimizer, known = self._state.optimizer, judge.values.get("weights", ()) if judge else ()
        if self.game.learning and np.shape(known) == optimizer.steady.shape:
            optimizer.arrays["weights"][:] = optimizer.steady[:] = known

    def judge_for(self, player: Player, games: int) -> Player:
        """After watching so many more games."""
        self.teacher = player
        (lesson,) = self._lessons_for(self._learning)
        lesson.instructions = Instructions(None, STRAYING)
        for rate in np.geomspace(FIRST_RATE, LAST_RATE, SITTINGS):
            deals = range(self._next_deal, self._next_deal + games // SITTINGS // lesson.games_per_deal + 1)
            (seen,) = total([Work(lesson, deals)], self._jobs)
            self._next_deal, order = deals.stop, np.random.default_rng([self.seed, deals.stop])
            self._state.optimizer.study(seen.pages, self._points, float(rate), TRACE, order)
        return Learned(self.game, self.weights(self._state))
