"""Conditions in the plain form that a search can make and change, a threshold on one term, and the terms to try."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, Node, Operation, threshold

# The most conditions in a line that a search makes. Chosen; raising it gives lines that fit better and read worse.
MOST_CONDITIONS = 3
# The most terms that a search tries. Chosen; raising it slows the search in a game that has more.
MOST_TERMS = 120
# A term with at most this many values gets a threshold at each. Chosen; raising it gives more thresholds to try.
FEW_VALUES = 10
# A term with more values gets thresholds at this many quantiles, by default. Chosen; raising it makes them finer.
USUAL_CUTS = 17
# The least share of the sample that a threshold must leave on each side. Chosen; raising it hides rare situations.
RAREST_SHARE = 0.003


class Condition(NamedTuple):
    """Compares one term with a value, as `cost <= 1` does."""

    quantity: Quantity
    sign: str  # ">=" or "<="; or "==" for a term that goes by words
    value: float

    def holds(self, values: np.ndarray) -> np.ndarray:
        """Says for each of some values of the term whether it meets the condition."""
        if self.sign == "==":
            return values == self.value
        return values >= self.value if self.sign == ">=" else values <= self.value


Conditions = tuple[Condition, ...]


def conditions_on(quantity: Quantity, values: np.ndarray, most_cuts: int = USUAL_CUTS) -> list[Condition]:
    """Returns the conditions that are worth trying on a term that was seen to have these values."""
    values = values[np.isfinite(values)]
    if quantity.words:
        return _conditions_on_words(quantity, values)
    cuts = np.unique(values)
    if len(cuts) > FEW_VALUES:
        cuts = np.unique(inner_quantiles(values, most_cuts))
    if quantity.kind is float:
        cuts = np.unique([float(f"{cut:.2g}") for cut in cuts])  # two digits are enough to remember
    conditions = [Condition(quantity, sign, cut) for cut in cuts.tolist() for sign in (">=", "<=")]
    return [condition for condition in conditions if RAREST_SHARE <= condition.holds(values).mean() <= 1 - RAREST_SHARE]


def _conditions_on_words(quantity: Quantity, values: np.ndarray) -> list[Condition]:
    """Returns an equality for each of a term's words that was seen, except "none", unless the term never varied."""
    seen = np.unique(values).tolist()
    if len(seen) <= 1:
        return []
    return [Condition(quantity, "==", value) for value in seen if value >= 0 and value in quantity.words.values()]


def inner_quantiles(values: np.ndarray, count: int) -> np.ndarray:
    """Returns `count` of the values, which cut all of them into `count + 1` groups of about the same size."""
    shares = np.linspace(0, 1, count + 2)[1:-1]
    return np.quantile(values, shares, method="lower")


def next_thresholds(
    condition: Condition, values: np.ndarray, count: int, most_cuts: int = USUAL_CUTS
) -> list[Condition]:
    """Returns the nearest `count` thresholds below a condition's and above it, with its sign. An `==` has none."""
    if condition.sign == "==":
        return []
    alike = [other for other in conditions_on(condition.quantity, values, most_cuts) if other.sign == condition.sign]
    lower = [other for other in alike if other.value < condition.value]
    higher = [other for other in alike if other.value > condition.value]
    return [*lower[-count:], *higher[:count]]


def as_condition(node: Node, terms: Container[Node]) -> Condition | None:
    """Returns a node as a `Condition`, or None unless it is a threshold on one of the `terms`."""
    match node:
        case Operation("not", (Quantity() as term,)) if term in terms:
            return Condition(term, "<=", 0.0)
        case Operation(">=" | "<=" | "==", (Quantity() as term, float(value))) if term in terms:
            return Condition(term, node.sign, value)
    return None


def merged(conditions: Sequence[Condition]) -> list[Condition]:
    """Returns the conditions without repeats, and with "at least 2" and "at most 2" merged into "just 2"."""
    result = []
    for condition in conditions:
        is_exact = condition._replace(sign=">=") in conditions and condition._replace(sign="<=") in conditions
        result.append(condition._replace(sign="==") if is_exact else condition)
    return list(dict.fromkeys(result))


def all_of(conditions: Iterable[Condition]) -> Expression | None:
    """Joins conditions with `and` into one expression. Returns None if it is given no conditions."""
    expression = None
    for condition in conditions:
        expression = expression & threshold(*condition)
    return expression


def nodes_of(conditions: Sequence[Condition], *, of_move: bool) -> list[Node]:
    """Returns as nodes the conditions about the move, or else those about the situation. A kind of move comes first."""
    wanted = merged([condition for condition in conditions if condition.quantity.of_move == of_move])
    wanted.sort(key=lambda condition: not is_kind(condition.quantity))
    return [threshold(*condition).node for condition in wanted]


def move_conditions(conditions: Iterable[Condition]) -> Conditions:
    """Returns those conditions that are about the move, rather than the situation."""
    return tuple(condition for condition in conditions if condition.quantity.of_move)


def has_verb(conditions: Iterable[Condition]) -> bool:
    """Says whether any of the conditions gives a line its verb."""
    return any(is_verb(condition.quantity) for condition in conditions)


def is_verb(quantity: Quantity) -> bool:
    """Says whether a term's values are worded as verbs, such as "draw" and "keep". It may be a flag."""
    return not isinstance(quantity.term.say, str)


def is_kind(quantity: Quantity) -> bool:
    """Says whether a term is the kind of move: it goes by words, and has a verb for each."""
    return is_verb(quantity) and bool(quantity.words)


def plain_terms(game: Game) -> list[Quantity]:
    """Returns the terms that a person can follow, with those of the move first.

    Cards, labels and worked-out fractions are left out. If the game words its moves, so are the terms without words.
    """
    terms = [quantity for name, quantity in game.quantities.items() if name not in ("players", "seat")]
    if any(quantity.of_move and quantity.term.say for quantity in terms):
        terms = [quantity for quantity in terms if quantity.term.say and quantity.name != "turns"]
    terms = [quantity for quantity in terms if not (quantity.term.card or quantity.term.is_a_label)]
    terms = [quantity for quantity in terms if quantity.column or quantity.kind is not float]
    terms.sort(key=lambda quantity: not quantity.of_move)
    return terms[:MOST_TERMS]


def card_terms(game: Game) -> list[Quantity]:
    """Returns the terms that a card may use: those marked `on_cards`, or else all plain ones that need no counting."""
    marked = [quantity for quantity in game.quantities.values() if quantity.term.on_cards]
    return marked or [quantity for quantity in plain_terms(game) if not quantity.term.counting]
