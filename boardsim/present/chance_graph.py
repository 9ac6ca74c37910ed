"""Draws the chances to win through a game."""

import math
from collections.abc import Mapping, Sequence

from boardsim.drawing import LINE, MUTED, PAPER, Drawing, Point, seat_color
from boardsim.plots import INK
from boardsim.present.wording import WINS, Wording

# The edges of the area that the lines are drawn in.
LEFT, RIGHT = 36, 340
TOP, BOTTOM = 26, 146


def across(turn: float, turns: int) -> float:
    """Returns the x of a turn, in the graph of a game that lasts `turns`."""
    return LEFT + (RIGHT - LEFT) * turn / max(turns, 1)


def chance_graph(
    title: str, lines: Mapping[int, Sequence[Point]], turns: int, marks: Sequence[Point] = (), words: Wording = WINS
) -> Drawing:
    """Draws each seat's chance to win against the turn, with a numbered disc at each of the `marks`.

    A point is a turn and a chance. `lines` has the points of each seat. Seats and marks are counted from 1.
    Under another aim than the win, the points have its measure, and the scale is made to fit them.
    """
    low, high = 0.0, 1.0
    if not words.aim.is_win:
        figures = [figure for points in lines.values() for _, figure in points] or [0.0]
        low = math.floor(min(figures))
        high = low + 4 * max(math.ceil((max(figures) - low) / 4), 1)

    def at(turn: float, chance: float) -> Point:
        return across(turn, turns), BOTTOM - (BOTTOM - TOP) * (chance - low) / (high - low)

    drawing = Drawing()
    graph = drawing.panel(title).add(0, 0, RIGHT, BOTTOM + 24, label=title)
    graph.text(0, 8, title, 12, bold=True)
    for quarter in range(5):
        chance = low + (high - low) * quarter / 4
        graph.line([at(0, chance), at(turns, chance)], LINE)
        graph.text(LEFT - 5, at(0, chance)[1], words.roughly(chance), 10, MUTED, align="end")
    graph.text(LEFT, BOTTOM + 15, "the deal", 10, MUTED)
    graph.text(RIGHT, BOTTOM + 15, f"{turns} turns", 10, MUTED, align="end")
    for seat, points in lines.items():
        graph.line((at(*point) for point in points), seat_color(seat), 1.8)
    if len(lines) > 1:
        # Each line is labeled with its seat's pawn, and the pawns are spread evenly over the game.
        for place, (seat, points) in enumerate(lines.items(), 1):
            x, y = at(*points[len(points) * place // (len(lines) + 1)])
            graph.pawn(x, y, seat, 8)
    taken: list[Point] = []
    for number, mark in enumerate(marks, 1):
        x, y = at(*mark)
        while any(math.dist((x, y), other) < 13 for other in taken):  # so that no mark hides another
            y += -5 if mark[1] < (low + high) / 2 else 5
        taken.append((x, y))
        graph.disc(x, y, 7.5, INK, PAPER)
        graph.text(x, y, str(number), 10, PAPER, bold=True, align="middle")
    return drawing
