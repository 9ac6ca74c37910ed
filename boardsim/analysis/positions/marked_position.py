"""Shows a position as its mover sees it, with some moves marked."""

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.plots import PALETTE
from boardsim.present.results import Block, Result, Text, Verbatim

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class MarkedPosition(Result):
    """`marks` has a move for each label."""

    def __init__(self, position: Position, marks: Mapping[str, Move]) -> None:
        self.position, self.marks = position, dict(marks)
        self._game = position.stepper.game
        self._seen = position.seen_by(position.to_move)
        self.is_drawn = self._seen.is_drawn

    def describe(self) -> str:
        marks = "    ".join(f"{label}: {move}" for label, move in self.marks.items())
        return "\n  ".join(filter(None, [self._seen.describe(), self._seen.legend, marks]))

    def blocks(self) -> list[Block]:
        return [Verbatim(self.describe())]

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.describe(), **{label.lower(): str(move) for label, move in self.marks.items()}}

    def plot(self, caption: Text | None = None) -> "Figure":
        from boardsim.present.plots.style import text_figure

        figure = self._seen.plot() if self.is_drawn else text_figure(self.describe())
        if caption:
            figure.suptitle(textwrap.fill(f"{caption.lead} {caption.text}", 95), fontsize=10, parse_math=False)
        for place, (label, move) in enumerate(self.marks.items() if self.is_drawn else ()):
            style: Any = {"color": PALETTE[place], "weight": "bold", "fontsize": 10, "parse_math": False}
            axes = figure.axes[0]
            axes.text(place / 2, -0.01, f"{label}: {move}", transform=axes.transAxes, va="top", **style)
            if self._game.locate and (point := self._game.locate(self._seen.state, move.as_record)):
                axes.plot(*point, "o", markersize=30 + 7 * place, fillstyle="none", mew=2.5, color=PALETTE[place])
        return figure
