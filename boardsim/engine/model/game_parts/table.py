"""What a game is called, and who can sit down to it."""

from dataclasses import dataclass

from boardsim.engine.model.aim import Aim, read_aim
from boardsim.engine.model.layout import Layout
from boardsim.errors import BoardsimError
from boardsim.files.forms import whole_number


@dataclass(frozen=True, kw_only=True, eq=False)
class GameTable:
    """Holds a game's names, its records and its player counts."""

    name: str
    """What commands call it."""
    layout: Layout
    """The fields of its state, its moves and its results. It also has the most players."""
    usual_players: int
    """The number of players when the user names none."""

    title: str = ""
    """What results call it. By default, its name with a capital."""
    min_players: int = 2
    """The fewest players."""
    teams: int | None = None
    """Seat `s`, from 0, is in team `s % teams`, and a team's standing is the sum of its seats'.

    With 1, all win together if that sum is above 0. By default each plays for themselves.
    """
    aim: str = "win"
    """What counts as better, unless a command is given another aim: "highest score", or "fewest turns"."""

    @property
    def own_aim(self) -> Aim:
        return read_aim(self.aim, self.layout.measures)

    @property
    def player_counts(self) -> list[int]:
        counts = range(self.min_players, self.layout.max_players + 1)
        return [players for players in counts if players % (self.teams or 1) == 0]

    @property
    def player_range(self) -> str:
        """Its player counts in words, as "2 to 5" or "4 or 6"."""
        counts = self.player_counts
        if len(counts) > 1 and (self.teams or 1) == 1:
            return f"{counts[0]} to {counts[-1]}"
        return " or ".join(map(str, counts))

    def check_players(self, players: object) -> int:
        """Returns a player count that the game takes, and refuses any other."""
        count = whole_number("players", players)
        if count not in self.player_counts:
            why = f", in {self.teams} teams of one size" if (self.teams or 1) > 1 else ""
            raise BoardsimError(f"{self.title} takes {self.player_range} players{why}, not {count}.")
        return count

    def _check_teams(self) -> None:
        if self.teams is not None:
            whole_number("teams", self.teams, 1, self.layout.max_players)
            self.check_players(self.usual_players)
