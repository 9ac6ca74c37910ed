"""Candidates on the same deals, judged by a measure that needs fewer games than the win does."""

import math
from collections.abc import Sequence

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.experiment.frames import Columns
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.tasks import Trial
from boardsim.experiment.totals import Totals, shares_of_a_win

LEAD_WEIGHT = 2 / 3  # the rest is the win's, for games in which a lead is not what wins


class Race(Trial):
    """For each line-up it totals only the first entrant's wins and final lead, so that there can be many."""

    def play(self, deals: range) -> tuple[Totals, list[Columns]]:
        keys, columns = [], []
        for index, match in enumerate(self.matches):
            for name, values in _outcomes(match, match.play(deals.start, deals.stop)).items():
                keys.append((index, name, 0))
                columns.append(values.reshape(len(deals), -1).sum(axis=1))
        return Totals(tuple(self.infos), tuple(keys), Moments.of(np.array(columns, float).T)), []

    def digest(self, deals: range) -> str:
        return f"race-{super().digest(deals)}"


def _outcomes(match: Match, games: np.ndarray) -> dict[str, np.ndarray]:
    """Whole numbers for each game, summed over the first entrant's seats."""
    players, outcome = match.players, games["outcome"]
    mine = games["seating"][:, :players] == 0
    scores = outcome["results"]["score"][:, :players] * (-1.0 if match.game.low_score_wins else 1.0)
    ranked = np.sort(scores, axis=1)
    best, runner_up = ranked[:, -1:], ranked[:, -2:-1] if players > 1 else 0.0
    leads = scores - np.where(scores == best, runner_up, best)
    wins = np.rint(outcome["wins"][:, :players] * shares_of_a_win(players))
    return {"win": (wins * mine).sum(axis=1), "lead": (leads * mine).sum(axis=1), "capped": outcome["capped"]}


class Merits:
    """Each line-up's win rate, mixed with its final lead at the rate at which these games turned leads into wins."""

    def __init__(self, totals: Totals) -> None:
        self._moments = totals.moments
        count = len(totals.infos)
        wins, leads = (np.array([totals.weights(name, each) for each in range(count)]) for name in ("win", "lead"))
        changes = np.concatenate([wins - wins.mean(axis=0), leads - leads.mean(axis=0)])
        covariance = self._moments.covariance_of_sums(changes)
        together, spread = np.trace(covariance[:count, count:]), np.trace(covariance[count:, count:])
        slope = max(together / spread, 0.0) if spread > 1e-9 else 0.0
        self._weights = (1 - LEAD_WEIGHT) * wins + LEAD_WEIGHT * slope * leads
        self.means = self._weights @ self._moments.sums / self._moments.deals

    def variance(self) -> float:
        """Of one line-up's mean, apart from the luck that they all share."""
        count, apart = len(self._weights), self._weights - self._weights.mean(axis=0)
        return float(np.trace(self._moments.covariance_of_sums(apart))) / (count - 1) / self._moments.deals**2

    def ranking(self, among: Sequence[int]) -> list[int]:
        return sorted(among, key=lambda index: -round(self.means[index], 12))

    def errors_ahead(self, one: int, other: int) -> float:
        """By how many standard errors one is ahead of another."""
        sample = self._moments.sample(self._weights[one] - self._weights[other])
        if abs(sample.mean) < 1e-12:
            return 0.0
        return (
            sample.mean / math.sqrt(sample.spread) * sample.deals
            if sample.spread
            else math.copysign(math.inf, sample.mean)
        )
