"""Shows a position as its mover sees it, with some moves marked."""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.seen_position import SeenPosition
from boardsim.drawing import WIDTH, Drawing, Panel
from boardsim.plots import INK
from boardsim.present.results import Block, Text, Verbatim

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class MarkedPosition(SeenPosition):
    """Holds a position with a move for each label in `marks`. With `has_key`, its drawing opens with a list of them."""

    def __init__(self, position: Position, marks: Mapping[str, Move], *, has_key: bool = True) -> None:
        super().__init__(position.stepper, position.stepper.conceal(position.state), position.status())
        self.position = position
        self.marks = dict(marks)
        self._has_key = has_key

    def describe(self) -> str:
        marks = "    ".join(f"{label}: {move}" for label, move in self.marks.items())
        legend = self._game.legend if self.suits_the_game else ""
        return "\n  ".join(filter(None, [super().describe(), legend, marks]))

    def drawing(self) -> Drawing | None:
        drawing = super().drawing()
        if not drawing:
            return None
        names = self.stepper.rules.names
        key = Panel("The marked moves", 0)
        for number, (label, move) in enumerate(self.marks.items()):
            if self._game.clicks:
                drawing.mark(self._game.clicks(self.state, move.as_record, names).parts, label, number)
            part = key.add(0, key.height, WIDTH, 0)
            words = self._game.words_for(self.state, move.as_record, names)
            color = drawing.mark_color(number)
            part.height = part.paragraph(0, 0, WIDTH, f"{label}: {words}", 12, color, bold=True) + 2
        if self._has_key:
            drawing.panels.insert(0, key)
        return drawing

    def blocks(self) -> list[Block]:
        return [Verbatim(self.describe())]

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.describe(), **{label.lower(): str(move) for label, move in self.marks.items()}}

    def plot(self, caption: Text | None = None) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing

        told = f"{caption.lead} {caption.text}" if caption else ""
        if drawing := self.drawing():
            if told:
                part = drawing.panel("Why", max(panel.column for panel in drawing.panels)).add(0, 0, WIDTH, 0)
                part.height = part.paragraph(0, 0, WIDTH, told, 12, INK)
            return figure_of_drawing(drawing)
        figure = super().plot()
        figure.suptitle(textwrap.fill(told, 95), fontsize=10, parse_math=False)
        return figure
