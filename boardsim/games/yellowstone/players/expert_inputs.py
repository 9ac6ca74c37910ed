"""What `expert` sees: a view at the end of a turn, just before the refill.

Its play is fixed, so nothing here may change an input's value.
"""

import numpy as np

from boardsim.games.yellowstone.cards import (
    COLORS,
    NUMBERS,
    SECOND,
    color_of,
    count_color,
    count_number,
    number_of,
)
from boardsim.games.yellowstone.players.helpers import chance_of_none, extent, free_cards, least_cost
from boardsim.games.yellowstone.records import View
from boardsim.games.yellowstone.rules.board import FIRST_ROW, SPAN, cards_in, colors_in_play, rows_with
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import COLUMNS, DECK, FULL_HAND, HANDS, MAX_PLAYERS, state_of
from boardsim.kit import Record, count_bits, lowest_bit, network

CELLS = SPAN * SPAN
BOARD_ROWS = NUMBERS * SPAN  # the board's rows are told by the lowest one and the height
BONUS_FROM = 7  # occupied cells, from which one more earns a bonus
LARGE_PILE = 8
OVERSHOOT = 7  # the most points past the end score that an input tells apart
ABOVE_ANY_SCORE = 10**6
DECK_STAGE = np.searchsorted([1, 2, 3, 4, 6, 9, 13, 19], np.arange(64), side="left")  # by the deck's size

# How many values an input tells apart. Any beyond them count as the last.
HAND_SIZES = FULL_HAND + 1
COLOR_COUNTS = COLORS + 1
NUMBER_SETS = 1 << NUMBERS
COSTS = 10
LEAST_COSTS = 7
DECK_SIZES = 36
DECK_STAGES = 9
PILE_SIZES = 25
SMALL_PILE_SIZES = 13
PILE_STAGES = 3  # too few cards to recycle, enough, and a large pile
LOW_SCORES = 5  # where the floor at 0 can cut a bonus short
DISTANCES = 19  # to the end score, in twos
ENDINGS = 3  # no scoring, a scoring, the last one
STANDINGS = 3  # behind, level, ahead
HAND_CARDS = 2 * NUMBERS * BOARD_ROWS  # a card's number, by the board's rows and whether its color is there
RIVAL_AMOUNTS = 6
RIVAL_TIMINGS = HAND_SIZES * 2 * DECK_STAGES

# Amounts are shifted and scaled to lie near 0 and 1, where the network learns best.
EACH_HELD = 0.5  # what one card in hand adds to its inputs
CARDS_UNIT = 6
TWINS_UNIT = 2
PILES_UNIT = 15
POINTS_UNIT = 8
STUCK_WEIGHT = 2
STUCK_CARDS_UNIT = 3
WIDEST_GAP = 30  # points
# A room is the points by which a player is short of the end score.
MY_USUAL_ROOM = 15
WORST_USUAL_ROOM = 10
RIVALS_USUAL_ROOM = 20


def describe(view: View, inputs: Record) -> None:
    low, high, left, right = extent(view)
    rows = SPAN * (low - 1) + high - low
    network.one_of(inputs, view.players - 2, MAX_PLAYERS - 1)
    _board(view, inputs, rows, left, right)
    _hand(view, inputs, rows)
    _timing(view, inputs)
    _race(view, inputs)
    _rivals(view, inputs)


def _board(view: View, inputs: Record, rows: int, left: int, right: int) -> None:
    state = state_of(view)
    network.one_of(inputs, rows, BOARD_ROWS)
    network.one_of(inputs, SPAN * (right - left) + count_bits(colors_in_play(state)) - 1, SPAN * SPAN)
    network.one_of(inputs, SPAN * min(left - 1, COLUMNS - right, SPAN - 1) + right - left, SPAN * SPAN)
    network.one_of(inputs, view.occupied - 1, CELLS)
    network.amount(inputs, view.board_size / CARDS_UNIT)
    low = lowest_bit(rows_with(state.cells))
    for row in range(SPAN):
        network.amount(inputs, cards_in(state, state.cells & FIRST_ROW << (low + row)) / SPAN)


def _hand(view: View, inputs: Record, rows: int) -> None:
    state = state_of(view)
    hand, pile = state.hand, state.pile
    costless, _ = free_cards(view)
    on_board = colors_in_play(state)
    least = COSTS - 1
    free = 0
    cards = hand
    while cards:
        card = lowest_bit(cards) % SECOND
        cards &= cards - 1
        cost = 0 if costless >> card & 1 else least_cost(state, card)
        least = min(least, cost)
        if cost == 0:
            free += 1
        in_play = on_board >> color_of(card) & 1
        network.put(inputs, 2 * (NUMBERS * rows + number_of(card) - 1) + in_play, EACH_HELD)
        network.put(inputs, HAND_CARDS + min(cost, COSTS - 1), EACH_HELD)
    network.skip(inputs, HAND_CARDS + COSTS)
    network.one_of(inputs, LEAST_COSTS * view.hand_size + min(least, LEAST_COSTS - 1), HAND_SIZES * LEAST_COSTS)
    network.one_of(inputs, HAND_SIZES * view.hand_size + free, HAND_SIZES * HAND_SIZES)
    network.one_of(inputs, rows_with(hand), NUMBER_SETS)  # cards and cells both keep their number in a byte's bits
    colors = 0
    for color in range(COLORS):
        if count_color(hand, color) > 0:
            colors += 1
    network.one_of(inputs, COLOR_COUNTS * view.hand_size + colors, HAND_SIZES * COLOR_COUNTS)
    network.amount(inputs, count_bits(hand >> SECOND))
    network.amount(inputs, count_bits(hand & state.board) / TWINS_UNIT)
    if pile:
        for number in range(NUMBERS):
            network.put(inputs, number, count_number(pile, number + 1) / view.pile_size)
    network.skip(inputs, NUMBERS)


def stage_of(amount: int, middle: int, high: int) -> int:
    """Returns 2 for an amount of at least `high`, 1 for one of at least `middle`, and otherwise 0."""
    if amount >= high:
        return 2
    return 1 if amount >= middle else 0


def _timing(view: View, inputs: Record) -> None:
    """Describes whether the pile can be recycled before the scoring catches it."""
    stage = DECK_STAGE[view.deck_size]
    small_pile = min(view.pile_size, SMALL_PILE_SIZES - 1)
    both_stages = PILE_STAGES * stage + stage_of(view.pile_size, FULL_HAND, LARGE_PILE)
    network.one_of(inputs, view.deck_size, DECK_SIZES)
    network.one_of(inputs, view.pile_size, PILE_SIZES)
    network.one_of(inputs, HAND_SIZES * stage + view.hand_size, DECK_STAGES * HAND_SIZES)
    network.one_of(inputs, SMALL_PILE_SIZES * stage + small_pile, DECK_STAGES * SMALL_PILE_SIZES)
    network.one_of(inputs, SMALL_PILE_SIZES * view.hand_size + small_pile, HAND_SIZES * SMALL_PILE_SIZES)
    network.one_of(inputs, HAND_SIZES * both_stages + view.hand_size, DECK_STAGES * PILE_STAGES * HAND_SIZES)
    network.amount(inputs, view.pile_size / CARDS_UNIT)


def _race(view: View, inputs: Record) -> None:
    """Describes who is ahead, and how near the game is to its end. A total is a score and a pile together."""
    mine = view.score + view.pile_size
    best = ABOVE_ANY_SCORE  # of the rivals' totals
    best_banked = ABOVE_ANY_SCORE  # of their scores alone
    worst = mine  # of everyone's totals
    piles = 0
    for rival in range(1, view.players):
        total = view.scores[rival] + view.pile_sizes[rival]
        best = min(best, total)
        worst = max(worst, total)
        best_banked = min(best_banked, view.scores[rival])
        piles += view.pile_sizes[rival]
    network.amount(inputs, _squeeze(best - mine))
    network.amount(inputs, _squeeze(best_banked - view.score))
    network.amount(inputs, _squeeze(view.rules.end_score - mine - MY_USUAL_ROOM))
    network.amount(inputs, _squeeze(view.rules.end_score - worst - WORST_USUAL_ROOM))
    network.amount(inputs, piles / PILES_UNIT)
    network.one_of(inputs, view.score, LOW_SCORES)
    network.one_of(inputs, (view.rules.end_score - worst + OVERSHOOT) // 2, DISTANCES)
    # What the scoring would bring, if the next draw emptied the deck.
    ending = 0
    if view.deck_size <= FULL_HAND - view.hand_size:
        ending = 2 if worst >= view.rules.end_score else 1
    standing = stage_of(best - mine, 0, 1)
    network.one_of(inputs, STANDINGS * ending + standing, ENDINGS * STANDINGS)


def _squeeze(points: int) -> float:
    """Returns points as an input: cut off at the widest gap, and scaled down."""
    return min(max(points, -WIDEST_GAP), WIDEST_GAP) / POINTS_UNIT


def _rivals(view: View, inputs: Record) -> None:
    """Describes each rival's standing, and by card counting their chance of a free card or a bonus."""
    state = state_of(view)
    free, fresh = free_cards(view)
    deck = possible(state, DECK)
    network.amount(inputs, count_bits(deck & free) / max(count_bits(deck), 1))
    for rival in range(1, MAX_PLAYERS):
        if rival < view.players:
            maybe = possible(state, HANDS + TURN_ORDERS[view.players, view.seat - 1, rival])
            size, pile = view.hand_sizes[rival], view.pile_sizes[rival]
            stuck = chance_of_none(count_bits(maybe), count_bits(maybe & free), size)
            bonus = 0.0
            if view.occupied >= BONUS_FROM:
                bonus = 1 - chance_of_none(count_bits(maybe), count_bits(maybe & fresh), size)
            network.amount(inputs, STUCK_WEIGHT * stuck)
            network.amount(inputs, stuck * view.board_size / STUCK_CARDS_UNIT)
            network.amount(inputs, bonus * (view.occupied - BONUS_FROM + 1))
            network.amount(inputs, _squeeze(view.scores[rival] - view.score))
            network.amount(inputs, pile / CARDS_UNIT)
            network.amount(inputs, _squeeze(view.rules.end_score - view.scores[rival] - RIVALS_USUAL_ROOM))
            timing = 2 * DECK_STAGE[view.deck_size] + (1 if pile >= FULL_HAND else 0)
            network.one_of(inputs, HAND_SIZES * timing + size, RIVAL_TIMINGS)
        else:
            network.skip(inputs, RIVAL_AMOUNTS + RIVAL_TIMINGS)
