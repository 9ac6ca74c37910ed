"""The keys of a PARKS position. docs/positions.md explains them."""

from typing import Annotated

import pydantic

from boardsim.games.parks.state import MOST_YEARS, SEASONS
from boardsim.kit import Form

TALLIES = ("gear_bought", "camps", "reservations", "stops")
Words = str | list[str]
Count = Annotated[int, pydantic.Field(ge=0, le=10_000)]


class PlayerForm(Form):
    hikers: Annotated[list[Count | str], pydantic.Field(min_length=2, max_length=2, default_factory=lambda: [0, 0])]
    tokens: Words | dict[str, Count] = ""
    campfire: bool = True
    photos: Count = 0
    visited: Words = ""
    reserved: Words = ""
    gear: Words = ""
    canteens: Words = ""
    filled: Words = ""
    years: Annotated[int, pydantic.Field(ge=0, le=MOST_YEARS)] | Words = 1
    gear_bought: Count = 0
    camps: Count = 0
    reservations: Count = 0
    stops: Count = 0


class TurnForm(Form):
    """The middle of a turn, as `to_dict` writes it."""

    steps: Annotated[list[str], pydantic.Field(max_length=40)]
    owed: Annotated[list[Count], pydantic.Field(min_length=5, max_length=5)] = [0] * 5
    fresh_water: Count = 0
    bottles: Count = 0
    lenses: Count = 0
    lens_price: Count = 0
    pass_used: bool = False
    bonus_taken: bool = False


class DecksForm(Form):
    parks: Words = ""
    gear: Words = ""
    canteens: Words = ""
    years: Words = ""


class PositionForm(Form):
    season: Annotated[int, pydantic.Field(ge=1, le=SEASONS)] = 1
    season_card: str
    past_seasons: Words = ""
    trail: Words
    campsites: Words = ""
    camped: Words = ""
    parks: Words
    gear: Words
    camera: Annotated[int, pydantic.Field(ge=1)] | None = None
    marker: Annotated[int, pydantic.Field(ge=1)] = 1
    marker_taken: bool = False
    gear_buyers: Count = 0
    decks: DecksForm = DecksForm()
    pending: TurnForm | None = None
    player: list[PlayerForm]
