"""A beam search for the conditions that gain most on a sample of decisions.

A line has conditions about the move, such as `cost <= 1`, and about the situation, such as `round >= 3`. Those about
the move decide what it gains at each decision. Those about the situation only pick the decisions that count. So the
beam search adds conditions about the move, one at a time, and a product of matrices then tries every situation at once.

A line's *worth* is its total gain times its *plainness*, a factor that falls with each condition to remember.
Throughout, `rows` picks some of the decisions, and `among` has for each of those the set of moves that are in question.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.conditions import (
    MOST_CONDITIONS,
    Condition,
    Conditions,
    conditions_on,
    has_verb,
    is_kind,
    is_verb,
    move_conditions,
)
from boardsim.habit_search.decisions import Decisions

# How many lines of one round are extended in the next. Chosen; raising it widens the search, and slows it.
BEAM_WIDTH = 4
# How many lines of one round are given situations and proposed. Chosen; raising it gives more proposals, more slowly.
FINALISTS = 8
# The most conditions about the move, besides its kind. Chosen; raising it adds a round, and allows longer lines.
MOST_MOVE_CONDITIONS = 2
# How many thresholds a term with many values gets, by default. Chosen; raising it makes them finer, and is slower.
BEAM_CUTS = 9

# The factors of plainness. All three are chosen values: raising one towards 1 lets more such conditions into lines.
CONDITION_FACTOR = 0.9  # for each condition
COUNTING_FACTOR = 0.7  # in place of that, for a condition that only a card counter can follow
NEW_TERM_FACTOR = 0.93  # besides, for each term that the card does not use yet

# Gains are rounded to whole numbers up to this size. float32 then adds them exactly, so the number of threads cannot
# change a result. That holds for sums up to 2**24, or 67,000 decisions; raising it lowers that number.
GAIN_LEVELS = 250

ALWAYS_COLUMN = 0  # of `in_situation`: it stands for no condition on the situation

# Is given a row for each line, with the set of moves that fit it at each decision. Returns its gain at each decision.
GainsOf = Callable[[np.ndarray], np.ndarray]


class Proposal(NamedTuple):
    worth: float
    conditions: Conditions
    line_index: int = 0
    """Which of the lines given to `in_best_situations` it was made from."""


class BeamSearch:
    """Searches among thresholds on `terms`. A term that is not among the `familiar` ones lowers a line's plainness."""

    move_sets: dict[Condition, np.ndarray]
    """For each condition about the move, the set of moves that meet it at each decision."""
    situations: list[Condition]
    """The conditions about the situation."""
    in_situation: np.ndarray
    """A row of 1s and 0s for each decision. After ALWAYS_COLUMN, it says whether each of the `situations` holds."""

    def __init__(
        self,
        decisions: Decisions,
        terms: Sequence[Quantity],
        familiar: Collection[Quantity],
        most_cuts: int = BEAM_CUTS,
    ) -> None:
        self._familiar = familiar
        conditions = []
        for term in terms:
            conditions += conditions_on(term, decisions.values(term), most_cuts)
        self.move_sets = {condition: decisions.moves_meeting(condition) for condition in move_conditions(conditions)}
        self.situations = [condition for condition in conditions if not condition.quantity.of_move]
        columns = [situation.holds(decisions.values(situation.quantity)) for situation in self.situations]
        self.in_situation = np.column_stack([np.ones(len(decisions), bool), *columns]).astype(np.float32)
        self._plainness_by_column = np.array([1.0, *(self.plainness([situation]) for situation in self.situations)])

    def plainness(self, conditions: Sequence[Condition]) -> float:
        """Returns the factor by which conditions lower a line's worth. Naming the kind of move is free."""
        terms = [condition.quantity for condition in conditions if not is_kind(condition.quantity)]
        factors = [COUNTING_FACTOR if quantity.term.counting else CONDITION_FACTOR for quantity in terms]
        new_terms = set(terms) - set(self._familiar)
        return float(np.prod(factors)) * NEW_TERM_FACTOR ** len(new_terms)

    def kinds_among(self, rows: np.ndarray, among: np.ndarray) -> list[Condition]:
        """Returns a condition such as `kind == draw` for each kind of move that occurs among the moves in question."""
        return [
            condition
            for condition, sets in self.move_sets.items()
            if is_kind(condition.quantity) and (sets[rows] & among).any()  # a set has a bit for each move
        ]

    def proposals(
        self, rows: np.ndarray, among: np.ndarray, gains_of: GainsOf, *, names_the_kind: bool = False
    ) -> list[Proposal]:
        """Returns the lines that are worth most at some decisions, the best first.

        Each round adds one condition about the move to each line in the beam. With `names_the_kind`, the first
        condition must give the verb, unless there is only one kind of move.
        """
        kinds = self.kinds_among(rows, among)
        extender = _LineExtender({condition: sets[rows] & among for condition, sets in self.move_sets.items()}, kinds)
        extender.skip(among)  # a line that fits every move, or none, changes nothing
        extender.skip(np.zeros_like(among))
        beam: dict[Conditions, np.ndarray] = {(): among}
        found: list[Proposal] = []
        for round_number in range(MOST_MOVE_CONDITIONS + 1):  # one more, for the kind of move
            picks_the_kind = round_number == 0 and len(kinds) > 1
            longer = extender.extend(beam, only_verbs=picks_the_kind and names_the_kind)
            if not longer:
                break
            best = self.in_best_situations(rows, gains_of(np.array(list(longer.values()))), list(longer))
            found += best
            next_lines = list(dict.fromkeys(move_conditions(proposal.conditions) for proposal in best))[:BEAM_WIDTH]
            if picks_the_kind:  # a kind of move may be worth nothing as a whole, and much in part
                next_lines += [(kind,) for kind in kinds]
            beam = {
                line: longer[line] for line in next_lines if line in longer and _length(line) < MOST_MOVE_CONDITIONS
            }
        return sorted(found, key=lambda proposal: -proposal.worth)

    def in_best_situations(self, rows: np.ndarray, gains: np.ndarray, lines: Sequence[Conditions]) -> list[Proposal]:
        """Limits the best few of some lines to the situations in which each is worth most.

        `gains` has a row for each line, with its gain at each decision. Returns those that gain, the best first.
        """
        in_situation = self.in_situation[rows]
        unit = float(np.abs(gains).max(initial=0.0)) / GAIN_LEVELS or 1.0
        gains = np.rint(gains / unit, dtype=np.float32)
        line_factors = np.array([[unit * self.plainness(line)] for line in lines])
        worths = gains @ in_situation * self._plainness_by_column * line_factors  # by line and by situation
        is_full = [_length(line) >= MOST_CONDITIONS for line in lines]
        worths[is_full, 1:] = 0.0  # those lines have no room for a situation

        finalists = np.argsort(-worths.max(axis=1), kind="stable")[:FINALISTS].tolist()
        found = []
        for index in finalists:
            worth, conditions = self._add_situations(lines[index], gains[index], worths[index], in_situation, unit)
            if worth > 0:
                found.append(Proposal(worth, conditions, index))
        return sorted(found, key=lambda proposal: -proposal.worth)

    def _add_situations(
        self, line: Conditions, gains: np.ndarray, worths: np.ndarray, in_situation: np.ndarray, unit: float
    ) -> tuple[float, Conditions]:
        """Adds the best situation to a line for as long as one raises its worth. Returns that worth, and the line.

        `gains` is its gain at each decision, in `unit`s. `worths` is its worth with each column of `in_situation`.
        """
        while True:
            column = int(worths.argmax())
            if column == ALWAYS_COLUMN or not worths[column] > 0:
                return float(worths[ALWAYS_COLUMN]), line
            line = (*line, self.situations[column - 1])
            gains = gains * in_situation[:, column]
            worths = gains @ in_situation * self._plainness_by_column * unit * self.plainness(line)
            if _length(line) >= MOST_CONDITIONS:
                worths[1:] = 0.0  # it has no room for another


class _LineExtender:
    """Makes lines one condition longer, and never gives two lines that fit just the same moves.

    `move_sets` has, for each condition that it may add, the set of moves that meet it at each decision.
    """

    def __init__(self, move_sets: dict[Condition, np.ndarray], kinds: list[Condition]) -> None:
        self._move_sets = move_sets
        self._kinds = kinds
        self._seen_checksums: set[int] = set()

    def skip(self, sets: np.ndarray) -> None:
        """Rules out every line that fits just these moves."""
        self._seen_checksums.add(crc32(sets.data))

    def extend(self, beam: dict[Conditions, np.ndarray], *, only_verbs: bool) -> dict[Conditions, np.ndarray]:
        """Returns each new line that adds one condition to a line of the beam. Lines come with the moves they fit."""
        additions = [condition for condition in self._move_sets if is_verb(condition.quantity) or not only_verbs]
        longer = {}
        for line, fitting in beam.items():
            for condition in additions:
                if not _may_add(condition, line):
                    continue
                new_line = (*line, condition)
                still_fitting = fitting & self._move_sets[condition]
                checksum = crc32(still_fitting.data)
                if checksum not in self._seen_checksums and self._is_clear(new_line, still_fitting):
                    self._seen_checksums.add(checksum)
                    longer[new_line] = still_fitting
        return longer

    def _is_clear(self, line: Conditions, fitting: np.ndarray) -> bool:
        """Says whether a reader would apply a line to the same moves as the program does.

        An upper limit is clear only within one kind of move: `number <= 2` also fits a draw, which has no number.
        """
        has_upper_limit = any(condition.sign == "<=" for condition in line)
        names_a_kind = any(is_kind(condition.quantity) for condition in line)
        if names_a_kind or not has_upper_limit:
            return True
        fitting_kinds = [kind for kind in self._kinds if (self._move_sets[kind] & fitting).any()]
        return len(fitting_kinds) <= 1


def _length(line: Conditions) -> int:
    """Counts a line's conditions, apart from the kind of move."""
    return len([condition for condition in line if not is_kind(condition.quantity)])


def _may_add(condition: Condition, line: Conditions) -> bool:
    """Says whether a line still makes a sentence with one more condition. It may have one verb, not negated."""
    if not is_verb(condition.quantity):
        return True
    is_negated = condition.sign == "<="
    return not is_negated and not has_verb(line)
