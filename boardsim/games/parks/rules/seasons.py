"""Sets the game up, and passes turns and seasons."""

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, TOKENS, Deck, Season, Site, SixthCampsite, Step, Token
from boardsim.games.parks.rules import transfers
from boardsim.games.parks.rules.prices import this_season
from boardsim.games.parks.rules.transfers import ask, mover
from boardsim.games.parks.state import (
    CAMPSITES,
    DISPLAY,
    LONGEST_TRAIL,
    MAX_PLAYERS,
    MOST_CAMPSITES,
    SEASONS,
)
from boardsim.kit import Record, random_below, shuffle

SUPPLY, NIGHTFALL_WILDLIFE, PHOTOS, UNLIMITED = (30, 30, 16, 16, 12), 4, 28, 1_000_000
BIG_TABLE = 4  # players
GIFT_DECK = 1000  # a gift is this times one more than its deck, plus a card; or, below this, so much sun


def setup(state: Record) -> None:
    fill_supply(state)
    for deck in range(len(state.deck_sizes)):
        for card in range(table_length(state, deck)):
            for _ in range(copies_of(state, deck, card)):
                state.decks[deck, state.deck_sizes[deck]] = card
                state.deck_sizes[deck] += 1
        shuffle(state, state.decks[deck, : state.deck_sizes[deck]])
    for seat in range(state.players):
        _hand_over_gift(state, seat)
    for slot in range(DISPLAY):
        state.park_display[slot], state.park_tokens[slot] = transfers.draw(state, Deck.PARKS), NONE
        state.gear_display[slot] = transfers.draw(state, Deck.GEAR)
    for seat in range(state.players):
        player = state.seats[seat]
        player.has_marker, player.has_camera = seat == 0, seat == state.players - 1
        player.tokens[Token.WILDLIFE] = state.rules.nightfall
        state.supply[Token.WILDLIFE] -= state.rules.nightfall
        transfers.add_canteen(player, transfers.draw(state, Deck.CANTEENS))
        for _ in range(2):
            transfers.draw_year(state, seat)
    _choose_campsites(state)
    _start_season(state)
    state.mover = NONE
    next_year_choice(state)


def fill_supply(state: Record) -> None:
    for token in range(TOKENS):
        state.supply[token] = SUPPLY[token] if state.rules.limited_supply else UNLIMITED
    state.supply[Token.WILDLIFE] += NIGHTFALL_WILDLIFE * state.rules.nightfall
    state.photos_left = PHOTOS if state.rules.limited_supply else UNLIMITED


def table_length(state: Record, deck: int) -> int:
    rules = state.rules
    return (len(rules.parks), len(rules.gear), len(rules.canteens), len(rules.years))[deck]


def copies_of(state: Record, deck: int, card: int) -> int:
    if deck == Deck.PARKS:
        return state.rules.parks[card].copies
    if deck == Deck.GEAR:
        return state.rules.gear[card].copies
    return state.rules.canteens[card].copies if deck == Deck.CANTEENS else state.rules.years[card].copies


def _hand_over_gift(state: Record, seat: int) -> None:
    """Gives a seat an extra card from its deck, for measuring what the card is worth."""
    deck, card = divmod(state.gifts[seat] - GIFT_DECK, GIFT_DECK)
    player = state.seats[seat]
    if deck < 0:
        sun = min(card, state.supply[Token.SUN])
        player.tokens[Token.SUN] += sun
        state.supply[Token.SUN] -= sun
    else:
        state.deck_sizes[deck] = transfers.remove(state.decks[deck], state.deck_sizes[deck], card)
        if deck == Deck.PARKS:
            player.reserved[0], player.reserved_count = card, 1
        elif deck == Deck.YEARS:
            transfers.add_year(state, seat, card)
        elif deck == Deck.CANTEENS:
            transfers.add_canteen(player, card)
        else:
            transfers.add_gear(state, player, card)
            if state.rules.gear[card].draws_canteen:
                transfers.add_canteen(player, transfers.draw(state, Deck.CANTEENS))


def most_campsites(rules: Record, players: int) -> int:
    has_extra = rules.sixth_campsite == SixthCampsite.EXTRA and players == MAX_PLAYERS
    return CAMPSITES if has_extra else CAMPSITES - 1


def _choose_campsites(state: Record) -> None:
    """Picks the campsites.

    The sixth is the tile for big tables, and if a user's cards have several, one of them is the extra.
    """
    sides, count, extra, extras = np.full(MOST_CAMPSITES + CAMPSITES, NONE), 1, NONE, 0
    for index in range(MOST_CAMPSITES if state.rules.nightfall else 0):
        side = state.rules.campsites[index]
        if side.tile == 0 and side.seasons[0]:
            sides[0] = index
        elif side.tile > 0 and side.seasons[0] and side.min_players <= state.players:
            if state.rules.sixth_campsite == SixthCampsite.EXTRA and side.min_players >= BIG_TABLE:
                extras += 1
                extra = index if random_below(state, extras) == 0 else extra
            else:
                sides[count] = index
                count += 1
    shuffle(state, sides[1:count])
    sides[min(count, CAMPSITES - 1)] = extra if most_campsites(state.rules, state.players) == CAMPSITES else NONE
    for slot in range(CAMPSITES):
        state.campsites[slot] = sides[slot]


def next_year_choice(state: Record) -> None:
    """Has the next seat in order put back one of its two year cards, before the first turn."""
    for seat in range(state.mover + 1, state.players):
        holder = int(state.gifts[seat] // GIFT_DECK == Deck.YEARS)
        if state.seats[seat].year_count == holder + 2:
            state.mover = seat
            ask(state, Step.NEXT_YEAR_CHOICE)
            transfers.push(state, Step.DROP_YEAR, NONE, holder)
            return
    _first_turn(state)


# ---- seasons


def _start_season(state: Record) -> None:
    _lay_trail(state)
    state.season_cards[state.season] = _unused_season(state)
    state.season += 1
    season = this_season(state)
    apply_season(state)
    for place in range(1, state.end):
        state.trail[place].weather = _set_out(state, first_weather(season, place))
        state.trail[place].tent = state.rules.nightfall and gets_a_tent(state.end - place, state.players)
    for slot in range(DISPLAY):
        if state.park_display[slot] != NONE:
            state.park_tokens[slot] = _set_out(state, first_park_token(season))
    for player in state.seats[: state.players]:
        player.campfire = True
        player.hikers[0] = player.hikers[1] = 0


def first_weather(season: Record, place: int) -> int:
    return season.weather[place - 2] if place > 1 else NONE


def first_park_token(season: Record) -> int:
    return season.token if season.kind == Season.PARK_TOKEN else NONE


def gets_a_tent(from_end: int, players: int) -> bool:
    return from_end == 1 or from_end == 3 or from_end == 5 or (from_end == 4 and players >= BIG_TABLE)


def is_basic(site: int, players: int) -> bool:
    """Says whether a site is on every season's trail."""
    return site <= Site.VISTA and (site != Site.WATERFALL or players >= BIG_TABLE)


def advanced_sites(rules: Record, season: int) -> int:
    """Returns how many a season's trail has."""
    return season - 1 + rules.opening_advanced_site


def early_discounts(players: int) -> int:
    """Returns how many of a season's first buyers at the trail end pay less for gear."""
    return 1 + (players >= BIG_TABLE)


def apply_season(state: Record) -> None:
    """Sets the season's discounts, and empties the campsites and the trail end."""
    season = this_season(state)
    for resource in range(RESOURCES):
        state.park_discount[resource] = season.kind == Season.PARK_DISCOUNT and season.token == resource
    state.marker_taken, state.early_discounts = False, early_discounts(state.players)
    for slot in range(CAMPSITES):
        tile = state.rules.campsites[state.campsites[slot]].tile
        for index in range(MOST_CAMPSITES if state.campsites[slot] != NONE else 0):
            side = state.rules.campsites[index]
            if side.tile == tile and side.seasons[state.season - 1]:
                state.campsites[slot], state.camp_room[slot] = index, tents_for(state, side)


def tents_for(state: Record, side: Record) -> int:
    """Returns how many tents a campsite holds. The board's takes one more at a big table."""
    return side.capacity + (state.players >= BIG_TABLE and side.tile == 0)


def _lay_trail(state: Record) -> None:
    sites, count, in_play = np.zeros(LONGEST_TRAIL, np.int8), 0, 0
    for place in range(1, state.end):
        in_play |= 1 << state.trail[place].site
    if state.season > 0 or state.rules.opening_advanced_site:
        in_play |= 1 << _new_advanced_site(state, in_play)
    for site in range(Site.TRAILHEAD):
        if in_play >> site & 1 or is_basic(site, state.players):
            sites[count] = site
            count += 1
    shuffle(state, sites[:count])
    state.end = count + 1
    for place in range(state.end + 1):
        spot = state.trail[place]
        spot.site = Site.TRAILHEAD if place == 0 else Site.END if place == state.end else sites[place - 1]
        spot.weather, spot.tent, spot.hikers = NONE, False, 2 * state.players * (place == 0)


def _new_advanced_site(state: Record, in_play: int) -> int:
    site, seen = Site.WILDLIFE + 0, 0
    for candidate in range(Site.WILDLIFE, Site.TRAILHEAD):
        if not in_play >> candidate & 1:
            seen += 1
            site = candidate if random_below(state, seen) == 0 else site
    return site


def _unused_season(state: Record) -> int:
    while True:
        card = random_below(state, len(state.rules.seasons))
        if state.rules.seasons[card].copies and not transfers.count_of(state.season_cards[: state.season], card):
            return card


def _set_out(state: Record, token: int) -> int:
    """Takes a token from the supply for the trail or a park, or returns NONE if there is none."""
    if token == NONE or state.supply[token] == 0:
        return NONE
    state.supply[token] -= 1
    return token


def _put_back(state: Record, token: int) -> int:
    if token != NONE:
        state.supply[token] += 1
    return NONE


def end_season(state: Record) -> None:
    for player in state.seats[: state.players]:
        state.supply[Token.WATER] += transfers.empty_canteens(player)
    for spot in state.trail[: state.end]:
        spot.weather = _put_back(state, spot.weather)
    for slot in range(DISPLAY):
        state.park_tokens[slot] = _put_back(state, state.park_tokens[slot])
    if state.season == SEASONS:
        state.over = True
    elif state.blind:
        state.halted = True
    else:
        _start_season(state)
        _first_turn(state)


# ---- turns


def _first_turn(state: Record) -> None:
    state.mover = 0
    while not mover(state).has_marker:
        state.mover += 1
    ask(state, Step.WALK)


def end_turn(state: Record) -> None:
    state.turns += 1
    state.fresh_water = state.bottles = state.lenses = state.lens_price = 0
    state.pass_used = state.bonus_taken = False
    season_is_over = state.trail[state.end].hikers == 2 * state.players
    state.mover = (state.mover + 1) % state.players
    while not (mover(state).has_camera if season_is_over else mover(state).hikers[0] < state.end):
        state.mover = (state.mover + 1) % state.players
    if season_is_over:
        ask(state, Step.END_SEASON)
    ask(state, Step.SPARE_PHOTO if season_is_over else Step.WALK)
