"""Shows what one seat may know of a position."""

from typing import Any

from boardsim.analysis.positions.shown_state import ShownState
from boardsim.compiler.records import Record, as_array
from boardsim.engine.model.game import Game
from boardsim.engine.play.stepper import Stepper
from boardsim.present.results import Block, Text, Verbatim


class SeenPosition(ShownState):
    """Holds only a `state` from which `conceal` has wiped all that `seat` cannot know."""

    def __init__(self, stepper: Stepper, state: Record, status: str) -> None:
        self.stepper = stepper
        self._game = stepper.game
        self.state = state
        self._status = status
        self.seat = int(state.seat)

    def describe(self) -> str:
        if self.suits_the_game and self._game.describe:
            return self._game.describe(self.state, self.stepper.rules.names)
        fields = plain_fields(self._game, self.state)
        return "\n".join(f"{name}: {fields[name]}" for name in fields if name not in ("over", "halted"))

    def blocks(self) -> list[Block]:
        return [Verbatim(self.describe()), Text(self._status)]

    def to_dict(self) -> dict[str, Any]:
        return {"seat": self.seat, "text": self.describe(), "view": plain_fields(self._game, self.state)}


def plain_fields(game: Game, view: Record) -> dict[str, Any]:
    """Returns a view's fields as numbers and lists."""
    return {name: _plain(as_array(view)[name]) for name in game.layout.view_fields}


def _plain(field: Any) -> Any:
    if not field.dtype.names:
        return field.tolist()
    if field.ndim:
        return [_plain(element) for element in field]
    return {name: _plain(field[name]) for name in field.dtype.names}
