"""Puts habits, steps and prices into a player's words, by joining the phrases that `phrases.py` gives their conditions.

Words have no brackets and no arithmetic, so an expression that needs either is quoted as it was written.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.terms import Quantity
from boardsim.english import capital
from boardsim.habits.expressions import (
    IsCard,
    Node,
    Operation,
    about_the_move,
    about_the_situation,
    expression_of,
    factors,
    reads_move,
    spell_number,
)
from boardsim.habits.lines import AVOID, PREFER, ChecklistStep, Habit, Line, ListedPrice, spell_points
from boardsim.habits.phrases import card_title, cards_named_by, extreme, is_simple, phrase, verb_of, with_ranges

_GENERAL_VERB = "choose a move"  # for a line that names no kind of move


class _Wording(NamedTuple):
    """Holds the two halves of a line in words."""

    move: str
    """What to do, as an order: "place a card that costs 1 card"."""
    situation: str
    """When to do it: "the deck has 12 cards". It is empty if the line always applies."""


def sentence_for(line: Line) -> str:
    """Returns a whole sentence for a line of any sort."""
    if isinstance(line, ListedPrice):
        return f"{item_name(line)}: {signed(line.points)}."
    if isinstance(line, ChecklistStep):
        return line.say or _step_sentence(line)
    return instruction(line)


def in_first_person(command: str) -> str:
    """Turns "recycle your pile, if that leaves you a card" into "recycle my pile, if that leaves me a card"."""
    command = re.sub(r"\byour\b", "my", command)
    command = re.sub(r"\byou are\b", "I am", command)
    # After a word such as "leaves", "you" is the object, unless a verb of its own follows: "the cards you hold".
    command = re.sub(r"(?<=[a-z]s )you\b(?! (?:have|hold))", "me", command)
    return re.sub(r"\byou\b", "I", command)


# ---- habits


def order(habit: Habit) -> str:
    """Says what a habit does, without a full stop: "Place a card that costs 1 card, when the deck has 12 cards"."""
    if habit.say:
        return habit.say.rstrip(". ")
    move, situation = _habit_wording(habit, "if")
    return capital(f"{move}, when {situation}" if situation else move)


def instruction(habit: Habit) -> str:
    """Returns a whole sentence for a habit, with its points: "When the deck has 12 cards, add 2 if you draw."."""
    if habit.say:
        return habit.say
    move, situation = _habit_wording(habit, "and")
    if math.isinf(habit.points):
        text = f"{spell_points(habit.points)} {move}"  # "always ..." or "never ..."
    else:
        verb = "add" if habit.points >= 0 else "subtract"
        text = f"{verb} {_with_halves(abs(habit.points))} if you {move}"
    return capital(f"when {situation}, {text}." if situation else f"{text}.")


def _with_halves(number: float) -> str:
    """Spells a number, with "1½" for 1.5 and "½" for 0.5."""
    text = spell_number(number)
    if text.endswith(".5"):
        return text.removesuffix(".5").removeprefix("0") + "½"
    return text


def _habit_wording(habit: Habit, conjunction: str) -> _Wording:
    """Puts a habit's conditions into words. Its `do` or its `when` is quoted whole if any part of it has no words."""
    clauses: list[Node] = []
    quoted = []
    for expression in habit.conditions:
        if all(_has_words(clause, habit) for clause in expression.clauses):
            clauses += expression.clauses
        else:
            quoted.append(expression)

    verb = _GENERAL_VERB
    move_phrases = []
    situation_phrases = []
    cards: list[IsCard] = []
    for clause in with_ranges(clauses):
        if verb == _GENERAL_VERB and (own_verb := verb_of(clause)):
            verb = own_verb
            continue
        cards = cards_named_by(clause) or cards
        if reads_move(clause):
            move_phrases.append(phrase(clause))
        else:
            situation_phrases.append(phrase(clause))
    if len(move_phrases) == 1 and (short_form := _verb_with_cards(verb, cards)):
        verb = short_form
        move_phrases = []

    for expression in quoted:
        if reads_move(expression.node):
            move_phrases.append(f'fits "{expression.text}"')
        else:
            situation_phrases.append(f'"{expression.text}" holds')
    return _Wording(_qualified(verb, move_phrases, conjunction), " and ".join(situation_phrases))


def _verb_with_cards(verb: str, cards: list[IsCard]) -> str | None:
    """Returns a short form such as "buy gear (Compass)", if there are a verb and cards that the move itself takes."""
    if verb == _GENERAL_VERB or not cards or cards[0].code.name != "card":
        return None
    return f"{verb} ({' or '.join(card_title(card) for card in cards)})"


def _qualified(verb: str, move_phrases: list[str], conjunction: str) -> str:
    """Joins a verb and the phrases about its move.

    They follow a noun directly, as in "place a card that is free". Otherwise they need the `conjunction`, as in "draw,
    if that is free".
    """
    if not move_phrases:
        return verb
    qualities = " and ".join(move_phrases)
    ends_in_a_noun = verb.startswith(("choose", "place")) and " or " not in verb
    return f"{verb} that {qualities}" if ends_in_a_noun else f"{verb}, {conjunction} that {qualities}"


def _has_words(clause: Node, habit: Habit) -> bool:
    """Says whether one of a habit's clauses can be said in words, without brackets.

    A simple one can. So can an `or` of simple ones, if it is alone in its half of the sentence: "a or b and c" would be
    unclear. The halves are that about the move, apart from its verb, and that about the situation.
    """
    if is_simple(clause):
        return True
    if not (isinstance(clause, Operation) and clause.sign == "or"):
        return False

    def is_in_the_same_half(node: Node) -> bool:
        return reads_move(node) == reads_move(clause) and not verb_of(node)

    clauses_in_its_half = [other for other in habit.clauses if is_in_the_same_half(other)]
    parts_are_simple = all(is_simple(part) and is_in_the_same_half(part) for part in clause.operands)
    return len(clauses_in_its_half) == 1 and parts_are_simple


def _conditions_wording(conditions: Sequence[Node]) -> _Wording:
    """Puts the conditions of a step or a price into words, by way of a habit that has them."""
    of_move = about_the_move(conditions)
    of_situation = about_the_situation(conditions)
    if of_move and of_situation:
        return _habit_wording(Habit(expression_of(of_move), expression_of(of_situation)), "if")
    if conditions:
        return _habit_wording(Habit(expression_of(conditions)), "if")
    return _Wording(_GENERAL_VERB, "")


# ---- steps


def _step_sentence(step: ChecklistStep) -> str:
    """Returns a sentence such as "If you hold at least 4 cards, place a card that costs the fewest cards."."""
    verbs = _verbs_from_heading(step)
    situation_clauses = about_the_situation(step.when_clauses)
    if step.way in (PREFER, AVOID):
        move, situation = _conditions_wording([*verbs, *step.test.clauses, *situation_clauses])
        text = move if step.way == PREFER else f"do not {move}"
    else:
        move, situation = _conditions_wording([*verbs, *situation_clauses])
        text = f"{move} that {_least_or_most(step)}"
    if among := about_the_move(step.when_clauses):
        text = f"among the ways to {_conditions_wording(among).move}, {text}"
    return capital(f"if {situation}, {text}." if situation else f"{text}.")


def _verbs_from_heading(step: ChecklistStep) -> list[Node]:
    """Returns the clauses of a step's kind of decision that give a verb, unless its own test gives one."""
    if step.decision is None or any(verb_of(clause) for clause in step.test.clauses):
        return []
    return [clause for clause in step.decision.when.clauses if verb_of(clause)]


def _least_or_most(step: ChecklistStep) -> str:
    """Returns the words for a step's `least` or `most`: "costs the fewest cards". Arithmetic is quoted."""
    number = step.test.node
    if isinstance(number, Quantity) and number.is_number and (words := extreme(number, most=step.sign > 0)):
        return words
    return f'has the {step.way} of "{step.test.text}"'


# ---- prices


def signed(points: float) -> str:
    """Spells points with their sign, as in "+2"."""
    sign = "−" if points < 0 else "+"
    return f"{sign}{spell_points(abs(points))}"


def item_name(price: ListedPrice) -> str:
    """Says what a price is for: "Each site skipped", "Buy gear, for each season left"."""
    if price.say:
        return price.say.rstrip(". ")
    conditions, number = factors(price.of.node)
    move, situation = _conditions_wording(conditions)
    text = move.removeprefix(f"{_GENERAL_VERB} that ")
    if number is not None:
        unit = _unit_of(number)
        text = f"each {unit}" if move == _GENERAL_VERB else f"{text}, for each {unit}"
    return capital(f"{text}, if {situation}" if situation else text)


def _unit_of(number: Node) -> str:
    """Returns what follows "each" in a price for a number: "site skipped", or "1 of ..." if it has no such words."""
    if not isinstance(number, Quantity):
        return f'1 of "{expression_of([], number).text}"'
    return number.term.per or f"1 of {number.name.replace('_', ' ')}"
