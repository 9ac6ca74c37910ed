"""Sets the game up, and passes turns and seasons."""

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, TOKENS, Deck, Season, Site, SixthCampsite, Step, Token
from boardsim.games.parks.records import CampsiteSide, Rules, SeasonCard, State, View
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
from boardsim.kit import random_below, shuffle

SUPPLY = (30, 30, 16, 16, 12)  # by `Token`
NIGHTFALL_WILDLIFE = 4  # added to the supply
PHOTOS = 28
UNLIMITED = 1_000_000
BIG_TABLE = 4  # players
# The code of a gift that is a card is `GIFT_DECK * (deck + 1) + card`. A code below GIFT_DECK is an amount of sun.
GIFT_DECK = 1000


def setup(state: State) -> None:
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
        state.park_display[slot] = transfers.draw(state, Deck.PARKS)
        state.park_tokens[slot] = NONE
        state.gear_display[slot] = transfers.draw(state, Deck.GEAR)
    for seat in range(state.players):
        player = state.seats[seat]
        player.has_marker = seat == 0
        player.has_camera = seat == state.players - 1
        if state.rules.nightfall:
            player.tokens[Token.WILDLIFE] = 1
            state.supply[Token.WILDLIFE] -= 1
        transfers.add_canteen(player, transfers.draw(state, Deck.CANTEENS))
        for _ in range(2):
            transfers.draw_year(state, seat)
    _choose_campsites(state)
    _start_season(state)
    state.mover = NONE
    next_year_choice(state)


def fill_supply(state: State) -> None:
    for token in range(TOKENS):
        state.supply[token] = SUPPLY[token] if state.rules.limited_supply else UNLIMITED
    if state.rules.nightfall:
        state.supply[Token.WILDLIFE] += NIGHTFALL_WILDLIFE
    state.photos_left = PHOTOS if state.rules.limited_supply else UNLIMITED


def table_length(state: State, deck: int) -> int:
    """Returns how many rows a deck's card table has room for."""
    rules = state.rules
    return (len(rules.parks), len(rules.gear), len(rules.canteens), len(rules.years))[deck]


def copies_of(state: State, deck: int, card: int) -> int:
    if deck == Deck.PARKS:
        return state.rules.parks[card].copies
    if deck == Deck.GEAR:
        return state.rules.gear[card].copies
    if deck == Deck.CANTEENS:
        return state.rules.canteens[card].copies
    return state.rules.years[card].copies


def _hand_over_gift(state: State, seat: int) -> None:
    """Gives a seat its gift, which is an extra card or some sun. Gifts are for measuring what a card is worth."""
    deck, card = divmod(state.gifts[seat] - GIFT_DECK, GIFT_DECK)
    player = state.seats[seat]
    if deck < 0:
        sun = min(card, state.supply[Token.SUN])
        player.tokens[Token.SUN] += sun
        state.supply[Token.SUN] -= sun
    else:
        state.deck_sizes[deck] = transfers.remove(state.decks[deck], state.deck_sizes[deck], card)
        if deck == Deck.PARKS:
            player.reserved[0] = card
            player.reserved_count = 1
        elif deck == Deck.YEARS:
            transfers.add_year(state, seat, card)
        elif deck == Deck.CANTEENS:
            transfers.add_canteen(player, card)
        else:
            transfers.add_gear(state, player, card)
            if state.rules.gear[card].draws_canteen:
                transfers.add_canteen(player, transfers.draw(state, Deck.CANTEENS))


def most_campsites(rules: Rules, players: int) -> int:
    has_extra = rules.sixth_campsite == SixthCampsite.EXTRA and players == MAX_PLAYERS
    return CAMPSITES if has_extra else CAMPSITES - 1


def _choose_campsites(state: State) -> None:
    """Sets out the board's campsite and three tiles at random.

    With `sixth_campsite=extra`, the tile for big tables is not shuffled in, but joins them at a full table. If a user's
    cards have several such tiles, one of them is picked.
    """
    sides = np.full(MOST_CAMPSITES + CAMPSITES, NONE)
    count = 1  # the first place is for the board's
    extra = NONE
    extras_seen = 0
    if state.rules.nightfall:
        for index in range(MOST_CAMPSITES):
            side = state.rules.campsites[index]
            if side.tile == 0 and side.seasons[0]:
                sides[0] = index
            elif side.tile > 0 and side.seasons[0] and side.min_players <= state.players:
                if state.rules.sixth_campsite == SixthCampsite.EXTRA and side.min_players >= BIG_TABLE:
                    extras_seen += 1
                    if random_below(state, extras_seen) == 0:  # reservoir sampling
                        extra = index
                else:
                    sides[count] = index
                    count += 1
    shuffle(state, sides[1:count])
    sides[min(count, CAMPSITES - 1)] = extra if most_campsites(state.rules, state.players) == CAMPSITES else NONE
    for slot in range(CAMPSITES):
        state.campsites[slot] = sides[slot]


def next_year_choice(state: State) -> None:
    """Asks the next seat to put back one of its two year cards. Once all have, it starts the first turn."""
    for seat in range(state.mover + 1, state.players):
        gifted_years = 1 if state.gifts[seat] // GIFT_DECK == Deck.YEARS else 0
        if state.seats[seat].year_count == gifted_years + 2:
            state.mover = seat
            ask(state, Step.NEXT_YEAR_CHOICE)
            transfers.push(state, Step.DROP_YEAR, NONE, gifted_years)
            return
    _first_turn(state)


# ---- seasons


def _start_season(state: State) -> None:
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


def first_weather(season: SeasonCard, place: int) -> int:
    """Returns the weather token that a place starts the season with. The first site gets none."""
    return season.weather[place - 2] if place > 1 else NONE


def first_park_token(season: SeasonCard) -> int:
    """Returns the token that each displayed park starts the season with, or NONE."""
    return season.token if season.kind == Season.PARK_TOKEN else NONE


def gets_a_tent(from_end: int, players: int) -> bool:
    return from_end == 1 or from_end == 3 or from_end == 5 or (from_end == 4 and players >= BIG_TABLE)


def is_basic(site: int, players: int) -> bool:
    """Says whether a site is on every season's trail."""
    return site <= Site.VISTA and (site != Site.WATERFALL or players >= BIG_TABLE)


def advanced_sites(rules: Rules, season: int) -> int:
    """Returns how many advanced sites a season's trail has."""
    return season if rules.opening_advanced_site else season - 1


def early_discounts(players: int) -> int:
    """Returns how many of a season's first buyers at the trail end pay less for gear."""
    return 2 if players >= BIG_TABLE else 1


def apply_season(state: State) -> None:
    """Sets the season's discounts, frees the marker, and turns each campsite to this season's side, empty."""
    season = this_season(state)
    for resource in range(RESOURCES):
        state.park_discount[resource] = 0
    if season.kind == Season.PARK_DISCOUNT:
        state.park_discount[season.token] = 1
    state.marker_taken = False
    state.early_discounts = early_discounts(state.players)
    for slot in range(CAMPSITES):
        if state.campsites[slot] != NONE:
            side = _side_in_season(state, state.rules.campsites[state.campsites[slot]].tile)
            state.campsites[slot] = side
            state.camp_room[slot] = tents_for(state, state.rules.campsites[side])


def _side_in_season(view: View, tile: int) -> int:
    """Returns the side of a campsite tile that is up this season. Loading the cards has checked that there is one."""
    sides = view.rules.campsites
    side = 0
    while sides[side].tile != tile or not sides[side].seasons[view.season - 1]:
        side += 1
    return side


def tents_for(view: View, side: CampsiteSide) -> int:
    """Returns how many tents a campsite holds. The board's takes one more at a big table."""
    return side.capacity + 1 if view.players >= BIG_TABLE and side.tile == 0 else side.capacity


def _lay_trail(state: State) -> None:
    """Shuffles last season's sites and a new advanced one into a trail, with every hiker at the trailhead."""
    in_play = 0  # a bit for each site
    for place in range(1, state.end):
        in_play |= 1 << state.trail[place].site
    if state.season > 0 or state.rules.opening_advanced_site:
        in_play |= 1 << _new_advanced_site(state, in_play)
    sites = np.zeros(LONGEST_TRAIL, np.int8)
    count = 0
    for site in range(Site.TRAILHEAD):
        if in_play >> site & 1 or is_basic(site, state.players):
            sites[count] = site
            count += 1
    shuffle(state, sites[:count])
    state.end = count + 1
    for place in range(state.end + 1):
        spot = state.trail[place]
        spot.site = sites[place - 1] if 0 < place < state.end else Site.END
        spot.weather = NONE
        spot.tent = False
        spot.hikers = 0
    state.trail[0].site = Site.TRAILHEAD
    state.trail[0].hikers = 2 * state.players


def _new_advanced_site(state: State, in_play: int) -> int:
    """Picks at random an advanced site that has no bit in `in_play`."""
    site: int = Site.WILDLIFE
    seen = 0
    for candidate in range(Site.WILDLIFE, Site.TRAILHEAD):
        if not in_play >> candidate & 1:
            seen += 1
            if random_below(state, seen) == 0:  # reservoir sampling
                site = candidate
    return site


def _unused_season(state: State) -> int:
    while True:
        card = random_below(state, len(state.rules.seasons))
        if state.rules.seasons[card].copies and not transfers.count_of(state.season_cards[: state.season], card):
            return card


def _set_out(state: State, token: int) -> int:
    """Takes a token from the supply for the trail or a park, or returns NONE if there is none."""
    if token == NONE or state.supply[token] == 0:
        return NONE
    state.supply[token] -= 1
    return token


def _put_back(state: State, token: int) -> None:
    if token != NONE:
        state.supply[token] += 1


def end_season(state: State) -> None:
    for player in state.seats[: state.players]:
        state.supply[Token.WATER] += transfers.empty_canteens(player)
    for spot in state.trail[: state.end]:
        _put_back(state, spot.weather)
        spot.weather = NONE
    for slot in range(DISPLAY):
        _put_back(state, state.park_tokens[slot])
        state.park_tokens[slot] = NONE
    if state.season == SEASONS:
        state.over = True
    elif state.blind:
        state.halted = True
    else:
        _start_season(state)
        _first_turn(state)


# ---- turns


def _first_turn(state: State) -> None:
    state.mover = 0
    while not mover(state).has_marker:
        state.mover += 1
    ask(state, Step.WALK)


def end_turn(state: State) -> None:
    """Passes the turn to the next player with a hiker on the way, or begins the end of the season."""
    state.turns += 1
    state.fresh_water = state.bottles = state.lenses = state.lens_price = 0
    state.pass_used = state.bonus_taken = False
    state.mover = (state.mover + 1) % state.players
    if state.trail[state.end].hikers == 2 * state.players:
        # The camera's holder may take a photo before the season ends.
        while not mover(state).has_camera:
            state.mover = (state.mover + 1) % state.players
        ask(state, Step.END_SEASON)
        ask(state, Step.SPARE_PHOTO)
    else:
        while mover(state).hikers[0] == state.end:
            state.mover = (state.mover + 1) % state.players
        ask(state, Step.WALK)
