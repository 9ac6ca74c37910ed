"""The base of all that shows one state: as text, as a picture in a page, or as a figure."""

from abc import abstractmethod
from collections.abc import Iterator
from html import escape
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
        """Whether the game's `describe` and `draw` can take the state. They may not be made for one with gaps."""
        game = self.stepper.game
        return not self.state.blind or game.draws_views or not game.has_secrets

    def drawing(self) -> Drawing | None:
        picture = self.stepper.game.picture
        return picture(self.state, self.stepper.rules.names) if picture else None

    def plot(self) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing
        from boardsim.present.plots.style import canvas, figure_of, text_figure

        if drawing := self.drawing():
            return figure_of_drawing(drawing)
        if not (self.stepper.game.draw and self.suits_the_game):
            return text_figure(self.describe())
        with canvas(8, 4.8) as axes:
            self.stepper.game.draw(self.state, self.stepper.rules.names, axes)
        return figure_of(axes)

    def html_pieces(self) -> Iterator[str]:
        if drawing := self.drawing():
            yield from pieces_of(drawing)
        elif self.stepper.game.draw and self.suits_the_game:
            from boardsim.present.pages import image_address

            yield f'<img src="{image_address(self.plot(), outlines=False)}" alt="{escape(self.describe())}">'
        else:
            yield as_html(Verbatim(self.describe()))

    def _repr_html_(self) -> str:
        if not (drawing := self.drawing()):
            return super()._repr_html_()
        return "\n".join(
            [as_svg(drawing), *(as_html(each) for each in self.blocks() if not isinstance(each, Verbatim))]
        )
