"""What things cost, and whether a purse can pay. These work on a state or on a view."""

import numpy as np

from boardsim.games.parks.enums import ANY, NONE, Campsite, Season, Token
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Record, lanes

Five = tuple[int, int, int, int, int]
"""A purse (the four resources, then wildlife) or a price (the four resources, then `ANY`)."""
NOTHING = (0, 0, 0, 0, 0)
PHOTO_PRICE = 2


def five(amounts: np.ndarray) -> Five:
    return amounts[0] + 0, amounts[1] + 0, amounts[2] + 0, amounts[3] + 0, amounts[4] + 0  # the sum widens each


def plus(amounts: Five, kind: int, more: int) -> Five:
    """Returns the amounts with `more` of one kind, or unchanged if `kind` is NONE."""
    a, b, c, d, e = amounts
    return (
        a + more * (kind == 0),
        b + more * (kind == 1),
        c + more * (kind == 2),
        d + more * (kind == 3),
        e + more * (kind == 4),
    )


def substitution(token: int, icon: int) -> int:
    """Returns the bit that lets sun or water pay for a forest or a mountain."""
    return 1 << (4 * token + icon)


def substitutes_for(substitutes: int, icon: int) -> int:
    """Returns a bit for each token that may pay for `icon`."""
    by_sun, by_water = substitutes & substitution(Token.SUN, icon), substitutes & substitution(Token.WATER, icon)
    return (by_sun != 0) << Token.SUN | (by_water != 0) << Token.WATER


def shortfall(purse: Five, price: Five, substitutes: int, wildlife_worth: int) -> int:
    """Returns how many more tokens `purse` needs to pay `price`. A price in `lanes` stands for several at once."""
    sun, water = purse[Token.SUN] - price[Token.SUN], purse[Token.WATER] - price[Token.WATER]
    forest, mountain = purse[Token.FOREST] - price[Token.FOREST], purse[Token.MOUNTAIN] - price[Token.MOUNTAIN]
    no_forest, no_mountain = _lack(forest), _lack(mountain)
    land = no_forest + no_mountain
    if substitutes:
        # Hall's theorem: what stays unpaid is the worst gap of forests alone, mountains alone, or both together.
        spare_sun, spare_water = _spare(sun), _spare(water)
        sun_f, sun_m = substitutes >> Token.FOREST & 1, substitutes >> Token.MOUNTAIN & 1
        water_f, water_m = substitutes >> (4 + Token.FOREST) & 1, substitutes >> (4 + Token.MOUNTAIN) & 1
        both = land - spare_sun * (sun_f | sun_m) - spare_water * (water_f | water_m)
        forests = no_forest - spare_sun * sun_f - spare_water * water_f
        mountains = no_mountain - spare_sun * sun_m - spare_water * water_m
        land = _spare(lanes.larger(both, lanes.larger(forests, mountains)))
    short = land + _lack(sun) + _lack(water)
    spare, wildlife = sun + water + forest + mountain + short, purse[Token.WILDLIFE] - short
    return _lack(wildlife) + _lack(spare + _spare(wildlife) * wildlife_worth - price[ANY])


def _spare(balance: int) -> int:
    return lanes.larger(balance, 0)


def _lack(balance: int) -> int:
    return lanes.larger(0 - balance, 0)


def wildlife_worth(state: Record) -> int:
    """Tokens of any kind that one wildlife pays for."""
    return 1 + (state.rules.nightfall & state.rules.wildlife_pays_two)


def can_pay(state: Record, purse: Five, price: Five) -> bool:
    return shortfall(purse, price, 0, wildlife_worth(state)) == 0


def this_season(state: Record) -> Record:
    return state.rules.seasons[state.season_cards[state.season - 1]]


def park_price(state: Record, player: Record, park: int) -> Five:
    cost = state.rules.parks[park].cost
    return (
        max(cost[0] - player.park_discount[0] - state.park_discount[0], 0),
        max(cost[1] - player.park_discount[1] - state.park_discount[1], 0),
        max(cost[2] - player.park_discount[2] - state.park_discount[2], 0),
        max(cost[3] - player.park_discount[3] - state.park_discount[3], 0),
        cost[ANY] + 0,
    )


def token_on(state: Record, park: int) -> int:
    """Returns the season's token on a displayed park, or NONE."""
    token = NONE
    for slot in range(DISPLAY):
        token = state.park_tokens[slot] if state.park_display[slot] == park else token
    return token


def park_shortfall(state: Record, player: Record, purse: Five, park: int) -> int:
    purse = plus(purse, token_on(state, park), 1)
    return shortfall(purse, park_price(state, player, park), player.substitutes, wildlife_worth(state))


def gear_price(state: Record, player: Record, gear: int, early: bool) -> int:
    discount = player.gear_discount + (this_season(state).kind == Season.GEAR_DISCOUNT) + early
    return max(state.rules.gear[gear].cost - discount, 0)


def photo_price(player: Record, usual: int) -> Five:
    return 0, 0, 0, 0, max(usual - player.has_camera, 1)


def named_photo_price(player: Record, named: Five) -> Five:
    """Returns a photo's price at a campsite or by an instant, where the camera's holder pays any one token instead."""
    return plus(NOTHING, ANY, min(sum(named), 1)) if player.has_camera else named


def instant_price(state: Record, player: Record, park: int) -> Five:
    """Returns the price of a park's instant that is a photo."""
    return named_photo_price(player, plus(NOTHING, state.rules.parks[park].token, 1))


def camp_price(state: Record, player: Record, side: int) -> Five:
    card = state.rules.campsites[side]
    return named_photo_price(player, five(card.pay)) if card.kind == Campsite.PHOTO else five(card.pay)
