"""A game as a PettingZoo environment, with an agent in every seat."""

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from boardsim.environments.episode import Episode, Observation, no_game_in_play
from boardsim.environments.rendering import METADATA, rendered
from boardsim.errors import unknown
from boardsim.experiment.setting import Setting
from boardsim.files.forms import whole_number


class MultiAgentEnv(AECEnv):
    """Plays a game with an agent in every seat.

    `player_0` has seat 1. `observation_names` names each number of an observation.
    """

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        super().__init__()
        self._setting = setting
        self._episode = Episode(setting, None)
        self.render_mode = render_mode
        self._seeded_random: np.random.Generator | None = None
        self.metadata = METADATA | {"name": setting.game.name, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        self.agents: list[str] = []
        self.observation_names = self._episode.names
        self.observation_spaces = {agent: self._episode.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: gymnasium.spaces.Discrete(self._episode.actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            seed = whole_number("seed", seed, 0)
            self._seeded_random = np.random.default_rng(seed)
        else:  # an unseeded generator is not kept, or else forked copies would all deal the same cards
            seed = int((self._seeded_random or np.random.default_rng()).integers(2**62))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, bool]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None  # PettingZoo's own note, from a game that was left while agents were removed
        self._episode.deal(seed)
        self._go_on()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._episode.check_is_dealt()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:  # noqa: FBT001, FBT002 (PettingZoo's signature)
        if not self.agents:
            raise no_game_in_play()
        return super().last(observe)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise no_game_in_play()
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
        elif self._episode.play(action):
            self._go_on()
        else:
            teams = self._setting.teams
            for partner in self.agents[self._seat_of(agent) % teams :: teams]:
                self.rewards[partner] = self._episode.forfeit()
            self.infos[agent] = {"illegal_action": True}
            self._end()

    def _go_on(self) -> None:
        if self._episode.mover is None:
            self.rewards = {agent: self._episode.reward(seat) for seat, agent in enumerate(self.agents)}
            self.infos = {agent: self._episode.final_info() for agent in self.agents}
            self._end()
        else:
            self.agent_selection = self.agents[self._episode.mover]
        if self.render_mode == "human":
            self.render()

    def _end(self) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        return self.possible_agents.index(agent)

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seat_of(agent))

    def legal_moves(self) -> dict[int, str]:
        """Returns the move that each legal action makes."""
        return self._episode.legal_moves()

    def render(self) -> Any:
        """Shows what the agent that is to act may know."""
        return rendered(self._episode.position(), self._seat_of(self.agent_selection), self.render_mode)

    def close(self) -> None:
        pass
