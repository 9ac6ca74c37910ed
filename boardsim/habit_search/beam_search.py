"""A beam search for the lines that look best on a sample of decisions.

What a line would change is known for each decision, once its moves are. So the search is over the moves, and one
product of matrices then tries every situation.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol
from zlib import crc32

import numpy as np
from joblib import Parallel, delayed
from scipy.sparse import csr_array

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.lines import MOST_CONDITIONS, Condition, Conditions, Line, conditions_on

BEAM, MOST_FINALISTS = 6, 300
WORTH_THREADS = 5000  # decisions, from which NumPy's work outweighs Python's
PLAIN, COUNTING = 0.93, 0.7  # what a condition multiplies a line's worth by, as it is a burden to remember


class Credits(NamedTuple):
    """Amounts to be added up, each for one decision and in one of an aim's accounts."""

    decisions: np.ndarray
    accounts: np.ndarray
    amounts: np.ndarray

    def where(self, kept: np.ndarray) -> "Credits":
        return Credits(*(each[kept] for each in self))


class Objective(Protocol):
    """Says what makes a line good. It adds amounts into a few accounts, and turns their sums into worths."""

    points: Sequence[float]
    accounts: int

    def credits(self, decisions: np.ndarray, matching: np.ndarray) -> Credits:
        """Returns the amounts for these decisions, given the set of each one's moves that match."""

    def worths(self, sums: np.ndarray) -> np.ndarray:
        """Returns a row for each of `points`, from a row for each account. The columns are situations."""


class Proposal(NamedTuple):
    worth: float
    line: Line


class BeamSearch:
    def __init__(self, decisions: Decisions, most_conditions: int = MOST_CONDITIONS) -> None:
        self.decisions, self._most_conditions = decisions, most_conditions
        self._situations = [
            each for term in decisions.view_terms for each in conditions_on(term, decisions.values(term))
        ]
        self._burdens = np.array([1.0, *(plainness([each]) for each in self._situations)])
        holding = [decisions.all_moves, *map(decisions.holds, self._situations)]
        self._in_situation = np.ascontiguousarray((np.array(holding) > 0).T, np.float32)
        qualities = [each for term in decisions.move_terms for each in conditions_on(term, decisions.values(term))]
        self._qualities = {each: decisions.holds(each) for each in qualities}
        self._kinds = [each for each in qualities if is_kind(each.quantity)]

    def proposals(self, objective: Objective) -> list[Proposal]:
        """Returns the lines that look good, the best first."""
        found: list[Proposal] = []
        beam: list[Conditions] = [()]
        seen: set[int] = set()
        for size in range(1, MOST_CONDITIONS + 1):
            level = self._weighed([each for start in beam for each in self._extensions(start, seen)], objective)
            found += level.values()
            beam = sorted(level, key=lambda do: -level[do].worth)[:BEAM]
            if size == 1:  # a kind of move may be worth nothing as a whole, and much in part
                beam += [(each,) for each in self._kinds if (each,) not in beam]
        return _best(found)

    def rewrites(self, line: Line, objective: Objective) -> list[Proposal]:
        """Lines that differ from this one in at most one condition on the move."""
        do, seen = tuple(each for each in line.conditions if each.quantity.of_move), set[int]()
        starts = [do[:index] + do[index + 1 :] for index in range(len(do))]
        if len(do) < MOST_CONDITIONS:
            starts.append(do)
        return _best(
            [*self._weighed([each for start in starts for each in self._extensions(start, seen)], objective).values()]
        )

    def is_clear(self, conditions: Conditions) -> bool:
        """Says whether any upper limit is on one kind of move. Nobody takes a draw for a card "numbered at most 2"."""
        do = [each for each in conditions if each.quantity.of_move]
        if all(each.sign != "<=" for each in do) or any(is_kind(each.quantity) for each in do):
            return True
        matching = self.decisions.matches(do)
        return sum((self._qualities[each] & matching).any() for each in self._kinds) <= 1

    def plainer(self, line: Line) -> Line:
        """Drops any condition that every move of the line's kind meets."""
        kinds = [each for each in line.conditions if is_kind(each.quantity)]
        of_kind = self.decisions.matches(kinds)

        def is_idle(each: Condition) -> bool:
            return bool(kinds) and each not in kinds and np.array_equal(self.decisions.matches([*kinds, each]), of_kind)

        needed = (each for each in line.conditions if not (each.quantity.of_move and is_idle(each)))
        return line._replace(conditions=tuple(needed))

    def _extensions(self, start: Conditions, seen: set[int]) -> Iterator[tuple[Conditions, np.ndarray]]:
        """Gives each way to add one condition, with the moves that it sets apart at each decision."""
        so_far = self.decisions.matches(start)
        for quality, holds in self._qualities.items():
            do, matching = (*start, quality), so_far & holds
            matching *= matching != self.decisions.all_moves
            if (key := crc32(matching)) not in seen and matching.any() and self.is_clear(do):
                seen.add(key)
                yield do, matching

    def _weighed(
        self, candidates: list[tuple[Conditions, np.ndarray]], objective: Objective
    ) -> dict[Conditions, Proposal]:
        def weigh(do: Conditions, matching: np.ndarray) -> tuple[Conditions, Proposal]:
            rows = np.flatnonzero(matching)
            return do, self._best_situation(do, objective, objective.credits(rows, matching[rows]))

        threads = (self.decisions.jobs or -1) if len(self.decisions) >= WORTH_THREADS else 1
        return dict(Parallel(threads, backend="threading")(delayed(weigh)(*each) for each in candidates))

    def _best_situation(self, conditions: Conditions, objective: Objective, credits: Credits) -> Proposal:
        while True:
            if len(conditions) < self._most_conditions:
                places, shape = (credits.accounts, credits.decisions), (objective.accounts, len(self.decisions))
                sums = csr_array((credits.amounts, places), shape) @ self._in_situation
            else:
                sums = np.bincount(credits.accounts, credits.amounts, objective.accounts)[:, None]
            worths = objective.worths(sums) * plainness(conditions) * self._burdens[: sums.shape[1]]
            row, column = np.unravel_index(worths.argmax(), worths.shape)
            if column == 0:
                return Proposal(float(worths[row, 0]), Line(conditions, objective.points[row]))
            conditions = (*conditions, self._situations[column - 1])
            credits = credits.where(self._in_situation[credits.decisions, column] > 0)


def _best(proposals: list[Proposal]) -> list[Proposal]:
    return sorted((each for each in proposals if each.worth > 0), key=lambda each: -each.worth)[:MOST_FINALISTS]


def plainness(conditions: Sequence[Condition]) -> float:
    """Returns the factor by which conditions lower a line's worth, as a burden to remember.

    Naming the kind of move is free.
    """
    burdens = [COUNTING if each.quantity.term.counting else PLAIN for each in conditions if not is_kind(each.quantity)]
    return float(np.prod(burdens))


def is_kind(quantity: Quantity) -> bool:
    """Says whether a term is the kind of move, with a verb for each of its values."""
    return not isinstance(quantity.term.say, str)
