"""How a game's moves and positions are written and read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardsim.engine.model.layout import AnyMove, AnyState, AnyView


class TurnStep(NamedTuple):
    """Holds one move of a turn, with the states before and after it, in which the mover's secrets alone are left."""

    before: AnyState
    move: AnyMove
    after: AnyState


@dataclass(frozen=True, kw_only=True, eq=False)
class GameNotation:
    """Holds a game's words for moves and positions. `names` is what its `load_tables` returned, or None."""

    notation: Callable[[AnyMove, Any], str]
    """`notation(move, names)` spells a move. The moves of one decision must differ."""

    spelling: Callable[[str], str] = str
    """`spelling(text)` mends a move as people type it, beyond letter case and spaces."""
    say_move: Callable[[AnyView, AnyMove, Any], str] | None = None
    """`say_move(view, move, names)` gives a move as an order, such as "visit Acadia". By default, its notation."""
    is_routine: Callable[[AnyMove], bool] | None = None
    """`is_routine(move)` marks a small step, such as paying a token, that is left out when a turn is told."""
    say_turn: Callable[[Sequence[TurnStep], Any], list[str]] | None = None
    """`say_turn(steps, names)` tells a turn as a few orders, from a `TurnStep` for each move.

    It can join several small moves into one, such as a trade. By default, each move that is not routine is said.
    """

    read_position: Callable[[Mapping[str, Any], AnyState, Any], Mapping[int, str] | None] | None = None
    """`read_position(table, state, names)` fills a zeroed state from a position file's keys.

    Among those is `player`, a list with a table for each seat. `players`, `mover`, `turns` and `over` are already set.
    It returns None; or, where the keys leave out what a seat should know, a dict from each such seat, counted from 0,
    to words for what is missing.
    """
    write_position: Callable[[AnyState, Any], dict[str, Any]] | None = None
    """`write_position(state, names)` returns the keys that `read_position` reads back."""
    describe: Callable[[AnyState, Any], str] | None = None
    """`describe(state, names)` returns a position as text."""
    legend: str = ""
    """A line that explains the signs in that text."""
    draws_views: bool = False
    """Whether `describe` also takes a state that `conceal` has wiped. If not, a view is shown as its fields."""

    def words_for(self, view: AnyView, move: AnyMove, names: Any) -> str:
        """Returns a move in a player's words."""
        return self.say_move(view, move, names) if self.say_move else self.notation(move, names)

    def words_for_turn(self, steps: Sequence[TurnStep], names: Any) -> list[str]:
        """Returns a turn in a player's words, as one or more orders. The first is for its first move."""
        if self.say_turn:
            return self.say_turn(steps, names)
        first, *rest = steps
        told = [step for step in rest if not (self.is_routine and self.is_routine(step.move))]
        return [self.words_for(step.before, step.move, names) for step in (first, *told)]
