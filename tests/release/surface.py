"""What a release promises, as plain data. `python tests/release/surface.py FOLDER` records the one that is installed.

A record is written once, by the release itself, and never again.
"""

import contextlib
import enum
import importlib
import inspect
import io
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import typer.main

import boardsim as bs
from boardsim import cli

MODULES = "boardsim", "boardsim.kit", "boardsim.testing", "boardsim.games.yellowstone", "boardsim.games.parks"
GAMES = "yellowstone", "parks"
COMMANDS = [
    "list",
    "list yellowstone",
    "list parks",
    "ask yellowstone",
    "run yellowstone eager cautious --games 8",
    "run parks balanced --games 3",
    "show {folder}/runs/yellowstone",
    "compare yellowstone eager cautious --games 8",
    "sweep yellowstone eager --over max_cost=1,2 --games 8",
    "tournament yellowstone eager cautious --games 8",
    "tune yellowstone eager --generations 1 --games 8",
    "replay yellowstone cautious --rule max_rounds=1",
    "advise {folder}/positions/yellowstone-typed.toml --rollouts 2",
    "ask yellowstone spoil --games 8",
    "ask yellowstone seat-order --games 8",
    "ask yellowstone {folder}/questions/yellowstone/spoil.toml --games 8",
    "report {folder}/experiment.toml --out {scratch}/report.md",
]
RUNS = {
    "yellowstone": ("yellowstone", ["eager", "cautious"], {"players": 4, "seed": 3}),
    "yellowstone-review": ("yellowstone", ["eager(max_cost=2)", "random", "cautious"], {"rules": "review"}),
    "parks": ("parks", ["sprinter", "balanced"], {"players": 3, "seed": 3}),
}


def arguments(function):
    def default(each):
        if each.default is each.empty:
            return "required"
        return repr(each.default) if isinstance(each.default, bool | int | float | str | None) else "optional"

    return [[each.name, each.kind.name, default(each)] for each in inspect.signature(function).parameters.values()]


def describe(value):
    if isinstance(value, enum.EnumMeta):
        return {"members": {name: int(member) for name, member in value.__members__.items()}}
    if hasattr(value, "function"):
        return {"arguments": arguments(value.function)}
    if inspect.isfunction(value) or value in (bs.kit.Game, bs.kit.Layout, bs.kit.Field):
        return {"arguments": arguments(value)}
    return {"value": value} if isinstance(value, int) else {}


def names():
    modules = map(importlib.import_module, MODULES)
    return {each.__name__: {name: describe(getattr(each, name)) for name in each.__all__} for each in modules}


def flags():
    commands = typer.main.get_command(cli.app).commands
    return {
        name: {
            "arguments": [each.name for each in command.params if not each.opts[0].startswith("-")],
            "required": [each.name for each in command.params if each.required],
            "flags": sorted(flag for each in command.params for flag in each.opts if flag.startswith("-")),
        }
        for name, command in commands.items()
    }


def key_paths(value, path=""):
    if isinstance(value, Mapping):
        below = (key_paths(each, f"{path}/{key}") for key, each in value.items() if key != "memory")
        return {path}.union(*below)
    if isinstance(value, list):
        return {path}.union(*(key_paths(each, f"{path}[]") for each in value))
    return {path}


def json_keys(line, folder):
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()) as printed:
        words = [word.format(folder=folder, scratch=scratch) for word in line.split()]
        with contextlib.suppress(SystemExit):
            cli.main([*words, "--json"])
    return sorted(key_paths(json.loads(printed.getvalue())))


def columns(game):
    """Of the frames, and the fields that a strategy can read."""

    def fields(record, path):
        for name in dir(record):
            value = getattr(record, name)
            yield f"{path}.{name}"
            first = value[0] if type(value).__name__ == "Records" else value
            if isinstance(first, bs.kit.Record):
                yield from fields(first, f"{path}.{name}")

    start = bs.replay(game, "random").positions[0]
    return {
        "run": list(bs.simulate(game, "random", games=1).frame),
        "trace": list(bs.trace(game, "random", games=1)),
        "fields": [*fields(start.view, "view"), *fields(start.moves()[0], "move")],
    }


def attributes(folder):
    here = bs.position(folder / "positions" / "yellowstone-typed.toml")
    with tempfile.TemporaryDirectory() as scratch:
        results = {
            "simulate": bs.simulate("yellowstone", "eager", games=8),
            "compare": bs.compare("yellowstone", "eager", "cautious", games=8),
            "sweep": bs.sweep("yellowstone", "eager", {"max_cost": [1, 2]}, games=8),
            "tournament": bs.tournament("yellowstone", ["eager", "cautious"], games=8),
            "ask": bs.ask("yellowstone", "spoil", games=8),
            "report": bs.report(folder / "experiment.toml", Path(scratch, "report.md")),
            "tune": bs.tune("yellowstone", "eager", games=8, generations=1),
            "position": here,
            "advise": bs.advise(here, rollouts=2),
            "replay": bs.replay("yellowstone", "cautious"),
        }
    return {
        name: {"attributes": [each for each in dir(result) if each[0] != "_"], "frame": list(result.frame)}
        for name, result in results.items()
    }


def reading(source):
    here = bs.position(source)
    return {"table": here.to_dict(), "moves": [str(move) for move in here.moves()]}


def written_positions():
    """From all through a game, as `to_dict` writes them: the middle of a turn too."""
    tables = [("yellowstone", 3, None), ("yellowstone", 2, {"recycle": "latest"}), ("parks", 2, None)]
    for game, players, rules in [*tables, ("parks", 5, "rulebook"), ("parks", 3, {"nightfall": False})]:
        positions = bs.replay(game, "random", players=players, rules=rules, seed=1).positions
        yield from (each.to_dict() for each in positions[:: len(positions) // 5])


def record(folder):
    for game in GAMES:
        package = Path(importlib.import_module(f"boardsim.games.{game}").__file__).parent
        shutil.copytree(package / "questions", folder / "questions" / game)
    shutil.copytree(package / "cards", folder / "cards", ignore=shutil.ignore_patterns("*.md"))
    runs = {}
    for name, (game, lineup, options) in RUNS.items():
        run = bs.simulate(game, lineup, games=60, save=folder / "runs" / name, **options)
        runs[name] = {"result": run.to_dict(), "sums": run.frame.sum(numeric_only=True).to_dict()}
    records = {
        "names": names(),
        "flags": flags(),
        "json-keys": {line: json_keys(line, folder) for line in COMMANDS},
        "columns": {game: columns(game) for game in GAMES},
        "attributes": attributes(folder),
        "typed-positions": {path.name: reading(path) for path in sorted(folder.glob("positions/*.toml"))},
        "written-positions": [reading(table) for table in written_positions()],
        "runs": runs,
    }
    for name, content in records.items():
        entries = content.items() if isinstance(content, dict) else enumerate(content)
        lines = ",\n".join(f"{json.dumps(str(key))}: {json.dumps(value)}" for key, value in entries)
        (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
