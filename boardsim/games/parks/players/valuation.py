"""What tokens, cards and moves are worth, in about points. Cards are valued from their table data alone."""

from typing import NamedTuple

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, Campsite, Canteen, Gear, Instant, Kind, Metric, Site, Token
from boardsim.games.parks.players.helpers import arrivals_left, purse_after
from boardsim.games.parks.players.prospects import PROSPECTS, best_affordable, best_two_pulls, list_parks
from boardsim.games.parks.rules import arrival, feasibility, prices, scoring
from boardsim.games.parks.rules.prices import Five, five, plus
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import SEASONS
from boardsim.kit import Record, compiled_apart, seldom, unwritten_record


class Valuation(NamedTuple):
    land: float  # a forest or a mountain
    sky: float  # a sun or a water
    wildlife: float
    focus: float  # the share of a park's points that being able to pay for it is worth
    step: float  # each site that a hiker skips
    campfire: float
    photo: float  # on top of its point
    gear: float  # a factor
    canteen: float  # for each season left
    reserve: float
    camp: float  # on top of what the campsite gives
    year: float  # a factor
    visit: float  # on top of a park's points, less its tokens
    arrival: float  # reaching the trail end, for each point that can be paid for
    leftover: float  # the share of their worth that tokens keep when there is no time to spend them on parks
    budget: float  # the worth of the tokens that one trail-end action can use
    reach: float  # what each missing token leaves of a park's pull
    camera: float
    marker: float
    trade: float  # a Lodge trade
    instant: float  # a factor
    lead: float  # moving the front hiker rather than the rear one
    linger: float  # each rival still on the trail, when going home


# What a year card's Metric comes to over a whole game of ordinary play.
TYPICAL = (6.0, 9.0, 6.0, 3.5, 3.5, 2.5, 1.3, 3.0, 2.5, 6.0, 1.0, 5.0)
UNSEEN_YEAR, UNSEEN_GEAR, PARKS_WITH_AN_ICON = 2.2, 0.35, 0.45
URGENT = 100.0  # more than any action is worth

# Tokens
SECOND_PARK = 0.4  # the share of its pull that the second best park adds
OVER_LIMIT = 0.8  # the share of a sun that each token over the limit loses
STILL_HELD = 0.7  # the chance that a token of the last season is there for a year card to count
LODGE_TOKENS = 2  # in a full trade

# Year cards
LOWER_GOAL = 2.0  # points for the first of a card's two goals
ABOVE_ANY_YEAR = 9.0
DROPPED_YEAR = 0.7  # the most that the card given up for a draw is worth, as a share of an unseen one
SET_PER_PARK, SET_PER_ICON = 0.25, 0.15  # how much of a set each makes
PHOTO_WITH_ICONS = 0.5  # what a photo counts for, on a card that needs icons too

# Gear, in points for each season left
PLAIN_GEAR, STRONG_GEAR, WEAK_GEAR = 0.25, 0.5, 0.1
PARKS_A_SEASON = 2
GEAR_AT_SITE = 0.4  # points for landing where a piece of gear works
DROPPED_GEAR = 1.0  # points for the piece given up in a swap
REFRESHED_GEAR = 1.5  # the pick of a new display, as a multiple of unseen gear

# Parks
OTHER_INSTANT, USING_INSTANT = 0.6, 0.5  # points for a park's having one, and for not declining it
UNSEEN_RESERVATION = 0.5  # the share of `reserve` for the top of the deck
USUAL_PARK, PER_TOKEN_SHORT = 3, 0.5  # the points at which a reservation is worth `reserve`, and how they rise
LOOKOUT_SHARE = 0.25  # of a park's points, for visiting it before the trail end
PARK_TO_GO_HOME_FOR = 4  # points

# Canteens and photos
NEXT_CANTEEN = 0.75  # what each canteen held leaves of the worth of one more
PLAIN_FILL = 0.01  # just better than declining; its tokens are counted apart
REPEAT_PHOTO = 0.2  # points for each further photo that a campsite allows


def seasons_left(view: Record) -> float:
    return SEASONS - view.season + 1 - (view.me.hikers[0] + view.me.hikers[1]) / (2 * view.end)


def tokens_worth(amounts: Five, valuation: Valuation) -> float:
    return (
        valuation.sky * (amounts[0] + amounts[1])
        + valuation.land * (amounts[2] + amounts[3])
        + valuation.wildlife * amounts[4]
    )


def _survey(view: Record, prospects: Record, valuation: Valuation) -> None:
    list_parks(view, prospects, valuation.reach)
    prospects.arrivals, prospects.per_wildlife, prospects.per_token = arrivals_left(view), 0.0, 0.0
    if view.season == SEASONS:
        prospects.per_wildlife = STILL_HELD * _points_for_more(view, Metric.WILDLIFE_HELD, valuation)
        prospects.per_token = STILL_HELD * _points_for_more(view, Metric.TOKENS_HELD_INCL_WILDLIFE, valuation)
    prospects.best_pull, prospects.second_pull = best_two_pulls(prospects, five(view.me.tokens))
    prospects.purse_worth = _purse_worth(view, five(view.me.tokens), prospects, valuation)


def _exchange_worth(view: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what a purse gains over the one held: its tokens, and how near they bring the best two parks."""
    best, second = best_two_pulls(prospects, purse)
    pull = best - prospects.best_pull + SECOND_PARK * (second - prospects.second_pull)
    return valuation.focus * pull + _purse_worth(view, purse, prospects, valuation) - prospects.purse_worth


def _purse_worth(view: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    worth, count = tokens_worth(purse, valuation), purse[0] + purse[1] + purse[2] + purse[3] + purse[4]
    worth -= valuation.sky * OVER_LIMIT * max(count - view.rules.token_limit, 0)
    worth -= (1 - valuation.leftover) * max(worth - valuation.budget * prospects.arrivals, 0.0)
    worth += prospects.per_wildlife * purse[Token.WILDLIFE]
    return worth + prospects.per_token * min(count, view.rules.token_limit)


# ---- cards


def year_rate(card: Record) -> float:
    return card.points_per / card.per if card.per else LOWER_GOAL / max(card.needs[0], 1)


def _points_for_more(view: Record, metric: int, valuation: Valuation) -> float:
    """Points from your year cards for one more of `metric`."""
    rate = 0.0
    for index in range(view.me.year_count):
        card = view.rules.years[view.years[index]]
        rate += year_rate(card) if card.metric == metric else 0.0
    return valuation.year * rate


def year_worth(view: Record, year: int) -> float:
    card = view.rules.years[year]
    if count_of(view.years[: view.me.year_count], year) > 1:
        return 0.0
    held, to_come = scoring.progress(view.me, card), seasons_left(view) / SEASONS
    is_spent = card.metric >= Metric.WILDLIFE_HELD
    return year_rate(card) * (held * (1 - to_come * is_spent) + TYPICAL[card.metric] * to_come)


def _least_year(view: Record) -> float:
    least = ABOVE_ANY_YEAR
    for index in range(view.me.year_count):
        least = min(least, year_worth(view, view.years[index]))
    return least


def contribution(park: Record, year: Record) -> float:
    metric = year.metric
    if metric == Metric.ICONS or metric == Metric.ICONS_AND_PHOTOS:
        return park.cost[year.token]
    if metric == Metric.PARKS_SHOWING:
        return park.cost[year.token] > 0
    if metric == Metric.PARKS_WITH_POINTS:
        return 0 <= park.points - year.token <= 1
    if metric == Metric.PARKS_WITH_INSTANT:
        return park.instant != Instant.NONE
    if metric == Metric.SETS_OF_2_3_4_POINT_PARKS:
        return SET_PER_PARK * (2 <= park.points <= 4)
    by_icons = metric == Metric.SETS_OF_ALL_FOUR_ICONS or metric == Metric.ICONS_BEST_SINGLE_TYPE
    return SET_PER_ICON * (park.cost[0] + park.cost[1] + park.cost[2] + park.cost[3]) * by_icons


def park_extras(view: Record, park: int, valuation: Valuation) -> float:
    """Returns what a park brings besides its points."""
    card, worth = view.rules.parks[park], 0.0
    for index in range(view.me.year_count):
        year = view.rules.years[view.years[index]]
        worth += valuation.year * year_rate(year) * contribution(card, year)
    if card.instant == Instant.GAIN:
        return worth + valuation.instant * tokens_worth(plus(prices.NOTHING, card.token, card.amount), valuation)
    if card.instant == Instant.DRAW_YEAR_CARD:
        return worth + valuation.instant * UNSEEN_YEAR
    return worth + valuation.instant * (OTHER_INSTANT * (card.instant != Instant.NONE))


def gear_worth(view: Record, gear: int, valuation: Valuation) -> float:
    seasons = seasons_left(view)
    if gear < 0:
        return valuation.gear * UNSEEN_GEAR * seasons
    card, each_season = view.rules.gear[gear], PLAIN_GEAR
    if card.kind == Gear.PARK_DISCOUNT:
        each_season = PARKS_A_SEASON * PARKS_WITH_AN_ICON * tokens_worth(five(card.tokens), valuation)
    elif card.kind == Gear.SITE_REPLACE:
        better_by = tokens_worth(five(card.tokens), valuation) - tokens_worth(feasibility.YIELDS[card.site], valuation)
        each_season = max(better_by, WEAK_GEAR)
    elif card.kind == Gear.EXTRA_VISIT or card.kind == Gear.SITE_FREE_FILL:
        each_season = STRONG_GEAR
    elif card.kind == Gear.GEAR_DISCOUNT:
        each_season = WEAK_GEAR
    worth = (valuation.gear * each_season + valuation.canteen * card.draws_canteen) * seasons
    return worth + card.cost * _points_for_more(view, Metric.PRINTED_GEAR_COST, valuation)


def _canteen_worth(view: Record, valuation: Valuation) -> float:
    return valuation.canteen * seasons_left(view) * NEXT_CANTEEN ** (view.me.canteen_count - 1)


def _photo_worth(view: Record, valuation: Valuation) -> float:
    return (
        1.0
        + valuation.photo
        + _points_for_more(view, Metric.PHOTOS, valuation)
        + PHOTO_WITH_ICONS * _points_for_more(view, Metric.ICONS_AND_PHOTOS, valuation)
    )


def _any_cost(count: int, prospects: Record, valuation: Valuation) -> float:
    return count * valuation.sky * (1.0 if prospects.arrivals else valuation.leftover)


def _reserve_worth(view: Record, park: int, valuation: Valuation) -> float:
    if arrivals_left(view) <= view.me.reserved_count + (view.season == SEASONS):
        return 0.0
    if park < 0:
        return UNSEEN_RESERVATION * valuation.reserve
    short = prices.park_shortfall(view, view.me, five(view.me.tokens), park)
    points = view.rules.parks[park].points + park_extras(view, park, valuation)
    return valuation.reserve * points / (USUAL_PARK + PER_TOKEN_SHORT * short)


# ---- places


def _site_worth(view: Record, site: int, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns what a site's action adds to the tokens that its move names."""
    if site == Site.VISTA:
        price = prices.PHOTO_PRICE - view.me.has_camera
        photo = _photo_worth(view, valuation) - _any_cost(price, prospects, valuation) + valuation.camera * (price - 1)
        return max(_canteen_worth(view, valuation), photo if sum(purse) >= price else 0.0)
    if site == Site.WILDLIFE:
        return valuation.wildlife - valuation.sky
    if site == Site.LODGE:
        return valuation.trade * min(purse[Token.SUN] + purse[Token.WATER], LODGE_TOKENS) / LODGE_TOKENS
    if site == Site.LOOKOUT:
        points = best_affordable(prospects, purse)
        return valuation.visit + LOOKOUT_SHARE * points if points else valuation.reserve
    return 0.0


def _landing_worth(view: Record, move: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    worth = 0.0
    for index in range(view.me.gear_count):
        if view.rules.gear[view.me.gear[index]].site == move.site:
            worth += GEAR_AT_SITE
    if move.kind == Kind.CAMP:
        return worth + valuation.camp + _campsite_worth(view, move.card, valuation)
    if move.site != Site.RIVER:
        return worth + _site_worth(view, move.site, purse, prospects, valuation)
    best = 0.0
    for place in range(1, view.end):
        site = view.trail[place].site
        if view.trail[place].hikers > (place == move.origin):
            best = max(
                best, valuation.land if site < Site.VISTA else _site_worth(view, site, purse, prospects, valuation)
            )
    return worth + best - valuation.sky


def _campsite_worth(view: Record, side: int, valuation: Valuation) -> float:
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
        return valuation.reserve + valuation.campfire * (not view.me.campfire)
    return 0.0


def _walk_worth(view: Record, move: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    worth = (
        valuation.step * (1 - move.steps)
        - valuation.campfire * move.campfire
        + valuation.lead * (move.origin > view.me.hikers[0])
    )
    if move.site == Site.END:
        walking = 2 * view.players - view.trail[view.end].hikers
        return (
            worth
            + valuation.arrival * (best_affordable(prospects, purse) - PARK_TO_GO_HOME_FOR)
            - valuation.linger * walking
        )
    water = move.gain[Token.WATER]
    for index in range(view.me.canteen_count if water else 0):
        if water and not view.me.filled[index]:
            water -= 1
            worth += valuation.land - valuation.sky
    return worth + _landing_worth(view, move, purse, prospects, valuation)


# ---- moves


@compiled_apart
def value_moves(view: Record, moves: np.ndarray, scores: np.ndarray, valuation: Valuation) -> None:
    prospects = unwritten_record(PROSPECTS)
    _survey(view, prospects, valuation)
    # In a loop of its own, with no branch on the kind of move, the processor can work on several at once.
    for index in range(len(moves)):
        scores[index] = _exchange_worth(view, purse_after(view, moves[index]), prospects, valuation)
    for index in range(len(moves)):
        scores[index] = _move_worth(view, moves[index], scores[index], prospects, valuation)


def _move_worth(view: Record, move: Record, exchange: float, prospects: Record, valuation: Valuation) -> float:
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
    purse, worth = purse_after(view, move), exchange - _any_cost(move.pay_any, prospects, valuation)
    if kind == Kind.WALK or kind == Kind.CAMP:
        return worth + _walk_worth(view, move, purse, prospects, valuation)
    return worth + valuation.camera * move.camera + _effect_worth(view, move, purse, prospects, valuation)


@seldom
def _first_fill_worth(view: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    """Returns the worth of filling a canteen before the site's action.

    It goes first only if it makes that action better.
    """
    site = arrival.SITE_OF_STEP[view.step]
    better_by = _site_worth(view, site, purse, prospects, valuation) - _site_worth(
        view, site, five(view.me.tokens), prospects, valuation
    )
    return better_by + (URGENT if better_by > 0 else -URGENT)


def _effect_worth(view: Record, move: Record, purse: Five, prospects: Record, valuation: Valuation) -> float:
    kind = move.kind
    if kind == Kind.PAY:  # toward an `any`, a wildlife may save a second token
        return valuation.sky * (move.token == Token.WILDLIFE and sum(five(view.owed)) == view.owed[RESOURCES] > 1)
    if kind == Kind.FILL and arrival.SITE_OF_STEP[view.step] != NONE:
        return _first_fill_worth(view, purse, prospects, valuation)
    if kind == Kind.FILL or kind == Kind.BOTTLE:
        effect = view.rules.canteens[move.card].kind
        return (
            PLAIN_FILL
            if effect == Canteen.GAIN
            else _site_worth(
                view, Site.LODGE if effect == Canteen.EXCHANGE else Site.WILDLIFE, purse, prospects, valuation
            )
        )
    if kind == Kind.RESERVE:
        return _reserve_worth(view, move.card, valuation) + valuation.marker * move.points
    if kind == Kind.BUY or kind == Kind.TAKE_GEAR or kind == Kind.DROP_GEAR:
        return gear_worth(view, move.card, valuation) * (-1 if kind == Kind.DROP_GEAR else 1)
    if kind == Kind.CAMPSITE:
        return _campsite_worth(view, move.card, valuation)
    if move.points:
        return _photo_worth(view, valuation)
    if kind == Kind.CANTEEN:
        return _canteen_worth(view, valuation)
    if kind == Kind.COPY:
        return _site_worth(view, move.site, purse, prospects, valuation)
    if kind == Kind.GIVE:
        return valuation.land * sum(five(move.pay))
    if kind == Kind.DROP_YEAR:
        return -year_worth(view, move.card)
    return UNSEEN_YEAR if kind == Kind.TAKE_YEAR else USING_INSTANT * (kind == Kind.INSTANT)
