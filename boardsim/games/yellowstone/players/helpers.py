"""Questions that a strategy can ask of a view. `rival` counts on in turn order: 1 is the next player, 0 is you."""

import math

import numpy as np

from boardsim.games.yellowstone.cards import (
    BOTH_LAYERS,
    CARDS,
    COLORS,
    EVERY_CARD,
    NUMBERS,
    TWINS,
    card_of,
    color_of,
    copies,
    count_color,
    count_number,
    joined,
    number_of,
)
from boardsim.games.yellowstone.records import State, View
from boardsim.games.yellowstone.rules.board import (
    FIRST_ROW,
    allowed_colors,
    cards_in,
    cleared_by,
    column_of,
    columns_for,
    rows_with,
)
from boardsim.games.yellowstone.rules.card_counting import certain, is_own, possible
from boardsim.games.yellowstone.state import DECK, HANDS, LARGEST_HAND, PILES, state_of
from boardsim.kit import count_bits, lowest_bit

_WAYS_TO_DRAW = np.array(
    [[math.perm(cards, drawn) for drawn in range(LARGEST_HAND + 1)] for cards in range(CARDS + 1)], float
)


def in_hand(view: View, color: int, number: int) -> int:
    """Copies of a card in your hand."""
    return copies(state_of(view).hand, _card(color, number))


def in_pile(view: View, color: int, number: int) -> int:
    """Copies of a card in your penalty pile."""
    return copies(state_of(view).pile, _card(color, number))


def on_board(view: View, color: int, number: int) -> int:
    """Copies of a card on the board."""
    return copies(state_of(view).board, _card(color, number))


def unseen(view: View, color: int, number: int) -> int:
    """Copies of a card in the deck or with a rival."""
    return TWINS - in_hand(view, color, number) - in_pile(view, color, number) - on_board(view, color, number)


def color_in_hand(view: View, color: int) -> int:
    """Cards of a color in your hand."""
    return count_color(state_of(view).hand, _color(color))


def number_in_hand(view: View, number: int) -> int:
    """Cards of a number in your hand."""
    return count_number(state_of(view).hand, _number(number))


def color_on_board(view: View, color: int) -> int:
    """Cards of a color on the board."""
    return count_color(state_of(view).board, _color(color))


def column_of_color(view: View, color: int) -> int:
    """The (leftmost) column that a color holds, or 0."""
    cells = columns_for(state_of(view).colors, _color(color))
    return column_of(lowest_bit(cells)) if cells else 0


def extent(view: View) -> tuple[int, int, int, int]:
    """The board's lowest row, highest row, leftmost column and rightmost column."""
    return extent_of(state_of(view).cells)


def cheapest(view: View, color: int, number: int) -> int:
    """What a card would cost to place now, in its best column."""
    return least_cost(state_of(view), _card(color, number))


# Users' strategies pass `memory` by position, as docs/reference.md shows it.
def stuck_chance(view: View, rival: int, memory: bool = True) -> float:  # noqa: FBT001, FBT002
    """The chance that a rival holds no free card, taking every card that they could hold as equally likely.

    With `memory` those are the ones that a card counter cannot rule out; without, all that you cannot see.
    """
    state = state_of(view)
    if memory:
        maybe = possible(state, HANDS + _seat(view, rival))
    else:
        maybe = EVERY_CARD & ~joined(joined(state.hand, state.pile), state.board)
    free, _ = free_cards(view)
    return chance_of_none(count_bits(maybe), count_bits(maybe & free), view.hand_sizes[rival])


def counted_in_hand(view: View, rival: int, color: int, number: int) -> tuple[int, int]:
    """The fewest and the most copies of a card that a rival can be holding, as a card counter knows."""
    return _counted(state_of(view), HANDS + _seat(view, rival), _card(color, number))


def counted_in_pile(view: View, rival: int, color: int, number: int) -> tuple[int, int]:
    """The same for a rival's penalty pile."""
    return _counted(state_of(view), PILES + _seat(view, rival), _card(color, number))


def counted_in_deck(view: View, color: int, number: int) -> tuple[int, int]:
    """The same for the deck."""
    return _counted(state_of(view), DECK, _card(color, number))


# ---- for the game's own code: these take and return cards and bunches as cards.py packs them


def extent_of(cells: int) -> tuple[int, int, int, int]:
    rows = rows_with(cells)
    low, left = lowest_bit(rows) + 1, column_of(lowest_bit(cells))
    rows, cells = rows >> low, cells >> 8 * left
    # The board spans at most two more rows and two more columns. These sums find them without a branch.
    high = low + int(rows > 0) + int(rows > 1)
    right = left + int(cells > 0) + int(cells >> 8 > 0)
    return low, high, left, right


def least_cost(state: State, card: int) -> int:
    """Returns what a card would cost to place in its best column."""
    cells = columns_for(allowed_colors(state), color_of(card)) << (number_of(card) - 1)
    least = CARDS
    while cells and least:
        least = min(least, cards_in(state, cleared_by(state, lowest_bit(cells))))
        cells &= cells - 1
    return least


def free_cards(view: View) -> tuple[int, int]:
    """Returns two bunches: the free cards, which cost nothing to place, and the fresh ones, which also fill a cell."""
    state = state_of(view)
    free = free_on(state.cells, allowed_colors(state))
    return free * BOTH_LAYERS, (free & ~state.board) * BOTH_LAYERS


def free_on(cells: int, allowed: int) -> int:
    """Returns one of each card that costs nothing on a board with these cells, and these colors `allowed`."""
    low, high, left, right = extent_of(cells)
    # The rows and the columns that fit a window with the cards on the board.
    numbers = (1 << min(low + 2, NUMBERS)) - (1 << max(high - 3, 0))
    near = FIRST_ROW >> 8 * (7 - min(left + 2, 7)) & FIRST_ROW << 8 * max(right - 3, 0)
    free = 0
    for color in range(COLORS):
        if columns_for(allowed, color) & near:
            free |= numbers << 8 * color
    return free


def chance_of_none(cards: int, wanted: int, drawn: int) -> float:
    """Returns the chance that `drawn` cards out of `cards` include none of the `wanted` ones."""
    drawn = min(drawn, cards)
    return _WAYS_TO_DRAW[max(cards - wanted, 0), drawn] / _WAYS_TO_DRAW[cards, drawn]


def _counted(state: State, place: int, card: int) -> tuple[int, int]:
    if is_own(state, place):
        return copies(state.cards[place], card), copies(state.cards[place], card)
    return copies(certain(state, place), card), copies(possible(state, place), card)


def _card(color: int, number: int) -> int:
    return card_of(_color(color), _number(number))


def _color(color: int) -> int:
    if not 0 <= color < COLORS:
        raise IndexError("a color is 0 to 3, and only a placement has one")
    return color


def _number(number: int) -> int:
    if not 1 <= number <= NUMBERS:
        raise IndexError("a card's number is 1 to 7")
    return number


def _seat(view: View, rival: int) -> int:
    if not 0 <= rival < view.players:
        raise IndexError("a rival is 0 to players - 1")
    return (view.seat - 1 + rival) % view.players


def rival_recycles(view: View) -> int:
    """Times that your rivals have recycled in this game, all together."""
    times = 0
    for seat in range(view.players):
        if seat != view.seat - 1:
            times += state_of(view).tallies[seat].recycles
    return times
