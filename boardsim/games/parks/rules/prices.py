"""What things cost, and whether a purse, which is a player's tokens, can pay. These work on a state or on a view."""

import numpy as np

from boardsim.games.parks.enums import ANY, NONE, RESOURCES, Campsite, Season, Token
from boardsim.games.parks.records import Player, SeasonCard, View
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import lanes

Five = tuple[int, int, int, int, int]
"""A purse (the four resources, then wildlife) or a price (the four resources, then `ANY`)."""
NOTHING = (0, 0, 0, 0, 0)
PHOTO_PRICE = 2  # tokens of any kind, without the camera


def five(amounts: np.ndarray) -> Five:
    """Returns an array of five amounts as a tuple, which compiled code can copy and change at no cost."""
    return _wide(amounts[0]), _wide(amounts[1]), _wide(amounts[2]), _wide(amounts[3]), _wide(amounts[4])


def _wide(number: int) -> int:
    """Returns a small integer as a 64-bit one, the type of every `Five`. In numba, `int()` would leave it small."""
    return number + 0


def plus(amounts: Five, kind: int, more: int) -> Five:
    """Returns the amounts with `more` of one kind, or unchanged if `kind` is NONE."""
    # A tuple cannot be assigned to by index. Multiplying by the comparison adds to one place without a branch.
    return (
        amounts[0] + more * (kind == 0),
        amounts[1] + more * (kind == 1),
        amounts[2] + more * (kind == 2),
        amounts[3] + more * (kind == 3),
        amounts[4] + more * (kind == 4),
    )


def substitution(token: int, icon: int) -> int:
    """Returns the bit of a player's `substitutes` that lets sun or water pay for a forest or a mountain."""
    return 1 << (RESOURCES * token + icon)


def substitutes_for(substitutes: int, icon: int) -> int:
    """Returns a bit for each token that gear lets pay for `icon`."""
    return _may_pay(substitutes, Token.SUN, icon) << Token.SUN | _may_pay(substitutes, Token.WATER, icon) << Token.WATER


def _may_pay(substitutes: int, token: int, icon: int) -> int:
    """Returns 1 if `substitutes` lets `token` pay for `icon`, and else 0."""
    return substitutes >> (RESOURCES * token + icon) & 1


def shortfall(purse: Five, price: Five, substitutes: int, wildlife_worth: int) -> int:
    """Returns how many more tokens `purse` needs to pay `price`.

    It can also work on eight prices at once: each of the five amounts is then a vector of `kit.lanes`, and so is the
    result. That is why it uses only `+`, `-`, `*` and `lanes.larger` on the price, and never branches on it.
    """
    # What is left of each resource after paying its own icons. It is negative where there are too few.
    sun = purse[Token.SUN] - price[Token.SUN]
    water = purse[Token.WATER] - price[Token.WATER]
    forest = purse[Token.FOREST] - price[Token.FOREST]
    mountain = purse[Token.MOUNTAIN] - price[Token.MOUNTAIN]

    unpaid_forest, unpaid_mountain = _lack(forest), _lack(mountain)
    unpaid_land = unpaid_forest + unpaid_mountain
    if substitutes:
        # Spare sun and water may pay for some of these. By Hall's theorem, what stays unpaid is the worst gap of the
        # forests alone, the mountains alone, or both together.
        spare_sun, spare_water = _spare(sun), _spare(water)
        sun_for_forest = _may_pay(substitutes, Token.SUN, Token.FOREST)
        sun_for_mountain = _may_pay(substitutes, Token.SUN, Token.MOUNTAIN)
        water_for_forest = _may_pay(substitutes, Token.WATER, Token.FOREST)
        water_for_mountain = _may_pay(substitutes, Token.WATER, Token.MOUNTAIN)
        sun_for_either = sun_for_forest | sun_for_mountain
        water_for_either = water_for_forest | water_for_mountain
        forests = unpaid_forest - spare_sun * sun_for_forest - spare_water * water_for_forest
        mountains = unpaid_mountain - spare_sun * sun_for_mountain - spare_water * water_for_mountain
        both = unpaid_land - spare_sun * sun_for_either - spare_water * water_for_either
        unpaid_land = _spare(lanes.larger(both, lanes.larger(forests, mountains)))

    # Wildlife pays for the named icons that are still unpaid. All that is left then goes toward those of any kind.
    unpaid = unpaid_land + _lack(sun) + _lack(water)
    resources_left = sun + water + forest + mountain + unpaid
    wildlife_left = purse[Token.WILDLIFE] - unpaid
    return _lack(wildlife_left) + _lack(resources_left + _spare(wildlife_left) * wildlife_worth - price[ANY])


def _spare(balance: int) -> int:
    """Returns how far a balance is above zero."""
    return lanes.larger(balance, 0)


def _lack(balance: int) -> int:
    """Returns how far a balance is below zero."""
    return lanes.larger(0 - balance, 0)  # lanes have no unary minus


def wildlife_worth(view: View) -> int:
    """Returns how many tokens of any kind one wildlife pays for."""
    return 2 if view.rules.nightfall & view.rules.wildlife_pays_two else 1


def can_pay(view: View, purse: Five, price: Five) -> bool:
    return shortfall(purse, price, 0, wildlife_worth(view)) == 0


def this_season(view: View) -> SeasonCard:
    return view.rules.seasons[view.season_cards[view.season - 1]]


def park_price(view: View, player: Player, park: int) -> Five:
    """Returns a park's price after the player's and the season's discounts."""
    cost = view.rules.parks[park].cost
    return (
        max(cost[0] - player.park_discount[0] - view.park_discount[0], 0),
        max(cost[1] - player.park_discount[1] - view.park_discount[1], 0),
        max(cost[2] - player.park_discount[2] - view.park_discount[2], 0),
        max(cost[3] - player.park_discount[3] - view.park_discount[3], 0),
        _wide(cost[ANY]),
    )


def token_on(view: View, park: int) -> int:
    """Returns the season's token on a displayed park, or NONE."""
    token = NONE
    for slot in range(DISPLAY):
        if view.park_display[slot] == park:
            token = view.park_tokens[slot]
    return token


def park_shortfall(view: View, player: Player, purse: Five, park: int) -> int:
    """Returns how many more tokens a purse needs for a park. The season's token on the park can help to pay."""
    purse = plus(purse, token_on(view, park), 1)
    return shortfall(purse, park_price(view, player, park), player.substitutes, wildlife_worth(view))


def gear_price(view: View, player: Player, gear: int, *, early: bool) -> int:
    """Returns the sun that gear costs. An `early` buyer, one of a season's first at the trail end, pays one less."""
    discount = player.gear_discount
    if this_season(view).kind == Season.GEAR_DISCOUNT:
        discount += 1
    if early:
        discount += 1
    return max(view.rules.gear[gear].cost - discount, 0)


def photo_price(player: Player, usual: int) -> Five:
    """Returns a photo's price in tokens of any kind. The camera takes one off, but never makes it free."""
    count = usual - 1 if player.has_camera else usual
    return 0, 0, 0, 0, max(count, 1)


def named_photo_price(player: Player, named: Five) -> Five:
    """Returns a photo's price at a campsite or by an instant, where the camera's holder pays any one token instead."""
    return plus(NOTHING, ANY, min(sum(named), 1)) if player.has_camera else named


def instant_price(view: View, player: Player, park: int) -> Five:
    """Returns the price of a park's instant that is a photo."""
    return named_photo_price(player, plus(NOTHING, view.rules.parks[park].token, 1))


def camp_price(view: View, player: Player, side: int) -> Five:
    card = view.rules.campsites[side]
    return named_photo_price(player, five(card.pay)) if card.kind == Campsite.PHOTO else five(card.pay)
