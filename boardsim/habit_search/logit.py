"""A conditional logit: a model of choices in which a move's chance grows with a weighted sum of its features.

A *table* has a row for each move, and a column for each feature, such as "sites skipped". A move's score is its row
times the weights, and the chances within a decision are the softmax of the scores. The weights become a card's prices.

Two quantities of the log-likelihood recur. Its *slope* for a column says which way that weight should move, and the
*information*, its curvature, says how firmly the data fix the weights. Fitting one more column gains in proportion to
its slope squared over its information (Rao's score statistic), so columns can be ranked without fitting each.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

# The strength of the pull of each weight towards 0. Chosen; raising it shrinks the weights of rare features.
RIDGE = 1.0
# The most steps of Newton's method in a fit. Chosen; raising it matters only to a fit that has not settled by then.
MOST_NEWTON_STEPS = 12
# A fit ends when slope times step, which is twice the gain that it expects, is less. Chosen; raising it ends sooner.
SETTLED_GAIN = 1.0
# The share of its own information that sets a floor to what a new column must have beside the others. One that nearly
# repeats them would take a huge weight. Chosen; raising it refuses more columns that overlap.
LEAST_NEW_SHARE = 0.03
# The decimals that weights and gains are rounded to, so that errors of rounding break no tie. Chosen; raising it lets
# more of those errors through.
DECIMALS = 6
_TINY_CHANCE = 1e-300  # is added to a chance, so that one of 0 has a logarithm


class Logit:
    """Fits `weights` for some `columns`, so that the model chooses as some judges do on average.

    Every array has a row for each move, and `decision` numbers the decision that it belongs to. Each judge chooses by
    the softmax of its row of `judges_scores`.
    """

    weights: np.ndarray

    def __init__(
        self, decision: np.ndarray, judges_scores: Sequence[np.ndarray], columns: Sequence[np.ndarray]
    ) -> None:
        move_count = len(decision)
        self._decision = decision
        self._starts = np.flatnonzero(np.diff(decision, prepend=-1))  # the row of each decision's first move
        # A product with this matrix adds up the rows of each decision.
        self._sum_by_decision = sparse.csr_array((np.ones(move_count), (decision, np.arange(move_count))))
        self._judges_chances = np.mean([self._softmax(scores) for scores in judges_scores], axis=0)
        no_columns = np.zeros((move_count, 0))  # gives the table its height even if `columns` is empty
        self._table = sparse.csc_array(np.column_stack([no_columns, *columns]))
        self._fit(np.zeros(len(columns)))

    def add_best(
        self, candidates: sparse.csc_array, factors: np.ndarray, count: int, is_wanted: Callable[[list[int]], bool]
    ) -> list[int]:
        """Adds up to `count` columns of `candidates` to the model, fits it again, and returns their indexes.

        It takes the column whose gain times its factor is highest, then the best beside that, and so on. `is_wanted` is
        asked about the indexes so far, with the next one last.
        """
        old_count = len(self.weights)
        all_columns = sparse.hstack([self._table, candidates], format="csc")
        information = self._information(all_columns)
        slopes = all_columns.T @ self._residuals()
        least_information = 2 * (LEAST_NEW_SHARE * information.diagonal()[old_count:] + RIDGE)
        for column in range(old_count):
            information, slopes = _allow_for(column, information, slopes)

        chosen: list[int] = []
        while len(chosen) < count:
            new_information = information.diagonal()[old_count:]
            divisors = np.where(new_information > least_information, new_information, np.inf)  # infinity gives no gain
            gains = (factors * slopes[old_count:] ** 2 / divisors).round(DECIMALS)
            best_first = np.argsort(-gains, kind="stable").tolist()
            best = next((index for index in best_first if gains[index] > 0 and is_wanted([*chosen, index])), None)
            if best is None:
                break
            chosen.append(best)
            information, slopes = _allow_for(old_count + best, information, slopes)

        self._table = sparse.hstack([self._table, candidates[:, chosen]], format="csc")
        self._fit(np.concatenate([self.weights, np.zeros(len(chosen))]))
        return chosen

    def drop_least(self, first: int) -> int:
        """Drops the column that matters least among those from index `first` on, fits again, and returns its index.

        A column matters by its weight squared over that weight's variance (Wald's statistic).
        """
        variances = np.linalg.inv(self._information(self._table)).diagonal()
        importance = self.weights**2 / variances
        least = first + int(importance[first:].round(DECIMALS).argmin())
        self._table = self._table[:, np.delete(np.arange(len(self.weights)), least)]
        self._fit(np.delete(self.weights, least))
        return least

    def gains_in_situations(self, table: sparse.csc_array, situations: np.ndarray) -> np.ndarray:
        """Estimates the gain from adding each column of a table times each column of `situations`, as a matrix.

        `situations` has a row for each decision. The estimate ignores any overlap with the model's own columns.
        """
        slopes = self._sum_by_decision @ _scale_rows(table, self._residuals())
        means = self._sum_by_decision @ _scale_rows(table, self._chances)
        mean_squares = self._sum_by_decision @ _scale_rows(table * table, self._chances)
        variances = mean_squares - means * means  # of each column, within each decision
        return (slopes.T @ situations) ** 2 / (variances.T @ situations**2 + RIDGE)

    def gains_of_products(self, table: sparse.csc_array) -> np.ndarray:
        """Estimates the gain from adding the product of each two columns of a table, as a matrix.

        The estimate is rough: it takes a product's mean square for its variance, and ignores the model's own columns.
        """
        slopes = table.T @ _scale_rows(table, self._residuals())
        squares = table * table
        mean_squares = squares.T @ _scale_rows(squares, self._chances)
        return slopes.toarray() ** 2 / (mean_squares.toarray() + RIDGE)

    def _fit(self, weights: np.ndarray) -> None:
        """Fits `self.weights` by Newton's method from these, halving a step for as long as it makes the fit worse."""
        misfit = self._try_weights(weights)
        for _ in range(MOST_NEWTON_STEPS):
            slopes = self._table.T @ self._residuals() - RIDGE * weights
            step = np.linalg.solve(self._information(self._table), slopes)
            if slopes @ step < SETTLED_GAIN:
                break
            new_misfit = self._try_weights(weights + step)
            while new_misfit > misfit:
                step /= 2
                new_misfit = self._try_weights(weights + step)
            weights = weights + step
            misfit = new_misfit
        self.weights = weights.round(DECIMALS)

    def _try_weights(self, weights: np.ndarray) -> float:
        """Sets the model's chances by some weights, and returns their misfit: the ridge less the log-likelihood."""
        self._chances = self._softmax(self._table @ weights)
        log_likelihood = self._judges_chances @ np.log(self._chances + _TINY_CHANCE)
        return float(RIDGE * weights @ weights / 2 - log_likelihood)

    def _residuals(self) -> np.ndarray:
        """Returns how much likelier the judges are to choose each move than the model is."""
        return self._judges_chances - self._chances

    def _information(self, table: sparse.csc_array) -> np.ndarray:
        """Returns the information of a table's columns: their summed covariance within decisions, plus the ridge."""
        weighted = _scale_rows(table, self._chances)
        means = self._sum_by_decision @ weighted
        return (table.T @ weighted - means.T @ means).toarray() + RIDGE * np.eye(table.shape[1])

    def _softmax(self, scores: np.ndarray) -> np.ndarray:
        """Turns the moves' scores into chances that add up to 1 in each decision."""
        best_scores = np.maximum.reduceat(scores, self._starts)  # are taken off, so that nothing overflows
        odds = np.exp(scores - best_scores[self._decision])
        return odds / (self._sum_by_decision @ odds)[self._decision]


def _scale_rows(table: sparse.csc_array, factors: np.ndarray) -> sparse.csc_array:
    """Multiplies each row of a table by its factor."""
    return table * factors[:, np.newaxis]


def _allow_for(column: int, information: np.ndarray, slopes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the information and the slopes that all columns have left once one of them is in the model.

    This is one step of Gaussian elimination. It takes from each column the part that this one explains.
    """
    shares = information[column] / information[column, column]
    return information - np.outer(shares, information[column]), slopes - shares * slopes[column]
