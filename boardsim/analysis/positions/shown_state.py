"""Defines the base class of all that shows one state: as text, as a picture in a page, or as a figure."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from boardsim.compiler.records import Record
from boardsim.drawing import Drawing
from boardsim.engine.play.stepper import Stepper
from boardsim.present.results import Result, Verbatim, as_html
from boardsim.present.svg import as_svg, pieces_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ShownState(Result):
    stepper: Stepper
    state: Record

    @abstractmethod
    def describe(self) -> str: ...

    @property
    def suits_the_game(self) -> bool:
        """Says whether the game's `describe` can take the state. It may not expect one whose secrets are wiped."""
        game = self.stepper.game
        return not self.state.blind or game.draws_views or not game.has_secrets

    def drawing(self) -> Drawing | None:
        picture = self.stepper.game.picture
        return picture(self.state, self.stepper.rules.names) if picture else None

    def plot(self) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing
        from boardsim.present.plots.style import text_figure

        if drawing := self.drawing():
            return figure_of_drawing(drawing)
        return text_figure(self.describe())

    def html_pieces(self) -> Iterator[str]:
        if drawing := self.drawing():
            yield from pieces_of(drawing)
        else:
            yield as_html(Verbatim(self.describe()))

    def _repr_html_(self) -> str:
        drawing = self.drawing()
        if not drawing:
            return super()._repr_html_()
        remarks = [as_html(block) for block in self.blocks() if not isinstance(block, Verbatim)]
        return "\n".join([as_svg(drawing), *remarks])
