"""Reads the text of an expression into a tree of nodes, and explains any mistake in it.

`syntax.py` parses the text into Python's syntax tree. This module checks that each word in that tree is known, and is
used as what it is: a number, a flag, a term that goes by words (`kind == place`), or a card (`card == park_pass`).
"""

import ast
from collections.abc import Callable, Mapping
from itertools import pairwise

from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError, suggest
from boardsim.files.forms import plain_word
from boardsim.files.text import located
from boardsim.habits.expressions import DIVISIONS, MIRRORED, Expression, IsCard, Node, Operation, card_code, joined_by
from boardsim.habits.syntax import Syntax

# The most characters in an expression. Chosen; raising it calls for a larger `DEEPEST_STACK` in the interpreter.
LONGEST_EXPRESSION = 500
# How many of a term's words an error may list. Chosen; raising it makes that error longer.
_MOST_WORDS_LISTED = 40

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_TRUTH_WORDS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}


def read_condition(text: object, terms: Mapping[str, Quantity], key: str, place: str = "") -> Expression:
    """Reads an expression that is true or false.

    An error in the text begins with `key`, such as "habit 2 do". One that shows only in play begins with `place`, which
    names the file, and then `key`.
    """
    return _read(text, terms, key, place, _Reader.condition)


def read_amount(text: object, terms: Mapping[str, Quantity], key: str, place: str = "") -> Expression:
    """Reads an expression that is a number. A condition, alone or in a sum or a product, counts 1 if it holds."""
    return _read(text, terms, key, place, _Reader.amount)


def _read(
    text: object, terms: Mapping[str, Quantity], key: str, place: str, read_tree: Callable[["_Reader", ast.expr], Node]
) -> Expression:
    """Checks and parses the text, and has `read_tree`, a method of `_Reader`, turn its syntax tree into a node."""
    with located(key):
        if not isinstance(text, str):
            raise BoardsimError(f'It must be text, such as "turns > 3", not {text!r}.')
        text = " ".join(text.split())
        if not text:
            raise BoardsimError("It is empty.")
        if len(text) > LONGEST_EXPRESSION:
            raise BoardsimError(
                f"It has {len(text):,} characters, over the limit of {LONGEST_EXPRESSION}. Split it into habits."
            )
        syntax = Syntax(text)
        try:
            node = read_tree(_Reader(syntax, terms), syntax.tree)
        except RecursionError:
            raise BoardsimError("It is nested too deeply.") from None
        return Expression(text, node, f"{place}{key}")


class _Reader:
    """Turns the parts of one expression's syntax tree into nodes."""

    def __init__(self, syntax: Syntax, terms: Mapping[str, Quantity]) -> None:
        self._syntax = syntax
        self._terms = {plain_word(name): quantity for name, quantity in terms.items()}

    def condition(self, tree: ast.expr) -> Node:
        """Reads a part that must be true or false."""
        if isinstance(tree, ast.BoolOp):
            sign = "and" if isinstance(tree.op, ast.And) else "or"
            return Operation(sign, tuple(self.condition(value) for value in tree.values))
        if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not):
            return Operation("not", (self.condition(tree.operand),))
        if isinstance(tree, ast.Compare):  # a chain such as `2 <= number <= 6` is one comparison for each sign
            links = zip(tree.ops, pairwise([tree.left, *tree.comparators]), strict=True)
            return joined_by("and", [self._comparison(left, operator, right) for operator, (left, right) in links])
        quantity = self._quantity(tree)
        if self._is_condition(tree):  # a flag, or a word such as "true"
            assert isinstance(tree, ast.Name)
            return quantity or _TRUTH_WORDS[self._syntax.word(tree)]
        if quantity and quantity.words:
            raise BoardsimError(f"{quantity.name} is not true or false. Write {_example_of_use(quantity)}.")
        self._number(tree)  # raises a more exact error if it is no number either
        text = self._syntax.spell(tree)
        raise BoardsimError(f"{text} is a number, not true or false. Compare it, as in {text} > 0.")

    def amount(self, tree: ast.expr) -> Node:
        """Reads a part that is a number, a condition, or a sum, difference or product of such."""
        if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub | ast.Mult):
            return Operation(_ARITHMETIC[type(tree.op)], (self.amount(tree.left), self.amount(tree.right)))
        return self.condition(tree) if self._is_condition(tree) else self._number(tree)

    # ---- numbers

    def _number(self, tree: ast.expr) -> Node:
        """Reads a part that must be a number: a constant, a term, or arithmetic on such."""
        text = self._syntax.spell(tree)
        if self._is_condition(tree):
            raise BoardsimError(f"{text} is true or false, not a number. Write it alone, or after 'not'.")
        if isinstance(tree, ast.Constant) and isinstance(tree.value, int | float):
            return float(tree.value)
        if isinstance(tree, ast.UnaryOp):  # a leading + or -
            operand = self._number(tree.operand)
            if isinstance(tree.op, ast.UAdd):
                return operand
            return -operand if isinstance(operand, float) else Operation("-", (0.0, operand))
        if isinstance(tree, ast.BinOp) and type(tree.op) in _ARITHMETIC:
            sign = _ARITHMETIC[type(tree.op)]
            left = self._number(tree.left)
            right = self._number(tree.right)
            if sign in DIVISIONS and right == 0.0:
                raise BoardsimError(f"{text} divides by zero.")
            return Operation(sign, (left, right))
        if isinstance(tree, ast.Name):
            return self._numeric_term(tree)
        raise self._unsupported_syntax_error(tree)

    def _numeric_term(self, name: ast.Name) -> Quantity:
        """Returns the term that a name stands for, which must be a number."""
        quantity = self._quantity(name)
        if quantity is None:
            raise self._unknown_word_error(self._syntax.word(name))
        if not quantity.is_number:
            example = _example_of_use(quantity)
            raise BoardsimError(f"{quantity.name} goes by words, and is not a number. Write {example}.")
        return quantity

    # ---- comparisons

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        """Reads one comparison. The special forms are tried first, either way round; any other compares numbers."""
        if isinstance(operator, ast.In):
            return self._membership(left, right)
        if isinstance(operator, ast.NotIn):
            return Operation("not", (self._membership(left, right),))
        sign = _COMPARISONS[type(operator)]
        card_presence = self._card_presence(left, sign, right) or self._card_presence(right, MIRRORED[sign], left)
        if card_presence:
            return card_presence
        if sign in ("==", "!="):
            equality = self._equality_of_non_numbers(left, right) or self._equality_of_non_numbers(right, left)
            if equality:
                return equality if sign == "==" else Operation("not", (equality,))
            for term, value in ((left, right), (right, left)):
                self._refuse_range(term, value, in_a_list=False)
                self._refuse_fraction(term, value)
        left_number = self._number(left)
        right_number = self._number(right)
        if isinstance(left_number, float):  # all later code expects a constant on the right
            return Operation(MIRRORED[sign], (right_number, left_number))
        return Operation(sign, (left_number, right_number))

    def _membership(self, term: ast.expr, listed: ast.expr) -> Node:
        """Reads `number in (1, 7)` as `number == 1 or number == 7`."""
        items = getattr(listed, "elts", [listed])  # Python drops the brackets around one item
        if not items:
            raise BoardsimError("The list after 'in' is empty.")
        for item in items:
            self._refuse_range(term, item, in_a_list=True)
        return joined_by("or", [self._comparison(term, ast.Eq(), item) for item in items])

    def _card_presence(self, term: ast.expr, sign: str, number: ast.expr) -> Node | None:
        """Reads a card that is compared with a constant, as in `card >= 0`. Returns None if the sides are not such.

        A card's code is below 0 where there is no card to see. A comparison that asks anything but that is refused.
        """
        quantity = self._quantity(term)
        value = _constant_value(number)
        if not (quantity and quantity.term.card) or value is None:
            return None
        if value < 0 or (value == 0 and sign in (">=", "<")):
            return Operation(sign, (card_code(quantity), value))
        raise BoardsimError(f"{quantity.name} goes by names, and is not a number. Write {_example_of_use(quantity)}.")

    def _equality_of_non_numbers(self, left: ast.expr, right: ast.expr) -> Node | None:
        """Reads `left == right` where `left` goes by words, is a card, or is true or false.

        Returns None if it is none of those, or if the equality is to be read the other way round.
        """
        quantity = self._quantity(left)
        if quantity and quantity.words:
            return self._equality_of_words(quantity, left, right)
        if quantity and quantity.term.card and isinstance(right, ast.Name):
            return IsCard(card_code(quantity), self._syntax.word(right))
        if self._is_word_of(left, right) or not self._is_condition(left):
            return None
        if isinstance(right, ast.Constant) and right.value in (0, 1):
            return Operation("==", (self.condition(left), 1.0 if right.value == 1 else 0.0))
        if self._is_condition(right):
            return Operation("==", (self.condition(left), self.condition(right)))
        return None

    def _equality_of_words(self, quantity: Quantity, left: ast.expr, right: ast.expr) -> Node | None:
        """Reads `left == right` where `left` names a `quantity` that goes by words.

        `right` must be one of those words, or a term with the same ones. Returns None if instead `left` is meant as a
        word of the term `right`.
        """
        if isinstance(right, ast.Name) and self._syntax.word(right) in quantity.words:
            return Operation("==", (quantity, float(quantity.words[self._syntax.word(right)])))
        other_quantity = self._quantity(right)
        if other_quantity and other_quantity.term.choices is quantity.term.choices:
            return Operation("==", (quantity, other_quantity))
        if self._is_word_of(left, right):
            return None
        if isinstance(right, ast.Call | ast.Attribute):
            raise self._unsupported_syntax_error(right)
        text = self._syntax.spell(right)
        word_by_number = {str(value): word for word, value in quantity.words.items()}  # to hint at the word for a 2
        hint = suggest(word_by_number.get(text, text), quantity.words, _MOST_WORDS_LISTED)
        raise BoardsimError(f"{quantity.name} cannot be {text!r}. {hint}")

    def _refuse_range(self, term: ast.expr, value: ast.expr, *, in_a_list: bool) -> None:
        """Refuses a value such as `2-6`, which looks like a range but would be taken for -4.

        A falling pair such as `56-8` is hardly a range, and is refused only in a list.
        """
        if not (isinstance(value, ast.BinOp) and isinstance(value.op, ast.Sub)):
            return
        first = _constant_value(value.left)
        last = _constant_value(value.right)
        if first is not None and last is not None and (in_a_list or first < last):
            low, high = sorted((first, last))
            raise BoardsimError(
                f"{self._syntax.spell(value)} could be a range or a subtraction. Write a range as "
                f"{low:g} <= {self._syntax.spell(term)} <= {high:g}, and a number as {first - last:g}."
            )

    def _refuse_fraction(self, term: ast.expr, value: ast.expr) -> None:
        """Refuses to test a whole number for equality with a fraction, as in `number == 1/7` for "1 or 7"."""
        quantity = self._quantity(term)
        number = _constant_value(value)
        if quantity and quantity.kind is int and number is not None and not number.is_integer():
            raise BoardsimError(
                f"{quantity.name} is a whole number, so it is never {self._syntax.spell(value)}. "
                f"Write a list with commas, as in {quantity.name} in (1, 7)."
            )

    # ---- what a part is

    def _quantity(self, tree: ast.expr) -> Quantity | None:
        """Returns the term that a part names, or None if it is not a term's name."""
        return self._terms.get(self._syntax.word(tree)) if isinstance(tree, ast.Name) else None

    def _is_word_of(self, word: ast.expr, term: ast.expr) -> bool:
        """Says whether one part is a word of the term that another names, as `sun` is in `sun == token`."""
        quantity = self._quantity(term)
        return quantity is not None and isinstance(word, ast.Name) and self._syntax.word(word) in quantity.words

    def _is_condition(self, tree: ast.expr) -> bool:
        """Says whether a part is true or false: a flag, a word such as "true", a comparison, `and`, `or` or `not`."""
        if isinstance(tree, ast.Name):
            quantity = self._quantity(tree)
            return quantity.kind is bool if quantity else self._syntax.word(tree) in _TRUTH_WORDS
        if isinstance(tree, ast.UnaryOp):
            return isinstance(tree.op, ast.Not)
        return isinstance(tree, ast.BoolOp | ast.Compare)

    # ---- errors

    def _unknown_word_error(self, word: str) -> BoardsimError:
        """Returns the error for a word that stands where a term should. It may be one of some term's values."""
        for quantity in self._terms.values():
            if word in quantity.words and word != "none":
                return BoardsimError(f"{word!r} is no term, but a word for one. Write {quantity.name} == {word}.")
        return BoardsimError(f"Unknown term {word!r}. {self._hint_for(word)}")

    def _unsupported_syntax_error(self, tree: ast.expr) -> BoardsimError:
        """Returns the error for Python that an expression may not have, such as a call, `move.cost` or `hand[0]`."""
        text = self._syntax.spell(tree)
        if isinstance(tree, ast.Call):
            name = self._syntax.spell(tree.func)
            return BoardsimError(f"{text} is a call, and an expression has only terms. {self._hint_for(name)}")
        if isinstance(tree, ast.Attribute | ast.Subscript):
            as_one_name = text.replace(".", "_").replace("[", "_").replace("]", "")
            last_part = as_one_name.rpartition("_")[2]
            ends_in_a_word = any(
                last_part in quantity.words for quantity in self._terms.values()
            )  # as `Kind.draw` does
            if ends_in_a_word and as_one_name not in self._terms:
                hint = f"Did you mean {last_part!r}?"
            else:
                hint = self._hint_for(as_one_name.removeprefix("view_").removeprefix("move_"))
            what = "an attribute" if isinstance(tree, ast.Attribute) else "an index"
            return BoardsimError(f"{text} has {what}, and an expression has only terms. {hint}")
        return BoardsimError(f"Cannot use {text} here. A list goes after 'in', and a decimal has a point: 1.5.")

    def _hint_for(self, word: str) -> str:
        """Returns a sentence that suggests the nearest term, or says where to find the terms if none is near."""
        hint = suggest(word, self._terms)
        return hint if hint.startswith("Did") else "`boardsim list GAME` shows the terms."


def _constant_value(tree: ast.expr) -> float | None:
    """Returns the value of a plain number, or of a difference or a fraction of such numbers; otherwise None."""
    match tree:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.UnaryOp(op=ast.USub()):
            operand = _constant_value(tree.operand)
            return None if operand is None else -operand
        case ast.BinOp(op=ast.Sub() | ast.Div()):
            left = _constant_value(tree.left)
            right = _constant_value(tree.right)
            if left is None or right is None or right == 0:
                return None
            return left - right if isinstance(tree.op, ast.Sub) else left / right
    return None


def _example_of_use(quantity: Quantity) -> str:
    """Returns a valid test of a term that goes by words or by cards' names, such as "kind == place"."""
    if not quantity.words:
        return f"{quantity.name} == NAME"
    first_word = next((word for word in quantity.words if word != "none"), "none")
    return f"{quantity.name} == {first_word}"
