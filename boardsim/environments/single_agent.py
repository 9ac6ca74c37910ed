"""A game as a Gymnasium environment, whose other teams are bots."""

from typing import Any, ClassVar

import gymnasium
import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.environments.episode import Episode, Observation
from boardsim.environments.rendering import METADATA, rendered
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import Setting
from boardsim.files.forms import whole_number

MOST_DEALS = 1000  # that `reset` tries, to find a game in which the agent has a decision


class SingleAgentEnv(gymnasium.Env):
    """The agent makes every decision of one team. `observation_names` names each number of an observation."""

    metadata: ClassVar[dict[str, Any]] = METADATA

    def __init__(self, setting: Setting, field: Player, seat: int | None, render_mode: str | None) -> None:
        self._np_random: np.random.Generator | None = None
        self._unseeded_random: np.random.Generator | None = None
        self._setting = setting
        self._given_seat = seat
        self._seat = seat or 0
        self.render_mode = render_mode
        self._episode = Episode(setting, field)
        self.observation_space = self._episode.observation_space()
        self.observation_names = self._episode.names
        self.action_space = gymnasium.spaces.Discrete(self._episode.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else whole_number("seed", seed, 0)
        super().reset(seed=seed)
        # Until there is a seed, each game gets a new generator, or else forked copies would all deal the same cards.
        if self._np_random in (None, self._unseeded_random):
            self._np_random, self._np_random_seed = gymnasium.utils.seeding.np_random()
            self._unseeded_random = self._np_random
        players, teams = self._setting.players, self._setting.teams
        for _ in range(MOST_DEALS):
            drawn, deal = self.np_random.integers([teams, 2**62]).tolist()
            own = drawn if self._given_seat is None else self._given_seat
            bots = [seat for seat in range(players) if seat % teams != own % teams]
            self._episode.deal(deal if seed is None else seed, bots)
            if self._episode.mover is not None:
                return self._observe(), {}
            seed = None
        raise BoardsimError(f"{MOST_DEALS:,} games of {self._setting.game.title} ended before the agent's first move.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not episode.play(action):
            return self._observe(), episode.forfeit(), True, False, {"illegal_action": True}
        if episode.mover is not None:
            return self._observe(), 0.0, False, False, {}
        return self._observe(), episode.reward(self._seat), True, False, episode.final_info()

    def _observe(self) -> Observation:
        if self._episode.mover is not None:
            self._seat = self._episode.mover
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(self._seat)

    def action_masks(self) -> np.ndarray:
        """Returns the mask as sb3-contrib's masked algorithms ask for it."""
        return self._episode.observe(self._seat)["action_mask"].astype(bool)

    def legal_moves(self) -> dict[int, str]:
        """Returns the move that each legal action makes."""
        return self._episode.legal_moves()

    def render(self) -> Any:
        return rendered(self._episode.position(), self._seat, self.render_mode)
