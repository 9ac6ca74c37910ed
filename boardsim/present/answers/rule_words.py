"""Puts advice into a player's words. They must say all that its strategy does, and nothing else."""

from collections.abc import Sequence

from boardsim.engine.model.game import Game
from boardsim.english import capital, listing, lower
from boardsim.findings.rules import NOT_AT_ALL, WHENEVER, Rule, RuleSet, price_term
from boardsim.habit_search.conditions import Condition, merged
from boardsim.habits.expressions import threshold
from boardsim.habits.lines import needs_counting
from boardsim.habits.phrases import situations
from boardsim.habits.sentences import order

_OPENINGS = "When ", "While ", "With ", "On ", "At ", "As ", "After ", "In ", "If ", "Early ", "Late "


def advice_words(game: Game, advice: RuleSet, *, is_defined: bool = False) -> str:
    """Words some rules, as in "Play a second card. Do so, but take at most one extra penalty card for it."

    If the habit `is_defined` already, the rules only say when and how far to follow it.
    """
    sentences = []
    for place, rule in enumerate(advice):
        is_known = is_defined or any(earlier.choice == rule.choice for earlier in advice[:place])
        sentences.append(_how(game, rule) if is_known else _with_its_habit(game, rule, is_alone=len(advice) == 1))
    if any(needs_counting(rule.habit(game)) for rule in advice):
        sentences.append("You must count cards to know when that applies.")
    return " ".join(sentences)


def _with_its_habit(game: Game, rule: Rule, *, is_alone: bool) -> str:
    command = order(rule.choice.habit)
    if rule.strength == NOT_AT_ALL:
        return (
            f"{negated(command)}, if {when(rule.conditions)}." if rule.conditions else f"{negated(command, 'never')}."
        )
    if rule.strength.points < 0:
        return f"{negated(command, 'be slower to')}{_if(rule)}: {_price(game, rule)}."
    if is_alone:
        return f"{command}. {_how(game, rule)}"
    if rule.strength == WHENEVER:
        return f"{command}, {f'whenever {when(rule.conditions)}' if rule.conditions else 'every time'}."
    return f"{command}{_if(rule)}, {_price(game, rule)}."


def _how(game: Game, rule: Rule) -> str:
    """Says when and how far to follow a habit that has just been named."""
    situation = f" when {when(rule.conditions)}" if rule.conditions else ""
    if rule.strength == NOT_AT_ALL:
        return f"Do not do so{situation}." if situation else "Never do so."
    if rule.strength == WHENEVER:
        return f"Do so whenever {when(rule.conditions)}." if rule.conditions else "Do so every time."
    price = _price(game, rule)
    if rule.strength.points < 0:
        return f"Be slower to do so{situation}: {price}."
    if rule.strength.limit is None:
        nudge = f"do so {price}" if price.startswith("unless ") else price
        return f"Make it a nudge:{situation}{',' if situation else ''} {nudge}."
    return f"Do so{situation or ' when you can'}, {price}."


def _if(rule: Rule) -> str:
    return f", if {when(rule.conditions)}" if rule.conditions else ""


def _price(game: Game, rule: Rule) -> str:
    """Says how far to go, as a clause that can follow the order and a comma."""
    assert game.price is not None
    strength = rule.strength
    if strength.limit is None or price_term(game) is None:
        return game.price.steps[strength.points]
    words = game.price.steps[strength.limit]
    if not words.startswith("unless "):
        words = f"but {words}"
    return f"{words}, unless you would have anyway" if strength.spares_dearer_moves else words


def label_of(rules: RuleSet, *, by_name: bool = False) -> str:
    """Names what a player who follows some rules does. So "every time" can only ever mean every time."""
    if len(rules) != 1 or rules[0].conditions or rules[0].strength not in (WHENEVER, NOT_AT_ALL):
        return "the best rule that was tried"
    (rule,) = rules
    name = rule.choice.name if by_name and rule.choice.name else "doing it"
    return f"{name} every time" if rule.strength == WHENEVER else f"never {name}"


def negated(command: str, opening: str = "do not") -> str:
    """Puts some words before an order's verb, which may follow its situation: "Early on, do not take a penalty"."""
    if begins_with_a_situation(command):
        situation, _, rest = command.partition(", ")
        return f"{situation}, {opening} {rest}"
    return f"{capital(opening)} {lower(command)}"


def begins_with_a_situation(command: str) -> bool:
    return command.startswith(_OPENINGS) and ", " in command


def when(conditions: Sequence[Condition]) -> str:
    clauses = situations([threshold(*condition).node for condition in merged(conditions)])
    if len(clauses) < 3:
        return listing(clauses)
    return "all of these hold: " + listing([f"({number}) {clause}" for number, clause in enumerate(clauses, 1)])
