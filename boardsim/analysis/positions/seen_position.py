"""What one seat may know of a position."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from boardsim.compiler.records import Record, as_array
from boardsim.engine.model.game import Game
from boardsim.engine.play.stepper import Stepper
from boardsim.present.results import Block, Result, Text, Verbatim

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class SeenPosition(Result):
    """Holds a `state` from which `conceal` has wiped all that `seat` cannot know, and nothing else of the game."""

    def __init__(self, stepper: Stepper, state: Record, status: str) -> None:
        self._stepper, self._game, self.state, self._status = stepper, stepper.game, state, status
        self.seat = int(state.seat)
        # A game's own text and picture may not be made for a state with gaps.
        self._suits_the_game = self._game.draws_views or not self._game.has_secrets

    @property
    def is_drawn(self) -> bool:
        return self._suits_the_game and self._game.draw is not None

    @property
    def legend(self) -> str:
        return self._game.legend if self._suits_the_game else ""

    def describe(self) -> str:
        if self._suits_the_game and self._game.describe:
            return self._game.describe(self.state, self._stepper.rules.names)
        return "\n".join(f"{name}: {value}" for name, value in plain_fields(self._game, self.state).items())

    def blocks(self) -> list[Block]:
        return [Verbatim(self.describe()), Text(self._status)]

    def to_dict(self) -> dict[str, Any]:
        return {"seat": self.seat, "text": self.describe(), "view": plain_fields(self._game, self.state)}

    def plot(self) -> "Figure":
        from boardsim.present.plots.style import text_figure

        if not self._suits_the_game:
            return text_figure(self.describe())
        return figure_of_state(self._stepper, self.state, self.describe)


def plain_fields(game: Game, view: Record) -> dict[str, Any]:
    """Returns a view's fields as numbers and lists."""
    return {name: _plain(as_array(view)[name]) for name in game.layout.view_fields}


def _plain(field: Any) -> Any:
    if not field.dtype.names:
        return field.tolist()
    return [*map(_plain, field)] if field.ndim else {name: _plain(field[name]) for name in field.dtype.names}


def figure_of_state(stepper: Stepper, state: Record, describe: Callable[[], str]) -> "Figure":
    from boardsim.present.plots.style import canvas, figure_of, text_figure

    if stepper.game.draw is None:
        return text_figure(describe())
    with canvas(8, 4.8) as axes:
        stepper.game.draw(state, stepper.rules.names, axes)
    return figure_of(axes)
