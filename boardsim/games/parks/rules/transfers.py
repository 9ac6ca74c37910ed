"""Tokens and cards changing hands, and the stack of what is left of a turn."""

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, TOKENS, TOP, Deck, Gear, Season, Step, Token
from boardsim.games.parks.rules.prices import Five, this_season
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Record


def mover(state: Record) -> Record:
    return state.seats[state.mover]


def count_of(cards: np.ndarray, card: int) -> int:
    """Counts a card's copies.

    `card in cards` would mostly do, but loading its machine code makes every run import SciPy.
    """
    count = 0
    for each in cards:
        count += each == card
    return count


def push(state: Record, step: int, card: int, count: int) -> None:
    """Make `step` the next thing to happen. What `card` and `count` mean depends on the step."""
    task = state.tasks[state.task_count]
    task.step, task.card, task.count = step, card, count
    state.task_count += 1


def ask(state: Record, step: int) -> None:
    push(state, step, NONE, 0)


def charge(state: Record, price: Five) -> None:
    """Have the mover pay, before the step that was pushed last, which is what they pay for."""
    for kind in range(TOKENS):
        state.owed[kind] = price[kind]
    ask(state, Step.PAY)


# ---- tokens


def receive(state: Record, token: int, amount: int) -> None:
    """Tokens that have already left the supply."""
    mover(state).tokens[token] += amount
    state.fresh_water += amount * (token == Token.WATER)


def _from_supply(state: Record, token: int, amount: int) -> int:
    amount = min(amount, state.supply[token])
    state.supply[token] -= amount
    receive(state, token, amount)
    return amount


def gain(state: Record, token: int, amount: int) -> None:
    if _from_supply(state, token, amount):
        _season_bonus(state, token)


def pick_up(state: Record, token: int) -> None:
    """Gives the mover a weather token, or the season's token on a park, if there is one."""
    if token != NONE:
        receive(state, token, 1)
        _season_bonus(state, token)


def _season_bonus(state: Record, token: int) -> None:
    season = this_season(state)
    if season.kind == Season.ON_GAIN and season.trigger == token and not state.bonus_taken:
        state.bonus_taken = True
        _from_supply(state, season.token, 1)


def gain_all(state: Record, amounts: Five) -> None:
    for token in range(TOKENS):
        if amounts[token]:
            gain(state, token, amounts[token])


def spend(state: Record, token: int, amount: int) -> None:
    """Returns the mover's tokens to the supply, old water first."""
    player = mover(state)
    player.tokens[token] -= amount
    state.supply[token] += amount
    state.fresh_water = min(state.fresh_water, player.tokens[Token.WATER])


def empty_canteens(player: Record) -> int:
    """Take the water off a player's canteens, and say how much it was."""
    water = 0
    for index in range(player.canteen_count):
        water += player.filled[index]
        player.filled[index] = False
    return water


# ---- decks


def draw(state: Record, deck: int) -> int:
    """Draws the top card. It is NONE from an empty deck, or in a look-ahead."""
    if state.deck_sizes[deck] == 0:
        return NONE
    if state.blind:
        state.halted = True
        state.unseen_draws[deck] += 1
        return NONE
    state.deck_sizes[deck] -= 1
    return state.decks[deck, state.deck_sizes[deck]] + 0


def put_under(state: Record, deck: int, card: int) -> None:
    _insert_first(state.decks[deck], state.deck_sizes[deck], card)
    if deck == Deck.YEARS:
        _insert_first(state.discarded_by, state.deck_sizes[deck], state.mover + 1)
    state.deck_sizes[deck] += 1


def _insert_first(cards: np.ndarray, count: int, card: int) -> None:
    for index in range(count, 0, -1):
        cards[index] = cards[index - 1]
    cards[0] = card


def remove(cards: np.ndarray, count: int, card: int) -> int:
    """Take one `card` out of the first `count`, and return the new count."""
    index = 0
    while cards[index] != card:
        index += 1
    for later in range(index + 1, count):
        cards[later - 1] = cards[later]
    cards[count - 1] = 0
    return count - 1


def take_card(state: Record, display: np.ndarray, deck: int, card: int) -> int:
    """Takes a displayed card, whose place is refilled at once, or the TOP one."""
    if card == TOP:
        return draw(state, deck)
    slot = 0
    while display[slot] != card:
        slot += 1
    display[slot] = draw(state, deck)
    return card


def take_park_token(state: Record, park: int) -> None:
    for slot in range(DISPLAY):
        if state.park_display[slot] == park:
            pick_up(state, state.park_tokens[slot])
            state.park_tokens[slot] = NONE


# ---- a player's cards


def add_park(state: Record, seat: int, park: int) -> None:
    player, card = state.seats[seat], state.rules.parks[park]
    state.visited_by[park] = seat + 1
    player.parks += 1
    player.park_points += card.points
    player.parks_worth[card.points] += 1
    player.instants += card.instant > 0
    for resource in range(RESOURCES):
        player.icons[resource] += card.cost[resource]
        player.parks_showing[resource] += card.cost[resource] > 0


def add_gear(state: Record, player: Record, gear: int) -> None:
    player.gear[player.gear_count] = gear
    player.gear_count += 1
    total_up_gear(state, player)


def total_up_gear(state: Record, player: Record) -> None:
    player.gear_cost = player.gear_discount = player.substitutes = 0
    player.has_pass = player.has_tent = False
    for resource in range(RESOURCES):
        player.park_discount[resource] = 0
    for index in range(player.gear_count):
        card = state.rules.gear[player.gear[index]]
        player.gear_cost += card.cost
        player.substitutes |= card.substitute
        player.has_pass |= card.kind == Gear.EXTRA_VISIT
        player.has_tent |= card.kind == Gear.CAMPFIRE_REVISIT
        player.gear_discount += card.tokens[Token.SUN] * (card.kind == Gear.GEAR_DISCOUNT)
        for resource in range(RESOURCES):
            player.park_discount[resource] += card.tokens[resource] * (card.kind == Gear.PARK_DISCOUNT)


def add_canteen(player: Record, canteen: int) -> None:
    if canteen != NONE:
        player.canteens[player.canteen_count] = canteen
        player.canteen_count += 1


def draw_canteen(state: Record) -> None:
    canteen = draw(state, Deck.CANTEENS)
    add_canteen(mover(state), canteen)
    if canteen != NONE and this_season(state).kind == Season.ON_CANTEEN_GAIN:
        gain(state, this_season(state).token, 1)


def add_year(state: Record, seat: int, year: int) -> None:
    if year != NONE:
        state.year_hands[seat, state.seats[seat].year_count] = year
        state.seats[seat].year_count += 1


def draw_year(state: Record, seat: int) -> None:
    year = draw(state, Deck.YEARS)
    if year != NONE:
        state.discarded_by[state.deck_sizes[Deck.YEARS]] = 0
    add_year(state, seat, year)


def take_camera(state: Record) -> None:
    for seat in range(state.players):
        state.seats[seat].has_camera = seat == state.mover
