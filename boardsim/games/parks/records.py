"""The records of PARKS, as types for annotations.

`make generated` writes this file from the `Layout` in state.py, so make any change there.
"""

from boardsim.kit import Numbers, Records, TypedRecord


class Player(TypedRecord):
    """The fields of `me`."""

    tokens: Numbers
    """Tokens held, by `Token`."""
    hikers: Numbers
    """Where the hikers are, the rear one first: 0 is the trailhead."""
    campfire: bool
    """The campfire is lit."""
    has_camera: bool
    """Holds the camera."""
    has_marker: bool
    """Holds the first-player marker."""
    photos: int
    """Photos taken."""
    parks: int
    """Parks visited."""
    park_points: int
    """Their points."""
    icons: Numbers
    """Their icons of each resource."""
    parks_showing: Numbers
    """How many of them show each resource."""
    parks_worth: Numbers
    """How many of them are worth 0, 1, 2 and more points."""
    instants: int
    """How many of them have an instant."""
    reserved_count: int
    """Parks reserved and not yet visited."""
    reserved: Numbers
    """Those parks."""
    gear_count: int
    """Gear held."""
    gear: Numbers
    """That gear."""
    gear_cost: int
    """Its printed prices, added up."""
    park_discount: Numbers
    """What it takes off each resource of a park."""
    gear_discount: int
    """What it takes off more gear."""
    substitutes: int
    """Its substitutions, as `can_substitute` reads them."""
    has_pass: bool
    """Holds a Park Pass."""
    has_tent: bool
    """Holds a Tent."""
    canteen_count: int
    """Canteens held."""
    canteens: Numbers
    """Those canteens."""
    filled: Numbers
    """Which of them have water on them."""
    year_count: int
    """Year cards held."""
    gear_bought: int
    """Gear bought so far."""
    camps: int
    """Camps made so far."""
    reservations: int
    """Reservations made so far."""
    stops: int
    """Sites landed on so far."""


class TrailPlace(TypedRecord):
    """The fields of each of `trail`."""

    site: int
    """A `Site`."""
    weather: int
    """The `Token` on it, or -1."""
    hikers: int
    """Hikers on it."""
    tent: bool
    """A tent is on it."""


class ParkCard(TypedRecord):
    """The fields of each of `parks`."""

    copies: int
    """Copies in this game; 0 for a card of the other set."""
    cost: Numbers
    """Printed icons of each resource, then `ANY`."""
    points: int
    """Its points."""
    instant: int
    """An `Instant`."""
    token: int
    """The `Token` that the instant gives, or takes for a photo."""
    amount: int
    """How many."""
    code: int
    """Which `Card` it is."""


class GearCard(TypedRecord):
    """The fields of each of `gear`."""

    copies: int
    """Copies in this game; 0 for a card of the other set."""
    cost: int
    """Its printed price in sun."""
    kind: int
    """A `Gear`."""
    site: int
    """The `Site` where it works, or -1."""
    tokens: Numbers
    """Its discount, its yield, or its photo's price."""
    substitute: int
    """Which token may pay for which icon, as `can_substitute` reads it."""
    draws_canteen: bool
    """It comes with a canteen."""
    offers_photo: bool
    """It comes with the chance to buy a photo."""
    code: int
    """Which `Card` it is."""


class CanteenCard(TypedRecord):
    """The fields of each of `canteens`."""

    copies: int
    """Copies in this game; 0 for a card of the other set."""
    kind: int
    """A `Canteen`."""
    gain: Numbers
    """What it gives."""
    code: int
    """Which `Card` it is."""


class YearCard(TypedRecord):
    """The fields of each of `years`."""

    copies: int
    """Copies in this game; 0 for a card of the other set."""
    metric: int
    """A `Metric`."""
    token: int
    """The icon that it counts; for `PARKS_WITH_POINTS`, the lower of the two values."""
    needs: Numbers
    """What 2 points need, and what 3 do."""
    photos: Numbers
    """The photos that each also needs."""
    per: int
    """The step of a card that scores by steps; else 0."""
    points_per: int
    """Points for each step."""
    code: int
    """Which `Card` it is."""


class SeasonCard(TypedRecord):
    """The fields of each of `seasons`."""

    copies: int
    """Copies in this game; 0 for a card of the other set."""
    kind: int
    """A `Season`."""
    trigger: int
    """The `Token` whose gain brings the bonus."""
    token: int
    """The `Token` that it gives or discounts."""
    weather: Numbers
    """Its pattern, repeated to the trail's greatest length."""


class CampsiteSide(TypedRecord):
    """The fields of each of `campsites`."""

    tile: int
    """Its tile: 0 for the board's, -1 for an unused row."""
    seasons: Numbers
    """When this side is up."""
    min_players: int
    """The smallest table that uses it."""
    capacity: int
    """Tents that it holds."""
    kind: int
    """A `Campsite`."""
    pay: Numbers
    """Its price."""
    gain: Numbers
    """The tokens that it gives."""
    times: int
    """How often one visit may do it."""
    code: int
    """Which `Card` it is."""


class Rules(TypedRecord):
    """The fields of `rules`."""

    nightfall: bool
    """Nightfall is in play."""
    opening_advanced_site: bool
    """An advanced site joins before the first season too."""
    lodge: int
    """0 for `two`, 1 for `up_to_two`, 2 for `twice`."""
    sixth_campsite: int
    """0 for `shuffled`, 1 for `extra`."""
    wildlife_pays_two: bool
    """With Nightfall, a wildlife pays for two tokens of any kind."""
    wildlife_camp_trades: int
    """Trades at the wildlife campsite."""
    limited_supply: bool
    """Tokens and photos can run out."""
    token_limit: int
    """Tokens that a player may keep."""
    parks: Records[ParkCard]
    """The parks."""
    gear: Records[GearCard]
    """The gear."""
    canteens: Records[CanteenCard]
    """The canteens."""
    years: Records[YearCard]
    """The year cards."""
    seasons: Records[SeasonCard]
    """The seasons."""
    campsites: Records[CampsiteSide]
    """The sides of the campsites."""


class View(TypedRecord):
    """What one seat knows."""

    seat: int
    """Your seat, counted from 1."""
    players: int
    """The number of players."""
    turns: int
    """Turns finished so far, by all players together."""
    over: bool
    """The game has ended. True only in a look-ahead."""
    halted: bool
    """A look-ahead has stopped at a chance event."""
    step: int
    """What is being decided: a `Step`."""
    me: Player
    """You."""
    seats: Records[Player]
    """Every player, with seat 1 at index 0."""
    years: Numbers
    """Your year cards: the first `me.year_count`."""
    season: int
    """The season, 1 to 4."""
    season_cards: Numbers
    """The card of each season so far."""
    end: int
    """The trail end's place. The sites are at 1 to `end - 1`."""
    trail: Records[TrailPlace]
    """The trail, from the trailhead at 0."""
    campsites: Numbers
    """The side up of each campsite in play, or -1. The fifth is for `sixth_campsite=extra`."""
    camp_room: Numbers
    """Tents that each can still take."""
    park_display: Numbers
    """The displayed parks; -1 for a gap."""
    park_tokens: Numbers
    """The season's `Token` on each, or -1."""
    gear_display: Numbers
    """The displayed gear; -1 for a gap."""
    deck_sizes: Numbers
    """Cards left in each `Deck`."""
    supply: Numbers
    """Tokens left, by `Token`."""
    photos_left: int
    """Photos left."""
    marker_taken: bool
    """Someone has reserved at the trail end this season."""
    early_discounts: int
    """Buyers at the trail end who will still pay one less this season."""
    park_discount: Numbers
    """What the season takes off each resource of a park."""
    fresh_water: int
    """Water gained this turn that can still fill a canteen."""
    bottles: int
    """Canteens that Water Bottles may still fill this turn."""
    lenses: int
    """Photos that lenses may still buy this turn."""
    owed: Numbers
    """While paying: what is left of the price, by resource and then `ANY`."""
    rules: Rules
    """The options and the cards in force."""


class Task(TypedRecord):
    """The fields of each of `tasks`."""

    step: int
    """What is to be done: a `Step`."""
    card: int
    """Its card or site, or -1. For `TAKE`, a bit for each kind of token that was given."""
    count: int
    """A number whose meaning depends on the step. `transfers.push` lists the meanings."""


class State(View):
    """The whole game, as the rules see it."""

    mover: int
    """The seat that is to decide. It counts from 0, as seats do everywhere inside the rules."""
    capped: bool
    """The turn cap has ended the game."""
    blind: bool
    """This is a view: its secrets are gone, and it has no random state."""
    random_state: int
    """The stream that `random_below` and `shuffle` draw from."""
    decks: Numbers
    """Each deck, with its top card last. Secret."""
    year_hands: Numbers
    """Each seat's year cards. Secret."""
    discarded_by: Numbers
    """For each card of the year deck, the seat (from 1) that put it there."""
    visited_by: Numbers
    """For each park, the seat (from 1) that visited it."""
    task_count: int
    """How many `tasks` are waiting."""
    tasks: Records[Task]
    """The rest of the turn, as a stack: the task at `task_count - 1` comes next."""
    lens_price: int
    """Tokens of any kind that a photo by a lens costs this turn, without the camera."""
    pass_used: bool
    """A Park Pass has been used this turn."""
    bonus_taken: bool
    """The season's bonus for gaining a token has been taken this turn."""
    unseen_draws: Numbers
    """In a look-ahead, the cards that are still to come from each deck."""
    gifts: Numbers
    """The code of the card that `setup` is to hand each seat; 0 for none."""


class Move(TypedRecord):
    """One legal move."""

    kind: int
    """A `Kind`."""
    card: int
    """The park, gear, canteen, year card or campsite side; -1 for none, -2 for a deck's top."""
    token: int
    """The one `Token` that it pays, discards or takes, or -1."""
    site: int
    """The `Site` that it goes to, copies or takes the yield of, or -1."""
    origin: int
    """Where the hiker starts."""
    target: int
    """Where it stops, or the place that the River copies."""
    steps: int
    """How far it goes: 1 to the next site, 0 with a Tent."""
    points: int
    """Points that it brings for certain: a park, a photo, the marker."""
    gain: Numbers
    """Tokens that it brings for certain, weather included, by `Token`."""
    pay: Numbers
    """Tokens that it costs, by `Token`. For a price, you choose how to pay it next."""
    pay_any: int
    """Further tokens of any kind that it costs."""
    campfire: bool
    """It puts out your campfire."""
    camera: bool
    """It takes the camera."""


class Result(TypedRecord):
    """How the game went for one seat."""

    score: int
    """The seat's final score."""
    standing: int
    """The highest wins. It has the tie-breaks in it."""
    park_points: int
    """Points from visited parks."""
    photos: int
    """Photos, at a point each."""
    year_points: int
    """Points from year cards."""
    marker: int
    """The point for the first-player marker."""
    parks: int
    """Parks visited."""
    gear_bought: int
    """Gear bought, not counting any that came free."""
    camps: int
    """Tents moved to a campsite."""
    reservations: int
    """Parks reserved."""
    stops: int
    """Sites landed on."""
