"""Cards and moves as people write them: `G2`, `G2@4`, `stop`."""

import re
from collections.abc import Iterable

from boardsim.games.yellowstone.cards import SECOND, Color, card_of, color_of, copies, number_of
from boardsim.games.yellowstone.records import Move, State
from boardsim.games.yellowstone.rules.board import color_at, column_of, row_of
from boardsim.games.yellowstone.state import Kind
from boardsim.kit import BoardsimError

LETTERS = "BGRY"
VERBS = {
    Kind.PLACE: "place a card",
    Kind.STOP: "stop after one card",
    Kind.DRAW: "draw back up",
    Kind.KEEP: "go without drawing",
    Kind.RECYCLE: "recycle your pile",
}
# Its groups are the color, the number and the column, if there is one.
_CARD = re.compile(r"(b(?:lue)?|g(?:reen)?|r(?:ed)?|y(?:ellow)?)[\s-]*(\d+)(?:\s*(?:@|at)\s*(\d+))?", re.I)
_SEPARATORS = " \t\n,;\u00a0"


def card_name(card: int) -> str:
    return f"{LETTERS[color_of(card)]}{number_of(card)}"


def card_title(card: int) -> str:
    return f"{Color(color_of(card)).name.lower()} {number_of(card)}"


def card_names(cards: Iterable[int]) -> str:
    return " ".join(map(card_name, cards))


def cards_of(bunch: int) -> list[int]:
    return [card for card in range(SECOND) for _ in range(copies(bunch, card))]


def board_cards(state: State) -> list[tuple[int, int]]:
    """Lists each card on the board with its column. A stack comes twice."""
    cells = [cell for layer in (state.cells, state.stacks) for cell in range(64) if layer >> cell & 1]
    return [(card_of(color_at(state, cell), row_of(cell)), column_of(cell)) for cell in sorted(cells)]


def board_text(state: State) -> str:
    return " ".join(f"{card_name(card)}@{column}" for card, column in board_cards(state))


def move_name(move: Move, names: None) -> str:
    if move.kind == Kind.PLACE:
        return f"{card_name(card_of(move.color, move.number))}@{move.column}"
    return Kind(move.kind).name.lower()


def spelling(text: str) -> str:
    """Returns a typed placement in its short form, as `g2@4` for `green 2 at 4`. Other text stays as it is."""
    match = _CARD.fullmatch(text.strip())
    return f"{match[1][0]}{match[2]}@{match[3]}" if match and match[3] else text


def read_cards(text: str | list[str], *, placed: bool) -> list[tuple[int, int]]:
    """Returns each card in `text`, with its column if they are `placed` and 0 if not."""
    if not isinstance(text, str):
        text = " ".join(text)
    rest = text.strip(_SEPARATORS)
    cards = []
    while rest:
        match = _CARD.match(rest)
        if not match or not 1 <= int(match[2][:3]) <= 7:
            colors = ", ".join(color.name.lower() for color in Color)
            word = match[0] if match else rest.split()[0]
            raise BoardsimError(f"{word[:20]!r} is not a card. Write a color ({colors}) and 1 to 7, as in G2.")
        if placed and not 1 <= int((match[3] or "0")[:3]) <= 7:
            raise BoardsimError(f"{match[0][:20]!r} needs a column from 1 to 7, as in G2@4.")
        if match[3] and not placed:
            raise BoardsimError(f"{match[0][:20]!r} has a column, which only a card on the board can have.")
        card = card_of(LETTERS.index(match[1][0].upper()), int(match[2]))
        cards.append((card, int(match[3] or 0)))
        rest = rest[match.end() :].lstrip(_SEPARATORS)
    return cards


def say_move(state: State, move: Move, names: None) -> str:
    if move.kind == Kind.PLACE:
        return f"place the {card_title(card_of(move.color, move.number))} in column {move.column}"
    return VERBS[Kind(move.kind)]
