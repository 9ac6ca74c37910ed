"""Conditions in the plain form that a search can make and change: a threshold on one term."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, Node, Operation, threshold

MOST_CONDITIONS, MOST_TERMS = 3, 120
FEW_VALUES = 10  # a term with no more than these gets a threshold at each
RAREST = 0.003  # of the decisions or the moves, the share that a condition must leave on each side


class Condition(NamedTuple):
    quantity: Quantity
    sign: str  # ">=" or "<="; or "==" for a term that goes by words
    value: float

    def holds(self, values: np.ndarray) -> np.ndarray:
        if self.sign == "==":
            return values == self.value
        return values >= self.value if self.sign == ">=" else values <= self.value


Conditions = tuple[Condition, ...]


def conditions_on(quantity: Quantity, values: np.ndarray, most_cuts: int = 17) -> list[Condition]:
    """Returns the thresholds that are worth trying for a term that was seen to have these values."""
    values = values[np.isfinite(values)]
    cuts = np.unique(values)
    if quantity.words:
        named = [each for each in cuts.tolist() if each >= 0 and each in quantity.words.values()]
        return [Condition(quantity, "==", each) for each in named if len(cuts) > 1]
    if len(cuts) > FEW_VALUES:
        cuts = np.unique(np.quantile(values, np.linspace(0, 1, most_cuts + 2)[1:-1], method="lower"))
    if quantity.kind is float:
        cuts = np.unique([float(f"{each:.2g}") for each in cuts])
    conditions = [Condition(quantity, sign, each) for each in cuts.tolist() for sign in (">=", "<=")]
    return [each for each in conditions if RAREST <= each.holds(values).mean() <= 1 - RAREST]


def next_thresholds(condition: Condition, values: np.ndarray, count: int, most_cuts: int = 17) -> list[Condition]:
    """Returns up to `count` thresholds of the same sign on each side of one."""
    cuts = [
        each for each in conditions_on(condition.quantity, values, most_cuts) if each.sign == condition.sign != "=="
    ]
    lower, higher = ([each for each in cuts if side * (each.value - condition.value) > 0] for side in (-1, 1))
    return [*lower[-count:], *higher[:count]]


def as_condition(node: Node, terms: Container[Node]) -> Condition | None:
    """Returns the threshold that a node is, if it is one on any of the `terms`."""
    match node:
        case Operation("not", (Quantity() as term,)) if term in terms:
            return Condition(term, "<=", 0.0)
        case Operation(">=" | "<=" | "==", (Quantity() as term, float(value))) if term in terms:
            return Condition(term, node.sign, value)
    return None


def merged(conditions: Sequence[Condition]) -> list[Condition]:
    """Merges "at least 2" and "at most 2" into "just 2"."""

    def is_exact(condition: Condition) -> bool:
        return all(condition._replace(sign=sign) in conditions for sign in (">=", "<="))

    return list(dict.fromkeys(each._replace(sign="==") if is_exact(each) else each for each in conditions))


def all_of(conditions: Iterable[Condition]) -> Expression | None:
    expression = None
    for condition in conditions:
        expression = expression & threshold(*condition)
    return expression


def nodes_of(conditions: Sequence[Condition], of_move: bool) -> list[Node]:
    """Returns those about the move, or those about the situation, with any kind of move first."""
    wanted = merged([each for each in conditions if each.quantity.of_move == of_move])
    return [threshold(*each).node for each in sorted(wanted, key=lambda each: not is_kind(each.quantity))]


def is_kind(quantity: Quantity) -> bool:
    """Says whether a term is the kind of move, with a verb for each of its values."""
    return is_verb(quantity) and bool(quantity.words)


def is_verb(quantity: Quantity) -> bool:
    return not isinstance(quantity.term.say, str)


def plain_terms(game: Game) -> list[Quantity]:
    """Returns the terms that a person can follow: those with words, if any have, but no cards or fractions."""
    terms = [each for name, each in game.quantities.items() if name not in ("players", "seat")]
    if any(each.term.say for each in terms if each.of_move):
        terms = [each for each in terms if each.term.say and each.name != "turns"]
    terms = [each for each in terms if not each.term.card and (each.column or each.kind is not float)]
    return sorted(terms, key=lambda each: not each.of_move)[:MOST_TERMS]


def card_terms(game: Game) -> list[Quantity]:
    """Returns the terms that can be seen at a glance."""
    named = [each for each in game.quantities.values() if each.term.on_cards]
    return named or [each for each in plain_terms(game) if not each.term.counting]
