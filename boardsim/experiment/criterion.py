"""A criterion is what a search goes by: the aim, perhaps steadied by the final lead."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.experiment.totals import LEAD, MERIT, Totals

LEAD_WEIGHT = 2 / 3  # in a steadied criterion. The rest is the win's, for games in which a lead is not what wins.


class Criterion(NamedTuple):
    measure: str = MERIT
    steadied: bool = False
    """The final lead is mixed into the win, which takes fewer games to tell candidates apart. It is never reported."""

    @property
    def measures(self) -> tuple[str, ...]:
        """What a task must count for it."""
        return (self.measure, LEAD) if self.steadied else (self.measure,)

    def weights(self, totals: Totals) -> np.ndarray:
        """Returns a row for each line-up, which gives its first entrant's merit in the aim's units. More is better."""
        own, *lead = (
            np.array([totals.weights(name, each) for each in range(len(totals.infos))]) for name in self.measures
        )
        if not (lead and totals.aim.is_win):
            return own / totals.aim.unit
        rate = exchange_rate([(totals, own - own.mean(axis=0), lead[0] - lead[0].mean(axis=0))])
        return (1 - LEAD_WEIGHT) * own + LEAD_WEIGHT * rate * lead[0]

    def best(self, played: Sequence[Totals]) -> int:
        """Returns the index of the task whose first line-up did best, for a grid whose every point is shown."""
        return int(np.argmax([self.weights(each)[0] @ each.moments.sums / each.deals for each in played]))


PLAIN, STEADIED = Criterion(), Criterion(steadied=True)


def exchange_rate(samples: Sequence[tuple[Totals, np.ndarray, np.ndarray]]) -> float:
    """Returns what a point of lead is worth: a measure's pooled slope on the lead. Both are rows of weights."""
    together = spread = 0.0
    for totals, measure, lead in samples:
        count, covariance = len(lead), totals.moments.covariance_of_sums(np.concatenate([measure, lead]))
        together += np.trace(covariance[:count, count:])
        spread += np.trace(covariance[count:, count:])
    return max(float(together / spread), 0.0) if spread > 1e-9 else 0.0
