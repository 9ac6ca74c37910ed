"""What a player at the table can see or count. Playbooks use these by name, and Python strategies call them."""

import numpy as np

from boardsim.games.yellowstone.cards import (
    BOTH_LAYERS,
    EVERY_CARD,
    NUMBERS,
    TWINS,
    Color,
    card_of,
    copies,
    count_color,
    count_number,
    joined,
)
from boardsim.games.yellowstone.players import helpers
from boardsim.games.yellowstone.players.helpers import rival_recycles as rival_recycles
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.rules.card_counting import possible
from boardsim.games.yellowstone.state import DECK, HANDS, Kind, Recycle, after, next_moves, state_of
from boardsim.kit import count_bits

REACH = 2  # how far apart two numbers can be, and still share a window
_ABOVE_ANY_SCORE = 10**9
_MIDDLE = 4  # of the numbers


def _too_far(number: int) -> int:
    """Returns the bunch of cards that fit no window with this number. For 0, which is no placement, it is empty."""
    if number == 0:
        return 0
    far = [other for other in range(1, NUMBERS + 1) if abs(other - number) > REACH]
    return BOTH_LAYERS * sum(1 << card_of(color, other) for color in Color for other in far)


_TOO_FAR = np.array([_too_far(number) for number in range(NUMBERS + 1)])


def extra_cost(view: View, move: Move) -> int:
    """What a placement costs above your cheapest placement. 0 for other moves."""
    least = move.cost
    for other in next_moves(view):
        if least == 0:
            break
        if other.kind == Kind.PLACE:
            least = min(least, other.cost)
    return move.cost - least


def avoidable_cost(view: View, move: Move) -> int:
    """What a move costs above your cheapest move, which for a second card is to stop."""
    return move.cost if view.played or not move.cost else extra_cost(view, move)


def free_cards(view: View) -> int:
    """Cards in your hand that cost nothing to place."""
    free, _ = helpers.free_cards(view)
    return count_bits(state_of(view).hand & free)


def free_cards_after(view: View, move: Move) -> int:
    """Cards in your hand that cost nothing to place after this move, on the board that it leaves."""
    return free_cards(after(view, move) if move.kind == Kind.PLACE else view)


def free_new_cards(view: View) -> int:
    """Free cards in your hand that would fill a new cell, and not go on a twin."""
    _, fresh = helpers.free_cards(view)
    return count_bits(state_of(view).hand & fresh)


def free_inner_cards(view: View) -> int:
    """Free cards in your hand that are neither a 1 nor a 7."""
    free, _ = helpers.free_cards(view)
    held = state_of(view).hand & free
    return count_bits(held) - count_number(held, 1) - count_number(held, NUMBERS)


def misfits(view: View, move: Move) -> int:
    """Cards in your hand that fit no window with the placed one, as their numbers are 3 or more apart."""
    return count_bits(state_of(view).hand & _TOO_FAR[move.number])


def widens(view: View, move: Move) -> int:
    """Rows and columns that a free placement adds to the board's extent."""
    if move.kind != Kind.PLACE or move.cost:
        return 0
    low, high, left, right = helpers.extent(view)
    return max(low - move.number, move.number - high, 0) + max(left - move.column, move.column - right, 0)


def widest(view: View, move: Move) -> bool:
    """It widens the board, and no free placement widens it more."""
    most = 1
    for other in next_moves(view):
        most = max(most, widens(view, other))
    return widens(view, move) == most


def unseen_fillers(view: View, move: Move) -> int:
    """Cards in the deck or with a rival that would fill a new cell for free, after this move."""
    ahead = after(view, move) if move.kind == Kind.PLACE else view
    state = state_of(ahead)
    seen = joined(joined(state.hand, state.pile), state.board)
    _, fresh = helpers.free_cards(ahead)
    return count_bits(EVERY_CARD & ~seen & fresh)


def lead(view: View) -> int:
    """Points by which you are ahead of the best rival, if every pile were scored now. Negative when you are behind."""
    best = _ABOVE_ANY_SCORE
    for rival in range(1, view.players):
        best = min(best, view.scores[rival] + view.pile_sizes[rival])
    return best - view.score - view.pile_size


def cards_to_recycle(view: View) -> int:
    """Cards that your pile lacks before it can be recycled."""
    return max(view.rules.hand_size - view.pile_size, 0)


def rival_piles(view: View) -> int:
    """Cards in all your rivals' piles together."""
    cards = 0
    for rival in range(1, view.players):
        cards += view.pile_sizes[rival]
    return cards


def next_hand_size(view: View) -> int:
    """Cards in the next player's hand."""
    return view.hand_sizes[1]


def next_stuck(view: View, move: Move) -> float:
    """The chance, from 0 to 1, that the next player has no free card after this move."""
    return helpers.stuck_chance(after(view, move) if move.kind == Kind.PLACE else view, 1, memory=True)


def on_edge(view: View, move: Move) -> bool:
    """It is a free placement in the top or the bottom row of a board that has three rows."""
    low, high, _, _ = helpers.extent(view)
    return move.kind == Kind.PLACE and move.cost == 0 and high - low == REACH and move.number != low + 1


def free_middle_cards(view: View) -> int:
    """Free cards in your hand for the middle row of a board that has three rows."""
    low, high, _, _ = helpers.extent(view)
    if high - low != REACH:
        return 0
    free, _ = helpers.free_cards(view)
    return count_number(state_of(view).hand & free, low + 1)


def _has_other_column(view: View, move: Move, side: int) -> bool:
    """Says whether the card could go further from the board's middle (1), or nearer (-1), at no more cost."""
    _, _, left, right = helpers.extent(view)
    distance = abs(2 * move.column - left - right)  # from the middle, in half columns
    found = False
    for other in next_moves(view):
        if other.color == move.color and other.number == move.number and other.cost <= move.cost:
            found |= side * (abs(2 * other.column - left - right) - distance) > 0
    return found


def has_further_column(view: View, move: Move) -> bool:
    """The same card could go in a column further from the cards on the board, at no more cost."""
    return _has_other_column(view, move, 1)


def has_nearer_column(view: View, move: Move) -> bool:
    """The same card could go in a column nearer to the cards on the board, at no more cost."""
    return _has_other_column(view, move, -1)


def can_recycle(view: View) -> bool:
    """Your hand is empty, and your pile has enough cards for a new one."""
    return view.hand_size == 0 and view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF


def free_pile_cards(view: View) -> int:
    """Cards in your pile that would cost nothing to place."""
    free, _ = helpers.free_cards(view)
    return count_bits(state_of(view).pile & free)


def shuts_out(view: View, move: Move) -> int:
    """How many fewer of the cards that the next player may have recycled are free after this move."""
    if move.kind != Kind.PLACE:
        return 0
    state = state_of(view)
    recycled = possible(state, HANDS + view.seat % view.players) & ~possible(state, DECK)
    for rival in range(2, view.players):
        recycled &= ~possible(state, HANDS + (view.seat - 1 + rival) % view.players)
    free_now, _ = helpers.free_cards(view)
    if not recycled & free_now:
        return 0
    free_after, _ = helpers.free_cards(after(view, move))
    return max(count_bits(recycled & free_now) - count_bits(recycled & free_after), 0)


def net_cost(view: View, move: Move) -> int:
    """A placement's penalty cards, less its bonus."""
    return move.cost - move.bonus


def pile_after(view: View, move: Move) -> int:
    """Cards in your pile, with those that this move makes you take."""
    return view.pile_size + move.cost


def from_middle(view: View, move: Move) -> int:
    """How far the placed card's number is from 4. 0 for other moves."""
    return abs(move.number - _MIDDLE) if move.kind == Kind.PLACE else 0


def outermost(view: View, move: Move) -> bool:
    """It places a 1 or a 7."""
    return move.number == 1 or move.number == NUMBERS


def same_color(view: View, move: Move) -> int:
    """Cards in your hand of the placed card's color, that one too. 0 for other moves."""
    return count_color(state_of(view).hand, move.color) if move.kind == Kind.PLACE else 0


def breaks_a_pair(view: View, move: Move) -> bool:
    """It places a card whose twin is in your hand too."""
    return move.kind == Kind.PLACE and copies(state_of(view).hand, card_of(move.color, move.number)) == TWINS


def leaves_a_free_card(view: View, move: Move) -> bool:
    """After this move, a card in your hand costs nothing to place."""
    return free_cards_after(view, move) > 0


def refills(view: View, move: Move) -> bool:
    """It recycles if you may, and otherwise draws."""
    return move.kind == (Kind.RECYCLE if can_recycle(view) else Kind.DRAW)


def deck_per_card(view: View) -> int:
    """Cards in the deck for each card in your hand, rounded down. An empty hand counts as one card."""
    return view.deck_size // max(view.hand_size, 1)


def can_run_down(view: View) -> bool:
    """Your pile would make a hand, and the deck has as many cards as there are players for each card that you hold."""
    is_enough = view.pile_size >= view.rules.hand_size and view.rules.recycle != Recycle.OFF
    return is_enough and view.deck_size >= view.players * view.hand_size


def last_round(view: View) -> bool:
    """Someone's score and pile have reached the end score, so a scoring now would end the game."""
    highest = 0
    for seat in range(view.players):
        highest = max(highest, view.scores[seat] + view.pile_sizes[seat])
    return highest >= view.rules.end_score


def leading(view: View) -> bool:
    """Nobody's score and pile come to less than yours."""
    return lead(view) >= 0


def largest_rival_pile(view: View) -> int:
    """Cards in the largest of your rivals' piles."""
    largest = 0
    for rival in range(1, view.players):
        largest = max(largest, view.pile_sizes[rival])
    return largest
