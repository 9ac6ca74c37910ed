"""What a player at the table can see or count. Playbooks use these by name, and Python strategies call them."""

from enum import IntEnum

from boardsim.games.parks.enums import NONE, Campsite, CardKind, Kind, Metric, Site, Token
from boardsim.games.parks.players import helpers
from boardsim.games.parks.players.helpers import arrivals_left as arrivals_left
from boardsim.games.parks.players.turn_gains import (
    Counts as Counts,
    canteen_uses as canteen_uses,
    canteens_filled as canteens_filled,
    draws_year_card as draws_year_card,
    drops_twin as drops_twin,
    forest_change as forest_change,
    has_instant as has_instant,
    lacking_for_park as lacking_for_park,
    mountain_change as mountain_change,
    park_in_reach as park_in_reach,
    points_in_reach as points_in_reach,
    seasons_left as seasons_left,
    site_action as site_action,
    sun_change as sun_change,
    tokens_over as tokens_over,
    water_change as water_change,
    wildlife_change as wildlife_change,
    year_card_dropped as year_card_dropped,
    year_cards_served as year_cards_served,
    year_points_lost as year_points_lost,
)
from boardsim.games.parks.players.valuation import contribution
from boardsim.games.parks.records import Move, Player, View
from boardsim.games.parks.rules import feasibility, prices
from boardsim.games.parks.rules.prices import Five, five
from boardsim.games.parks.state import DISPLAY

NO_PARK = 99  # tokens lacking, when there is no park to visit


def sun(view: View) -> int:
    """Sun that you hold."""
    return view.me.tokens[Token.SUN]


def water(view: View) -> int:
    """Water that you hold."""
    return view.me.tokens[Token.WATER]


def forest(view: View) -> int:
    """Forest that you hold."""
    return view.me.tokens[Token.FOREST]


def mountain(view: View) -> int:
    """Mountain that you hold."""
    return view.me.tokens[Token.MOUNTAIN]


def wildlife(view: View) -> int:
    """Wildlife that you hold."""
    return view.me.tokens[Token.WILDLIFE]


def tokens_held(view: View) -> int:
    """All the tokens that you hold."""
    return sum(five(view.me.tokens))


def tokens_lacking(view: View) -> int:
    """Tokens that you lack for the nearest park, on display or reserved. 0 if you can pay for one."""
    return _least_shortfall(view, five(view.me.tokens))


def _least_shortfall(view: View, purse: Five) -> int:
    least = NO_PARK
    for index in range(DISPLAY + view.me.reserved_count):
        park = feasibility.open_park(view, view.me, index)
        if park != NONE:
            least = min(least, prices.park_shortfall(view, view.me, purse, park))
    return least


def empty_canteens(view: View) -> int:
    """Canteens that you could still fill this season."""
    empty = 0
    for index in range(view.me.canteen_count):
        if not view.me.filled[index]:
            empty += 1
    return empty


def hikers_walking(view: View) -> int:
    """Rivals' hikers that have not reached the trail end."""
    mine = helpers.hikers_on_the_way(view, view.me)
    return 2 * view.players - view.trail[view.end].hikers - mine


def hikers_apart(view: View) -> bool:
    """Both of your hikers are on their way, at different places."""
    return view.me.hikers[0] < view.me.hikers[1] < view.end


def lead(view: View) -> int:
    """Points from parks and photos by which you are ahead of the best rival. Negative when you are behind."""
    best = 0
    for seat in range(view.players):
        if seat != view.seat - 1:
            best = max(best, view.seats[seat].park_points + view.seats[seat].photos)
    return view.me.park_points + view.me.photos - best


# ---- moves


def sun_gained(view: View, move: Move) -> int:
    """Sun that it brings for certain."""
    return move.gain[Token.SUN]


def water_gained(view: View, move: Move) -> int:
    """Water that it brings for certain."""
    return move.gain[Token.WATER]


def forest_gained(view: View, move: Move) -> int:
    """Forest that it brings for certain."""
    return move.gain[Token.FOREST]


def mountain_gained(view: View, move: Move) -> int:
    """Mountain that it brings for certain."""
    return move.gain[Token.MOUNTAIN]


def wildlife_gained(view: View, move: Move) -> int:
    """Wildlife that it brings for certain."""
    return move.gain[Token.WILDLIFE]


def tokens_gained(view: View, move: Move) -> int:
    """All the tokens that it brings for certain."""
    return sum(five(move.gain))


def tokens_paid(view: View, move: Move) -> int:
    """All the tokens that it costs you, after discounts."""
    return sum(five(move.pay)) + move.pay_any


def tokens_lacking_after(view: View, move: Move) -> int:
    """`tokens_lacking`, once you have the tokens that it gains and have lost those that it names."""
    return _least_shortfall(view, helpers.purse_after(view, move))


def tokens_nearer(view: View, move: Move) -> int:
    """How many fewer tokens you lack for your nearest park after it. 0 for a visit."""
    return 0 if move.kind == Kind.VISIT else tokens_lacking(view) - tokens_lacking_after(view, move)


def walks(view: View, move: Move) -> bool:
    """It moves a hiker: to a site, a tent or the trail end."""
    return move.kind == Kind.WALK or move.kind == Kind.CAMP


def front_hiker(view: View, move: Move) -> bool:
    """It moves the hiker that is ahead of your other one."""
    return walks(view, move) and move.origin > view.me.hikers[0]


def rear_hiker(view: View, move: Move) -> bool:
    """It moves the hiker that is behind your other one."""
    return walks(view, move) and move.origin < view.me.hikers[1]


def sites_skipped(view: View, move: Move) -> int:
    """Sites that the hiker passes by, whether or not they are free."""
    return max(move.steps - 1, 0)


def takes_marker(view: View, move: Move) -> bool:
    """It is a reservation that wins you the first-player marker."""
    return move.kind == Kind.RESERVE and move.points > 0


# ---- a move's card


def card_kind(view: View, move: Move) -> int:
    """A `CardKind`: which sort of card it is about, or -1."""
    kind = move.kind
    if kind == Kind.VISIT or kind == Kind.RESERVE or kind == Kind.INSTANT:
        return CardKind.PARK
    if kind == Kind.BUY or kind == Kind.DROP_GEAR or kind == Kind.TAKE_GEAR or (kind == Kind.YIELD and move.card >= 0):
        return CardKind.GEAR
    if kind == Kind.FILL or kind == Kind.BOTTLE or kind == Kind.CANTEEN:
        return CardKind.CANTEEN
    if kind == Kind.DROP_YEAR or kind == Kind.TAKE_YEAR:
        return CardKind.YEAR
    return CardKind.CAMPSITE if kind == Kind.CAMP or kind == Kind.CAMPSITE else NONE


def card(view: View, move: Move) -> int:
    """Which `Card` it is about, in whatever row the tables have it. -1 for none, and -2 for a deck's top."""
    kind = card_kind(view, move)
    if move.card < 0:
        return move.card
    if kind == CardKind.PARK:
        return view.rules.parks[move.card].code
    if kind == CardKind.GEAR:
        return view.rules.gear[move.card].code
    if kind == CardKind.CANTEEN:
        return view.rules.canteens[move.card].code
    if kind == CardKind.YEAR:
        return view.rules.years[move.card].code
    return view.rules.campsites[move.card].code


def _is_about(view: View, move: Move, kind: int) -> bool:
    return move.card >= 0 and card_kind(view, move) == kind


def card_price(view: View, move: Move) -> int:
    """The printed price of its park or gear, in tokens. 0 for other moves."""
    if _is_about(view, move, CardKind.PARK):
        return sum(five(view.rules.parks[move.card].cost))
    return view.rules.gear[move.card].cost if _is_about(view, move, CardKind.GEAR) else 0


def card_points(view: View, move: Move) -> int:
    """The points of its park. 0 for other moves."""
    return view.rules.parks[move.card].points if _is_about(view, move, CardKind.PARK) else 0


def gear_kind(view: View, move: Move) -> int:
    """A `Gear`: what its gear does, or -1."""
    return view.rules.gear[move.card].kind if _is_about(view, move, CardKind.GEAR) else NONE


def gear_gained(view: View, move: Move) -> int:
    """A `Gear`: what the displayed gear that it buys or takes does, or -1."""
    return gear_kind(view, move) if move.kind == Kind.BUY or move.kind == Kind.TAKE_GEAR else NONE


def serves_year(view: View, move: Move) -> bool:
    """Its park, gear or photo counts toward one of your year cards."""
    is_photo = move.points > 0 and (move.kind == Kind.INSTANT or card_kind(view, move) != CardKind.PARK)
    for index in range(view.me.year_count):
        year = view.rules.years[view.years[index]]
        if is_photo:
            serves = year.metric == Metric.PHOTOS or year.metric == Metric.ICONS_AND_PHOTOS
        elif move.kind == Kind.VISIT or move.kind == Kind.RESERVE:
            serves = move.card >= 0 and contribution(view.rules.parks[move.card], year) > 0
        else:
            serves = (move.kind == Kind.BUY or move.kind == Kind.TAKE_GEAR) and year.metric == Metric.PRINTED_GEAR_COST
        if serves:
            return True
    return False


def year_kept(view: View, move: Move) -> int:
    """The `Card` that you keep by dropping the other of two year cards. -1 for other moves."""
    if move.kind != Kind.DROP_YEAR or view.me.year_count != 2:
        return NONE
    kept = view.years[1] if view.years[0] == move.card else view.years[0]
    return view.rules.years[kept].code


class Camp(IntEnum):
    """What a campsite is for."""

    YEAR_CARDS = Campsite.YEAR_DRAW
    TOKENS = Campsite.TRADE
    PHOTOS = Campsite.PHOTO
    CANTEEN = Campsite.CANTEEN_AND_WATER
    WATER_BACK = Campsite.DRAIN_CANTEENS
    CARD_SWAP = Campsite.SWAP_CARD
    FREE_GEAR = Campsite.GEAR_REFRESH
    RESERVATION = Campsite.RESERVE_RELIGHT
    WILDLIFE_TRADE = len(Campsite)


_WILDLIFE_TRADE = int(Camp.WILDLIFE_TRADE)


def campsite(view: View, move: Move) -> int:
    """A `Camp`: what its campsite is for, or -1."""
    if not _is_about(view, move, CardKind.CAMPSITE):
        return NONE
    side = view.rules.campsites[move.card]
    is_for_wildlife = side.kind == Campsite.TRADE and side.gain[Token.WILDLIFE] > 0
    return _WILDLIFE_TRADE if is_for_wildlife else side.kind


# ---- rivals


def _can_pay(view: View, player: Player, purse: Five, park: int) -> bool:
    return park != NONE and prices.park_shortfall(view, player, purse, park) == 0


def _rival_can_pay(view: View, park: int) -> bool:
    found = False
    for seat in range(view.players):
        rival = view.seats[seat]
        if seat != view.seat - 1 and rival.hikers[0] < view.end:
            found |= _can_pay(view, rival, five(rival.tokens), park)
    return found


def in_a_race(view: View) -> bool:
    """You can pay for a displayed park, and so can a rival who still has a hiker on the way."""
    found = False
    for park in view.park_display:
        found |= _can_pay(view, view.me, five(view.me.tokens), park) and _rival_can_pay(view, park)
    return found


def contested(view: View, move: Move) -> bool:
    """It is about a displayed park that a rival with a hiker on the way can pay for."""
    found = False
    for park in view.park_display:
        found |= _is_about(view, move, CardKind.PARK) and park == move.card and _rival_can_pay(view, park)
    return found


def blocks(view: View, move: Move) -> bool:
    """It takes an empty site ahead of a rival, whose tokens are the last that the rival lacks for a park."""
    if move.kind != Kind.WALK or move.site == Site.END or view.trail[move.target].hikers:
        return False
    gain = move.gain
    found = False
    for seat in range(view.players):
        rival = view.seats[seat]
        if seat != view.seat - 1 and rival.hikers[0] < move.target:
            held = five(rival.tokens)
            more = held[0] + gain[0], held[1] + gain[1], held[2] + gain[2], held[3] + gain[3], held[4] + gain[4]
            for index in range(DISPLAY + rival.reserved_count):
                park = feasibility.open_park(view, rival, index)
                found |= _can_pay(view, rival, more, park) and not _can_pay(view, rival, held, park)
    return found
