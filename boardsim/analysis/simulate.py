"""`simulate` plays many games of one line-up."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from boardsim.analysis.run_result import Run, room_for
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs, play
from boardsim.experiment.frames import RunInfo, Sink
from boardsim.experiment.interpreted import plan_of, tell_time
from boardsim.experiment.setting import INTERPRETED_RUN, GameLike, Lineup, Setting, check_games, lineup_match
from boardsim.experiment.storage.folders import claimed
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals, by_deal, plus
from boardsim.present.results import Interrupted

USUAL_GAMES = 10_000


def simulate(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    games: int | None = None,
    aim: str | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    save: str | os.PathLike[str] | None = None,
    code: CodeLike = None,
) -> Run:
    """Play a line-up in every rotation. The last strategy fills the table, and `games` rounds up to whole deals.

    By default it plays 10,000 games, or 200 with a strategy that runs interpreted. The summary goes by the `aim`.
    With `save`, the rows go to that folder instead of memory. The same call again resumes, or with more games extends.
    """
    match = lineup_match(game, strategies, players, rules, seed, code, aim=aim)
    return run_match(match, games, jobs, keep_rows=True) if save is None else run_saved(match, games, jobs, Path(save))


def load(path: str | os.PathLike[str]) -> Run:
    """Open a saved run, as far as it got. This runs no code, and needs neither the game nor the strategies."""
    from boardsim.experiment.storage import saved_runs

    info, deals = saved_runs.read_info(Path(path))
    totals: Totals | None = None
    for columns in saved_runs.read_rows(Path(path), info, deals):
        totals = plus(totals, Totals.of([info], by_deal([info], [columns])))
    if totals is None:
        raise BoardsimError(f"{path} has no finished games yet. Repeat the command that saved it.")
    return Run(totals, deals, partial(saved_runs.read_rows, Path(path), info, totals.deals))


def run_match(match: Match, games: int | None, jobs: int | None, *, keep_rows: bool, sink: Sink | None = None) -> Run:
    """Plays a run in memory. Without `keep_rows` the result has no frame, and the rows go to `sink` if there is one."""
    task = Task([match], range(_deals(match, games, jobs)), keeps_rows=keep_rows or sink is not None)
    deals = len(task.deals)
    kept_games = deals * match.rotations if keep_rows else 0
    rows = room_for(task.infos[0], kept_games, "Pass save=FOLDER to keep it on disk.")
    totals, finished = _gather([task], jobs, None, sink or rows.add)
    run = None if totals is None else Run(totals, deals, rows)
    if run is None or not finished:
        raise Interrupted(run, "Stopped. With --save FOLDER (in Python, save=) a run can be resumed.")
    return run


def run_saved(match: Match, games: int | None, jobs: int | None, folder: Path) -> Run:
    """Plays a run into `folder`. Only the deals that the folder does not hold yet are played."""
    from boardsim.experiment.storage import saved_runs

    stop = _deals(match, games, jobs)
    with using_cores(check_jobs(jobs)):
        match.prepare()  # a strategy that is refused leaves no folder behind
    info = RunInfo.of(match)
    gaps: list[range] = []
    played = 0
    totals: Totals | None = None
    with claimed(folder):
        saved_runs.begin(folder, match, stop)
        for deals, path in saved_runs.parts(folder):
            if played <= deals.start < stop:
                if columns := saved_runs.read_part(info, deals, path, stop):
                    totals = plus(totals, Totals.of([info], by_deal([info], [columns])))
                    gaps.append(range(played, deals.start))
                    played = deals.stop
                else:
                    saved_runs.set_aside(path)
        gaps.append(range(played, stop))
        tasks = [Task([match], gap, keeps_rows=True) for gap in gaps if gap]
        writer = saved_runs.PartWriter(folder, info)
        try:
            totals, finished = _gather(tasks, jobs, totals, writer.add)
        finally:
            writer.flush()
    run = None if totals is None else Run(totals, stop, partial(saved_runs.read_rows, folder, info, totals.deals))
    if run is None or not finished:
        raise Interrupted(run, f"Stopped. The games so far are in {folder}; repeat the command to go on.")
    return run


def _deals(match: Match, games: int | None, jobs: int | None) -> int:
    if games is None:
        setting = Setting(match.game, match.rules, match.players, match.seed, check_jobs(jobs), (), match.aim)
        games = INTERPRETED_RUN if setting.is_interpreted(*match.entrants) else USUAL_GAMES
    return match.deals_for(check_games(games))


def _gather(tasks: list[Task], jobs: int | None, totals: Totals | None, sink: Sink) -> tuple[Totals | None, bool]:
    """Plays the tasks. Returns `totals` with their games added, and whether they all finished before any Ctrl-C."""
    try:
        tell_time(plan_of(tasks), check_jobs(jobs))
        with closing(play(tasks, check_jobs(jobs))) as batches:
            for batch in batches:
                with _uninterrupted():
                    for columns in batch.rows:
                        sink(columns)
                    totals = plus(totals, batch.totals)
    except KeyboardInterrupt:
        return totals, False
    return totals, True


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C for a moment, so that the rows and the totals cover the same games."""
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
