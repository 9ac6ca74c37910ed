"""What tokens, cards and moves are worth, roughly in points. Cards are valued from their table data alone."""

from typing import NamedTuple

import numpy as np

from boardsim.games.parks.enums import ANY, NONE, Campsite, Canteen, Gear, Instant, Kind, Metric, Site, Step, Token
from boardsim.games.parks.players.helpers import arrivals_left, purse_after
from boardsim.games.parks.players.prospects import PROSPECTS, best_affordable, best_two_pulls, list_parks
from boardsim.games.parks.records import Move, ParkCard, Player, View, YearCard
from boardsim.games.parks.rules import arrival, feasibility, prices, scoring
from boardsim.games.parks.rules.prices import Five, five, plus
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import LONGEST_TRAIL, MOST_CAMPSITES, SEASONS
from boardsim.kit import Record, Records, compiled_apart, seldom, unwritten_record


class Valuation(NamedTuple):
    """Holds the weights by which a strategy values things. They are in points, except for shares and factors."""

    land: float  # a forest or a mountain
    sky: float  # a sun or a water
    wildlife: float
    focus: float  # the share of a park's points that being able to pay for it is worth
    step: float  # each site that a hiker skips
    campfire: float
    photo: float  # on top of its point
    gear: float  # a factor on the worth of gear
    canteen: float  # for each season left
    reserve: float
    camp: float  # on top of what the campsite gives
    year: float  # a factor on points from year cards
    visit: float  # on top of a park's points, less its tokens
    arrival: float  # reaching the trail end, for each point that can be paid for
    leftover: float  # the share of their worth that tokens keep when there is no time to spend them on parks
    budget: float  # the worth of the tokens that one trail-end action can use
    reach: float  # the factor on a park's pull for each token that it lacks
    camera: float
    marker: float
    trade: float  # a Lodge trade
    instant: float  # a factor on the worth of a park's instant
    lead: float  # moving the front hiker rather than the rear one
    linger: float  # the cost of going to the trail end, for each hiker still on the trail


# What a year card's Metric comes to over a whole game of ordinary play.
TYPICAL = (6.0, 9.0, 6.0, 3.5, 3.5, 2.5, 1.3, 3.0, 2.5, 6.0, 1.0, 5.0)
URGENT = 100.0  # more than any action is worth

# Tokens
SECOND_PARK = 0.4  # the share of its pull that the second best park adds
OVER_LIMIT = 0.8  # the share of a sun that each token over the limit loses
STILL_HELD = 0.7  # the chance that a token of the last season is there for a year card to count
LODGE_TOKENS = 2  # in a full trade

# Year cards
LOWER_GOAL = 2.0  # points for the first of a card's two goals
UNSEEN_YEAR = 2.2  # points for a card from the deck
ABOVE_ANY_YEAR = 9.0  # more points than any card is worth
DROPPED_YEAR = 0.7  # the most that the card given up for a draw is worth, as a share of an unseen one
SET_PER_PARK = 0.25  # the share of a set of parks that one park makes
SET_PER_ICON = 0.15  # the share of a set of icons that one icon makes
PHOTO_WITH_ICONS = 0.5  # what a photo counts for, on a card that needs icons too

# Gear, in points for each season left
PLAIN_GEAR = 0.25
STRONG_GEAR = 0.5
WEAK_GEAR = 0.1
UNSEEN_GEAR = 0.35

# Gear, otherwise
PARKS_A_SEASON = 2  # that a player visits
PARKS_WITH_AN_ICON = 0.45  # the share of parks on which a discount counts
GEAR_AT_SITE = 0.4  # points for landing where a piece of gear works
DROPPED_GEAR = 1.0  # points for the piece given up in a swap
REFRESHED_GEAR = 1.5  # the pick of a new display, as a multiple of unseen gear

# Parks
OTHER_INSTANT = 0.6  # points for an instant that brings neither tokens nor a year card
USING_INSTANT = 0.5  # points for using an instant rather than declining it
UNSEEN_RESERVATION = 0.5  # the share of `reserve` for the top of the deck
USUAL_PARK = 3  # the points of an affordable park whose reservation is worth just `reserve`
PER_TOKEN_SHORT = 0.5  # the further points that a park needs to be worth as much, for each token that it lacks
LOOKOUT_SHARE = 0.25  # of a park's points, for visiting it before the trail end
PARK_TO_GO_HOME_FOR = 4  # points

# Canteens and photos
NEXT_CANTEEN = 0.75  # the factor on a new canteen's worth for each further one that is held
PLAIN_FILL = 0.01  # just better than declining; its tokens are counted apart
REPEAT_PHOTO = 0.2  # points for each further photo that a campsite allows

# What the stops of one decision are worth: by place, and then by campsite. `gear` is by the kind of site.
SITES = len(Site)
_FIRST_CAMPSITE = LONGEST_TRAIL + 2
_STOP_COUNT = _FIRST_CAMPSITE + MOST_CAMPSITES
_STOPS = np.dtype([("tokens", float, _STOP_COUNT), ("action", float, _STOP_COUNT), ("gear", float, SITES)])


def seasons_left(view: View) -> float:
    """Returns the seasons left, counting the part of this one that your hikers have not yet walked."""
    return SEASONS - view.season + 1 - (view.me.hikers[0] + view.me.hikers[1]) / (2 * view.end)


def tokens_worth(amounts: Five, valuation: Valuation) -> float:
    return (
        valuation.sky * (amounts[0] + amounts[1])
        + valuation.land * (amounts[2] + amounts[3])
        + valuation.wildlife * amounts[4]
    )


def _survey(view: View, prospects: Record, valuation: Valuation) -> None:
    """Fills in the prospects, which are the same for every move of a decision."""
    list_parks(view, prospects, valuation.reach)
    prospects.arrivals = arrivals_left(view)
    prospects.per_wildlife = prospects.per_token = 0.0
    if view.season == SEASONS:
        prospects.per_wildlife = STILL_HELD * _points_for_more(view, Metric.WILDLIFE_HELD, valuation)
        prospects.per_token = STILL_HELD * _points_for_more(view, Metric.TOKENS_HELD_INCL_WILDLIFE, valuation)
    prospects.best_pull, prospects.second_pull = best_two_pulls(prospects, five(view.me.tokens))
    prospects.purse_worth = _purse_worth(view, five(view.me.tokens), prospects, valuation)


def _exchange_worth(view: View, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns how much better a purse is than the one held, by its tokens and by the pull of the best two parks."""
    best, second = best_two_pulls(prospects, purse)
    pull = best - prospects.best_pull + SECOND_PARK * (second - prospects.second_pull)
    return valuation.focus * pull + _purse_worth(view, purse, prospects, valuation) - prospects.purse_worth


def _purse_worth(view: View, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns the worth of a purse's tokens, less for those over the limit and those that it is too late to spend."""
    worth = tokens_worth(purse, valuation)
    count = purse[0] + purse[1] + purse[2] + purse[3] + purse[4]
    worth -= valuation.sky * OVER_LIMIT * max(count - view.rules.token_limit, 0)
    worth -= (1 - valuation.leftover) * max(worth - valuation.budget * prospects.arrivals, 0.0)
    worth += prospects.per_wildlife * purse[Token.WILDLIFE]
    return worth + prospects.per_token * min(count, view.rules.token_limit)


# ---- cards


def year_rate(card: YearCard) -> float:
    """Returns the points that a year card gives, on average, for one more of what it counts."""
    return card.points_per / card.per if card.per else LOWER_GOAL / max(card.needs[0], 1)


def _points_for_more(view: View, metric: int, valuation: Valuation) -> float:
    """Returns the points that your year cards give for one more of `metric`."""
    rate = 0.0
    for index in range(view.me.year_count):
        card = view.rules.years[view.years[index]]
        rate += year_rate(card) if card.metric == metric else 0.0
    return valuation.year * rate


@seldom
def year_worth(view: View, year: int) -> float:
    """Returns the points that one of your year cards is likely to end with. One of a pair adds nothing."""
    card = view.rules.years[year]
    if count_of(view.years[: view.me.year_count], year) > 1:
        return 0.0
    return likely_year_points(view.me, card, seasons_left(view) / SEASONS)


def likely_year_points(player: Player, card: YearCard, time_left: float) -> float:
    """Returns the points that a year card is likely to end with. `time_left` falls from 1 to 0 over the game."""
    counts_tokens = card.metric >= Metric.WILDLIFE_HELD
    kept = 1 - time_left if counts_tokens else 1.0  # the tokens held now are likely to be spent
    return year_rate(card) * (scoring.progress(player, card) * kept + TYPICAL[card.metric] * time_left)


@seldom
def _least_year(view: View) -> float:
    """Returns the worth of your worst year card."""
    least = ABOVE_ANY_YEAR
    for index in range(view.me.year_count):
        least = min(least, year_worth(view, view.years[index]))
    return least


def contribution(park: ParkCard, year: YearCard) -> float:
    """Returns how much a park adds to what a year card counts."""
    metric = year.metric
    if metric == Metric.ICONS or metric == Metric.ICONS_AND_PHOTOS:
        return park.cost[year.token]
    if metric == Metric.PARKS_SHOWING:
        return 1.0 if park.cost[year.token] > 0 else 0.0
    if metric == Metric.PARKS_WITH_POINTS:
        return 1.0 if 0 <= park.points - year.token <= 1 else 0.0
    if metric == Metric.PARKS_WITH_INSTANT:
        return 1.0 if park.instant != Instant.NONE else 0.0
    if metric == Metric.SETS_OF_2_3_4_POINT_PARKS:
        return SET_PER_PARK if 2 <= park.points <= 4 else 0.0
    if metric == Metric.SETS_OF_ALL_FOUR_ICONS or metric == Metric.ICONS_BEST_SINGLE_TYPE:
        return SET_PER_ICON * (park.cost[0] + park.cost[1] + park.cost[2] + park.cost[3])
    return 0.0


def park_extras(view: View, park: int, valuation: Valuation) -> float:
    """Returns what a park is worth besides its points: for your year cards, and by its instant."""
    card = view.rules.parks[park]
    worth = 0.0
    for index in range(view.me.year_count):
        year = view.rules.years[view.years[index]]
        worth += valuation.year * year_rate(year) * contribution(card, year)
    if card.instant == Instant.GAIN:
        return worth + valuation.instant * tokens_worth(plus(prices.NOTHING, card.token, card.amount), valuation)
    if card.instant == Instant.DRAW_YEAR_CARD:
        return worth + valuation.instant * UNSEEN_YEAR
    if card.instant != Instant.NONE:
        return worth + valuation.instant * OTHER_INSTANT
    return worth


def gear_worth(view: View, gear: int, valuation: Valuation) -> float:
    """Returns what a piece of gear is worth for the rest of the game. A negative `gear` is an unseen one."""
    seasons = seasons_left(view)
    if gear < 0:
        return valuation.gear * UNSEEN_GEAR * seasons
    card = view.rules.gear[gear]
    per_season = PLAIN_GEAR
    if card.kind == Gear.PARK_DISCOUNT:
        per_season = PARKS_A_SEASON * PARKS_WITH_AN_ICON * tokens_worth(five(card.tokens), valuation)
    elif card.kind == Gear.SITE_REPLACE:
        better_by = tokens_worth(five(card.tokens), valuation) - tokens_worth(feasibility.YIELDS[card.site], valuation)
        per_season = max(better_by, WEAK_GEAR)
    elif card.kind == Gear.EXTRA_VISIT or card.kind == Gear.SITE_FREE_FILL:
        per_season = STRONG_GEAR
    elif card.kind == Gear.GEAR_DISCOUNT:
        per_season = WEAK_GEAR
    canteen = valuation.canteen if card.draws_canteen else 0.0
    worth = (valuation.gear * per_season + canteen) * seasons
    return worth + card.cost * _points_for_more(view, Metric.PRINTED_GEAR_COST, valuation)


def _canteen_worth(view: View, valuation: Valuation) -> float:
    return valuation.canteen * seasons_left(view) * NEXT_CANTEEN ** (view.me.canteen_count - 1)


@seldom
def _photo_worth(view: View, valuation: Valuation) -> float:
    return (
        1.0
        + valuation.photo
        + _points_for_more(view, Metric.PHOTOS, valuation)
        + PHOTO_WITH_ICONS * _points_for_more(view, Metric.ICONS_AND_PHOTOS, valuation)
    )


def _any_cost(count: int, prospects: Record, valuation: Valuation) -> float:
    """Returns what it costs to pay `count` tokens of any kind."""
    return count * valuation.sky * (1.0 if prospects.arrivals else valuation.leftover)


def _reserve_worth(view: View, park: int, valuation: Valuation) -> float:
    arrivals_needed = view.me.reserved_count + 1 if view.season == SEASONS else view.me.reserved_count
    if arrivals_left(view) <= arrivals_needed:  # there would be no time to visit it
        return 0.0
    if park < 0:
        return UNSEEN_RESERVATION * valuation.reserve
    short = prices.park_shortfall(view, view.me, five(view.me.tokens), park)
    points = view.rules.parks[park].points + park_extras(view, park, valuation)
    return valuation.reserve * points / (USUAL_PARK + PER_TOKEN_SHORT * short)


# ---- places


def _site_worth(view: View, site: int, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what a site's action adds to the tokens that its move names."""
    if site == Site.VISTA:
        price = prices.PHOTO_PRICE - 1 if view.me.has_camera else prices.PHOTO_PRICE
        camera = 0.0 if view.me.has_camera else valuation.camera
        photo = _photo_worth(view, valuation) - _any_cost(price, prospects, valuation) + camera
        return max(_canteen_worth(view, valuation), photo if sum(purse) >= price else 0.0)
    if site == Site.WILDLIFE:
        return valuation.wildlife - valuation.sky
    if site == Site.LODGE:
        return valuation.trade * min(purse[Token.SUN] + purse[Token.WATER], LODGE_TOKENS) / LODGE_TOKENS
    if site == Site.LOOKOUT:
        points = best_affordable(prospects, purse)
        return valuation.visit + LOOKOUT_SHARE * points if points else valuation.reserve
    return 0.0


def _best_copy(view: View, move: Move, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what the best site is worth that a hiker could copy from the River."""
    best = 0.0
    for place in range(1, view.end):
        spot = view.trail[place]
        hikers = spot.hikers - 1 if place == move.origin else spot.hikers
        if hikers > 0:
            site = spot.site
            copy = valuation.land if site < Site.VISTA else _site_worth(view, site, purse, prospects, valuation)
            best = max(best, copy)
    return best


def _campsite_worth(view: View, side: int, valuation: Valuation) -> float:
    card = view.rules.campsites[side]
    if card.kind == Campsite.PHOTO:
        return _photo_worth(view, valuation) + REPEAT_PHOTO * (card.times - 1)
    if card.kind == Campsite.CANTEEN_AND_WATER:
        return _canteen_worth(view, valuation)
    if card.kind == Campsite.YEAR_DRAW:
        return valuation.year * (2 * UNSEEN_YEAR - min(_least_year(view), DROPPED_YEAR * UNSEEN_YEAR))
    if card.kind == Campsite.SWAP_CARD:
        taken = max(UNSEEN_YEAR, gear_worth(view, NONE, valuation))
        return taken - (DROPPED_GEAR if view.me.gear_count else _least_year(view))
    if card.kind == Campsite.GEAR_REFRESH:
        return REFRESHED_GEAR * gear_worth(view, NONE, valuation)
    if card.kind == Campsite.RESERVE_RELIGHT:
        return valuation.reserve if view.me.campfire else valuation.reserve + valuation.campfire
    return 0.0


# ---- walks


def _value_walks(view: View, moves: Records[Move], scores: np.ndarray, prospects: Record, valuation: Valuation) -> None:
    """Scores the hikers' moves. A stop is valued once, though both hikers or several tents may lead to it."""
    me = view.me
    stops = unwritten_record(_STOPS)
    for site in range(SITES):
        stops.gear[site] = 0.0
    for index in range(me.gear_count):
        site = view.rules.gear[me.gear[index]].site
        if site != NONE:
            stops.gear[site] += GEAR_AT_SITE
    empty_canteens = me.canteen_count - count_of(me.filled[: me.canteen_count], 1)
    valued = 0  # a bit for each stop
    for index in range(len(moves)):
        move = moves[index]
        stop = _FIRST_CAMPSITE + move.card if move.kind == Kind.CAMP else move.target
        if not valued >> stop & 1:
            valued |= 1 << stop
            purse = purse_after(view, move)
            exchange = _exchange_worth(view, purse, prospects, valuation)
            stops.tokens[stop] = exchange - _any_cost(move.pay_any, prospects, valuation)
            stops.action[stop] = _action_worth(view, move, purse, prospects, valuation)

        campfire = valuation.campfire if move.campfire else 0.0
        lead = valuation.lead if move.origin > me.hikers[0] else 0.0
        worth = valuation.step * (1 - move.steps) - campfire + lead
        if move.site == Site.END:
            walking = 2 * view.players - view.trail[view.end].hikers
            worth = worth + stops.action[stop] - valuation.linger * walking
        else:
            # On an empty canteen, a water is likely to turn into something better.
            for _ in range(min(move.gain[Token.WATER], empty_canteens)):
                worth += valuation.land - valuation.sky
            if move.kind == Kind.CAMP:
                worth += stops.gear[move.site] + valuation.camp + stops.action[stop]
            elif move.site == Site.RIVER:  # what it can copy depends on the hiker that comes
                copy = _best_copy(view, move, purse_after(view, move), prospects, valuation)
                worth += stops.gear[move.site] + copy - valuation.sky
            else:
                worth += stops.gear[move.site] + stops.action[stop]
        scores[index] = stops.tokens[stop] + worth


def _action_worth(view: View, move: Move, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what a hiker can do where it stops, besides taking the tokens that its move names."""
    if move.kind == Kind.CAMP:
        return _campsite_worth(view, move.card, valuation)
    if move.site == Site.END:
        return valuation.arrival * (best_affordable(prospects, purse) - PARK_TO_GO_HOME_FOR)
    return _site_worth(view, move.site, purse, prospects, valuation)


# ---- moves


@compiled_apart
def value_moves(view: View, moves: Records[Move], scores: np.ndarray, valuation: Valuation) -> None:
    """Writes what each move is worth into `scores`."""
    prospects = unwritten_record(PROSPECTS)
    _survey(view, prospects, valuation)
    if view.step == Step.WALK:
        _value_walks(view, moves, scores, prospects, valuation)
    else:
        for index in range(len(moves)):
            scores[index] = _move_worth(view, moves[index], prospects, valuation)


def _move_worth(view: View, move: Move, prospects: Record, valuation: Valuation) -> float:
    """Returns the whole worth of a move that is no walk."""
    kind = move.kind
    if kind == Kind.DONE:
        return 0.0
    if kind == Kind.VISIT:
        spent = (
            tokens_worth(five(move.pay), valuation)
            - tokens_worth(five(move.gain), valuation)
            + move.pay_any * valuation.sky
        )
        thrift = 1.0 if prospects.arrivals > 1 else valuation.leftover
        return valuation.visit + move.points + park_extras(view, move.card, valuation) - thrift * spent
    purse = purse_after(view, move)
    worth = _exchange_worth(view, purse, prospects, valuation) - _any_cost(move.pay_any, prospects, valuation)
    camera = valuation.camera if move.camera else 0.0
    return worth + camera + _effect_worth(view, move, purse, prospects, valuation)


@seldom
def _first_fill_worth(view: View, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns the worth of filling a canteen before the site's action.

    That beats every other move if it makes the action better. Otherwise it loses to all, as the canteen can wait.
    """
    site = arrival.SITE_OF_STEP[view.step]
    with_fill = _site_worth(view, site, purse, prospects, valuation)
    better_by = with_fill - _site_worth(view, site, five(view.me.tokens), prospects, valuation)
    return better_by + (URGENT if better_by > 0 else -URGENT)


def _fill_worth(view: View, move: Move, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what filling a canteen is worth besides the tokens that it names."""
    if move.kind == Kind.FILL and arrival.SITE_OF_STEP[view.step] != NONE:
        return _first_fill_worth(view, purse, prospects, valuation)
    effect = view.rules.canteens[move.card].kind
    if effect == Canteen.GAIN:
        return PLAIN_FILL
    similar_site = Site.LODGE if effect == Canteen.EXCHANGE else Site.WILDLIFE
    return _site_worth(view, similar_site, purse, prospects, valuation)


def _payment_worth(view: View, token: int, valuation: Valuation) -> float:
    """Returns what paying with a token saves. A wildlife may pay for two icons, if all that is owed is of any kind."""
    owed_any = view.owed[ANY]
    saves_a_token = token == Token.WILDLIFE and owed_any > 1 and sum(five(view.owed)) == owed_any
    return valuation.sky if saves_a_token else 0.0


def _effect_worth(view: View, move: Move, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what a move other than a walk or a visit is worth, besides its tokens and the camera."""
    kind = move.kind
    if kind == Kind.PAY:
        return _payment_worth(view, move.token, valuation)
    if kind == Kind.FILL or kind == Kind.BOTTLE:
        return _fill_worth(view, move, purse, prospects, valuation)
    if kind == Kind.RESERVE:
        return _reserve_worth(view, move.card, valuation) + valuation.marker * move.points
    if kind == Kind.BUY or kind == Kind.TAKE_GEAR or kind == Kind.DROP_GEAR:
        worth = gear_worth(view, move.card, valuation)
        return -worth if kind == Kind.DROP_GEAR else worth
    if kind == Kind.CAMPSITE:
        return _campsite_worth(view, move.card, valuation)
    if move.points:  # a photo, bought or by an instant
        return _photo_worth(view, valuation)
    if kind == Kind.CANTEEN:
        return _canteen_worth(view, valuation)
    if kind == Kind.COPY:
        return _site_worth(view, move.site, purse, prospects, valuation)
    if kind == Kind.GIVE:
        return valuation.land * sum(five(move.pay))
    if kind == Kind.DROP_YEAR:
        return -year_worth(view, move.card)
    if kind == Kind.TAKE_YEAR:
        return UNSEEN_YEAR
    return USING_INSTANT if kind == Kind.INSTANT else 0.0
