"""The three strategies that published figures refer to. Their play never changes."""

from typing import Annotated

from boardsim.games.yellowstone.cards import COLORS, NUMBERS
from boardsim.games.yellowstone.helpers import color_in_hand, color_on_board
from boardsim.games.yellowstone.state import COLUMNS, FULL_HAND, Kind
from boardsim.kit import Record, strategy

MOST_ON_BOARD = 18
_RANKS = 2 * 4 * 2 * (FULL_HAND + 1) * (MOST_ON_BOARD + 1) * NUMBERS * COLORS * COLUMNS


@strategy("yellowstone")
def random(view: Record, move: Record) -> float:
    """Any legal move, each as likely as the next."""
    return 0.0


@strategy("yellowstone")
def cautious(view: Record, move: Record) -> float:
    """Takes as few cards as it can now, and recycles whenever it may.

    Plays as the heuristic bot of ddsotos/yellowstone_sandbox does. A placement scores minus its cost, plus a fraction
    that breaks ties. `stop` and `keep` score 0, `draw` 1 and `recycle` 2.
    """
    if move.kind == Kind.PLACE:
        return _preference(view, move) - move.cost
    return 2.0 if move.kind == Kind.RECYCLE else 1.0 if move.kind == Kind.DRAW else 0.0


def _preference(view: Record, move: Record) -> float:
    """Strictly between 0 and 1. Each line outranks all those below it."""
    rank = int(move.bonus > 0)
    rank = rank * 4 + abs(move.number - 4)
    rank = rank * 2 + move.stacks
    rank = rank * (FULL_HAND + 1) + color_in_hand(view, move.color)
    rank = rank * (MOST_ON_BOARD + 1) + color_on_board(view, move.color)
    rank = rank * NUMBERS + NUMBERS - move.number
    rank = rank * COLORS + COLORS - 1 - move.color
    rank = rank * COLUMNS + COLUMNS - move.column
    return (rank + 1) * (1 / (_RANKS + 1))


@strategy("yellowstone")
def eager(
    view: Record,
    move: Record,
    max_cost: Annotated[int, (0, MOST_ON_BOARD)] = 1,
    min_deck: Annotated[int, (0, 56)] = 0,
) -> float:
    """Cautious, but pays up to `max_cost` for a second card while the deck holds at least `min_deck`."""
    if move.kind == Kind.STOP and view.deck_size >= min_deck:
        return -max_cost
    return cautious(view, move)
