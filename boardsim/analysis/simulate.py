"""`simulate`: one line-up, many games."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim.analysis.result import (
    Block,
    Grid,
    Interrupted,
    Result,
    Text,
    capped_note,
    count,
    percent,
    percent_range,
    rate_columns,
)
from boardsim.analysis.setting import GameLike, Lineup, check_games, lineup_match
from boardsim.engine.match import Match
from boardsim.engine.rules import RulesLike
from boardsim.errors import BoardsimError
from boardsim.runner import ledger
from boardsim.runner.batches import Trial, Work, check_jobs, play
from boardsim.runner.folders import claimed
from boardsim.runner.frames import Columns, check_fits, frame_of
from boardsim.runner.totals import Totals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Sink = Callable[[Columns], None]


class Run(Result):
    """Win rates of a line-up."""

    def __init__(self, totals: Totals, rows: Callable[[], Iterable[Columns]], deals_asked: int) -> None:
        self._totals, self._design, self._rows, self._deals_asked = totals, totals.designs[0], rows, deals_asked
        design = self._design
        self.game, self.rules, self.players, self.seed = design.game, design.rules, design.players, design.seed
        self.games, self.capped = totals.games, totals.capped

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each game and seat."""
        check_fits(self._design, self.games, "Read a saved run's Parquet parts one at a time.")
        frame = frame_of(self._design, list(self._rows()))
        del self._rows  # frees the batches of an unsaved run
        return frame

    def summary(self) -> "pd.DataFrame":
        """A row for each strategy: its win rate per seat held, with a 95% interval, and its mean score."""
        import pandas as pd

        return pd.DataFrame(self._strategies())

    def _strategies(self) -> list[dict[str, Any]]:
        return [
            {
                "strategy": label,
                **rate_columns(self._totals.win_rate(entrant=index)),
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
            *[Text(f"Unfinished: {self._deals_asked * self._design.rotations:,} games were asked for.")]
            * (self._totals.deals < self._deals_asked),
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
    save: str | os.PathLike[str] | None = None,
) -> Run:
    """Play a line-up in every rotation. The last strategy fills the table, and `games` rounds up to whole deals.

    With `save`, the rows go to that folder instead of memory. The same call again resumes, or with more games extends.
    """
    match = lineup_match(game, strategies, players, rules, seed)
    return run_match(match, games, jobs, keep_rows=True) if save is None else run_saved(match, games, jobs, Path(save))


def load(path: str | os.PathLike[str]) -> Run:
    """A saved run, as far as it got. This runs no code, and needs neither the game nor the strategies."""
    from boardsim.runner import saved

    design, deals = saved.read_design(Path(path))
    totals: Any = None
    for columns in saved.read_rows(Path(path), design, deals):
        totals += Totals.of([design], [columns])
    if totals is None:
        raise BoardsimError(f"{path} has no finished games yet. Repeat the command that saved it.")
    return Run(totals, partial(saved.read_rows, Path(path), design, totals.deals), deals)


def run_match(match: Match, games: int, jobs: int | None, *, keep_rows: bool, sink: Sink | None = None) -> Run:
    trial, deals = Trial(match, keep_rows=keep_rows or sink is not None), _deals(match, games)
    if keep_rows:
        check_fits(trial.designs[0], games, "Pass save=FOLDER to keep it on disk.")
        if book := ledger.current():
            return run_saved(match, games, jobs, book.folder_for(trial.digest(range(0)), match.labels))
    rows: list[Columns] = []
    totals, finished = _gather([Work(trial, range(deals))], jobs, None, sink or rows.append)
    run = totals and Run(totals, rows.copy, deals)
    if not finished:
        raise Interrupted(run, "Stopped. With --save FOLDER (in Python, save=) a run can be resumed.")
    return run


def run_saved(match: Match, games: int, jobs: int | None, folder: Path) -> Run:
    from boardsim.runner import saved

    trial, stop = Trial(match, keep_rows=True), _deals(match, games)
    check_jobs(jobs)
    match.prepare()  # a strategy that is refused leaves no folder behind
    (design,), gaps, played = trial.designs, [], 0
    totals: Any = None
    with claimed(folder):
        saved.begin(folder, match, stop)
        for deals, path in saved.parts(folder):
            if played <= deals.start < stop:
                if columns := saved.read_part(design, deals, path, stop):
                    totals += Totals.of([design], [columns])
                    gaps.append(range(played, deals.start))
                    played = deals.stop
                else:
                    saved.set_aside(path)
        writer = saved.PartWriter(folder, design)
        try:
            totals, finished = _gather(
                [Work(trial, gap) for gap in (*gaps, range(played, stop)) if gap], jobs, totals, writer.add
            )
        finally:
            writer.flush()
    run = totals and Run(totals, partial(saved.read_rows, folder, design, stop), stop)
    if not finished:
        raise Interrupted(run, f"Stopped. The games so far are in {folder}; repeat the command to go on.")
    return run


def _deals(match: Match, games: int) -> int:
    return -(-check_games(games) // match.rotations)


def _gather(work: list[Work], jobs: int | None, totals: Any, sink: Sink) -> tuple[Any, bool]:
    """Add the work's games to `totals`, and say whether it got to the end before any Ctrl-C."""
    try:
        with closing(play(work, check_jobs(jobs))) as batches:
            for batch in batches:
                with _uninterrupted():
                    for columns in batch.rows:
                        sink(columns)
                    totals += batch.totals
    except KeyboardInterrupt:
        return totals, False
    return totals, True


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C for a moment, so that the rows and the totals cover the same games."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
