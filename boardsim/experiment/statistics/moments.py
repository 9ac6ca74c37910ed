"""Running totals of an array with a row for each deal."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np


class Sample(NamedTuple):
    """One quantity over independent deals. `spread` is the sum of its squared deviations from the mean."""

    deals: int
    mean: float
    spread: float


@dataclass(frozen=True)
class Moments:
    """Holds an array's column sums and sums of products, which give an interval for any weighted sum of its columns.

    Whole numbers add up exactly in floats, so totals of them do not depend on how the deals were batched.
    """

    deals: int
    sums: np.ndarray
    products: np.ndarray

    @classmethod
    def of(cls, by_deal: np.ndarray) -> Self:
        by_deal = np.asarray(by_deal, float)
        return cls(len(by_deal), by_deal.sum(axis=0), np.einsum("ij,ik->jk", by_deal, by_deal))

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.deals + other.deals, self.sums + other.sums, self.products + other.products)

    def sample(self, weights: np.ndarray) -> Sample:
        total = float(weights @ self.sums)
        spread = float(weights @ self.products @ weights) - total**2 / self.deals
        return Sample(self.deals, total / self.deals, max(spread, 0.0))

    def covariance_of_sums(self, weights: np.ndarray) -> np.ndarray:
        """Returns the covariance between the totals that the rows of `weights` give."""
        totals = weights @ self.sums
        return weights @ self.products @ weights.T - np.outer(totals, totals) / self.deals
