"""What `master` sees for planning ahead: its collection, its year cards' next goals, its next stops, and two rules."""

from boardsim.games.parks.enums import RESOURCES, Campsite, Deck, Instant, Metric, Step
from boardsim.games.parks.players.network_inputs import METRICS, SITES, STAGES, WALKING, Moment, by_season, camp_kind
from boardsim.games.parks.players.valuation import TYPICAL, year_rate
from boardsim.games.parks.rules import scoring
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import SEASONS
from boardsim.kit import Record, network, seldom

# How many values an input tells apart. Any beyond them count as the last.
GEAR_COSTS, YEAR_COUNTS, DISCOUNTS, LACKS, SET_LACKS, STOPS, RIVAL_WALKS, HEAD_STARTS = 12, 8, 3, 5, 4, 10, 8, 7
USUAL_LIMIT = 12  # tokens


def describe(state: Record, now: Moment, inputs: Record) -> None:
    me = state.seats[state.seat - 1]
    _collection(me, now, inputs)
    _unseen_year(state, me, now, inputs)
    _year_goals(state, me, now, inputs)
    _next_stops(state, me, now, inputs)
    by_season(inputs, now, min(state.rules.token_limit - USUAL_LIMIT, USUAL_LIMIT) / 6)
    by_season(inputs, now, 1.0 - state.rules.wildlife_pays_two)


@seldom
def _collection(me: Record, now: Moment, inputs: Record) -> None:
    """Describes what later year cards could count, and how much cheaper gear makes a park."""
    icons, off = me.icons, me.park_discount
    by_season(inputs, now, (icons[0] + icons[1] + icons[2] + icons[3]) / 15)
    by_season(inputs, now, me.instants / 2)
    network.one_of(inputs, now.season * GEAR_COSTS + min(me.gear_cost, GEAR_COSTS - 1), SEASONS * GEAR_COSTS)
    network.one_of(inputs, now.season * YEAR_COUNTS + min(me.year_count, YEAR_COUNTS - 1), SEASONS * YEAR_COUNTS)
    discounts = DISCOUNTS * min(off[0] + off[1], DISCOUNTS - 1) + min(off[2] + off[3], DISCOUNTS - 1)
    others = me.has_pass + (me.substitutes != 0)
    network.one_of(inputs, (now.stage * DISCOUNTS**2 + discounts) * DISCOUNTS + others, STAGES * DISCOUNTS**3)


def _may_draw_a_year(state: Record, now: Moment) -> bool:
    draws: bool = state.unseen_draws[Deck.YEARS] > 0
    for index in range(state.task_count if now.pending else 0):
        step, card = state.tasks[index].step, state.tasks[index].card
        draws |= step == Step.DROP_CARD or step == Step.TAKE_CARD
        draws |= step == Step.GET_CAMP and camp_kind(state, card) == Campsite.YEAR_DRAW
        draws |= step == Step.INSTANT and state.rules.parks[card].instant == Instant.DRAW_YEAR_CARD
    return draws


@seldom
def _unseen_year(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    """Describes the points that a year card from the deck would end with, by their mean and their mean square."""
    total = squares = cards = 0.0
    for card in range(len(state.rules.years) if _may_draw_a_year(state, now) else 0):
        year = state.rules.years[card]
        cards += year.copies
        if year.copies and not count_of(state.years[: me.year_count], card):
            kept = 1 - now.time_left * (year.metric >= Metric.WILDLIFE_HELD)  # tokens will be spent
            points = year_rate(year) * (scoring.progress(me, year) * kept + TYPICAL[year.metric] * now.time_left)
            total, squares = total + year.copies * points, squares + year.copies * points * points
    by_season(inputs, now, total / max(cards, 1.0) / 2)
    by_season(inputs, now, squares / max(cards, 1.0) / 8)


@seldom
def _year_goals(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    """Describes what each year card lacks for its next points."""
    sets = METRICS * STAGES * LACKS + now.stage * 2 * SET_LACKS
    for index in range(me.year_count):
        year = state.rules.years[state.years[index]]
        if not count_of(state.years[:index], state.years[index]):
            count = scoring.progress(me, year)
            lacking = year.per - count % year.per if year.per else year.needs[int(count >= year.needs[0])] - count
            network.put(inputs, (year.metric * STAGES + now.stage) * LACKS + min(max(lacking, 0), LACKS - 1), 0.7)
            lacking = 0
            if year.metric == Metric.SETS_OF_2_3_4_POINT_PARKS:
                for points in range(2, 5):
                    lacking += me.parks_worth[points] == count
                network.put(inputs, sets + lacking, 1.0)
            elif year.metric == Metric.SETS_OF_ALL_FOUR_ICONS:
                for token in range(RESOURCES):
                    lacking += max(count + 2 - me.icons[token], 0)
                network.put(inputs, sets + SET_LACKS + min(lacking // 2, SET_LACKS - 1), 1.0)
    network.skip(inputs, STAGES * (METRICS * LACKS + 2 * SET_LACKS))


@seldom
def _next_stops(state: Record, me: Record, now: Moment, inputs: Record) -> None:
    """Describes each hiker's next two vacant sites, and whether the rivals will leave time to use the rest."""
    rearmost, longest_walk, stops = state.end, 0, 0
    for seat in range(state.players):
        if seat != state.seat - 1:
            hikers = state.seats[seat].hikers
            rearmost, longest_walk = min(rearmost, hikers[0]), max(longest_walk, 2 * state.end - hikers[0] - hikers[1])
    for hiker in me.hikers:
        vacant = 0
        for place in range(hiker + 1, state.end):
            if state.trail[place].hikers == 0:
                if vacant < 2:
                    network.put(inputs, (2 * vacant + (place > rearmost)) * SITES + state.trail[place].site, 0.6)
                vacant += 1
        stops += vacant
        network.skip(inputs, 4 * SITES)
    walks = min(stops, STOPS - 1) * RIVAL_WALKS + min(longest_walk // 2, RIVAL_WALKS - 1)
    network.one_of(inputs, walks * WALKING + now.walking, STOPS * RIVAL_WALKS * WALKING)
    head_start = min(max(me.hikers[0] - rearmost + HEAD_STARTS // 2, 0), HEAD_STARTS - 1)
    network.one_of(inputs, (head_start * WALKING + now.walking) * 2 + (me.campfire != 0), HEAD_STARTS * WALKING * 2)
