"""Reads what release 2cc3f28 recorded of itself: its flags, keys, columns and positions."""

import contextlib
import io
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import typer.main

import boardsim as bs
from boardsim import cli
from boardsim.cli.program import app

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


def flags():
    commands = typer.main.get_command(app).commands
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
