"""Estimates what every short rule would gain, all from the same games, by a randomized trial.

At some of the player's opportunities a coin decides whether it follows the habit. The gap in the result between heads
and tails, where a rule would change the move, is about what that rule gains. So every game tells something about every
rule, and the estimates also say how much a rule that was not picked could still be worth.
"""

import numpy as np

from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.habit_answer.rules import HabitStrength, Rule, Table, price_term
from boardsim.analysis.questions.question import Choice
from boardsim.experiment.criterion import LEAD_WEIGHT
from boardsim.experiment.experiment import Experiment
from boardsim.habit_search.rule_fitting import RuleGrid
from boardsim.players.recorder import DecisionRecorder

TOSSES_IN_A_GAME = 6  # with more, the player would no longer be much like itself
TOSSES_AT_ONCE = 40_000
ROWS_FOR_A_TERM = 50  # from which the terms are used to explain some of the luck


class CoinTosses:
    """`seen` are the player's opportunities as it plays without a coin."""

    def __init__(self, table: Table, choice: Choice, seen: Opportunities, steps: list[HabitStrength]) -> None:
        game, habit = table.setting.game, choice.habit
        self._table, self._choice, self._steps = table, choice, steps
        self._grid = RuleGrid(seen.values, choice.situations)
        self._share = min(TOSSES_IN_A_GAME * seen.games / len(seen), 1.0)
        self._deals_at_once = table.setting.deals(int(TOSSES_AT_ONCE * seen.games / len(seen) / self._share) + 1)
        terms = list(dict.fromkeys(filter(None, [*choice.situations, price_term(game)])))
        recorder = DecisionRecorder(table.base, terms, habit=habit, share=self._share, tosses=True)
        self._match = table.setting.match(recorder, table.field)
        self._sums, self._squares = np.zeros((2, len(steps), *self._grid.sizes.shape))
        self.games = 0

    def play(self, experiment: Experiment, deals: int) -> None:
        for start in range(0, deals, self._deals_at_once):
            tossed = Opportunities(experiment, self._match, min(deals - start, self._deals_at_once))
            self.games += tossed.games
            if len(tossed):
                gains = np.where(tossed.tosses, 2, -2) * _surprises(tossed)
                amounts = gains * [each.changes(self._table.setting.game, tossed) for each in self._steps]
                self._sums += self._grid.sums(tossed.values, amounts)
                self._squares += self._grid.sums(tossed.values, amounts**2)

    def best(self, errors: float, size: int) -> list[tuple[float, float, Rule]]:
        """Returns each step's best rule of `size` conditions, by its gain plus so many standard errors.

        Each comes after that sum and its standard error.
        """
        gains, spreads = (each / self._share / self.games for each in (self._sums, np.sqrt(self._squares)))
        worths = np.where((self._grid.sizes == size) & (spreads > 0), gains + errors * spreads, -np.inf)
        cells = worths.reshape(len(self._steps), -1).argmax(axis=1)
        found = [
            (float(worth.flat[cell]), float(spread.flat[cell]), Rule(self._choice, step, self._grid.rule(cell)))
            for step, cell, worth, spread in zip(self._steps, cells, worths, spreads, strict=True)
        ]
        return sorted((each for each in found if np.isfinite(each[0])), key=lambda each: -each[0])


def _surprises(tossed: Opportunities) -> np.ndarray:
    """Returns how much better than could be expected each toss's game ended, in wins that are steadied by the lead."""
    wins, leads = (each - each.mean() for each in (tossed.wins.astype(float), tossed.leads))
    slope = max(wins @ leads / (leads @ leads or 1.0), 0.0)
    results = (1 - LEAD_WEIGHT) * wins + LEAD_WEIGHT * slope * leads if slope else wins
    if len(tossed) < ROWS_FOR_A_TERM * len(tossed.values):
        return results
    known = np.nan_to_num(np.column_stack([np.ones(len(tossed)), *tossed.values.values()]), posinf=0, neginf=0)
    return results - known @ np.linalg.lstsq(known, results, rcond=None)[0]
