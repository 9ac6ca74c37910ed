"""Defines what a search ranks its candidates by: the aim, perhaps mixed with the final lead to cut the noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.experiment.totals import LEAD, MERIT, Totals

# The lead's weight in a steadied criterion. The win keeps the rest, since in some games a lead is not what wins.
LEAD_WEIGHT = 2 / 3


class Criterion(NamedTuple):
    measure: str = MERIT
    steadied: bool = False
    """Whether to mix the final lead into the win. That tells candidates apart in fewer games, but is never reported."""

    @property
    def measures(self) -> tuple[str, ...]:
        """The measures that a task must count for this criterion."""
        return (self.measure, LEAD) if self.steadied else (self.measure,)

    def weights(self, totals: Totals) -> np.ndarray:
        """Returns a row of weights for each line-up, which turns `totals` into the merit of its first entrant.

        A merit is in the aim's units, and more is better.
        """
        own = _weights_by_lineup(totals, self.measure)
        if not (self.steadied and totals.aim.is_win):
            return own / totals.aim.unit
        lead = _weights_by_lineup(totals, LEAD)
        rate = exchange_rate([(totals, own - own.mean(axis=0), lead - lead.mean(axis=0))])
        return (1 - LEAD_WEIGHT) * own + LEAD_WEIGHT * rate * lead

    def best(self, played: Sequence[Totals]) -> int:
        """Returns the index of the task whose first line-up did best, for a grid whose every point is shown."""
        return int(np.argmax([self.weights(totals)[0] @ totals.moments.sums / totals.deals for totals in played]))


PLAIN = Criterion()
STEADIED = Criterion(steadied=True)


def _weights_by_lineup(totals: Totals, measure: str) -> np.ndarray:
    return np.array([totals.weights(measure, lineup) for lineup in range(len(totals.infos))])


def exchange_rate(samples: Sequence[tuple[Totals, np.ndarray, np.ndarray]]) -> float:
    """Returns what a point of lead is worth in another measure: that measure's slope on the lead, over all samples.

    A sample is some totals, their rows of weights for the measure, and their rows of weights for the lead.
    """
    together = spread = 0.0
    for totals, measure, lead in samples:
        count = len(lead)
        covariance = totals.moments.covariance_of_sums(np.concatenate([measure, lead]))
        together += np.trace(covariance[:count, count:])
        spread += np.trace(covariance[count:, count:])
    return max(float(together / spread), 0.0) if spread > 1e-9 else 0.0
