"""Tokens and cards changing hands, and the stack of what is left of a turn."""

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, TOKENS, TOP, Deck, Gear, Instant, Season, Step, Token
from boardsim.games.parks.records import Player, State
from boardsim.games.parks.rules.prices import Five, this_season
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import seldom


def mover(state: State) -> Player:
    return state.seats[state.mover]


def count_of(cards: np.ndarray, card: int) -> int:
    """Counts a card's copies.

    `card in cards` would mostly do, but loading its machine code makes every run import SciPy.
    """
    count = 0
    for other in cards:
        if other == card:
            count += 1
    return count


def push(state: State, step: int, card: int, count: int) -> None:
    """Makes `step` the next thing to happen.

    `count` is 0, except for these steps:

    - TAKE: the tokens that are still to come out of the trade.
    - GET_PHOTO: 1 if the camera comes with the photo.
    - GET_CAMP and CAMP_AGAIN: how often this visit has paid for the campsite's action.
    - DROP_YEAR: how many cards at the start of the hand are a gift, and so cannot be dropped.
    - A site's step: `arrival.JUST_LANDED`, if a canteen may be filled first.
    """
    task = state.tasks[state.task_count]
    task.step, task.card, task.count = step, card, count
    state.task_count += 1


def ask(state: State, step: int) -> None:
    """Pushes a step that needs no card and no count."""
    push(state, step, NONE, 0)


def charge(state: State, price: Five) -> None:
    """Makes the mover pay a price next. What they pay for is the step that was pushed just before."""
    for kind in range(TOKENS):
        state.owed[kind] = price[kind]
    ask(state, Step.PAY)


# ---- tokens


def receive(state: State, token: int, amount: int) -> None:
    """Gives the mover tokens that have already left the supply."""
    mover(state).tokens[token] += amount
    state.fresh_water += amount if token == Token.WATER else 0


def _from_supply(state: State, token: int, amount: int) -> int:
    """Gives the mover as much of an amount as the supply has, and returns how much that was."""
    amount = min(amount, state.supply[token])
    state.supply[token] -= amount
    receive(state, token, amount)
    return amount


def gain(state: State, token: int, amount: int) -> None:
    """Gives the mover tokens from the supply, and the season's bonus if they earn it."""
    if _from_supply(state, token, amount):
        _season_bonus(state, token)


def pick_up(state: State, token: int) -> None:
    """Gives the mover a weather token, or the season's token on a park, if there is one."""
    if token != NONE:
        receive(state, token, 1)
        _season_bonus(state, token)


def _season_bonus(state: State, token: int) -> None:
    season = this_season(state)
    if season.kind == Season.ON_GAIN and season.trigger == token and not state.bonus_taken:
        state.bonus_taken = True
        _from_supply(state, season.token, 1)


def gain_all(state: State, amounts: Five) -> None:
    for token in range(TOKENS):
        if amounts[token]:
            gain(state, token, amounts[token])


def spend(state: State, token: int, amount: int) -> None:
    """Moves the mover's tokens to the supply. Fresh water goes last, since it can still fill a canteen."""
    player = mover(state)
    player.tokens[token] -= amount
    state.supply[token] += amount
    state.fresh_water = min(state.fresh_water, player.tokens[Token.WATER])


def empty_canteens(player: Player) -> int:
    """Takes the water off a player's canteens, and returns how much it was."""
    water = 0
    for index in range(player.canteen_count):
        if player.filled[index]:
            water += 1
        player.filled[index] = False
    return water


# ---- decks


def draw(state: State, deck: int) -> int:
    """Draws the top card. Returns NONE if the deck is empty, or in a look-ahead, which halts there."""
    if state.deck_sizes[deck] == 0:
        return NONE
    if state.blind:
        state.halted = True
        state.unseen_draws[deck] += 1
        return NONE
    state.deck_sizes[deck] -= 1
    return state.decks[deck, state.deck_sizes[deck]]


@seldom
def put_under(state: State, deck: int, card: int) -> None:
    _insert_first(state.decks[deck], state.deck_sizes[deck], card)
    if deck == Deck.YEARS:
        _insert_first(state.discarded_by, state.deck_sizes[deck], state.mover + 1)
    state.deck_sizes[deck] += 1


def _insert_first(cards: np.ndarray, count: int, card: int) -> None:
    for index in range(count, 0, -1):
        cards[index] = cards[index - 1]
    cards[0] = card


@seldom
def remove(cards: np.ndarray, count: int, card: int) -> int:
    """Takes one `card` out of the first `count` of `cards`, and returns the new count."""
    index = 0
    while cards[index] != card:
        index += 1
    for later in range(index + 1, count):
        cards[later - 1] = cards[later]
    cards[count - 1] = 0
    return count - 1


def take_card(state: State, display: np.ndarray, deck: int, card: int) -> int:
    """Takes a displayed card and refills its place, or draws if `card` is TOP. Returns the card taken."""
    if card == TOP:
        return draw(state, deck)
    slot = 0
    while display[slot] != card:
        slot += 1
    display[slot] = draw(state, deck)
    return card


def take_park_token(state: State, park: int) -> None:
    for slot in range(DISPLAY):
        if state.park_display[slot] == park:
            pick_up(state, state.park_tokens[slot])
            state.park_tokens[slot] = NONE


# ---- a player's cards


def add_park(state: State, seat: int, park: int) -> None:
    """Adds a visited park to a player's totals."""
    player = state.seats[seat]
    card = state.rules.parks[park]
    state.visited_by[park] = seat + 1
    player.parks += 1
    player.park_points += card.points
    player.parks_worth[card.points] += 1
    player.instants += 1 if card.instant != Instant.NONE else 0
    for resource in range(RESOURCES):
        player.icons[resource] += card.cost[resource]
        player.parks_showing[resource] += 1 if card.cost[resource] > 0 else 0


def add_gear(state: State, player: Player, gear: int) -> None:
    player.gear[player.gear_count] = gear
    player.gear_count += 1
    total_up_gear(state, player)


def total_up_gear(state: State, player: Player) -> None:
    """Works out afresh the fields that sum up a player's gear."""
    player.gear_cost = player.gear_discount = player.substitutes = 0
    player.has_pass = player.has_tent = False
    for resource in range(RESOURCES):
        player.park_discount[resource] = 0
    for index in range(player.gear_count):
        card = state.rules.gear[player.gear[index]]
        player.gear_cost += card.cost
        player.substitutes |= card.substitute
        if card.kind == Gear.EXTRA_VISIT:
            player.has_pass = True
        elif card.kind == Gear.CAMPFIRE_REVISIT:
            player.has_tent = True
        elif card.kind == Gear.GEAR_DISCOUNT:
            player.gear_discount += card.tokens[Token.SUN]
        elif card.kind == Gear.PARK_DISCOUNT:
            for resource in range(RESOURCES):
                player.park_discount[resource] += card.tokens[resource]


def add_canteen(player: Player, canteen: int) -> None:
    if canteen != NONE:
        player.canteens[player.canteen_count] = canteen
        player.canteen_count += 1


@seldom
def draw_canteen(state: State) -> None:
    canteen = draw(state, Deck.CANTEENS)
    add_canteen(mover(state), canteen)
    if canteen != NONE and this_season(state).kind == Season.ON_CANTEEN_GAIN:
        gain(state, this_season(state).token, 1)


def add_year(state: State, seat: int, year: int) -> None:
    if year != NONE:
        state.year_hands[seat, state.seats[seat].year_count] = year
        state.seats[seat].year_count += 1


@seldom
def draw_year(state: State, seat: int) -> None:
    year = draw(state, Deck.YEARS)
    if year != NONE:
        state.discarded_by[state.deck_sizes[Deck.YEARS]] = 0
    add_year(state, seat, year)


def take_camera(state: State) -> None:
    for seat in range(state.players):
        state.seats[seat].has_camera = seat == state.mover
