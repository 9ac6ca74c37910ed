"""Searches for the advice that gains most. Nothing that it measures is shown, as picking flatters it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardsim.analysis.questions.habit_answer.coin_tosses import CoinTosses
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.habit_answer.rules import NOT_AT_ALL, HabitStrength, Rule, RuleSet, Table, steps_for
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Choice
from boardsim.experiment.criterion import PLAIN, STEADIED, Criterion
from boardsim.experiment.race import Heat, Round, race
from boardsim.experiment.statistics.intervals import MARGIN, NOTABLE
from boardsim.habit_search.conditions import next_thresholds
from boardsim.habit_search.rule_fitting import RuleGrid
from boardsim.habits.lines import each_left_out

PROBABLY, CLEARLY, HOPELESSLY = 1.0, 2.0, 3.0  # in standard errors
SETTLING = 3.3  # standard errors in NOTABLE, at which the luckiest of many rules seldom reaches it
FEWEST_DEALS, FEWEST_FOR_CONDITIONS = 2, 60  # for a line-up; and for a whole race, below which it would be a lottery
# In budgets. The coin is tossed for more than one round only while that may yet settle the answer.
TOSSING, TOSSING_ROUNDS, PROPOSALS, POLISH, PRICES, FINAL = 1.5, 4, 0.8, 0.7, 0.6, 1.4
EVERY_STEP, EVERY_OPTION = 4.0, 3.0

BASE = -1  # its place in a heat


class Found(NamedTuple):
    challenger: RuleSet
    contenders: list[RuleSet]
    """What is worth trying at other tables."""
    plainest: list[Rule]
    """For each choice, the best rule that asks for more of it and has no conditions."""
    games_needed: float
    """The `games` that would show whether another rule is worth `NOTABLE`: 0 if none can be, and NaN if not known."""


class RuleSearch:
    """Races advice at one table. `seen` has the base's opportunities for each choice, and `effort` scales the games."""

    def __init__(self, inquiry: Inquiry, table: Table, seen: Mapping[Choice, Opportunities], effort: float) -> None:
        self._inquiry, self._table, self._seen, self._effort = inquiry, table, seen, effort

    def for_habits(self, *, only_more: bool) -> Found:
        """Finds the best rule for one habit, or for the better of two. `only_more` leaves out doing it less."""
        steps = {each: self._steps(each, only_more=only_more) for each in self._seen}
        plain: list[RuleSet] = [(Rule(choice, step),) for choice, own in steps.items() for step in own]
        conditioned, games_needed = list[RuleSet](), math.nan
        if plain and self._deals(PROPOSALS) >= FEWEST_FOR_CONDITIONS:
            conditioned, games_needed = self._conditioned({each: own for each, own in steps.items() if own})
        if not plain:
            return Found((), [], [], 0.0)
        # The lead can favor another price than the win does, so from here on only wins count.
        prices = self.heat(plain, PRICES, PLAIN)
        ranked = sorted(range(len(plain)), key=lambda place: -prices.merits[place])
        plainest = {rule.choice: rule for place in reversed(ranked) for rule in plain[place] if rule.step.points > 0}
        close = [plain[place] for place in ranked[:3] if prices.errors_ahead(ranked[0], place) < HOPELESSLY]
        finalists = [*close, *conditioned[:1]]
        final = self.heat(finalists, FINAL, PLAIN)
        best = final.best(among=len(close))
        if conditioned:  # a condition is a burden to remember, so it must clearly beat any price that pays
            gain, error = final.ahead(len(close), best)
            bar = max(CLEARLY * error, MARGIN) if final.ahead(best, BASE)[0] > 0 else 0.0
            best = len(close) if gain > bar else best
        others = [place for place in range(len(finalists)) if place != best]
        games_needed += self._games_to_rule_out(final, others, FINAL / len(finalists))
        return Found(finalists[best], [*plain, *conditioned], list(plainest.values()), games_needed)

    def for_options(self) -> Found:
        """Finds the best step for each option, and puts together those that clearly gain."""
        rules = [Rule(choice, step) for choice in self._seen for step in self._steps(choice)]
        ranked = self._race([(each,) for each in rules], EVERY_STEP, len(rules))
        best = list({each[0].choice: each for each in reversed(ranked)}.values())
        final = self.heat(best, EVERY_OPTION)
        kept = [place for place in range(len(best)) if final.errors_ahead(place, BASE) >= CLEARLY]
        kept = sorted(kept or [final.best(among=len(best))], key=lambda place: -final.merits[place])
        advice, others = tuple(best[place][0] for place in kept), sorted({*range(len(best))} - {*kept})
        has_enough = self._deals(EVERY_STEP / len(rules)) >= FEWEST_FOR_CONDITIONS
        needed = self._games_to_rule_out(final, others, EVERY_OPTION / len(best)) if has_enough else math.nan
        return Found(advice, [advice], [], needed)

    def heat(self, advices: Sequence[RuleSet], share: float, criterion: Criterion = STEADIED) -> Heat:
        """Plays some advice, and last the base, for a `share` of the budget in all."""
        deals = max(self._deals(share / len(advices)), FEWEST_DEALS)
        return Heat(self._inquiry.experiment, [self._table.lineup(each) for each in (*advices, ())], deals, criterion)

    def polished(self, advice: RuleSet, share: float) -> RuleSet:
        """Tries the next steps and thresholds, and leaving out a rule or a condition. The shorter wins a near tie."""
        near = [tuple(each) for each in each_left_out(advice) if each]
        for place, rule in enumerate(advice):
            near += [(*advice[:place], each, *advice[place + 1 :]) for each in self._neighbors(rule)]
        drafts = [advice, *(each for each in dict.fromkeys(near) if each != advice and _length(each))]
        if len(drafts) == 1:
            return advice
        heat = self.heat(drafts, share)
        best = heat.best(among=len(drafts))
        level = [place for place in range(len(drafts)) if heat.errors_ahead(best, place) < PROBABLY]
        return drafts[min(level, key=lambda place: (_length(drafts[place]), place > 0, -heat.merits[place]))]

    def _steps(self, choice: Choice, *, only_more: bool = False) -> list[HabitStrength]:
        steps = steps_for(self._table.setting.game, self._seen[choice])
        return [each for each in steps if each.points > 0 or not only_more]

    def _deals(self, share: float) -> int:
        return self._inquiry.search_deals(*self._table, share=share * self._effort)

    def _race(self, advices: Sequence[RuleSet], share: float, survivors: int) -> list[RuleSet]:
        if len(advices) < 2:
            return list(advices)
        only_round = Round(max(self._deals(share / len(advices)), FEWEST_DEALS), survivors)
        return race(self._inquiry.experiment, advices, self._table.lineup, [only_round])

    def _conditioned(self, steps: Mapping[Choice, list[HabitStrength]]) -> tuple[list[RuleSet], float]:
        """Returns the best advice that has conditions, the very best first, and the games that the tosses need."""
        trials = [CoinTosses(self._table, each, self._seen[each], own) for each, own in steps.items()]
        for _ in range(TOSSING_ROUNDS):
            for trial in trials:
                trial.play(self._inquiry.experiment, self._deals(TOSSING / len(trials)))
            hopes = [(trial, *each) for trial in trials for size in (0, 1) for each in trial.best(PROBABLY, size)]
            needs = [
                trial.games * (SETTLING * error / NOTABLE) ** 2 for trial, hope, error, _ in hopes if hope >= NOTABLE
            ]
            has_found = any(each[0] > 0 for trial in trials for size in (0, 1) for each in trial.best(-4, size))
            if has_found or not needs:
                break
        proposals = [advice for trial in trials for advice in _proposals(trial)]
        proposals += [(each,) for choice, own in steps.items() for each in self._judged(choice, own)]
        best = self._race(list(dict.fromkeys(proposals)), PROPOSALS, 3)
        best = list(dict.fromkeys([*(self.polished(each, POLISH) for each in best[:1]), *best]))
        return best, max(needs, default=0.0) * len(trials) / (TOSSING * TOSSING_ROUNDS)

    def _judged(self, choice: Choice, steps: list[HabitStrength]) -> list[Rule]:
        """Returns the rules that the strong player's scores favor, at the base's opportunities.

        These can be plans of several turns, which a coin would seldom carry through.
        """
        seen = self._seen[choice]
        if len(seen.margins) == 1:
            return []
        grid, found = RuleGrid(seen.values, choice.terms), []
        for step in steps:
            gains = seen.judged_gains() * step.changes(self._table.setting.game, seen)
            if conditions := grid.best_rule(seen.values, gains, most=2):
                found.append(Rule(choice, step, conditions))
        return found

    def _neighbors(self, rule: Rule) -> list[Rule]:
        steps = [each for each in self._steps(rule.choice) if (each.points > 0) == (rule.step.points > 0)]
        here = steps.index(rule.step)
        near = [rule._replace(step=each) for each in steps[max(here - 1, 0) : here + 2]]
        for place, condition in enumerate(rule.conditions):
            before, after = rule.conditions[:place], rule.conditions[place + 1 :]
            cuts = next_thresholds(condition, self._seen[rule.choice].values[condition.quantity], 1, most_cuts=9)
            near += [rule._replace(conditions=(*before, each, *after)) for each in cuts]
            near.append(rule._replace(conditions=before + after))
        return near

    def _games_to_rule_out(self, heat: Heat, places: Sequence[int], share: float) -> float:
        """Returns the `games` at which these line-ups, which each get a `share` of them, could not hide a gain."""
        errors = [
            error for gain, error in (heat.ahead(each, BASE) for each in places) if gain + 1.65 * error >= NOTABLE
        ]
        played = heat.totals.deals * self._table.setting.teams
        return played * (SETTLING * max(errors, default=0.0) / NOTABLE) ** 2 / share


def _length(advice: RuleSet) -> int:
    return sum(len(each.conditions) for each in advice) + len(advice) - 1


def _proposals(trial: CoinTosses) -> list[RuleSet]:
    """Returns the surest rules, the one with most hope, and a rule for more together with one for less."""
    surest = [rule for *_, rule in trial.best(-PROBABLY, 1)]
    rules = [*surest[:2], *(rule for *_, rule in trial.best(PROBABLY, 1)[:1])]
    rules += [rule for worth, _, rule in trial.best(-3, 2)[:2] if worth > 0]
    gaining = [rule for worth, _, rule in trial.best(-CLEARLY, 1) if worth > 0]
    more = [each for each in gaining if each.step.points > 0]
    less = [each for each in gaining if each.step == NOT_AT_ALL]
    return [*((each,) for each in rules), *zip(more, less, strict=False)]
