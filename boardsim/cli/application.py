"""Defines the Typer application, and how a function becomes one of its commands."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args

import typer
from typer import Option
from typer.core import TyperCommand
from typer.models import ArgumentInfo

from boardsim.cli.options import SHARED, rule_layers
from boardsim.cli.output import Shown, show
from boardsim.errors import BoardsimError

Command = Callable[..., Shown]
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _version(*, asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"boardsim {version('boardsim')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _boardsim(
    *,
    version: Annotated[bool, Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Answer board-game strategy questions by playing many games."""


class _Command(TyperCommand):
    """Refuses an option that is given twice, and shows arguments without the braces and types that Typer adds."""

    # Click's classes are `Any` here, since newer versions of Typer keep a private copy of Click.
    callback: Command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuses a repeated option, of which Click would silently keep the last value."""
        given: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            takes_one_value = option.param_type_name == "option" and not (option.multiple or option.is_flag)
            if takes_one_value and given.count(option) > 1:
                has_rivals = option.name == "field" and any(other.name == "rivals" for other in self.params)
                hint = " For different opponents, give a --rival for each other seat." if has_rivals else ""
                raise BoardsimError(f"{option.opts[0]} takes one value, and is given more than once.{hint}")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(metavar for metavar, _ in self._arguments())]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        self.format_usage(ctx, formatter)
        self.format_help_text(ctx, formatter)
        with formatter.section("Arguments"):
            formatter.write_dl(self._arguments())
        records = (param.get_help_record(ctx) for param in self.get_params(ctx) if param.param_type_name == "option")
        with formatter.section("Options"):
            formatter.write_dl([record for record in records if record])

    def _arguments(self) -> list[tuple[str, str]]:
        """Returns the name and the help of each positional argument."""
        declared = (get_args(annotation)[1] for annotation in self.callback.__annotations__.values())
        return [(info.metavar or "", info.help or "") for info in declared if isinstance(info, ArgumentInfo)]


def command(*shared: str, name: str | None = None) -> Callable[[Command], Command]:
    """Makes a command of a function that returns what to print, and gives it `--json` and the `shared` flags.

    The function receives the shared flags that the library takes too, with `--rule` folded into `rules`. It receives
    `plot` and `as_json` only if it declares them.
    """

    def register(function: Command) -> Command:
        declared = inspect.signature(function).parameters
        own = [
            parameter
            for parameter in declared.values()
            if parameter.name not in (*shared, "as_json") and parameter.kind != parameter.VAR_KEYWORD
        ]
        flags = [
            inspect.Parameter(flag, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
            for flag, (annotation, default) in SHARED.items()
            if flag in (*shared, "as_json")
        ]

        def run(**arguments: Any) -> Callable[[], int]:
            output = {flag: arguments.pop(flag, None) for flag in ("as_json", "plot", "scheduler")}
            arguments |= {flag: value for flag, value in output.items() if flag in declared}
            if "rule" in arguments:
                arguments["rules"] = rule_layers(arguments["rules"], arguments.pop("rule"))
            return lambda: show(lambda: function(**arguments), **output, unwritten=arguments.get("csv"))

        run.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *flags)}
        app.command(name or function.__name__, cls=_Command, help=function.__doc__)(run)
        return function

    return register
