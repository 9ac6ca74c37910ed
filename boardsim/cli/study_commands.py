"""Defines the commands that design their own experiments."""

import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

from typer import Argument, Option

import boardsim as bs
from boardsim.cli import options as o
from boardsim.cli.application import command
from boardsim.cli.output import Shown, complain

if TYPE_CHECKING:
    from boardsim.analysis.questions.unclear import UnclearQuestion
    from boardsim.engine.model.rule_options import RulesLike

Strategy = Annotated[
    str, Argument(metavar="STRATEGY", help="NAME, 'NAME(KEY=VALUE)', FILE.toml, FILE.npz or FILE.py:NAME.")
]


@command(*o.SETTING, "plot", *o.CORES)
def ask(
    game: o.Game,
    question: Annotated[
        list[str] | None, Argument(metavar="[QUESTION]", help="A name, your own words, or a .toml file.")
    ] = None,
    *,
    do: Annotated[
        str | None, Option(metavar="EXPR", help="Ask about the moves that match, such as 'kind == stop'.")
    ] = None,
    when: Annotated[str | None, Option(metavar="EXPR", help="Only in these situations.")] = None,
    base: Annotated[
        str | None, Option(metavar="STRATEGY", help="How the player plays otherwise. By default, the baseline.")
    ] = None,
    details: Annotated[bool, Option("--details", help="Also print examples, the method and other figures.")] = False,
    field: o.Field = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    quick: o.Quick = False,
    thorough: o.Thorough = False,
    games: o.Budget = None,
    jobs: int | None,
    plot: Path | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Answer a strategy question in words. Without one, list them."""
    if question or (do, when, base) != (None, None, None):
        from boardsim.analysis.questions.unclear import UnclearQuestion

        answer = partial(
            bs.ask,
            game,
            do=do,
            when=when,
            base=base,
            details=details,
            field=field,
            rivals=rivals,
            aim=aim,
            quick=quick,
            thorough=thorough,
            games=games,
            jobs=jobs,
            **setting,
        )
        try:
            return answer(" ".join(question) if question else None)
        except UnclearQuestion as unclear:
            return answer(_picked(unclear), players=unclear.players or setting["players"])
    if plot:
        raise bs.BoardsimError("--plot draws an answer, so it needs a question.")
    from boardsim.analysis.catalog import Questions

    return Questions(game)


def _picked(unclear: "UnclearQuestion") -> str:
    """Has someone at a terminal pick one of the nearest questions by its number."""
    if not (unclear.nearest and sys.stdin.isatty() and sys.stderr.isatty()):
        raise unclear
    numbers = {str(number): name for number, name in enumerate(unclear.nearest, 1)}
    complain(f"{unclear.offer}\nType the number of the one to answer, or just Enter for none.")
    picked = sys.stdin.readline().strip().rstrip(".")
    if picked not in numbers:
        raise bs.BoardsimError(f"No question was picked. {unclear.own_way}")
    return numbers[picked]


@command(*o.SETTING, "plot", *o.CORES)
def explain(
    game: o.Game,
    a: Annotated[str, Argument(metavar="A", help="The stronger strategy.")],
    b: Annotated[str, Argument(metavar="B", help="The weaker one. Also the field, unless --field is given.")],
    *,
    field: o.Field = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    games: o.Budget = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Say why A beats B: the decisions that matter most, with examples."""
    return bs.explain(game, a, b, field=field, rivals=rivals, aim=aim, games=games, jobs=jobs, **setting)


@command(*o.SETTING, "plot", *o.CORES)
def playbook(
    game: o.Game,
    *,
    out: Annotated[Path | None, Option(metavar="FILE.toml", help="By default, GAME-playbook.toml.")] = None,
    base: Annotated[
        str | None, Option(metavar="STRATEGY", help="Find lines to put on top of this, and not a whole card.")
    ] = None,
    field: o.Field = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    form: Annotated[
        str | None, Option(metavar="NAME", help="checklist or prices. By default, the one that wins more.")
    ] = None,
    start: Annotated[str | None, Option(metavar="FILE.toml", help="A playbook to go on from.")] = None,
    lines: Annotated[
        int | None, Option(metavar="N", help="The most it may have. By default 12 steps, 35 prices, or 10 on a base.")
    ] = None,
    games: o.Budget = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Find a card to take to the table: a checklist or a price list."""
    path = out or Path(f"{Path(game).stem}-playbook.toml")
    return bs.playbook(
        game,
        base=base,
        field=field,
        rivals=rivals,
        aim=aim,
        form=form,
        start=start,
        lines=lines,
        out=path,
        games=games,
        jobs=jobs,
        **setting,
    )


@command("seed", "rules", "rule", "code", "plot", *o.CORES)
def advise(
    file: Annotated[Path, Argument(metavar="FILE", help="A position, in TOML.")],
    *,
    base: Annotated[
        str | None,
        Option(metavar="STRATEGY", help="How everyone plays on. By default, strongly against ordinary play."),
    ] = None,
    field: Annotated[
        str | None,
        Option(metavar="STRATEGY", help="How the rivals play on. By default as the base, or else ordinarily."),
    ] = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    rollouts: Annotated[
        int | None, Option(metavar="N", help="Whole games for a move that is played to the end.")
    ] = None,
    game: o.GameFile = None,
    seed: int,
    rules: "RulesLike",
    code: list[Path] | None,
    jobs: int | None,
) -> Shown:
    """Say what to play in a position, and why."""
    return bs.advise(
        file,
        base=base,
        field=field,
        rivals=rivals,
        aim=aim,
        rollouts=rollouts,
        game=game,
        seed=seed,
        rules=rules,
        code=code,
        jobs=jobs,
    )


@command("players", "rules", "rule", "code", "plot", *o.CORES)
def report(
    source: Annotated[str, Argument(metavar="GAME_OR_FILE", help="A game, or an experiment's .toml file.")],
    *,
    out: Annotated[
        Path | None, Option(metavar="PATH", help="An .html or .md file. By default, NAME-report.html.")
    ] = None,
    field: o.Field = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    quick: o.Quick = False,
    thorough: o.Thorough = False,
    save: o.Save = None,
    game: o.GameFile = None,
    games: o.Budget = None,
    seed: Annotated[int | None, Option(metavar="N", help="By default the experiment's, or 0.")] = None,
    players: int | None,
    rules: "RulesLike",
    code: list[Path] | None,
    jobs: int | None,
) -> Shown:
    """Write a report: a card for the table, every answer, and a ranking."""
    path = out or Path(f"{Path(source).stem}-report.html")
    return bs.report(
        source,
        path,
        field=field,
        rivals=rivals,
        aim=aim,
        quick=quick,
        thorough=thorough,
        save=save,
        game=game,
        games=games,
        seed=seed,
        players=players,
        rules=rules,
        code=code,
        jobs=jobs,
    )


@command(*o.SETTING, "plot", *o.CORES)
def sweep(
    game: o.Game,
    strategy: Strategy,
    *,
    over: Annotated[
        list[str], Option(metavar="NAME=1,2,3", help="A parameter, rule option or `players`. Once or twice.")
    ],
    measure: Annotated[
        str | None, Option(metavar="NAME", help="Instead of the win rate: turns, score, first_seat or a game's own.")
    ] = None,
    aim: o.Aim = None,
    field: o.Field = None,
    rivals: o.Rivals = None,
    games: o.Budget = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Chart a win rate, or another measure, across parameters, rules or player counts."""
    from boardsim.players.strategy_strings import read_value, split_commas

    axes = o.each_once((o.split_assignment(text, "--over", "NAME=1,2,3") for text in over), "--over")
    grid = {name: [read_value(value) for value in split_commas(values, values)] for name, values in axes.items()}
    return bs.sweep(
        game, strategy, grid, measure=measure, aim=aim, field=field, rivals=rivals, games=games, jobs=jobs, **setting
    )


@command(*o.SETTING, "plot", *o.CORES)
def tournament(
    game: o.Game,
    strategies: Annotated[
        list[str] | None, Argument(metavar="[STRATEGY...]", help="By default, all of the game's own.")
    ] = None,
    *,
    aim: o.Aim = None,
    games: o.Budget = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Rate strategies against one another."""
    return bs.tournament(game, strategies, aim=aim, games=games, jobs=jobs, **setting)


@command(*o.SETTING, "plot", *o.CORES)
def tune(
    game: o.Game,
    strategy: Strategy,
    *,
    parameter: Annotated[
        list[str] | None, Option(metavar="NAME[=LOW:HIGH]", help="Tune only this. Can be repeated.")
    ] = None,
    field: Annotated[list[str] | None, Option(metavar="STRATEGY", help="The opponents. Can be repeated.")] = None,
    rivals: o.Rivals = None,
    aim: o.Aim = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of trying and improving.")] = 25,
    population: Annotated[int | None, Option(metavar="N", help="Candidates in each.")] = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games for each candidate. The best gets 15 times as many.")
    ] = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Find the parameters with which a strategy wins most."""
    bounds = o.each_once(map(_bounds, parameter), "--parameter") if parameter else None
    return bs.tune(
        game,
        strategy,
        parameters=bounds,
        field=field,
        rivals=rivals,
        aim=aim,
        generations=generations,
        population=population,
        games=games,
        jobs=jobs,
        **setting,
    )


@command(*o.SETTING, "plot", *o.CORES)
def learn(
    game: o.Game,
    *,
    out: Annotated[Path | None, Option(metavar="FILE.npz", help="The weights. By default, GAME-learned.npz.")] = None,
    field: Annotated[
        list[str] | None, Option(metavar="STRATEGY", help="The opponents, or `self`. Can be repeated.")
    ] = None,
    games: Annotated[int | None, Option(metavar="N", help="Games to learn from. By default, a few minutes'.")] = None,
    teacher: Annotated[
        str | None, Option(metavar="STRATEGY", help="Plays the first games. By default, the baseline.")
    ] = None,
    aim: o.Aim = None,
    save: o.Save = None,
    jobs: int | None,
    **setting: Unpack[o.SettingArguments],
) -> Shown:
    """Have a network teach itself the game. Its weight file is a strategy."""
    path = out or Path(f"{Path(game).stem}-learned.npz")
    return bs.learn(game, field=field, games=games, out=path, save=save, teacher=teacher, aim=aim, jobs=jobs, **setting)


def _bounds(text: str) -> tuple[str, tuple[float, float] | None]:
    """Reads one `--parameter` as its name, and its bounds if it gives any."""
    name, equals, ends = text.partition("=")
    if not equals:
        return name.strip(), None
    try:
        low, high = map(float, re.split("[:,]", ends))
    except ValueError:
        raise bs.BoardsimError(f"--parameter takes NAME or NAME=LOW:HIGH, not {text!r}.") from None
    return name.strip(), (low, high)
