"""Keeps track of what a card counter knows.

`state.maybe[place]` has a bit for every card off the board that an onlooker cannot rule out for that place. A card
with one twin off the board uses the first layer. With both off, each layer follows one of them. The memory is made
from public events alone; a seat then deduces more from its own hand and pile.
"""

import numpy as np

from boardsim.games.yellowstone.cards import BOTH_LAYERS, CARDS, EACH_CARD, SECOND
from boardsim.games.yellowstone.state import DECK, HANDS, MAX_PLAYERS, PILES, PLACES
from boardsim.kit import Record, count_bits

# For each player count and seat, the seats from there on, and then the empty ones.
TURN_ORDERS = np.array(
    [
        [[*np.roll(range(players), -seat), *range(players, MAX_PLAYERS)] for seat in range(MAX_PLAYERS)]
        for players in range(MAX_PLAYERS + 1)
    ],
    np.uint8,
)

# ---- keeping count


def remainder(maybe: int, shown: int, suspects: int) -> int:
    """Returns `maybe` once one twin of each card in `shown` has turned up.

    `suspects` are the twins that it could be.
    """
    first_stays, second_stays = shown & suspects >> SECOND, shown & suspects
    return maybe & (~(shown * BOTH_LAYERS) | first_stays) | maybe >> SECOND & second_stays


def see_leave(state: Record, place: int, card: int) -> None:
    """Notes that everyone sees `card` come out of `place`."""
    suspects = state.maybe[place]
    for each in range(PLACES):
        state.maybe[each] = remainder(state.maybe[each], 1 << card, suspects)


def see_enter(state: Record, place: int, card: int, twin_is_off_board: bool) -> None:
    """Notes that everyone sees `card` go into `place`."""
    state.maybe[place] |= 1 << (card + SECOND * twin_is_off_board)


def see_taken(state: Record, pile: int, gone: int) -> None:
    """Notes that everyone sees cards go from the board into a pile. `gone` are the bits that the board has lost.

    The board's second twin is the first one off it, so the layers change places.
    """
    state.maybe[pile] |= gone >> SECOND | (gone & EACH_CARD) << SECOND


def see_unknown_move(state: Record, source: int, target: int) -> None:
    """Cards have moved face down."""
    state.maybe[target] |= state.maybe[source]
    forget_if_empty(state, source)


def forget_if_empty(state: Record, place: int) -> None:
    state.maybe[place] *= state.sizes[place] > 0


# ---- what one seat makes of it


def possible(state: Record, place: int) -> int:
    """Returns the cards that the viewer has not seen and that could be in `place`, which is not theirs."""
    hand, pile = state.hand, state.pile
    suspects = state.maybe[HANDS + state.seat - 1] & (hand & EACH_CARD) * BOTH_LAYERS
    suspects |= state.maybe[PILES + state.seat - 1] & (pile & EACH_CARD) * BOTH_LAYERS
    both_mine = (hand | pile) >> SECOND | hand & pile & EACH_CARD
    return remainder(state.maybe[place], (hand | pile) & EACH_CARD, suspects) & ~both_mine


def certain(state: Record, place: int) -> int:
    """Returns those of the `possible` cards that could be nowhere else."""
    elsewhere = 0
    for other in range(PLACES):
        if other != place and not is_own(state, other):
            elsewhere |= possible(state, other)
    return possible(state, place) & ~elsewhere


def is_own(state: Record, place: int) -> bool:
    return place == HANDS + state.seat - 1 or place == PILES + state.seat - 1


def conceal(state: Record) -> None:
    me = state.seat - 1
    _wipe_secrets(state, me)
    _list_in_turn_order(state, me)
    state.deck_size = state.sizes[DECK]
    state.occupied, state.board_size = count_bits(state.cells), count_bits(state.board)


def _wipe_secrets(state: Record, me: int) -> None:
    hand, pile = state.cards[HANDS + me], state.cards[PILES + me]
    for place in range(PLACES):
        state.cards[place] = 0
    for index in range(CARDS):
        state.deck[index] = 0
    state.cards[HANDS + me], state.cards[PILES + me] = state.hand, state.pile = hand, pile


def _list_in_turn_order(state: Record, me: int) -> None:
    turn_order = TURN_ORDERS[state.players, me]
    for step in range(MAX_PLAYERS):
        seat = turn_order[step]
        state.scores[step] = state.points[seat]
        state.hand_sizes[step], state.pile_sizes[step] = state.sizes[HANDS + seat], state.sizes[PILES + seat]
    state.score, state.hand_size, state.pile_size = state.scores[0], state.hand_sizes[0], state.pile_sizes[0]


def forget(state: Record) -> None:
    """Let any card that is off the board be in any place, as for a player who counts none."""
    off_board = 0
    for place in range(PLACES):
        off_board |= state.maybe[place]
    for place in range(PLACES):
        state.maybe[place] = off_board
        forget_if_empty(state, place)
