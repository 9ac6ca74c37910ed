"""Lists the legal moves of each step, with what they bring and cost.

A set of places, sites, campsites or tokens is a whole number with a bit for each member. `bits &= bits - 1` takes out
the lowest.
"""

import numpy as np

from boardsim.games.parks.enums import (
    ANY,
    NONE,
    RESOURCES,
    TOKENS,
    TOP,
    Campsite,
    Deck,
    Gear,
    Instant,
    Kind,
    Lodge,
    Site,
    Step,
    Token,
)
from boardsim.games.parks.records import Move, State, Task
from boardsim.games.parks.rules import arrival, feasibility
from boardsim.games.parks.rules.feasibility import YIELDS, purse_of, supply_of
from boardsim.games.parks.rules.prices import (
    NOTHING,
    PHOTO_PRICE,
    Five,
    camp_price,
    five,
    gear_price,
    instant_price,
    park_price,
    park_shortfall,
    photo_price,
    plus,
    token_on,
)
from boardsim.games.parks.rules.transfers import count_of, mover
from boardsim.games.parks.state import CAMPSITES, DISPLAY, LONGEST_TRAIL
from boardsim.kit import Menu, add_move, lowest_bit, seldom

# YIELDS, with NOTHING for the other sites, so that looking one up needs no branch.
_YIELD_OF_SITE = np.array([YIELDS[site] if site < Site.VISTA else NOTHING for site in Site])


def offer(state: State, menu: Menu[Move]) -> None:
    """Lists the moves for the task on top of the stack."""
    task = state.tasks[state.task_count - 1]
    step = task.step
    if step == Step.WALK:
        _offer_walks(state, menu)
    elif step == Step.PAY:
        _offer_tokens(menu, Kind.PAY, feasibility.payable_tokens(state))
    elif step == Step.DISCARD:
        _offer_tokens(menu, Kind.DISCARD, feasibility.kinds_in(purse_of(state)))
    elif step == Step.TAKE:
        _offer_takings(state, menu, task)
    elif step == Step.TRAIL_END or step == Step.LOOKOUT:
        _offer_visits(state, menu)
        _offer_reservations(state, menu, takes_marker=step == Step.TRAIL_END and not state.marker_taken)
        _offer_purchases(state, menu, early=step == Step.TRAIL_END and state.early_discounts > 0)
    elif step == Step.VISTA:
        _offer_vista(state, menu)
    elif step == Step.RIVER:
        _offer_copies(state, menu)
    elif step == Step.YIELD:
        _offer_yields(state, menu, task.card)
    elif step == Step.GIVE or step == Step.GIVE_AGAIN:
        _offer_trades(state, menu, is_second=step == Step.GIVE_AGAIN)
    elif step == Step.SWAP or step == Step.RESERVE or step == Step.SWAP_OR_RESERVE:
        if step != Step.RESERVE:
            _offer_tokens(menu, Kind.SWAP, arrival.swappable_tokens(state, arrival.present_outlook(state)))
        if step != Step.SWAP:
            _offer_reservations(state, menu, takes_marker=False)
    elif step < Step.INSTANT:  # dropping or taking a card
        _offer_card_swaps(state, menu, task)
    else:
        _offer_optional(state, menu, task)
    if arrival.has_just_landed(task):
        _offer_first_fills(state, menu, arrival.SITE_OF_STEP[step])
    if menu.count == 0 and (step == Step.TRAIL_END or step == Step.LOOKOUT):
        _add(menu, Kind.DONE, NONE)


def _add(menu: Menu[Move], kind: int, card: int) -> Move:
    move = add_move(menu)
    move.kind = kind
    move.card = card
    move.token = move.site = NONE
    return move


def _is_new(menu: Menu[Move], kind: int, card: int) -> bool:
    """Says whether `card` is a card that the menu has no such move for yet. Two copies of a card make one move."""
    is_new = card != NONE
    for index in range(menu.count):
        is_new &= (menu.moves[index].kind != kind) | (menu.moves[index].card != card)
    return is_new


def _note_gain(state: State, move: Move, amounts: Five) -> None:
    """Adds tokens to a move's gain, as far as the supply has them."""
    for token in range(TOKENS):
        move.gain[token] += min(amounts[token], state.supply[token])


def _note_price(move: Move, price: Five) -> None:
    for resource in range(RESOURCES):
        move.pay[resource] = price[resource]
    move.pay_any = price[ANY]


def _note_pickup(move: Move, token: int) -> None:
    """Adds to a move's gain the token that lies on its site or park, if there is one."""
    move.gain[token] += 1 if token != NONE else 0


# ---- walking


def _offer_walks(state: State, menu: Menu[Move]) -> None:
    """Offers each hiker's stops, the rear hiker's first and the nearest first."""
    player = mover(state)
    is_last_hiker = state.trail[state.end].hikers == 2 * state.players - 1
    vacant = 0 if is_last_hiker else _vacant_places(state)  # the last hiker must go straight to the trail end
    free_sites = feasibility.free_sites(state)
    tents_ahead = _tent_places(state) & _onward_from(vacant, player.hikers[0])
    campsites = _open_campsites(state) if tents_ahead else 0
    distinct_hikers = 1 if player.hikers[0] == player.hikers[1] else 2
    for hiker in range(distinct_hikers):
        origin = player.hikers[hiker]
        if origin < state.end:
            may_stay = player.has_tent & (origin > 0)
            targets = _onward_from(vacant, origin if may_stay else origin + 1)
            while targets:
                _offer_stops(state, menu, origin, lowest_bit(targets), free_sites, campsites)
                targets &= targets - 1
            _add_walk(state, menu, Kind.WALK, origin, state.end)


def _onward_from(places: int, first: int) -> int:
    """Returns a set of places without those before `first`."""
    return places >> first << first


def _vacant_places(state: State) -> int:
    """Returns a bit for each place before the trail end where the mover may stop. A lit campfire lets them share."""
    before_the_end = (1 << state.end) - 1
    empty = 0
    for place in range(1, LONGEST_TRAIL + 1):  # a fixed length lets the compiler unroll the loop
        if state.trail[place].hikers == 0:
            empty |= 1 << place
    return before_the_end if mover(state).campfire else empty & before_the_end


def _tent_places(state: State) -> int:
    places = 0
    for place in range(1, LONGEST_TRAIL + 1):
        if state.trail[place].tent:
            places |= 1 << place
    return places


def _open_campsites(state: State) -> int:
    """Returns a bit for each campsite that the mover could use from a tent."""
    slots = 0
    for slot in range(CAMPSITES):
        if state.camp_room[slot] > 0 and feasibility.can_camp(state, state.campsites[slot]):
            slots |= 1 << slot
    return slots


def _offer_stops(state: State, menu: Menu[Move], origin: int, target: int, free_sites: int, campsites: int) -> None:
    """Offers the ways to stop at one place: for its site's action, and with a tent there, for each open campsite."""
    spot = state.trail[target]
    if free_sites >> spot.site & 1 or arrival.can_enter(state, target, origin):
        move = _add_walk(state, menu, Kind.WALK, origin, target)
        _note_pickup(move, spot.weather)
        _note_gain(state, move, five(_YIELD_OF_SITE[spot.site]))
    slots = campsites if spot.tent else 0
    while slots:
        move = _add_walk(state, menu, Kind.CAMP, origin, target)
        _note_campsite(state, move, state.campsites[lowest_bit(slots)])
        slots &= slots - 1


def _add_walk(state: State, menu: Menu[Move], kind: int, origin: int, target: int) -> Move:
    move = _add(menu, kind, NONE)
    move.origin, move.target = origin, target
    move.steps = target - origin
    move.site = state.trail[target].site
    move.campfire = (target < state.end) & (state.trail[target].hikers > 0)
    return move


def _note_campsite(state: State, move: Move, side: int) -> None:
    """Fills in what a campsite's action costs and brings."""
    card = state.rules.campsites[side]
    move.card = side
    move.points = 1 if card.kind == Campsite.PHOTO else 0
    _note_price(move, camp_price(state, mover(state), side))
    _note_gain(state, move, five(card.gain))
    if card.kind == Campsite.DRAIN_CANTEENS:
        move.gain[Token.WATER] += count_of(mover(state).filled, 1)


# ---- at a site


def _offer_tokens(menu: Menu[Move], kind: int, tokens: int) -> None:
    """Offers to pay, discard, take or swap each token that has a bit in `tokens`."""
    while tokens:
        token = lowest_bit(tokens)
        tokens &= tokens - 1
        move = _add(menu, kind, NONE)
        move.token = token
        if kind == Kind.TAKE:
            move.gain[token] = 1
        else:
            move.pay[token] = 1
        if kind == Kind.SWAP:
            move.gain[Token.WILDLIFE] = 1


def _offer_vista(state: State, menu: Menu[Move]) -> None:
    if state.deck_sizes[Deck.CANTEENS] > 0:
        _add(menu, Kind.CANTEEN, TOP)
    if feasibility.can_photograph(state, purse_of(state), PHOTO_PRICE):
        move = _add_photo(state, menu, PHOTO_PRICE)
        move.camera = not mover(state).has_camera


def _add_photo(state: State, menu: Menu[Move], usual_price: int) -> Move:
    move = _add(menu, Kind.PHOTO, NONE)
    move.points = 1
    move.pay_any = photo_price(mover(state), usual_price)[ANY]
    return move


def _offer_copies(state: State, menu: Menu[Move]) -> None:
    """Offers each site that the River can copy, for a water and for a wildlife."""
    for place in range(1, state.end):
        for fare in (Token.WATER, Token.WILDLIFE):
            if feasibility.can_copy(state, place, purse_of(state), supply_of(state), fare, NONE):
                move = _add(menu, Kind.COPY, NONE)
                move.target = place
                move.site = state.trail[place].site
                move.token = fare
                move.pay[fare] = 1
                if move.site < Site.VISTA:
                    supply = plus(supply_of(state), fare, 1)  # the fare is paid first, and so can be gained back
                    for token in range(TOKENS):
                        move.gain[token] = min(YIELDS[move.site][token], supply[token])


def _offer_yields(state: State, menu: Menu[Move], site: int) -> None:
    """Offers a site's own tokens, and what each piece of gear gives in their place."""
    _note_gain(state, _add(menu, Kind.YIELD, NONE), YIELDS[site])
    for gear in mover(state).gear[: mover(state).gear_count]:
        card = state.rules.gear[gear]
        if card.kind == Gear.SITE_REPLACE and card.site == site and _is_new(menu, Kind.YIELD, gear):
            _note_gain(state, _add(menu, Kind.YIELD, gear), five(card.tokens))
    for index in range(menu.count):
        menu.moves[index].site = site


def _offer_trades(state: State, menu: Menu[Move], *, is_second: bool) -> None:
    """Offers each token, or pair of tokens, that can go into a Lodge trade. A second trade may be declined."""
    outlook = arrival.present_outlook(state)
    trades_again = state.rules.lodge == Lodge.TWICE and not is_second
    for first in range(RESOURCES):
        for second in range(NONE, first + 1):
            if arrival.can_give(state, outlook, first, second, trades_again=trades_again):
                move = _add(menu, Kind.GIVE, NONE)
                move.pay[first] += 1
                if second != NONE:
                    move.pay[second] += 1
    if is_second and arrival.is_ready(state, outlook):
        _add(menu, Kind.DONE, NONE)


def _offer_takings(state: State, menu: Menu[Move], task: Task) -> None:
    """Offers each token that can come out of a Lodge trade next."""
    outlook = arrival.present_outlook(state)
    trades_again = state.tasks[state.task_count - 2].step == Step.GIVE_AGAIN
    tokens = arrival.takeable_tokens(state, outlook, task.card, task.count, trades_again=trades_again)
    _offer_tokens(menu, Kind.TAKE, tokens)


@seldom
def _offer_first_fills(state: State, menu: Menu[Move], site: int) -> None:
    """Offers the canteens that can be filled before a site's action."""
    if state.fresh_water == 0:
        return
    player = mover(state)
    outlook = arrival.outlook_for(state, site, NONE)
    for index in range(player.canteen_count):
        if arrival.can_fill(state, outlook, index):
            _offer_fill(state, menu, Kind.FILL, player.canteens[index])


def _offer_fill(state: State, menu: Menu[Move], kind: int, canteen: int) -> None:
    if _is_new(menu, kind, canteen):
        move = _add(menu, kind, canteen)
        if kind == Kind.FILL:  # a Water Bottle's water comes from the supply
            move.pay[Token.WATER] = 1
        _note_gain(state, move, five(state.rules.canteens[canteen].gain))


# ---- cards


def _offer_visits(state: State, menu: Menu[Move]) -> None:
    player = mover(state)
    purse = purse_of(state)
    for index in range(DISPLAY + player.reserved_count):
        park = feasibility.open_park(state, player, index)
        if park != NONE and park_shortfall(state, player, purse, park) == 0:
            move = _add(menu, Kind.VISIT, park)
            move.points = state.rules.parks[park].points
            _note_price(move, park_price(state, player, park))
            _note_pickup(move, token_on(state, park))


def _offer_reservations(state: State, menu: Menu[Move], *, takes_marker: bool) -> None:
    outlook = arrival.present_outlook(state)
    for slot in range(DISPLAY + 1):
        park = arrival.reservable_park(state, slot)
        if park != NONE and (outlook.site == NONE or arrival.can_reserve(state, outlook, park)):
            move = _add(menu, Kind.RESERVE, park)
            if takes_marker and not mover(state).has_marker:
                move.points = 1
            _note_pickup(move, token_on(state, park))


def _offer_purchases(state: State, menu: Menu[Move], *, early: bool) -> None:
    player = mover(state)
    for gear in state.gear_display:
        if _is_new(menu, Kind.BUY, gear):
            price = gear_price(state, player, gear, early=early)
            if price <= player.tokens[Token.SUN] + player.tokens[Token.WILDLIFE]:
                move = _add(menu, Kind.BUY, gear)
                move.pay[Token.SUN] = price


def _offer_card_swaps(state: State, menu: Menu[Move], task: Task) -> None:
    """Offers the year cards and gear that can be given up, or those that can be taken."""
    player = mover(state)
    if task.step == Step.DROP_YEAR or task.step == Step.DROP_CARD:
        _offer_cards(menu, Kind.DROP_YEAR, state.year_hands[state.mover, task.count : player.year_count])
        if task.step == Step.DROP_CARD:
            _offer_cards(menu, Kind.DROP_GEAR, player.gear[: player.gear_count])
        return
    for gear in state.gear_display:
        if _is_new(menu, Kind.TAKE_GEAR, gear):
            _add(menu, Kind.TAKE_GEAR, gear)
    if state.deck_sizes[Deck.GEAR] > 0:
        _add(menu, Kind.TAKE_GEAR, TOP)
    if task.step == Step.TAKE_CARD and state.deck_sizes[Deck.YEARS] > 0:
        _add(menu, Kind.TAKE_YEAR, TOP)


@seldom
def _offer_cards(menu: Menu[Move], kind: int, cards: np.ndarray) -> None:
    for card in cards:
        if _is_new(menu, kind, card):
            _add(menu, kind, card)


# ---- what may be declined


def _offer_optional(state: State, menu: Menu[Move], task: Task) -> None:
    """Offers what an optional step allows, the canteens that can be filled first, and declining."""
    if feasibility.can_accept(state, task):
        if task.step == Step.INSTANT:
            _offer_instant(state, menu, task.card)
        elif task.step == Step.PARK_PASS:
            _offer_visits(state, menu)
        elif task.step == Step.CAMP_AGAIN:
            _note_campsite(state, _add(menu, Kind.CAMPSITE, NONE), task.card)
        else:
            _add_photo(state, menu, PHOTO_PRICE if task.step == Step.SPARE_PHOTO else state.lens_price)
    player = mover(state)
    for kind in (Kind.FILL, Kind.BOTTLE):
        for index in range(player.canteen_count):
            if feasibility.can_fill(state, index, by_bottle=kind == Kind.BOTTLE):
                _offer_fill(state, menu, kind, player.canteens[index])
    _add(menu, Kind.DONE, NONE)


@seldom
def _offer_instant(state: State, menu: Menu[Move], park: int) -> None:
    card = state.rules.parks[park]
    if card.instant == Instant.PARK_ACTION:
        _offer_visits(state, menu)
        _offer_reservations(state, menu, takes_marker=False)
    elif card.instant == Instant.CAMP:
        for side in state.campsites:
            if feasibility.can_camp(state, side):
                _note_campsite(state, _add(menu, Kind.CAMPSITE, NONE), side)
    else:
        move = _add(menu, Kind.INSTANT, park)
        move.camera = card.instant == Instant.TAKE_CAMERA
        if card.instant == Instant.GAIN:
            move.gain[card.token] = min(card.amount, state.supply[card.token])
        elif card.instant == Instant.PHOTO:
            move.points = 1
            _note_price(move, instant_price(state, mover(state), park))
