"""What `master`'s pruner sees of a decision and of each move. master_inputs.py explains how inputs are laid out.

A first card is told by the board and the hand that it leaves. The cheap second cards and the ways to end a turn were
judged along with the first card, so nothing is saved by pruning them. They all look alike, and are therefore all kept.
"""

import numpy as np

from boardsim.games.yellowstone.cards import EACH_CARD, NUMBERS, SECOND, card_of, color_of, number_of, without_card
from boardsim.games.yellowstone.players.helpers import chance_of_none, extent_of, free_on
from boardsim.games.yellowstone.players.master_inputs import CELLS, COSTS, HAND_SIZES, NUMBER_SETS, TABLES
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.rules.board import (
    EVERY_COLOR,
    SPAN,
    allowed_on,
    cell_of,
    cleared_by,
    columns_with,
    rows_with,
)
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import HANDS, state_of
from boardsim.kit import Glance, Record, Records, count_bits, lowest_bit, network

DEAREST_SECOND = 2  # the most that a second card may cost, and still be judged with the first

# How many values an input tells apart. Any beyond them count as the last.
PILES = 9
DECK_STAGES = 10
CARDS_IN_A_STAGE = 3
ROWS = NUMBERS * SPAN  # the board's rows are told by the lowest one and the height
FITS = 5  # of a card in hand: see `_cards_left`
FULLNESSES = 3  # the cells that the board lacks for a bonus
HOPELESS = 7  # a first card that costs so much more than the cheapest is told by that alone

_BOARD_INPUTS = ROWS * NUMBERS + CELLS * CELLS + 3
_HAND_INPUTS = 4 * HAND_SIZES * HAND_SIZES + 3 * NUMBER_SETS + FITS * NUMBERS * ROWS + 2 * FULLNESSES * HAND_SIZES


def describe_decision(view: View, moves: Records[Move], hints: np.ndarray, inputs: Record) -> None:
    """Describes the mover's hand, pile and time. A move's hint is what it costs above the cheapest."""
    least = moves[0].cost
    for index in range(len(moves)):
        least = min(least, moves[index].cost)
    for index in range(len(moves)):
        hints[index] = moves[index].cost - least
    hand, pile = view.hand_size, min(view.pile_size, PILES - 1)
    stage = min(view.deck_size // CARDS_IN_A_STAGE, DECK_STAGES - 1)
    network.one_of(inputs, (view.played * HAND_SIZES + hand) * PILES + pile, 3 * HAND_SIZES * PILES)
    network.one_of(inputs, (stage * HAND_SIZES + hand) * SPAN + pile // SPAN, DECK_STAGES * HAND_SIZES * SPAN)
    network.one_of(inputs, (view.players - 2) * DECK_STAGES + stage, TABLES * DECK_STAGES)
    network.one_of(inputs, min(least, COSTS - 1) * CELLS + view.occupied - 1, COSTS * CELLS)


def describe_move(view: View, move: Move, extra_cost: float, inputs: Record) -> None:
    extra = min(int(extra_cost), COSTS - 1)
    is_first = view.played == 0 and view.hand_size > 0
    is_told_apart = is_first or (extra > DEAREST_SECOND and view.hand_size > 1)
    if is_told_apart:
        network.put(inputs, view.played * COSTS + extra, 1.0)
        pile = min(view.pile_size + move.cost, PILES - 1)
        network.put(inputs, 2 * COSTS + (min(move.cost, COSTS - 1) * HAND_SIZES + view.hand_size) * PILES + pile, 1.0)
    network.skip(inputs, 2 * COSTS + COSTS * HAND_SIZES * PILES)
    if is_first and (extra < HOPELESS or view.hand_size == 1):
        _first_card(view, move, inputs)
    else:
        network.skip(inputs, _BOARD_INPUTS + _HAND_INPUTS)


def _first_card(view: View, move: Move, inputs: Record) -> None:
    """Describes the board after a first card, and the next player's chance of having no free card for it."""
    state = state_of(view)
    cell = cell_of(move.number, move.column)
    left_over = state.cells & ~cleared_by(state, cell)
    cells = left_over | 1 << cell
    colors = (state.colors & columns_with(left_over) * EVERY_COLOR) | 1 << (8 * (move.column - 1) + move.color)
    free = free_on(cells, allowed_on(cells, colors, view.rules.color_columns))
    low, high, left, right = extent_of(cells)
    rows = (low - 1) * SPAN + high - low
    network.one_of(inputs, rows * NUMBERS + move.number - 1, ROWS * NUMBERS)
    network.one_of(inputs, (SPAN * (right - left) + high - low) * CELLS + move.occupied - 1, CELLS * CELLS)

    maybe = possible(state, HANDS + TURN_ORDERS[view.players, view.seat - 1, 1])
    wanted = count_bits(maybe & free) + count_bits(maybe >> SECOND & free)
    stuck = chance_of_none(count_bits(maybe), wanted, view.hand_sizes[1])
    network.put(inputs, min(move.occupied // SPAN, 2), 2 * stuck)
    network.skip(inputs, 3)
    _cards_left(view, move, inputs, free, rows_with(colors), rows)


def _cards_left(view: View, move: Move, inputs: Record, free: int, colors_on_board: int, rows: int) -> None:
    """Describes the hand after a first card: its numbers, and how each card fits the new board."""
    state = state_of(view)
    played = card_of(move.color, move.number)
    hand = without_card(state.hand, played)
    free_in_hand = count_bits(hand & free) + count_bits(hand >> SECOND & free)
    is_last_of_its_color = hand >> 8 * move.color & 0x7F == 0
    kind_of_card = 2 * int(move.stacks) + int(is_last_of_its_color)
    network.one_of(inputs, (kind_of_card * HAND_SIZES + view.hand_size) * HAND_SIZES + free_in_hand, 4 * HAND_SIZES**2)
    network.one_of(inputs, min((view.hand_size - 1) // 2, 2) * NUMBER_SETS + rows_with(hand), 3 * NUMBER_SETS)

    fresh = free & ~(state.board | 1 << played) if move.cost == 0 else free
    cards = hand & EACH_CARD
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        # 0 to 3: whether it is free, and whether its color is on the board. 4: it would go on its twin.
        fit = 2 * (free >> card & 1) + (colors_on_board >> color_of(card) & 1) + ((free & ~fresh) >> card & 1)
        network.put(inputs, (fit * NUMBERS + number_of(card) - 1) * ROWS + rows, 0.5)
    network.skip(inputs, FITS * NUMBERS * ROWS)
    fullness = min(max(move.occupied - 6, 0), FULLNESSES - 1)
    filling = 2 * fullness + int(hand & fresh != 0)
    network.one_of(inputs, filling * HAND_SIZES + view.hand_size, 2 * FULLNESSES * HAND_SIZES)


GLANCE = Glance(describe_decision, describe_move, cutoff=0.06)
