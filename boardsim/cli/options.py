"""Declares the arguments and flags that commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict, TypeVar

from typer import Argument, Option

from boardsim.errors import BoardsimError

if TYPE_CHECKING:
    from boardsim.engine.model.rule_options import RulesLike

Value = TypeVar("Value")
Game = Annotated[str, Argument(metavar="GAME", help="A game from `boardsim list`, or a Python file that defines one.")]
Strategies = Annotated[
    list[str],
    Argument(
        metavar="STRATEGY...",
        help="NAME, 'NAME(KEY=VALUE)', FILE.toml, FILE.npz or FILE.py:NAME. The last fills the table.",
    ),
]
Field = Annotated[str | None, Option(metavar="STRATEGY", help="The strategy in all the other seats.")]
Rivals = Annotated[
    list[str] | None, Option("--rival", metavar="STRATEGY", help="One for each other seat, in place of --field.")
]
Aim = Annotated[
    str | None,
    Option(metavar="WORDS", help="What is better, if not the game's own aim: 'fewest turns', 'highest score'."),
]
Games = Annotated[int | None, Option(metavar="N", help="Games to play, rounded up to whole deals. By default, 10,000.")]
Budget = Annotated[
    int | None, Option("--games", metavar="N", help="Games for each estimate. The default suits the game.")
]
Quick = Annotated[bool, Option("--quick", help="Play far fewer games, and settle less.")]
Thorough = Annotated[
    bool, Option("--thorough", help="Also try each habit against strong players. A report plays more games.")
]
GameFile = Annotated[str | None, Option("--game", metavar="FILE.py", help="The game, if it is not installed.")]
Save = Annotated[Path | None, Option(metavar="DIR", help="Save to this folder. The same command again resumes.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Also write every row as CSV.")]

# The flags that `application.command` can add, with their defaults.
SHARED: dict[str, tuple[object, object]] = {
    "players": (Annotated[int | None, Option(metavar="N", help="Players at the table.")], None),
    "seed": (Annotated[int, Option(metavar="N", help="The same seed gives the same games.")], 0),
    "rules": (Annotated[str | None, Option(metavar="PRESET|FILE", help="A preset, or a TOML file of options.")], None),
    "rule": (
        Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="Set one rule option. Can be repeated.")],
        None,
    ),
    "code": (
        Annotated[list[Path] | None, Option(metavar="FILE.py", help="Let a data file run this. Can be repeated.")],
        None,
    ),
    "jobs": (Annotated[int | None, Option(metavar="N", help="Cores to use. By default, all of them.")], None),
    "scheduler": (
        Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")],
        None,
    ),
    "plot": (Annotated[Path | None, Option(metavar="FILE", help="Also draw the result, as .png, .svg or .pdf.")], None),
    "as_json": (Annotated[bool, Option("--json", help="Print the result as JSON.")], False),
}
SETTING = ("players", "seed", "rules", "rule", "code")
CORES = ("jobs", "scheduler")


class SettingArguments(TypedDict):
    """Holds what a command gets for the `SETTING` flags, to hand on to the library."""

    players: int | None
    seed: int
    rules: "RulesLike"
    code: list[Path] | None


def rule_layers(rules: str | None, rule: list[str] | None) -> list[str | dict[str, str] | None]:
    """Returns the layers of rules that the flags give. Each `--rule` overrides `--rules`."""
    assignments = [split_assignment(text, "--rule", "NAME=VALUE") for text in rule or ()]
    return [rules, each_once(assignments, "--rule")]


def each_once(pairs: Iterable[tuple[str, Value]], flag: str) -> dict[str, Value]:
    """Collects what a repeated flag says of each name. A name that comes twice is an error."""
    values: dict[str, Value] = {}
    for name, value in pairs:
        if name in values:
            raise BoardsimError(f"{flag} names {name} twice. Give it once.")
        values[name] = value
    return values


def split_assignment(text: str, flag: str, form: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip() and value.strip()):
        raise BoardsimError(f"{flag} takes {form}, not {text!r}.")
    return name.strip(), value.strip()
