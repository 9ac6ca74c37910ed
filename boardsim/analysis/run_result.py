"""Defines `Run`, which `simulate` and `load` return."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

from boardsim.engine.model.aim import Aim
from boardsim.english import count
from boardsim.experiment.frames import Columns, Rows, RunInfo, frame_of
from boardsim.experiment.memory_check import check_memory
from boardsim.experiment.statistics.intervals import DIFFERENCE, Interval, interval
from boardsim.experiment.totals import Totals
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import WINS, Wording
from boardsim.present.words import capped_note, percent, score_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Run(Result):
    """Holds the games of a line-up, and its win rates."""

    def __init__(self, totals: Totals, deals_asked: int, rows: Rows | Callable[[], Iterable[Columns]]) -> None:
        """Takes `rows` that are in memory, or else a function that reads them from disk."""
        info = totals.infos[0]
        self._totals = totals
        self.info = info
        self._rows = rows
        self._deals_asked = deals_asked
        self.game = info.game
        self.rules = info.rules
        self.players = info.players
        self.seed = info.seed
        self.games = totals.games
        self.capped = totals.capped

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each game and seat."""
        rows = self._rows
        if not isinstance(rows, Rows):
            rows = room_for(self.info, self.games, "Read a saved run's Parquet parts one at a time.")
            for columns in self.parts():
                rows.add(columns)
        del self._rows  # the frame has taken their place
        return frame_of(self.info.labels, rows.columns())

    def parts(self) -> Iterable[Columns]:
        """Gives the rows a part at a time, so that a saved run need not fit in memory.

        It cannot be called once `frame` has been read.
        """
        return [self._rows.columns()] if isinstance(self._rows, Rows) else self._rows()

    def summary(self) -> "pd.DataFrame":
        """Returns a row for each strategy: its win rate per seat held, with a 95% interval, and its mean score.

        Under another aim than the win, the interval is that of its `mean` of the aim's measure.
        """
        import pandas as pd

        return pd.DataFrame(self._strategies())

    def _strategies(self) -> list[dict[str, Any]]:
        return [
            {
                "strategy": label,
                **WINS.columns(self._totals.win_rate(entrant=index)),
                **Wording(self.info.aim).columns(self._totals.figure(entrant=index)),
                "mean_score": self._totals.sample("score", entrant=index).mean,
            }
            for index, label in enumerate(self.info.labels)
        ]

    def to_dict(self) -> dict[str, Any]:
        names = "game", "rules", "players", "games", "seed", "capped"
        aim = {} if self.info.aim.is_win else {"aim": str(self.info.aim)}
        return {name: getattr(self, name) for name in names} | aim | {"strategies": self._strategies()}

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [
            Text(f"{self.info}: {count(self.games, 'game')}, seed {self.seed}"),
            *self._figures(),
            *capped_note(self.capped),
        ]
        if self._totals.deals < self._deals_asked:
            blocks.append(Text(f"Unfinished: {self._deals_asked * self.info.rotations:,} games were asked for."))
        return blocks

    @property
    def _can_lose(self) -> bool:
        return self.players > 1 or self.info.teams == 1

    def _figures(self) -> list[Block]:
        if not self.info.aim.is_win and self.players > 1:
            return self._by_the_aim()
        return [*self._win_rates(), *self._score_note()] if self._can_lose else self._means()

    def _by_the_aim(self) -> list[Block]:
        words = Wording(self.info.aim)
        rows = []
        for index, label in enumerate(self.info.labels):
            figure, seats = self._totals.figure(entrant=index), self.info.order.count(index)
            wins = percent(self._totals.win_rate(entrant=index).value)
            rows.append([label, str(seats), words.figure(figure.value), words.range(figure), wins])
        grid = Grid(["strategy", "seats", words.heading, "95% interval", "win rate"], rows)
        return [grid, Text(f"The aim is the {self.info.aim}. Figures are per seat.")]

    def _score_note(self) -> list[Text]:
        """Finds two strategies of which one clearly wins more, and the other clearly scores better."""
        totals, labels = self._totals, self.info.labels
        pairs = list(combinations(range(len(labels)), 2))
        for one, other in pairs:
            more_wins = totals.weights("win", entrant=one) - totals.weights("win", entrant=other)
            by_wins = interval(totals.moments.sample(more_wins), DIFFERENCE, claims=len(pairs))
            by_score = totals.score_gain((0, one), (0, other), len(pairs))
            if by_wins.sign * by_score.sign < 0:
                return score_note(by_score, labels[one], labels[other])
        return []

    def _win_rates(self) -> list[Block]:
        rows = []
        for index, row in enumerate(self._strategies()):
            rate = self._totals.win_rate(entrant=index)
            seats = self.info.order.count(index)
            rows.append(
                [row["strategy"], str(seats), percent(rate.value), WINS.range(rate), f"{row['mean_score']:.2f}"]
            )
        grid = Grid(["strategy", "seats", "win rate", "95% interval", "mean score"], rows)
        fair = self.info.fair_share
        if not fair:
            return [grid, Text("Everyone wins or loses together.")] if self.players > 1 else [grid]
        per = "A team's win counts for each of its seats" if self.info.teams else "Win rates are per seat"
        return [grid, Text(f"{per}; a fair share is {percent(fair)}.")]

    def _mean(self, measure: str) -> Interval:
        return interval(self._totals.sample(measure), None)

    def _means(self) -> list[Block]:
        means = {name: self._mean(name) for name in ("turns", "score", *self.info.measures)}
        rows = [[name, f"{mean:.2f}", f"{low:.2f} to {high:.2f}"] for name, (mean, low, high) in means.items()]
        note = "Alone, a player cannot lose." if self.info.aim.is_win else f"The aim is the {self.info.aim}."
        return [Grid([self.info.labels[0], "mean", "95% interval"], rows), Text(note)]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import figures

        if self._can_lose or not self.info.aim.is_win:
            return figures(self.summary(), self.info.fair_share, str(self.info), words=Wording(self.info.aim))
        words = Wording(Aim("turns", unit=10))
        turns = pd.DataFrame([{"strategy": self.info.labels[0], **words.columns(self._mean("turns"))}])
        return figures(turns, None, str(self.info), words=words)


def room_for(info: RunInfo, games: int, advice: str) -> Rows:
    """Allocates the rows of a run. If they would not fit in memory, it raises an error that gives the `advice`."""
    check_memory(info.frame_bytes(games), f"The frame of {games:,} games", advice)
    return Rows(info, games)
