"""Habits and conditions in a player's words, put together from what each term says of itself.

Words have no brackets and no arithmetic, so an expression that needs either is quoted as it was written.
"""

import math
import re
from collections.abc import Iterable, Sequence

from boardsim.engine.model.terms import Quantity
from boardsim.english import capital
from boardsim.habits.expressions import MIRRORED, IsCard, Node, Operation, reads_move
from boardsim.habits.habit import Habit
from boardsim.habits.line import Line, terms_in

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_AMOUNTS = {"==": "{}", "!=": "other than {}", "<": "under {}", ">": "over {}", "<=": "at most {}", ">=": "at least {}"}
_TIMES = {"<=": "{} or earlier", ">=": "{} or later"}
_RANGE = "from {:.12g} to {:.12g}"
ANY_MOVE = "choose a move"


def order(habit: Habit) -> str:
    """Says what to do, without a full stop: "Place a card that costs 1 card, when the deck has 12 cards"."""
    if habit.say:
        return habit.say.rstrip(". ")
    move, when = move_and_situation(habit, "if")
    return capital(f"{move}, when {when}" if when else move)


def instruction(habit: Habit) -> str:
    """Returns a whole sentence that says how strongly, too."""
    if habit.say:
        return habit.say
    move, when = move_and_situation(habit, "and")
    if math.isinf(habit.points):
        text = f"{'always' if habit.points > 0 else 'never'} {move}"
    else:
        amount = f"{abs(habit.points):.12g}"
        amount = amount.removesuffix(".5").removeprefix("0") + "½" if amount.endswith(".5") else amount
        text = f"{'add' if habit.points >= 0 else 'subtract'} {amount} if you {move}"
    return capital(f"when {when}, {text}." if when else f"{text}.")


def move_and_situation(habit: Habit, conjunction: str) -> tuple[str, str]:
    """Returns an order, and the clause that says when, if there is one."""
    plain = [each for each in habit.conditions if all(_is_plain(clause, habit) for clause in each.clauses)]
    verb, qualities, settings = ANY_MOVE, list[str](), list[str]()
    cards: list[IsCard] = []
    for node in _with_ranges([clause for each in plain for clause in each.clauses]):
        if verb == ANY_MOVE and (named := verb_of(node)):
            verb = named
        else:
            (qualities if reads_move(node) else settings).append(_phrase(node))
            cards = _among_cards(node) or cards
    if verb != ANY_MOVE and len(qualities) == 1 and cards and cards[0].code.name == "card":
        verb, qualities = f"{verb} ({' or '.join(map(_card_title, cards))})", []
    for each in habit.conditions:
        if each not in plain and reads_move(each.node):
            qualities.append(f'fits "{each.text}"')
        elif each not in plain:
            settings.append(f'"{each.text}" holds')
    if qualities:
        is_about_a_thing = verb.startswith(("choose", "place")) and " or " not in verb
        verb += f"{' that' if is_about_a_thing else f', {conjunction} that'} {' and '.join(qualities)}"
    return verb, " and ".join(settings)


def _is_plain(clause: Node, habit: Habit) -> bool:
    """Says whether a clause is about one term, or is a choice between such with no "and" beside its "or"."""
    if _is_simple(clause):
        return True
    if not (isinstance(clause, Operation) and clause.sign == "or"):
        return False
    of_move = reads_move(clause)
    beside = [each for each in habit.clauses if reads_move(each) == of_move and not verb_of(each)]
    parts_are_simple = all(
        _is_simple(each) and reads_move(each) == of_move and not verb_of(each) for each in clause.operands
    )
    return len(beside) == 1 and parts_are_simple


def _is_simple(node: Node) -> bool:
    """Says whether a node sets one term against fixed values."""
    if isinstance(node, Operation) and node.sign == "not":
        return _is_simple(node.operands[0])
    if not isinstance(node, Operation) or _among_cards(node):
        return not isinstance(node, float)
    quantity, values = _among(node)
    if node.sign in _OPPOSITE and isinstance(node.operands[0], Quantity) and isinstance(node.operands[1], float):
        quantity, values = node.operands[0], [node.operands[1]]
    if quantity is None or quantity.term.card:
        return False
    return len(values) == 1 or (quantity.kind is not bool and (bool(quantity.words) or min(values) >= 0))


def _with_ranges(nodes: Sequence[Node]) -> list[Node]:
    """Merges "at least 2" and "at most 6" of one term into one node, "from 2 to 6"."""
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


def fact(quantity: Quantity, value: float) -> str:
    """Returns what follows "it" for a move, as in "costs 2 cards"."""
    return _phrase(Operation("==", (quantity, value)))


def extreme(quantity: Quantity, most: bool) -> str:
    """Returns what follows "a move that", as in "costs the fewest cards"."""
    if quantity.term.extremes:
        return quantity.term.extremes.split("|")[most]
    amounts = ("the fewest", "the most") if "(s)" in str(quantity.term.say) else ("lowest", "highest")
    return _fill(quantity, amounts[most])


def situations(nodes: Sequence[Node]) -> list[str]:
    """Clauses that can follow "when", for nodes that each set one term against a number."""

    def clause(node: Node) -> str:
        if verb := verb_of(node):
            return f"the move is to {verb}"
        return f"the move {_phrase(node)}" if reads_move(node) else _phrase(node)

    clauses = [*map(clause, _with_ranges(nodes))]
    of_move = [each.removeprefix("the move ") for each in clauses if each.startswith("the move ")]
    together = [f"the move {' and '.join(of_move)}"] if of_move else []
    return [*(each for each in clauses if not each.startswith("the move ")), *together]


def in_first_person(command: str) -> str:
    """Turns "recycle your pile, if that leaves you a card" into "recycle my pile, if that leaves me a card"."""
    swaps = {r"\byour\b": "my", r"\byou are\b": "I am", r"(?<=[a-z]s )you\b(?! (?:have|hold))": "me", r"\byou\b": "I"}
    for pattern, word in swaps.items():
        command = re.sub(pattern, word, command)
    return command


def glosses_for(terms: Iterable[Quantity], text: str) -> list[str]:
    """Returns the glosses of those terms whose words the text uses."""

    def is_used(say: str) -> bool:
        """A term's noun, as in "free card", is enough. A single word could be another term's."""
        nouns = [each.partition("{} ")[2] if " " in each.partition("{} ")[2] else each for each in say.split("|")]
        return any(
            re.search(re.escape(each).replace(r"\(s\)", "s?").replace(r"\{\}", r"[\w ]+"), text) for each in nouns
        )

    found = [each.term for each in terms if each.term.gloss and isinstance(each.term.say, str) and each.term.say]
    return list(dict.fromkeys(each.gloss for each in found if is_used(str(each.say))))


def needs_counting(line: Line) -> bool:
    return any(each.term.counting for each in terms_in([line]))


def verb_of(node: Node) -> str | None:
    quantity, values = (node, [1.0]) if isinstance(node, Quantity) else _among(node)
    if quantity is None or isinstance(quantity.term.say, str):
        return None
    verbs = {float(choice): verb for choice, verb in quantity.term.say.items()}
    return " or ".join(verbs[each] for each in values) if verbs.keys() >= set(values) else None


def _among(node: Node) -> tuple[Quantity | None, list[float]]:
    """Returns the term and the values, if `node` says only that the one is among the others."""
    if isinstance(node, Operation) and node.sign == "==":
        quantity, value = node.operands
        if isinstance(quantity, Quantity) and isinstance(value, float):
            return quantity, [value]
    elif isinstance(node, Operation) and node.sign == "or":
        parts = [_among(each) for each in node.operands]
        if all(quantity is parts[0][0] for quantity, _ in parts):
            return parts[0][0], [value for _, values in parts for value in values]
    return None, []


def _among_cards(node: Node) -> list[IsCard]:
    """Returns the cards, if `node` says only that one term is among them."""
    parts = node.operands if isinstance(node, Operation) and node.sign == "or" else (node,)
    cards = [each for each in parts if isinstance(each, IsCard)]
    return cards if len(cards) == len(parts) and len({each.code.name for each in cards}) == 1 else []


def _phrase(node: Node, holds: bool = True) -> str:
    """Puts a node that `_is_plain` into words."""
    if isinstance(node, Quantity):
        return _flag(node, holds)
    if cards := _among_cards(node):
        return _one_of(cards[0].code, [*map(_card_title, cards)], holds)
    assert isinstance(node, Operation)
    if node.sign == "not":
        return _phrase(node.operands[0], not holds)
    quantity, values = _among(node)
    if quantity and quantity.kind is bool and len(values) == 1:
        return _flag(quantity, bool(values[0]) == holds)
    if quantity and holds and values == [0] and "|" in str(quantity.term.say):
        return _comparison(quantity, "==", 0.0)
    if quantity and quantity.kind is not bool and (quantity.words or min(values) >= 0):
        names = {float(value): word.replace("_", " ") for word, value in quantity.words.items()}
        names |= {float(value): name for value, name in (quantity.term.names or {}).items()}
        return _one_of(quantity, [names.get(each, f"{each:.12g}") for each in values], holds)
    if node.sign == "or":
        return " or ".join(map(_phrase, node.operands))
    term, *limits = node.operands
    assert isinstance(term, Quantity) and isinstance(limits[0], float)
    if node.sign == _RANGE:
        return _fill(term, _RANGE.format(*limits).removeprefix("from " * term.term.is_time))
    return _comparison(term, node.sign if holds else _OPPOSITE[node.sign], limits[0])


def _card_title(card: IsCard) -> str:
    return card.word.replace("_", " ").title()


def _one_of(quantity: Quantity, names: list[str], holds: bool) -> str:
    return _fill(quantity, f"{'' if holds else 'other than '}{' or '.join(names)}")


def _comparison(term: Quantity, sign: str, limit: float) -> str:
    if term.kind is int and sign in ("<", ">"):
        sign, limit = (">=", math.floor(limit) + 1.0) if sign == ">" else ("<=", math.ceil(limit) - 1.0)
    has_two_sides = "|" in str(term.term.say)
    if has_two_sides and limit == 0 and sign in ("<=", ">=") and " by {}" in str(term.term.say):
        return re.sub(r" by \{\} \S+", " or are level", str(term.term.say).split("|")[sign == "<="])
    if has_two_sides and limit == 0 and sign == "==" and " by {}" in str(term.term.say):
        return re.sub(r"\S+ by \{\} \S+", "are level", str(term.term.say).split("|")[0])
    if term.term.is_time and sign in _TIMES:
        return _fill(term, _TIMES[sign].format(f"{limit:.12g}"))
    if has_two_sides and limit < 0:
        return _fill(term, _AMOUNTS[MIRRORED[sign]].format(f"{-limit:.12g}"), side=1)
    if limit == 0 and sign == "<=" and not has_two_sides and term.term.say:
        return _fill(term, "0")
    return _fill(term, _AMOUNTS[sign].format(f"{limit:.12g}"))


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
    is_a_count = "(s)" in say or (quantity.kind is int and "{} " in say)
    text = say.split("|")[side].replace("(s)", "" if amount.rpartition(" ")[2] == "1" else "s")
    return text.replace("{}", "no" if amount == "0" and is_a_count else amount)
