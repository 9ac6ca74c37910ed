"""Keeps what a person has chosen in the page. A browser would forget it with each new port."""

from typing import Any, Literal

import pydantic
from typing_extensions import TypedDict  # pydantic cannot check typing's before Python 3.12

from boardsim.errors import BoardsimError
from boardsim.web.saved_games import SavedGames
from boardsim.web.stored_files import Stored, read_or_begin


class TableChoice(TypedDict):
    """The form for a new game. A `seat` of 0 is drawn by lot."""

    players: int
    seat: int
    opponents: list[str]
    rules: dict[str, Any]


class Settings(TypedDict):
    coach: bool
    paced: bool
    theme: Literal["system", "light", "dark"]
    game: str
    tables: dict[str, TableChoice]


class _File(Stored):
    settings: Settings = pydantic.Field(
        default_factory=lambda: Settings(coach=True, paced=True, theme="system", game="", tables={})
    )


def read_settings(saved: SavedGames) -> Settings:
    try:
        return read_or_begin(_File, saved.data / "settings.json").settings
    except BoardsimError:  # the page must still open. Saving them will say what is wrong.
        return _File().settings


def save_settings(saved: SavedGames, settings: Settings) -> None:
    path = saved.data / "settings.json"
    with saved.locked():
        read_or_begin(_File, path).model_copy(update={"settings": settings}).write(path)
