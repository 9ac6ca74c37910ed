"""Proposes rules for a habit, and races them. Nothing that is measured here is shown, as picking flatters it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps.coin_tosses import CoinTosses
from boardsim.analysis.questions.steps.record import Opportunities
from boardsim.experiment.criterion import PLAIN, STEADIED, Criterion
from boardsim.experiment.race import Heat, Round, race
from boardsim.experiment.statistics.intervals import MARGIN, NOTABLE
from boardsim.findings.question import Choice
from boardsim.findings.rules import NOT_AT_ALL, Rule, RuleSet, Strength, Table
from boardsim.habit_search.conditions import next_thresholds
from boardsim.habit_search.rule_fitting import RuleGrid
from boardsim.habits.lines import each_left_out

# In standard errors:
PROBABLY = 1.0
CLEARLY = 2.0
HOPELESSLY = 3.0
SURELY = 4.0
SETTLING = 3.3  # so many of them in NOTABLE, and the luckiest of many rules seldom reaches it

FEWEST_DEALS = 2  # for a line-up
FEWEST_FOR_CONDITIONS = 60  # deals for a whole race, below which it would be a lottery
TOSSING_ROUNDS = 4  # the most. The coin is tossed for another round only while that may yet settle the answer.

# In budgets:
TOSSING = 1.5
PROPOSALS = 0.8
POLISH = 0.7
PRICES = 0.6
FINAL = 1.4
EVERY_STRENGTH = 4.0
EVERY_OPTION = 3.0

BASE = -1  # its place in a heat


class Found(NamedTuple):
    challenger: RuleSet = ()
    contenders: Sequence[RuleSet] = ()
    """What is worth trying at other tables."""
    games_needed: float = 0.0
    """The `games` that would show whether another rule is worth `NOTABLE`: 0 if none can be, and NaN if not known."""


class RuleSearch:
    """Races advice at one table. `seen` has the base's opportunities for each choice, and `effort` scales the games."""

    def __init__(self, inquiry: Inquiry, table: Table, seen: Mapping[Choice, Opportunities], effort: float) -> None:
        self._inquiry = inquiry
        self._table = table
        self._seen = seen
        self._effort = effort

    def for_habits(self, *, only_more: bool) -> Found:
        """Finds the best rule for one habit, or for the better of two. `only_more` leaves out doing it less."""
        strengths = {}
        for choice, seen in self._seen.items():
            if own := [strength for strength in seen.strengths() if strength.points > 0 or not only_more]:
                strengths[choice] = own
        plain: list[RuleSet] = [(Rule(choice, strength),) for choice, own in strengths.items() for strength in own]
        if not plain:
            return Found()
        conditioned, games_needed = list[RuleSet](), math.nan
        if self._deals(PROPOSALS) >= FEWEST_FOR_CONDITIONS:
            conditioned, games_needed = self._conditioned(strengths)
        winner, to_rule_out_the_rest = self._final(plain, conditioned[:1])
        return Found(winner, [*plain, *conditioned], games_needed + to_rule_out_the_rest)

    def _final(self, plain: list[RuleSet], conditioned: list[RuleSet]) -> tuple[RuleSet, float]:
        """Returns the best advice, and the `games` that would rule out the other finalists.

        The lead can favor another price than the win does, so here only wins count.
        """
        prices = self.heat(plain, PRICES, PLAIN)
        ranked = sorted(range(len(plain)), key=lambda place: -prices.merits[place])
        close = [plain[place] for place in ranked[:3] if prices.errors_ahead(ranked[0], place) < HOPELESSLY]
        finalists = [*close, *conditioned]
        final = self.heat(finalists, FINAL, PLAIN)
        best = final.best(among=len(close))
        if conditioned:  # a condition is a burden to remember, so it must clearly beat any price that pays
            gain, error = final.ahead(len(close), best)
            bar = max(CLEARLY * error, MARGIN) if final.ahead(best, BASE)[0] > 0 else 0.0
            if gain > bar:
                best = len(close)
        others = [place for place in range(len(finalists)) if place != best]
        return finalists[best], self._games_to_rule_out(final, others, FINAL / len(finalists))

    def for_options(self) -> Found:
        """Finds the best strength for each option, and puts together those that clearly gain."""
        rules = [Rule(choice, strength) for choice, seen in self._seen.items() for strength in seen.strengths()]
        ranked = self._race([(rule,) for rule in rules], EVERY_STRENGTH, len(rules))
        best = list({advice[0].choice: advice for advice in reversed(ranked)}.values())
        final = self.heat(best, EVERY_OPTION)
        kept = [place for place in range(len(best)) if final.errors_ahead(place, BASE) >= CLEARLY]
        kept = sorted(kept or [final.best(among=len(best))], key=lambda place: -final.merits[place])
        advice = tuple(best[place][0] for place in kept)
        if self._deals(EVERY_STRENGTH / len(rules)) < FEWEST_FOR_CONDITIONS:
            return Found(advice, [advice], math.nan)
        others = [place for place in range(len(best)) if place not in kept]
        return Found(advice, [advice], self._games_to_rule_out(final, others, EVERY_OPTION / len(best)))

    def heat(self, advices: Sequence[RuleSet], share: float, criterion: Criterion = STEADIED) -> Heat:
        """Plays some advice, and last the base, for a `share` of the budget in all."""
        deals = max(self._deals(share / len(advices)), FEWEST_DEALS)
        lineups = [self._table.lineup(advice) for advice in (*advices, ())]
        return Heat(self._inquiry.experiment, lineups, deals, criterion)

    def polished(self, advice: RuleSet, share: float) -> RuleSet:
        """Tries the next strengths and thresholds, and leaving a part out. The shorter advice wins a near tie."""
        near = [tuple(rules) for rules in each_left_out(advice) if rules]
        for place, rule in enumerate(advice):
            near += [(*advice[:place], other, *advice[place + 1 :]) for other in self._neighbors(rule)]
        drafts = [advice, *(draft for draft in dict.fromkeys(near) if draft != advice and _length(draft))]
        if len(drafts) == 1:
            return advice
        heat = self.heat(drafts, share)
        best = heat.best(among=len(drafts))
        level = [place for place in range(len(drafts)) if heat.errors_ahead(best, place) < PROBABLY]
        return drafts[min(level, key=lambda place: (_length(drafts[place]), place > 0, -heat.merits[place]))]

    def _deals(self, share: float) -> int:
        return self._inquiry.search_deals(*self._table, share=share * self._effort)

    def _race(self, advices: Sequence[RuleSet], share: float, survivors: int) -> list[RuleSet]:
        if len(advices) < 2:
            return list(advices)
        only_round = Round(max(self._deals(share / len(advices)), FEWEST_DEALS), survivors)
        return race(self._inquiry.experiment, advices, self._table.lineup, [only_round])

    def _conditioned(self, strengths: Mapping[Choice, list[Strength]]) -> tuple[list[RuleSet], float]:
        """Returns the best advice that has conditions, the very best first, and the games that the tosses need."""
        trials = [CoinTosses(self._table, choice, self._seen[choice], own) for choice, own in strengths.items()]
        games_needed = self._toss(trials)
        proposals = [advice for trial in trials for advice in _proposals(trial)]
        for choice, own in strengths.items():
            proposals += [(rule,) for rule in self._judged(choice, own)]
        best = self._race(list(dict.fromkeys(proposals)), PROPOSALS, 3)
        if best:
            best.insert(0, self.polished(best[0], POLISH))
        return list(dict.fromkeys(best)), games_needed

    def _toss(self, trials: Sequence[CoinTosses]) -> float:
        """Tosses until a short rule surely gains, or none can gain much. Returns the `games` that the latter needs."""
        for _ in range(TOSSING_ROUNDS):
            needs, has_found = [], False
            for trial in trials:
                trial.play(self._inquiry.experiment, self._deals(TOSSING / len(trials)))
                for size in (0, 1):
                    hopeful = [proposal for proposal in trial.best(PROBABLY, size) if proposal.bound >= NOTABLE]
                    needs += [trial.games * (SETTLING * proposal.error / NOTABLE) ** 2 for proposal in hopeful]
                    has_found |= any(proposal.bound > 0 for proposal in trial.best(-SURELY, size))
            if has_found or not needs:
                break
        return max(needs, default=0.0) * len(trials) / (TOSSING * TOSSING_ROUNDS)

    def _judged(self, choice: Choice, strengths: list[Strength]) -> list[Rule]:
        """Returns the rules that the strong player's scores favor, at the base's opportunities.

        These can be plans of several turns, which a coin would seldom carry through.
        """
        seen = self._seen[choice]
        if len(seen.margins) == 1:
            return []
        grid, found = RuleGrid(seen.values, choice.terms), []
        for strength in strengths:
            if conditions := grid.best_rule(seen.values, seen.judged_gains() * seen.changes_by(strength), most=2):
                found.append(Rule(choice, strength, conditions))
        return found

    def _neighbors(self, rule: Rule) -> list[Rule]:
        seen = self._seen[rule.choice]
        alike = [other for other in seen.strengths() if (other.points > 0) == (rule.strength.points > 0)]
        here = alike.index(rule.strength)
        near = [rule._replace(strength=other) for other in alike[max(here - 1, 0) : here + 2]]
        for place, condition in enumerate(rule.conditions):
            before, after = rule.conditions[:place], rule.conditions[place + 1 :]
            cuts = next_thresholds(condition, seen.values[condition.quantity], 1, most_cuts=9)
            near += [rule._replace(conditions=(*before, cut, *after)) for cut in cuts]
            near.append(rule._replace(conditions=before + after))
        return near

    def _games_to_rule_out(self, heat: Heat, places: Sequence[int], share: float) -> float:
        """Returns the `games` at which these line-ups, which each get a `share` of them, could not hide a gain."""
        leads = [heat.ahead(place, BASE) for place in places]
        errors = [error for gain, error in leads if gain + 1.65 * error >= NOTABLE]
        played = heat.totals.deals * self._table.setting.teams
        return played * (SETTLING * max(errors, default=0.0) / NOTABLE) ** 2 / share


def _length(advice: RuleSet) -> int:
    return sum(len(rule.conditions) for rule in advice) + len(advice) - 1


def _proposals(trial: CoinTosses) -> list[RuleSet]:
    """Returns the surest rules, the one with most hope, and a rule for more together with one for less."""
    single = [*trial.best(-PROBABLY, 1)[:2], *trial.best(PROBABLY, 1)[:1]]
    single += [proposal for proposal in trial.best(-HOPELESSLY, 2)[:2] if proposal.bound > 0]
    gaining = [proposal.rule for proposal in trial.best(-CLEARLY, 1) if proposal.bound > 0]
    more = [rule for rule in gaining if rule.strength.points > 0]
    less = [rule for rule in gaining if rule.strength == NOT_AT_ALL]
    return [*((proposal.rule,) for proposal in single), *zip(more, less, strict=False)]
