"""A picture as plain shapes, which `present` turns into SVG or a matplotlib figure.

It is made of panels, each as wide as a phone, which stand in two columns where there is room. y runs down the page.
"""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from boardsim.plots import INK, PALETTE

WIDTH = 360  # of a panel
PAPER = "#ffffff"
LINE = "#d9d3c5"
MUTED = "#665f52"
LETTER = 0.58  # the width of a letter in a wide font, as a share of the font's size
Point = tuple[float, float]
Align = Literal["start", "middle", "end"]


def _around(radii: Sequence[float]) -> list[Point]:
    """Returns points at these distances from the center, at even angles clockwise from the top."""
    angles = (2 * math.pi * step / len(radii) for step in range(len(radii)))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in zip(radii, angles, strict=True)]


def _mirrored(*right_side: Point) -> list[Point]:
    """Returns a symmetrical outline, from the points of its right side."""
    return [*right_side, *((-x, y) for x, y in reversed(right_side) if x)]


ICONS = {
    "sun": _around([1.0, 0.6] * 8),
    "drop": _mirrored((0, -1), (0.55, -0.05), (0.68, 0.35), (0.56, 0.72), (0.3, 0.94), (0, 1)),
    "tree": _mirrored((0, -1), (0.55, -0.15), (0.3, -0.15), (0.8, 0.6), (0.16, 0.6), (0.16, 1)),
    "peaks": [(-1, 0.7), (-0.3, -0.8), (0.18, 0.1), (0.45, -0.3), (1, 0.7)],
    "diamond": _around([1.0, 0.75] * 2),
    "fox": _mirrored((0, -0.4), (0.3, -0.4), (0.78, -0.9), (0.8, 0.15), (0, 0.95)),
    "tent": _mirrored((0, -0.85), (1, 0.75), (0.3, 0.75), (0, 0.05)),
    "flame": [(0.1, -1), (0.7, 0.1), (0.62, 0.62), (0, 1), (-0.62, 0.62), (-0.7, -0.1), (-0.42, -0.55), (-0.22, -0.2)],
    "flag": [(-0.7, -1), (0.9, -0.45), (-0.42, 0.1), (-0.42, 1), (-0.7, 1)],
    "camera": _mirrored((0, -0.8), (0.35, -0.8), (0.5, -0.5), (1, -0.5), (1, 0.75)),
    "pawn": _mirrored((0, -1), (0.85, -0.35), (0.85, 1)),
}
"""Outlines that fit a circle of radius 1, so that a thing can be told by its shape and not only by its color."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None
    line: str | None
    radius: float
    thickness: float = 1.0
    is_dashed: bool = False


class Outline(NamedTuple):
    """A polygon, or without a `fill` an open line."""

    points: Sequence[Point]
    fill: str | None
    line: str | None = None
    thickness: float = 1.0


class Words(NamedTuple):
    """One line of text, whose middle is at the height `y`."""

    x: float
    y: float
    text: str
    size: float
    color: str
    is_bold: bool
    align: Align


@dataclass
class Part:
    """One thing in a panel, with its own coordinates. Moves name it by `key`, and a screen reader by `label`.

    The part with the key `seat-2` stands for that seat: pieces that it plays come from there, and go there when taken.
    """

    x: float
    y: float
    width: float
    height: float
    key: str = ""
    label: str = ""
    shapes: list[Box | Outline | Words] = field(default_factory=list)
    badge_at: Point | None = None
    """Where the page puts a move's badge, if not on the lower edge."""
    about: str = ""
    """What it is and does, in full. The page shows that on hover, focus or tap."""
    piece: str = ""
    """A name that it keeps from one position to the next, so that the page can show it move. Like pieces share one."""

    def is_a(self, piece: str = "", about: str = "") -> "Part":
        self.piece, self.about = piece, about
        return self

    def back(self, fill: str | None, line: str | None = LINE, radius: float = 6) -> "Part":
        """Fills the whole part."""
        self.box(0, 0, self.width, self.height, fill, line, radius)
        return self

    def box(  # noqa: PLR0917  (it is public, and games pass all seven by position)
        self, x: float, y: float, width: float, height: float, fill: str | None, line: str | None, radius: float = 4
    ) -> None:
        self.shapes.append(Box(x, y, width, height, fill, line, radius))

    def disc(self, x: float, y: float, radius: float, fill: str, line: str | None = None) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, line, radius)

    def icon(self, name: str, x: float, y: float, radius: float, fill: str) -> None:
        self.shapes.append(Outline([(x + radius * dx, y + radius * dy) for dx, dy in ICONS[name]], fill))

    def line(self, points: Iterable[Point], color: str, thickness: float = 1.0) -> None:
        self.shapes.append(Outline(list(points), None, color, thickness))

    def pawn(self, x: float, y: float, seat: int, radius: float = 11) -> None:
        """Draws the piece of a seat, counted from 1."""
        self.icon("pawn", x, y, radius, seat_color(seat))
        self.text(x, y + 0.2 * radius, str(seat), 1.1 * radius, PAPER, bold=True, align="middle")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 12,
        color: str = INK,
        *,
        bold: bool = False,
        align: Align = "start",
    ) -> None:
        self.shapes.append(Words(x, y, text, size, color, bold, align))

    def paragraph(
        self, x: float, top: float, width: float, text: str, size: float = 11, color: str = MUTED, *, bold: bool = False
    ) -> float:
        """Wraps text to a width, and returns the y below it."""
        for line in textwrap.wrap(text, int(width / (size * LETTER * (1.15 if bold else 1)))):
            self.text(x, top + 0.62 * size, line, size, color, bold=bold)
            top += 1.24 * size
        return top


@dataclass
class Panel:
    title: str
    column: int
    parts: list[Part] = field(default_factory=list)

    def add(self, x: float, y: float, width: float, height: float, key: str = "", label: str = "") -> Part:
        self.parts.append(Part(x, y, width, height, key, label))
        return self.parts[-1]

    @property
    def height(self) -> float:
        return max((part.y + part.height for part in self.parts), default=0.0)


@dataclass
class Drawing:
    panels: list[Panel] = field(default_factory=list)

    def panel(self, title: str, column: int = 0) -> Panel:
        """Adds a panel below the others of column 0 or 1. `title` is for screen readers."""
        self.panels.append(Panel(title, column))
        return self.panels[-1]

    @staticmethod
    def mark_color(number: int) -> str:
        return PALETTE[6 + number % 2]

    def mark(self, keys: Sequence[str], label: str, number: int) -> None:
        """Outlines the parts of a move, and labels the last of them.

        `number` is 0 for the first move that is marked. The second gets a dashed outline, and its label goes below.
        """
        color = self.mark_color(number)
        gap = 1 + 2 * number
        label_width = 10 * LETTER * 1.15 * len(label) + 8
        for key in keys:
            found = [(panel, part) for panel in self.panels for part in panel.parts if part.key == key]
            if not found:
                continue
            panel, part = found[0]
            mark = panel.add(part.x, part.y, part.width, part.height)
            size = part.width + 2 * gap, part.height + 2 * gap
            mark.shapes.append(Box(-gap, -gap, *size, None, color, 7, 2.5, is_dashed=number > 0))
            if key == keys[-1]:
                centered = (part.width - label_width) / 2
                left = min(max(centered, -part.x), WIDTH - label_width - part.x)  # so that it stays within the panel
                top = part.height - 8 if number else -6
                mark.box(left, top, label_width, 14, color, PAPER, 7)
                mark.text(left + label_width / 2, top + 7, label, 10, PAPER, bold=True, align="middle")


def seat_color(seat: int) -> str:
    """Returns the color of a seat, counted from 1. All are dark enough for white text."""
    return ("#0b66a3", "#b94a00", "#00795a", "#9c4a86", "#5c5546")[(seat - 1) % 5]
