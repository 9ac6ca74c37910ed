"""Estimates what every short rule would gain, all from the same games, by a randomized trial.

At some of the player's opportunities a coin decides whether it follows the habit. The gap in the result between heads
and tails, where a rule would change the move, is about what that rule gains. So every game tells something about every
rule, and the estimates also say how much a rule that was not picked could still be worth.
"""

from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.steps.record import Opportunities
from boardsim.experiment.criterion import LEAD_WEIGHT
from boardsim.experiment.experiment import Experiment
from boardsim.findings.question import Choice
from boardsim.findings.rules import Rule, Strength, Table, price_term
from boardsim.habit_search.rule_fitting import RuleGrid
from boardsim.players.recorder import DecisionRecorder

TOSSES_IN_A_GAME = 6  # with more, the player would no longer be much like itself
TOSSES_AT_ONCE = 40_000
ROWS_FOR_A_TERM = 50  # from which the terms are used to explain some of the luck


class Proposal(NamedTuple):
    """Holds a rule, its estimated gain plus some standard errors, and one such error."""

    bound: float
    error: float
    rule: Rule


class CoinTosses:
    """Proposes rules for one habit. `seen` are the player's opportunities as it plays without a coin."""

    def __init__(self, table: Table, choice: Choice, seen: Opportunities, strengths: list[Strength]) -> None:
        game, habit = table.setting.game, choice.habit
        self._table = table
        self._choice = choice
        self._strengths = strengths
        self._grid = RuleGrid(seen.values, choice.situations)
        self._share = min(TOSSES_IN_A_GAME * seen.games / len(seen), 1.0)
        self._deals_at_once = table.setting.deals(int(TOSSES_AT_ONCE * seen.games / len(seen) / self._share) + 1)
        terms = list(dict.fromkeys(filter(None, [*choice.situations, price_term(game)])))
        recorder = DecisionRecorder(table.base, terms, habit=habit, share=self._share, tosses=True)
        self._match = table.setting.match(recorder, table.field)
        self._sums, self._squares = np.zeros((2, len(strengths), *self._grid.sizes.shape))
        self.games = 0

    def play(self, experiment: Experiment, deals: int) -> None:
        for start in range(0, deals, self._deals_at_once):
            tossed = Opportunities(experiment, self._match, min(deals - start, self._deals_at_once))
            self.games += tossed.games
            if len(tossed):
                gains = np.where(tossed.tosses, 2, -2) * _surprises(tossed)
                amounts = gains * [tossed.changes_by(strength) for strength in self._strengths]
                self._sums += self._grid.sums(tossed.values, amounts)
                self._squares += self._grid.sums(tossed.values, amounts**2)

    def best(self, errors: float, size: int) -> list[Proposal]:
        """Returns each strength's best rule of `size` conditions, by its gain plus so many standard errors."""
        tossed = self._share * self.games
        gains, spreads = self._sums / tossed, np.sqrt(self._squares) / tossed
        bounds = np.where((self._grid.sizes == size) & (spreads > 0), gains + errors * spreads, -np.inf)
        found = []
        for strength, by_rule, spread in zip(self._strengths, bounds, spreads, strict=True):
            cell = int(by_rule.argmax())
            if np.isfinite(by_rule.flat[cell]):
                rule = Rule(self._choice, strength, self._grid.rule(cell))
                found.append(Proposal(float(by_rule.flat[cell]), float(spread.flat[cell]), rule))
        return sorted(found, key=lambda proposal: -proposal.bound)


def _surprises(tossed: Opportunities) -> np.ndarray:
    """Returns how much better than could be expected each toss's game ended, in wins that are steadied by the lead."""
    wins, leads = tossed.wins - tossed.wins.mean(), tossed.leads - tossed.leads.mean()
    slope = max(wins @ leads / (leads @ leads or 1.0), 0.0)
    results = (1 - LEAD_WEIGHT) * wins + LEAD_WEIGHT * slope * leads if slope else wins
    if len(tossed) < ROWS_FOR_A_TERM * len(tossed.values):
        return results
    known = np.nan_to_num(np.column_stack([np.ones(len(tossed)), *tossed.values.values()]), posinf=0, neginf=0)
    return results - known @ np.linalg.lstsq(known, results, rcond=None)[0]
