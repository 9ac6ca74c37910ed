"""How a game is drawn, and played in the browser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardsim.drawing import Drawing
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.layout import AnyMove, AnyRules, AnyState, AnyView
from boardsim.engine.model.real_table import RealTable


class Clicks(NamedTuple):
    """Holds the keys of the parts that make a move, in the order that they are clicked.

    `badge` is a word or two on the last part, and `note` follows the move's words on a button. With a `cost`, an
    earlier part has the badge of its cheapest move. The parts that the move `takes` are shown before it is made.
    Afterwards its `trace` stays marked for everyone, so that must give no secret away.
    """

    parts: tuple[str, ...] = ()
    badge: str = ""
    note: str = ""
    cost: float | None = None
    takes: tuple[str, ...] = ()
    trace: str = ""


class Contents(NamedTuple):
    """Holds what some small moves come to: in `words`, and as `items`, each the key of a part and a word or two.

    If that `needs_confirming`, the person is asked even where they have no other way. If it `is_a_price`, the way that
    is offered first has no item to spare.
    """

    words: str
    items: Sequence[tuple[str, str]]
    needs_confirming: bool = False
    is_a_price: bool = False


class Baskets(NamedTuple):
    """Says which small moves are put together and then confirmed as one, such as the tokens of a price.

    holds(move)
        Whether a move is only ever an item in a basket.
    goes_on(step)
        Whether the basket is still open after a `TurnStep`. That may be a move that opens one, as buying does.
    contents(steps, names)
        The `Contents` of a whole basket.
    """

    holds: Callable[[AnyMove], bool]
    goes_on: Callable[[TurnStep], bool]
    contents: Callable[[Sequence[TurnStep], Any], Contents]


class HouseRule(NamedTuple):
    """Words an option for a player. `choices` has the words for each of its values, where those need any."""

    label: str
    choices: Mapping[object, str] = {}


class ScoreLine(NamedTuple):
    """Holds each seat's points for one thing, or None where it has no such thing."""

    label: str
    points: Sequence[int | None]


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
    tell_turn: Callable[[Sequence[TurnStep], Any], str] | None = None
    """`tell_turn(steps, names)` words a turn so far for the log, in place of `announce`, with what it came to.

    Each `TurnStep` has the views of the seat that is told.
    """
    news: Callable[[AnyView, AnyView, Any], str] | None = None
    """`news(before, after, names)` says what else happened between two views, such as a scoring, or ""."""
    baskets: Baskets | None = None
    """Lets a price or a trade be put together, and confirmed."""
    how_to_play: Callable[[AnyRules], Sequence[tuple[str, str]]] | None = None
    """`how_to_play(rules)` returns the rules for a newcomer, as headings and paragraphs. The first is the goal."""
    house_rules: Mapping[str, HouseRule] = field(default_factory=dict)
    """A `HouseRule` for each option. By default an option goes by its description."""
    score_sheet: Callable[[AnyView, Any], Sequence[ScoreLine]] | None = None
    """`score_sheet(view, names)` itemizes the final scores, as `ScoreLine`s that add up to them."""
    real_table: RealTable | None = None
    """Lets a person set a position up by clicking."""
