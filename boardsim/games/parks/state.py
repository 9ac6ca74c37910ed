"""What a game of PARKS consists of, and what a strategy sees of it. A card is its row in `view.rules`."""

from pathlib import Path

import numpy as np
import pydantic

from boardsim.games.parks.enums import RESOURCES, TOKENS, Lodge, SixthCampsite
from boardsim.games.parks.records import Move, State, View
from boardsim.kit import FLAG, INT, Field, Form, Layout, StrategyTools, strategy_tools

MAX_PLAYERS = 5
SEASONS = 4
DISPLAY = 3  # face-up parks, and also face-up gear
CAMPSITES = 5  # the board's, three tiles, and the place of an extra one
LONGEST_TRAIL = 10  # sites
MOST_POINTS = 15  # on one park

# The rows that each card table has room for.
MOST_PARKS = 100
MOST_GEAR = 48
MOST_CANTEENS = 24
MOST_YEARS = 40
MOST_SEASONS = 24
MOST_CAMPSITES = 32

CARD = np.dtype(np.int8)
SMALL = np.dtype(np.int16)


class Options(Form):
    nightfall: bool = pydantic.Field(default=True, description="Nightfall is in play.")
    opening_advanced_site: bool = pydantic.Field(
        default=False, description="An advanced site joins before the first season too."
    )
    lodge: Lodge = Lodge.TWO
    sixth_campsite: SixthCampsite = SixthCampsite.SHUFFLED
    wildlife_pays_two: bool = pydantic.Field(
        default=True, description="With Nightfall, a wildlife pays for two tokens of any kind."
    )
    wildlife_camp_trades: int = pydantic.Field(default=1, ge=1, le=3, description="Trades at the wildlife campsite.")
    limited_supply: bool = pydantic.Field(default=True, description="Tokens and photos can run out.")
    token_limit: int = pydantic.Field(default=12, ge=0, le=1000, description="Tokens that a player may keep.")
    cards: Path | None = None


_COPIES = Field(SMALL, "Copies in this game; 0 for a card of the other set.")
_CODE = Field(INT, "Which `Card` it is.")
_TABLES = {
    "parks": Field(
        {
            "copies": _COPIES,
            "cost": Field(SMALL, "Printed icons of each resource, then `ANY`.", TOKENS),
            "points": Field(SMALL, "Its points."),
            "instant": Field(SMALL, "An `Instant`."),
            "token": Field(SMALL, "The `Token` that the instant gives, or takes for a photo."),
            "amount": Field(SMALL, "How many."),
            "code": _CODE,
        },
        "The parks.",
        MOST_PARKS,
    ),
    "gear": Field(
        {
            "copies": _COPIES,
            "cost": Field(SMALL, "Its printed price in sun."),
            "kind": Field(SMALL, "A `Gear`."),
            "site": Field(SMALL, "The `Site` where it works, or -1."),
            "tokens": Field(SMALL, "Its discount, its yield, or its photo's price.", TOKENS),
            "substitute": Field(SMALL, "Which token may pay for which icon, as `can_substitute` reads it."),
            "draws_canteen": Field(FLAG, "It comes with a canteen."),
            "offers_photo": Field(FLAG, "It comes with the chance to buy a photo."),
            "code": _CODE,
        },
        "The gear.",
        MOST_GEAR,
    ),
    "canteens": Field(
        {
            "copies": _COPIES,
            "kind": Field(SMALL, "A `Canteen`."),
            "gain": Field(SMALL, "What it gives.", TOKENS),
            "code": _CODE,
        },
        "The canteens.",
        MOST_CANTEENS,
    ),
    "years": Field(
        {
            "copies": _COPIES,
            "metric": Field(SMALL, "A `Metric`."),
            "token": Field(SMALL, "The icon that it counts; for `PARKS_WITH_POINTS`, the lower of the two values."),
            "needs": Field(SMALL, "What 2 points need, and what 3 do.", 2),
            "photos": Field(SMALL, "The photos that each also needs.", 2),
            "per": Field(SMALL, "The step of a card that scores by steps; else 0."),
            "points_per": Field(SMALL, "Points for each step."),
            "code": _CODE,
        },
        "The year cards.",
        MOST_YEARS,
    ),
    "seasons": Field(
        {
            "copies": _COPIES,
            "kind": Field(SMALL, "A `Season`."),
            "trigger": Field(SMALL, "The `Token` whose gain brings the bonus."),
            "token": Field(SMALL, "The `Token` that it gives or discounts."),
            "weather": Field(CARD, "Its pattern, repeated to the trail's greatest length.", LONGEST_TRAIL),
        },
        "The seasons.",
        MOST_SEASONS,
    ),
    "campsites": Field(
        {
            "tile": Field(SMALL, "Its tile: 0 for the board's, -1 for an unused row."),
            "seasons": Field(FLAG, "When this side is up.", SEASONS),
            "min_players": Field(SMALL, "The smallest table that uses it."),
            "capacity": Field(SMALL, "Tents that it holds."),
            "kind": Field(SMALL, "A `Campsite`."),
            "pay": Field(SMALL, "Its price.", TOKENS),
            "gain": Field(SMALL, "The tokens that it gives.", TOKENS),
            "times": Field(SMALL, "How often one visit may do it."),
            "code": _CODE,
        },
        "The sides of the campsites.",
        MOST_CAMPSITES,
    ),
}

_PLAYER = {
    "tokens": Field(INT, "Tokens held, by `Token`.", TOKENS),
    "hikers": Field(INT, "Where the hikers are, the rear one first: 0 is the trailhead.", 2),
    "campfire": Field(FLAG, "The campfire is lit."),
    "has_camera": Field(FLAG, "Holds the camera."),
    "has_marker": Field(FLAG, "Holds the first-player marker."),
    "photos": Field(INT, "Photos taken."),
    "parks": Field(INT, "Parks visited."),
    "park_points": Field(INT, "Their points."),
    "icons": Field(INT, "Their icons of each resource.", RESOURCES),
    "parks_showing": Field(INT, "How many of them show each resource.", RESOURCES),
    "parks_worth": Field(SMALL, "How many of them are worth 0, 1, 2 and more points.", MOST_POINTS + 1),
    "instants": Field(INT, "How many of them have an instant."),
    "reserved_count": Field(INT, "Parks reserved and not yet visited."),
    "reserved": Field(CARD, "Those parks.", MOST_PARKS),
    "gear_count": Field(INT, "Gear held."),
    "gear": Field(CARD, "That gear.", MOST_GEAR),
    "gear_cost": Field(INT, "Its printed prices, added up."),
    "park_discount": Field(INT, "What it takes off each resource of a park.", RESOURCES),
    "gear_discount": Field(INT, "What it takes off more gear."),
    "substitutes": Field(INT, "Its substitutions, as `can_substitute` reads them."),
    "has_pass": Field(FLAG, "Holds a Park Pass."),
    "has_tent": Field(FLAG, "Holds a Tent."),
    "canteen_count": Field(INT, "Canteens held."),
    "canteens": Field(CARD, "Those canteens.", MOST_CANTEENS),
    "filled": Field(FLAG, "Which of them have water on them.", MOST_CANTEENS),
    "year_count": Field(INT, "Year cards held."),
    "gear_bought": Field(INT, "Gear bought so far."),
    "camps": Field(INT, "Camps made so far."),
    "reservations": Field(INT, "Reservations made so far."),
    "stops": Field(INT, "Sites landed on so far."),
}

LAYOUT = Layout(
    max_players=MAX_PLAYERS,
    max_moves=MOST_PARKS + DISPLAY + 2 * MOST_CANTEENS + 2,
    view={
        "step": Field(INT, "What is being decided: a `Step`."),
        "me": Field(_PLAYER, "You."),
        "seats": Field(_PLAYER, "Every player, with seat 1 at index 0.", MAX_PLAYERS),
        "years": Field(CARD, "Your year cards: the first `me.year_count`.", MOST_YEARS),
        "season": Field(INT, "The season, 1 to 4."),
        "season_cards": Field(INT, "The card of each season so far.", SEASONS),
        "end": Field(INT, "The trail end's place. The sites are at 1 to `end - 1`."),
        "trail": Field(
            {
                "site": Field(INT, "A `Site`."),
                "weather": Field(INT, "The `Token` on it, or -1."),
                "hikers": Field(INT, "Hikers on it."),
                "tent": Field(FLAG, "A tent is on it."),
            },
            "The trail, from the trailhead at 0.",
            LONGEST_TRAIL + 2,
        ),
        "campsites": Field(
            INT, "The side up of each campsite in play, or -1. The fifth is for `sixth_campsite=extra`.", CAMPSITES
        ),
        "camp_room": Field(INT, "Tents that each can still take.", CAMPSITES),
        "park_display": Field(INT, "The displayed parks; -1 for a gap.", DISPLAY),
        "park_tokens": Field(INT, "The season's `Token` on each, or -1.", DISPLAY),
        "gear_display": Field(INT, "The displayed gear; -1 for a gap.", DISPLAY),
        "deck_sizes": Field(INT, "Cards left in each `Deck`.", 4),
        "supply": Field(INT, "Tokens left, by `Token`.", TOKENS),
        "photos_left": Field(INT, "Photos left."),
        "marker_taken": Field(FLAG, "Someone has reserved at the trail end this season."),
        "early_discounts": Field(INT, "Buyers at the trail end who will still pay one less this season."),
        "park_discount": Field(INT, "What the season takes off each resource of a park.", RESOURCES),
        "fresh_water": Field(INT, "Water gained this turn that can still fill a canteen."),
        "bottles": Field(INT, "Canteens that Water Bottles may still fill this turn."),
        "lenses": Field(INT, "Photos that lenses may still buy this turn."),
        "owed": Field(INT, "While paying: what is left of the price, by resource and then `ANY`.", TOKENS),
    },
    hidden={
        "decks": Field(CARD, "Each deck, with its top card last. Secret.", (4, MOST_PARKS)),
        "year_hands": Field(CARD, "Each seat's year cards. Secret.", (MAX_PLAYERS, MOST_YEARS)),
        "discarded_by": Field(CARD, "For each card of the year deck, the seat (from 1) that put it there.", MOST_YEARS),
        "visited_by": Field(CARD, "For each park, the seat (from 1) that visited it.", MOST_PARKS),
        "task_count": Field(INT, "How many `tasks` are waiting."),
        "tasks": Field(
            {
                "step": Field(CARD, "What is to be done: a `Step`."),
                "card": Field(
                    CARD, "Its card or site, or -1. For `TAKE`, a bit for each kind of token that was given."
                ),
                "count": Field(
                    CARD, "A number whose meaning depends on the step. `transfers.push` lists the meanings."
                ),
            },
            "The rest of the turn, as a stack: the task at `task_count - 1` comes next.",
            64,
        ),
        "lens_price": Field(INT, "Tokens of any kind that a photo by a lens costs this turn, without the camera."),
        "pass_used": Field(FLAG, "A Park Pass has been used this turn."),
        "bonus_taken": Field(FLAG, "The season's bonus for gaining a token has been taken this turn."),
        "unseen_draws": Field(CARD, "In a look-ahead, the cards that are still to come from each deck.", 4),
    },
    options=Options,
    rules=_TABLES,
    move={
        "kind": Field(INT, "A `Kind`."),
        "card": Field(INT, "The park, gear, canteen, year card or campsite side; -1 for none, -2 for a deck's top."),
        "token": Field(INT, "The one `Token` that it pays, discards or takes, or -1."),
        "site": Field(INT, "The `Site` that it goes to, copies or takes the yield of, or -1."),
        "origin": Field(INT, "Where the hiker starts."),
        "target": Field(INT, "Where it stops, or the place that the River copies."),
        "steps": Field(INT, "How far it goes: 1 to the next site, 0 with a Tent."),
        "points": Field(INT, "Points that it brings for certain: a park, a photo, the marker."),
        "gain": Field(INT, "Tokens that it brings for certain, weather included, by `Token`.", TOKENS),
        "pay": Field(INT, "Tokens that it costs, by `Token`. For a price, you choose how to pay it next.", TOKENS),
        "pay_any": Field(INT, "Further tokens of any kind that it costs."),
        "campfire": Field(FLAG, "It puts out your campfire."),
        "camera": Field(FLAG, "It takes the camera."),
    },
    measures={
        "park_points": Field(INT, "Points from visited parks."),
        "photos": Field(INT, "Photos, at a point each."),
        "year_points": Field(INT, "Points from year cards."),
        "marker": Field(INT, "The point for the first-player marker."),
        "parks": Field(INT, "Parks visited."),
        "gear_bought": Field(INT, "Gear bought, not counting any that came free."),
        "camps": Field(INT, "Tents moved to a campsite."),
        "reservations": Field(INT, "Parks reserved."),
        "stops": Field(INT, "Sites landed on."),
    },
)

_TOOLS: StrategyTools[View, Move, State] = strategy_tools(LAYOUT)
after, next_moves, uniform, state_of = _TOOLS
