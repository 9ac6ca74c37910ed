"""What `master` sees after a move. Stored weight files use these inputs, so new ones go in planning_inputs.py.

No input names a card. Each is described by its row in the tables, so that a user's own cards are judged like any other.
"""

from typing import NamedTuple

import numpy as np

from boardsim.games.parks.enums import (
    ANY,
    NONE,
    RESOURCES,
    TOKENS,
    Campsite,
    Canteen,
    Deck,
    Gear,
    Instant,
    Metric,
    Season,
    Site,
    Step,
    Token,
)
from boardsim.games.parks.players.forced_steps import settle
from boardsim.games.parks.players.valuation import TYPICAL, contribution, year_rate
from boardsim.games.parks.rules import feasibility, prices, scoring
from boardsim.games.parks.rules.prices import five
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import CAMPSITES, DISPLAY, LONGEST_TRAIL, MAX_PLAYERS, SEASONS
from boardsim.kit import Record, network, seldom

# How many values an input tells apart. Any beyond them count as the last.
STAGES, WALKING, DISTANCES = 5, 3, LONGEST_TRAIL + 2
HELD, PURSES, SHORTS, PARK_WORTHS = 8, 17, 6, 7
SITES, STEPS, GEARS, METRICS, INSTANTS = len(Site), len(Step), len(Gear), len(Metric), len(Instant)
CAMP_KINDS, CANTEEN_KINDS, SEASON_KINDS = len(Campsite) + 2, len(Canteen) + 2, len(Season)
_STAGE = np.array([0, 1, 2, 3, 3, 4, 4, 4, 4, 4])  # by the trail-end actions that are left
_PULL = 0.65 ** np.arange(SHORTS)  # of a park, by the tokens that it lacks


class Moment(NamedTuple):
    season: int  # from 0
    stage: int
    walking: int  # of the viewer's hikers
    time_left: float  # from 1 at the start to 0 at the end
    pending: int  # a bit for each step that the viewer still has to decide this turn


@seldom
def describe(state: Record, inputs: Record) -> Moment:
    me, pending = state.seats[state.seat - 1], 0
    if state.mover == state.seat - 1:
        settle(state, me)
        for index in range(state.task_count):
            pending |= 1 << state.tasks[index].step
    walking = (me.hikers[0] < state.end) + (me.hikers[1] < state.end)
    arrivals = 2 * (SEASONS - state.season) + walking + (pending >> Step.TRAIL_END & 1)
    time_left = (SEASONS - state.season + 1 - (me.hikers[0] + me.hikers[1]) / (2 * state.end)) / SEASONS
    now = Moment(state.season - 1, int(_STAGE[arrivals]), walking, time_left, pending)
    _table(state, me, now, inputs)
    _tokens(state, me, now, inputs)
    affordable = _parks(state, me, now, inputs)
    _rest_of_turn(state, me, now, affordable, inputs)
    _trail(state, me, now, inputs)
    _gear(state, me, now, inputs)
    _canteens(state, me, now, inputs)
    _rivals(state, me, now, _years(state, me, now, inputs), inputs)
    return now


def _flag(inputs: Record, is_on: bool, index: int, group: int) -> None:
    if is_on:
        network.put(inputs, index, 1.0)
    network.skip(inputs, group)


def by_season(inputs: Record, now: Moment, value: float) -> None:
    if value:
        network.put(inputs, now.season, value)
    network.skip(inputs, SEASONS)


def _table(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    rules, season = state.rules, prices.this_season(state)
    network.one_of(inputs, (state.players - 2) * SEASONS + now.season, (MAX_PLAYERS - 1) * SEASONS)
    network.one_of(inputs, (2 * rules.nightfall + rules.opening_advanced_site) * SEASONS + now.season, 4 * SEASONS)
    network.one_of(inputs, now.season * WALKING + now.walking, SEASONS * WALKING)
    _flag(inputs, now.walking > 0, season.kind * TOKENS + max(season.token, 0), SEASON_KINDS * TOKENS)
    _flag(inputs, me.has_camera, now.season * WALKING + now.walking, SEASONS * WALKING)
    _flag(inputs, me.has_marker, 2 * now.season + state.marker_taken, 2 * SEASONS)
    _flag(inputs, not state.marker_taken and now.walking > 0, now.season, SEASONS)
    _flag(inputs, me.campfire and now.walking > 0, now.walking, WALKING)
    by_season(inputs, now, state.unseen_draws[Deck.YEARS])
    by_season(inputs, now, state.unseen_draws[Deck.CANTEENS])
    gear_gaps = count_of(state.gear_display, NONE) if state.deck_sizes[Deck.GEAR] else 0
    by_season(inputs, now, max(state.unseen_draws[Deck.GEAR] - gear_gaps, 0))
    by_season(inputs, now, gear_gaps)
    park_gaps = count_of(state.park_display, NONE) if state.deck_sizes[Deck.PARKS] else 0
    _flag(inputs, park_gaps > 0, now.stage, STAGES)
    _flag(inputs, state.unseen_draws[Deck.PARKS] > park_gaps, now.stage, STAGES)


def _tokens(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    tokens, held = me.tokens, sum(five(me.tokens))
    for token in range(TOKENS):
        network.amount(inputs, tokens[token] / 3)
        network.one_of(inputs, now.stage * HELD + min(tokens[token], HELD - 1), STAGES * HELD)
    room = min(max(state.rules.token_limit + 4 - held, 0), PURSES - 1)
    network.one_of(inputs, now.stage * PURSES + room, STAGES * PURSES)


def _year_extras(state: Record, me: Record, park: int) -> float:
    extras = 0.0
    for index in range(me.year_count):
        year = state.rules.years[state.years[index]]
        extras += year_rate(year) * contribution(state.rules.parks[park], year)
    return extras


@seldom
def _parks(state: Record, me: Record, now: Moment, inputs: Record) -> int:
    """Describes the parks that are open to the viewer, and returns the worth of the best one that they can pay for."""
    purse, best, second, best_pull, second_pull, affordable = five(me.tokens), NONE, NONE, 0.0, 0.0, 0
    for index in range(DISPLAY + me.reserved_count if now.stage or now.pending else 0):
        park = feasibility.open_park(state, me, index)
        if park != NONE:
            short = min(prices.park_shortfall(state, me, purse, park), SHORTS - 1)
            points = state.rules.parks[park].points + _year_extras(state, me, park)
            worth = min(int(points + 0.5), PARK_WORTHS - 1)
            network.put(inputs, ((2 * now.stage + (index >= DISPLAY)) * SHORTS + short) * PARK_WORTHS + worth, 0.7)
            affordable = max(affordable, worth if short == 0 else 0)
            pull = points * _PULL[short]
            if pull > best_pull:
                best, second, best_pull, second_pull = park, best, pull, best_pull
            elif pull > second_pull:
                second, second_pull = park, pull
    network.skip(inputs, 2 * STAGES * SHORTS * PARK_WORTHS)
    network.one_of(inputs, now.stage * PARK_WORTHS + affordable, STAGES * PARK_WORTHS)
    network.one_of(inputs, now.stage * 5 + min(me.reserved_count, 4), STAGES * 5)
    for pull in (best_pull, second_pull):
        network.put(inputs, now.stage, pull / 3)
        network.skip(inputs, STAGES)
    _aim(state, me, now, best, second, best_pull, inputs)
    return affordable


def _aim(state: Record, me: Record, now: Moment, best: int, second: int, pull: float, inputs: Record) -> None:
    """Describes what the best park lacks, whether the trail ahead has it, and how near the next one would then be."""
    lacking_sizes = (2 * RESOURCES, INSTANTS, STAGES * SHORTS, SHORTS * SHORTS, 3, 2)
    if best == NONE:
        network.skip(inputs, sum(lacking_sizes))
        return
    price, ahead, out_of_reach = prices.park_price(state, me, best), _tokens_ahead(state, me), 0
    for token in range(RESOURCES):
        lacking = price[token] - me.tokens[token]
        if lacking > 0:
            network.put(inputs, 2 * token + (ahead[token] >= lacking), lacking * pull / 4)
            out_of_reach += max(lacking - ahead[token], 0)
    network.skip(inputs, 2 * RESOURCES)
    network.put(inputs, state.rules.parks[best].instant, pull / 3)
    network.skip(inputs, INSTANTS)
    short = SHORTS - 1
    if second != NONE:
        more = prices.park_price(state, me, second)
        both = (price[0] + more[0], price[1] + more[1], price[2] + more[2], price[3] + more[3], price[ANY] + more[ANY])
        short = min(prices.shortfall(five(me.tokens), both, me.substitutes, prices.wildlife_worth(state)), short)
    network.one_of(inputs, now.stage * SHORTS + short, STAGES * SHORTS)
    out_of_reach = min(max(out_of_reach - me.tokens[Token.WILDLIFE], 0), SHORTS - 1)
    network.one_of(inputs, (2 * now.walking + (now.season == SEASONS - 1)) * SHORTS + out_of_reach, SHORTS * SHORTS)
    wanted = 0
    for seat in range(state.players if count_of(state.park_display, best) else 0):
        rival = state.seats[seat]
        if seat != state.seat - 1:
            wanted = max(wanted, 2 - prices.park_shortfall(state, rival, five(rival.tokens), best))
    network.put(inputs, wanted, pull / 3)
    network.skip(inputs, 3)
    network.amount(inputs, sum(price) / 5)
    network.amount(inputs, _year_extras(state, me, best) * now.time_left)


def _tokens_ahead(state: Record, me: Record) -> prices.Five:
    tokens = prices.NOTHING
    for place in range(me.hikers[0] + 1, state.end):
        spot = state.trail[place]
        tokens = prices.plus(tokens, spot.weather, 1)
        if spot.site < Site.VISTA:
            more = feasibility.YIELDS[spot.site]
            tokens = (tokens[0] + more[0], tokens[1] + more[1], tokens[2] + more[2], tokens[3] + more[3], 0)
    return tokens


@seldom
def _rest_of_turn(state: Record, me: Record, now: Moment, affordable: int, inputs: Record) -> None:
    is_last, pending = now.season == SEASONS - 1, now.pending
    has_pass = me.has_pass and not state.pass_used
    may_visit = (
        pending >> Step.TRAIL_END & 1 or pending >> Step.LOOKOUT & 1 or (pending >> Step.PARK_PASS & 1 and has_pass)
    )
    for index in range(state.task_count if pending else 0):
        task = state.tasks[index]
        step, card = task.step, task.card
        if step == Step.INSTANT:
            park = state.rules.parks[card]
            may_visit = may_visit or park.instant == Instant.PARK_ACTION
            network.put(inputs, (STEPS + park.instant) * SEASONS + now.season, max(park.amount, 1))
        elif step == Step.GET_CAMP:
            network.put(inputs, (STEPS + INSTANTS + camp_kind(state, card)) * SEASONS + now.season, 1.0)
        elif step == Step.YIELD:
            network.put(inputs, (STEPS + INSTANTS + CAMP_KINDS + card) * SEASONS + now.season, 1.0)
        elif step < Step.EXTRAS and step != Step.DISCARD and step != Step.PAY and (step != Step.PARK_PASS or has_pass):
            network.put(inputs, step * SEASONS + now.season, task.count if step == Step.TAKE else 1)
    network.skip(inputs, (STEPS + INSTANTS + CAMP_KINDS + SITES) * SEASONS)
    _flag(inputs, may_visit != 0, now.stage * PARK_WORTHS + affordable, STAGES * PARK_WORTHS)
    _flag(inputs, pending >> Step.TRAIL_END & 1 != 0 and not state.marker_taken, now.season, SEASONS)
    held = min(sum(five(me.tokens)), 3)
    offers_photo = pending >> Step.VISTA & 1 or pending >> Step.SPARE_PHOTO & 1 or (pending and state.lenses)
    _flag(inputs, offers_photo != 0, 4 * (2 * is_last + me.has_camera) + held, 16)
    for place in range(1, state.end if pending >> Step.RIVER & 1 else 0):
        if state.trail[place].hikers:
            network.put(inputs, state.trail[place].site, 0.7)
    network.skip(inputs, SITES)
    water, empty = state.fresh_water + state.bottles, me.canteen_count - count_of(me.filled[: me.canteen_count], 1)
    _flag(inputs, pending != 0 and water > 0, 4 * min(water - 1, 2) + min(empty, 3), 12)


def camp_kind(state: Record, side: int) -> int:
    """Returns a campsite's kind. A trade goes by what it gives."""
    card = state.rules.campsites[side]
    if card.kind == Campsite.TRADE and card.gain[Token.SUN] + card.gain[Token.WILDLIFE]:
        return CAMP_KINDS - 1 - (card.gain[Token.WILDLIFE] > 0)
    return card.kind


@seldom
def _trail(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    rear, front, is_last = me.hikers[0], me.hikers[1], now.season == SEASONS - 1
    for hiker in (rear, front):
        network.one_of(inputs, is_last * DISTANCES + state.end - hiker, 2 * DISTANCES)
    tents = vacant = behind = 0
    for place in range(rear + 1, state.end):
        spot, for_both = state.trail[place], place > front
        network.put(inputs, 4 * spot.site + 2 * for_both + (spot.hikers > 0), 0.6)
        if spot.weather != NONE:
            network.put(inputs, 4 * SITES + 2 * spot.weather + for_both, 0.5)
        tents, vacant = tents + spot.tent, vacant + (spot.hikers == 0) * (1 + for_both)
    network.skip(inputs, 4 * SITES + 2 * TOKENS)
    for place in range(rear + 1 if now.walking else 0):
        behind += state.trail[place].hikers
    network.one_of(inputs, behind, 2 * MAX_PLAYERS)
    network.one_of(inputs, vacant, 16)
    network.one_of(inputs, tents, 5)
    for slot in range(CAMPSITES if tents else 0):
        if state.camp_room[slot] > 0:
            side = state.campsites[slot]
            can_pay = prices.can_pay(state, five(me.tokens), prices.camp_price(state, me, side))
            network.put(inputs, 4 * camp_kind(state, side) + 2 * can_pay + is_last, 0.6)
    network.skip(inputs, 4 * CAMP_KINDS)


@seldom
def _gear(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    sites_ahead, sun = 0, me.tokens[Token.SUN] + me.tokens[Token.WILDLIFE]
    for place in range(me.hikers[0] + 1, state.end):
        sites_ahead |= 1 << state.trail[place].site
    for index in range(me.gear_count):
        card = state.rules.gear[me.gear[index]]
        network.put(inputs, card.kind * SEASONS + now.season, 1.0)
        if card.site != NONE and sites_ahead >> card.site & 1:
            network.put(inputs, GEARS * SEASONS + card.kind, 1.0)
        for token in range(TOKENS):
            if card.tokens[token]:
                network.put(
                    inputs, GEARS * (SEASONS + 1) + card.kind * TOKENS + token, card.tokens[token] * now.time_left
                )
        if card.kind == Gear.SITE_REPLACE:
            network.put(inputs, GEARS * (SEASONS + 1 + TOKENS) + card.site, now.time_left)
    network.skip(inputs, GEARS * (SEASONS + 1 + TOKENS) + SITES)
    may_buy = now.pending >> Step.TRAIL_END & 1 | now.pending >> Step.LOOKOUT & 1
    for gear in state.gear_display:
        if gear != NONE and now.season < SEASONS - 1:
            card = state.rules.gear[gear]
            can_pay = prices.gear_price(state, me, gear, state.early_discounts > 0) <= sun
            network.put(inputs, 3 * card.kind + can_pay * (1 + may_buy), now.time_left * (1 + card.cost) / 4)
    network.skip(inputs, 3 * GEARS)


def _canteens(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    for index in range(me.canteen_count):
        card = state.rules.canteens[me.canteens[index]]
        kind = card.kind + 0
        if kind == Canteen.GAIN and card.gain[Token.FOREST] + card.gain[Token.MOUNTAIN]:
            kind = CANTEEN_KINDS - 1 - (card.gain[Token.FOREST] > 0)
        network.put(inputs, (2 * kind + (me.filled[index] > 0 or now.walking == 0)) * SEASONS + now.season, 0.7)
    network.skip(inputs, 2 * CANTEEN_KINDS * SEASONS)
    network.one_of(inputs, now.season * 6 + min(me.canteen_count, 5), SEASONS * 6)


@seldom
def _years(state: Record, me: Record, now: Moment, inputs: Record) -> int:
    """Returns what they score now."""
    points, hoped, least, for_photos = 0, 0.0, 0.0, 0.0
    for index in range(me.year_count):
        year, hope = state.rules.years[state.years[index]], 0.0
        if not count_of(state.years[:index], state.years[index]):
            count, rate, scored = scoring.progress(me, year), year_rate(year), scoring.card_points(me, year)
            hope = rate * (count + TYPICAL[year.metric] * now.time_left)
            points, hoped = points + scored, hoped + hope - scored
            start = year.metric * (STAGES + TOKENS + 2 * STAGES)
            network.put(inputs, start + now.stage, 1.0)
            network.put(inputs, start + STAGES + min(max(year.token, 0), TOKENS - 1), now.time_left)
            network.put(inputs, start + STAGES + TOKENS + now.stage, min(rate * count - scored, 3.0))
            network.put(inputs, start + 2 * STAGES + TOKENS + now.stage, min(scored, 6) / 3)
            for_photos += min(me.photos / year.photos[1], 1.0) if year.photos[1] else 0.0
        least = hope if index == 0 else min(least, hope)
    network.skip(inputs, METRICS * (STAGES + TOKENS + 2 * STAGES))
    by_season(inputs, now, hoped / 3)
    by_season(inputs, now, least / 2)
    by_season(inputs, now, for_photos)
    return points


@seldom
def _rivals(state: Record, me: Record, now: Moment, year_points: int, inputs: Record) -> None:
    """Describes the best rival by points and tokens, and the rivals' mean."""
    rivals, best, best_hope = state.players - 1, me, -1.0
    points = tokens = gear = years = canteens = walking = steps = 0
    for seat in range(state.players):
        rival = state.seats[seat]
        if seat != state.seat - 1:
            away = (rival.hikers[0] < state.end) + (rival.hikers[1] < state.end)
            points, tokens = points + _points(rival), tokens + sum(five(rival.tokens))
            gear, years, canteens = gear + rival.gear_cost, years + rival.year_count, canteens + rival.canteen_count
            walking, steps = walking + away, steps + 2 * state.end - rival.hikers[0] - rival.hikers[1]
            hope = _points(rival) + 2.0 * rival.year_count + 0.4 * sum(five(rival.tokens)) + away
            if hope > best_hope:
                best, best_hope = rival, hope
    mine = _points(me) + year_points
    for lead in (mine - points / rivals, float(mine - _points(best))):
        network.amount(inputs, lead / 6)
        by_season(inputs, now, min(max(lead, -12.0), 12.0) / 6)
    for mean in (tokens / 6, gear / 3, years / 2, canteens / 3, steps / 10):
        by_season(inputs, now, mean / rivals)
    for amount in (sum(five(best.tokens)) / 6, best.year_count / 2, best.reserved_count / 2, best.gear_cost / 3):
        network.amount(inputs, amount)
    network.amount(inputs, (2 * state.end - best.hikers[0] - best.hikers[1]) / 10)
    network.one_of(inputs, now.walking * (2 * MAX_PLAYERS - 1) + walking, WALKING * (2 * MAX_PLAYERS - 1))


def _points(player: Record) -> int:
    return player.park_points + player.photos + player.has_marker
