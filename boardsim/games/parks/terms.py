"""What a player at the table can see or count. Playbooks use these by name, and Python strategies call them."""

from enum import IntEnum

from boardsim.games.parks.enums import NONE, Campsite, CardKind, Gear, Kind, Metric, Site, Step, Token
from boardsim.games.parks.players import helpers
from boardsim.games.parks.players.helpers import arrivals_left
from boardsim.games.parks.players.turn_gains import (
    Counts,
    canteen_uses,
    canteens_filled,
    draws_year_card,
    drops_twin,
    forest_change,
    has_instant,
    lacking_for_park,
    mountain_change,
    park_in_reach,
    points_in_reach,
    seasons_left,
    site_action,
    sun_change,
    tokens_over,
    water_change,
    wildlife_change,
    year_card_dropped,
    year_cards_served,
    year_points_lost,
)
from boardsim.games.parks.players.valuation import contribution
from boardsim.games.parks.rules import feasibility, prices
from boardsim.games.parks.rules.prices import Five, five
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Decision, Price, Record, Term

NO_PARK = 99  # tokens lacking, when there is no park to visit


def sun(view: Record) -> int:
    """Sun that you hold."""
    return view.me.tokens[Token.SUN]


def water(view: Record) -> int:
    """Water that you hold."""
    return view.me.tokens[Token.WATER]


def forest(view: Record) -> int:
    """Forest that you hold."""
    return view.me.tokens[Token.FOREST]


def mountain(view: Record) -> int:
    """Mountain that you hold."""
    return view.me.tokens[Token.MOUNTAIN]


def wildlife(view: Record) -> int:
    """Wildlife that you hold."""
    return view.me.tokens[Token.WILDLIFE]


def tokens_held(view: Record) -> int:
    """All the tokens that you hold."""
    return sum(five(view.me.tokens))


def tokens_lacking(view: Record) -> int:
    """Tokens that you lack for the nearest park, on display or reserved. 0 if you can pay for one."""
    return _least_shortfall(view, five(view.me.tokens))


def _least_shortfall(view: Record, purse: Five) -> int:
    least = NO_PARK
    for index in range(DISPLAY + view.me.reserved_count):
        park = feasibility.open_park(view, view.me, index)
        if park != NONE:
            least = min(least, prices.park_shortfall(view, view.me, purse, park))
    return least


def empty_canteens(view: Record) -> int:
    """Canteens that you could still fill this season."""
    empty = view.me.canteen_count
    for index in range(view.me.canteen_count):
        empty -= view.me.filled[index]
    return empty


def hikers_walking(view: Record) -> int:
    """Rivals' hikers that have not reached the trail end."""
    mine = (view.me.hikers[0] < view.end) + (view.me.hikers[1] < view.end)
    return 2 * view.players - view.trail[view.end].hikers - mine


def hikers_apart(view: Record) -> bool:
    """Both of your hikers are on their way, at different places."""
    return view.me.hikers[0] < view.me.hikers[1] < view.end


def lead(view: Record) -> int:
    """Points from parks and photos by which you are ahead of the best rival. Negative when you are behind."""
    best = 0
    for seat in range(view.players):
        if seat != view.seat - 1:
            best = max(best, view.seats[seat].park_points + view.seats[seat].photos)
    return view.me.park_points + view.me.photos - best


# ---- moves


def sun_gained(view: Record, move: Record) -> int:
    """Sun that it brings for certain."""
    return move.gain[Token.SUN]


def water_gained(view: Record, move: Record) -> int:
    """Water that it brings for certain."""
    return move.gain[Token.WATER]


def forest_gained(view: Record, move: Record) -> int:
    """Forest that it brings for certain."""
    return move.gain[Token.FOREST]


def mountain_gained(view: Record, move: Record) -> int:
    """Mountain that it brings for certain."""
    return move.gain[Token.MOUNTAIN]


def wildlife_gained(view: Record, move: Record) -> int:
    """Wildlife that it brings for certain."""
    return move.gain[Token.WILDLIFE]


def tokens_gained(view: Record, move: Record) -> int:
    """All the tokens that it brings for certain."""
    return sum(five(move.gain))


def tokens_paid(view: Record, move: Record) -> int:
    """All the tokens that it costs you, after discounts."""
    return sum(five(move.pay)) + move.pay_any


def tokens_lacking_after(view: Record, move: Record) -> int:
    """`tokens_lacking`, once you have the tokens that it gains and have lost those that it names."""
    return _least_shortfall(view, helpers.purse_after(view, move))


def tokens_nearer(view: Record, move: Record) -> int:
    """How many fewer tokens you lack for your nearest park after it. 0 for a visit."""
    return 0 if move.kind == Kind.VISIT else tokens_lacking(view) - tokens_lacking_after(view, move)


def walks(view: Record, move: Record) -> bool:
    """It moves a hiker: to a site, a tent or the trail end."""
    return move.kind == Kind.WALK or move.kind == Kind.CAMP


def front_hiker(view: Record, move: Record) -> bool:
    """It moves the hiker that is ahead of your other one."""
    return walks(view, move) and move.origin > view.me.hikers[0]


def rear_hiker(view: Record, move: Record) -> bool:
    """It moves the hiker that is behind your other one."""
    return walks(view, move) and move.origin < view.me.hikers[1]


def sites_skipped(view: Record, move: Record) -> int:
    """Sites that the hiker passes by, whether or not they are free."""
    return max(move.steps - 1, 0)


def takes_marker(view: Record, move: Record) -> bool:
    """It is a reservation that wins you the first-player marker."""
    return move.kind == Kind.RESERVE and move.points > 0


# ---- a move's card


def card_kind(view: Record, move: Record) -> int:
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


def card(view: Record, move: Record) -> int:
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


def _is_about(view: Record, move: Record, kind: int) -> bool:
    return move.card >= 0 and card_kind(view, move) == kind


def card_price(view: Record, move: Record) -> int:
    """The printed price of its park or gear, in tokens. 0 for other moves."""
    if _is_about(view, move, CardKind.PARK):
        return sum(five(view.rules.parks[move.card].cost))
    return view.rules.gear[move.card].cost if _is_about(view, move, CardKind.GEAR) else 0


def card_points(view: Record, move: Record) -> int:
    """The points of its park. 0 for other moves."""
    return view.rules.parks[move.card].points if _is_about(view, move, CardKind.PARK) else 0


def gear_kind(view: Record, move: Record) -> int:
    """A `Gear`: what its gear does, or -1."""
    return view.rules.gear[move.card].kind if _is_about(view, move, CardKind.GEAR) else NONE


def gear_gained(view: Record, move: Record) -> int:
    """A `Gear`: what the displayed gear that it buys or takes does, or -1."""
    return gear_kind(view, move) if move.kind == Kind.BUY or move.kind == Kind.TAKE_GEAR else NONE


def serves_year(view: Record, move: Record) -> bool:
    """Its park, gear or photo counts toward one of your year cards."""
    is_photo = move.points > 0 and card_kind(view, move) != CardKind.PARK
    is_photo |= move.kind == Kind.INSTANT and move.points > 0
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


def year_kept(view: Record, move: Record) -> int:
    """The `Card` that you keep by dropping the other of two year cards. -1 for other moves."""
    if move.kind != Kind.DROP_YEAR or view.me.year_count != 2:
        return NONE
    return view.rules.years[view.years[1 if view.years[0] == move.card else 0]].code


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


def campsite(view: Record, move: Record) -> int:
    """A `Camp`: what its campsite is for, or -1."""
    if not _is_about(view, move, CardKind.CAMPSITE):
        return NONE
    side = view.rules.campsites[move.card]
    is_for_wildlife = side.kind == Campsite.TRADE and side.gain[Token.WILDLIFE] > 0
    return _WILDLIFE_TRADE if is_for_wildlife else side.kind


# ---- rivals


def _can_pay(view: Record, player: Record, purse: Five, park: int) -> bool:
    return park != NONE and prices.park_shortfall(view, player, purse, park) == 0


def _rival_can_pay(view: Record, park: int) -> bool:
    found = False
    for seat in range(view.players):
        rival = view.seats[seat]
        if seat != view.seat - 1 and rival.hikers[0] < view.end:
            found |= _can_pay(view, rival, five(rival.tokens), park)
    return found


def in_a_race(view: Record) -> bool:
    """You can pay for a displayed park, and so can a rival who still has a hiker on the way."""
    found = False
    for park in view.park_display:
        found |= _can_pay(view, view.me, five(view.me.tokens), park) and _rival_can_pay(view, park)
    return found


def contested(view: Record, move: Record) -> bool:
    """It is about a displayed park that a rival with a hiker on the way can pay for."""
    found = False
    for park in view.park_display:
        found |= _is_about(view, move, CardKind.PARK) and park == move.card and _rival_can_pay(view, park)
    return found


def blocks(view: Record, move: Record) -> bool:
    """It takes an empty site ahead of a rival, whose tokens are the last that the rival lacks for a park."""
    if move.kind != Kind.WALK or move.site == Site.END or view.trail[move.target].hikers:
        return False
    found, gain = False, move.gain
    for seat in range(view.players):
        rival = view.seats[seat]
        if seat != view.seat - 1 and rival.hikers[0] < move.target:
            held = five(rival.tokens)
            more = held[0] + gain[0], held[1] + gain[1], held[2] + gain[2], held[3] + gain[3], held[4] + gain[4]
            for index in range(DISPLAY + rival.reserved_count):
                park = feasibility.open_park(view, rival, index)
                found |= _can_pay(view, rival, more, park) and not _can_pay(view, rival, held, park)
    return found


_VERBS = {
    Kind.WALK: "walk",
    Kind.CAMP: "camp",
    Kind.VISIT: "visit a park",
    Kind.RESERVE: "reserve a park",
    Kind.BUY: "buy gear",
    Kind.PAY: "pay",
    Kind.DISCARD: "discard",
    Kind.GIVE: "trade at the Lodge",
    Kind.TAKE: "take a token from a trade",
    Kind.SWAP: "swap a token for a wildlife",
    Kind.FILL: "fill a canteen",
    Kind.BOTTLE: "use a Water Bottle",
    Kind.PHOTO: "take a photo",
    Kind.CANTEEN: "draw a canteen",
    Kind.COPY: "copy a site from the River",
    Kind.YIELD: "take a site's tokens",
    Kind.INSTANT: "use a park's instant",
    Kind.CAMPSITE: "use a campsite without a tent",
    Kind.DROP_YEAR: "give up a year card",
    Kind.DROP_GEAR: "give up gear",
    Kind.TAKE_YEAR: "take a year card",
    Kind.TAKE_GEAR: "take gear",
    Kind.DONE: "decline",
}
_GEAR = {
    Gear.PARK_DISCOUNT: "a discount on parks",
    Gear.PARK_SUBSTITUTE: "paying parks with sun or water",
    Gear.SITE_REPLACE: "another yield at a site",
    Gear.SITE_FREE_FILL: "a Water Bottle",
    Gear.SITE_PHOTO: "a lens",
    Gear.GEAR_DISCOUNT: "a discount on gear",
    Gear.EXTRA_VISIT: "a Park Pass",
    Gear.CAMPFIRE_REVISIT: "a Tent",
}
_GEAR_BY_NAME = _GEAR | {
    Gear.PARK_DISCOUNT: "a Journal, Trail Map or Compass",
    Gear.PARK_SUBSTITUTE: "Sunscreen or Rain Gear",
    Gear.SITE_REPLACE: "Binoculars, a Sleeping Bag or a Water Filter",
    Gear.SITE_PHOTO: "a Wide Angle Lens",
    Gear.GEAR_DISCOUNT: "the Flashlight",
}
_CAMPS = {
    Camp.YEAR_CARDS: "year cards",
    Camp.TOKENS: "five sun or water",
    Camp.CANTEEN: "a canteen",
    Camp.WATER_BACK: "emptying canteens",
    Camp.CARD_SWAP: "swapping a card",
    Camp.RESERVATION: "a reservation",
    Camp.WILDLIFE_TRADE: "a wildlife",
}
_SITES = {each: f"the {each.name.title()}" for each in Site} | {Site.END: "the trail end"}
_STEPS = {
    Step.WALK: "moving a hiker",
    Step.TRAIL_END: "at the trail end",
    Step.LOOKOUT: "at the Lookout",
    Step.VISTA: "at the Vista",
    Step.RIVER: "at the River",
    Step.YIELD: "choosing a site's yield",
    Step.SWAP: "swapping for a wildlife",
    Step.GIVE: "giving to a trade",
    Step.TAKE: "taking from a trade",
    Step.PAY: "paying",
    Step.RESERVE: "reserving",
    Step.SWAP_OR_RESERVE: "choosing between a wildlife and a reservation",
    Step.DROP_YEAR: "giving up a year card",
    Step.DROP_CARD: "giving up a card for a swap",
    Step.TAKE_CARD: "taking a card in a swap",
    Step.TAKE_GEAR: "taking gear",
    Step.DISCARD: "discarding",
    Step.INSTANT: "offered a park's instant",
    Step.PARK_PASS: "offered a visit by your Park Pass",
    Step.CAMP_AGAIN: "offered a campsite once more",
    Step.SPARE_PHOTO: "offered a photo with your gear",
    Step.EXTRAS: "about to end your turn",
    Step.GIVE_AGAIN: "offered a second trade",
}
_DISCOUNTS = (
    "A discount on parks is gear that takes tokens off their price, such as a Journal, a Trail Map or a Compass."
)
_ARRIVALS = "Each of your hikers gets one trail-end action a season, so you start the game with eight."
_HIKERS = "Your rear hiker is the one farther from the trail end."
_BRINGS = "A move brings only the tokens that need no further choice."
_CHANGE = (
    "A token counts plus if the move itself brings it, with the weather or a season's bonus too, and minus if the move "
    "gives it up. Any price counts as printed, less your discounts and the camera's. How to pay it is the next choice."
)
_NEARER = (
    "Nearer to a park: count the tokens that you lack for the park, displayed or reserved by you, that you can most "
    "nearly pay for, wildlife included. Count again with the move's own tokens. The fall is how much nearer it brings "
    "you, and a rise counts minus. A visit always counts 0."
)
_ACTIONS = {each: f"{name} for its action, or copies that" for each, name in _SITES.items()} | {
    Site.END: "the trail end"
}
_COUNTED = {
    Counts.ICONS: "one kind of icon",
    Counts.PARKS: "parks of one sort",
    Counts.TOKENS: "tokens or wildlife held",
}
TERMS = (
    Term("players", "there are {} players"),
    Term("seat", "your seat is {}"),
    Term("step", "you are {}", choices=Step, names=_STEPS),
    Term("season", "it is season {}", is_time=True, situation=True, on_cards=True),
    Term("me_campfire", "your campfire is lit|your campfire is out"),
    Term("me_has_camera", "you hold the camera|you do not hold the camera"),
    Term("me_has_marker", "you hold the first-player marker|you do not hold the first-player marker"),
    Term("me_photos", "you have {} photo(s)"),
    Term("me_parks", "you have visited {} park(s)"),
    Term("me_reserved_count", "you hold {} reserved park(s)", situation=True, on_cards=True),
    Term("me_gear_count", "you hold {} piece(s) of gear"),
    Term("me_canteen_count", "you hold {} canteen(s)", on_cards=True),
    Term(sun, "you hold {} sun"),
    Term(water, "you hold {} water"),
    Term(forest, "you hold {} forest"),
    Term(mountain, "you hold {} mountain"),
    Term(wildlife, "you hold {} wildlife"),
    Term(tokens_held, "you hold {} token(s)", situation=True, on_cards=True),
    Term(tokens_lacking, "you lack {} token(s) for the park that you can most nearly pay for", situation=True),
    Term(empty_canteens, "you have {} empty canteen(s)"),
    Term(hikers_walking, "your rivals have {} hiker(s) on the way", situation=True, on_cards=True),
    Term(hikers_apart, "your hikers are apart|you do not have two hikers apart on the trail"),
    Term(arrivals_left, "you have {} trail-end action(s) left", gloss=_ARRIVALS, on_cards=True),
    Term(lead, "you lead by {} point(s)|you trail by {} point(s)"),
    Term(in_a_race, "you and a rival can pay for the same park|no rival can pay for a park that you can"),
    Term(seasons_left, "there are {} season(s) after this one", on_cards=True, each="season after this one"),
    Term("kind", _VERBS, choices=Kind, on_cards=True),
    Term("card", "is about {}", card=card),
    Term("token", "has {} for its token", choices=Token),
    Term("site", "goes to {}", choices=Site, names=_SITES),
    Term("steps", "goes {} step(s)"),
    Term("points", "brings {} point(s)", effect=True, on_cards=True, each="point that it scores"),
    Term("campfire", "uses your campfire|spares your campfire", effect=True, on_cards=True),
    Term("camera", "takes the camera|does not take the camera", effect=True, on_cards=True),
    Term(sun_gained, "brings {} sun", effect=True),
    Term(water_gained, "brings {} water", effect=True),
    Term(forest_gained, "brings {} forest", effect=True),
    Term(mountain_gained, "brings {} mountain", effect=True),
    Term(wildlife_gained, "brings {} wildlife", effect=True),
    Term(tokens_gained, "brings {} token(s)", gloss=_BRINGS),
    Term(tokens_paid, "costs {} token(s)", situation=True, effect=True),
    Term(tokens_lacking_after, "leaves you lacking {} token(s) for the park that you can most nearly pay for"),
    Term(walks, "moves a hiker|moves no hiker"),
    Term(front_hiker, "moves your front hiker|does not move your front hiker", gloss=_HIKERS, on_cards=True),
    Term(rear_hiker, "moves your rear hiker|does not move your rear hiker", gloss=_HIKERS, on_cards=True),
    Term(
        sites_skipped, "skips {} site(s)", situation=True, effect=True, on_cards=True, each="site that the hiker skips"
    ),
    Term(takes_marker, "takes the first-player marker|does not take the first-player marker", effect=True),
    Term(card_kind, "is about a {} card", choices=CardKind),
    Term(card_price, "is for a card that costs {} token(s)"),
    Term(card_points, "is about a park of {} point(s)"),
    Term(gear_kind, "is for {}", choices=Gear, names=_GEAR, gloss=_DISCOUNTS),
    Term(gear_gained, "buys or takes {}", choices=Gear, names=_GEAR_BY_NAME, on_cards=True),
    Term(campsite, "uses the campsite for {}", choices=Camp, names=_CAMPS, on_cards=True),
    Term(contested, "is about a park that a rival can pay for|is not about a park that a rival can pay for"),
    Term(blocks, "blocks a site that a rival needs|blocks no site that a rival needs"),
    Term(serves_year, "serves your year card|does not serve your year card"),
    Term(year_kept, "keeps {}", card=year_kept),
    Term(sun_change, on_cards=True, each="sun", gloss=_CHANGE),
    Term(water_change, on_cards=True, each="water", gloss=_CHANGE),
    Term(forest_change, on_cards=True, each="forest", gloss=_CHANGE),
    Term(mountain_change, on_cards=True, each="mountain", gloss=_CHANGE),
    Term(wildlife_change, on_cards=True, each="wildlife", gloss=_CHANGE),
    Term("pay_any", on_cards=True, each='token of "any kind" in a price'),
    Term(tokens_over, on_cards=True, each="token over the limit after a hiker's move"),
    Term(tokens_nearer, on_cards=True, each="token nearer to a park", gloss=_NEARER),
    Term(site_action, "walks to {}", choices=Site, names=_ACTIONS, on_cards=True),
    Term(
        park_in_reach,
        "goes to the Lookout or the trail end with a park that you can pay for|goes to no park that you can pay for",
        on_cards=True,
    ),
    Term(
        points_in_reach,
        on_cards=True,
        each="point of the best park that you can pay for, when going to the Lookout or the trail end",
    ),
    Term(canteens_filled, on_cards=True, each="empty canteen that a hiker's move brings water for"),
    Term(canteen_uses, on_cards=True, each="season left, this one too, for a move that draws a canteen"),
    Term(draws_year_card, "brings a year card|brings no year card", effect=True, on_cards=True),
    Term(has_instant, "visits a park with an instant action|visits no park with an instant action", on_cards=True),
    Term(year_cards_served, on_cards=True, each="year card of yours that the park counts for"),
    Term(lacking_for_park, on_cards=True, each="token that you lack for a displayed park that you reserve"),
    Term(year_points_lost, on_cards=True, each="point that a year card you give up would score now"),
    Term(drops_twin, "gives up one of two like year cards|gives up no year card that you hold twice", on_cards=True),
    Term(year_card_dropped, "gives up a year card that counts {}", choices=Counts, names=_COUNTED, on_cards=True),
)
DECISIONS = (
    Decision("walk", "Where to walk?", "step == walk"),
    Decision("park", "Visit, reserve or buy?", "step in (trail_end, lookout, reserve, park_pass)"),
    Decision("card", "Which card to give up or take?", "step in (drop_year, drop_card, take_card, take_gear)"),
    Decision(
        "tokens",
        "Which tokens to pay, trade or discard?",
        "step in (pay, discard, give, give_again, take, swap, yield)",
    ),
    Decision(
        "extra",
        "Which canteen, photo or other extra?",
        "step in (vista, river, swap_or_reserve, instant, camp_again, spare_photo, extras)",
    ),
)
# Points on `balanced`'s scale, on which a sun or a water is worth 0.4.
PRICE = Price(
    {
        -0.4: "do it only if it looks better than your next best move by more than one sun",
        0.4: "unless the alternative looks better by more than one sun",
        1: "unless the alternative looks better by more than one point",
        2: "unless the alternative looks better by more than two points",
    },
    gloss="Judge how good a move looks as you always do, taking a point to be worth two or three sun.",
)
