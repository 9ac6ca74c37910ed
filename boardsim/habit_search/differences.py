"""Finds the kinds of decision at which an advisor does better than a player, by a judge's scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.habit_search.beam_search import BeamSearch, Credits
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.lines import MOST_CONDITIONS, Line

PLAYER, ADVISOR = 0, 1
LOSS, DIFFERENCES, OPPORTUNITIES = range(3)
DOUBT = 0.1  # the share of a usual loss that any difference counts for, as the judge may be blind to it
OVERLAP = 0.5  # what a decision that is already explained counts against a line, as a share of its loss
SLIGHT = 0.02  # of the first line's worth, the share below which the search stops
TYPICAL = 0.8  # an example's rank by loss among its kind: clear, but no freak


class Difference(NamedTuple):
    line: Line
    per_game: float
    share: float
    """Of the decisions at which some moves fit the line and some do not."""
    example: int


class Differing:
    """Favors a line that fits the advisor's move and not the player's, where that matters, and seldom elsewhere."""

    points: Sequence[float] = (0.0,)
    accounts = 3

    def __init__(self, decisions: Decisions, judge: int) -> None:
        self._decisions, rows = decisions, np.arange(len(decisions))
        self._own, self._advised = (decisions.scores(each).argmax(axis=1) for each in (PLAYER, ADVISOR))
        self.differs = decisions.opinions[rows, self._own, ADVISOR] < 0
        regrets = decisions.regrets(judge)
        self.losses = (regrets[rows, self._own] - regrets[rows, self._advised]) * self.differs
        if self.differs.any():
            self.losses += self.differs * np.float32(DOUBT * np.abs(self.losses[self.differs]).mean() or 1.0)

    def credits(self, decisions: np.ndarray, matching: np.ndarray) -> Credits:
        fits = (matching >> self._advised[decisions] & 1) > (matching >> self._own[decisions] & 1)
        covered = decisions[fits & self.differs[decisions]]
        accounts = np.repeat([LOSS, DIFFERENCES, OPPORTUNITIES], [len(covered), len(covered), len(decisions)])
        amounts = np.concatenate([self.losses[covered], np.ones(len(covered) + len(decisions), np.float32)])
        return Credits(np.concatenate([covered, covered, decisions]), accounts, amounts)

    def worths(self, sums: np.ndarray) -> np.ndarray:
        return (sums[LOSS] * np.sqrt(sums[DIFFERENCES] / np.maximum(sums[OPPORTUNITIES], 1)))[None]

    def covered(self, line: Line) -> tuple[np.ndarray, int]:
        """Returns the decisions at which a line tells the two players apart, and the number of its opportunities."""
        matching = self._decisions.matches(line.conditions)
        rows = np.flatnonzero((matching > 0) & (matching != self._decisions.all_moves))
        credits = self.credits(rows, matching[rows])
        return credits.decisions[credits.accounts == LOSS], len(rows)


def differences(decisions: Decisions, judge: int, most: int) -> list[Difference]:
    """Finds up to `most` kinds of decision, greedily: each is picked for the decisions that those before it leave."""
    objective, found = Differing(decisions, judge), list[Difference]()
    if not objective.differs.any():
        return []
    losses, beam_search, bar = objective.losses.copy(), BeamSearch(decisions, MOST_CONDITIONS + 1), 0.0
    while len(found) < most and (proposals := beam_search.proposals(objective)) and proposals[0].worth > bar:
        worth, line = proposals[0]
        rows, chances = objective.covered(line)
        example = rows[np.argsort(losses[rows], kind="stable")[int(TYPICAL * len(rows))]]
        found.append(Difference(line, decisions.per_game(len(rows)), len(rows) / chances, int(example)))
        objective.losses[rows], bar = -OVERLAP * np.abs(losses[rows]), bar or SLIGHT * worth
    return found
