"""Writes a position as text."""

from collections import Counter

from boardsim.games.yellowstone.cards import NUMBERS, number_of
from boardsim.games.yellowstone.positions.notation import board_cards, board_text, card_name, card_names, cards_of
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.state import COLUMNS, DECK, HANDS, PILES
from boardsim.kit import english

TEXTS = {
    "hand": lambda view, names: card_names(cards_of(view.hand)),
    "pile": lambda view, names: card_names(cards_of(view.pile)),
    "board": lambda view, names: board_text(view),
}


def describe(state: State, names: None) -> str:
    seats = [_seat_line(state, seat) for seat in range(state.players)]
    return "\n".join(line.rstrip() for line in [headline(state), *_board_lines(state), *seats])


def _board_lines(state: State) -> list[str]:
    """Returns the rows that have cards and the rows next to those, and then the numbers of the columns."""
    cells = {
        (number_of(card), column): card_name(card) + ("*" if count > 1 else "")
        for (card, column), count in stacks_on_board(state)
    }
    columns = range(1, COLUMNS + 1)
    lines = []
    for row in range(NUMBERS, 0, -1):
        if any(abs(row - used) <= 1 for used, _ in cells):
            lines.append(f"  {row}  " + "".join(f"{cells.get((row, column), '.'):4}" for column in columns))
    lines.append("     " + "".join(f"{column:<4}" for column in columns))
    return lines


def _seat_line(state: State, seat: int) -> str:
    marker = ">" if seat == state.mover and not state.over else " "
    hand = card_names(cards_of(state.cards[HANDS + seat]))
    if not hand:
        held = state.sizes[HANDS + seat]
        hand = f"of {held}" if held else "empty"
    if pile := own_pile(state, seat):
        hand += f"; in the pile {card_names(pile)}"
    return f"{marker} seat {seat + 1}: score {state.points[seat]:2}, pile {state.sizes[PILES + seat]:2}, hand {hand}"


def own_pile(state: State, seat: int) -> list[int]:
    """Returns the cards in a seat's pile, if this is that seat's view and the position did not give just a count."""
    is_made_up = state.counted_piles >> seat & 1
    return cards_of(state.pile) if seat == state.seat - 1 and not is_made_up else []


def stacks_on_board(state: State) -> list[tuple[tuple[int, int], int]]:
    """Returns each card with its column, and how many of it lie there."""
    return list(Counter(board_cards(state)).items())


def headline(state: State) -> str:
    deck = english.count(state.sizes[DECK], "card")
    return "The game is over" if state.over else f"Round {state.round}, {deck} in the deck"
