"""A rule, and what a player was seen to do, in a player's words."""

from collections.abc import Sequence

import numpy as np

from boardsim.analysis.questions.habit_answer.candidates import AS_USUAL, WHENEVER, Candidates, Rule, price_term
from boardsim.habit_search.lines import Condition
from boardsim.habits.expressions import threshold
from boardsim.habits.sentences import situations
from boardsim.present.words import listing

# A split of a player's chances is told if each side has this share of them, and the rate doubles or is this far up.
SMALLEST_SIDE, TELLING_GAP, SMALLEST_GAP = 0.15, 0.25, 0.08
FEWEST_OPPORTUNITIES, MOST_TOLD = 100, 2


def how_far(candidates: Candidates, rule: Rule) -> str:
    """As in "take at most one extra penalty card for it, and do it only when the deck has at least 9 cards"."""
    game, when = candidates.setting.game, _say(rule.conditions)
    if rule.step == AS_USUAL:
        price = "do it when it is the best bargain anyway, without going out of your way"
    elif rule.step != WHENEVER:
        assert game.price is not None
        price = game.price.steps[rule.step.points if rule.step.limit is None else rule.step.limit]
    elif game.price and (price_term(game) is None or any(each.limit is not None for each in candidates.steps)):
        price = "do it whatever it costs"
    else:
        return (
            f"do it when {when}, and {'only then' if candidates.against_never else 'else play as usual'}"
            if when
            else "do it every time"
        )
    return f"{price}, but only when {when}" if when else price


def _say(conditions: Sequence[Condition]) -> str:
    return listing(situations([threshold(*each).node for each in conditions]))


def how_often(candidates: Candidates) -> str:
    """As in "on 31% of its chances: 60% when your pile has at least 5 cards, and 8% otherwise"."""
    opportunities = candidates.opportunities
    if opportunities.share in (0, 1):
        return f"on {'all' if opportunities.share else 'none'} of its chances"
    text = f"on {_share(opportunities.share)} of its chances"
    conditions: list[Condition] = []
    inside = np.ones(opportunities.number, bool)
    for _ in range(MOST_TOLD):
        if (split := _telling_split(candidates, inside)) is None:
            break
        conditions = [each for each in conditions if each[:2] != split[:2]] + [split]
        inside &= split.holds(candidates.values(split.quantity))
    if conditions:
        rates = [_share(opportunities.taken[each].mean()) for each in (inside, ~inside)]
        text += f": {rates[0]} when {_say(conditions)}, and {rates[1]} otherwise"
    return text


def _telling_split(candidates: Candidates, inside: np.ndarray) -> Condition | None:
    """The condition that best tells the chances that were taken from the others, if any does that well."""
    taken, splits = candidates.opportunities.taken[inside], []
    for quantity in candidates.choice.situations if len(taken) >= FEWEST_OPPORTUNITIES else ():
        values = candidates.values(quantity)[inside]
        for cut in np.unique(np.quantile(values, np.linspace(0.05, 0.95, 37), method="lower")).tolist():
            for sign in (">=", "<="):
                condition = Condition(quantity, sign, float(f"{cut:.2g}") if quantity.kind is float else cut)
                holds = condition.holds(values)
                if SMALLEST_SIDE <= holds.mean() <= 1 - SMALLEST_SIDE:
                    high, low = taken[holds].mean(), taken[~holds].mean()
                    if high - low >= max(SMALLEST_GAP, min(low, TELLING_GAP)):
                        splits.append(((high - low) ** 2 * holds.var(), condition))
    return max(splits, key=lambda split: split[0])[1] if splits else None


def _share(share: float) -> str:
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
