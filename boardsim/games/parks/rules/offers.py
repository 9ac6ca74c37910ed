"""The legal moves of each step, with what they bring."""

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
    token_on,
)
from boardsim.games.parks.rules.transfers import mover
from boardsim.games.parks.state import CAMPSITES, DISPLAY, LONGEST_TRAIL
from boardsim.kit import Record, add_move, lowest_bit, seldom

_YIELDS = np.array([*YIELDS, *[NOTHING] * (len(Site) - len(YIELDS))])  # for every site, to save a branch


def offer(state: Record, menu: Record) -> None:
    task = state.tasks[state.task_count - 1]
    step = task.step
    if step == Step.WALK:
        _walks(state, menu)
    elif step == Step.PAY:
        _tokens(menu, Kind.PAY, feasibility.payable_tokens(state))
    elif step == Step.DISCARD:
        _tokens(menu, Kind.DISCARD, _held(state))
    elif step == Step.TAKE:
        _takings(state, menu, task)
    elif step == Step.TRAIL_END or step == Step.LOOKOUT:
        _visits(state, menu)
        _reservations(state, menu, step == Step.TRAIL_END and not state.marker_taken)
        _purchases(state, menu, step == Step.TRAIL_END and state.early_discounts > 0)
    elif step == Step.VISTA:
        _vista(state, menu)
    elif step == Step.RIVER:
        _copies(state, menu)
    elif step == Step.YIELD:
        _yields(state, menu, task.card)
    elif step == Step.GIVE or step == Step.GIVE_AGAIN:
        _trades(state, menu, step == Step.GIVE_AGAIN)
    elif step == Step.SWAP or step == Step.RESERVE or step == Step.SWAP_OR_RESERVE:
        if step != Step.RESERVE:
            _tokens(menu, Kind.SWAP, arrival.swappable_tokens(state, arrival.present_outlook(state)))
        if step != Step.SWAP:
            _reservations(state, menu, False)
    elif step < Step.INSTANT:
        _card_swaps(state, menu, task)
    else:
        _optional(state, menu, task)
    if arrival.has_just_landed(task):
        _first_fills(state, menu, arrival.SITE_OF_STEP[step])
    if menu.count == 0 and (step == Step.TRAIL_END or step == Step.LOOKOUT):
        _add(menu, Kind.DONE, NONE)


def _add(menu: Record, kind: int, card: int) -> Record:
    move = add_move(menu)
    move.kind, move.card, move.token, move.site = kind, card, NONE, NONE
    return move


def _is_new(menu: Record, kind: int, card: int) -> bool:
    """Says whether the menu lacks this move so far. Two copies of a card make one move."""
    new = card != NONE
    for index in range(menu.count):
        new &= (menu.moves[index].kind != kind) | (menu.moves[index].card != card)
    return new


def _brings(state: Record, move: Record, amounts: Five) -> None:
    for token in range(TOKENS):
        move.gain[token] += min(amounts[token], state.supply[token])


def _costs(move: Record, price: Five) -> None:
    for resource in range(RESOURCES):
        move.pay[resource] = price[resource]
    move.pay_any = price[ANY]


def _picks_up(move: Record, token: int) -> None:
    move.gain[token] += token != NONE


# ---- walking


def _walks(state: Record, menu: Record) -> None:
    player = mover(state)
    is_last = state.trail[state.end].hikers == 2 * state.players - 1
    vacant, free_sites = 0 if is_last else _vacant(state), feasibility.free_sites(state)
    tents = _tents(state) & vacant >> player.hikers[0] << player.hikers[0]
    campsites = _open_campsites(state) if tents else 0
    for hiker in range(1 if player.hikers[0] == player.hikers[1] else 2):
        origin = player.hikers[hiker]
        if origin < state.end:
            nearest = origin + 1 - (player.has_tent & (origin > 0))
            targets = vacant >> nearest << nearest
            while targets:
                _landings(state, menu, origin, lowest_bit(targets), free_sites, campsites)
                targets &= targets - 1
            _walk(state, menu, Kind.WALK, origin, state.end)


def _vacant(state: Record) -> int:
    """Returns a bit for each site that has room for the mover, counting a shared one if their campfire is lit."""
    places = 0
    for place in range(1, LONGEST_TRAIL + 1):
        places |= (state.trail[place].hikers == 0) << place
    return (-1 if mover(state).campfire else places) & ((1 << state.end) - 1)


def _tents(state: Record) -> int:
    places = 0
    for place in range(1, LONGEST_TRAIL + 1):
        places |= state.trail[place].tent << place
    return places


def _open_campsites(state: Record) -> int:
    """Returns a bit for each campsite that the mover could use from a tent."""
    slots = 0
    for slot in range(CAMPSITES):
        slots |= (state.camp_room[slot] > 0 and feasibility.can_camp(state, state.campsites[slot])) << slot
    return slots


def _landings(state: Record, menu: Record, origin: int, target: int, free_sites: int, campsites: int) -> None:
    spot = state.trail[target]
    if free_sites >> spot.site & 1 or arrival.can_enter(state, target, origin):
        move = _walk(state, menu, Kind.WALK, origin, target)
        _picks_up(move, spot.weather)
        _brings(state, move, five(_YIELDS[spot.site]))
    campsites *= spot.tent
    while campsites:
        _describe_camp(state, _walk(state, menu, Kind.CAMP, origin, target), state.campsites[lowest_bit(campsites)])
        campsites &= campsites - 1


def _walk(state: Record, menu: Record, kind: int, origin: int, target: int) -> Record:
    move = _add(menu, kind, NONE)
    move.origin, move.target, move.steps, move.site = origin, target, target - origin, state.trail[target].site
    move.campfire = (target < state.end) & (state.trail[target].hikers > 0)
    return move


def _describe_camp(state: Record, move: Record, side: int) -> None:
    card = state.rules.campsites[side]
    move.card, move.points = side, card.kind == Campsite.PHOTO
    _costs(move, camp_price(state, mover(state), side))
    _brings(state, move, five(card.gain))
    if card.kind == Campsite.DRAIN_CANTEENS:
        for index in range(mover(state).canteen_count):
            move.gain[Token.WATER] += mover(state).filled[index]


# ---- at a site


def _held(state: Record) -> int:
    tokens = 0
    for token in range(TOKENS):
        tokens |= (mover(state).tokens[token] > 0) << token
    return tokens


def _tokens(menu: Record, kind: int, tokens: int) -> None:
    while tokens:
        move, token = _add(menu, kind, NONE), lowest_bit(tokens)
        tokens &= tokens - 1
        move.token, move.gain[token], move.pay[token] = token, kind == Kind.TAKE, kind != Kind.TAKE
        move.gain[Token.WILDLIFE] += kind == Kind.SWAP


def _vista(state: Record, menu: Record) -> None:
    if state.deck_sizes[Deck.CANTEENS] > 0:
        _add(menu, Kind.CANTEEN, TOP)
    if feasibility.can_photograph(state, purse_of(state), PHOTO_PRICE):
        _photo(state, menu, PHOTO_PRICE).camera = not mover(state).has_camera


def _photo(state: Record, menu: Record, usual_price: int) -> Record:
    move = _add(menu, Kind.PHOTO, NONE)
    move.points, move.pay_any = 1, photo_price(mover(state), usual_price)[ANY]
    return move


def _copies(state: Record, menu: Record) -> None:
    for place in range(1, state.end):
        for token in (Token.WATER, Token.WILDLIFE):
            if feasibility.can_copy(state, place, purse_of(state), supply_of(state), token, NONE):
                move = _add(menu, Kind.COPY, NONE)
                move.target, move.site, move.token, move.pay[token] = place, state.trail[place].site, token, 1
                for kind in range(TOKENS if move.site < Site.VISTA else 0):
                    move.gain[kind] = min(YIELDS[move.site][kind], state.supply[kind] + (kind == token))


def _yields(state: Record, menu: Record, site: int) -> None:
    _brings(state, _add(menu, Kind.YIELD, NONE), YIELDS[site])
    for gear in mover(state).gear[: mover(state).gear_count]:
        card = state.rules.gear[gear]
        if card.kind == Gear.SITE_REPLACE and card.site == site and _is_new(menu, Kind.YIELD, gear):
            _brings(state, _add(menu, Kind.YIELD, gear), five(card.tokens))
    for index in range(menu.count):
        menu.moves[index].site = site


def _trades(state: Record, menu: Record, is_second: bool) -> None:
    outlook, trades_again = arrival.present_outlook(state), state.rules.lodge == Lodge.TWICE and not is_second
    for first in range(RESOURCES):
        for second in range(NONE, first + 1):
            if arrival.can_give(state, outlook, first, second, trades_again):
                move = _add(menu, Kind.GIVE, NONE)
                move.pay[first] += 1
                move.pay[second] += second != NONE
    if is_second and arrival.is_ready(state, outlook):
        _add(menu, Kind.DONE, NONE)


def _takings(state: Record, menu: Record, task: Record) -> None:
    outlook, trades_again = arrival.present_outlook(state), state.tasks[state.task_count - 2].step == Step.GIVE_AGAIN
    _tokens(menu, Kind.TAKE, arrival.takeable_tokens(state, outlook, task.card, task.count, trades_again))


@seldom
def _first_fills(state: Record, menu: Record, site: int) -> None:
    player, outlook = mover(state), arrival.outlook_for(state, site, NONE)
    for index in range(player.canteen_count if state.fresh_water else 0):
        if arrival.can_fill(state, outlook, index):
            _fill(state, menu, Kind.FILL, player.canteens[index])


def _fill(state: Record, menu: Record, kind: int, canteen: int) -> None:
    if _is_new(menu, kind, canteen):
        move = _add(menu, kind, canteen)
        move.pay[Token.WATER] = kind == Kind.FILL
        _brings(state, move, five(state.rules.canteens[canteen].gain))


# ---- cards


def _visits(state: Record, menu: Record) -> None:
    player, purse = mover(state), purse_of(state)
    for index in range(DISPLAY + player.reserved_count):
        park = feasibility.open_park(state, player, index)
        if park != NONE and park_shortfall(state, player, purse, park) == 0:
            move = _add(menu, Kind.VISIT, park)
            move.points = state.rules.parks[park].points
            _costs(move, park_price(state, player, park))
            _picks_up(move, token_on(state, park))


def _reservations(state: Record, menu: Record, takes_marker: bool) -> None:
    outlook = arrival.present_outlook(state)
    for slot in range(DISPLAY + 1):
        park = arrival.reservable_park(state, slot)
        if park != NONE and (outlook.site == NONE or arrival.can_reserve(state, outlook, park)):
            move = _add(menu, Kind.RESERVE, park)
            move.points = takes_marker and not mover(state).has_marker
            _picks_up(move, token_on(state, park))


def _purchases(state: Record, menu: Record, early: bool) -> None:
    player = mover(state)
    for gear in state.gear_display:
        if _is_new(menu, Kind.BUY, gear):
            price = gear_price(state, player, gear, early)
            if price <= player.tokens[Token.SUN] + player.tokens[Token.WILDLIFE]:
                _add(menu, Kind.BUY, gear).pay[Token.SUN] = price


def _card_swaps(state: Record, menu: Record, task: Record) -> None:
    player = mover(state)
    if task.step == Step.DROP_YEAR or task.step == Step.DROP_CARD:
        _each_card(menu, Kind.DROP_YEAR, state.year_hands[state.mover, task.count : player.year_count])
        if task.step == Step.DROP_CARD:
            _each_card(menu, Kind.DROP_GEAR, player.gear[: player.gear_count])
        return
    for gear in state.gear_display:
        if _is_new(menu, Kind.TAKE_GEAR, gear):
            _add(menu, Kind.TAKE_GEAR, gear)
    if state.deck_sizes[Deck.GEAR] > 0:
        _add(menu, Kind.TAKE_GEAR, TOP)
    if task.step == Step.TAKE_CARD and state.deck_sizes[Deck.YEARS] > 0:
        _add(menu, Kind.TAKE_YEAR, TOP)


def _each_card(menu: Record, kind: int, cards: np.ndarray) -> None:
    for card in cards:
        if _is_new(menu, kind, card):
            _add(menu, kind, card)


# ---- what may be declined


def _optional(state: Record, menu: Record, task: Record) -> None:
    if feasibility.can_accept(state, task):
        if task.step == Step.INSTANT:
            _instant(state, menu, task.card)
        elif task.step == Step.PARK_PASS:
            _visits(state, menu)
        elif task.step == Step.CAMP_AGAIN:
            _describe_camp(state, _add(menu, Kind.CAMPSITE, NONE), task.card)
        else:
            _photo(state, menu, PHOTO_PRICE if task.step == Step.SPARE_PHOTO else state.lens_price)
    player = mover(state)
    for kind in (Kind.FILL, Kind.BOTTLE):
        for index in range(player.canteen_count):
            if feasibility.can_fill(state, index, kind == Kind.BOTTLE):
                _fill(state, menu, kind, player.canteens[index])
    _add(menu, Kind.DONE, NONE)


@seldom
def _instant(state: Record, menu: Record, park: int) -> None:
    card = state.rules.parks[park]
    if card.instant == Instant.PARK_ACTION:
        _visits(state, menu)
        _reservations(state, menu, False)
    elif card.instant == Instant.CAMP:
        for side in state.campsites:
            if feasibility.can_camp(state, side):
                _describe_camp(state, _add(menu, Kind.CAMPSITE, NONE), side)
    else:
        move = _add(menu, Kind.INSTANT, park)
        move.camera = card.instant == Instant.TAKE_CAMERA
        if card.instant == Instant.GAIN:
            move.gain[card.token] = min(card.amount, state.supply[card.token])
        elif card.instant == Instant.PHOTO:
            move.points = 1
            _costs(move, instant_price(state, mover(state), park))
