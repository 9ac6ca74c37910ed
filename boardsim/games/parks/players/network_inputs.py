"""What `master` sees after a move. Stored weight files use these inputs, so new ones go in planning_inputs.py.

No input names a card. Each is described by its row in the tables, so that a user's own cards are judged like any other.

The inputs come in groups. `network.put` adds to one input of the current group, and `network.skip` closes the group by
giving its size. A group often has an input for each combination of a few facts, whose index is built like a number from
its digits: `stage * HELD + count`. A fact that is true or false is a digit of 0 or 1. Amounts are divided by a usual
size, which keeps them near 1.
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
from boardsim.games.parks.players.helpers import hikers_on_the_way
from boardsim.games.parks.players.valuation import SITES, TYPICAL, contribution, year_rate
from boardsim.games.parks.records import Player, State
from boardsim.games.parks.rules import feasibility, prices, scoring
from boardsim.games.parks.rules.prices import five
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import CAMPSITES, DISPLAY, LONGEST_TRAIL, MAX_PLAYERS, SEASONS
from boardsim.kit import Record, network, seldom

# How many values an input tells apart. Any beyond them count as the last.
STAGES = 5  # of the game, as `_STAGE` divides it
WALKING = 3  # a player's hikers on the way
DISTANCES = LONGEST_TRAIL + 2  # steps to the trail end
HELD = 8  # tokens of one kind
PURSES = 17  # the room under the token limit, from four tokens over it
SHORTS = 6  # tokens that a park lacks
PARK_WORTHS = 7  # a park's points, with those from year cards
STEPS = len(Step)
GEARS = len(Gear)
METRICS = len(Metric)
INSTANTS = len(Instant)
SEASON_KINDS = len(Season)

# Trades at campsites, and canteens that give tokens, are told apart by what they give.
_WILDLIFE_CAMP = len(Campsite)
_SUN_CAMP = len(Campsite) + 1
CAMP_KINDS = len(Campsite) + 2
_FOREST_CANTEEN = len(Canteen)
_MOUNTAIN_CANTEEN = len(Canteen) + 1
CANTEEN_KINDS = len(Canteen) + 2

_STAGE = np.array([0, 1, 2, 3, 3, 4, 4, 4, 4, 4])  # by the trail-end actions that are left
_PULL = 0.65 ** np.arange(SHORTS)  # the share of its points by which a park attracts, by the tokens that it lacks


class Moment(NamedTuple):
    """Holds how far the game and the turn have come, which many inputs are combined with."""

    season: int  # from 0
    stage: int  # 0 when the viewer has no trail-end action left, and higher with more
    walking: int  # the viewer's hikers on the way
    time_left: float  # from 1 at the start to 0 at the end
    pending: int  # a bit for each step that the viewer still has to decide this turn


@seldom
def describe(state: State, inputs: Record) -> Moment:
    """Adds the inputs for a look-ahead's state, after settling the viewer's purchase in it."""
    me = state.seats[state.seat - 1]
    pending = 0
    if state.mover == state.seat - 1:
        settle(state, me)
        for index in range(state.task_count):
            pending |= 1 << state.tasks[index].step
    walking = hikers_on_the_way(state, me)
    arrivals = 2 * (SEASONS - state.season) + walking
    if _is_pending(pending, Step.TRAIL_END):
        arrivals += 1
    time_left = (SEASONS - state.season + 1 - (me.hikers[0] + me.hikers[1]) / (2 * state.end)) / SEASONS
    now = Moment(state.season - 1, int(_STAGE[arrivals]), walking, time_left, pending)
    _table(state, me, now, inputs)
    _tokens(state, me, now, inputs)
    affordable = _parks(state, me, now, inputs)
    may_visit = _waiting_steps(state, me, now, inputs)
    _flag(inputs, now.stage * PARK_WORTHS + affordable, STAGES * PARK_WORTHS, is_on=may_visit)
    _chances_this_turn(state, me, now, inputs)
    _trail(state, me, now, inputs)
    _gear(state, me, now, inputs)
    _canteens(state, me, now, inputs)
    year_points = _years(state, me, now, inputs)
    _rivals(state, me, now, year_points, inputs)
    return now


def _is_pending(pending: int, step: int) -> bool:
    return pending >> step & 1 != 0


def _flag(inputs: Record, index: int, size: int, *, is_on: bool) -> None:
    """Adds a group in which the input at `index` is on, or else none is."""
    if is_on:
        network.put(inputs, index, 1.0)
    network.skip(inputs, size)


def by_season(inputs: Record, now: Moment, value: float) -> None:
    """Adds an amount that has an input of its own in each season."""
    if value:
        network.put(inputs, now.season, value)
    network.skip(inputs, SEASONS)


def _table(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes the rules, the season, the camera, marker and campfire, and the cards that were drawn unseen."""
    season = prices.this_season(state)
    is_walking = now.walking > 0
    variant = 2 * int(state.rules.nightfall) + int(state.rules.opening_advanced_site)
    network.one_of(inputs, (state.players - 2) * SEASONS + now.season, (MAX_PLAYERS - 1) * SEASONS)
    network.one_of(inputs, variant * SEASONS + now.season, 4 * SEASONS)
    network.one_of(inputs, now.season * WALKING + now.walking, SEASONS * WALKING)
    _flag(inputs, season.kind * TOKENS + max(season.token, 0), SEASON_KINDS * TOKENS, is_on=is_walking)
    _flag(inputs, now.season * WALKING + now.walking, SEASONS * WALKING, is_on=me.has_camera)
    _flag(inputs, 2 * now.season + int(state.marker_taken), 2 * SEASONS, is_on=me.has_marker)
    _flag(inputs, now.season, SEASONS, is_on=is_walking and not state.marker_taken)
    _flag(inputs, now.walking, WALKING, is_on=is_walking and me.campfire)
    by_season(inputs, now, state.unseen_draws[Deck.YEARS])
    by_season(inputs, now, state.unseen_draws[Deck.CANTEENS])
    # An unseen draw either refills a gap in the display, or has gone to the viewer.
    gear_gaps = count_of(state.gear_display, NONE) if state.deck_sizes[Deck.GEAR] else 0
    by_season(inputs, now, max(state.unseen_draws[Deck.GEAR] - gear_gaps, 0))
    by_season(inputs, now, gear_gaps)
    park_gaps = count_of(state.park_display, NONE) if state.deck_sizes[Deck.PARKS] else 0
    _flag(inputs, now.stage, STAGES, is_on=park_gaps > 0)
    _flag(inputs, now.stage, STAGES, is_on=state.unseen_draws[Deck.PARKS] > park_gaps)


def _tokens(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes the viewer's tokens, and their room for more."""
    tokens = me.tokens
    held = sum(five(tokens))
    for token in range(TOKENS):
        network.amount(inputs, tokens[token] / 3)
        network.one_of(inputs, now.stage * HELD + min(tokens[token], HELD - 1), STAGES * HELD)
    room = min(max(state.rules.token_limit + 4 - held, 0), PURSES - 1)
    network.one_of(inputs, now.stage * PURSES + room, STAGES * PURSES)


def _year_extras(state: State, me: Player, park: int) -> float:
    """Returns the points that a park is likely to add to the viewer's year cards."""
    extras = 0.0
    for index in range(me.year_count):
        year = state.rules.years[state.years[index]]
        extras += year_rate(year) * contribution(state.rules.parks[park], year)
    return extras


@seldom
def _parks(state: State, me: Player, now: Moment, inputs: Record) -> int:
    """Describes the parks that are open to the viewer, and returns the worth of the best one that they can pay for."""
    purse = five(me.tokens)
    best = second = NONE
    best_pull = second_pull = 0.0
    affordable = 0
    if now.stage or now.pending:  # or else it is too late to visit any
        for index in range(DISPLAY + me.reserved_count):
            park = feasibility.open_park(state, me, index)
            if park == NONE:
                continue
            short = min(prices.park_shortfall(state, me, purse, park), SHORTS - 1)
            points = state.rules.parks[park].points + _year_extras(state, me, park)
            worth = min(int(points + 0.5), PARK_WORTHS - 1)
            is_reserved = index >= DISPLAY
            network.put(inputs, ((2 * now.stage + int(is_reserved)) * SHORTS + short) * PARK_WORTHS + worth, 0.7)
            if short == 0:
                affordable = max(affordable, worth)
            pull = points * _PULL[short]
            if pull > best_pull:
                second, second_pull = best, best_pull
                best, best_pull = park, pull
            elif pull > second_pull:
                second, second_pull = park, pull
    network.skip(inputs, 2 * STAGES * SHORTS * PARK_WORTHS)
    network.one_of(inputs, now.stage * PARK_WORTHS + affordable, STAGES * PARK_WORTHS)
    network.one_of(inputs, now.stage * 5 + min(me.reserved_count, 4), STAGES * 5)
    for pull in (best_pull, second_pull):
        network.put(inputs, now.stage, pull / 3)
        network.skip(inputs, STAGES)
    _best_park(state, me, now, inputs, best=best, second=second, pull=best_pull)
    return affordable


def _best_park(state: State, me: Player, now: Moment, inputs: Record, *, best: int, second: int, pull: float) -> None:
    """Describes what the best park lacks, whether the trail ahead has it, and how near the second would then be."""
    group_sizes = (2 * RESOURCES, INSTANTS, STAGES * SHORTS, SHORTS * SHORTS, 3, 2)
    if best == NONE:
        network.skip(inputs, sum(group_sizes))
        return
    price = prices.park_price(state, me, best)
    ahead = _tokens_ahead(state, me)
    out_of_reach = 0
    for token in range(RESOURCES):
        lacking = price[token] - me.tokens[token]
        if lacking > 0:
            network.put(inputs, 2 * token + int(ahead[token] >= lacking), lacking * pull / 4)
            out_of_reach += max(lacking - ahead[token], 0)
    network.skip(inputs, 2 * RESOURCES)

    network.put(inputs, state.rules.parks[best].instant, pull / 3)
    network.skip(inputs, INSTANTS)

    short = SHORTS - 1  # for the best two parks together
    if second != NONE:
        more = prices.park_price(state, me, second)
        both = (price[0] + more[0], price[1] + more[1], price[2] + more[2], price[3] + more[3], price[ANY] + more[ANY])
        short = min(prices.shortfall(five(me.tokens), both, me.substitutes, prices.wildlife_worth(state)), short)
    network.one_of(inputs, now.stage * SHORTS + short, STAGES * SHORTS)

    out_of_reach = min(max(out_of_reach - me.tokens[Token.WILDLIFE], 0), SHORTS - 1)
    is_last_season = now.season == SEASONS - 1
    network.one_of(inputs, (2 * now.walking + int(is_last_season)) * SHORTS + out_of_reach, SHORTS * SHORTS)

    threat = 0  # 2 if a rival can pay for the park, and 1 if one lacks a single token
    if count_of(state.park_display, best):
        for seat in range(state.players):
            rival = state.seats[seat]
            if seat != state.seat - 1:
                threat = max(threat, 2 - prices.park_shortfall(state, rival, five(rival.tokens), best))
    network.put(inputs, threat, pull / 3)
    network.skip(inputs, 3)

    network.amount(inputs, sum(price) / 5)
    network.amount(inputs, _year_extras(state, me, best) * now.time_left)


def _tokens_ahead(state: State, me: Player) -> prices.Five:
    """Adds up the weather and the yields of the sites ahead of the viewer's rear hiker."""
    tokens = prices.NOTHING
    for place in range(me.hikers[0] + 1, state.end):
        spot = state.trail[place]
        tokens = prices.plus(tokens, spot.weather, 1)
        if spot.site < Site.VISTA:
            more = feasibility.YIELDS[spot.site]
            tokens = (tokens[0] + more[0], tokens[1] + more[1], tokens[2] + more[2], tokens[3] + more[3], 0)
    return tokens


@seldom
def _waiting_steps(state: State, me: Player, now: Moment, inputs: Record) -> bool:
    """Describes the steps that the viewer still has to decide this turn, and says whether one can visit a park."""
    has_pass = me.has_pass and not state.pass_used
    may_visit = False
    if now.pending:
        for index in range(state.task_count):
            task = state.tasks[index]
            step, card = task.step, task.card
            if step == Step.INSTANT:
                park = state.rules.parks[card]
                may_visit |= park.instant == Instant.PARK_ACTION
                network.put(inputs, (STEPS + park.instant) * SEASONS + now.season, max(park.amount, 1))
            elif step == Step.GET_CAMP:
                network.put(inputs, (STEPS + INSTANTS + camp_kind(state, card)) * SEASONS + now.season, 1.0)
            elif step == Step.YIELD:
                network.put(inputs, (STEPS + INSTANTS + CAMP_KINDS + card) * SEASONS + now.season, 1.0)
            elif step == Step.PARK_PASS and not has_pass:
                continue
            elif step < Step.EXTRAS and step != Step.DISCARD and step != Step.PAY:
                may_visit |= step == Step.TRAIL_END or step == Step.LOOKOUT or step == Step.PARK_PASS
                network.put(inputs, step * SEASONS + now.season, task.count if step == Step.TAKE else 1)
    network.skip(inputs, (STEPS + INSTANTS + CAMP_KINDS + SITES) * SEASONS)
    return may_visit


def _chances_this_turn(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes what the rest of the turn may bring: the marker, a photo, a copied site and filled canteens."""
    pending = now.pending
    _flag(inputs, now.season, SEASONS, is_on=_is_pending(pending, Step.TRAIL_END) and not state.marker_taken)

    has_lens = pending != 0 and state.lenses > 0
    offers_photo = _is_pending(pending, Step.VISTA) or _is_pending(pending, Step.SPARE_PHOTO) or has_lens
    is_last_season = now.season == SEASONS - 1
    held = min(sum(five(me.tokens)), 3)
    _flag(inputs, 4 * (2 * int(is_last_season) + int(me.has_camera)) + held, 16, is_on=offers_photo)

    if _is_pending(pending, Step.RIVER):
        for place in range(1, state.end):
            if state.trail[place].hikers:
                network.put(inputs, state.trail[place].site, 0.7)
    network.skip(inputs, SITES)

    water = state.fresh_water + state.bottles
    empty = me.canteen_count - count_of(me.filled[: me.canteen_count], 1)
    _flag(inputs, 4 * min(water - 1, 2) + min(empty, 3), 12, is_on=pending != 0 and water > 0)


def camp_kind(state: State, side: int) -> int:
    """Returns a campsite's kind, with kinds of their own for the trades that give wildlife or sun."""
    card = state.rules.campsites[side]
    if card.kind == Campsite.TRADE and card.gain[Token.WILDLIFE]:
        return _WILDLIFE_CAMP
    if card.kind == Campsite.TRADE and card.gain[Token.SUN]:
        return _SUN_CAMP
    return card.kind


@seldom
def _trail(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes where the viewer's hikers are, the sites ahead of them, and the campsites that they could use."""
    rear, front = me.hikers[0], me.hikers[1]
    last_season = int(now.season == SEASONS - 1)
    for hiker in (rear, front):
        network.one_of(inputs, last_season * DISTANCES + state.end - hiker, 2 * DISTANCES)

    tents = 0
    vacant = 0  # a site counts once for each hiker that can reach it
    for place in range(rear + 1, state.end):
        spot = state.trail[place]
        for_both = int(place > front)
        network.put(inputs, 4 * spot.site + 2 * for_both + int(spot.hikers > 0), 0.6)
        if spot.weather != NONE:
            network.put(inputs, 4 * SITES + 2 * spot.weather + for_both, 0.5)
        if spot.tent:
            tents += 1
        if spot.hikers == 0:
            vacant += 1 + for_both
    network.skip(inputs, 4 * SITES + 2 * TOKENS)

    behind = 0  # hikers that are no further than the viewer's rear one
    if now.walking:
        for place in range(rear + 1):
            behind += state.trail[place].hikers
    network.one_of(inputs, behind, 2 * MAX_PLAYERS)
    network.one_of(inputs, vacant, 16)
    network.one_of(inputs, tents, 5)

    if tents:
        for slot in range(CAMPSITES):
            if state.camp_room[slot] > 0:
                side = state.campsites[slot]
                can_pay = prices.can_pay(state, five(me.tokens), prices.camp_price(state, me, side))
                network.put(inputs, 4 * camp_kind(state, side) + 2 * int(can_pay) + last_season, 0.6)
    network.skip(inputs, 4 * CAMP_KINDS)


@seldom
def _gear(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes the viewer's gear, and then the gear on display."""
    sites_ahead = 0  # a bit for each
    for place in range(me.hikers[0] + 1, state.end):
        sites_ahead |= 1 << state.trail[place].site
    for index in range(me.gear_count):
        card = state.rules.gear[me.gear[index]]
        network.put(inputs, card.kind * SEASONS + now.season, 1.0)
        if card.site != NONE and sites_ahead >> card.site & 1:
            network.put(inputs, GEARS * SEASONS + card.kind, 1.0)
        tokens_start = GEARS * (SEASONS + 1) + card.kind * TOKENS
        for token in range(TOKENS):
            if card.tokens[token]:
                network.put(inputs, tokens_start + token, card.tokens[token] * now.time_left)
        if card.kind == Gear.SITE_REPLACE:
            network.put(inputs, GEARS * (SEASONS + 1 + TOKENS) + card.site, now.time_left)
    network.skip(inputs, GEARS * (SEASONS + 1 + TOKENS) + SITES)

    budget = me.tokens[Token.SUN] + me.tokens[Token.WILDLIFE]
    may_buy_now = _is_pending(now.pending, Step.TRAIL_END) or _is_pending(now.pending, Step.LOOKOUT)
    for gear in state.gear_display:
        if gear != NONE and now.season < SEASONS - 1:
            card = state.rules.gear[gear]
            nearness = 0
            if prices.gear_price(state, me, gear, early=state.early_discounts > 0) <= budget:
                nearness = 2 if may_buy_now else 1
            network.put(inputs, 3 * card.kind + nearness, now.time_left * (1 + card.cost) / 4)
    network.skip(inputs, 3 * GEARS)


def _canteens(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes the viewer's canteens, and which of them can still be filled this season."""
    for index in range(me.canteen_count):
        card = state.rules.canteens[me.canteens[index]]
        kind = card.kind
        if kind == Canteen.GAIN and card.gain[Token.FOREST] + card.gain[Token.MOUNTAIN]:
            kind = _FOREST_CANTEEN if card.gain[Token.FOREST] else _MOUNTAIN_CANTEEN
        is_used_up = me.filled[index] != 0 or now.walking == 0
        network.put(inputs, (2 * kind + int(is_used_up)) * SEASONS + now.season, 0.7)
    network.skip(inputs, 2 * CANTEEN_KINDS * SEASONS)
    network.one_of(inputs, now.season * 6 + min(me.canteen_count, 5), SEASONS * 6)


@seldom
def _years(state: State, me: Player, now: Moment, inputs: Record) -> int:
    """Describes the viewer's year cards, and returns what they score now."""
    inputs_per_metric = STAGES + TOKENS + 2 * STAGES
    points = 0
    points_to_come = 0.0
    least_hope = 0.0  # the likely final points of the worst card
    photo_progress = 0.0  # on the cards that need photos too
    for index in range(me.year_count):
        year = state.rules.years[state.years[index]]
        hope = 0.0
        if not count_of(state.years[:index], state.years[index]):  # two cards of one kind count once
            count = scoring.progress(me, year)
            rate = year_rate(year)
            scored = scoring.card_points(me, year)
            hope = rate * (count + TYPICAL[year.metric] * now.time_left)
            points += scored
            points_to_come = points_to_come + hope - scored
            start = year.metric * inputs_per_metric
            network.put(inputs, start + now.stage, 1.0)
            network.put(inputs, start + STAGES + min(max(year.token, 0), TOKENS - 1), now.time_left)
            network.put(inputs, start + STAGES + TOKENS + now.stage, min(rate * count - scored, 3.0))
            network.put(inputs, start + 2 * STAGES + TOKENS + now.stage, min(scored, 6) / 3)
            if year.photos[1]:
                photo_progress += min(me.photos / year.photos[1], 1.0)
        least_hope = hope if index == 0 else min(least_hope, hope)
    network.skip(inputs, METRICS * inputs_per_metric)
    by_season(inputs, now, points_to_come / 3)
    by_season(inputs, now, least_hope / 2)
    by_season(inputs, now, photo_progress)
    return points


@seldom
def _rivals(state: State, me: Player, now: Moment, year_points: int, inputs: Record) -> None:
    """Describes the viewer's lead, the rivals on average, and the one who looks strongest."""
    rivals = state.players - 1
    best, best_hope = me, -1.0
    points = tokens = gear = years = canteens = walking = steps = 0  # of all rivals together
    for seat in range(state.players):
        rival = state.seats[seat]
        if seat != state.seat - 1:
            on_the_way = hikers_on_the_way(state, rival)
            held = sum(five(rival.tokens))
            points += _public_points(rival)
            tokens += held
            gear += rival.gear_cost
            years += rival.year_count
            canteens += rival.canteen_count
            walking += on_the_way
            steps += 2 * state.end - rival.hikers[0] - rival.hikers[1]
            hope = _public_points(rival) + 2.0 * rival.year_count + 0.4 * held + on_the_way
            if hope > best_hope:
                best, best_hope = rival, hope
    mine = _public_points(me) + year_points
    for lead in (mine - points / rivals, float(mine - _public_points(best))):
        network.amount(inputs, lead / 6)
        by_season(inputs, now, min(max(lead, -12.0), 12.0) / 6)
    for total in (tokens / 6, gear / 3, years / 2, canteens / 3, steps / 10):
        by_season(inputs, now, total / rivals)
    for amount in (sum(five(best.tokens)) / 6, best.year_count / 2, best.reserved_count / 2, best.gear_cost / 3):
        network.amount(inputs, amount)
    network.amount(inputs, (2 * state.end - best.hikers[0] - best.hikers[1]) / 10)
    network.one_of(inputs, now.walking * (2 * MAX_PLAYERS - 1) + walking, WALKING * (2 * MAX_PLAYERS - 1))


def _public_points(player: Player) -> int:
    """Returns a player's points without those of their year cards."""
    return player.park_points + player.photos + int(player.has_marker)
