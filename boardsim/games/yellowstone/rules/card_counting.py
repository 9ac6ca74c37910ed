"""Keeps track of what a card counter knows.

`state.maybe[place]` has a bit for every card off the board that an onlooker cannot rule out for that place. A card
with one twin off the board uses the first layer. With both off, each layer follows one of them. The memory is made
from public events alone; a seat then deduces more from its own hand and pile.
"""

import numpy as np

from boardsim.games.yellowstone.cards import BOTH_LAYERS, CARDS, EACH_CARD, SECOND
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.state import DECK, HANDS, MAX_PLAYERS, PILES, PLACES
from boardsim.kit import count_bits

# TURN_ORDERS[players, seat] lists the seats in turn order from `seat`, and then the seats that nobody has.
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
    first_stays = shown & suspects >> SECOND
    second_stays = shown & suspects
    return maybe & (~(shown * BOTH_LAYERS) | first_stays) | maybe >> SECOND & second_stays


def see_leave(state: State, place: int, card: int) -> None:
    """Notes that everyone sees `card` come out of `place`."""
    suspects = state.maybe[place]
    for other in range(PLACES):
        state.maybe[other] = remainder(state.maybe[other], 1 << card, suspects)


def see_enter(state: State, place: int, card: int, *, twin_is_off_board: bool) -> None:
    """Notes that everyone sees `card` go into `place`."""
    layer = SECOND if twin_is_off_board else 0
    state.maybe[place] |= 1 << (card + layer)


def see_taken(state: State, pile: int, gone: int) -> None:
    """Notes that everyone sees cards go from the board into a pile. `gone` are the bits that the board has lost.

    The board's second twin is the first one off it, so the layers change places.
    """
    state.maybe[pile] |= gone >> SECOND | (gone & EACH_CARD) << SECOND


def see_unknown_move(state: State, source: int, target: int) -> None:
    """Notes that cards have gone face down from `source` to `target`."""
    state.maybe[target] |= state.maybe[source]
    forget_if_empty(state, source)


def forget_if_empty(state: State, place: int) -> None:
    state.maybe[place] = state.maybe[place] if state.sizes[place] > 0 else 0


# ---- what one seat makes of it


def possible(state: State, place: int) -> int:
    """Returns the cards that the viewer has not seen and that could be in `place`, which is not theirs."""
    hand, pile = state.hand, state.pile
    suspects = state.maybe[HANDS + state.seat - 1] & (hand & EACH_CARD) * BOTH_LAYERS
    suspects |= state.maybe[PILES + state.seat - 1] & (pile & EACH_CARD) * BOTH_LAYERS
    both_mine = (hand | pile) >> SECOND | hand & pile & EACH_CARD
    return remainder(state.maybe[place], (hand | pile) & EACH_CARD, suspects) & ~both_mine


def certain(state: State, place: int) -> int:
    """Returns those of the `possible` cards that could be nowhere else."""
    elsewhere = 0
    for other in range(PLACES):
        if other != place and not is_own(state, other):
            elsewhere |= possible(state, other)
    return possible(state, place) & ~elsewhere


def is_own(state: State, place: int) -> bool:
    return place == HANDS + state.seat - 1 or place == PILES + state.seat - 1


def conceal(state: State) -> None:
    """Turns a copy of the state into the view of `state.seat`."""
    me = state.seat - 1
    _wipe_secrets(state, me)
    _list_in_turn_order(state, me)
    state.deck_size = state.sizes[DECK]
    state.occupied = count_bits(state.cells)
    state.board_size = count_bits(state.board)


def _wipe_secrets(state: State, me: int) -> None:
    hand, pile = state.cards[HANDS + me], state.cards[PILES + me]
    for place in range(PLACES):
        state.cards[place] = 0
    for index in range(CARDS):
        state.deck[index] = 0
    state.cards[HANDS + me] = state.hand = hand
    state.cards[PILES + me] = state.pile = pile


def _list_in_turn_order(state: State, me: int) -> None:
    turn_order = TURN_ORDERS[state.players, me]
    for step in range(MAX_PLAYERS):
        seat = turn_order[step]
        state.scores[step] = state.points[seat]
        state.hand_sizes[step] = state.sizes[HANDS + seat]
        state.pile_sizes[step] = state.sizes[PILES + seat]
    state.score = state.scores[0]
    state.hand_size = state.hand_sizes[0]
    state.pile_size = state.pile_sizes[0]


def forget(state: State) -> None:
    """Lets any card that is off the board be in any place, as for a player who counts none."""
    off_board = 0
    for place in range(PLACES):
        off_board |= state.maybe[place]
    for place in range(PLACES):
        state.maybe[place] = off_board
        forget_if_empty(state, place)
