"""The commands that design their own experiments."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import boardsim as bs
from boardsim.cli import options as o
from boardsim.cli.app import app
from boardsim.cli.output import show

Strategy = Annotated[str, Argument(metavar="STRATEGY")]


def _table(
    players: int | None,
    games: int | None,
    seed: int | None,
    rules: str | None,
    rule: list[str] | None,
    jobs: int | None,
) -> dict[str, Any]:
    return {"players": players, "games": games, "seed": seed, "rules": o.rule_layers(rules, rule), "jobs": jobs}


@app.command()
def ask(
    game: o.Game,
    question: Annotated[
        list[str] | None, Argument(metavar="[QUESTION]", help="A name, your own words, or a .toml file.")
    ] = None,
    field: o.Field = None,
    quick: o.Quick = False,
    thorough: o.Thorough = False,
    players: o.Players = None,
    games: o.Budget = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Answer a strategy question in words. Without one, list them."""
    if not question:
        from boardsim.analysis.catalog import Questions

        show(lambda: Questions(game), as_json)
        return
    table = _table(players, games, seed, rules, rule, jobs)
    show(
        lambda: bs.ask(game, " ".join(question), field=field, quick=quick, thorough=thorough, **table),
        as_json,
        plot,
        scheduler,
    )


@app.command()
def advise(
    file: Annotated[Path, Argument(metavar="FILE", help="A position, in TOML.")],
    base: Annotated[
        str | None, Option(metavar="STRATEGY", help="How everyone plays on. By default, the baseline.")
    ] = None,
    rollouts: Annotated[int | None, Option(metavar="N", help="Games for each move.")] = None,
    game: o.GameFile = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Give each legal move in a position its chance to win."""
    options: dict[str, Any] = {
        "base": base,
        "rollouts": rollouts,
        "seed": seed,
        "rules": o.rule_layers(rules, rule),
        "jobs": jobs,
        "game": game,
    }
    show(lambda: bs.advise(file, **options), as_json, plot, scheduler)


@app.command()
def report(
    source: Annotated[str, Argument(metavar="GAME_OR_FILE", help="A game, or an experiment's .toml file.")],
    out: Annotated[
        Path | None, Option(metavar="PATH", help="An .html or .md file. By default, NAME-report.html.")
    ] = None,
    quick: o.Quick = False,
    thorough: o.Thorough = False,
    save: o.Save = None,
    game: o.GameFile = None,
    players: o.Players = None,
    games: o.Budget = None,
    seed: Annotated[int | None, Option(metavar="N", help="By default the experiment's, or 0.")] = None,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Write a strategy report: a crib sheet, a ranking and every question."""
    path, table = out or Path(f"{Path(source).stem}-report.html"), _table(players, games, seed, rules, rule, jobs)
    show(
        lambda: bs.report(source, path, quick=quick, thorough=thorough, save=save, game=game, **table),
        as_json,
        plot,
        scheduler,
    )


@app.command()
def sweep(
    game: o.Game,
    strategy: Strategy,
    over: Annotated[
        list[str], Option(metavar="NAME=1,2,3", help="A parameter, rule option or `players`. Once or twice.")
    ],
    field: o.Field = None,
    players: o.Players = None,
    games: o.Budget = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Find a strategy's win rate across parameters, rules or player counts."""
    from boardsim.engine.specs import read_value, split_commas

    axes = [o.split_setting(text, "--over", "NAME=1,2,3") for text in over]
    grid = {name: [read_value(value) for value in split_commas(values, values)] for name, values in axes}
    if len(grid) < len(axes):
        raise bs.BoardsimError("--over names the same thing twice.")
    show(
        lambda: bs.sweep(game, strategy, grid, field=field, **_table(players, games, seed, rules, rule, jobs)),
        as_json,
        plot,
        scheduler,
    )


@app.command()
def tournament(
    game: o.Game,
    strategies: Annotated[
        list[str] | None, Argument(metavar="[STRATEGY...]", help="By default, all of the game's own.")
    ] = None,
    players: o.Players = None,
    games: o.Budget = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Rate strategies against one another."""
    show(
        lambda: bs.tournament(game, strategies, **_table(players, games, seed, rules, rule, jobs)),
        as_json,
        plot,
        scheduler,
    )


@app.command()
def tune(
    game: o.Game,
    strategy: Strategy,
    parameter: Annotated[
        list[str] | None, Option(metavar="NAME[=LOW:HIGH]", help="Tune only this. Can be repeated.")
    ] = None,
    field: Annotated[list[str] | None, Option(metavar="STRATEGY", help="The opponents. Can be repeated.")] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of trying and improving.")] = 25,
    population: Annotated[int | None, Option(metavar="N", help="Candidates in each.")] = None,
    players: o.Players = None,
    games: o.Budget = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Find the parameters with which a strategy wins most."""
    options: dict[str, Any] = {
        "parameters": dict(map(_bounds, parameter)) if parameter else None,
        "field": field,
        "generations": generations,
        "population": population,
    }
    show(
        lambda: bs.tune(game, strategy, **options | _table(players, games, seed, rules, rule, jobs)),
        as_json,
        plot,
        scheduler,
    )


def _bounds(text: str) -> tuple[str, tuple[float, float] | None]:
    name, equals, ends = text.partition("=")
    try:
        low, high = map(float, re.split("[:,]", ends)) if equals else (0, 0)
    except ValueError:
        raise bs.BoardsimError(f"--parameter takes NAME or NAME=LOW:HIGH, not {text!r}.") from None
    return name.strip(), (low, high) if equals else None
