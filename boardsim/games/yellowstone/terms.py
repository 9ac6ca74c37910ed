"""What a player at the table can see or count. Playbooks use these by name, and Python strategies call them."""

import numpy as np

from boardsim.games.yellowstone.cards import (
    BOTH_LAYERS,
    EVERY_CARD,
    NUMBERS,
    Color,
    card_of,
    count_color,
    count_number,
    joined,
)
from boardsim.games.yellowstone.players import helpers
from boardsim.games.yellowstone.players.helpers import rival_recycles as rival_recycles
from boardsim.games.yellowstone.rules.card_counting import possible
from boardsim.games.yellowstone.state import DECK, HANDS, Kind, Recycle, after, next_moves, state_of
from boardsim.kit import Record, count_bits

REACH = 2  # how far apart two numbers can be, and still share a window
_NO_RIVAL, _MIDDLE = 10**9, 4


def _too_far(number: int) -> int:
    far = [each for each in range(1, NUMBERS + 1) if number and abs(each - number) > REACH]
    return BOTH_LAYERS * sum(1 << card_of(color, each) for color in Color for each in far)


_TOO_FAR = np.array([_too_far(number) for number in range(NUMBERS + 1)])


def extra_cost(view: Record, move: Record) -> int:
    """What a placement costs above your cheapest placement. 0 for other moves."""
    least = move.cost
    for other in next_moves(view):
        if least == 0:
            break
        if other.kind == Kind.PLACE:
            least = min(least, other.cost)
    return move.cost - least


def avoidable_cost(view: Record, move: Record) -> int:
    """What a move costs above your cheapest move, which for a second card is to stop."""
    return move.cost if view.played or not move.cost else extra_cost(view, move)


def free_cards(view: Record) -> int:
    """Cards in your hand that cost nothing to place."""
    return count_bits(state_of(view).hand & helpers.free_cards(view)[0])


def free_cards_after(view: Record, move: Record) -> int:
    """Cards in your hand that cost nothing to place after this move, on the board that it leaves."""
    return free_cards(after(view, move) if move.kind == Kind.PLACE else view)


def free_new_cards(view: Record) -> int:
    """Free cards in your hand that would fill a new cell, and not go on a twin."""
    return count_bits(state_of(view).hand & helpers.free_cards(view)[1])


def free_inner_cards(view: Record) -> int:
    """Free cards in your hand that are neither a 1 nor a 7."""
    free = state_of(view).hand & helpers.free_cards(view)[0]
    return count_bits(free) - count_number(free, 1) - count_number(free, NUMBERS)


def misfits(view: Record, move: Record) -> int:
    """Cards in your hand that fit no window with the placed one, as their numbers are 3 or more apart."""
    return count_bits(state_of(view).hand & _TOO_FAR[move.number])


def widens(view: Record, move: Record) -> int:
    """Rows and columns that a free placement adds to the board's extent."""
    if move.kind != Kind.PLACE or move.cost:
        return 0
    low, high, left, right = helpers.extent(view)
    return max(low - move.number, move.number - high, 0) + max(left - move.column, move.column - right, 0)


def widest(view: Record, move: Record) -> bool:
    """It widens the board, and no free placement widens it more."""
    most = 1
    for other in next_moves(view):
        most = max(most, widens(view, other))
    return widens(view, move) == most


def unseen_fillers(view: Record, move: Record) -> int:
    """Cards in the deck or with a rival that would fill a new cell for free, after this move."""
    ahead = after(view, move) if move.kind == Kind.PLACE else view
    state = state_of(ahead)
    seen = joined(joined(state.hand, state.pile), state.board)
    return count_bits(EVERY_CARD & ~seen & helpers.free_cards(ahead)[1])


def lead(view: Record) -> int:
    """Points by which you are ahead of the best rival, if every pile were scored now. Negative when you are behind."""
    best = _NO_RIVAL
    for rival in range(1, view.players):
        best = min(best, view.scores[rival] + view.pile_sizes[rival])
    return best - view.score - view.pile_size


def cards_to_recycle(view: Record) -> int:
    """Cards that your pile lacks before it can be recycled."""
    return max(view.rules.hand_size - view.pile_size, 0)


def rival_piles(view: Record) -> int:
    """Cards in all your rivals' piles together."""
    cards = 0
    for rival in range(1, view.players):
        cards += view.pile_sizes[rival]
    return cards


def next_hand_size(view: Record) -> int:
    """Cards in the next player's hand."""
    return view.hand_sizes[1]


def next_stuck(view: Record, move: Record) -> float:
    """The chance, from 0 to 1, that the next player has no free card after this move."""
    return helpers.stuck_chance(after(view, move) if move.kind == Kind.PLACE else view, 1, True)


def on_edge(view: Record, move: Record) -> bool:
    """It is a free placement in the top or the bottom row of a board that has three rows."""
    low, high, _, _ = helpers.extent(view)
    return move.kind == Kind.PLACE and move.cost == 0 and high - low == REACH and move.number != low + 1


def free_middle_cards(view: Record) -> int:
    """Free cards in your hand for the middle row of a board that has three rows."""
    low, high, _, _ = helpers.extent(view)
    return count_number(state_of(view).hand & helpers.free_cards(view)[0], low + 1) if high - low == REACH else 0


def _has_other_column(view: Record, move: Record, side: int) -> bool:
    """Says whether the card could go further from the board's middle (1), or nearer (-1), at no more cost."""
    _, _, left, right = helpers.extent(view)
    found = False
    for other in next_moves(view):
        if other.color == move.color and other.number == move.number and other.cost <= move.cost:
            found |= side * (abs(2 * other.column - left - right) - abs(2 * move.column - left - right)) > 0
    return found


def has_further_column(view: Record, move: Record) -> bool:
    """The same card could go in a column further from the cards on the board, at no more cost."""
    return _has_other_column(view, move, 1)


def has_nearer_column(view: Record, move: Record) -> bool:
    """The same card could go in a column nearer to the cards on the board, at no more cost."""
    return _has_other_column(view, move, -1)


def can_recycle(view: Record) -> bool:
    """Your hand is empty, and your pile has enough cards for a new one."""
    return view.hand_size == 0 and view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF


def free_pile_cards(view: Record) -> int:
    """Cards in your pile that would cost nothing to place."""
    return count_bits(state_of(view).pile & helpers.free_cards(view)[0])


def shuts_out(view: Record, move: Record) -> int:
    """How many fewer of the cards that the next player may have recycled are free after this move."""
    if move.kind != Kind.PLACE:
        return 0
    state = state_of(view)
    recycled = possible(state, HANDS + view.seat % view.players) & ~possible(state, DECK)
    for rival in range(2, view.players):
        recycled &= ~possible(state, HANDS + (view.seat - 1 + rival) % view.players)
    free = count_bits(recycled & helpers.free_cards(view)[0])
    return max(free - count_bits(recycled & helpers.free_cards(after(view, move))[0]), 0) if free else 0


def net_cost(view: Record, move: Record) -> int:
    """A placement's penalty cards, less its bonus."""
    return move.cost - move.bonus


def pile_after(view: Record, move: Record) -> int:
    """Cards in your pile, with those that this move makes you take."""
    return view.pile_size + move.cost


def from_middle(view: Record, move: Record) -> int:
    """How far the placed card's number is from 4. 0 for other moves."""
    return abs(move.number - _MIDDLE) if move.kind == Kind.PLACE else 0


def outermost(view: Record, move: Record) -> bool:
    """It places a 1 or a 7."""
    return move.number == 1 or move.number == NUMBERS


def same_color(view: Record, move: Record) -> int:
    """Cards in your hand of the placed card's color, that one too. 0 for other moves."""
    return count_color(state_of(view).hand, move.color) if move.kind == Kind.PLACE else 0


def leaves_a_free_card(view: Record, move: Record) -> bool:
    """After this move, a card in your hand costs nothing to place."""
    return free_cards_after(view, move) > 0


def refills(view: Record, move: Record) -> bool:
    """It recycles if you may, and otherwise draws."""
    return move.kind == (Kind.RECYCLE if can_recycle(view) else Kind.DRAW)


def deck_per_card(view: Record) -> int:
    """Cards in the deck for each card in your hand, rounded down. An empty hand counts as one card."""
    return view.deck_size // max(view.hand_size, 1)


def can_run_down(view: Record) -> bool:
    """Your pile would make a hand, and the deck has as many cards as there are players for each card that you hold."""
    is_enough = view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF
    return is_enough and view.deck_size >= view.players * view.hand_size


def last_round(view: Record) -> bool:
    """Someone's score and pile have reached the end score, so a scoring now would end the game."""
    highest = 0
    for seat in range(view.players):
        highest = max(highest, view.scores[seat] + view.pile_sizes[seat])
    return highest >= view.rules.end_score


def leading(view: Record) -> bool:
    """Nobody's score and pile come to less than yours."""
    return lead(view) >= 0


def largest_rival_pile(view: Record) -> int:
    """Cards in the largest of your rivals' piles."""
    largest = 0
    for rival in range(1, view.players):
        largest = max(largest, view.pile_sizes[rival])
    return largest
