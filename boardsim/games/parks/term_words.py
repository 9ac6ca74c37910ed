"""How playbooks and answers speak of this game: its terms in words, its decisions, and what a habit may cost."""

from functools import partial

from boardsim.games.parks import terms
from boardsim.games.parks.enums import CardKind, Gear, Kind, Site, Step, Token
from boardsim.kit import Decision, Price, Term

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
    terms.Camp.YEAR_CARDS: "year cards",
    terms.Camp.TOKENS: "five sun or water",
    terms.Camp.PHOTOS: "photos",
    terms.Camp.FREE_GEAR: "free gear",
    terms.Camp.CANTEEN: "a canteen",
    terms.Camp.WATER_BACK: "emptying canteens",
    terms.Camp.CARD_SWAP: "swapping a card",
    terms.Camp.RESERVATION: "a reservation",
    terms.Camp.WILDLIFE_TRADE: "a wildlife",
}
_SITES = {site: f"the {site.name.title()}" for site in Site} | {Site.END: "the trail end"}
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
    "gives it up. Any price counts as printed, less your discounts and the camera's. How to pay it is the next choice, "
    "and a wildlife that stands in counts only then. Walking to the Wildlife site brings no token of its own, as "
    "the swap is the next choice too. The photo campsite counts as one photo, and a second is a further choice."
)
_NEARER = (
    "Nearer to a park: count the tokens that you lack for the park, displayed or reserved by you, that you can most "
    "nearly pay for, wildlife included. Count again with the move's own tokens. The fall is how much nearer it brings "
    "you, and a rise counts minus. A visit gets nothing from this line."
)
_ACTIONS = {site: f"{name} for its action, or copies that" for site, name in _SITES.items()}
_ACTIONS[Site.END] = "the trail end"
_COUNTED = {
    terms.Counts.ICONS: "one kind of icon",
    terms.Counts.PARKS: "parks of one sort",
    terms.Counts.TOKENS: "tokens or wildlife held",
}
Count = partial(Term, is_a_count=True)
TERMS = (
    Count("players", "there are {} players"),
    Term("seat", "your seat is {}"),
    Term("step", "you are {}", choices=Step, names=_STEPS),
    Term("season", "it is season {}", is_time=True, situation=True, on_cards=True),
    Term("me_campfire", "your campfire is lit|your campfire is out"),
    Term("me_has_camera", "you hold the camera|you do not hold the camera"),
    Term("me_has_marker", "you hold the first-player marker|you do not hold the first-player marker"),
    Count("me_photos", "you have {} photo(s)"),
    Count("me_parks", "you have visited {} park(s)"),
    Count("me_reserved_count", "you hold {} reserved park(s)", situation=True, on_cards=True),
    Count("me_gear_count", "you hold {} piece(s) of gear"),
    Count("me_canteen_count", "you hold {} canteen(s)", on_cards=True),
    Count(terms.sun, "you hold {} sun"),
    Count(terms.water, "you hold {} water"),
    Count(terms.forest, "you hold {} forest"),
    Count(terms.mountain, "you hold {} mountain"),
    Count(terms.wildlife, "you hold {} wildlife"),
    Count(terms.tokens_held, "you hold {} token(s)", situation=True, on_cards=True),
    Count(terms.tokens_lacking, "you lack {} token(s) for the park that you can most nearly pay for", situation=True),
    Count(terms.empty_canteens, "you have {} empty canteen(s)"),
    Count(terms.hikers_walking, "your rivals have {} hiker(s) on the way", situation=True, on_cards=True),
    Term(terms.hikers_apart, "your hikers are apart|you do not have two hikers apart on the trail"),
    Count(terms.arrivals_left, "you have {} trail-end action(s) left", gloss=_ARRIVALS, on_cards=True),
    Term(terms.lead, "you lead by {} point(s)|you trail by {} point(s)"),
    Term(terms.in_a_race, "you and a rival can pay for the same park|no rival can pay for a park that you can"),
    Count(terms.seasons_left, "there are {} season(s) after this one", on_cards=True, per="season after this one"),
    Term("kind", _VERBS, choices=Kind, on_cards=True),
    Term("card", "is about {}", card=terms.card),
    Term("token", "has {} for its token", choices=Token),
    Term("site", "goes to {}", choices=Site, names=_SITES),
    Count("steps", "goes {} step(s)"),
    Count("points", "brings {} point(s)", effect=True, on_cards=True, per="point that it scores"),
    Term("campfire", "uses your campfire|spares your campfire", effect=True, on_cards=True),
    Term("camera", "takes the camera|does not take the camera", effect=True, on_cards=True),
    Count(terms.sun_gained, "brings {} sun", effect=True),
    Count(terms.water_gained, "brings {} water", effect=True),
    Count(terms.forest_gained, "brings {} forest", effect=True),
    Count(terms.mountain_gained, "brings {} mountain", effect=True),
    Count(terms.wildlife_gained, "brings {} wildlife", effect=True),
    Count(terms.tokens_gained, "brings {} token(s)", gloss=_BRINGS),
    Count(terms.tokens_paid, "costs {} token(s)", situation=True, effect=True),
    Count(terms.tokens_lacking_after, "leaves you lacking {} token(s) for the park that you can most nearly pay for"),
    Term(terms.walks, "moves a hiker|moves no hiker"),
    Term(terms.front_hiker, "moves your front hiker|does not move your front hiker", gloss=_HIKERS, on_cards=True),
    Term(terms.rear_hiker, "moves your rear hiker|does not move your rear hiker", gloss=_HIKERS, on_cards=True),
    Count(
        terms.sites_skipped,
        "skips {} site(s)",
        situation=True,
        effect=True,
        on_cards=True,
        per="site that the hiker skips",
    ),
    Term(terms.takes_marker, "takes the first-player marker|does not take the first-player marker", effect=True),
    Term(terms.card_kind, "is about a {} card", choices=CardKind),
    Count(terms.card_price, "is for a card that costs {} token(s)"),
    Count(terms.card_points, "is about a park of {} point(s)"),
    Term(terms.gear_kind, "is for {}", choices=Gear, names=_GEAR, gloss=_DISCOUNTS),
    Term(terms.gear_gained, "buys or takes {}", choices=Gear, names=_GEAR_BY_NAME, on_cards=True),
    Term(terms.campsite, "uses the campsite for {}", choices=terms.Camp, names=_CAMPS, on_cards=True),
    Term(terms.contested, "is about a park that a rival can pay for|is not about a park that a rival can pay for"),
    Term(terms.blocks, "blocks a site that a rival needs|blocks no site that a rival needs"),
    Term(terms.serves_year, "serves your year card|does not serve your year card"),
    Term(terms.year_kept, "keeps {}", card=terms.year_kept),
    Term(terms.sun_change, on_cards=True, per="sun", gloss=_CHANGE),
    Term(terms.water_change, on_cards=True, per="water", gloss=_CHANGE),
    Term(terms.forest_change, on_cards=True, per="forest", gloss=_CHANGE),
    Term(terms.mountain_change, on_cards=True, per="mountain", gloss=_CHANGE),
    Term(terms.wildlife_change, on_cards=True, per="wildlife", gloss=_CHANGE),
    Term("pay_any", on_cards=True, per='token of "any kind" in a price'),
    Term(terms.tokens_over, on_cards=True, per="token over the limit after a hiker's move"),
    Term(terms.tokens_nearer, on_cards=True, per="token nearer to a park", gloss=_NEARER),
    Term(terms.site_action, "walks to {}", choices=Site, names=_ACTIONS, on_cards=True),
    Term(
        terms.park_in_reach,
        "goes to the Lookout or the trail end with a park that you can pay for|goes to no park that you can pay for",
        on_cards=True,
    ),
    Term(
        terms.points_in_reach,
        on_cards=True,
        per="point of the best park that you can pay for, when going to the Lookout or the trail end",
    ),
    Term(terms.canteens_filled, on_cards=True, per="empty canteen that a hiker's move brings water for"),
    Term(terms.canteen_uses, on_cards=True, per="season left, this one too, for a move that draws a canteen"),
    Term(terms.draws_year_card, "brings a year card|brings no year card", effect=True, on_cards=True),
    Term(
        terms.has_instant, "visits a park with an instant action|visits no park with an instant action", on_cards=True
    ),
    Term(terms.year_cards_served, on_cards=True, per="year card of yours that the park counts for"),
    Term(terms.lacking_for_park, on_cards=True, per="token that you lack for a displayed park that you reserve"),
    Term(terms.year_points_lost, on_cards=True, per="point that a year card you give up would score now"),
    Term(
        terms.drops_twin, "gives up one of two like year cards|gives up no year card that you hold twice", on_cards=True
    ),
    Term(
        terms.year_card_dropped,
        "gives up a year card that counts {}",
        choices=terms.Counts,
        names=_COUNTED,
        on_cards=True,
    ),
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
