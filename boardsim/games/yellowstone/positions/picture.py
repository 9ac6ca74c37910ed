"""Draws a position."""

from boardsim.games.yellowstone.cards import NUMBERS, color_of, number_of
from boardsim.games.yellowstone.positions.as_text import headline, own_pile, stacks_on_board
from boardsim.games.yellowstone.positions.notation import board_cards, card_name, card_title, cards_of
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.rules.board import SPAN
from boardsim.games.yellowstone.state import COLUMNS, HANDS, PILES
from boardsim.kit import Drawing, drawing, english

# Each color's face, ink and sign.
_FACES = (
    ("#2b6cb0", "#ffffff", "drop"),
    ("#2c7a51", "#ffffff", "tree"),
    ("#bf4029", "#ffffff", "diamond"),
    ("#f4c63a", "#3a2e00", "sun"),
)
_MEADOW = "#eef0e2"  # an empty cell
_BACK = "#b9b2a1"  # a face-down card
_FRAME = "#3d5c2e"  # the window
_PENALTY = "#a8604f"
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
    seats.add(0, 0, drawing.WIDTH, 18).text(0, 9, "The fewest points win", 13, bold=True)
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
    cells = {}
    for row in range(1, NUMBERS + 1):
        for column in range(1, COLUMNS + 1):
            cells[row, column] = _cell(panel, row, column, f"{row}@{column}").back(_MEADOW, None)
            cells[row, column].badge_at = CELL / 2, CELL - 6
    for (card, column), count in stacks_on_board(state):
        title = f"two of the {card_title(card)}" if count > 1 else card_title(card)
        cells[number_of(card), column].label = f"{title} in column {column}"
        _card(_cell(panel, number_of(card), column), card, count)
    _window(panel, [(number_of(card), column) for card, column in board_cards(state)])


def _cell(panel: drawing.Panel, row: int, column: int, key: str = "") -> drawing.Part:
    return panel.add(LEFT + (column - 1) * STEP, TOP + (NUMBERS - row) * STEP, CELL, CELL, key)


def _window(panel: drawing.Panel, lying: list[tuple[int, int]]) -> None:
    """Frames the cells that the window can still cover. That is three by three once the cards have fixed it."""
    rows, columns = zip(*lying, strict=True)
    top, bottom = min(min(rows) + SPAN - 1, NUMBERS), max(max(rows) - SPAN + 1, 1)
    left, right = max(max(columns) - SPAN + 1, 1), min(min(columns) + SPAN - 1, COLUMNS)
    frame = _cell(panel, top, left).is_a("window")
    frame.width, frame.height = (right - left) * STEP + CELL, (top - bottom) * STEP + CELL
    is_fixed = (top - bottom, right - left) == (SPAN - 1, SPAN - 1)
    frame.shapes.append(drawing.Box(-2, -2, frame.width + 4, frame.height + 4, None, _FRAME, 8, 2.5, not is_fixed))


def _card(part: drawing.Part, card: int, count: int = 1) -> None:
    face, ink, sign = _FACES[color_of(card)]
    width, height = part.width, part.height
    part.is_a(card_name(card)).back(face, None, width / 7)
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
    top = panel.height + 6
    row = panel.add(0, top, drawing.WIDTH, 64, f"seat-{seat + 1}", label)
    row.back(_TURN if is_moving else drawing.PAPER)
    row.pawn(20, 19, seat + 1)
    row.text(38, 20, f"{name} ◂" if is_moving else name, 13, bold=True)
    row.text(10, 47, english.count(score, "point"), 15, bold=True)
    if not state.over:
        row.about = f"A scoring now would make it {score + pile}. The game ends at {state.rules.end_score}."
        _pile(row, pile)
    if not shows_hand:
        return
    for place in range(held):
        card = panel.add(drawing.WIDTH - 8 - 22 * (held - place), top + 7, 20, 26)
        if cards:
            _card(card, cards[place])
        else:
            card.back(_BACK, None, 3)


def _pile(row: drawing.Part, cards: int) -> None:
    """Draws a penalty pile, whose cards become points at the scoring."""
    row.text(108, 48, f"+ {cards} in the pile" if cards else "no penalty cards", 12, drawing.MUTED)
    step = min(7, 120 / max(cards, 1))
    for place in range(cards):
        row.box(drawing.WIDTH - 22 - step * place, 38, 14, 19, _PENALTY, drawing.PAPER, 2)
