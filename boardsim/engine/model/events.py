"""Things that a player can see happen in a game. The judge gives them as its reasons for a move."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from boardsim.engine.model.layout import AnyView


@dataclass(frozen=True)
class Event:
    """Names something that may happen after a move, such as that the mover recycles before the scoring."""

    happens: Callable[..., bool]
    """`happens(start, now)` is compiled, and is asked after every move of a rollout. One True is enough.

    `start` is the whole state in which the move was chosen, so `start.mover` is "you", and `now` is the state as it
    stands. With `cases` it takes a third argument: the number of one of them.
    """
    say: str
    """A clause in the present tense: "you recycle before the scoring". With `cases`, `{}` takes a case's words."""
    _: KW_ONLY
    is_good: bool = True
    """Whether it is good for the mover. A good event speaks for the move after which it happens more often."""
    cases: Callable[[AnyView, Any], Mapping[int, str]] | None = None
    """`cases(view, names)` returns the cards, seats or amounts that it may be about here: words for each number."""
