"""Expressions over a game's terms, as trees of nodes: what they are, how to take them apart, and how to make them.

`cost <= 1 and not stacks` is `Operation("and", (Operation("<=", (cost, 1.0)), Operation("not", (stacks,))))`, where
`cost` and `stacks` are the game's `Quantity`s. `expression_reader.py` makes such trees from what a user writes.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boardsim.engine.model.terms import Quantity, of_function

DIVISIONS = ("/", "//", "%")
ARITHMETIC_SIGNS = ("+", "-", "*", *DIVISIONS)
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}  # each sign, if its sides are swapped


class Operation(NamedTuple):
    """Applies arithmetic, a comparison, `and`, `or` or `not` to its operands. `sign` is spelled as in Python."""

    sign: str
    operands: tuple["Node", ...]


class IsCard(NamedTuple):
    """Compares a term that gives a card's code with a card's name.

    The cards depend on the rules, so the word is looked up only when a game is played.
    """

    code: Quantity
    word: str


Node = float | Quantity | Operation | IsCard


@dataclass(frozen=True)
class Expression:
    """Holds a tree together with its text. `a & b` is "a and b", where either may be None, and `~a` is "not a"."""

    text: str
    node: Node
    place: str
    """The file and the key that it was read from, for errors that show only in play."""

    @property
    def clauses(self) -> tuple[Node, ...]:
        """The parts between its outermost `and`s, which must all hold."""
        return tuple(_split_at_and(self.node))

    def __and__(self, other: "Expression | None") -> "Expression":
        if other is None:
            return self
        text = f"{self._text_beside_and} and {other._text_beside_and}"
        return Expression(text, Operation("and", (self.node, other.node)), self.place)

    def __rand__(self, other: None) -> "Expression":
        return self

    def __invert__(self) -> "Expression":
        return Expression(f"not ({self.text})", Operation("not", (self.node,)), self.place)

    @property
    def _text_beside_and(self) -> str:
        """Its text, in brackets if it is an `or`, which binds less tightly than `and`."""
        is_or = isinstance(self.node, Operation) and self.node.sign == "or"
        return f"({self.text})" if is_or else self.text


# ---- taking trees apart


def _split_at_and(node: Node) -> Iterator[Node]:
    """Yields a, b and c for `a and (b and c)`, and the node itself if it is no `and`."""
    if isinstance(node, Operation) and node.sign == "and":
        for operand in node.operands:
            yield from _split_at_and(operand)
    else:
        yield node


def quantities_in(node: Node) -> Iterator[Quantity]:
    """Yields every quantity in a tree, as often as it occurs."""
    if isinstance(node, Quantity):
        yield node
    elif isinstance(node, IsCard):
        yield node.code
    elif isinstance(node, Operation):
        for operand in node.operands:
            yield from quantities_in(operand)


def reads_move(node: Node) -> bool:
    """Says whether a node's value depends on the move, rather than on the view alone."""
    return any(quantity.of_move for quantity in quantities_in(node))


def about_the_move(nodes: Iterable[Node]) -> list[Node]:
    """Returns those nodes whose value depends on the move."""
    return [node for node in nodes if reads_move(node)]


def about_the_situation(nodes: Iterable[Node]) -> list[Node]:
    """Returns those nodes that read only the view, and so are the same for every move."""
    return [node for node in nodes if not reads_move(node)]


def is_condition(node: Node) -> bool:
    """Says whether a node is true or false, rather than a number."""
    if isinstance(node, Operation):
        return node.sign not in ARITHMETIC_SIGNS
    if isinstance(node, Quantity):
        return node.kind is bool
    return isinstance(node, IsCard)


class Factors(NamedTuple):
    """Holds an amount in parts. It is `number`, or 1 without one, where all the conditions hold, and elsewhere 0."""

    conditions: list[Node]
    number: Node | None


def factors(amount: Node) -> Factors:
    """Splits an amount such as `(kind == buy) * seasons_left` into its conditions and its number."""
    if is_condition(amount):
        return Factors(list(_split_at_and(amount)), None)
    if not (isinstance(amount, Operation) and amount.sign == "*"):
        return Factors([], amount)
    left = factors(amount.operands[0])
    right = factors(amount.operands[1])
    conditions = left.conditions + right.conditions
    if left.number is None:
        return Factors(conditions, right.number)
    if right.number is None:
        return Factors(conditions, left.number)
    return Factors(conditions, Operation("*", (left.number, right.number)))


# ---- making expressions


def card_code(quantity: Quantity) -> Quantity:
    """Returns, for a term that is a card, the quantity that gives that card's code."""
    assert quantity.term.card is not None
    return of_function(quantity.term.card, quantity.term)


def joined_by(sign: str, nodes: Sequence[Node]) -> Node:
    """Joins nodes with "and" or "or". A single node is returned as it is."""
    return nodes[0] if len(nodes) == 1 else Operation(sign, tuple(nodes))


def threshold(quantity: Quantity, sign: str, value: float) -> Expression:
    """Makes the condition that compares a quantity with a value, such as `cost <= 1`.

    A term that goes by words is always tested with `==`. A flag gives `flag` for ">=", and otherwise `not flag`.
    """
    assert math.isfinite(value)
    if quantity.words:
        word = next(word for word, word_value in quantity.words.items() if word_value == value)
        return Expression(f"{quantity.name} == {word}", Operation("==", (quantity, float(value))), "")
    if quantity.kind is bool:
        if sign == ">=":
            return Expression(quantity.name, quantity, "")
        return Expression(f"not {quantity.name}", Operation("not", (quantity,)), "")
    return Expression(f"{quantity.name} {sign} {spell_number(value)}", Operation(sign, (quantity, float(value))), "")


def expression_of(conditions: Sequence[Node], number: Node | None = None) -> Expression:
    """Joins conditions with `and`, multiplies them by any `number`, and spells the result. It undoes `factors`."""
    node: Node
    if not conditions:
        assert number is not None
        node = number
    elif number is None:
        node = joined_by("and", conditions)
    else:
        node = Operation("*", (joined_by("and", conditions), number))
    return Expression(_spell(node), node, place="")  # it comes from no file


def spell_number(number: float) -> str:
    """Returns "2" for 2.0, and "0.3" for 0.1 + 0.2: twelve digits are few enough to hide errors of rounding."""
    return f"{number:.12g}"


def _spell(node: Node, outer_sign: str = "") -> str:
    """Returns text that reads back as the node. It gets brackets if it needs them as an operand of `outer_sign`."""
    if isinstance(node, float):
        return spell_number(node)
    if isinstance(node, Quantity):
        return node.name
    if isinstance(node, IsCard):
        text = f'{node.code.name} == "{node.word}"'
        has_and_or = False
    elif as_list := _spell_as_list(node):
        text = as_list
        has_and_or = False
    else:
        text = _spell_operation(node)
        has_and_or = node.sign in ("and", "or")
    needs_brackets = has_and_or if outer_sign in ("and", "or") else outer_sign != ""
    return f"({text})" if needs_brackets else text


def _spell_operation(operation: Operation) -> str:
    """Returns an operation's text, with no brackets around it. A term's value is given as its word, if it has one."""
    match operation:
        case Operation("not", (operand,)):
            return f"not {_spell(operand, 'not')}"
        case Operation("==", (Quantity() as quantity, float(value))):
            word_by_value = {float(word_value): word for word, word_value in quantity.words.items()}
            return f"{quantity.name} == {word_by_value.get(value) or spell_number(value)}"
    return f" {operation.sign} ".join(_spell(operand, operation.sign) for operand in operation.operands)


def _spell_as_list(operation: Operation) -> str | None:
    """Spells `kind == draw or kind == keep` as "kind in (draw, keep)". Returns None for any other form."""
    if operation.sign != "or":
        return None
    left_sides = []
    for operand in operation.operands:
        if not (isinstance(operand, Operation) and operand.sign == "=="):
            return None
        left_sides.append(operand.operands[0])
    quantity = left_sides[0]
    if not isinstance(quantity, Quantity) or any(side is not quantity for side in left_sides):
        return None
    right_sides = [_spell(operand).partition(" == ")[2] for operand in operation.operands]
    return f"{quantity.name} in ({', '.join(right_sides)})"
