"""The terms for price lists: what a move brings over the whole of its turn, or is likely to bring later."""

from enum import IntEnum

from boardsim.games.parks.enums import NONE, Campsite, Instant, Kind, Metric, Site, Token
from boardsim.games.parks.players.helpers import purse_after
from boardsim.games.parks.players.valuation import contribution
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.rules import feasibility, prices, scoring
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import DISPLAY, SEASONS


def sun_change(view: View, move: Move) -> int:
    """Sun that it brings, less what it names as a price."""
    return move.gain[Token.SUN] - move.pay[Token.SUN]


def water_change(view: View, move: Move) -> int:
    """Water that it brings, less what it names as a price."""
    return move.gain[Token.WATER] - move.pay[Token.WATER]


def forest_change(view: View, move: Move) -> int:
    """Forest that it brings, less what it names as a price."""
    return move.gain[Token.FOREST] - move.pay[Token.FOREST]


def mountain_change(view: View, move: Move) -> int:
    """Mountain that it brings, less what it names as a price."""
    return move.gain[Token.MOUNTAIN] - move.pay[Token.MOUNTAIN]


def wildlife_change(view: View, move: Move) -> int:
    """Wildlife that it brings, less what it names as a price."""
    return move.gain[Token.WILDLIFE] - move.pay[Token.WILDLIFE]


def tokens_over(view: View, move: Move) -> int:
    """Tokens over the limit that a hiker's move would leave you with. 0 for other moves."""
    if move.kind != Kind.WALK and move.kind != Kind.CAMP:
        return 0
    return max(sum(purse_after(view, move)) - move.pay_any - view.rules.token_limit, 0)


def site_action(view: View, move: Move) -> int:
    """The `Site` whose action it walks to or copies. -1 for other moves, and for a tent on a site."""
    return move.site if move.kind == Kind.WALK or move.kind == Kind.COPY else NONE


def points_in_reach(view: View, move: Move) -> int:
    """The points of the best park that you could pay for, if it goes on to the Lookout's action or the trail end."""
    site = site_action(view, move)
    if site != Site.LOOKOUT and site != Site.END:
        return 0
    best = 0
    for index in range(DISPLAY + view.me.reserved_count):
        park = feasibility.open_park(view, view.me, index)
        if park != NONE and prices.park_shortfall(view, view.me, purse_after(view, move), park) == 0:
            best = max(best, view.rules.parks[park].points)
    return best


def park_in_reach(view: View, move: Move) -> bool:
    """It goes on to the Lookout's action or the trail end, where you could pay for a park."""
    return points_in_reach(view, move) > 0


def canteens_filled(view: View, move: Move) -> int:
    """Empty canteens that the water from a hiker's move could fill. 0 for other moves."""
    if move.kind != Kind.WALK and move.kind != Kind.CAMP:
        return 0
    empty = 0
    for index in range(view.me.canteen_count):
        if not view.me.filled[index]:
            empty += 1
    return min(empty, move.gain[Token.WATER])


def _campsite_kind(view: View, move: Move) -> int:
    return view.rules.campsites[move.card].kind if move.kind == Kind.CAMP or move.kind == Kind.CAMPSITE else NONE


def seasons_left(view: View) -> int:
    """Seasons still to come after this one."""
    return SEASONS - view.season


def canteen_uses(view: View, move: Move) -> int:
    """Times that a canteen which it draws is likely to be filled: once in each season, this one too."""
    draws = move.kind == Kind.CANTEEN or _campsite_kind(view, move) == Campsite.CANTEEN_AND_WATER
    return seasons_left(view) + 1 if draws else 0


def draws_year_card(view: View, move: Move) -> bool:
    """It brings you one more year card: by the campsite for them, by a park's instant, or in a swap."""
    if move.kind == Kind.VISIT or move.kind == Kind.INSTANT:
        return view.rules.parks[move.card].instant == Instant.DRAW_YEAR_CARD
    return move.kind == Kind.TAKE_YEAR or _campsite_kind(view, move) == Campsite.YEAR_DRAW


def has_instant(view: View, move: Move) -> bool:
    """It visits a park that has an instant action."""
    return move.kind == Kind.VISIT and view.rules.parks[move.card].instant != Instant.NONE


def year_cards_served(view: View, move: Move) -> int:
    """Your year cards that count the park which it visits or reserves, or that park's icons."""
    if (move.kind != Kind.VISIT and move.kind != Kind.RESERVE) or move.card < 0:
        return 0
    served = 0
    for index in range(view.me.year_count):
        if contribution(view.rules.parks[move.card], view.rules.years[view.years[index]]) > 0:
            served += 1
    return served


def lacking_for_park(view: View, move: Move) -> int:
    """Tokens that you lack for the displayed park that it reserves. 0 for other moves."""
    is_shown = move.kind == Kind.RESERVE and move.card >= 0
    return prices.park_shortfall(view, view.me, prices.five(view.me.tokens), move.card) if is_shown else 0


def year_points_lost(view: View, move: Move) -> int:
    """What the year card that it gives up would score now. 0 for the second of a pair, and for other moves."""
    if move.kind != Kind.DROP_YEAR or drops_twin(view, move):
        return 0
    return scoring.card_points(view.me, view.rules.years[move.card])


def drops_twin(view: View, move: Move) -> bool:
    """It gives up one of two year cards that are alike, and so count once."""
    return move.kind == Kind.DROP_YEAR and count_of(view.years[: view.me.year_count], move.card) > 1


class Counts(IntEnum):
    """What a year card counts, which says what it is likely to give."""

    ICONS = 0
    PARKS = 1
    SETS = 2
    GEAR = 3
    PHOTOS = 4
    TOKENS = 5


_COUNTED_BY = {
    Counts.ICONS: (Metric.ICONS, Metric.ICONS_BEST_SINGLE_TYPE, Metric.ICONS_AND_PHOTOS),
    Counts.PARKS: (Metric.PARKS_SHOWING, Metric.PARKS_WITH_POINTS, Metric.PARKS_WITH_INSTANT),
    Counts.SETS: (Metric.SETS_OF_2_3_4_POINT_PARKS, Metric.SETS_OF_ALL_FOUR_ICONS),
    Counts.GEAR: (Metric.PRINTED_GEAR_COST,),
    Counts.PHOTOS: (Metric.PHOTOS,),
    Counts.TOKENS: (Metric.WILDLIFE_HELD, Metric.TOKENS_HELD_INCL_WILDLIFE),
}
_COUNTS_OF_METRIC = {metric: counts for counts, metrics in _COUNTED_BY.items() for metric in metrics}
_COUNTS = tuple(int(_COUNTS_OF_METRIC[metric]) for metric in Metric)  # compiled code indexes a tuple faster


def year_card_dropped(view: View, move: Move) -> int:
    """A `Counts`: what the year card that it gives up counts, or -1."""
    return _COUNTS[view.rules.years[move.card].metric] if move.kind == Kind.DROP_YEAR else NONE
