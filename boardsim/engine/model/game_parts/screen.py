"""How a game is drawn, and played in the browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardsim.drawing import Drawing
from boardsim.engine.model.layout import AnyMove, AnyState, AnyView
from boardsim.engine.model.real_table import RealTable


class Clicks(NamedTuple):
    """Holds the keys of the parts that make a move, in the order that they are clicked.

    `badge` is a word or two on the last part, and `note` follows the move's words on a button. With a `cost`, an
    earlier part has the badge of its cheapest move.
    """

    parts: tuple[str, ...] = ()
    badge: str = ""
    note: str = ""
    cost: float | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class GameScreen:
    """Holds what the page shows of a game. Without any of it, a position is text and each move is a button."""

    picture: Callable[[AnyState, Any], Drawing] | None = None
    """`picture(state, names)` draws a position. It is also given views, in which `state.seat` is not 0."""
    clicks: Callable[[AnyView, AnyMove, Any], Clicks] | None = None
    """`clicks(view, move, names)` says where a move is clicked in the picture. One without parts is a button."""
    prompt: Callable[[AnyView, Any], str] | None = None
    """`prompt(view, names)` says what the mover is to decide."""
    announce: Callable[[AnyView, AnyMove, Any], str] | None = None
    """`announce(view, move, names)` says what the seat that has `view` learns of another's move, or "" for nothing.

    By default that is the move itself if the game has no secrets, and else only that one was made.
    """
    news: Callable[[AnyView, AnyView, Any], str] | None = None
    """`news(before, after, names)` says what else happened between two views, such as a scoring, or ""."""
    real_table: RealTable | None = None
    """Lets a person set a position up by clicking."""
