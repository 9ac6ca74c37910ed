"""The inputs of `expert`'s network: a view at the end of a turn, just before the refill.

Few inputs are non-zero, so they are kept as a list. Changing anything here means training again.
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
from boardsim.games.yellowstone.rules.board import FIRST_ROW, cards_in, colors_in_play, rows_with
from boardsim.games.yellowstone.rules.memory import possible
from boardsim.games.yellowstone.state import DECK, FULL_HAND, HANDS, MAX_PLAYERS, state_of
from boardsim.kit import Record, count_bits, lowest_bit

INPUTS, MOST_ACTIVE = 1719, 96
FEATURES = np.dtype(
    [("count", "i8"), ("start", "i8"), ("inputs", "i2", MOST_ACTIVE), ("values", "f4", MOST_ACTIVE)], align=True
)
_DECK_STAGE = np.searchsorted([1, 2, 3, 4, 6, 9, 13, 19], np.arange(64), side="left")
DECK_STAGES, BOARD_ROWS = 9, 21


def _set(features: Record, index: int, value: float) -> None:
    features.inputs[features.count], features.values[features.count] = features.start + index, value
    features.count += 1


def _one_of(features: Record, choice: int, choices: int) -> None:
    _set(features, min(max(choice, 0), choices - 1), 1.0)
    features.start += choices


def _amount(features: Record, value: float) -> None:
    _set(features, 0, value)
    features.start += 1


def describe(view: Record, features: Record) -> None:
    features.count = features.start = 0
    low, high, left, right = extent(view)
    rows = 3 * (low - 1) + high - low
    _one_of(features, view.players - 2, 4)
    _board(view, features, rows, left, right)
    _hand(view, features, rows)
    _timing(view, features)
    _race(view, features)
    _rivals(view, features)


def _board(view: Record, features: Record, rows: int, left: int, right: int) -> None:
    state = state_of(view)
    _one_of(features, rows, BOARD_ROWS)
    _one_of(features, 3 * (right - left) + count_bits(colors_in_play(state)) - 1, 9)
    _one_of(features, 3 * min(left - 1, 7 - right, 2) + right - left, 9)
    _one_of(features, view.occupied - 1, 9)
    _amount(features, view.board_size / 6)
    low = lowest_bit(rows_with(state.cells))
    for row in range(3):
        _amount(features, cards_in(state, state.cells & FIRST_ROW << (low + row)) / 3)


def _hand(view: Record, features: Record, rows: int) -> None:
    state = state_of(view)
    hand, pile = state.hand, state.pile
    cards, least, free = hand, 9, 0
    while cards:
        card = lowest_bit(cards) % SECOND
        cards &= cards - 1
        cost = least_cost(state, card)
        least, free = min(least, cost), free + (cost == 0)
        _set(features, 2 * (NUMBERS * rows + number_of(card) - 1) + (colors_in_play(state) >> color_of(card) & 1), 0.5)
        _set(features, 2 * NUMBERS * BOARD_ROWS + min(cost, 9), 0.5)
    features.start += 2 * NUMBERS * BOARD_ROWS + 10
    _one_of(features, 7 * view.hand_size + min(least, 6), 49)
    _one_of(features, 7 * view.hand_size + free, 49)
    _one_of(features, rows_with(hand), 128)  # cards and cells both keep their number in a byte's bits
    colors = 0
    for color in range(COLORS):
        colors += count_color(hand, color) > 0
    _one_of(features, 5 * view.hand_size + colors, 35)
    _amount(features, count_bits(hand >> SECOND))
    _amount(features, count_bits(hand & state.board) / 2)
    for number in range(NUMBERS if pile else 0):
        _set(features, number, count_number(pile, number + 1) / view.pile_size)
    features.start += NUMBERS


def _timing(view: Record, features: Record) -> None:
    """Whether the pile can be recycled before the scoring catches it."""
    stage = _DECK_STAGE[view.deck_size]
    _one_of(features, view.deck_size, 36)
    _one_of(features, view.pile_size, 25)
    _one_of(features, 7 * stage + view.hand_size, 7 * DECK_STAGES)
    _one_of(features, 13 * stage + min(view.pile_size, 12), 13 * DECK_STAGES)
    _one_of(features, 13 * view.hand_size + min(view.pile_size, 12), 91)
    _one_of(
        features,
        7 * (3 * stage + min(view.pile_size // 4 + (view.pile_size >= FULL_HAND), 3) * 2 // 3) + view.hand_size,
        21 * DECK_STAGES,
    )
    _amount(features, view.pile_size / 6)


def _race(view: Record, features: Record) -> None:
    mine = view.score + view.pile_size
    best, worst, best_banked, piles = 10**6, mine, 10**6, 0
    for rival in range(1, view.players):
        total = view.scores[rival] + view.pile_sizes[rival]
        best, worst, best_banked = min(best, total), max(worst, total), min(best_banked, view.scores[rival])
        piles += view.pile_sizes[rival]
    _amount(features, _squeeze(best - mine))
    _amount(features, _squeeze(best_banked - view.score))
    _amount(features, _squeeze(view.rules.end_score - mine - 15))
    _amount(features, _squeeze(view.rules.end_score - worst - 10))
    _amount(features, piles / 15)
    _one_of(features, view.score, 5)
    _one_of(features, (view.rules.end_score - worst + 7) // 2, 19)
    # What the scoring would bring, if the next draw emptied the deck.
    ending = (view.deck_size <= FULL_HAND - view.hand_size) * (1 + (worst >= view.rules.end_score))
    _one_of(features, 3 * ending + (best >= mine) + (best > mine), 9)


def _squeeze(points: int) -> float:
    return min(max(points, -30), 30) / 8


def _rivals(view: Record, features: Record) -> None:
    """Each rival's standing, and by card counting their chance of a free card or a bonus."""
    state = state_of(view)
    free, fresh = free_cards(view)
    deck = possible(state, DECK)
    _amount(features, count_bits(deck & free) / max(count_bits(deck), 1))
    for rival in range(1, MAX_PLAYERS):
        end = features.start + 6 + 7 * 2 * DECK_STAGES
        if rival < view.players:
            maybe = possible(state, HANDS + (view.seat - 1 + rival) % view.players)
            size, pile = view.hand_sizes[rival], view.pile_sizes[rival]
            stuck = chance_of_none(count_bits(maybe), count_bits(maybe & free), size)
            bonus = (
                1 - chance_of_none(count_bits(maybe), count_bits(maybe & fresh), size) if view.occupied >= 7 else 0.0
            )
            _amount(features, 2 * stuck)
            _amount(features, stuck * view.board_size / 3)
            _amount(features, bonus * (view.occupied - 6))
            _amount(features, _squeeze(view.scores[rival] - view.score))
            _amount(features, pile / 6)
            _amount(features, _squeeze(view.rules.end_score - view.scores[rival] - 20))
            _one_of(features, 7 * (2 * _DECK_STAGE[view.deck_size] + (pile >= FULL_HAND)) + size, 7 * 2 * DECK_STAGES)
        features.start = end
