"""Conditions over a game's terms, checked: each word is known, and is used as what it is."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from boardsim.engine.model.terms import Quantity, of_function
from boardsim.errors import BoardsimError, suggest
from boardsim.files.forms import plain_word
from boardsim.files.text import located
from boardsim.habits.syntax import LONGEST, Syntax

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_TRUTHS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
DIVISIONS = ("/", "//", "%")


class Operation(NamedTuple):
    sign: str
    operands: tuple["Node", ...]


class IsCard(NamedTuple):
    """Compares a term with a card's name.

    The cards depend on the rules, so the word is looked up when a game is played.
    """

    code: Quantity
    word: str


Node = float | Quantity | Operation | IsCard


@dataclass(frozen=True)
class Expression:
    text: str
    node: Node
    place: str
    """The file and the key, for errors that show only later."""

    @property
    def clauses(self) -> tuple[Node, ...]:
        """What must all hold."""
        return tuple(_conjuncts(self.node))

    def __and__(self, other: "Expression | None") -> "Expression":
        if other is None:
            return self
        return Expression(
            f"{self._operand} and {other._operand}", Operation("and", (self.node, other.node)), self.place
        )

    def __rand__(self, other: None) -> "Expression":
        return self

    def __invert__(self) -> "Expression":
        return Expression(f"not ({self.text})", Operation("not", (self.node,)), self.place)

    @property
    def _operand(self) -> str:
        return f"({self.text})" if isinstance(self.node, Operation) and self.node.sign == "or" else self.text


def _conjuncts(node: Node) -> Iterator[Node]:
    if isinstance(node, Operation) and node.sign == "and":
        for operand in node.operands:
            yield from _conjuncts(operand)
    else:
        yield node


def quantities_in(node: Node) -> Iterator[Quantity]:
    if isinstance(node, Quantity):
        yield node
    elif isinstance(node, IsCard):
        yield node.code
    elif isinstance(node, Operation):
        for operand in node.operands:
            yield from quantities_in(operand)


def reads_move(node: Node) -> bool:
    return any(each.of_move for each in quantities_in(node))


def is_condition(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.sign not in _ARITHMETIC.values()
    return isinstance(node, IsCard) or (isinstance(node, Quantity) and node.kind is bool)


def factors(node: Node) -> tuple[list[Node], Node | None]:
    """Splits an amount into the conditions that must all hold for it to count, and the number, if there is one."""
    if is_condition(node):
        return [*_conjuncts(node)], None
    if not (isinstance(node, Operation) and node.sign == "*"):
        return [], node
    (first, one), (second, other) = map(factors, node.operands)
    return first + second, other if one is None else one if other is None else Operation("*", (one, other))


def card_code(quantity: Quantity) -> Quantity:
    assert quantity.term.card is not None
    return of_function(quantity.term.card, quantity.term)


def read_condition(text: object, terms: Mapping[str, Quantity], key: str, place: str = "") -> Expression:
    """Errors begin with `key`. `place` is what an outer `located` puts before that."""
    return _read(text, terms, key, place, _Checker.truth)


def read_amount(text: object, terms: Mapping[str, Quantity], key: str, place: str = "") -> Expression:
    """Reads a number. A condition, alone or as a part of a sum or a product, counts 1 if it holds."""
    return _read(text, terms, key, place, _Checker.amount)


def _read(
    text: object, terms: Mapping[str, Quantity], key: str, place: str, check: Callable[["_Checker", ast.expr], Node]
) -> Expression:
    with located(key):
        if not isinstance(text, str):
            raise BoardsimError(f'It must be text, such as "turns > 3", not {text!r}.')
        text = " ".join(text.split())
        if not text:
            raise BoardsimError("It is empty.")
        if len(text) > LONGEST:
            raise BoardsimError(f"It has {len(text):,} characters, over the limit of {LONGEST}. Split it into habits.")
        syntax = Syntax(text)
        try:
            return Expression(text, check(_Checker(syntax, terms), syntax.tree), f"{place}{key}")
        except RecursionError:
            raise BoardsimError("It is nested too deeply.") from None


class _Checker:
    def __init__(self, syntax: Syntax, terms: Mapping[str, Quantity]) -> None:
        self._syntax = syntax
        self._terms = {plain_word(name): each for name, each in terms.items()}

    def truth(self, tree: ast.expr) -> Node:
        if isinstance(tree, ast.BoolOp):
            return Operation("and" if isinstance(tree.op, ast.And) else "or", tuple(map(self.truth, tree.values)))
        if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not):
            return Operation("not", (self.truth(tree.operand),))
        if isinstance(tree, ast.Compare):
            sides = pairwise([tree.left, *tree.comparators])
            return _joined("and", [self._compare(a, sign, b) for sign, (a, b) in zip(tree.ops, sides, strict=True)])
        if self._is_truth(tree):
            assert isinstance(tree, ast.Name)
            return self._quantity(tree) or _TRUTHS[self._syntax.word(tree)]
        if (quantity := self._quantity(tree)) and quantity.words:
            raise BoardsimError(f"{quantity.name} is not true or false. Write {_example(quantity)}.")
        self._number(tree)
        text = self._syntax.spell(tree)
        raise BoardsimError(f"{text} is a number, not true or false. Compare it, as in {text} > 0.")

    def amount(self, tree: ast.expr) -> Node:
        if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub | ast.Mult):
            return Operation(_ARITHMETIC[type(tree.op)], (self.amount(tree.left), self.amount(tree.right)))
        return self.truth(tree) if self._is_truth(tree) else self._number(tree)

    def _number(self, tree: ast.expr) -> Node:
        text = self._syntax.spell(tree)
        if self._is_truth(tree):
            raise BoardsimError(f"{text} is true or false, not a number. Write it alone, or after 'not'.")
        if isinstance(tree, ast.Constant) and isinstance(tree.value, int | float):
            return float(tree.value)
        if isinstance(tree, ast.UnaryOp):
            operand = self._number(tree.operand)
            if isinstance(tree.op, ast.UAdd):
                return operand
            return -operand if isinstance(operand, float) else Operation("-", (0.0, operand))
        if isinstance(tree, ast.BinOp) and type(tree.op) in _ARITHMETIC:
            sign, operands = _ARITHMETIC[type(tree.op)], (self._number(tree.left), self._number(tree.right))
            if sign in DIVISIONS and operands[1] == 0.0:
                raise BoardsimError(f"{text} divides by zero.")
            return Operation(sign, operands)
        if not isinstance(tree, ast.Name):
            raise self._not_allowed(tree)
        quantity = self._quantity(tree)
        if quantity is None:
            raise self._unknown(self._syntax.word(tree))
        if not quantity.is_number:
            raise BoardsimError(f"{quantity.name} goes by words, and is not a number. Write {_example(quantity)}.")
        return quantity

    def _compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        if isinstance(operator, ast.In | ast.NotIn):
            items = getattr(right, "elts", [right])  # Python drops the brackets around one item
            if not items:
                raise BoardsimError("The list after 'in' is empty.")
            for item in items:
                self._refuse_range(left, item, in_a_list=True)
            among = _joined("or", [self._compare(left, ast.Eq(), item) for item in items])
            return among if isinstance(operator, ast.In) else Operation("not", (among,))
        sign = _COMPARISONS[type(operator)]
        if about_cards := self._has_card(left, sign, right) or self._has_card(right, MIRRORED[sign], left):
            return about_cards
        if sign in ("==", "!="):
            if same := self._same(left, right) or self._same(right, left):
                return same if sign == "==" else Operation("not", (same,))
            for term, value in ((left, right), (right, left)):
                self._refuse_range(term, value, in_a_list=False)
                self._refuse_fraction(term, value)
        one, other = self._number(left), self._number(right)
        return Operation(MIRRORED[sign], (other, one)) if isinstance(one, float) else Operation(sign, (one, other))

    def _refuse_range(self, term: ast.expr, tree: ast.expr, in_a_list: bool) -> None:
        """Refuses `2-6`, which Python would take for -4. Outside a list, `56-8` is hardly a range."""
        if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Sub):
            first, last = _constant(tree.left), _constant(tree.right)
            if first is not None and last is not None and (in_a_list or first < last):
                low, high = sorted((first, last))
                raise BoardsimError(
                    f"{self._syntax.spell(tree)} could be a range or a subtraction. Write a range as "
                    f"{low:g} <= {self._syntax.spell(term)} <= {high:g}, and a number as {first - last:g}."
                )

    def _refuse_fraction(self, term: ast.expr, tree: ast.expr) -> None:
        quantity, value = self._quantity(term), _constant(tree)
        if quantity and quantity.kind is int and value is not None and not value.is_integer():
            raise BoardsimError(
                f"{quantity.name} is a whole number, so it is never {self._syntax.spell(tree)}. "
                f"Write a list with commas, as in {quantity.name} in (1, 7)."
            )

    def _has_card(self, term: ast.expr, sign: str, tree: ast.expr) -> Node | None:
        """Reads a card set against a number.

        Only "is there a card" is allowed, as its code is below 0 if there is none to see.
        """
        quantity, value = self._quantity(term), _constant(tree)
        if not (quantity and quantity.term.card) or value is None:
            return None
        if value < 0 or (value == 0 and sign in (">=", "<")):
            return Operation(sign, (card_code(quantity), value))
        raise BoardsimError(f"{quantity.name} goes by names, and is not a number. Write {_example(quantity)}.")

    def _same(self, one: ast.expr, other: ast.expr) -> Node | None:
        """Reads `==` between sides that are not numbers, or returns None."""
        quantity, twin = self._quantity(one), self._quantity(other)
        word = self._syntax.word(other) if isinstance(other, ast.Name) else None
        if quantity and quantity.words:
            if word in quantity.words:
                return Operation("==", (quantity, float(quantity.words[word])))
            if twin and twin.term.choices is quantity.term.choices:
                return Operation("==", (quantity, twin))
            if twin and self._is_word_of(twin, one):
                return None
            if isinstance(other, ast.Call | ast.Attribute):
                raise self._not_allowed(other)
            by_value = {str(value): name for name, value in quantity.words.items()}
            text = self._syntax.spell(other)
            raise BoardsimError(
                f"{quantity.name} cannot be {text!r}. {suggest(by_value.get(text, text), quantity.words, 40)}"
            )
        if quantity and quantity.term.card and word is not None:
            return IsCard(card_code(quantity), word)
        if twin and self._is_word_of(twin, one):
            return None
        if self._is_truth(one) and isinstance(other, ast.Constant) and other.value in (0, 1):
            return Operation("==", (self.truth(one), float(other.value == 1)))
        if self._is_truth(one) and self._is_truth(other):
            return Operation("==", (self.truth(one), self.truth(other)))
        return None

    def _is_word_of(self, quantity: Quantity, tree: ast.expr) -> bool:
        """Says whether a name is one of a term's words. It may also be a term's name, as `sun` is in `sun == token`."""
        return isinstance(tree, ast.Name) and self._syntax.word(tree) in quantity.words

    def _quantity(self, tree: ast.expr) -> Quantity | None:
        return self._terms.get(self._syntax.word(tree)) if isinstance(tree, ast.Name) else None

    def _is_truth(self, tree: ast.expr) -> bool:
        if isinstance(tree, ast.Name):
            quantity = self._quantity(tree)
            return quantity.kind is bool if quantity else self._syntax.word(tree) in _TRUTHS
        return isinstance(tree, ast.BoolOp | ast.Compare) or isinstance(getattr(tree, "op", None), ast.Not)

    def _unknown(self, word: str) -> BoardsimError:
        for quantity in self._terms.values():
            if word in quantity.words and word != "none":
                return BoardsimError(f"{word!r} is no term, but a word for one. Write {quantity.name} == {word}.")
        return BoardsimError(f"Unknown term {word!r}. {self._nearest(word)}")

    def _nearest(self, word: str) -> str:
        hint = suggest(word, self._terms)
        return hint if hint.startswith("Did") else "`boardsim list GAME` shows the terms."

    def _not_allowed(self, tree: ast.expr) -> BoardsimError:
        text = self._syntax.spell(tree)
        if isinstance(tree, ast.Call):
            name = self._syntax.spell(tree.func)
            return BoardsimError(f"{text} is a call, and an expression has only terms. {self._nearest(name)}")
        if isinstance(tree, ast.Attribute | ast.Subscript):
            flat = text.replace(".", "_").replace("[", "_").replace("]", "")
            last = flat.rpartition("_")[2]
            if any(last in each.words for each in self._terms.values()) and flat not in self._terms:
                hint = f"Did you mean {last!r}?"
            else:
                hint = self._nearest(flat.removeprefix("view_").removeprefix("move_"))
            what = "an attribute" if isinstance(tree, ast.Attribute) else "an index"
            return BoardsimError(f"{text} has {what}, and an expression has only terms. {hint}")
        return BoardsimError(f"Cannot use {text} here. A list goes after 'in', and a decimal has a point: 1.5.")


def _constant(tree: ast.expr) -> float | None:
    """Returns the value of a plain number, or of a difference or a fraction of such numbers."""
    match tree:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.UnaryOp(op=ast.USub()) if (inner := _constant(tree.operand)) is not None:
            return -inner
        case ast.BinOp(op=ast.Sub() | ast.Div()):
            left, right = _constant(tree.left), _constant(tree.right)
            if left is not None and right:
                return left - right if isinstance(tree.op, ast.Sub) else left / right
    return None


def _joined(sign: str, nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Operation(sign, tuple(nodes))


def _example(quantity: Quantity) -> str:
    return f"{quantity.name} == {[*quantity.words, 'none', 'NAME'][1 if quantity.words else -1]}"


def threshold(quantity: Quantity, sign: str, value: float) -> Expression:
    """Returns a condition that is made rather than read."""
    assert math.isfinite(value)
    if quantity.words:
        word = next(word for word, each in quantity.words.items() if each == value)
        return Expression(f"{quantity.name} == {word}", Operation("==", (quantity, float(value))), "")
    if quantity.kind is bool:
        flag = Expression(quantity.name, quantity, "")
        return flag if sign == ">=" else Expression(f"not {quantity.name}", Operation("not", (quantity,)), "")
    return Expression(f"{quantity.name} {sign} {value:.12g}", Operation(sign, (quantity, float(value))), "")


def expression_of(conditions: Sequence[Node], number: Node | None = None) -> Expression:
    """Returns the amount that `factors` would split so, with a text that reads back as it."""
    node = _joined("and", list(conditions)) if conditions else number
    assert node is not None
    if conditions and number is not None:
        node = Operation("*", (node, number))
    return Expression(_spelled(node), node, "")


def _spelled(node: Node, inside: str = "") -> str:
    """`inside` is the sign of the operation that it is a part of."""
    if isinstance(node, float):
        return f"{node:.12g}"
    if isinstance(node, Quantity):
        return node.name
    if isinstance(node, IsCard):
        text, sign = f'{node.code.name} == "{node.word}"', "=="
    elif node.sign == "not":
        text, sign = f"not {_spelled(node.operands[0], 'not')}", "not"
    elif node.sign == "==" and isinstance(term := node.operands[0], Quantity) and isinstance(node.operands[1], float):
        words = {float(value): word for word, value in term.words.items()}
        text, sign = f"{term.name} == {words.get(node.operands[1]) or _spelled(node.operands[1])}", "=="
    elif node.sign == "or" and (choices := _choices(node)):
        text, sign = choices, "in"
    else:
        text, sign = f" {node.sign} ".join(_spelled(each, node.sign) for each in node.operands), node.sign
    is_plain = not inside or (inside in ("and", "or") and sign not in ("and", "or"))
    return text if is_plain else f"({text})"


def _choices(node: Operation) -> str:
    """Spells "kind == draw or kind == keep" as "kind in (draw, keep)". Returns nothing for any other choice."""
    sides = [each.operands[0] if isinstance(each, Operation) and each.sign == "==" else None for each in node.operands]
    if not (isinstance(term := sides[0], Quantity) and all(each is term for each in sides)):
        return ""
    return f"{term.name} in ({', '.join(_spelled(each).partition(' == ')[2] for each in node.operands)})"
