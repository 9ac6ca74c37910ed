"""The commands."""

from typing import Annotated

import typer
from typer import Argument, Option

from boardsim.cli import options as o
from boardsim.cli.output import show

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"boardsim {version('boardsim')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _boardsim(
    version: Annotated[bool, Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Answer board-game strategy questions by playing many games."""


@app.command()
def run(
    game: o.Game,
    strategies: o.Strategies,
    players: o.Players = None,
    games: o.Games = 10_000,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    jobs: o.Jobs = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Play a line-up and print each strategy's win rate."""
    from boardsim.analysis.setting import lineup_match
    from boardsim.analysis.simulate import run_match

    match = lineup_match(game, strategies, players, o.rule_layers(rules, rule), seed)
    show(lambda: run_match(match, games, jobs, keep_rows=False), as_json, plot)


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
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Say whether A wins more often than B, and by how much."""
    from boardsim.analysis.compare import run_comparison
    from boardsim.analysis.setting import Setting

    setting = Setting.of(game, players, o.rule_layers(rules, rule), seed, jobs)
    show(lambda: run_comparison(setting, a, b, field, games, margin, keep_rows=False), as_json, plot)


@app.command()
def replay(
    game: o.Game,
    strategies: o.Strategies,
    game_id: Annotated[int, Option(metavar="N", help="Which game of the run, from 0.")] = 0,
    players: o.Players = None,
    seed: o.Seed = 0,
    rules: o.Rules = None,
    rule: o.Rule = None,
    plot: o.Plot = None,
    as_json: o.Json = False,
) -> None:
    """Show one game of a run, turn by turn."""
    from boardsim.analysis.replay import replay

    layers = o.rule_layers(rules, rule)
    show(lambda: replay(game, strategies, players=players, seed=seed, game_id=game_id, rules=layers), as_json, plot)


@app.command("list")
def list_choices(game: Annotated[str | None, Argument(metavar="[GAME]")] = None, as_json: o.Json = False) -> None:
    """List the games, or a game's strategies, options and questions."""
    from boardsim.analysis.catalog import Catalog, Games

    show(lambda: Catalog(game) if game else Games(), as_json)
