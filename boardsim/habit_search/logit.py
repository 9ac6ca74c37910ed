"""A conditional logit: a move's chance to be chosen grows with a weighted sum of its columns."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

RIDGE, MOST_STEPS = 1.0, 12
APART = 0.03  # of its own variance, what a column must have that the others lack. Less would take a huge weight.


class Logit:
    """Fits `weights` to the mean of some judges' choices, which go by their `likings`.

    Every array has a row for each move, and `decision` says which belong together.
    """

    def __init__(self, decision: np.ndarray, likings: Sequence[np.ndarray], columns: Sequence[np.ndarray]) -> None:
        moves = len(decision)
        self._decision, self._starts = decision, np.flatnonzero(np.diff(decision, prepend=-1))
        self._by_decision = sparse.csr_array((np.ones(moves), (decision, np.arange(moves))))
        self._chosen = np.mean([self._softmax(each) for each in likings], axis=0)
        self._table = sparse.csc_array(np.column_stack([np.zeros((moves, 0)), *columns]))
        self._fit(np.zeros(len(columns)))

    def add_best(
        self, table: sparse.csc_array, factors: np.ndarray, count: int, is_wanted: Callable[[list[int]], bool]
    ) -> list[int]:
        """Takes on the column of a table that adds most, times its factor, then the best beside that, and so on."""
        known, both = len(self.weights), sparse.hstack([self._table, table], format="csc")
        products, slopes = self._information(both), both.T @ (self._chosen - self._chances)
        floors, chosen = APART * products.diagonal()[known:] + RIDGE, list[int]()

        def take(column: int) -> None:
            nonlocal products, slopes
            shares = products[column] / products[column, column]
            products, slopes = products - np.outer(shares, products[column]), slopes - shares * slopes[column]

        for column in range(known):
            take(column)
        while len(chosen) < count:
            own = products.diagonal()[known:]
            worths = (factors * slopes[known:] ** 2 / np.where(own > 2 * floors, own, np.inf)).round(6)
            best = (each for each in np.argsort(-worths, kind="stable").tolist() if worths[each] > 0)
            if (column := next((each for each in best if is_wanted([*chosen, each])), -1)) < 0:
                break
            chosen.append(column)
            take(known + column)
        self._table = sparse.hstack([self._table, table[:, chosen]], format="csc")
        self._fit(np.concatenate([self.weights, np.zeros(len(chosen))]))
        return chosen

    def drop_least(self, first: int) -> int:
        """Drops the column that is missed least from `first` on, and returns its place."""
        variances = np.linalg.inv(self._information(self._table)).diagonal()
        least = first + int((self.weights**2 / variances)[first:].round(6).argmin())
        self._table = self._table[:, np.delete(np.arange(len(self.weights)), least)]
        self._fit(np.delete(self.weights, least))
        return least

    def lacks_by_decision(self, table: sparse.csc_array, situations: np.ndarray) -> np.ndarray:
        """Returns roughly what each column of a table would add, times each column of values for the decisions."""
        slopes = self._by_decision @ (table * (self._chosen - self._chances)[:, None])
        means, squares = (self._by_decision @ (each * self._chances[:, None]) for each in (table, table * table))
        return (slopes.T @ situations) ** 2 / ((squares - means * means).T @ situations**2 + RIDGE)

    def lacks_of_products(self, table: sparse.csc_array) -> np.ndarray:
        """Returns roughly what the product of each two columns of a table would add."""
        slopes, squares = table.T @ (table * (self._chosen - self._chances)[:, None]), table * table
        return slopes.toarray() ** 2 / ((squares.T @ (squares * self._chances[:, None])).toarray() + RIDGE)

    def _fit(self, weights: np.ndarray) -> None:
        """Newton's method, with a step halved for as long as it overshoots."""
        misfit = self._misfit(weights)
        for _ in range(MOST_STEPS):
            slopes = self._table.T @ (self._chosen - self._chances) - RIDGE * weights
            step = np.linalg.solve(self._information(self._table), slopes)
            if slopes @ step < 1.0:
                break
            while (after := self._misfit(weights + step)) > misfit:
                step /= 2
            weights, misfit = weights + step, after
        self.weights: np.ndarray = weights.round(6)

    def _misfit(self, weights: np.ndarray) -> float:
        self._chances = self._softmax(self._table @ weights)
        return float(RIDGE * weights @ weights / 2 - self._chosen @ np.log(self._chances + 1e-300))

    def _information(self, table: sparse.csc_array) -> np.ndarray:
        weighted = table * self._chances[:, None]
        means = self._by_decision @ weighted
        return (table.T @ weighted - means.T @ means).toarray() + RIDGE * np.eye(table.shape[1])

    def _softmax(self, scores: np.ndarray) -> np.ndarray:
        odds = np.exp(scores - np.maximum.reduceat(scores, self._starts)[self._decision])
        return odds / (self._by_decision @ odds)[self._decision]
