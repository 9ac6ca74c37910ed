"""What questions, playbooks and advice can speak of in a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from boardsim.engine.model.events import Event
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.layout import AnyRules, AnyView, Layout
from boardsim.engine.model.terms import CardFace, Decision, Price, Reason, Term
from boardsim.errors import unknown


class RuleReading(NamedTuple):
    """Another way to read the rules. `say` follows a figure, as in "if you must always draw"."""

    rules: Mapping[str, Any]
    players: Sequence[int]
    say: str


def _no_cards(rules: AnyRules, names: object) -> list[CardFace]:
    return []


@dataclass(frozen=True, kw_only=True, eq=False)
class GameAnalysis:
    """Holds what the analyses need to know of a game. All of it is optional."""

    budget: int = 20_000
    """The games for one estimate where the user names no number: a second or two of the baseline's play."""
    questions: Path | None = None
    """A folder of question files."""
    terms: Sequence[Term] = ()
    """A `Term` for each quantity, beyond the fields, that habits may speak of, and for each field that has words."""
    decisions: Sequence[Decision] = ()
    """A `Decision` for each kind, in the order in which a player meets them."""
    price: Price | None = None
    """An answer says by this how far to go for a habit. Without one, it says only when to follow it."""
    events: Sequence[Event] = ()
    """An `Event` for each thing that the judge may give as its reason for a move, the most telling first."""
    advantages: Callable[[Sequence[TurnStep], Sequence[TurnStep], str, Any], list[str]] | None = None
    """`advantages(better, worse, about, names)` lists what one turn does at once and another does not, the chief first.

    Each turn has a `TurnStep` for each move. A phrase follows "that", as "keeps your campfire" does. `about` names the
    case of the event that the reason goes on to, or is empty.
    """
    reasons: Sequence[Reason] = ()
    """A `Reason` for each measure by which the judge may explain a move, where no event does."""
    readings: Sequence[RuleReading] = ()
    """The doubtful rules that an answer always tries the other way, at the player counts that they concern."""
    cards: Callable[[AnyRules, Any], Sequence[CardFace]] = _no_cards
    """`cards(rules, names)` returns a `CardFace` for each card that an expression or an answer may name."""
    gifts: Callable[[AnyRules, Any], Mapping[str, Mapping[str, int]]] | None = None
    """`gifts(rules, names)` returns `{group: {card: code}}`, for a `card_values` question.

    `setup` hands that card to a seat that has its code in `state.gifts`; 0 is none.
    """
    texts: Mapping[str, Callable[[AnyView, Any], str]] = field(default_factory=dict)
    """Functions of `(view, names)` by name, such as the hand in words, that `trace` can give a column to."""

    def _check_reasons(self, game_name: str, layout: Layout) -> None:
        measures = layout.result.names or ()
        for reason in self.reasons:
            if reason.measure not in measures:
                raise unknown(f"measure of {game_name}:", reason.measure, measures)
