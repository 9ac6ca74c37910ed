"""Says whether the mover could carry something out. Only such moves are offered, so no step leads to a dead end.

A check that takes a `purse` and a `supply` may be about a later moment of the turn. Pass both as they will be then.
"""

from boardsim.games.parks.enums import (
    ANY,
    NONE,
    RESOURCES,
    TOKENS,
    Campsite,
    Canteen,
    Deck,
    Instant,
    Lodge,
    Site,
    Step,
    Token,
)
from boardsim.games.parks.records import Player, State, Task, View
from boardsim.games.parks.rules.prices import (
    NOTHING,
    PHOTO_PRICE,
    Five,
    camp_price,
    can_pay,
    five,
    gear_price,
    instant_price,
    park_shortfall,
    photo_price,
    plus,
    shortfall,
    substitutes_for,
    wildlife_worth,
)
from boardsim.games.parks.rules.transfers import count_of, mover
from boardsim.games.parks.state import CAMPSITES, DISPLAY
from boardsim.kit import lowest_bit, seldom

# Sun, water, forest, mountain and wildlife from each Site up to the Waterfall.
YIELDS = ((0, 0, 1, 0, 0), (0, 0, 0, 1, 0), (2, 0, 0, 0, 0), (0, 2, 0, 0, 0), (1, 1, 0, 0, 0))
_ONE_OF_EVERY_RESOURCE = (1, 1, 1, 1, 0)


def purse_of(state: State) -> Five:
    return five(mover(state).tokens)


def supply_of(state: State) -> Five:
    return five(state.supply)


def any_left(supply: Five, amounts: Five) -> bool:
    """Says whether the supply has a token of any kind that `amounts` asks for."""
    found = False
    for token in range(TOKENS):
        found |= (amounts[token] > 0) & (supply[token] > 0)
    return found


def kinds_in(amounts: Five) -> int:
    """Returns a bit for each kind of which there is at least one."""
    kinds = 0
    for kind in range(TOKENS):
        if amounts[kind] > 0:
            kinds |= 1 << kind
    return kinds


# ---- sites


def can_act(state: State, site: int, purse: Five, supply: Five) -> bool:
    """Says whether a purse can take the action of a site other than the River."""
    if site < Site.VISTA:
        return any_left(supply, YIELDS[site])
    if site == Site.VISTA:
        return state.deck_sizes[Deck.CANTEENS] > 0 or can_photograph(state, purse, PHOTO_PRICE)
    if site == Site.WILDLIFE:
        return can_swap(purse, supply)
    if site == Site.LODGE:
        return can_trade(state, purse, supply)
    return can_reserve(state) or can_visit(state, purse) or can_buy(state, purse)


def free_sites(state: State) -> int:
    """Returns a bit for each basic site whose action even an empty purse can take. As a rule that is all of them."""
    sites = 0
    for site in range(Site.WILDLIFE):
        if can_act(state, site, NOTHING, supply_of(state)):
            sites |= 1 << site
    return sites


def can_copy(state: State, place: int, purse: Five, supply: Five, token: int, left: int) -> bool:
    """Says whether the River can copy the site at `place`, for one `token`. Only a site with a hiker can be copied.

    `left` is the place that the mover's hiker is about to leave, and so does not count on, or NONE.
    """
    spot = state.trail[place]
    hikers = spot.hikers - 1 if place == left else spot.hikers
    if purse[token] == 0 or spot.site == Site.RIVER or hikers == 0:
        return False
    return can_act(state, spot.site, plus(purse, token, -1), plus(supply, token, 1))


def can_photograph(state: State, purse: Five, usual_price: int) -> bool:
    return state.photos_left > 0 and can_pay(state, purse, photo_price(mover(state), usual_price))


def can_swap(purse: Five, supply: Five) -> bool:
    """Says whether some other token can be swapped for a wildlife."""
    return sum(purse) > purse[Token.WILDLIFE] and supply[Token.WILDLIFE] > 0


def can_give(state: State, purse: Five, supply: Five, first: int, second: int) -> bool:
    """Says whether tokens can be paid into a Lodge trade. `second` is NONE for a single token."""
    if second == NONE:
        is_payable = state.rules.lodge != Lodge.TWO and purse[first] > 0
    else:
        needed = 2 if first == second else 1
        is_payable = state.rules.lodge != Lodge.TWICE and purse[second] > 0 and purse[first] >= needed
    # What comes out of a trade must be of another kind than what went in.
    return is_payable and any_left(supply, plus(plus(_ONE_OF_EVERY_RESOURCE, first, -1), second, -1))


@seldom
def can_trade(state: State, purse: Five, supply: Five) -> bool:
    for first in range(RESOURCES):
        for second in range(NONE, first + 1):
            if can_give(state, purse, supply, first, second):
                return True
    return False


# ---- parks and gear


def can_reserve(state: State) -> bool:
    return (
        max(state.park_display[0], state.park_display[1], state.park_display[2]) != NONE
        or state.deck_sizes[Deck.PARKS] > 0
    )


def open_park(view: View, player: Player, index: int) -> int:
    """Returns one of the parks that a player may visit: first the displayed ones, then their reserved ones.

    A gap in the display is NONE.
    """
    return view.park_display[index] if index < DISPLAY else player.reserved[index - DISPLAY]


@seldom
def can_visit(state: State, purse: Five) -> bool:
    player = mover(state)
    for index in range(DISPLAY + player.reserved_count):
        park = open_park(state, player, index)
        if park != NONE and park_shortfall(state, player, purse, park) == 0:
            return True
    return False


@seldom
def can_buy(state: State, purse: Five) -> bool:
    budget = purse[Token.SUN] + purse[Token.WILDLIFE]
    for gear in state.gear_display:
        if gear != NONE and gear_price(state, mover(state), gear, early=False) <= budget:
            return True
    return False


def any_gear_left(state: State) -> bool:
    return (
        max(state.gear_display[0], state.gear_display[1], state.gear_display[2]) != NONE
        or state.deck_sizes[Deck.GEAR] > 0
    )


# ---- campsites, canteens and instants


def can_camp(state: State, side: int) -> bool:
    if side == NONE:
        return False
    card = state.rules.campsites[side]
    player = mover(state)
    purse = purse_of(state)
    if card.gain[Token.WILDLIFE]:  # wildlife cannot pay for wildlife
        purse = plus(purse, Token.WILDLIFE, -purse[Token.WILDLIFE])
    if not can_pay(state, purse, camp_price(state, player, side)):
        return False
    if card.kind == Campsite.PHOTO:
        return state.photos_left > 0
    if card.kind == Campsite.YEAR_DRAW:
        return state.deck_sizes[Deck.YEARS] > 0
    if card.kind == Campsite.SWAP_CARD:
        return player.gear_count + player.year_count > 0
    if card.kind == Campsite.GEAR_REFRESH:
        return any_gear_left(state)
    if any_left(supply_of(state), five(card.gain)):
        return True
    if card.kind == Campsite.CANTEEN_AND_WATER:
        return state.deck_sizes[Deck.CANTEENS] > 0
    if card.kind == Campsite.DRAIN_CANTEENS:
        return count_of(player.filled, 1) > 0
    return card.kind == Campsite.RESERVE_RELIGHT and (can_reserve(state) or not player.campfire)


def can_fill(state: State, index: int, *, by_bottle: bool) -> bool:
    """Says whether the mover can fill their canteen at `index`, with fresh water or by a Water Bottle."""
    player = mover(state)
    water = min(state.bottles, state.supply[Token.WATER]) if by_bottle else state.fresh_water
    if water == 0 or player.filled[index]:
        return False
    kind = state.rules.canteens[player.canteens[index]].kind
    purse, supply = purse_of(state), supply_of(state)
    # The water on the canteen can be neither given nor taken in its trade.
    if by_bottle:
        supply = plus(supply, Token.WATER, -1)
    else:
        purse = plus(purse, Token.WATER, -1)
    if kind == Canteen.EXCHANGE:
        return can_trade(state, purse, supply)
    return kind == Canteen.GAIN or can_reserve(state) or can_swap(purse, supply)


def can_fill_any(state: State, *, by_bottle: bool) -> bool:
    if state.fresh_water + state.bottles == 0:
        return False
    found = False
    for index in range(mover(state).canteen_count):
        found = found or can_fill(state, index, by_bottle=by_bottle)
    return found


@seldom
def can_use_instant(state: State, park: int) -> bool:
    card = state.rules.parks[park]
    if card.instant == Instant.GAIN:
        return state.supply[card.token] > 0
    if card.instant == Instant.PHOTO:
        return state.photos_left > 0 and can_pay(state, purse_of(state), instant_price(state, mover(state), park))
    if card.instant == Instant.PARK_ACTION:
        return can_reserve(state) or can_visit(state, purse_of(state))
    if card.instant == Instant.CAMP:
        found = False
        for slot in range(CAMPSITES):
            found = found or can_camp(state, state.campsites[slot])
        return found
    if card.instant == Instant.TAKE_CAMERA:
        return not mover(state).has_camera
    if card.instant == Instant.DRAW_YEAR_CARD:
        return state.deck_sizes[Deck.YEARS] > 0
    return state.deck_sizes[Deck.GEAR] > 0


# ---- paying, one token at a time: named icons first, then those of any kind


def next_icon(state: State) -> int:
    """Returns the icon to pay next, or NONE once all are paid."""
    icons = kinds_in(five(state.owed))
    return lowest_bit(icons) if icons else NONE


def covered_by(state: State, token: int, icon: int) -> int:
    """Returns how many of the owed icons one token pays for."""
    if icon == ANY and token == Token.WILDLIFE:
        return min(wildlife_worth(state), state.owed[ANY])
    return 1


def _means_of_payment(state: State) -> tuple[Five, int]:
    """Returns the tokens and the substitutions that may go toward what is owed."""
    purchase = state.tasks[state.task_count - 2]
    purse = purse_of(state)
    if purchase.step == Step.GET_CAMP and state.rules.campsites[purchase.card].gain[Token.WILDLIFE]:
        purse = plus(purse, Token.WILDLIFE, -purse[Token.WILDLIFE])  # wildlife cannot pay for wildlife
    substitutes = mover(state).substitutes if purchase.step == Step.GET_PARK else 0
    return purse, substitutes


def can_pay_what_is_owed(state: State) -> bool:
    purse, substitutes = _means_of_payment(state)
    return shortfall(purse, five(state.owed), substitutes, wildlife_worth(state)) == 0


def payable_tokens(state: State) -> int:
    """Returns a bit for each token that can pay the next icon and leave the rest payable."""
    icon = next_icon(state)
    purse, substitutes = _means_of_payment(state)
    held = kinds_in(purse)
    # The whole price is known to be payable. Only a token that stands in for a named icon can spoil that, as the rest
    # of the price may need it.
    if icon == ANY:
        return held
    tokens = held & (1 << icon)
    rest = plus(five(state.owed), icon, -1)
    stand_ins = held & (1 << Token.WILDLIFE | substitutes_for(substitutes, icon))
    while stand_ins:
        token = lowest_bit(stand_ins)
        stand_ins &= stand_ins - 1
        if shortfall(plus(purse, token, -1), rest, substitutes, wildlife_worth(state)) == 0:
            tokens |= 1 << token
    return tokens


def takeable_tokens(supply: Five, given: int) -> int:
    """Returns a bit for each token that a Lodge trade can return, when `given` has a bit for each kind paid in."""
    return kinds_in(supply) & ~(given | 1 << Token.WILDLIFE)


def has_choice(state: State, task: Task) -> bool:
    """Says whether a step has something to decide, beyond declining it."""
    step = task.step
    purse = purse_of(state)
    if step == Step.DISCARD:
        return sum(purse) > state.rules.token_limit
    if step == Step.TAKE:
        return takeable_tokens(supply_of(state), task.card) != 0
    if step == Step.GIVE_AGAIN:
        return can_trade(state, purse, supply_of(state))
    if step == Step.RESERVE:
        return can_reserve(state)
    if step == Step.DROP_YEAR:
        return mover(state).year_count > task.count + 1
    if step < Step.INSTANT:  # the other steps that cannot be declined
        return True
    if step == Step.PARK_PASS and (state.pass_used or not mover(state).has_pass):
        return False
    if can_accept(state, task) or can_fill_any(state, by_bottle=False):
        return True
    return state.bottles > 0 and can_fill_any(state, by_bottle=True)


def can_accept(state: State, task: Task) -> bool:
    """Says whether the mover could take up what an optional step offers."""
    if task.step == Step.INSTANT:
        return can_use_instant(state, task.card)
    if task.step == Step.PARK_PASS:
        return can_visit(state, purse_of(state))
    if task.step == Step.CAMP_AGAIN:
        return can_camp(state, task.card)
    if task.step == Step.SPARE_PHOTO:
        return can_photograph(state, purse_of(state), PHOTO_PRICE)
    return state.lenses > 0 and can_photograph(state, purse_of(state), state.lens_price)
