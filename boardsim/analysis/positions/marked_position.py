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
    """`marks` has a move for each label. With `has_key`, the drawing opens with those moves in words."""

    def __init__(self, position: Position, marks: Mapping[str, Move], has_key: bool = True) -> None:
        super().__init__(position.stepper, position.stepper.conceal(position.state), position.status())
        self.position, self.marks, self._has_key = position, dict(marks), has_key

    def describe(self) -> str:
        marks = "    ".join(f"{label}: {move}" for label, move in self.marks.items())
        return "\n  ".join(filter(None, [super().describe(), self._game.legend * self.suits_the_game, marks]))

    def drawing(self) -> Drawing | None:
        if not (drawing := super().drawing()):
            return None
        names, key = self.stepper.rules.names, Panel("The marked moves", 0)
        for number, (label, move) in enumerate(self.marks.items()):
            if self._game.clicks:
                drawing.mark(self._game.clicks(self.state, move.as_record, names).parts, label, number)
            part, words = key.add(0, key.height, WIDTH, 0), self._game.words_for(self.state, move.as_record, names)
            part.height = (
                part.paragraph(0, 0, WIDTH, f"{label}: {words}", 12, drawing.mark_color(number), bold=True) + 2
            )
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
                part = drawing.panel("Why", max(each.column for each in drawing.panels)).add(0, 0, WIDTH, 0)
                part.height = part.paragraph(0, 0, WIDTH, told, 12, INK)
            return figure_of_drawing(drawing)
        figure = super().plot()
        figure.suptitle(textwrap.fill(told, 95), fontsize=10, parse_math=False)
        return figure
