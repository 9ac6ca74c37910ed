"""A network that learns what moves are worth to one player.

A move that is right for a master is often wrong for someone who cannot follow it up.
"""

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.learning.examples import examples_in, tally_examples
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import TrainingRun, TrainingSetting
from boardsim.players.learned import Learned

PASSES, STRAYING, TRACE = 10, 0.015, 0.7
FIRST_RATE, LAST_RATE = 6e-4, 1e-4


class Critic(TrainingRun):
    """Learns what moves are worth in one player's hands.

    It starts from the game's strongest network, if that has its inputs.
    """

    def __init__(self, experiment: Experiment, base: Player, field: Player) -> None:
        setting = experiment.setting
        tables = [TrainingSetting(setting.players, setting.rules, field, 1.0)]
        super().__init__(setting.game, tables, base, setting.seed, setting.jobs, setting.aim)
        self.survey(None)
        self._experiment, self._state = experiment, self.begin(strongest(setting))

    def judge_for(self, player: Player, games: int) -> Player:
        """Watches `player` for so many more games, and returns the network as a player."""
        self.teacher = player
        (match,) = self._matches_for(self.learning)
        for rate in np.geomspace(FIRST_RATE, LAST_RATE, PASSES):
            deals = self._experiment.deals("critic", games // PASSES // match.rotations + 1)
            seen = self._experiment.play(
                [Task([match], deals, tally_examples, (Instructions(None, straying=STRAYING),))]
            )
            order = np.random.default_rng([self.seed, deals.stop])
            self._state.optimizer.fit(examples_in(*seen), self.scale, float(rate), TRACE, order)
        return Learned(self.game, self.weights(self._state))
