"""Defines the commands that play given line-ups or a person, and those that list what is available."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

from typer import Argument, Option

import boardsim as bs
from boardsim.cli import options as o
from boardsim.cli.application import command
from boardsim.cli.interrupts import stop_at_once
from boardsim.cli.output import Shown, complain, emit
from boardsim.errors import BoardsimError
from boardsim.files.outputs import claiming, keeping, writing_output

if TYPE_CHECKING:
    from boardsim.analysis.run_result import Run
    from boardsim.engine.model.rule_options import RulesLike


@command(*o.SETTING, "plot", *o.CORES)
def run(
    game: o.Game,
    strategies: o.Strategies,
    *,
    games: o.Games = None,
    aim: o.Aim = None,
    save: o.Save = None,
    csv: o.Csv = None,
    jobs: int | None,
    plot: Path | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Play a line-up and print each strategy's win rate."""
    from boardsim.analysis.simulate import run_match, run_saved
    from boardsim.experiment.frames import RunInfo
    from boardsim.experiment.setting import lineup_match
    from boardsim.experiment.storage.csv_export import with_csv

    _check_outside(save, csv, plot)
    with claiming(csv):
        match = lineup_match(game, strategies, aim=aim, **setting)
        if save:
            return _exported(run_saved(match, games, jobs, save), csv)
        if not csv:
            return run_match(match, games, jobs, keep_rows=False)
        return with_csv(csv, RunInfo.of(match), lambda sink: run_match(match, games, jobs, keep_rows=False, sink=sink))


@command("plot")
def show(
    path: Annotated[Path, Argument(metavar="DIR", help="A folder that `run --save` wrote.")],
    *,
    csv: o.Csv = None,
    plot: Path | None,
) -> Shown:
    """Print a saved run."""
    _check_outside(path, csv, plot)
    with claiming(csv):
        return _exported(bs.load(path), csv)


def _check_outside(folder: Path | None, csv: Path | None, plot: Path | None) -> None:
    """Refuses an output file inside the folder of a saved run, whether that is `folder` or another run's."""
    from boardsim.experiment.storage.folders import MANIFEST

    for file in filter(None, (csv, plot)):
        if folder and file.resolve().is_relative_to(folder.resolve()):
            raise BoardsimError(f"Put {file} outside {folder}: Parquet readers would take it for a part of the run.")
        if os.path.exists(file.resolve().parent / MANIFEST):  # noqa: PTH110  (Path.exists may raise)
            raise BoardsimError(f"{file} is in the folder of a saved run or report. Put it somewhere else.")


def _exported(saved: "Run", csv: Path | None) -> "Run":
    """Writes a saved run's rows to `csv`, if that is given, and returns the run."""
    from boardsim.experiment.storage.csv_export import write_csv

    if csv:
        with keeping(saved), writing_output(csv, "csv") as file:
            for rows in saved.parts():
                write_csv(file, saved.info, rows)
    return saved


@command(*o.SETTING, "plot", *o.CORES)
def compare(
    game: o.Game,
    a: Annotated[str, Argument(metavar="A", help="The strategy to judge.")],
    b: Annotated[str, Argument(metavar="B", help="The one to judge it by. Also the field, unless --field is given.")],
    *,
    field: o.Field = None,
    rivals: o.Rivals = None,
    games: Annotated[int | None, Option(metavar="N", help="Games for each. By default, until precise enough.")] = None,
    margin: Annotated[
        float | None, Option(metavar="RATE", help="The smallest change that matters. By default, 0.005 of win rate.")
    ] = None,
    aim: o.Aim = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Say whether A wins more often than B, and by how much."""
    from boardsim.analysis.compare import run_comparison
    from boardsim.experiment.setting import Setting

    table = Setting.of(game, jobs=jobs, rivals=rivals, **setting).aiming(aim)
    return run_comparison(table, [a, b, table.field(field, b)], games, margin, keep_rows=False)


@command(*o.SETTING, "plot")
def replay(
    game: o.Game,
    strategies: o.Strategies,
    *,
    game_id: Annotated[int, Option(metavar="N", help="Which game of the run, from 0.")] = 0,
    out: Annotated[Path | None, Option(metavar="FILE.html", help="Write a page that steps through the game.")] = None,
    plot: Path | None,
    as_json: bool,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Show one game of a run, turn by turn."""
    if out is None:
        return bs.replay(game, strategies, game_id=game_id, **setting)
    from boardsim.analysis.positions.replay_page import write_replay
    from boardsim.present.pages import check_page

    check_page(out, ".html", ".htm")
    with claiming(out):
        played = bs.replay(game, strategies, game_id=game_id, **setting)
        with keeping(played):
            write_replay(played, out)
    return played if as_json or plot else f"Wrote {out}."


@command("rules", "rule", name="list")
def list_choices(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="A game, or a Python file that defines one.")] = None,
    *,
    cards: Annotated[bool, Option("--cards", help="Show the game's cards instead, under --rules and --rule.")] = False,
    rules: "RulesLike",
) -> Shown:
    """List the games, or a game's strategies, options, questions and terms."""
    from boardsim.analysis.catalog import Cards, Catalog, Games

    if cards and game:
        return Cards(game, rules)
    if cards or rules != o.rule_layers(None, None):
        raise BoardsimError("--rules and --rule are for --cards, which needs a game: boardsim list GAME --cards")
    return Catalog(game) if game else Games()


@command()
def play(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="A game, or a Python file that defines one.")] = None,
    *,
    port: Annotated[int, Option(metavar="N", help="The port on 127.0.0.1. By default, any that is free.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    aim: o.Aim = None,
    as_json: bool,
) -> Shown:
    """Play against the bots in a browser, with a coach and a review, or get advice on a real table."""
    import threading

    from boardsim.web.browser import open_in_a_browser
    from boardsim.web.server import serve

    def announce(address: str) -> None:
        emit(json.dumps({"address": address}) if as_json else address)
        complain("Open that address to play. Games are saved after every move. Ctrl-C stops the server.")
        if not no_browser:
            threading.Thread(target=open_in_a_browser, args=[address], daemon=True).start()

    try:
        serve(game, port, announce, aim)
    except KeyboardInterrupt:
        stop_at_once()
    return "Stopped."


@command("plot")
def review(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="The records of games, which `play` has saved.")],
    *,
    game: o.GameFile = None,
    aim: o.Aim = None,
) -> Shown:
    """Show your costliest decisions in a game that you played; or, for several, your weaknesses."""
    if len(files) == 1:
        return bs.review(files[0], game=game, aim=aim)
    return bs.review(files, game=game, aim=aim)
