"""Random streams. A stream is one number, kept in the `random_state` field of whichever record draws from it."""

import numpy as np

from boardsim.compiler.primitives import scramble, step_stream
from boardsim.compiler.records import Record

# A deal's streams. Seat n breaks ties with stream SEATS + n.
SHUFFLES, SEATING, SEATS = range(3)


def branch(stream: int, number: int) -> int:
    """Returns the start of a stream's `number`th independent branch."""
    return scramble(step_stream(scramble(stream), number + 1))


def deal_stream(seed: int, deal: int, purpose: int) -> int:
    return branch(branch(seed, deal), purpose)


def random_bits(source: Record) -> int:
    source.random_state = step_stream(source.random_state, 1)
    return scramble(source.random_state)


def random_below(source: Record, limit: int) -> int:
    """Returns a whole number from 0 to `limit - 1`, for a limit under two billion."""
    return ((random_bits(source) & 0xFFFFFFFF) * limit) >> 32


def random_fraction(source: Record) -> float:
    return (random_bits(source) & (2**53 - 1)) / 2**53


def shuffle(source: Record, cards: np.ndarray) -> None:
    """Puts `cards` in random order, in place."""
    for last in range(len(cards) - 1, 0, -1):
        other = random_below(source, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
