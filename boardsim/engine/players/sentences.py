"""Habits and conditions in a player's words, put together from what each term says of itself."""

import math
from collections.abc import Sequence

from boardsim.engine.model.terms import Quantity
from boardsim.engine.players.expressions import MIRRORED, IsCard, Node, Operation, quantities_in, reads_move
from boardsim.engine.players.habits import Habit

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_AMOUNTS = {"==": "{}", "!=": "other than {}", "<": "under {}", ">": "over {}", "<=": "at most {}", ">=": "at least {}"}
_RANGE = "from {:g} to {:g}"
_ANY_MOVE = "choose a move"
_SIGNS = {"*": "×", "-": "−"}


def order(habit: Habit) -> str:
    """What to do, without a full stop: "Place a card that costs 1 card, when the deck has at least 12 cards"."""
    if habit.say:
        return habit.say.rstrip(". ")
    move, when = _move_and_situation(habit)
    return capital(f"{move}, when {when}" if when else move)


def instruction(habit: Habit) -> str:
    """A whole sentence that says how strongly, too."""
    if habit.say:
        return habit.say
    move, when = _move_and_situation(habit)
    if math.isinf(habit.points):
        text = f"{'always' if habit.points > 0 else 'never'} {move}"
    else:
        amount = f"{abs(habit.points):g}"
        amount = amount.removesuffix(".5").removeprefix("0") + "½" if amount.endswith(".5") else amount
        text = f"{'add' if habit.points >= 0 else 'subtract'} {amount} if you {move}"
    return capital(f"when {when}, {text}." if when else f"{text}.")


def _move_and_situation(habit: Habit) -> tuple[str, str]:
    verb, qualities, settings = _ANY_MOVE, [], []
    for node in _with_ranges(habit.clauses):
        if verb == _ANY_MOVE and (named := _verb(node)):
            verb = named
        elif reads_move(node):
            qualities.append(_phrase(node))
        else:
            settings.append(_phrase(node))
    if qualities:
        verb += f"{' that' if verb.startswith(('choose', 'place')) else ', and that'} {' and '.join(qualities)}"
    return verb, " and ".join(settings)


def _with_ranges(nodes: Sequence[Node]) -> list[Node]:
    """At least 2 and at most 6 of one term become one node, from 2 to 6."""
    ends = {
        (node.operands[0], node.sign): node
        for node in nodes
        if isinstance(node, Operation) and node.sign in (">=", "<=") and isinstance(node.operands[1], float)
    }
    merged = list(nodes)
    for (term, sign), low in ends.items():
        high = ends.get((term, "<="))
        if sign == ">=" and high and isinstance(term, Quantity) and "|" not in str(term.term.say):
            merged[merged.index(low)] = Operation(_RANGE, (term, low.operands[1], high.operands[1]))
            merged.remove(high)
    return merged


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fact(quantity: Quantity, value: float) -> str:
    """What follows "it" for a move, as in "costs 2 cards"."""
    return _phrase(Operation("==", (quantity, value)))


def situations(nodes: Sequence[Node]) -> list[str]:
    """Clauses that can follow "when"."""
    return [f"it {_phrase(node)}" if reads_move(node) else _phrase(node) for node in _with_ranges(nodes)]


def needs_counting(habit: Habit) -> bool:
    return any(each.term.counting for node in habit.clauses for each in quantities_in(node))


def _verb(node: Node) -> str | None:
    quantity, values = _among(node)
    if quantity is None or isinstance(quantity.term.say, str):
        return None
    verbs = {float(choice): verb for choice, verb in quantity.term.say.items()}
    return " or ".join(verbs[each] for each in values) if verbs.keys() >= set(values) else None


def _among(node: Node) -> tuple[Quantity | None, list[float]]:
    """The term and the values, if `node` says only that the one is among the others."""
    if isinstance(node, Operation) and node.sign == "==":
        quantity, value = node.operands
        if isinstance(quantity, Quantity) and isinstance(value, float):
            return quantity, [value]
    elif isinstance(node, Operation) and node.sign == "or":
        parts = [_among(each) for each in node.operands]
        if all(quantity is parts[0][0] for quantity, _ in parts):
            return parts[0][0], [value for _, values in parts for value in values]
    return None, []


def _phrase(node: Node, holds: bool = True) -> str:
    if isinstance(node, float):
        return "it is your turn" if bool(node) == holds else "it is not your turn"
    if isinstance(node, Quantity):
        return _flag(node, holds)
    if isinstance(node, IsCard):
        name = node.word.replace("_", " ").title()
        return _fill(node.code, name if holds else f"other than {name}")
    if node.sign == _RANGE and isinstance(term := node.operands[0], Quantity):
        return _fill(term, _RANGE.format(*node.operands[1:]))
    if node.sign == "not":
        return _phrase(node.operands[0], not holds)
    quantity, values = _among(node)
    if quantity and quantity.kind is bool and len(values) == 1:
        return _flag(quantity, bool(values[0]) == holds)
    if quantity and (quantity.words or min(values) >= 0):
        names = {float(value): word.replace("_", " ") for word, value in quantity.words.items()}
        names |= {float(value): name for value, name in (quantity.term.names or {}).items()}
        listed = " or ".join(names.get(each, f"{each:g}") for each in values)
        return _fill(quantity, listed if holds else f"other than {listed}")
    if node.sign in ("and", "or"):
        word = "and" if (node.sign == "and") == holds else "or"
        is_mixed = len({*map(reads_move, node.operands)}) > 1
        parts = [(_phrase(each, holds), is_mixed and not reads_move(each)) for each in node.operands]
        return f" {word} ".join(f"is made while {text}" if of_view else text for text, of_view in parts)
    return _comparison(node.operands[0], node.sign if holds else _OPPOSITE[node.sign], node.operands[1])


def _comparison(left: Node, sign: str, right: Node) -> str:
    if not isinstance(left, Quantity) or left.kind is bool or (reads_move(right) and not left.of_move):
        text = f"{_sum(left)} {{}} {_AMOUNTS[sign].format(_sum(right))}"
        return f"has {text.replace(' {}', '')}" if reads_move(left) or reads_move(right) else text.replace("{}", "is")
    if not isinstance(right, float):
        return _fill(left, _AMOUNTS[sign].format(_sum(right)))
    if left.kind is int and sign in ("<", ">"):
        sign, right = (">=", math.floor(right) + 1.0) if sign == ">" else ("<=", math.ceil(right) - 1.0)
    has_two_sides = "|" in str(left.term.say)
    if has_two_sides and right < 0:
        return _fill(left, _AMOUNTS[MIRRORED[sign]].format(f"{-right:g}"), side=1)
    if right == 0 and sign == "<=" and not has_two_sides and left.term.say:
        return _fill(left, "0")
    return _fill(left, _AMOUNTS[sign].format(f"{right:g}"))


def _flag(quantity: Quantity, holds: bool) -> str:
    name, says = quantity.name.replace("_", " "), str(quantity.term.say).split("|")
    if len(says) == 2:
        return says[not holds]
    if quantity.of_move:
        return f"counts as {name}" if holds else f"does not count as {name}"
    return f"{name} is {str(holds).lower()}"


def _fill(quantity: Quantity, amount: str, side: int = 0) -> str:
    say, name = quantity.term.say, quantity.name.replace("_", " ")
    if not say or not isinstance(say, str):
        say = f"has {name} {{}}" if quantity.of_move else f"{name} is {{}}"
    text = say.split("|")[side].replace("(s)", "" if amount.rpartition(" ")[2] == "1" else "s")
    return text.replace("{}", "no" if amount == "0" and "(s)" in say else amount)


def _sum(node: Node) -> str:
    if isinstance(node, float):
        return f"{node:g}"
    if isinstance(node, Quantity):
        return node.name.replace("_", " ")
    if isinstance(node, IsCard) or node.sign in ("and", "or", "not", *_OPPOSITE):
        return f"({_phrase(node)})"
    parts = [f"({_sum(each)})" if isinstance(each, Operation) else _sum(each) for each in node.operands]
    return f" {_SIGNS.get(node.sign, node.sign)} ".join(parts)
