"""The habits that players argue about, each added to `cautious`. The ideas come from a review of the game."""

from typing import Annotated

from boardsim.games.yellowstone.cards import NUMBERS
from boardsim.games.yellowstone.players.baselines import cautious
from boardsim.games.yellowstone.players.helpers import extent, number_in_hand, stuck_chance
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.state import Kind, Recycle, after
from boardsim.kit import strategy

Cards = Annotated[int, (0, 18)]
Share = Annotated[float, (0, 20)]
Cells = Annotated[int, (1, 9)]


@strategy("yellowstone")
def recycler(view: View, move: Move, min_pile: Cards = 4, time: Share = 4.0, rush: Cards = 0) -> float:
    """Takes as few cards as it can, and stops drawing once it has a pile, so as to recycle that before the scoring.

    It starts at `min_pile` cards, if the deck has `time` cards a rival for each turn that it needs. It then keeps the
    board small and near its last cards, and pays up to `rush` for a second card.
    """
    turns_needed = (view.hand_size + 1 - view.played % 2) // 2
    in_time = view.deck_size > time * (view.players - 1) * turns_needed
    if view.pile_size < min_pile or not in_time or view.rules.recycle == Recycle.OFF:
        return cautious(view, move)
    if move.kind == Kind.PLACE:
        return move.bonus - move.cost + 0.2 * (cautious(view, move) + move.cost) - _risk(after(view, move))
    if move.kind == Kind.STOP:
        return 0.3 - rush - _risk(view)
    return 1.5 if move.kind == Kind.KEEP else cautious(view, move)


def _risk(view: View) -> float:
    """Returns what a short hand may have to pay next turn. The weights were found with `tune`."""
    if view.hand_size == 0:
        return 0.0
    low, high, _, _ = extent(view)
    distance = 0.0
    for number in range(1, NUMBERS + 1):
        distance += number_in_hand(view, number) * abs(number - (low + high) / 2)
    return 0.5 * distance / view.hand_size + 0.12 * view.board_size


@strategy("yellowstone")
def dumper(view: View, move: Move, pay: Cards = 1, early: Share = 4.0) -> float:
    """Early in a round, takes penalties on purpose to shed cards that do not go together; then plays as `recycler`.

    While the deck has `early` cards a player, it pays up to `pay` more to be rid of a card that fits no window with
    most of its hand.
    """
    score = recycler(view, move)
    return score + pay if is_early_dump(view, move, early) else score


def is_early_dump(view: View, move: Move, early: float) -> bool:
    """Says whether a move sheds a card that clashes with most of the hand, while the deck has `early` cards a head."""
    if move.kind != Kind.PLACE or view.deck_size < early * view.players:
        return False
    far = 0
    for number in range(1, NUMBERS + 1):
        if abs(number - move.number) > 2:
            far += number_in_hand(view, number)
    return 2 * far > view.hand_size - 1


@strategy("yellowstone")
def cornerer(view: View, move: Move, until: Cells = 2) -> float:
    """Cautious, but on a board of up to `until` cells it stakes out the window's corners, when that is free."""
    if move.kind != Kind.PLACE or move.cost or view.occupied > until:
        return cautious(view, move)
    low, high, left, right = extent(view)
    span = max(high, move.number) - min(low, move.number) + max(right, move.column) - min(left, move.column)
    return cautious(view, move) + span


@strategy("yellowstone")
def loose(view: View, move: Move, until: Cells = 2) -> float:
    """Cautious, but on a board of up to `until` cells it lays a single card and waits to see what the others do."""
    return 1.0 if move.kind == Kind.STOP and view.occupied <= until + 1 else cautious(view, move)


@strategy("yellowstone")
def spoiler(view: View, move: Move, pay: Cards = 2, cells: Cells = 7) -> float:
    """Cautious, but pays up to `pay` to wreck a grid of `cells` or more, before a rival gets its bonus."""
    wrecks = view.occupied >= cells and view.occupied < 9 and move.cost > 0 and move.occupied < cells
    return cautious(view, move) + (pay if wrecks else 0)


@strategy("yellowstone")
def blocker(view: View, move: Move, spite: Share = 4.0, *, memory: bool = False) -> float:
    """Cautious, but leaves a board on which the next player is unlikely to have a free card.

    Making sure of it is worth `spite` cards. Without `memory` it goes only by the cards that it can see.
    """
    if move.kind == Kind.PLACE:
        return cautious(view, move) + spite * stuck_chance(after(view, move), 1, memory)
    if move.kind == Kind.STOP:
        return cautious(view, move) + spite * stuck_chance(view, 1, memory)
    return cautious(view, move)


@strategy("yellowstone")
def counter(view: View, move: Move, spite: Share = 4.0) -> float:
    """A `blocker` that counts cards: it remembers what went into each pile, and so what the next player can hold."""
    return blocker(view, move, spite, memory=True)
