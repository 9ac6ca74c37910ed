"""A game as a PettingZoo environment, with an agent in every seat."""

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from boardsim.environments.episode import RENDER_MODES, Episode, Observation
from boardsim.experiment.setting import Setting


class MultiAgentEnv(AECEnv):
    """`player_0` has seat 1. `observation_names` names each number of an observation."""

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        super().__init__()
        self._setting, self._episode, self.render_mode = setting, Episode(setting, None), render_mode
        self.metadata = {"name": setting.game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        self.observation_names, self._random = self._episode.names, np.random.default_rng()
        self.observation_spaces = {each: self._episode.observation_space() for each in self.possible_agents}
        self.action_spaces = {each: gymnasium.spaces.Discrete(self._episode.actions) for each in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, bool]] = {each: {} for each in self.agents}
        self.agent_selection = self.agents[0]
        self._episode.deal(int(self._random.integers(2**62)) if seed is None else int(seed))
        self._go_on()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        elif self._episode.play(action):
            self._go_on()
        else:
            self.rewards[agent], self.infos[agent] = self._episode.forfeit(), {"illegal_action": True}
            self._end(is_capped=False)

    def _go_on(self) -> None:
        if self._episode.mover is None:
            self.rewards = {each: self._episode.reward(seat) for seat, each in enumerate(self.agents)}
            self._end(self._episode.is_capped)
        else:
            self.agent_selection = self.agents[self._episode.mover]
        if self.render_mode == "human":
            self.render()

    def _end(self, is_capped: bool) -> None:
        self.truncations = dict.fromkeys(self.agents, is_capped)
        self.terminations = dict.fromkeys(self.agents, not is_capped)
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self.possible_agents.index(agent))

    def legal_moves(self) -> dict[int, str]:
        """Returns the move that each legal action makes."""
        return self._episode.legal_moves()

    def render(self) -> Any:
        """Shows what the agent that is to act may know."""
        return self._episode.render(self.render_mode, self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        pass

    def __reduce__(self) -> tuple[object, ...]:
        """A copy, as for another process, has no game in play."""
        return MultiAgentEnv, (self._setting, self.render_mode)
