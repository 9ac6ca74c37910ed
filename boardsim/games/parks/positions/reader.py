"""Reads a position's keys into a state. The supply and the decks are whatever is not in sight."""

from collections.abc import Mapping

from boardsim.games.parks.card_tables import Names, words
from boardsim.games.parks.enums import NONE, Deck, Site, Token
from boardsim.games.parks.positions.file_keys import TALLIES, PlayerForm, PositionForm, TurnForm, Words
from boardsim.games.parks.positions.pending_turn import read_turn
from boardsim.games.parks.positions.typed_cards_and_tokens import CardReader, read_tokens, split
from boardsim.games.parks.records import Player, State
from boardsim.games.parks.rules import hidden_cards, seasons, transfers
from boardsim.games.parks.state import CAMPSITES, DISPLAY, LONGEST_TRAIL
from boardsim.kit import BoardsimError, located, plain_word, read_choice, read_form, read_number


def read_position(table: Mapping[str, object], state: State, names: Names) -> dict[int, str]:
    """Fills in a state, and returns words for the cards that had to be made up, by seat."""
    form = read_form(PositionForm, table)
    seasons.fill_supply(state)
    _read_season(form, state, names)
    tiles = _read_campsites(form, state, names)
    seasons.apply_season(state)
    _read_season_so_far(form, state, names, tiles)
    with located("trail"):
        _read_trail(form.trail, state)
    _read_displays(form, state, names)
    for seat, player in enumerate(form.player):
        with located(f"player {seat + 1}"):
            _read_player(player, state, seat, names, in_mid_turn=seat == state.mover and form.pending is not None)
    for name, seat in (("camera", form.camera or state.players), ("marker", form.marker)):
        if seat > state.players:
            raise BoardsimError(f"{name} is {seat}, but there are only {state.players} players.")
        setattr(state.seats[seat - 1], f"has_{name}", True)
    for token in Token:
        if state.supply[token] < 0:
            raise BoardsimError(f"There are {-state.supply[token]} more {token.name.lower()} tokens than the game has.")
    if state.photos_left < 0:
        raise BoardsimError(f"There are {-state.photos_left} more photos than the game has.")
    _read_decks(form, state, names)
    if not state.over:
        with located("pending" if form.pending else "to_move"):
            read_turn(form.pending or TurnForm(steps=["walk"]), state, names)
    unnamed = (seat for seat, player in enumerate(form.player) if isinstance(player.years, int) and player.years)
    return {seat: f"the year cards of player {seat + 1}, who is to move" for seat in unnamed}


def _cards(key: str, text: Words, reader: CardReader, most: int) -> list[int]:
    with located(key):
        cards = [card for card, _ in reader.read(text)]
        if len(cards) > most:
            raise BoardsimError(f"There is room for {most} at most.")
        return cards


def _set_out(state: State, word: str) -> int:
    """Takes the named token from the supply, and returns it."""
    token = read_choice(word, words(Token))
    state.supply[token] -= 1
    return token


def _read_season(form: PositionForm, state: State, names: Names) -> None:
    state.season = form.season
    (current,) = _cards("season_card", [form.season_card], CardReader(state, names, "seasons"), 1)
    past = _cards("past_seasons", form.past_seasons, CardReader(state, names, "seasons"), form.season - 1)
    if len({*past, current}) <= len(past):
        raise BoardsimError("season_card and past_seasons name a season twice.")
    state.season_cards[: form.season] = past + [NONE] * (form.season - 1 - len(past)) + [current]


def _read_campsites(form: PositionForm, state: State, names: Names) -> list[int]:
    """Sets out the campsites in play, and returns their tiles."""
    most = seasons.most_campsites(state.rules, state.players)
    tiles = _cards("campsites", form.campsites, CardReader(state, names, "campsites"), most)
    if tiles and not state.rules.nightfall:
        raise BoardsimError("campsites: There are none without Nightfall.")
    for tile in tiles:
        least = state.rules.campsites[tile].min_players
        if least > state.players:
            raise BoardsimError(f"campsites: {names.campsites[tile]} needs at least {least} players.")
    if len(set(tiles)) < len(tiles):
        raise BoardsimError("campsites names a tile twice.")
    state.campsites[:] = tiles + [NONE] * (CAMPSITES - len(tiles))
    return tiles


def _read_season_so_far(form: PositionForm, state: State, names: Names, tiles: list[int]) -> None:
    """Reads what has been used up this season: room at the campsites, the marker and the discounts on gear."""
    for tile in _cards("camped", form.camped, CardReader(state, names, "campsites"), LONGEST_TRAIL):
        if tile not in tiles or state.camp_room[tiles.index(tile)] == 0:
            raise BoardsimError(f"camped: {names.campsites[tile]} is not in play, or has no room for that tent.")
        state.camp_room[tiles.index(tile)] -= 1
    state.marker_taken = form.marker_taken
    state.early_discounts = max(state.early_discounts - form.gear_buyers, 0)


def _read_trail(text: Words, state: State) -> None:
    spots = [word.split("+") for word in split(text)]
    sites = [read_choice(site, words(Site, Site.TRAILHEAD)) for site, *_ in spots]
    basic = {site for site in Site if seasons.is_basic(site, state.players)}
    advanced = seasons.advanced_sites(state.rules, state.season)
    right_length = len(set(sites)) == len(sites) == len(basic) + advanced
    if not right_length or {site for site in sites if site <= Site.VISTA} != basic:
        needed = ", ".join(Site(site).name.lower() for site in sorted(basic))
        raise BoardsimError(f"In season {state.season} it has {needed} and {advanced} advanced sites, each once.")
    state.end = len(sites) + 1
    for spot, site in zip(state.trail, [Site.TRAILHEAD, *sites, Site.END], strict=False):
        spot.site, spot.weather = site, NONE
    for spot, (name, *extras) in zip(state.trail[1:], spots, strict=False):
        for extra in extras:
            if read_choice(extra, {"tent": True, "sun": False, "water": False}):
                if not state.rules.nightfall:
                    raise BoardsimError(f"{name} has a tent, but there are none without Nightfall.")
                spot.tent = True
            elif spot.weather != NONE:
                raise BoardsimError(f"{name} has two weather tokens.")
            else:
                spot.weather = _set_out(state, extra)


def _read_displays(form: PositionForm, state: State, names: Names) -> None:
    state.park_display[:] = state.park_tokens[:] = state.gear_display[:] = NONE
    for key, text, display in (("parks", form.parks, state.park_display), ("gear", form.gear, state.gear_display)):
        with located(key):
            cards = CardReader(state, names, key, gaps=True, extras=key == "parks").read(text)
            if len(cards) > DISPLAY:
                raise BoardsimError(f"The display holds {DISPLAY} cards.")
            for slot, (card, token) in enumerate(cards):
                display[slot] = card
                if token and card == NONE:
                    raise BoardsimError(f"A gap cannot carry a {token}.")
                if token:
                    state.park_tokens[slot] = _set_out(state, token)


def _read_place(word: str, state: State) -> int:
    return state.end if plain_word(word) == "end" else read_number(word, 0, state.end)


def _read_player(form: PlayerForm, state: State, seat: int, names: Names, *, in_mid_turn: bool) -> None:
    player = state.seats[seat]
    with located("hikers"):
        player.hikers[:] = sorted(_read_place(str(place), state) for place in form.hikers)
    for place in player.hikers:
        state.trail[place].hikers += 1
    with located("tokens"):
        for token, amount in read_tokens(form.tokens):
            player.tokens[token] += amount
            state.supply[token] -= amount
    if player.tokens.sum() > max(state.rules.token_limit, 1) and not in_mid_turn:
        raise BoardsimError(f"{player.tokens.sum()} tokens are over the limit of {state.rules.token_limit}.")
    for name in ("campfire", "photos", *TALLIES):
        setattr(player, name, getattr(form, name))
    state.photos_left -= form.photos

    for park in _cards("visited", form.visited, CardReader(state, names, "parks"), len(player.reserved)):
        if state.visited_by[park]:
            raise BoardsimError(f"{names.parks[park]} has been visited twice.")
        transfers.add_park(state, seat, park)
    reserved = _cards("reserved", form.reserved, CardReader(state, names, "parks"), len(player.reserved))
    player.reserved[: len(reserved)] = reserved
    player.reserved_count = len(reserved)
    for gear in _cards("gear", form.gear, CardReader(state, names, "gear"), len(player.gear)):
        transfers.add_gear(state, player, gear)
    _read_canteens(form, state, player, names)
    if isinstance(form.years, int):
        state.year_hands[seat, : form.years] = NONE
        player.year_count = form.years
    else:
        for year in _cards("years", form.years, CardReader(state, names, "years"), len(state.years)):
            transfers.add_year(state, seat, year)


def _read_canteens(form: PlayerForm, state: State, player: Player, names: Names) -> None:
    canteens = _cards("canteens", form.canteens, CardReader(state, names, "canteens"), len(player.canteens))
    filled = _cards("filled", form.filled, CardReader(state, names, "canteens"), len(canteens))
    for index, canteen in enumerate(canteens):
        transfers.add_canteen(player, canteen)
        if canteen in filled:
            filled.remove(canteen)
            player.filled[index] = True
            state.supply[Token.WATER] -= 1
    if filled:
        raise BoardsimError(f"filled has a {names.canteens[filled[0]]} canteen that is not among their canteens.")


def _set_deck(state: State, deck: Deck, cards: list[int]) -> None:
    state.decks[deck, : len(cards)] = cards
    state.deck_sizes[deck] = len(cards)


def _read_decks(form: PositionForm, state: State, names: Names) -> None:
    """Reads the decks, whose listed cards are the top ones, in order.

    `card+seat` is a year card which that seat put under.
    """
    for deck in Deck:
        key = deck.name.lower()
        ids = names[deck]
        with located(f"decks {key}"):
            entries = CardReader(state, names, key, extras=True).read(getattr(form.decks, key))
            most = seasons.table_length(state, deck)
            if len(entries) > most:
                raise BoardsimError(f"There is room for {most} at most.")
        top = [card for card, _ in reversed(entries)]
        _set_deck(state, deck, top)
        left = hidden_cards.unseen_copies(state, deck)
        if left.min() < 0:
            raise BoardsimError(f"There are more {ids[int(left.argmin())]} cards than this game has.")
        hidden = (state.year_hands[: state.players] == NONE).sum() if deck == Deck.YEARS else 0
        if hidden > left.sum():
            raise BoardsimError("The players hold more year cards than this game has.")
        cards = [NONE] * int(left.sum() - hidden) + top
        _set_deck(state, deck, cards)
        for index, (card, seat) in enumerate(entries):
            if seat and deck != Deck.YEARS:
                raise BoardsimError(f"decks {key}: {ids[card]} cannot have a seat; only a year card can.")
            if seat:
                state.discarded_by[len(cards) - 1 - index] = read_number(seat, 1, state.players)
    hidden_cards.sample(state)
