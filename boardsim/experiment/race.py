"""Picks the best of several candidates by successive halving, on common random numbers.

Picking flatters the winner, so no figure from a race is shown. `confirm` measures it again.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.experiment.criterion import STEADIED, Criterion
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.tasks import Task

Candidate = TypeVar("Candidate")


class Heat:
    """Plays some line-ups on the same new deals, as soon as it is made.

    `merits` says for each line-up how well its first entrant did, by the criterion.
    """

    def __init__(
        self, experiment: Experiment, lineups: Sequence[Match], deals: int, criterion: Criterion = STEADIED
    ) -> None:
        task = Task(lineups, experiment.deals("search", deals), arguments=(criterion.measures,))
        (self.totals,) = experiment.play([task], "Searching")
        self._moments = self.totals.moments
        self._weights = criterion.weights(self.totals)
        self.merits: np.ndarray = (self._weights @ self._moments.sums / deals).round(12)

    def best(self, among: int | None = None) -> int:
        """Returns the index of the best line-up, or of the best `among` the first so many."""
        return int(self.merits[:among].argmax())

    def ahead(self, one: int, other: int) -> tuple[float, float]:
        """Returns how far one line-up is ahead of another, and the standard error of that."""
        sample = self._moments.sample(self._weights[one] - self._weights[other])
        return round(sample.mean, 12), math.sqrt(sample.spread) / sample.deals

    def errors_ahead(self, one: int, other: int) -> float:
        gain, error = self.ahead(one, other)
        return gain / max(error, 1e-12)

    def variance(self) -> float:
        """Returns the variance of one line-up's merit, apart from the luck that they all share."""
        count = len(self._weights)
        apart = self._weights - self._weights.mean(axis=0)
        return float(np.trace(self._moments.covariance_of_sums(apart))) / (count - 1) / self._moments.deals**2


class Round(NamedTuple):
    deals: int
    survivors: int


def race(
    experiment: Experiment,
    candidates: Sequence[Candidate],
    lineup: Callable[[Candidate], Match],
    rounds: Iterable[Round],
    *,
    criterion: Criterion = STEADIED,
    beside: Sequence[Match] = (),
    worth: Callable[[Sequence[Candidate], Heat], Sequence[float]] | None = None,
) -> list[Candidate]:
    """Returns the survivors of the last round, the best first. Each round has new deals, so no luck is carried on.

    Candidates go by their merits, or by what `worth` makes of a heat. The line-ups `beside` play last in every heat.
    """
    alive = list(candidates)
    for deals, survivors in rounds:
        lineups = [lineup(candidate) for candidate in alive]
        heat = Heat(experiment, [*lineups, *beside], deals, criterion)
        worths = np.array(worth(alive, heat) if worth else heat.merits[: len(alive)])
        alive = [alive[index] for index in np.argsort(-worths, kind="stable")[:survivors]]
    return alive
