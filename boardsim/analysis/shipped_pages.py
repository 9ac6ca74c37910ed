"""Prints what a game ships, without playing: its guide, its cards, and its answers at the usual table."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import pydantic
from markupsafe import Markup

from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import find_game
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike
from boardsim.files.outputs import claiming, write_output
from boardsim.players.shipped_cards import CARD, POCKET_CARD, ShippedCard, card_names
from boardsim.players.strategy_strings import find_player
from boardsim.present.cards.printed import printed_card
from boardsim.present.pages import Section, check_page, fill_template, html_of, text_of
from boardsim.present.results import Block, Printable, Text, Verbatim


class Page(pydantic.BaseModel):
    """Holds some sections as they are printed in a terminal, and as HTML."""

    title: str
    text: str
    html: str

    @classmethod
    def of(cls, title: str, sections: list[Section]) -> "Page":
        return cls(title=title, text=text_of(sections), html=str(html_of(sections)))


class Pages(pydantic.BaseModel):
    """Holds the file of a game's `pages`."""

    guide: Page | None = None
    guide_anchors: dict[str, str] = {}
    """Where the guide speaks of each question or kind of decision."""
    answers: dict[str, Page] = {}
    card_figures: dict[str, dict[int, list[Text]]] = {}
    """What the `card` and the `pocket_card` win, by player count."""


@cache
def pages_of(game: Game) -> Pages:
    if game.pages is None or not game.pages.exists():
        return Pages()
    return Pages.model_validate_json(game.pages.read_bytes())


class ShippedPage(Printable):
    def __init__(self, page: Page) -> None:
        self.page = page

    def blocks(self) -> list[Block]:
        return [Text("", self.page.title), Verbatim(self.page.text)]

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.page.title, "text": self.page.text}

    def _repr_html_(self) -> str:
        return str(Markup("<h1>{}</h1>\n").format(self.page.title) + Markup(self.page.html))

    def write(self, out: str | os.PathLike[str]) -> None:
        """Writes it as an HTML page."""
        path = Path(out)
        check_page(path, ".html", ".htm")
        with claiming(path):
            write_output(
                path, "report", fill_template("report.html", title=self.page.title, body=Markup(self.page.html))
            )


def guide(game: GameLike) -> ShippedPage:
    """Return the strategy guide that comes with a game."""
    found = find_game(game)
    if page := pages_of(found).guide:
        return ShippedPage(page)
    raise BoardsimError(f"{found.title} ships no guide. `boardsim report` writes up what the games show.")


def card(game: GameLike, *, players: int | None = None, pocket: bool = False) -> ShippedPage:
    """Return the strategy card that comes with a game, for this many players; or its shorter `pocket` card."""
    found, name = find_game(game), POCKET_CARD if pocket else CARD
    seats = found.usual_players if players is None else found.check_players(players)
    noun = "pocket card" if pocket else "strategy card"
    shipped = find_player(found, name) if name in card_names(found) else None
    if not isinstance(shipped, ShippedCard):
        raise BoardsimError(f"{found.title} ships no {noun}. `boardsim playbook` finds one.")
    figures = pages_of(found).card_figures.get(name, {}).get(seats, [])
    section = Section("card", "", [*figures, *printed_card(found, shipped.playbook_for(seats))])
    return ShippedPage(Page.of(f"{found.title}: the {noun} for {count(seats, 'player')}", [section]))
