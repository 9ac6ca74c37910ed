"""Draws tokens and prices, and words a card in full."""

from collections.abc import Collection

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.records import State
from boardsim.kit import drawing, english

SAND = "#f1eee5"
PARK = "#e6f1e8"
GEAR = "#fbf1dc"
# Each token's face, ink and sign. In a price, the fifth place is for tokens of any kind.
_TOKENS = (
    ("#f4c63a", "#6b4b00", "sun"),
    ("#2b6cb0", drawing.PAPER, "drop"),
    ("#2c7a51", drawing.PAPER, "tree"),
    ("#bf4029", drawing.PAPER, "peaks"),
    ("#7a5436", drawing.PAPER, "fox"),
)


def draw_token(part: drawing.Part, x: float, y: float, token: int, radius: float = 9) -> None:
    face, ink, sign = _TOKENS[token]
    part.disc(x, y, radius, face)
    part.icon(sign, x, y, 0.68 * radius, ink)


def draw_price(part: drawing.Part, x: float, y: float, price: Collection[int], room: float) -> None:
    """Draws a sign for each token, or where those do not fit, one for each kind with its number."""
    is_long = 17 * sum(price) > room
    for token, count in enumerate(price):
        signs = min(count, 1) if is_long else count
        for _ in range(signs):
            if token < len(_TOKENS) - 1:
                draw_token(part, x + 8, y, token, 8)
            else:
                part.disc(x + 8, y, 7.5, drawing.PAPER, drawing.MUTED)
                part.text(x + 8, y, "?", 11, bold=True, align="middle")
            x += 17
        if is_long and count:
            part.text(x, y, str(count), 11, bold=True)
            x += 9


def back_evenly(cards: list[drawing.Part], fill: str) -> None:
    """Gives cards the height of the tallest, and a background under what they show."""
    for card in cards:
        card.height = max(other.height for other in cards)
        shown = card.shapes
        card.shapes = []
        card.back(fill)
        card.shapes += shown


def about_a_park(state: State, names: Names, park: int) -> str:
    card = state.rules.parks[park]
    text = f"{titles(names, 'parks')[park]}: {english.count(card.points, 'point')}, for {card_text.park_price(card)}."
    return f"{text} When you visit it, you may also: {card_text.instant(card)}." if card.instant else text


def about_gear(state: State, names: Names, gear: int) -> str:
    card = state.rules.gear[gear]
    return f"{titles(names, 'gear')[gear]}, for {card.cost} sun. For its owner, {card_text.gear_effect(card)}."
