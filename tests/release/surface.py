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

RELEASE = Path(__file__).with_name("2cc3f28")
GAMES = "yellowstone", "parks"
RUNS = {
    "yellowstone": ("yellowstone", ["eager", "cautious"], {"players": 4, "seed": 3}),
    "yellowstone-review": ("yellowstone", ["eager(max_cost=2)", "random", "cautious"], {"rules": "review"}),
    "parks": ("parks", ["sprinter", "balanced"], {"players": 3, "seed": 3}),
}


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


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


def reading(source):
    here = bs.position(source)
    return {"table": here.to_dict(), "moves": [str(move) for move in here.moves()]}
