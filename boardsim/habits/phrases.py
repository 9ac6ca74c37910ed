"""Puts single conditions into a player's words. `sentences.py` joins such phrases into whole lines.

The words come from each term's `say`, which has one of these forms:

    "costs {} card(s)"                          a number: "costs at most 1 card"
    "you lead by {} point(s)|you trail by ..."  a number with two sides, the second for values below 0
    "is free|has a price"                       a flag, for true and for false
    {Kind.DRAW: "draw", Kind.KEEP: "keep"}      a verb for each value
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import MIRRORED, IsCard, Node, Operation, reads_move, spell_number

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_AMOUNTS = {"==": "{}", "!=": "other than {}", "<": "under {}", ">": "over {}", "<=": "at most {}", ">=": "at least {}"}
_TIMES = {"<=": "{} or earlier", ">=": "{} or later"}  # in place of the amounts, for a term such as the round
_BETWEEN = "between"  # the sign of an operation on (term, low, high), which only `with_ranges` makes


class _OneOf(NamedTuple):
    """Says that a term has one of some values, as `number in (1, 7)` and `number == 4` do."""

    quantity: Quantity
    values: list[float]


def phrase(node: Node, *, holds: bool = True) -> str:
    """Puts a condition into words, or its opposite without `holds`: "costs at most 1 card".

    The condition must be one that `is_simple`, an `or` of such, or a range from `with_ranges`.
    """
    if isinstance(node, Quantity):
        return _flag_phrase(node, holds=holds)
    if cards := cards_named_by(node):
        return _names_phrase(cards[0].code, [card_title(card) for card in cards], holds=holds)
    assert isinstance(node, Operation)
    if node.sign == "not":
        return phrase(node.operands[0], holds=not holds)
    if node.sign == "!=" and isinstance(node.operands[0], Quantity):
        return phrase(Operation("==", node.operands), holds=not holds)
    one_of = _as_one_of(node)
    if one_of and (text := _one_of_phrase(one_of, holds=holds)) is not None:
        return text
    if node.sign == "or":
        return " or ".join(phrase(operand) for operand in node.operands)
    quantity, *limits = node.operands
    assert isinstance(quantity, Quantity) and isinstance(limits[0], float)
    if node.sign == _BETWEEN:
        assert isinstance(limits[1], float)
        span = f"{spell_number(limits[0])} to {spell_number(limits[1])}"
        return _fill_in(quantity, span if quantity.term.is_time else f"from {span}")
    return _comparison_phrase(quantity, node.sign if holds else _OPPOSITE[node.sign], limits[0])


def fact(quantity: Quantity, value: float) -> str:
    """Returns the words for a term that has just this value, as in "costs 2 cards"."""
    return phrase(Operation("==", (quantity, value)))


def extreme(quantity: Quantity, *, most: bool) -> str:
    """Returns the words for a term's highest or lowest value, to follow "a move that": "costs the fewest cards"."""
    if quantity.term.extremes:
        wordings = quantity.term.extremes.split("|")
        return wordings[1] if most else wordings[0]
    if "(s)" in str(quantity.term.say):
        return _fill_in(quantity, "the most" if most else "the fewest")
    return _fill_in(quantity, "highest" if most else "lowest")


def situations(nodes: Sequence[Node]) -> list[str]:
    """Returns clauses that can follow "when", for some simple conditions. All about the move are joined, and last."""
    clauses = []
    about_the_move = []
    for node in with_ranges(nodes):
        if verb := verb_of(node):
            about_the_move.append(f"is to {verb}")
        elif reads_move(node):
            about_the_move.append(phrase(node))
        elif phrase(node).startswith("the move "):  # a term of the view may be worded so
            about_the_move.append(phrase(node).removeprefix("the move "))
        else:
            clauses.append(phrase(node))
    if about_the_move:
        clauses.append(f"the move {' and '.join(about_the_move)}")
    return clauses


def verb_of(node: Node) -> str | None:
    """Returns the verb for a condition whose term has a verb for each value, such as "draw or keep"; else None."""
    one_of = _OneOf(node, [1.0]) if isinstance(node, Quantity) else _as_one_of(node)  # a flag alone is `flag == 1`
    if one_of is None or isinstance(one_of.quantity.term.say, str):
        return None
    verb_by_value = {float(choice): verb for choice, verb in one_of.quantity.term.say.items()}
    if any(value not in verb_by_value for value in one_of.values):
        return None
    return " or ".join(verb_by_value[value] for value in one_of.values)


def card_title(card: IsCard) -> str:
    """Returns "Park Pass" for `card == park_pass`."""
    return card.word.replace("_", " ").title()


def glosses_for(terms: Iterable[Quantity], text: str) -> list[str]:
    """Returns the glosses, or explaining sentences, of those terms whose words occur in a text. Each comes once."""
    glosses = []
    for quantity in terms:
        say, gloss = quantity.term.say, quantity.term.gloss
        if gloss and say and isinstance(say, str) and any(_occurs_in(text, wording) for wording in say.split("|")):
            glosses.append(gloss)
    return list(dict.fromkeys(glosses))


def _occurs_in(text: str, wording: str) -> bool:
    """Says whether a text uses a term's wording, such as "leaves {} free card(s)", with any amount.

    What follows the amount is enough if it has several words. A single word could belong to another term.
    """
    after_the_amount = wording.partition("{} ")[2]
    sought = after_the_amount if " " in after_the_amount else wording
    pattern = re.escape(sought).replace(r"\(s\)", "s?").replace(r"\{\}", r"[\w ]+")
    return re.search(pattern, text) is not None


# ---- the forms of condition that have words


def is_simple(node: Node, *, holds: bool = True) -> bool:
    """Says whether a condition, or without `holds` its opposite, tests one term in a way that `phrase` can word."""
    if isinstance(node, float):
        return False
    if not isinstance(node, Operation) or cards_named_by(node):  # a flag, or one or more cards
        return True
    if node.sign == "not":
        return is_simple(node.operands[0], holds=not holds)
    if node.sign in _OPPOSITE:  # a comparison
        quantity, limit = node.operands
        sign = node.sign if holds else _OPPOSITE[node.sign]
        return isinstance(quantity, Quantity) and isinstance(limit, float) and _has_words(quantity, sign, limit)
    one_of = _as_one_of(node)
    if one_of is None or not _can_be_listed(one_of):
        return False
    quantity, values = one_of
    is_listed_as_zero = 0 in values and _has_two_sides(quantity)
    return not is_listed_as_zero and all(_has_words(quantity, "==" if holds else "!=", value) for value in values)


def _has_words(quantity: Quantity, sign: str, limit: float) -> bool:
    """Says whether a comparison can be worded so that it is true for every value of the term, and reads well."""
    is_an_equality = sign in ("==", "!=")
    if quantity.term.card:
        return False
    if quantity.kind is bool:
        return is_an_equality and limit in (0, 1)
    if quantity.words:
        return is_an_equality and limit in quantity.words.values()
    sign, limit = _plainest(quantity, sign, limit)
    if not _has_two_sides(quantity):
        return limit >= 0 or not quantity.term.say
    return sign != "!=" and _two_sided_phrase(quantity, sign, limit) is not None


def with_ranges(nodes: Sequence[Node]) -> list[Node]:
    """Returns the conditions, with `x >= 2` and `x <= 6` merged into one node that is worded "from 2 to 6"."""
    lower_limits = _limits_by_term(nodes, ">=")
    upper_limits = _limits_by_term(nodes, "<=")
    merged = list(nodes)
    for term, lower in lower_limits.items():
        upper = upper_limits.get(term)
        if upper and isinstance(term, Quantity) and not _has_two_sides(term) and is_simple(lower) and is_simple(upper):
            merged[merged.index(lower)] = Operation(_BETWEEN, (term, lower.operands[1], upper.operands[1]))
            merged.remove(upper)
    return merged


def _limits_by_term(nodes: Sequence[Node], sign: str) -> dict[Node, Operation]:
    """Returns the nodes that compare something with a constant by this sign, each under the thing that it compares."""
    return {
        node.operands[0]: node
        for node in nodes
        if isinstance(node, Operation) and node.sign == sign and isinstance(node.operands[1], float)
    }


def cards_named_by(node: Node) -> list[IsCard]:
    """Returns the cards of a condition such as `card in (park_pass, compass)`, and none for any other form."""
    parts = node.operands if isinstance(node, Operation) and node.sign == "or" else (node,)
    cards = [part for part in parts if isinstance(part, IsCard)]
    term_names = {card.code.name for card in cards}
    return cards if len(cards) == len(parts) and len(term_names) == 1 else []


def _as_one_of(node: Node) -> _OneOf | None:
    """Returns the term and the values of `x == 1` or of `x == 1 or x == 7`, and None for any other form."""
    match node:
        case Operation("==", (Quantity() as quantity, float(value))):
            return _OneOf(quantity, [value])
        case Operation("or", operands):
            parts = [part for operand in operands if (part := _as_one_of(operand))]
            if len(parts) == len(operands) and all(part.quantity is parts[0].quantity for part in parts):
                return _OneOf(parts[0].quantity, [value for part in parts for value in part.values])
    return None


def _can_be_listed(one_of: _OneOf) -> bool:
    """Says whether the values read well as a list, as in "1 or 7". Those of a flag and numbers below 0 do not."""
    quantity, values = one_of
    return quantity.kind is not bool and (bool(quantity.words) or min(values) >= 0)


def _has_two_sides(quantity: Quantity) -> bool:
    """Says whether a term has one wording for values above 0, and another for those below."""
    return quantity.kind is not bool and "|" in str(quantity.term.say)


# ---- the words for each form


def _one_of_phrase(one_of: _OneOf, *, holds: bool) -> str | None:
    """Returns the words for a term that has one of some values, or None if each value needs a phrase of its own."""
    quantity, values = one_of
    if quantity.kind is bool and len(values) == 1:
        is_true = values[0] != 0
        return _flag_phrase(quantity, holds=is_true if holds else not is_true)
    if holds and values == [0] and _has_two_sides(quantity):
        return _comparison_phrase(quantity, "==", 0.0)
    if not _can_be_listed(one_of):
        return None
    name_by_value = {float(value): word.replace("_", " ") for word, value in quantity.words.items()}
    name_by_value |= {float(value): name for value, name in (quantity.term.names or {}).items()}
    return _names_phrase(quantity, [name_by_value.get(value, spell_number(value)) for value in values], holds=holds)


def _names_phrase(quantity: Quantity, names: list[str], *, holds: bool) -> str:
    """Fills a term's wording in with "1 or 7", or without `holds` with "other than 1 or 7"."""
    listed = " or ".join(names)
    return _fill_in(quantity, listed if holds else f"other than {listed}")


def _plainest(quantity: Quantity, sign: str, limit: float) -> tuple[str, float]:
    """Returns the plainest form of a comparison. For a whole number, "at least 3" is plainer than "over 2"."""
    if quantity.kind is not int or sign in ("==", "!="):
        return sign, limit
    if sign in (">", ">="):
        return ">=", float(math.floor(limit) + 1 if sign == ">" else math.ceil(limit))
    return "<=", float(math.ceil(limit) - 1 if sign == "<" else math.floor(limit))


def _comparison_phrase(quantity: Quantity, sign: str, limit: float) -> str:
    """Returns the words for a term that is compared with a limit, as in "the deck has at least 12 cards"."""
    sign, limit = _plainest(quantity, sign, limit)
    words = (
        _two_sided_phrase(quantity, sign, limit)
        if _has_two_sides(quantity)
        else _one_sided_phrase(quantity, sign, limit)
    )
    return words or f'"{quantity.name} {sign} {spell_number(limit)}" holds'


def _one_sided_phrase(quantity: Quantity, sign: str, limit: float) -> str:
    if quantity.term.is_time and sign in _TIMES:
        return _fill_in(quantity, _TIMES[sign].format(spell_number(limit)))
    if limit == 0 and sign == "<=" and quantity.term.is_a_count:  # "no cards", not "at most 0 cards"
        return _fill_in(quantity, "0")
    return _fill_in(quantity, _AMOUNTS[sign].format(spell_number(limit)))


def _two_sided_phrase(quantity: Quantity, sign: str, limit: float) -> str | None:
    """Words a comparison for a term such as "you lead by {} point(s)|you trail by {} point(s)", or returns None.

    A range that reaches across 0 is said by what it leaves out. "You trail by at most 2" would be false of a leader.
    """
    if limit == 0:
        return _level_phrase(quantity, sign)
    is_below_zero = limit < 0
    outwards = MIRRORED[sign] if is_below_zero else sign  # a lead of at most -3 is "you trail by at least 3"
    size = spell_number(abs(limit))
    if outwards in ("==", ">", ">="):
        return _fill_in(quantity, _AMOUNTS[outwards].format(size), below_zero=is_below_zero)
    left_out = _fill_in(quantity, f"more than {size}", below_zero=is_below_zero)
    if outwards == "<=" and re.match(r"you \w+ by ", left_out):
        return left_out.replace("you ", "you do not ", 1)
    return None


def _level_phrase(quantity: Quantity, sign: str) -> str | None:
    """Words a comparison with 0 for a term such as "you lead by {} point(s)|you trail by {} point(s)".

    Returns None if the term is not worded with "by", or the sign does not include 0.
    """
    say = str(quantity.term.say)
    if " by {}" not in say:
        return None
    above_zero, below_zero = say.split("|")[:2]
    if sign == ">=":
        return re.sub(r" by \{\} \S+", " or are level", above_zero)  # "you lead or are level"
    if sign == "<=":
        return re.sub(r" by \{\} \S+", " or are level", below_zero)  # "you trail or are level"
    if sign == "==":
        return re.sub(r"\S+ by \{\} \S+", "are level", above_zero)  # "you are level"
    return None


def _flag_phrase(quantity: Quantity, *, holds: bool) -> str:
    """Returns a flag's own words for true or for false. If it has none, they are made from its name."""
    wordings = str(quantity.term.say).split("|")
    if len(wordings) == 2:
        return wordings[0] if holds else wordings[1]
    name = quantity.name.replace("_", " ")
    if quantity.of_move:
        return f"counts as {name}" if holds else f"does not count as {name}"
    return f"{name} is true" if holds else f"{name} is false"


def _fill_in(quantity: Quantity, amount: str, *, below_zero: bool = False) -> str:
    """Puts an amount such as "at most 1" into a term's wording, and mends the grammar: "1 card", "no cards".

    `below_zero` picks the second side of a wording that has two. A term without a wording gets one from its name.
    """
    say = quantity.term.say
    if not say or not isinstance(say, str):
        name = quantity.name.replace("_", " ")
        say = f"has {name} {{}}" if quantity.of_move else f"{name} is {{}}"
    sides = say.split("|")
    wording = sides[1] if below_zero else sides[0]
    is_singular = amount.split(" ")[-1] == "1"
    wording = wording.replace("(s)", "" if is_singular else "s")
    is_a_count = "(s)" in say or (quantity.kind is int and "{} " in say)
    return wording.replace("{}", "no" if amount == "0" and is_a_count else amount)
