"""A beam search for the conditions that gain most on a sample of decisions.

What a line would gain is known for each decision, once its moves are. So the search is over the moves, and one
product of matrices then tries every situation.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.conditions import MOST_CONDITIONS, Condition, Conditions, conditions_on, is_kind, is_verb
from boardsim.habit_search.decisions import Decisions

BEAM, FINALISTS, MOST_OF_MOVE = 4, 8, 2
# What a condition multiplies a line's worth by, as it is a burden to remember; and what a term does that is new.
PLAIN, COUNTING, NEW_TERM = 0.9, 0.7, 0.93
LEVELS = 250  # Gains are rounded to so many, whose sums float32 holds exactly. So no thread count changes a result.

GainsOf = Callable[[np.ndarray], np.ndarray]  # from a row of sets of moves for each line, each decision's gain


class Proposal(NamedTuple):
    worth: float
    conditions: Conditions
    row: int = 0
    """Which of the rows of gains it is for."""


class BeamSearch:
    """Tries thresholds on `terms`. Those that are not `familiar` count as a further burden."""

    def __init__(
        self, decisions: Decisions, terms: Sequence[Quantity], familiar: Collection[Quantity], most_cuts: int = 9
    ) -> None:
        self._familiar = familiar
        conditions = [each for term in terms for each in conditions_on(term, decisions.values(term), most_cuts)]
        self.situations = [each for each in conditions if not each.quantity.of_move]
        self.qualities = {each: decisions.holds(each) for each in conditions if each.quantity.of_move}
        holding = [each.holds(decisions.values(each.quantity)) for each in self.situations]
        self.in_situation = np.column_stack([np.ones(len(decisions), bool), *holding]).astype(np.float32)
        """It has a column for each situation, after one for all."""
        self._burdens = np.array([1.0, *(self.plainness([each]) for each in self.situations)])

    def plainness(self, conditions: Sequence[Condition]) -> float:
        """Returns the factor by which conditions lower a line's worth. Naming the kind of move is free."""
        terms = [each.quantity for each in conditions if not is_kind(each.quantity)]
        burdens = [COUNTING if each.term.counting else PLAIN for each in terms]
        return float(np.prod(burdens)) * NEW_TERM ** len({*terms} - {*self._familiar})

    def kinds_among(self, rows: np.ndarray, among: np.ndarray) -> list[Condition]:
        return [each for each, sets in self.qualities.items() if is_kind(each.quantity) and (sets[rows] & among).any()]

    def proposals(
        self, rows: np.ndarray, among: np.ndarray, gains_of: GainsOf, *, names_the_kind: bool = False
    ) -> list[Proposal]:
        """Returns the conditions that gain most at some decisions, the best first.

        `among` has the moves of each that are in question, and `gains_of` is given those that meet the conditions.
        With `names_the_kind`, every proposal says which kind of move it is about, unless there is only one.
        """
        qualities = {each: sets[rows] & among for each, sets in self.qualities.items()}
        kinds = self.kinds_among(rows, among)
        beam: dict[Conditions, np.ndarray] = {(): among}
        found, seen = list[Proposal](), {crc32(among.data), crc32(np.zeros_like(among).data)}
        firsts = [each for each in qualities if is_verb(each.quantity) and each.sign != "<="]
        for size in range(1, MOST_OF_MOVE + 2):
            level: dict[Conditions, np.ndarray] = {}
            for start, so_far in beam.items():
                is_open = not start and names_the_kind and len(kinds) > 1
                for quality in firsts if is_open else (each for each in qualities if _may_follow(each, start)):
                    conditions, matching = (*start, quality), so_far & qualities[quality]
                    if (key := crc32(matching.data)) not in seen and _is_clear(conditions, matching, kinds, qualities):
                        seen.add(key)
                        level[conditions] = matching
            if not level:
                break
            best = self.in_best_situations(rows, gains_of(np.array([*level.values()])), list(level))
            found += best
            starts = [*dict.fromkeys(tuple(one for one in each.conditions if one.quantity.of_move) for each in best)]
            starts = starts[:BEAM]
            if size == 1 and len(kinds) > 1:  # a kind of move may be worth nothing as a whole, and much in part
                starts += [(each,) for each in kinds]
            beam = {each: level[each] for each in starts if each in level and _count(each) < MOST_OF_MOVE}
        return sorted(found, key=lambda each: -each.worth)

    def in_best_situations(self, rows: np.ndarray, gains: np.ndarray, given: Sequence[Conditions]) -> list[Proposal]:
        """Adds to the best few of some lines' conditions the situations in which their rows of `gains` add up best."""
        in_situation, unit = self.in_situation[rows], float(np.abs(gains).max(initial=0.0)) / LEVELS or 1.0
        gains = np.rint(gains / unit, dtype=np.float32)
        worths = gains @ in_situation * self._burdens * np.array([[unit * self.plainness(each)] for each in given])
        worths[[_count(each) >= MOST_CONDITIONS for each in given], 1:] = 0.0
        found = []
        for row in np.argsort(-worths.max(axis=1), kind="stable")[:FINALISTS].tolist():
            conditions, amounts, by_situation = given[row], gains[row], worths[row]
            while (column := int(by_situation.argmax())) and by_situation[column] > 0:
                conditions, amounts = (*conditions, self.situations[column - 1]), amounts * in_situation[:, column]
                by_situation = amounts @ in_situation * self._burdens * unit * self.plainness(conditions)
                by_situation[1:] *= _count(conditions) < MOST_CONDITIONS
            found.append(Proposal(float(by_situation[0]), conditions, row))
        return sorted((each for each in found if each.worth > 0), key=lambda each: -each.worth)


def _count(conditions: Conditions) -> int:
    return sum(not is_kind(each.quantity) for each in conditions)


def _may_follow(condition: Condition, start: Conditions) -> bool:
    """A sentence has one verb, and says what to do."""
    if not is_verb(condition.quantity):
        return True
    return condition.sign != "<=" and not any(is_verb(each.quantity) for each in start)


def _is_clear(
    conditions: Conditions, matching: np.ndarray, kinds: list[Condition], qualities: dict[Condition, np.ndarray]
) -> bool:
    """Says whether any upper limit is on one kind of move. Nobody takes a draw for a card "numbered at most 2"."""
    if all(each.sign != "<=" for each in conditions) or any(is_kind(each.quantity) for each in conditions):
        return True
    return sum((qualities[each] & matching).any() for each in kinds) <= 1
