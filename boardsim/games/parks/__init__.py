"""PARKS (Henry Audubon, 2019) with Nightfall: its strategies, and the helpers for writing your own."""

from boardsim.games.parks import terms
from boardsim.games.parks.card_names import Card
from boardsim.games.parks.enums import (
    ANY,
    Campsite,
    Canteen,
    CardKind,
    Deck,
    Gear,
    Instant,
    Kind,
    Metric,
    Season,
    Site,
    Step,
    Token,
)
from boardsim.games.parks.game import GAME
from boardsim.games.parks.players.expert import expert
from boardsim.games.parks.players.helpers import (
    arrivals_left,
    can_substitute,
    lacking,
    lacking_after,
    lacking_of,
    open_parks,
    price,
    year_points,
    year_progress,
)
from boardsim.games.parks.players.master import chances, master
from boardsim.games.parks.players.strategies import (
    balanced,
    camper,
    gearhead,
    photographer,
    random,
    reserver,
    sprinter,
    stroller,
)
from boardsim.games.parks.records import Move, State, View
from boardsim.games.parks.state import after, next_moves, uniform

__all__ = [
    "ANY",
    "GAME",
    "Campsite",
    "Canteen",
    "Card",
    "CardKind",
    "Deck",
    "Gear",
    "Instant",
    "Kind",
    "Metric",
    "Move",
    "Season",
    "Site",
    "State",
    "Step",
    "Token",
    "View",
    "after",
    "arrivals_left",
    "balanced",
    "camper",
    "can_substitute",
    "chances",
    "expert",
    "gearhead",
    "lacking",
    "lacking_after",
    "lacking_of",
    "master",
    "next_moves",
    "open_parks",
    "photographer",
    "price",
    "random",
    "reserver",
    "sprinter",
    "stroller",
    "terms",
    "uniform",
    "year_points",
    "year_progress",
]
