"""The arguments that mean the same everywhere: game, players, rules, seed and jobs."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from boardsim.engine.model.aim import WIN, Aim, read_aim
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import Rules, RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.engine.play.stepper import Stepper
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs, total
from boardsim.experiment.interpreted import interpreted_in, tell_time
from boardsim.experiment.tasks import Task
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike, find_player

GameLike = str | os.PathLike[str] | Game
Lineup = PlayerLike | Iterable[PlayerLike]
MOST_GAMES, PILOT_DEALS, GAMES_FOR_A_UNIT = 10**10, 12, 400
FEWEST_GAMES_FOR_A_SEAT = 60  # in an estimate
# Fixed numbers, and no timing, so that one seed gives the same games on any machine.
INTERPRETED_COST, FEWER_IF_INTERPRETED = 5000, 20
INTERPRETED_RUN = 200  # games for `run` and `compare`, where the user names no number


@dataclass(frozen=True)
class Setting:
    game: Game
    rules: Rules
    players: int
    seed: int
    jobs: int | None
    code: tuple[Path, ...]
    """The Python files that data files may run."""
    aim: Aim = WIN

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
        seats = found.usual_players if players is None else found.check_players(players)
        return cls(found, find_rules(found, rules), seats, check_seed(seed), check_jobs(jobs), named_code(code))

    def aiming(self, aim: str | None) -> Self:
        """Returns a copy with an aim, which by default is the win. It refuses that where nobody can lose.

        Another aim's unit is twice its measure's standard deviation in ordinary play, as a whole win's is at even odds.
        """
        found = WIN if aim is None else read_aim(aim, self.game.layout.measures)
        if found.is_win:
            self.check_has_an_aim()
            return self
        ordinary = replace(self, seed=0).match(self.game.baseline)
        (pilot,) = total([Task([ordinary], range(GAMES_FOR_A_UNIT), arguments=([found.measure],))], self.jobs)
        sample = pilot.sample(found.measure)
        unit = 2 * math.sqrt(sample.spread / sample.deals) or 1.0
        return replace(self, aim=found._replace(unit=float(f"{unit:.0e}")))

    @property
    def teams(self) -> int:
        """Where each plays for themselves, every player is a team."""
        return self.game.teams or self.players

    @property
    def fair_share(self) -> float | None:
        """What each wins where all play alike. None if that is not known without playing."""
        return 1 / self.teams if self.teams > 1 and self.aim.is_win else None

    @property
    def variance(self) -> float:
        """Of one game's result in the aim's units, as far as that is known before playing."""
        fair = self.fair_share or 0.5
        return fair * (1 - fair)

    @property
    def has_an_aim(self) -> bool:
        return self.players > 1 or self.game.teams == 1 or not self.aim.is_win

    def check_has_an_aim(self) -> None:
        if not self.has_an_aim:
            raise BoardsimError(
                f"Alone at {self.game.title} a player cannot lose, so say what counts as better, such as "
                "--aim 'fewest turns' or --aim 'highest score' (in Python, aim=)."
            )

    def check_can_lose(self, what: str) -> None:
        if not self.has_an_aim:
            raise BoardsimError(
                f"{what} goes by who wins, and alone at {self.game.title} a player cannot lose. "
                "compare, sweep, tune, learn, ask and playbook take another --aim."
            )

    def check_has_rivals(self, what: str, instead: str = "") -> None:
        if self.teams == 1:
            why = "everyone wins or loses together" if self.players > 1 else "there is only one player"
            raise BoardsimError(
                f"{what} is about rivals, and in this game of {self.game.title} {why}. {instead}".strip()
            )

    def field(self, given: PlayerLike | None, usual: PlayerLike | None = None) -> Player:
        """Returns the rivals: those `given`, or else the `usual` ones or the baseline."""
        if given:
            self.check_has_rivals("--field", "Leave it out.")
        return self.player(given or usual or self.game.baseline)

    def but(self, players: int | None = None, rules: RulesLike = None) -> Self:
        """Returns a copy with another player count, or with more options set."""
        seats = self.players if players is None else self.game.check_players(players)
        return replace(self, players=seats, rules=find_rules(self.game, self.rules, rules) if rules else self.rules)

    def player(self, player: PlayerLike) -> Player:
        return find_player(self.game, player, self.code)

    def match(self, *lineup: PlayerLike) -> Match:
        """Seats a line-up, with a strategy for each team. The last fills the table."""
        players = [self.player(each) for each in lineup]
        by_team = (players + players[-1:] * self.teams)[: self.teams]
        return Match(self.game, self.rules, by_team * (self.players // self.teams), self.seed, self.aim)

    def deals(self, games: int) -> int:
        """Returns the deals that give one strategy `games` games, as it plays each for every team."""
        return -(-check_games(games) // self.teams)

    def budget(self, games: int | None, *players: Player, share: float = 1.0) -> int:
        """Returns the games for one estimate: those asked for, or else a `share` of what the game can afford."""
        if games is not None:
            return check_games(games)
        fewest = self.fewer_if_interpreted(FEWEST_GAMES_FOR_A_SEAT, *players) * self.players
        return max(int(self.game.budget * share / self.cost(*players)), fewest)

    def cost(self, *players: Player) -> float:
        """Returns a game's time with one of these players among copies of the last, in games of baselines."""
        costs = [player.cost * (INTERPRETED_COST if self.is_interpreted(player) else 1) for player in players]
        cost = (max(costs) + (self.teams - 1) * costs[-1]) / self.teams
        if players[-1].cost > 1 and players[-1].schoolings:
            cost *= self.drag(players[-1])
        return cost

    def is_interpreted(self, *players: Player) -> bool:
        """Says whether any of these players runs interpreted, or is built on a strategy that does."""
        stepper = Stepper(self.game, self.rules)
        return any(interpreted_in(player, stepper, self.players, self.jobs) for player in players)

    def fewer_if_interpreted(self, usual: int, *players: Player) -> int:
        """Cuts down a number of games that a command would play whatever they cost."""
        return max(usual // FEWER_IF_INTERPRETED, 2) if self.is_interpreted(*players) else usual

    def tell_rough_time(self, games: float, players: Sequence[Player], field: Player) -> None:
        """Says how long it takes if each of these players plays about so many games, and any runs interpreted."""
        tell_time([(self.match(player, field), games) for player in players], self.jobs, is_rough=True)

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
        facts = {"game": self.game.name, "rules": self.rules.options, "players": self.players, "seed": self.seed}
        return facts if self.aim.is_win else facts | {"aim": str(self.aim)}

    @property
    def with_players(self) -> str:
        return f"with {count(self.players, 'player')}"

    def against(self, *fields: Player) -> str:
        """Returns " against" and the rivals' labels, or nothing where there are no rivals."""
        return f" against {', '.join(each.label for each in fields)}" if self.teams > 1 else ""

    def __str__(self) -> str:
        aim = "" if self.aim.is_win else f", for the {self.aim}"
        return f"{self.game.title}, {count(self.players, 'player')}, {self.rules}{aim}"


def lineup_match(
    game: GameLike, strategies: Lineup, players: int | None, rules: RulesLike, seed: int, code: CodeLike = None
) -> Match:
    """Seats a line-up. One that is no longer than a game's teams has a strategy for each of them.

    Any other is by seat, and without `players`, one of two or more is the table.
    """
    lineup, found = as_list(strategies), find_game(game)
    if not lineup:
        raise BoardsimError("Name at least one strategy.")
    is_by_team = len(lineup) <= (found.teams or 1)
    setting = Setting.of(found, len(lineup) if players is None and not is_by_team else players, rules, seed, code=code)
    if len(lineup) > setting.players:
        raise BoardsimError(f"{len(lineup)} strategies do not fit a table of {count(setting.players, 'player')}.")
    if is_by_team:
        return setting.match(*lineup)
    seated = [setting.player(each) for each in lineup]
    return Match(found, setting.rules, seated + seated[-1:] * (setting.players - len(seated)), setting.seed)


def as_list(strategies: Lineup) -> list[PlayerLike]:
    return list(strategies) if isinstance(strategies, Iterable) and not isinstance(strategies, str) else [strategies]


def check_games(games: object) -> int:
    return whole_number("games", games, 1, MOST_GAMES)


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**63 - 1)
