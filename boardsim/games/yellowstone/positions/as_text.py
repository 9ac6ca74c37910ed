"""Writes a position as text."""

from collections import Counter

from boardsim.games.yellowstone.cards import NUMBERS, number_of
from boardsim.games.yellowstone.positions.notation import board_cards, board_text, card_name, card_names, cards_of
from boardsim.games.yellowstone.state import COLUMNS, DECK, HANDS, PILES
from boardsim.kit import Record, english

TEXTS = {
    "hand": lambda view, names: card_names(cards_of(view.hand)),
    "pile": lambda view, names: card_names(cards_of(view.pile)),
    "board": lambda view, names: board_text(view),
}


def describe(state: Record, names: None) -> str:
    cells = {
        (number_of(card), column): card_name(card) + ("*" if count > 1 else "")
        for (card, column), count in stacks_on_board(state)
    }
    rows = [row for row in range(NUMBERS, 0, -1) if any(abs(row - used) <= 1 for used, _ in cells)]
    lines = [headline(state)]
    lines += [f"  {row}  " + "".join(f"{cells.get((row, c), '.'):4}" for c in range(1, COLUMNS + 1)) for row in rows]
    lines.append("     " + "".join(f"{column:<4}" for column in range(1, COLUMNS + 1)))
    for seat in range(state.players):
        marker = ">" if seat == state.mover and not state.over else " "
        held = state.sizes[HANDS + seat]
        hand = card_names(cards_of(state.cards[HANDS + seat])) or (f"of {held}" if held else "empty")
        hand += f"; in the pile {card_names(pile)}" if (pile := own_pile(state, seat)) else ""
        lines.append(
            f"{marker} seat {seat + 1}: score {state.points[seat]:2}, pile {state.sizes[PILES + seat]:2}, hand {hand}"
        )
    return "\n".join(line.rstrip() for line in lines)


def own_pile(state: Record, seat: int) -> list[int]:
    """Returns the cards in the viewer's pile, if this is a seat's view and they were not made up."""
    return cards_of(state.pile) if seat == state.seat - 1 and not state.counted_piles >> seat & 1 else []


def stacks_on_board(state: Record) -> list[tuple[tuple[int, int], int]]:
    """Returns each card with its column, and how many of it lie there."""
    return list(Counter(board_cards(state)).items())


def headline(state: Record) -> str:
    deck = english.count(state.sizes[DECK], "card")
    return "The game is over" if state.over else f"Round {state.round}, {deck} in the deck"
