"""The three strategies that published figures refer to. Their play never changes."""

from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.cards import COLORS, NUMBERS, card_of, color_of, number_of
from boardsim.games.yellowstone.players.helpers import color_in_hand, color_on_board
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.state import COLUMNS, FULL_HAND, Kind
from boardsim.kit import strategy

MOST_ON_BOARD = 18

# What cautious likes among placements of equal cost, least first. Each is worth more than all before it together.
_LEFT_COLUMN = 1
_FIRST_COLOR = COLUMNS * _LEFT_COLUMN
_LOW_NUMBER = COLORS * _FIRST_COLOR
_COLOR_ON_BOARD = NUMBERS * _LOW_NUMBER
_COLOR_IN_HAND = (MOST_ON_BOARD + 1) * _COLOR_ON_BOARD
_STACKING = (FULL_HAND + 1) * _COLOR_IN_HAND
_OUTER_ROW = 2 * _STACKING
_BONUS = 4 * _OUTER_ROW
_RANKS = 2 * _BONUS


def _card_rank(color: int, number: int) -> int:
    return abs(number - 4) * _OUTER_ROW + (NUMBERS - number) * _LOW_NUMBER + (COLORS - 1 - color) * _FIRST_COLOR


_CARD_RANKS = np.array([_card_rank(color_of(card), number_of(card)) for card in range(32)])


@strategy("yellowstone")
def random(view: View, move: Move) -> float:
    """Any legal move, each as likely as the next."""
    return 0.0


@strategy("yellowstone")
def cautious(view: View, move: Move) -> float:
    """Takes as few cards as it can now, and recycles whenever it may.

    Plays as the heuristic bot of ddsotos/yellowstone_sandbox does. A placement scores minus its cost, plus a fraction
    that breaks ties. `stop` and `keep` score 0, `draw` 1 and `recycle` 2.
    """
    if move.kind == Kind.PLACE:
        return _preference(view, move) - move.cost
    if move.kind == Kind.DRAW:
        return 1.0
    if move.kind == Kind.RECYCLE:
        return 2.0
    return 0.0


def _preference(view: View, move: Move) -> float:
    """Returns a tie-break between moves, strictly between 0 and 1."""
    rank = int(_CARD_RANKS[card_of(move.color, move.number) & 31])  # the mask lets the compiler drop its index checks
    rank += (COLUMNS - move.column) * _LEFT_COLUMN
    rank += color_in_hand(view, move.color) * _COLOR_IN_HAND + color_on_board(view, move.color) * _COLOR_ON_BOARD
    if move.stacks:
        rank += _STACKING
    if move.bonus > 0:
        rank += _BONUS
    return (rank + 1) * (1 / (_RANKS + 1))


@strategy("yellowstone")
def eager(
    view: View,
    move: Move,
    max_cost: Annotated[int, (0, MOST_ON_BOARD)] = 1,
    min_deck: Annotated[int, (0, 56)] = 0,
) -> float:
    """Cautious, but pays up to `max_cost` for a second card while the deck holds at least `min_deck`."""
    if move.kind == Kind.STOP and view.deck_size >= min_deck:
        return -max_cost
    return cautious(view, move)
