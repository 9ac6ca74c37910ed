"""Draws a position."""

from boardsim.games.yellowstone.cards import NUMBERS, color_of, number_of
from boardsim.games.yellowstone.positions.as_text import headline, own_pile, stacks_on_board
from boardsim.games.yellowstone.positions.notation import card_name, card_title, cards_of
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.state import COLUMNS, HANDS, PILES
from boardsim.kit import Drawing, drawing

# Each color's face, ink and sign.
_FACES = (
    ("#2b6cb0", "#ffffff", "drop"),
    ("#2c7a51", "#ffffff", "tree"),
    ("#bf4029", "#ffffff", "diamond"),
    ("#f4c63a", "#3a2e00", "sun"),
)
_MEADOW = "#eef0e2"  # an empty cell
_BACK = "#b9b2a1"  # a face-down card
_TURN = "#fff8e1"  # the row of the seat to move

CELL = 45  # a cell's width and height
STEP = 48  # from one cell to the next
LEFT = 22  # where the board's cells begin
TOP = 26


def picture(state: State, names: None) -> Drawing:
    table = Drawing()
    me = state.seat - 1 if state.seat else state.mover
    _board(table.panel("The board"), state)
    _hand(table.panel("The hand"), state, me)
    seats = table.panel("The players", 1)
    for seat in range(state.players):
        _seat(seats, state, seat, shows_hand=seat != me)
    if pile := own_pile(state, me):
        panel = table.panel("Your pile", 1)
        panel.add(0, 0, drawing.WIDTH, 16).text(0, 8, "In your penalty pile", bold=True)
        for place, card in enumerate(pile):
            _card(panel.add(30 * (place % 12), 20 + 38 * (place // 12), 27, 35, label=card_title(card)), card)
    return table


def _board(panel: drawing.Panel, state: State) -> None:
    panel.add(0, 0, drawing.WIDTH, 18).text(0, 9, headline(state), 13, bold=True)
    axes = panel.add(0, TOP, drawing.WIDTH, NUMBERS * STEP + 14)
    for line in range(NUMBERS):
        axes.text(9, line * STEP + CELL / 2, str(NUMBERS - line), 12, drawing.MUTED, align="middle")
        axes.text(LEFT + line * STEP + CELL / 2, NUMBERS * STEP + 7, str(line + 1), 12, drawing.MUTED, align="middle")
    lying = {(number_of(card), column): (card, count) for (card, column), count in stacks_on_board(state)}
    for row in range(1, NUMBERS + 1):
        for column in range(1, COLUMNS + 1):
            cell = panel.add(LEFT + (column - 1) * STEP, TOP + (NUMBERS - row) * STEP, CELL, CELL, f"{row}@{column}")
            cell.back(_MEADOW, None).badge_at = CELL / 2, CELL - 6
            if (row, column) in lying:
                card, count = lying[row, column]
                title = f"two of the {card_title(card)}" if count > 1 else card_title(card)
                cell.label = f"{title} in column {column}"
                _card(cell, card, count)


def _card(part: drawing.Part, card: int, count: int = 1) -> None:
    face, ink, sign = _FACES[color_of(card)]
    width, height = part.width, part.height
    part.back(face, None, width / 7)
    part.text(0.34 * width, 0.36 * height, str(number_of(card)), 0.5 * width, ink, bold=True, align="middle")
    part.icon(sign, 0.7 * width, height - 0.3 * width, 0.2 * width, ink)
    if count > 1:
        part.box(2, 2, width - 4, height - 4, None, ink)
        part.text(width - 4, 11, "×2", 11, ink, bold=True, align="end")


def _hand(panel: drawing.Panel, state: State, me: int) -> None:
    cards = cards_of(state.cards[HANDS + me])
    whose = "Your hand" if state.seat else f"The hand of seat {me + 1}"
    panel.add(0, 0, drawing.WIDTH, 86).text(0, 8, whose if cards else f"{whose} is empty", bold=True)
    step = min(56, drawing.WIDTH // max(len(cards), 1))
    for place, card in enumerate(cards):
        _card(panel.add(place * step, 20, step - 6, 64, card_name(card), card_title(card)), card)


def _seat(panel: drawing.Panel, state: State, seat: int, *, shows_hand: bool) -> None:
    score = state.points[seat]
    pile = state.sizes[PILES + seat]
    held = state.sizes[HANDS + seat]
    cards = cards_of(state.cards[HANDS + seat])
    is_moving = seat == state.mover and not state.over
    name = f"Seat {seat + 1}, you" if seat == state.seat - 1 else f"Seat {seat + 1}"
    facts = f"score {score}, pile {pile}, hand {' '.join(map(card_title, cards)) or held}"
    label = f"{name}, to move: {facts}" if is_moving else f"{name}: {facts}"
    top = panel.height + (6 if seat > 0 else 0)
    row = panel.add(0, top, drawing.WIDTH, 72, label=label)
    row.back(_TURN if is_moving else drawing.PAPER)
    row.pawn(20, 19, seat + 1)
    row.text(38, 20, f"{name} ◂" if is_moving else name, 13, bold=True)
    row.text(10, 44, f"Score {score}, and {pile} in the pile")
    _score_bar(row, seat, score, pile, state.rules.end_score)
    if not shows_hand:
        return
    for place in range(held):
        card = panel.add(drawing.WIDTH - 8 - 22 * (held - place), top + 7, 20, 26)
        if cards:
            _card(card, cards[place])
        else:
            card.back(_BACK, None, 3)


def _score_bar(row: drawing.Part, seat: int, score: int, pile: int, end: int) -> None:
    """Draws how far a score has come towards the end score, and how much further the pile would take it."""
    length = drawing.WIDTH - 96
    scored, at_risk = (length * min(max(points / end, 0), 1) for points in (score, score + pile))
    for width, fill in ((length, _MEADOW), (at_risk, _BACK), (scored, drawing.seat_color(seat + 1))):
        if width:
            row.box(10, 57, width, 6, fill, None, min(3, width / 2))
    row.text(drawing.WIDTH - 10, 60, f"ends at {end}", 10, drawing.MUTED, align="end")
