"""The habits that players argue about, each added to `cautious`. The ideas come from a review of the game."""

from typing import Annotated

from boardsim.games.yellowstone.baselines import cautious
from boardsim.games.yellowstone.cards import COLORS, NUMBERS
from boardsim.games.yellowstone.helpers import extent, in_hand, stuck_chance
from boardsim.games.yellowstone.state import Kind, Recycle, after
from boardsim.kit import Record, strategy

Cards = Annotated[int, (0, 18)]
Share = Annotated[float, (0, 20)]
Cells = Annotated[int, (1, 9)]


@strategy("yellowstone")
def recycler(view: Record, move: Record, min_pile: Cards = 4, time: Share = 1.0, rush: Cards = 2) -> float:
    """Cautious, but with a pile to be rid of it stops drawing and runs its hand down, to recycle before the scoring.

    It starts at `min_pile` cards, if the deck has `time` cards a rival for each turn that it needs, and then pays up to
    `rush` for a second card.
    """
    turns_needed = (view.hand_size + 1 - view.played % 2) // 2
    in_time = view.deck_size > time * (view.players - 1) * turns_needed
    if view.pile_size >= min_pile and in_time and view.rules.recycle != Recycle.OFF:
        if move.kind == Kind.KEEP:
            return 1.5
        if move.kind == Kind.STOP:
            return -rush
    return cautious(view, move)


@strategy("yellowstone")
def dumper(view: Record, move: Record, pay: Cards = 2, early: Share = 4.0) -> float:
    """Early in a round, takes penalties on purpose to shed cards that do not go together; then plays as `recycler`.

    While the deck has `early` cards a player, it pays up to `pay` more to be rid of a card that fits no window with
    most of its hand.
    """
    dumping = move.kind == Kind.PLACE and view.deck_size >= early * view.players and _is_misfit(view, move.number)
    return recycler(view, move) + pay * dumping


def _is_misfit(view: Record, number: int) -> bool:
    far = 0
    for other in range(1, NUMBERS + 1):
        for color in range(COLORS if abs(other - number) > 2 else 0):
            far += in_hand(view, color, other)
    return 2 * far > view.hand_size - 1


@strategy("yellowstone")
def cornerer(view: Record, move: Record, until: Cells = 2) -> float:
    """Cautious, but on a board of up to `until` cells it stakes out the window's corners, when that is free."""
    if move.kind != Kind.PLACE or move.cost or view.occupied > until:
        return cautious(view, move)
    low, high, left, right = extent(view)
    span = max(high, move.number) - min(low, move.number) + max(right, move.column) - min(left, move.column)
    return cautious(view, move) + span


@strategy("yellowstone")
def loose(view: Record, move: Record, until: Cells = 2) -> float:
    """Cautious, but on a board of up to `until` cells it lays a single card and waits to see what the others do."""
    return 1.0 if move.kind == Kind.STOP and view.occupied <= until + 1 else cautious(view, move)


@strategy("yellowstone")
def spoiler(view: Record, move: Record, pay: Cards = 2, cells: Cells = 7) -> float:
    """Cautious, but pays up to `pay` to wreck a grid of `cells` or more, before a rival gets its bonus."""
    wrecks = view.occupied >= cells and view.occupied < 9 and move.cost > 0 and move.occupied < cells
    return cautious(view, move) + pay * wrecks


@strategy("yellowstone")
def blocker(view: Record, move: Record, spite: Share = 2.0, memory: bool = False) -> float:
    """Cautious, but leaves a board on which the next player is unlikely to have a free card.

    Making sure of it is worth `spite` cards. Without `memory` it goes only by the cards that it can see.
    """
    if move.kind == Kind.PLACE:
        return cautious(view, move) + spite * stuck_chance(after(view, move), 1, memory)
    return cautious(view, move) + (spite * stuck_chance(view, 1, memory) if move.kind == Kind.STOP else 0.0)


@strategy("yellowstone")
def counter(view: Record, move: Record, spite: Share = 2.0) -> float:
    """A `blocker` that counts cards: it remembers what went into each pile, and so what the next player can hold."""
    return blocker(view, move, spite, True)
