"""A network that learns what moves are worth to one player, and serves as a judge of that player's card.

The strongest player is not enough as a judge: a move that is right for a master is often wrong for someone who cannot
follow it up.
"""

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.learning.examples import examples_in, tally_examples
from boardsim.learning.fitting import fit
from boardsim.learning.self_play_player import Instructions
from boardsim.learning.training_run import TrainingRun, TrainingSetting
from boardsim.players.learned import Learned

# Into how many batches the games are split, each fitted once. Chosen; raising it holds fewer games in memory at a time.
PASSES = 10
# The share of moves that are made at random, so that the network sees what other moves lead to. Chosen; raising it
# shows more of those, but makes the games less like the player's own.
RANDOM_MOVE_SHARE = 0.015
# The lambda of TD(lambda). Chosen; raising it goes more by how games ended, and less by the network's next estimate.
TRACE = 0.7
# The learning rate falls from the first to the last. Both are chosen; raising them adapts faster, with more noise.
FIRST_RATE = 6e-4
LAST_RATE = 1e-4


class Critic(TrainingRun):
    """Learns what moves are worth in one player's hands, against `field`.

    It starts from the game's strongest network, if that has the same inputs, and keeps what it learns between calls.
    """

    def __init__(self, experiment: Experiment, base: Player, field: Player) -> None:
        setting = experiment.setting
        tables = [TrainingSetting(setting.players, setting.rules, field, share=1.0)]
        super().__init__(setting.game, tables, base, setting.seed, setting.jobs, setting.aim)
        self.survey(None)
        self._experiment = experiment
        self._state = self.begin(strongest(setting))

    def judge_for(self, player: Player, games: int) -> Player:
        """Trains the network on so many more of `player`'s games, and returns it as a player."""
        self.teacher = player
        (match,) = self._matches_for(self.learning)
        follow_the_player = Instructions(None, straying=RANDOM_MOVE_SHARE)
        for rate in np.geomspace(FIRST_RATE, LAST_RATE, PASSES):
            deals = self._experiment.deals("critic", games // PASSES // match.rotations + 1)
            played = self._experiment.play([Task([match], deals, tally_examples, (follow_the_player,))])
            shuffler = np.random.default_rng([self.seed, deals.stop])
            fit(self._state.optimizer, examples_in(*played), self.scale, float(rate), TRACE, shuffler)
        return Learned(self.game, self.weights(self._state))
