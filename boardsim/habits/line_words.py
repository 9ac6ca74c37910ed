"""Steps and prices in a player's words."""

from collections.abc import Sequence

from boardsim.engine.model.terms import Quantity
from boardsim.english import capital
from boardsim.habits.expressions import Node, expression_of, factors, reads_move
from boardsim.habits.habit import Habit, spell_points
from boardsim.habits.line import Line
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.sentences import ANY_MOVE, extreme, instruction, move_and_situation, verb_of
from boardsim.habits.step import AVOID, PREFER, Step


def sentence_for(line: Line) -> str:
    if isinstance(line, ListedPrice):
        return f"{item_name(line)}: {signed(line.points)}."
    return line.say or _step(line) if isinstance(line, Step) else instruction(line)


def signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{spell_points(abs(points))}"


def item_name(price: ListedPrice) -> str:
    """Says what a price is for: "Each site skipped", "Buy gear, for each season left"."""
    if price.say:
        return price.say.rstrip(". ")
    conditions, number = factors(price.of.node)
    move, when = _said(conditions)
    text = move.removeprefix(f"{ANY_MOVE} that ")
    if number is not None:
        each = _each(number)
        text = each if move == ANY_MOVE else f"{text}, for {each}"
    return capital(f"{text}, if {when}" if when else text)


def _each(number: Node) -> str:
    if isinstance(number, Quantity):
        return f"each {number.term.each}" if number.term.each else f"each 1 of {number.name.replace('_', ' ')}"
    return f'each 1 of "{expression_of([], number).text}"'


def _step(step: Step) -> str:
    has_verb = any(map(verb_of, step.test.clauses))
    heading = [each for each in step.decision.when.clauses if verb_of(each)] if step.decision and not has_verb else []
    scope = step.when.clauses if step.when else ()
    situation, among = ([each for each in scope if reads_move(each) == of_move] for of_move in (False, True))
    if step.way in (PREFER, AVOID):
        move, when = _said([*heading, *step.test.clauses, *situation])
        text = move if step.way == PREFER else f"do not {move}"
    else:
        (move, when), term = _said([*heading, *situation]), step.test.node
        quality = extreme(term, step.sign > 0) if isinstance(term, Quantity) and term.is_number else ""
        text = f"{move} that " + (quality or f'has the {step.way} of "{step.test.text}"')
    if among:
        text = f"among the ways to {_said(among)[0]}, {text}"
    return capital(f"if {when}, {text}." if when else f"{text}.")


def _said(conditions: Sequence[Node]) -> tuple[str, str]:
    """Returns the words for the conditions on the move, and for those on the situation."""
    parts = [[each for each in conditions if reads_move(each) == of_move] for of_move in (True, False)]
    said = [expression_of(each) for each in parts if each]
    return move_and_situation(Habit(said[0], said[1] if said[1:] else None), "if") if said else (ANY_MOVE, "")
