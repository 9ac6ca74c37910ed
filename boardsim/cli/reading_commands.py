"""Defines the commands that print what a game ships."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import boardsim as bs
from boardsim.cli import options as o
from boardsim.cli.application import command
from boardsim.cli.output import Shown

if TYPE_CHECKING:
    from boardsim.analysis.shipped_pages import ShippedPage

Out = Annotated[Path | None, Option(metavar="FILE.html", help="Write it as a page, to read or to print.")]


@command()
def guide(game: o.Game, *, out: Out = None) -> Shown:
    """Print a game's strategy guide."""
    return _shown(bs.guide(game), out)


@command("players")
def card(
    game: o.Game,
    *,
    pocket: Annotated[bool, Option("--pocket", help="The shortest card that is worth playing.")] = False,
    out: Out = None,
    players: int | None,
) -> Shown:
    """Print a game's strategy card, to play from at a real table."""
    return _shown(bs.card(game, players=players, pocket=pocket), out)


def _shown(page: "ShippedPage", out: Path | None) -> Shown:
    if out is None:
        return page
    page.write(out)
    return f"Wrote {out}."
