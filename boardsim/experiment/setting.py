"""Defines `Setting`, which holds the arguments that all commands share and decides how many games they play.

A setting is the table that a command was asked about: a game, its rules and a number of players, with the seed, the
number of jobs, the aim and any named rivals. A command makes one from its arguments, and hands it to all that it calls.

A budget is `Game.budget`: the number of games in one estimate of the baseline strategy, where the user names no number.
Each game sets it so that an estimate takes a second or two. Commands spend shares and multiples of it, and a constant
that is "in budgets" is such a factor: 0.5 is half an estimate's games, and 3 is three times as many. `Setting.budget`
turns that factor into games. It gives slower players fewer games, so that a share takes about the same time whoever
plays.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from boardsim.engine.model.aim import WIN, Aim, read_aim
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rivals import Rivals, field_of, members_of
from boardsim.engine.model.rule_options import Rules, RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.engine.play.stepper import Stepper
from boardsim.english import capital, count
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs, total
from boardsim.experiment.frames import joined
from boardsim.experiment.interpreted import interpreted_in, tell_time
from boardsim.experiment.tasks import Task
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike, find_player

GameLike = str | os.PathLike[str] | Game
Lineup = PlayerLike | Iterable[PlayerLike]
MOST_GAMES = 10**10
PILOT_DEALS = 12  # played to find how many turns a line-up's games last
GAMES_FOR_A_UNIT = 400  # played to find the unit of an aim other than the win
FEWEST_GAMES_FOR_A_SEAT = 60  # an estimate has at least this many games for each player at the table

# These allow for strategies that run interpreted. They are not timed, so that one seed gives the same games anywhere.
INTERPRETED_COST = 5000  # how many times slower than compiled such a strategy is taken to be
FEWER_IF_INTERPRETED = 20  # what a fixed number of games is divided by
INTERPRETED_RUN = 200  # games for `run` and `compare`, where the user names no number


@dataclass(frozen=True)
class Setting:
    """Holds the table that a command plays at, and how it is to play there.

    It looks up players by name (`player`, `field`), seats them (`match`), and says how many games they can afford
    (`budget`, `deals`). It never changes: `but` and `aiming` return copies.
    """

    game: Game
    rules: Rules
    players: int
    seed: int
    jobs: int | None
    code: tuple[Path, ...]
    """The Python files that data files may run."""
    aim: Aim = WIN
    """What counts as doing better: the win, or more or less of some measure."""
    rivals: tuple[Player, ...] = ()
    """A player for each other team, if the user has named them. They then are the `field`."""

    @classmethod
    def of(
        cls,
        game: GameLike,
        players: int | None,
        rules: RulesLike,
        seed: int,
        jobs: int | None = None,
        code: CodeLike = None,
        *,
        rivals: Lineup | None = None,
    ) -> Self:
        """Checks a command's arguments, as the user gave them, and returns their setting.

        Without `players`, any `rivals` set the size of the table.
        """
        found = find_game(game)
        named = [] if rivals is None else as_list(rivals)
        if players is None and named and not found.teams:
            players = len(named) + 1
        seats = found.usual_players if players is None else found.check_players(players)
        setting = cls(found, find_rules(found, rules), seats, check_seed(seed), check_jobs(jobs), named_code(code))
        return setting.among(None if rivals is None else named)

    def among(self, rivals: Lineup | None) -> Self:
        """Returns a copy with a rival for each other team. With None, it returns the setting as it is."""
        if rivals is None:
            return self
        self.check_has_rivals("--rival", "Leave it out.")
        named = as_list(rivals)
        if len(named) != self.teams - 1:
            side = "team" if self.game.teams else "seat"
            raise BoardsimError(
                f"{capital(self.with_players)}, name a rival for each other {side}: {self.teams - 1}, not {len(named)}."
            )
        return replace(self, rivals=tuple(self.player(rival) for rival in named))

    def aiming(self, aim: str | None, *, may_have_none: bool = False) -> Self:
        """Returns a copy with an aim, by default the game's own. The win is refused where nobody can lose.

        Any other aim gets a unit, so that thresholds meant for wins apply to it too. The unit is twice the standard
        deviation of its measure in the baseline's games, just as one win is twice that of a win at even odds.
        """
        found = self.game.own_aim if aim is None else read_aim(aim, self.game.layout.measures)
        if found.is_win:
            aimed = replace(self, aim=WIN)
            if not may_have_none:
                aimed.check_has_an_aim()
            return aimed
        ordinary = replace(self, seed=0).match(self.game.baseline)
        (pilot,) = total([Task([ordinary], range(GAMES_FOR_A_UNIT), keeps_rows=True)], self.jobs)
        unit = 2 * float(joined(pilot.rows)[found.measure].std()) or 1.0
        return replace(self, aim=found._replace(unit=float(f"{unit:.0e}")))

    @property
    def teams(self) -> int:
        """The number of teams. Where all play for themselves, every player counts as a team."""
        return self.game.teams or self.players

    @property
    def fair_share(self) -> float | None:
        """The win rate of each team if all play alike, or None if that is not known without playing."""
        return 1 / self.teams if self.teams > 1 and self.aim.is_win else None

    @property
    def variance(self) -> float:
        """The variance of one game's result in the aim's units, as far as that is known before playing."""
        fair = self.fair_share or 0.5
        return fair * (1 - fair)

    @property
    def has_an_aim(self) -> bool:
        """Whether one can do better or worse here. A lone player who aims to win, and cannot lose, has no aim."""
        return self.players > 1 or self.game.teams == 1 or not self.aim.is_win

    def check_has_an_aim(self) -> None:
        if not self.has_an_aim:
            raise BoardsimError(
                f"Alone at {self.game.title} a player cannot lose, so say what counts as better, such as "
                "--aim 'fewest turns' or --aim 'highest score' (in Python, aim=)."
            )

    def check_has_rivals(self, what: str, instead: str = "") -> None:
        """Refuses `what` where there are no rivals. `instead` tells the user what to do about it."""
        if self.teams == 1:
            why = "everyone wins or loses together" if self.players > 1 else "there is only one player"
            raise BoardsimError(
                f"{what} is about rivals, and in this game of {self.game.title} {why}. {instead}".strip()
            )

    def field(self, given: PlayerLike | None, usual: PlayerLike | None = None) -> Player:
        """Returns who has the other seats: the `rivals`, the field that is `given`, the `usual` one or the baseline."""
        if given and self.rivals:
            raise BoardsimError("Give either --field, for all the other seats, or a --rival for each; not both.")
        if self.rivals:
            return field_of([self.player(rival) for rival in self.rivals])
        if given:
            self.check_has_rivals("--field", "Leave it out.")
        return self.player(given or usual or self.game.baseline)

    def adapted_fields(self, field: Player, adapt: Callable[[Player], Player]) -> dict[int, Player]:
        """Returns the fields in which the first rival, the first two and all have adapted, by how many have."""
        members = members_of(field, self.teams)
        adapted = [adapt(member) for member in members]
        counts = sorted({number for number in (1, 2, len(members)) if 0 < number <= len(members)})
        return {number: field_of([*adapted[:number], *members[number:]]) for number in counts}

    def but(self, players: int | None = None, rules: RulesLike = None) -> Self:
        """Returns a copy with another player count, or with more options set."""
        seats = self.players if players is None else self.game.check_players(players)
        return replace(self, players=seats, rules=find_rules(self.game, self.rules, rules) if rules else self.rules)

    def player(self, player: PlayerLike) -> Player:
        return find_player(self.game, player, self.code, aim=self.aim)

    def match(self, *lineup: PlayerLike) -> Match:
        """Seats a line-up that has a strategy for each team. Its last entry, the field, has any teams that are left."""
        *players, field = (self.player(strategy) for strategy in lineup)
        is_mixed = isinstance(field, Rivals)
        if isinstance(field, Rivals) and len(players) + len(field.members) != self.teams:
            raise BoardsimError(f"The rivals {field.label} do not fill a table of {count(self.players, 'player')}.")
        by_team = [*players, *members_of(field, self.teams + 1)][: self.teams]
        return Match(self.game, self.rules, by_team * (self.players // self.teams), self.seed, self.aim, is_mixed)

    def deals(self, games: int) -> int:
        """Returns how many deals give one strategy `games` games. It plays each deal once in every team's place."""
        return -(-check_games(games) // self.teams)

    def budget(self, games: int | None, *players: Player, share: float = 1.0) -> int:
        """Returns the number of games for one estimate of these players, of whom the last fills the table.

        If the user asked for `games`, that is the number. Otherwise it is `share` times `Game.budget`, divided by the
        `cost` of a game of these players, but never too few for an estimate.
        """
        if games is not None:
            return check_games(games)
        fewest = self.fewer_if_interpreted(FEWEST_GAMES_FOR_A_SEAT, *players) * self.players
        return max(int(self.game.budget * share / self.cost(*players)), fewest)

    def cost(self, *players: Player) -> float:
        """Returns how many times longer than a game of baselines it takes to play a game with these players.

        The slowest of them is taken to play one team, and the last of them all the other teams.
        """
        cost = self._cost_if_no_longer(*players)
        field = players[-1]
        if field.cost > 1 and field.schoolings:  # a table of learned players may also take more turns
            cost *= self.drag(*field.members) if isinstance(field, Rivals) else self.drag(field)
        return cost

    def cost_of_a_turn(self, player: Player, field: Player) -> float:
        """Returns the share of a budget that an average turn takes, with one player among copies of a field."""
        turns = self._turns(self.player(self.game.baseline))
        return self._cost_if_no_longer(player, field) / max(turns, 1.0) / self.game.budget

    def _cost_if_no_longer(self, *players: Player) -> float:
        """Returns what `cost` does, for games that have as many turns as the baseline's."""
        costs = [player.cost * (INTERPRETED_COST if self.is_interpreted(player) else 1) for player in players]
        return (max(costs) + (self.teams - 1) * costs[-1]) / self.teams

    def is_interpreted(self, *players: Player) -> bool:
        """Says whether any of these players runs interpreted, or is built on a strategy that does."""
        stepper = Stepper(self.game, self.rules)
        return any(interpreted_in(player, stepper, self.players, self.jobs) for player in players)

    def fewer_if_interpreted(self, usual: int, *players: Player) -> int:
        """Returns a command's `usual` fixed number of games, or far fewer if any of these players runs interpreted."""
        return max(usual // FEWER_IF_INTERPRETED, 2) if self.is_interpreted(*players) else usual

    def tell_rough_time(self, games: float, players: Sequence[Player], field: Player) -> None:
        """Tells the user how long about `games` games for each player will take, if any strategy runs interpreted."""
        tell_time([(self.match(player, field), games) for player in players], self.jobs, is_rough=True)

    def drag(self, *lineup: Player) -> float:
        """Returns how many times as many turns a line-up's games last as the baseline's, and at least 1.

        Good players may drag a game out.
        """
        return max(self._turns(*lineup) / self._turns(self.player(self.game.baseline)), 1.0)

    def share_for_a_card(self, card: Player, field: Player) -> float:
        """Returns the share of a budget to spend on a playbook's `card`, which is less if its games are long.

        The card's own turns take most of the time, so the share falls with the number of turns that it has to play.
        """
        if field.cost > 1:
            return 1.0  # `budget` already gives fewer games against a slow field
        usual = self.but(self.game.usual_players)
        usual_turns_of_a_seat = usual._turns(self.player(self.game.baseline)) / usual.players
        turns_of_a_seat = self._turns(card, field) / self.players
        return 1 / max(round(turns_of_a_seat / usual_turns_of_a_seat), 1)

    def _turns(self, *lineup: Player) -> float:
        """Returns the mean number of turns in a few games of a line-up."""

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
        return f" against {', '.join(field.label for field in fields)}" if self.teams > 1 else ""

    def __str__(self) -> str:
        aim = "" if self.aim.is_win else f", for the {self.aim}"
        return f"{self.game.title}, {count(self.players, 'player')}, {self.rules}{aim}"


def lineup_match(
    game: GameLike,
    strategies: Lineup,
    players: int | None,
    rules: RulesLike,
    seed: int,
    code: CodeLike = None,
    *,
    aim: str | None = None,
) -> Match:
    """Seats the strategies that a user has listed, and returns their match.

    If the game has teams and the list is no longer than their number, each strategy plays a whole team. Otherwise each
    takes one seat, and without `players` a list of two or more sets the size of the table. Either way, the last
    strategy fills the seats that are left.
    """
    lineup = as_list(strategies)
    found = find_game(game)
    if not lineup:
        raise BoardsimError("Name at least one strategy.")
    is_by_team = len(lineup) <= (found.teams or 1)
    if players is None and not is_by_team:
        players = len(lineup)
    setting = Setting.of(found, players, rules, seed, code=code).aiming(aim, may_have_none=True)
    if len(lineup) > setting.players:
        raise BoardsimError(f"{len(lineup)} strategies do not fit a table of {count(setting.players, 'player')}.")
    if is_by_team:
        return setting.match(*lineup)
    seated = [setting.player(strategy) for strategy in lineup]
    return Match(
        found, setting.rules, seated + seated[-1:] * (setting.players - len(seated)), setting.seed, setting.aim
    )


def as_list(strategies: Lineup) -> list[PlayerLike]:
    return list(strategies) if isinstance(strategies, Iterable) and not isinstance(strategies, str) else [strategies]


def check_games(games: object) -> int:
    return whole_number("games", games, 1, MOST_GAMES)


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**63 - 1)
