"""`simulate`: one line-up, many games."""

from collections.abc import Callable
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from boardsim.analysis.result import Block, Grid, Interrupted, Result, Text, capped_note, count, percent, percent_range
from boardsim.analysis.setting import GameLike, Lineup, check_games, lineup_match
from boardsim.engine.match import Match
from boardsim.engine.rules import RulesLike
from boardsim.runner.batches import Trial, Work, check_jobs, play
from boardsim.runner.frames import Columns, frame_of
from boardsim.runner.totals import Totals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Run(Result):
    """Win rates of a line-up."""

    def __init__(self, totals: Totals, make_frame: Callable[[], "pd.DataFrame"]) -> None:
        self._totals, self._design, self._make_frame = totals, totals.designs[0], make_frame
        design = self._design
        self.game, self.rules, self.players, self.seed = design.game, design.rules, design.players, design.seed
        self.games, self.capped = totals.games, totals.capped

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each game and seat."""
        return self.__dict__.pop("_make_frame")()

    def summary(self) -> "pd.DataFrame":
        """A row for each strategy: its win rate per seat held, with a 95% interval, and its mean score."""
        import pandas as pd

        return pd.DataFrame(self._strategies())

    def _strategies(self) -> list[dict[str, Any]]:
        return [
            {
                "strategy": label,
                **dict(zip(("win_rate", "low", "high"), self._totals.win_rate(entrant=index), strict=True)),
                "mean_score": self._totals.sample("score", entrant=index).mean,
            }
            for index, label in enumerate(self._design.labels)
        ]

    def to_dict(self) -> dict[str, Any]:
        names = "game", "rules", "players", "games", "seed", "capped"
        return {name: getattr(self, name) for name in names} | {"strategies": self._strategies()}

    def _heading(self) -> str:
        return f"{self._design.title}, {self.players} players, {self._design.rules_text}"

    def _blocks(self) -> list[Block]:
        rows = []
        for index, row in enumerate(self._strategies()):
            rate, seats = self._totals.win_rate(entrant=index), self._design.order.count(index)
            rows.append(
                [row["strategy"], str(seats), percent(rate.value), percent_range(rate), f"{row['mean_score']:.2f}"]
            )
        return [
            Text(f"{self._heading()}: {count(self.games, 'game')}, seed {self.seed}"),
            Grid(["strategy", "seats", "win rate", "95% interval", "mean score"], rows),
            Text(f"Win rates are per seat; a fair share is {percent(1 / self.players)}."),
            *capped_note(self.capped),
        ]

    def plot(self) -> "Figure":
        from boardsim.plots.rates import win_rates

        return win_rates(self.summary(), 1 / self.players, self._heading())


def simulate(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    games: int = 10_000,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
) -> Run:
    """Play a line-up in every rotation. The last strategy fills the table, and `games` rounds up to whole deals."""
    return run_match(lineup_match(game, strategies, players, rules, seed), games, jobs, keep_rows=True)


def run_match(match: Match, games: int, jobs: int | None, *, keep_rows: bool) -> Run:
    trial, deals = Trial(match, keep_rows=keep_rows), range(-(-check_games(games) // match.rotations))
    totals: Any = None
    rows: list[Columns] = []

    def result() -> Run:
        return Run(totals, partial(frame_of, trial.designs[0], rows))

    try:
        with closing(play([Work(trial, deals)], check_jobs(jobs))) as batches:
            for batch in batches:
                totals += batch.totals
                rows += batch.rows
    except KeyboardInterrupt:
        raise Interrupted(totals and result(), "Stopped early.") from None
    return result()
