"""The arguments that mean the same everywhere: game, players, rules, seed and jobs."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import Rules, RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs, total
from boardsim.experiment.tasks import Task
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike, find_player

GameLike = str | os.PathLike[str] | Game
Lineup = PlayerLike | Iterable[PlayerLike]
MOST_GAMES, PILOT_DEALS = 10**10, 12


@dataclass(frozen=True)
class Setting:
    game: Game
    rules: Rules
    players: int
    seed: int
    jobs: int | None
    code: tuple[Path, ...]
    """The Python files that data files may run."""

    @classmethod
    def of(
        cls,
        game: GameLike,
        players: int | None,
        rules: RulesLike,
        seed: int,
        jobs: int | None = None,
        code: CodeLike = None,
    ) -> Self:
        found = find_game(game)
        count = found.usual_players if players is None else found.check_players(players)
        return cls(found, find_rules(found, rules), count, check_seed(seed), check_jobs(jobs), named_code(code))

    def but(self, players: int | None = None, rules: RulesLike = None) -> Self:
        """Returns a copy with another player count, or with more options set."""
        count = self.players if players is None else self.game.check_players(players)
        return replace(self, players=count, rules=find_rules(self.game, self.rules, rules) if rules else self.rules)

    def player(self, player: PlayerLike) -> Player:
        return find_player(self.game, player, self.code)

    def match(self, *lineup: PlayerLike) -> Match:
        """Seats a line-up, whose last strategy fills the table."""
        players = [self.player(each) for each in lineup]
        return Match(self.game, self.rules, (players + players[-1:] * self.players)[: self.players], self.seed)

    def deals(self, games: int) -> int:
        """Returns the deals that give one strategy `games` games, as it plays each from every seat."""
        return -(-check_games(games) // self.players)

    def budget(self, games: int | None, *players: Player, share: float = 1.0) -> int:
        """Returns the games for one estimate: those asked for, or else a `share` of what the game can afford."""
        if games is not None:
            return check_games(games)
        return max(int(self.game.budget * share / self.cost(*players)), 60 * self.players)

    def cost(self, *players: Player) -> float:
        """Returns a game's time with one of these players among copies of the last, in games of baselines."""
        cost = (max(each.cost for each in players) + (self.players - 1) * players[-1].cost) / self.players
        if players[-1].cost > 1 and players[-1].schoolings:
            cost *= self.drag(players[-1])
        return cost

    def drag(self, *lineup: Player) -> float:
        """Returns how many times more turns than the baseline's a line-up's games last.

        Good players may drag a game out.
        """
        return max(self._turns(*lineup) / self._turns(self.player(self.game.baseline)), 1.0)

    def share_for_a_card(self, card: Player, field: Player) -> float:
        """Returns the share of a budget that a card can afford. Its own turns take most of the time of its games."""
        if field.cost > 1:
            return 1.0  # the budget allows for it
        usual = self.but(self.game.usual_players)
        baseline = usual._turns(self.player(self.game.baseline)) / usual.players
        return 1 / max(round(self._turns(card, field) / self.players / baseline), 1)

    def _turns(self, *lineup: Player) -> float:
        def pilot() -> float:
            task = Task([self.match(*lineup)], range(PILOT_DEALS), arguments=(["turns"],))
            return total([task], self.jobs)[0].sample("turns").mean

        return remembered(("turns", self.game, self.rules.digest, self.players, lineup), pilot)

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.game.name, "rules": self.rules.options, "players": self.players, "seed": self.seed}

    def __str__(self) -> str:
        return f"{self.game.title}, {self.players} player{'s' * (self.players != 1)}, {self.rules}"


def lineup_match(
    game: GameLike, strategies: Lineup, players: int | None, rules: RulesLike, seed: int, code: CodeLike = None
) -> Match:
    """Seats a line-up. Without `players`, a line-up of two or more is the table."""
    lineup = as_list(strategies)
    if not lineup:
        raise BoardsimError("Name at least one strategy.")
    setting = Setting.of(game, len(lineup) if players is None and len(lineup) > 1 else players, rules, seed, code=code)
    if len(lineup) > setting.players:
        raise BoardsimError(f"{len(lineup)} strategies do not fit a table of {setting.players} players.")
    return setting.match(*lineup)


def as_list(strategies: Lineup) -> list[PlayerLike]:
    return list(strategies) if isinstance(strategies, Iterable) and not isinstance(strategies, str) else [strategies]


def check_games(games: object) -> int:
    return whole_number("games", games, 1, MOST_GAMES)


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**63 - 1)
