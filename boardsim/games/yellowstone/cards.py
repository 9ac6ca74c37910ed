"""Cards, and bunches of them.

A card is a number, `8 * color + number - 1`. A bunch (a hand, a pile) is a bit mask with two layers: a card's bit is
set in the first if the bunch holds it at all, and in the second as well if it holds both twins.
"""

from enum import IntEnum

from boardsim.kit import count_bits, lowest_bit


class Color(IntEnum):
    BLUE = 0
    GREEN = 1
    RED = 2
    YELLOW = 3


COLORS = 4
NUMBERS = 7
TWINS = 2  # copies of each card
CARDS = COLORS * NUMBERS * TWINS
SECOND = 32  # where the second layer starts
EACH_CARD = 0x7F7F7F7F  # one copy of every card, which is a full first layer
BOTH_LAYERS = 1 | 1 << SECOND  # multiplies a one-layer mask into both
EVERY_CARD = EACH_CARD * BOTH_LAYERS
_BLUE_CARDS = 0x7F * BOTH_LAYERS
_ONES = 0x01010101 * BOTH_LAYERS  # the cards numbered 1


def card_of(color: int, number: int) -> int:
    return 8 * color + number - 1


def color_of(card: int) -> int:
    return card >> 3


def number_of(card: int) -> int:
    return (card & 7) + 1


def copies(bunch: int, card: int) -> int:
    return (bunch >> card & 1) + (bunch >> (card + SECOND) & 1)


def count_color(bunch: int, color: int) -> int:
    return count_bits(bunch >> 8 * color & _BLUE_CARDS)


def count_number(bunch: int, number: int) -> int:
    return count_bits(bunch >> (number - 1) & _ONES)


def with_card(bunch: int, card: int) -> int:
    return bunch | 1 << card | (bunch & 1 << card) << SECOND


def without_card(bunch: int, card: int) -> int:
    return bunch ^ 1 << (card + SECOND * (bunch >> (card + SECOND) & 1))


def joined(bunch: int, other: int) -> int:
    """Returns the cards of two bunches as one bunch."""
    return bunch | other | (bunch & other & EACH_CARD) << SECOND


def less(bunch: int, part: int) -> int:
    """Returns what is left of a bunch without a part of it."""
    first, second = bunch & ~part & EACH_CARD, bunch >> SECOND
    return first | second & ~(part >> SECOND) | (second & ~part) << SECOND


def nth_card(bunch: int, index: int) -> int:
    """Returns the card at `index`, from 0, in the order of the bunch's bits."""
    for _ in range(index):
        bunch &= bunch - 1
    return lowest_bit(bunch) % SECOND
