"""The commands that play given line-ups, and those that show what there is."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from boardsim.cli import options as o
from boardsim.cli.app import app
from boardsim.cli.output import show
from boardsim.errors import BoardsimError
from boardsim.outputs import check_writable, writing


@app.command()
def run(
    game: o.Game,
    strategies: o.Strategies,
    players: o.Players = None,
    games: o.Games = 10_000,
    save: o.Save = None,
    csv: o.Csv = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Play a line-up and print each strategy's win rate."""
    from boardsim.analysis.setting import lineup_match
    from boardsim.analysis.simulate import run_match, run_saved
    from boardsim.runner.export import write_csv
    from boardsim.runner.frames import Design

    match = lineup_match(game, strategies, players, o.rule_layers(rules, rule), seed)
    if csv:
        check_writable(csv)
    _keep_outside(save, csv, plot)

    def play() -> Any:
        if save:
            return _exported(run_saved(match, games, jobs, save), csv)
        if not csv:
            return run_match(match, games, jobs, keep_rows=False)
        with writing(csv) as file:
            return run_match(
                match, games, jobs, keep_rows=False, sink=lambda rows: write_csv(file, Design.of(match), rows)
            )

    show(play, as_json, plot, scheduler, unwritten=csv)


@app.command("show")
def show_saved(
    path: Annotated[Path, Argument(metavar="DIR", help="A folder that `run --save` wrote.")],
    csv: o.Csv = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Print a saved run."""
    from boardsim.analysis.simulate import load

    if csv:
        check_writable(csv)
    _keep_outside(path, csv, plot)
    show(lambda: _exported(load(path), csv), as_json, plot, unwritten=csv)


def _keep_outside(folder: Path | None, *files: Path | None) -> None:
    for file in filter(None, files):
        if folder and file.resolve().is_relative_to(folder.resolve()):
            raise BoardsimError(f"Put {file} outside {folder}: Parquet readers would take it for a part of the run.")


def _exported(saved: Any, csv: Path | None) -> Any:
    from boardsim.runner.export import write_csv

    if csv:
        with writing(csv) as file:
            for rows in saved._parts():
                write_csv(file, saved._design, rows)
    return saved


@app.command()
def compare(
    game: o.Game,
    a: Annotated[str, Argument(metavar="A", help="The strategy to judge.")],
    b: Annotated[str, Argument(metavar="B", help="The one to judge it by. Also the field, unless --field is given.")],
    field: o.Field = None,
    players: o.Players = None,
    games: Annotated[int | None, Option(metavar="N", help="Games for each. By default, until precise enough.")] = None,
    margin: Annotated[float, Option(metavar="RATE", help="The smallest change of win rate that matters.")] = 0.005,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Say whether A wins more often than B, and by how much."""
    from boardsim.analysis.compare import run_comparison
    from boardsim.analysis.setting import Setting

    setting = Setting.of(game, players, o.rule_layers(rules, rule), seed, jobs)
    show(lambda: run_comparison(setting, a, b, field, games, margin, keep_rows=False), as_json, plot, scheduler)


@app.command()
def replay(
    game: o.Game,
    strategies: o.Strategies,
    game_id: Annotated[int, Option(metavar="N", help="Which game of the run, from 0.")] = 0,
    out: Annotated[Path | None, Option(metavar="FILE.html", help="Write a page that steps through the game.")] = None,
    players: o.Players = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Show one game of a run, turn by turn."""
    from boardsim.analysis.replay import replay

    def play() -> Any:
        return replay(game, strategies, players=players, seed=seed, game_id=game_id, rules=o.rule_layers(rules, rule))

    def write_page() -> Any:
        from boardsim.reporting.pages import check_page
        from boardsim.reporting.replay_page import write_replay

        assert out is not None
        check_page(out, ".html", ".htm")
        write_replay(played := play(), out)
        return played if as_json or plot else f"Wrote {out}."

    show(write_page if out else play, as_json, plot)


@app.command("list")
def list_choices(game: Annotated[str | None, Argument(metavar="[GAME]")] = None, as_json: o.Json = False) -> None:
    """List the games, or a game's strategies, options and questions."""
    from boardsim.analysis.catalog import Catalog, Games

    show(lambda: Catalog(game) if game else Games(), as_json)
