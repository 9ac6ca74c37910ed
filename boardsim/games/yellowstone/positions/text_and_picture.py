"""A position as text and as a picture."""

from collections import Counter
from typing import TYPE_CHECKING

from boardsim.games.yellowstone.cards import NUMBERS, color_of, number_of
from boardsim.games.yellowstone.positions.notation import board_cards, board_text, card_name, card_names, cards_of
from boardsim.games.yellowstone.state import COLUMNS, DECK, FULL_HAND, HANDS, PILES, Kind
from boardsim.kit import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FACES = ("#0072B2", "#00805E", "#C44A00", "#F0E442")
INKS = ("white", "white", "white", "black")
TEXTS = {
    "hand": lambda view, names: card_names(cards_of(view.hand)),
    "pile": lambda view, names: card_names(cards_of(view.pile)),
    "board": lambda view, names: board_text(view),
}


def describe(state: Record, names: None) -> str:
    cells = {
        (number_of(card), column): card_name(card) + ("*" if count > 1 else "")
        for (card, column), count in _board(state)
    }
    rows = [row for row in range(NUMBERS, 0, -1) if any(abs(row - used) <= 1 for used, _ in cells)]
    lines = [_headline(state)]
    lines += [f"  {row}  " + "".join(f"{cells.get((row, c), '.'):4}" for c in range(1, COLUMNS + 1)) for row in rows]
    lines.append("     " + "".join(f"{column:<4}" for column in range(1, COLUMNS + 1)))
    for seat in range(state.players):
        marker = ">" if seat == state.mover and not state.over else " "
        held = state.sizes[HANDS + seat]
        hand = card_names(cards_of(state.cards[HANDS + seat])) or (f"of {held}" if held else "empty")
        hand += f"; in the pile {_own_pile(state, seat)}" if _own_pile(state, seat) else ""
        lines.append(
            f"{marker} seat {seat + 1}: score {state.points[seat]:2}, pile {state.sizes[PILES + seat]:2}, hand {hand}"
        )
    return "\n".join(line.rstrip() for line in lines)


def _own_pile(state: Record, seat: int) -> str:
    """Returns the cards in the viewer's pile, if this is a seat's view."""
    return card_names(cards_of(state.pile)) if seat == state.seat - 1 else ""


def locate(state: Record, move: Record) -> tuple[float, float] | None:
    return (move.column, move.number) if move.kind == Kind.PLACE else None


def _board(state: Record) -> list[tuple[tuple[int, int], int]]:
    return list(Counter(board_cards(state)).items())


def _headline(state: Record) -> str:
    deck = state.sizes[DECK]
    return "The game is over" if state.over else f"Round {state.round}, {deck} card{'s' * (deck != 1)} in the deck"


def draw(state: Record, names: None, axes: "Axes") -> None:
    from matplotlib.patches import Rectangle

    def card_at(x: float, y: float, card: int, text: str) -> None:
        axes.add_patch(
            Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, facecolor=FACES[color_of(card)], edgecolor="black", lw=0.6)
        )
        axes.text(x, y, text, ha="center", va="center", color=INKS[color_of(card)], fontsize=9, weight="bold")

    axes.hlines([row + 0.5 for row in range(NUMBERS + 1)], 0.5, COLUMNS + 0.5, color="#cccccc", lw=0.8)
    axes.vlines([column + 0.5 for column in range(COLUMNS + 1)], 0.5, NUMBERS + 0.5, color="#cccccc", lw=0.8)
    for line in range(1, NUMBERS + 1):
        axes.text(0.15, line, str(line), ha="center", va="center", fontsize=9)
        axes.text(line, 0.15, str(line), ha="center", va="center", fontsize=9)
    for (card, column), count in _board(state):
        card_at(column, number_of(card), card, f"{card_name(card)}\n×2" if count > 1 else card_name(card))
    for seat in range(state.players):
        y, moving = 7.3 - 1.5 * seat, seat == state.mover and not state.over
        label = f"Seat {seat + 1}: score {state.points[seat]}, pile {state.sizes[PILES + seat]}"
        if moving:
            label += ", to move"
        axes.text(8.06, y, label, va="center", fontsize=9, weight="bold" if moving else "normal")
        for index, card in enumerate(cards_of(state.cards[HANDS + seat])):
            card_at(8.5 + index, y - 0.72, card, card_name(card))
        for index in range(0 if state.cards[HANDS + seat] else state.sizes[HANDS + seat]):
            axes.add_patch(
                Rectangle((8.06 + index, y - 1.16), 0.88, 0.88, facecolor="#dddddd", edgecolor="black", lw=0.6)
            )
        if pile := _own_pile(state, seat):
            axes.text(0.5, -0.25, f"In the pile: {pile}", va="center", fontsize=9)
    axes.set(
        xlim=(-0.2, 8.2 + max(state.rules.hand_size, FULL_HAND)),
        ylim=(-0.5, 7.7),
        aspect="equal",
        title=_headline(state),
    )
    axes.axis("off")
