"""What `master`'s pruner sees of a decision and of each move. network_inputs.py explains how inputs are laid out."""

import numpy as np

from boardsim.games.parks.enums import TOKENS, Canteen, Kind
from boardsim.games.parks.players.helpers import hikers_on_the_way, purse_after
from boardsim.games.parks.players.network_inputs import (
    CAMP_KINDS,
    DISTANCES,
    GEARS,
    INSTANTS,
    METRICS,
    STEPS,
    WALKING,
    camp_kind,
)
from boardsim.games.parks.players.strategies import balanced
from boardsim.games.parks.players.valuation import SITES
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.rules.prices import five
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import MAX_PLAYERS, SEASONS, state_of
from boardsim.kit import Glance, Record, Records, network

# How many values an input tells apart. Any beyond them count as the last.
KINDS = len(Kind)
HELD = 5  # tokens of one kind
ROOMS = 14  # under the token limit
WALKS = 8  # steps
GAPS = 16  # by `balanced`, to its best move
GAP_UNIT = 0.25  # points
PARK_POINTS = 6
CANTEENS = len(Canteen)
CARDS = CAMP_KINDS + GEARS + METRICS + CANTEENS + PARK_POINTS * INSTANTS + 1  # what a move can be about


def describe_decision(view: View, moves: Records[Move], hints: np.ndarray, inputs: Record) -> None:
    """Describes the mover's lot. A move's hint is how far `balanced` puts it behind its best."""
    balanced(view, moves, hints)
    best = -np.inf
    for hint in hints:
        best = max(best, hint)
    for index in range(len(hints)):
        hints[index] = best - hints[index]

    me, season = view.me, view.season - 1
    network.one_of(inputs, view.step * SEASONS + season, STEPS * SEASONS)
    walking = hikers_on_the_way(view, me)
    network.one_of(inputs, ((view.players - 2) * SEASONS + season) * WALKING + walking, MAX_PLAYERS * SEASONS * WALKING)
    for token in range(TOKENS):
        network.one_of(inputs, me.tokens[token], HELD)
    network.one_of(inputs, view.rules.token_limit - sum(five(me.tokens)), ROOMS)
    empty_canteens = min(me.canteen_count - count_of(me.filled[: me.canteen_count], 1), 3)
    network.one_of(inputs, 4 * empty_canteens + 2 * int(me.campfire) + int(me.has_camera), 16)
    network.one_of(inputs, min(me.reserved_count, 3) * 6 + min(me.year_count, 5), 24)
    network.one_of(inputs, (view.end - me.hikers[0]) * DISTANCES + view.end - me.hikers[1], DISTANCES * DISTANCES)
    for index in range(me.year_count):
        network.put(inputs, view.rules.years[view.years[index]].metric, 0.5)
    network.skip(inputs, METRICS)


def describe_move(view: View, move: Move, gap: float, inputs: Record) -> None:
    kind, season = move.kind, view.season - 1
    network.one_of(inputs, kind * GAPS + min(int(gap / GAP_UNIT + 0.99), GAPS - 1), KINDS * GAPS)
    network.put(inputs, kind * SEASONS + season, 1.0)
    network.put(inputs, (KINDS + kind) * SEASONS + season, min(gap, 4.0) / 2)
    network.skip(inputs, 2 * KINDS * SEASONS)
    if move.site >= 0:
        network.put(inputs, move.site * SEASONS + season, 1.0)
    network.skip(inputs, SITES * SEASONS)
    if move.card != -1:
        network.put(inputs, _card(view, move) * SEASONS + season, 1.0)
    network.skip(inputs, CARDS * SEASONS)
    purse = purse_after(view, move)
    for token in range(TOKENS):
        change = purse[token] - view.me.tokens[token]
        if change:
            network.put(inputs, (2 * token + int(change > 0)) * HELD + min(max(purse[token], 0), HELD - 1), abs(change))
    network.skip(inputs, 2 * TOKENS * HELD)
    _walk(view, move, inputs)


def _walk(view: View, move: Move, inputs: Record) -> None:
    """Describes which hiker goes how far, and the vacant sites that it passes."""
    if move.kind == Kind.WALK or move.kind == Kind.CAMP:
        passed = 0
        for place in range(move.origin + 1, min(move.target, view.end)):
            if view.trail[place].hikers == 0:
                passed += 1
        hiker = 2 * int(move.origin > view.me.hikers[0]) + int(move.campfire)
        network.put(inputs, (hiker * WALKS + min(move.steps, WALKS - 1)) * WALKS + min(passed, WALKS - 1), 1.0)
        overtakes = int(move.target > view.me.hikers[1]) + int(move.target >= view.me.hikers[1])
        network.put(inputs, 4 * WALKS * WALKS + overtakes * DISTANCES + max(view.end - move.target, 0), 1.0)
    network.skip(inputs, 4 * WALKS * WALKS + 3 * DISTANCES)


def _card(view: View, move: Move) -> int:
    """Returns which of the `CARDS` a move is about. The last stands for the top of a deck."""
    kind, card, rules = move.kind, move.card, view.rules
    if card < 0:
        return CARDS - 1
    if kind == Kind.CAMP or kind == Kind.CAMPSITE:
        return camp_kind(state_of(view), card)
    first = CAMP_KINDS
    if kind == Kind.BUY or kind == Kind.DROP_GEAR or kind == Kind.TAKE_GEAR:
        return first + rules.gear[card].kind
    first += GEARS
    if kind == Kind.DROP_YEAR or kind == Kind.TAKE_YEAR:
        return first + rules.years[card].metric
    first += METRICS
    if kind == Kind.FILL or kind == Kind.BOTTLE:
        return first + rules.canteens[card].kind
    first += CANTEENS
    if kind == Kind.VISIT or kind == Kind.RESERVE or kind == Kind.INSTANT:
        return first + rules.parks[card].instant * PARK_POINTS + min(rules.parks[card].points, PARK_POINTS - 1)
    return CARDS - 1


GLANCE = Glance(describe_decision, describe_move, cutoff=0.12)
