"""What `master` sees for planning ahead: its collection, its year cards' next goals, its next stops, and two rules.

network_inputs.py explains how the inputs are laid out.
"""

from boardsim.games.parks.enums import RESOURCES, Campsite, Deck, Instant, Metric, Step, Token
from boardsim.games.parks.players.network_inputs import METRICS, STAGES, WALKING, Moment, by_season, camp_kind
from boardsim.games.parks.players.valuation import SITES, likely_year_points
from boardsim.games.parks.records import Player, State
from boardsim.games.parks.rules import scoring
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import SEASONS
from boardsim.kit import Record, network, seldom

# How many values an input tells apart. Any beyond them count as the last.
GEAR_COSTS = 12  # the printed prices of the viewer's gear, added up
YEAR_COUNTS = 8  # year cards held
DISCOUNTS = 3  # tokens that gear takes off a park
LACKS = 5  # what a year card lacks for its next points
SET_LACKS = 4  # what a year card that counts sets lacks for the next ones
STOPS = 10  # vacant sites ahead of the viewer's hikers
RIVAL_WALKS = 8  # half of the steps that the slowest rival has left
HEAD_STARTS = 7  # how far the viewer's rear hiker is ahead of the rearmost rival, or behind

USUAL_LIMIT = 12  # tokens


def describe(state: State, now: Moment, inputs: Record) -> None:
    """Adds these inputs, after those of `network_inputs.describe`."""
    me = state.seats[state.seat - 1]
    _collection(me, now, inputs)
    _unseen_year(state, me, now, inputs)
    _year_goals(state, me, now, inputs)
    _next_stops(state, me, now, inputs)
    by_season(inputs, now, min(state.rules.token_limit - USUAL_LIMIT, USUAL_LIMIT) / 6)
    by_season(inputs, now, 0.0 if state.rules.wildlife_pays_two else 1.0)


@seldom
def _collection(me: Player, now: Moment, inputs: Record) -> None:
    """Describes what later year cards could count, and how much cheaper gear makes a park."""
    icons = me.icons
    by_season(inputs, now, (icons[0] + icons[1] + icons[2] + icons[3]) / 15)
    by_season(inputs, now, me.instants / 2)
    network.one_of(inputs, now.season * GEAR_COSTS + min(me.gear_cost, GEAR_COSTS - 1), SEASONS * GEAR_COSTS)
    network.one_of(inputs, now.season * YEAR_COUNTS + min(me.year_count, YEAR_COUNTS - 1), SEASONS * YEAR_COUNTS)
    sky_discount = min(me.park_discount[Token.SUN] + me.park_discount[Token.WATER], DISCOUNTS - 1)
    land_discount = min(me.park_discount[Token.FOREST] + me.park_discount[Token.MOUNTAIN], DISCOUNTS - 1)
    discounts = DISCOUNTS * sky_discount + land_discount
    others = int(me.has_pass) + int(me.substitutes != 0)
    network.one_of(inputs, (now.stage * DISCOUNTS**2 + discounts) * DISCOUNTS + others, STAGES * DISCOUNTS**3)


def _may_draw_a_year(state: State, now: Moment) -> bool:
    """Says whether the viewer has drawn a year card that is still unseen, or may draw one this turn."""
    draws: bool = state.unseen_draws[Deck.YEARS] > 0
    if now.pending:
        for index in range(state.task_count):
            step, card = state.tasks[index].step, state.tasks[index].card
            draws |= step == Step.DROP_CARD or step == Step.TAKE_CARD
            draws |= step == Step.GET_CAMP and camp_kind(state, card) == Campsite.YEAR_DRAW
            draws |= step == Step.INSTANT and state.rules.parks[card].instant == Instant.DRAW_YEAR_CARD
    return draws


@seldom
def _unseen_year(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes the points that a year card from the deck would end with, by their mean and their mean square."""
    total = squares = cards = 0.0
    if _may_draw_a_year(state, now):
        for card in range(len(state.rules.years)):
            year = state.rules.years[card]
            cards += year.copies
            if year.copies and not count_of(state.years[: me.year_count], card):
                points = likely_year_points(me, year, now.time_left)
                total += year.copies * points
                squares += year.copies * points * points
    by_season(inputs, now, total / max(cards, 1.0) / 2)
    by_season(inputs, now, squares / max(cards, 1.0) / 8)


@seldom
def _year_goals(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes what each year card lacks for its next points."""
    sets_start = METRICS * STAGES * LACKS + now.stage * 2 * SET_LACKS
    for index in range(me.year_count):
        if count_of(state.years[:index], state.years[index]):  # two cards of one kind count once
            continue
        year = state.rules.years[state.years[index]]
        count = scoring.progress(me, year)
        if year.per:
            lacking = year.per - count % year.per
        elif count < year.needs[0]:
            lacking = year.needs[0] - count
        else:
            lacking = max(year.needs[1] - count, 0)
        network.put(inputs, (year.metric * STAGES + now.stage) * LACKS + min(lacking, LACKS - 1), 0.7)
        if year.metric == Metric.SETS_OF_2_3_4_POINT_PARKS:
            parks_for_next_set = 0
            for points in range(2, 5):
                if me.parks_worth[points] == count:
                    parks_for_next_set += 1
            network.put(inputs, sets_start + parks_for_next_set, 1.0)
        elif year.metric == Metric.SETS_OF_ALL_FOUR_ICONS:
            icons_for_two_sets = 0
            for token in range(RESOURCES):
                icons_for_two_sets += max(count + 2 - me.icons[token], 0)
            network.put(inputs, sets_start + SET_LACKS + min(icons_for_two_sets // 2, SET_LACKS - 1), 1.0)
    network.skip(inputs, STAGES * (METRICS * LACKS + 2 * SET_LACKS))


@seldom
def _next_stops(state: State, me: Player, now: Moment, inputs: Record) -> None:
    """Describes each hiker's next two vacant sites, and whether the rivals will leave time to use the rest."""
    rearmost = state.end  # of the rivals' hikers
    longest_walk = 0  # the most steps that one rival has left
    for seat in range(state.players):
        if seat != state.seat - 1:
            hikers = state.seats[seat].hikers
            rearmost = min(rearmost, hikers[0])
            longest_walk = max(longest_walk, 2 * state.end - hikers[0] - hikers[1])
    stops = 0
    for hiker in me.hikers:
        vacant = 0
        for place in range(hiker + 1, state.end):
            if state.trail[place].hikers == 0:
                if vacant < 2:
                    rival_can_reach = place > rearmost
                    network.put(inputs, (2 * vacant + int(rival_can_reach)) * SITES + state.trail[place].site, 0.6)
                vacant += 1
        stops += vacant
        network.skip(inputs, 4 * SITES)
    walks = min(stops, STOPS - 1) * RIVAL_WALKS + min(longest_walk // 2, RIVAL_WALKS - 1)
    network.one_of(inputs, walks * WALKING + now.walking, STOPS * RIVAL_WALKS * WALKING)
    head_start = min(max(me.hikers[0] - rearmost + HEAD_STARTS // 2, 0), HEAD_STARTS - 1)
    network.one_of(inputs, (head_start * WALKING + now.walking) * 2 + int(me.campfire), HEAD_STARTS * WALKING * 2)
