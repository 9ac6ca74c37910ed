"""A game as a Gymnasium environment, whose other teams are bots."""

from typing import Any, ClassVar

import gymnasium
import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.environments.episode import RENDER_MODES, Episode, Observation
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import Setting

MOST_DEALS = 1000  # for one in which the agent has a decision


class SingleAgentEnv(gymnasium.Env):
    """The agent makes every decision of one team. `observation_names` names each number of an observation."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(self, setting: Setting, field: Player, seat: int | None, render_mode: str | None) -> None:
        self._arguments = setting, field, seat, render_mode
        self._setting, self._given_seat, self._seat, self.render_mode = setting, seat, seat or 0, render_mode
        self._episode = Episode(setting, field)
        self.observation_space, self.observation_names = self._episode.observation_space(), self._episode.names
        self.action_space = gymnasium.spaces.Discrete(self._episode.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        players, teams = self._setting.players, self._setting.teams
        for _ in range(MOST_DEALS):
            drawn, deal = self.np_random.integers([teams, 2**62]).tolist()
            own = drawn if self._given_seat is None else self._given_seat
            self._episode.deal(
                deal if seed is None else seed, [each for each in range(players) if (each - own) % teams]
            )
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
        return self._observe(), episode.reward(self._seat), not episode.is_capped, episode.is_capped, {}

    def _observe(self) -> Observation:
        self._seat = self._seat if self._episode.mover is None else self._episode.mover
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
        return self._episode.render(self.render_mode, self._seat)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy, as for another process, has no game in play."""
        return SingleAgentEnv, self._arguments
