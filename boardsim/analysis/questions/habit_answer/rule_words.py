"""Puts advice into a player's words. They must say all that its strategy does, and nothing else."""

from collections.abc import Mapping, Sequence

from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.habit_answer.rules import NOT_AT_ALL, WHENEVER, Rule, RuleSet, price_term, steps_for
from boardsim.analysis.questions.question import Choice
from boardsim.engine.model.game import Game
from boardsim.english import capital, listing, lower
from boardsim.habit_search.conditions import Condition, merged
from boardsim.habits.expressions import threshold
from boardsim.habits.lines import needs_counting
from boardsim.habits.phrases import situations
from boardsim.habits.sentences import order

EVERY_TIME = "do it every time"
_OPENINGS = "When", "While", "With", "On", "At", "In", "If", "Early", "Late"
_CLAUSE_OPENINGS = "unless ", "however "  # a price that begins so is no sentence of its own


def advice_words(game: Game, advice: RuleSet, seen: Mapping[Choice, Opportunities]) -> str:
    """As in "Play a second card. Take at most one extra penalty card for it."."""
    sentences = []
    for place, rule in enumerate(advice):
        words = _rule_words(game, rule, seen[rule.choice])
        sentences.append(f"But {lower(words)}" if place and rule.choice == advice[place - 1].choice else words)
    if any(each.conditions for each in advice) or len(advice) > 1:
        sentences.append("Otherwise play as before.")
    if any(needs_counting(each.habit(game)) for each in advice):
        sentences.append("You must count cards to know when that applies.")
    return " ".join(sentences)


def _rule_words(game: Game, rule: Rule, seen: Opportunities) -> str:
    habit, situation = rule.choice.habit, f", if {when(rule.conditions)}" if rule.conditions else ""
    if rule.step == NOT_AT_ALL:
        return f"{negated(order(habit))}{situation}."
    if rule.step.points < 0:
        return f"{negated(order(habit), 'think twice before you')}{situation}: {price_words(game, rule, seen)}."
    price = price_words(game, rule, seen)
    if price == EVERY_TIME:
        return order(habit) + (f", whenever {when(rule.conditions)}." if rule.conditions else ". Do so every time.")
    is_a_clause = price.startswith(_CLAUSE_OPENINGS)
    ending = f", {price}." if is_a_clause else f". {capital(price)}."
    if not rule.choice.terms and not is_a_clause:  # one of several options, which must not run together
        return f"{order(habit)}, and {price}."
    if not rule.conditions:
        return f"{order(habit)}{ending}"
    if not any(each.quantity.of_move for each in rule.conditions):
        return f"When {when(rule.conditions)}, {lower(order(habit))}{ending}"
    return f"{order(habit)}{situation}{f'. Do so {price}.' if is_a_clause else ending}"


def price_words(game: Game, rule: Rule, seen: Opportunities) -> str:
    step, price = rule.step, price_term(game)
    if step == WHENEVER:
        has_a_price = any(each.points > 0 and each != WHENEVER for each in steps_for(game, seen))
        return "however good your other moves look" if has_a_price else EVERY_TIME
    assert game.price is not None
    if step.limit is None or price is None:
        return game.price.steps[step.points]
    pays_more = seen.taken[seen.values[price] > step.limit].any()
    return game.price.steps[step.limit] + (", unless you would have anyway" if pays_more else "")


def negated(command: str, opening: str = "do not") -> str:
    """An order may begin with its situation: "Early in a round, do not take a penalty"."""
    first, comma, rest = command.partition(", ")
    if comma and first.split()[0] in _OPENINGS:
        return f"{first}, {opening} {rest}"
    return f"{capital(opening)} {lower(command)}"


def when(conditions: Sequence[Condition]) -> str:
    clauses = situations([threshold(*each).node for each in merged(conditions)])
    if len(clauses) < 3:
        return listing(clauses)
    return "all of these hold: " + listing([f"({number}) {each}" for number, each in enumerate(clauses, 1)])


def share_words(share: float) -> str:
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
