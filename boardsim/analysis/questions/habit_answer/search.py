"""The search for a habit's best price and situations. Nothing that it measures is shown, as picking flatters it."""

from collections.abc import Sequence

import numpy as np

from boardsim.analysis.questions.habit_answer.candidates import AS_USUAL, Candidates, Rule, Step
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.play.match import Match
from boardsim.experiment.race import Heat, Round, race
from boardsim.habit_search.lines import Condition
from boardsim.habits.habit import ALWAYS

MOST_CONDITIONS, MOST_POLISHES = 2, 4
# A condition makes a rule harder to remember, so it has to be ahead by so many standard errors.
CLEARLY, PROBABLY = 2.0, 1.0
RAREST = 0.02  # of the chances, the share that a condition must leave on each side
QUANTILES = (0.2, 0.5, 0.8)
FEWEST_DEALS = 12  # for each candidate
HOPELESS_DEALS = 3  # where the budget has fewer than this for each, a knockout is a lottery, and is not played
# In budgets: each race of prices, each round of a knockout or a polish, and each final.
PRICES, ROUND, FINAL = 1.0, 0.9, 0.8


class Search:
    """`effort` scales its games. Each race has deals of its own, so that no candidate carries its luck forward."""

    def __init__(self, inquiry: Inquiry, candidates: Candidates, effort: float) -> None:
        self._inquiry, self._candidates, self._effort = inquiry, candidates, effort
        self.tried: set[Rule] = set()
        self.merit = 0.0
        """Of the rule that `best` returned, over the yardstick."""

    def best(self, known: Rule | None = None) -> Rule:
        """`known` is the best at another table, which need not prove its conditions anew."""
        plain = self._best_price()
        if known and known.conditions:
            plain = self.pick([plain, *(known._replace(step=step) for step in self._near(known))], PRICES)
        rule = start = plain = self._polish(plain) if plain.conditions else plain
        while len(start.conditions) < MOST_CONDITIONS and (extensions := self._extensions(start)):
            if self._deals(ROUND / len(extensions)) < HOPELESS_DEALS:
                break
            start = self._knock_out(extensions)
            challenger = self._polish(start)
            heat = self._heat([rule, challenger, None], FINAL)
            is_ahead, pays = heat.errors_ahead(1, 0) >= CLEARLY, heat.errors_ahead(1, 2) >= PROBABLY
            if not is_ahead:
                break
            # A harmful habit is least bad where it hardly applies, and there is no pocket to be found in there.
            rule, start = challenger, challenger if pays else start
        heat = self._heat([plain, rule, None], FINAL)
        keeps = rule != plain and heat.errors_ahead(1, 2) >= PROBABLY
        self.merit = heat.merits[int(keeps)] - heat.merits[2]
        return rule if keeps else plain

    def _best_price(self) -> Rule:
        """Of prices that do as well, the mildest. But one that a player can count beats the base's own judgment."""
        steps = sorted(self._candidates.steps, key=lambda step: abs(step.points))
        if any(0 < abs(step.points) < ALWAYS for step in steps) or AS_USUAL not in steps[:-1]:
            return self.pick([*map(Rule, steps)], PRICES)
        return self.pick([self.pick([*map(Rule, steps[1:])], PRICES), Rule(AS_USUAL)], PRICES / 2)

    def pick(self, rules: Sequence[Rule], share: float) -> Rule:
        """The best; but the first, unless that is probably beaten."""
        rules = list(dict.fromkeys(rules))
        if len(rules) == 1:
            return rules[0]
        heat = self._heat(rules, share)
        best = heat.best()
        return rules[best if heat.errors_ahead(best, 0) >= PROBABLY else 0]

    def _deals(self, share: float) -> int:
        candidates = self._candidates
        return self._inquiry.search_deals(
            candidates.setting, candidates.base, candidates.field, share=share * self._effort
        )

    def _lineup(self, rule: Rule | None) -> Match:
        """None is the yardstick."""
        candidates = self._candidates
        self.tried |= {rule} if rule else set()
        return candidates.setting.match(candidates.player(rule) if rule else candidates.without, candidates.field)

    def _heat(self, rules: Sequence[Rule | None], share: float) -> Heat:
        deals = max(self._deals(share / len(rules)), FEWEST_DEALS)
        return Heat(self._inquiry.experiment, [*map(self._lineup, rules)], deals)

    def _knock_out(self, rules: list[Rule]) -> Rule:
        def worth(alive: Sequence[Rule], heat: Heat) -> list[float]:
            """A rule that loses goes by its loss for each opportunity, or else the rarest would win."""
            gains = zip(alive, heat.merits - heat.merits[-1], strict=False)
            return [gain if gain > 0 else gain / self._candidates.share_of(rule) for rule, gain in gains]

        rounds, count = [], len(rules)
        while count > 1:
            rounds.append(Round(max(self._deals(ROUND / (count + 1)), FEWEST_DEALS), count := max(count // 4, 1)))
        return race(self._inquiry.experiment, rules, self._lineup, rounds, beside=[self._lineup(None)], worth=worth)[0]

    def _polish(self, rule: Rule) -> Rule:
        for _ in range(MOST_POLISHES):
            better = self.pick([rule, *self._neighbors(rule)], ROUND / 2)
            if better == rule:
                break
            rule = better
        return rule

    def _extensions(self, rule: Rule) -> list[Rule]:
        """With one more condition. A situation may also call for the habit more often than the base has it."""
        steps = [rule.step]
        if rule.step.points <= AS_USUAL.points and not rule.conditions:
            steps += [each for each in self._candidates.steps if each.points > 0][-1:]
        used = {(each.quantity, each.sign) for each in rule.conditions}
        extensions = []
        for quantity in self._candidates.choice.situations:
            for sign in (">=", "<="):
                if (quantity, sign) not in used:
                    cuts, shares = self._cuts(Condition(quantity, sign, 0), rule.conditions)
                    nearest = {cuts[np.abs(shares - each).argmin()] for each in QUANTILES if cuts}
                    conditions = [Condition(quantity, sign, each) for each in sorted(nearest)]
                    extensions += [Rule(step, (*rule.conditions, each)) for each in conditions for step in steps]
        return extensions

    def _neighbors(self, rule: Rule) -> list[Rule]:
        neighbors = [rule._replace(step=step) for step in self._near(rule)]
        for index, condition in enumerate(rule.conditions):
            before, after = rule.conditions[:index], rule.conditions[index + 1 :]
            cuts, _ = self._cuts(condition, before + after)
            if cuts:
                here = int(np.abs(np.array(cuts) - condition.value).argmin())
                reaches = {0, 1, max(len(cuts) // 12, 2), len(cuts) // 5}
                places = sorted({here + side * reach for reach in reaches for side in (-1, 1)} & {*range(len(cuts))})
                moved = [condition._replace(value=cuts[place]) for place in places]
                neighbors += [Rule(rule.step, (*before, each, *after)) for each in moved]
        return neighbors

    def _near(self, rule: Rule) -> list[Step]:
        steps = self._candidates.steps
        if rule.step not in steps:
            return steps
        here = steps.index(rule.step)
        return steps[max(here - 1, 0) : here + 2]

    def _cuts(self, condition: Condition, others: Sequence[Condition]) -> tuple[list[float], np.ndarray]:
        """The values at which it splits the chances that `others` leave, and the share that each lets through."""
        values = self._candidates.values(condition.quantity)
        for other in others:
            values = np.where(other.holds(self._candidates.values(other.quantity)), values, np.nan)
        values = np.sort(values[np.isfinite(values)])
        if len(values) == 0:
            return [], values
        cuts = np.unique(values)
        if condition.quantity.kind is float:
            cuts = np.unique([float(f"{each:.2g}") for each in np.quantile(values, np.linspace(0, 1, 50))])
        below = np.searchsorted(values, cuts, "left" if condition.sign == ">=" else "right") / len(values)
        shares = 1 - below if condition.sign == ">=" else below
        useful = (shares >= RAREST) & (shares <= 1 - RAREST)
        return cuts[useful].tolist(), shares[useful]
