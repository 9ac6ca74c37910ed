"""Finds lines that say where an advisor does better than a player, by a judge's scores. `explain` prints them.

At each recorded decision where the two choose differently, the player has a *loss*: how much better the judge finds the
advisor's move. A line *covers* a decision if the advisor's move fits it and the player's does not. The search takes the
line that covers most loss, sets that loss to 0, and can then be asked for the next.

A line is of one of two sorts. Most are about the move: "place a card that is free". But if the player has one flaw,
such as playing badly in the last round, the loss is *confined* to a situation, and the line names that instead.

A kind of decision is known by its `kind_index` in the game's list. The index after the last stands for the decisions of
no kind, and None for all decisions.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.conditions import MOST_CONDITIONS, Condition, Conditions, has_verb, move_conditions, nodes_of
from boardsim.habit_search.decisions import FIRST_ADVISOR, LAST_ADVISOR, PLAYER, Decisions
from boardsim.habits.expressions import Node, about_the_move, about_the_situation, expression_of
from boardsim.habits.lines import DecisionKind, Habit

# How many thresholds a term with many values gets: one at each percentile, as a flaw's edge may lie anywhere.
FINE_CUTS = 99

# The next three were set so that the lines cover more of a master's gap. No figures of that are on record.
# Every difference counts for this share of the mean loss besides its own, as the judge may be blind to it. Raising it
# favors frequent differences over costly ones.
LEAST_LOSS_SHARE = 0.05
# A line pays this share of the mean loss where some move fits it, but not the advisor's. Raising it favors lines that
# the advisor nearly always follows.
PASSED_UP_PENALTY = 0.03
# A line pays this share of a decision's loss where only the player's move fits it. Raising it favors one-sided lines.
OTHER_WAY_PENALTY = 0.5

# What it takes for a loss to count as confined to a situation. All are chosen: raising one names fewer situations.
CONFINED_LOSS_SHARE = 0.4  # the situation has at least this share of the loss
CONFINED_DENSITY = 8.0  # the mean loss inside it is at least this many times that outside
CONFINED_OUTSIDE_RATIO = 0.6  # there are at least this many decisions outside it for each inside

# The share from which a part is as good as the whole: a line that reads better may cover only this much of another's
# loss, and a condition that keeps more of the decisions is idle. Chosen; raising it gives more exact, longer lines.
NEARLY_ALL = 0.9
# The share of its loss that a situation must keep when a condition is added. Chosen; raising it adds fewer conditions.
ALL_BUT_A_TRACE = 0.99

# The examples start at this quantile of a line's losses: clear, but no freak. Chosen; raising it gives starker ones.
EXAMPLE_QUANTILE = 0.85
# How many positions a line offers as its example. Chosen; raising it lets `explain` play more out to find a clear one.
EXAMPLES = 4


class _Candidate(NamedTuple):
    """Holds a line that the search is considering, with the loss that it covers."""

    loss: float
    conditions: Conditions
    kind_index: int | None
    is_confined: bool = False


class _Coverage(NamedTuple):
    is_covered: np.ndarray
    """By decision: whether the line tells the advisor's move from the player's."""
    chances: int
    """At how many decisions it could have."""


class Difference(NamedTuple):
    """Describes decisions at which the advisor's move meets some conditions, and the player's does not.

    If no condition is about the move, it stands for every decision in that situation at which the two differ.
    """

    conditions: Conditions
    kind: DecisionKind | None
    is_confined: bool
    """Whether the two hardly differ outside its situation."""
    match: Match
    places: list[list[int]]
    """The game, the seat and the turn of a few examples, in the games of `match`."""

    @property
    def is_a_situation(self) -> bool:
        """Whether it names only a situation, and says nothing about the move."""
        return not move_conditions(self.conditions)

    def overlaps(self, other: "Difference") -> bool:
        """Says whether one of two lines only narrows the other, by further conditions or by other thresholds."""
        if self.kind and other.kind and self.kind != other.kind and (self.is_a_situation or other.is_a_situation):
            return False
        own, others = (
            {(quantity, sign, value if sign == "==" else None) for quantity, sign, value in line.conditions}
            for line in (self, other)
        )
        return own <= others or others <= own

    def habit(self) -> Habit:
        """Returns a habit, without points, that matches the moves which fit both its kind and its conditions."""
        kind_clauses = self.kind.when.clauses if self.kind else ()
        do = [*about_the_move(kind_clauses), *nodes_of(self.conditions, of_move=True)]
        when = [*about_the_situation(kind_clauses), *nodes_of(self.conditions, of_move=False)]
        do = list(dict.fromkeys(do))
        when = list(dict.fromkeys(when))
        if do and when:
            return Habit(expression_of(do), expression_of(when))
        return Habit(expression_of(do or when))


class Frequency(NamedTuple):
    """Says how often a difference occurs."""

    per_game: float
    share: float
    """Its share of the decisions at which it could occur."""


def clauses_of(kinds: Sequence[DecisionKind]) -> list[Node]:
    """Returns the clauses that must be recorded to tell these kinds of decision apart."""
    return [clause for kind in kinds for clause in kind.when.clauses]


class Differences:
    """Searches `decisions` whose first advisor is the one to be explained, and whose last is the judge."""

    def __init__(self, decisions: Decisions, terms: Sequence[Quantity], kinds: Sequence[DecisionKind]) -> None:
        self._decisions = decisions
        self._kinds = kinds
        self._no_kind = len(kinds)  # the index for the decisions of none of the kinds
        self._search = BeamSearch(decisions, terms, familiar=terms, most_cuts=FINE_CUTS)
        own_rows = decisions.best_by(decisions.opinions[:, PLAYER])
        advised_rows = decisions.best_by(decisions.opinions[:, FIRST_ADVISOR])

        # All of these are by decision. The two chosen moves are sets of one move each.
        self._own_move = decisions.bits[own_rows]
        self._advised_move = decisions.bits[advised_rows]
        self._losses = _losses(decisions.regrets(LAST_ADVISOR), own_rows, advised_rows)
        self._moves_by_kind = [decisions.as_sets(decisions.all_hold(kind.when.clauses)) for kind in kinds]
        self._kind_indexes = self._classify_decisions()

    def _classify_decisions(self) -> np.ndarray:
        """Returns for each decision the index of the first kind that both chosen moves fit, or else that of no kind."""
        both_moves = self._own_move | self._advised_move
        fits_both = [(moves & both_moves) == both_moves for moves in self._moves_by_kind]
        fits_both.append(np.ones(len(self._decisions), bool))
        return np.argmax(fits_both, axis=0)

    @property
    def loss(self) -> float:
        """What the player loses in a game by the differences that no line has taken yet, on the judge's scale."""
        return self._decisions.per_game(float(self._losses.sum()))

    @property
    def has_other_kind(self) -> bool:
        """Whether the two differ at a decision of none of the kinds."""
        return bool(self._losses_of_kind(self._no_kind).any())

    def take_best(self, earlier: Sequence[Difference]) -> Difference | None:
        """Returns the line that covers most of the loss that is left, and takes that loss off. None if none covers any.

        Situations are sought only if all `earlier` lines were confined. What a line about the move leaves over may well
        lie in one situation, but that would tell nothing about the player.
        """
        best = self._best_candidate(seeks_situations=all(difference.is_confined for difference in earlier))
        if not best.loss:
            return None
        is_covered = self._coverage(best.conditions, best.kind_index).is_covered
        rows = np.flatnonzero(is_covered & (self._losses > 0))
        rows_by_loss = rows[np.argsort(self._losses[rows], kind="stable")]
        first_example = int(EXAMPLE_QUANTILE * len(rows))
        examples = self._decisions.places[rows_by_loss[first_example : first_example + EXAMPLES]].tolist()
        self._losses[rows] = 0.0
        kind = None if best.kind_index is None or best.kind_index == self._no_kind else self._kinds[best.kind_index]
        return Difference(best.conditions, kind, best.is_confined, self._decisions.match, examples)

    def frequency(self, difference: Difference) -> Frequency:
        """Returns how often a difference occurs in this sample, which need not be the one that it was found in."""
        kind_index = self._kinds.index(difference.kind) if difference.kind else None
        is_covered, chances = self._coverage(difference.conditions, kind_index)
        return Frequency(self._decisions.per_game(int(is_covered.sum())), is_covered.sum() / max(chances, 1))

    # ---- lines about the move

    def _best_candidate(self, *, seeks_situations: bool) -> _Candidate:
        """Returns the best line for any one kind of decision, or a situation across kinds that covers clearly more."""
        kind_indexes = [index for index in range(self._no_kind + 1) if self._losses_of_kind(index).any()]
        kind_indexes.sort(key=lambda index: -self._losses_of_kind(index).sum())
        best = _Candidate(0.0, (), None)
        for kind_index in kind_indexes:
            if self._losses_of_kind(kind_index).sum() > best.loss:  # or else no line of this kind can do better
                candidate = self._best_of_kind(kind_index, seeks_situations=seeks_situations)
                if candidate.loss > best.loss:
                    best = candidate
        if seeks_situations and len(kind_indexes) > 1:
            situation = self._confined_situation(kind_indexes)
            if situation and situation.loss * NEARLY_ALL > best.loss:
                return situation
        return best

    def _best_of_kind(self, kind_index: int, *, seeks_situations: bool) -> _Candidate:
        """Returns the best line about the move for one kind of decision, or a situation that covers nearly as much.

        Such a situation also gets the line's conditions about the move, if it then covers hardly less.
        """
        line = self._best_move_line(kind_index)
        situation = self._confined_situation([kind_index]) if seeks_situations else None
        if not situation or situation.loss < NEARLY_ALL * line.loss:
            return line
        combined = (*situation.conditions, *move_conditions(line.conditions))
        combined_loss = self._loss_covered(combined, kind_index)
        if combined_loss >= ALL_BUT_A_TRACE * situation.loss:
            return _Candidate(combined_loss, combined, kind_index, is_confined=True)
        return situation

    def _best_move_line(self, kind_index: int) -> _Candidate:
        """Runs the beam search for one kind of decision. If it finds nothing, the result has a loss of 0."""
        rows = self._rows_of_kind(kind_index)
        among = self._moves_of_kind(kind_index)[rows]
        losses = self._losses[rows].astype(np.float32)
        own_move = self._own_move[rows]
        advised_move = self._advised_move[rows]
        passed_up_cost = np.float32(PASSED_UP_PENALTY * losses.mean())

        def gains_of(fitting: np.ndarray) -> np.ndarray:
            """Credits a line with a decision's loss where it covers that, and charges it the two penalties."""
            own_fits = (fitting & own_move) > 0
            advised_fits = (fitting & advised_move) > 0
            is_covered = advised_fits & ~own_fits
            is_other_way = own_fits & ~advised_fits
            is_passed_up = (fitting > 0) & ~advised_fits
            share_of_loss = is_covered - np.float32(OTHER_WAY_PENALTY) * is_other_way
            return losses * share_of_loss - passed_up_cost * is_passed_up

        proposals = self._search.proposals(rows, among, gains_of)
        if not proposals:
            return _Candidate(0.0, (), kind_index)
        conditions = self._with_a_verb(proposals[0].conditions, self._search.kinds_among(rows, among), kind_index)
        return _Candidate(self._loss_covered(conditions, kind_index), conditions, kind_index)

    def _with_a_verb(self, conditions: Conditions, move_kinds: Sequence[Condition], kind_index: int) -> Conditions:
        """Adds a kind of move to a line without a verb, as that reads better, if it then covers nearly as much."""
        if len(move_kinds) <= 1 or has_verb(conditions):
            return conditions
        versions = [(move_kind, *conditions) for move_kind in move_kinds]
        best = max(versions, key=lambda version: self._loss_covered(version, kind_index))
        if self._loss_covered(best, kind_index) >= NEARLY_ALL * self._loss_covered(conditions, kind_index):
            return best
        return conditions

    # ---- situations

    def _confined_situation(self, kind_indexes: Sequence[int]) -> _Candidate | None:
        """Returns a situation outside of which the two hardly differ, in each of some kinds of decision, or None.

        It tries the narrowest situation that has nearly all the loss, and then the one with most loss above the mean.
        """
        kind_index = kind_indexes[0] if len(kind_indexes) == 1 else None
        rows_by_kind = [self._rows_of_kind(index) for index in kind_indexes]
        rows = np.unique(np.concatenate(rows_by_kind))
        above_the_mean = self._losses[rows] - self._losses[rows].mean()
        densest = self._search.in_best_situations(rows, above_the_mean[np.newaxis], [()])
        for conditions in [self._narrowest_situation(rows), *(proposal.conditions for proposal in densest)]:
            loss = self._loss_covered(conditions, kind_index)
            is_inside = self._in_situation(conditions)
            has_enough = loss >= CONFINED_LOSS_SHARE * self._losses[rows].sum()
            if has_enough and all(self._stands_out(is_inside, kind_rows, loss) for kind_rows in rows_by_kind):
                return _Candidate(loss, conditions, kind_index, is_confined=True)
        return None

    def _stands_out(self, is_inside: np.ndarray, rows: np.ndarray, situation_loss: float) -> bool:
        """Says whether, at the decisions of one kind, losses are much denser inside a situation than outside it.

        A kind that has only a small part of the situation's loss passes without the test.
        """
        inside = self._losses[rows[is_inside[rows]]]
        outside = self._losses[rows[~is_inside[rows]]]
        if inside.sum() <= (1 - NEARLY_ALL) * situation_loss:
            return True
        has_enough_outside = len(outside) >= CONFINED_OUTSIDE_RATIO * len(inside)
        return has_enough_outside and inside.mean() >= CONFINED_DENSITY * outside.mean()

    def _narrowest_situation(self, all_rows: np.ndarray) -> Conditions:
        """Returns conditions that rule out as many of some decisions as they can, but hardly any of the loss."""
        conditions: Conditions = ()
        rows = all_rows
        while len(conditions) <= MOST_CONDITIONS:
            holds = self._search.in_situation[rows, 1:]  # by decision and by situation
            losses = self._losses[rows]
            keeps_the_loss = losses @ holds >= ALL_BUT_A_TRACE * losses.sum()
            decisions_kept = np.where(keeps_the_loss, holds.sum(axis=0), len(rows))
            if not len(decisions_kept) or decisions_kept.min() > NEARLY_ALL * len(rows):
                break
            narrowest = decisions_kept.argmin()
            conditions = (*conditions, self._search.situations[narrowest])
            rows = rows[holds[:, narrowest] > 0]
        # An early condition may only have stood in for the later ones, and would fail once the player is mended. So one
        # is dropped if the others rule out nearly as much without it.
        for condition in conditions:
            others = tuple(other for other in conditions if other != condition)
            if len(rows) > NEARLY_ALL * self._in_situation(others)[all_rows].sum():
                conditions = others
        return conditions

    # ---- looking things up in the sample

    def _in_situation(self, conditions: Conditions) -> np.ndarray:
        """Says at which decisions all of some conditions about the situation hold."""
        return self._moves_meeting(conditions, self._decisions.all_moves) > 0

    def _moves_meeting(self, conditions: Conditions, among: np.ndarray) -> np.ndarray:
        """Narrows each decision's set of moves to those that meet all the conditions."""
        for condition in conditions:
            among = among & self._decisions.moves_meeting(condition)
        return among

    def _losses_of_kind(self, kind_index: int) -> np.ndarray:
        return self._losses[self._kind_indexes == kind_index]

    def _rows_of_kind(self, kind_index: int) -> np.ndarray:
        """Returns the decisions of a kind, with any others at which the two agree but had a choice of that kind."""
        is_of_kind = self._kind_indexes == kind_index
        if kind_index == self._no_kind:
            return np.flatnonzero(is_of_kind)
        they_agree = self._own_move == self._advised_move
        had_a_choice = np.bitwise_count(self._moves_of_kind(kind_index)) > 1
        return np.flatnonzero(is_of_kind | (they_agree & had_a_choice))

    def _moves_of_kind(self, kind_index: int | None) -> np.ndarray:
        """Returns each decision's set of the moves that fit a kind of decision. Without a kind, that is all of them."""
        if kind_index is None or kind_index == self._no_kind:
            return self._decisions.all_moves
        return self._moves_by_kind[kind_index]

    def _loss_covered(self, conditions: Conditions, kind_index: int | None) -> float:
        """Returns the total loss at the decisions that a line covers."""
        return float(self._losses[self._coverage(conditions, kind_index).is_covered].sum())

    def _coverage(self, conditions: Conditions, kind_index: int | None) -> _Coverage:
        """Says at which decisions a line tells the two players apart, and counts those at which it could."""
        fitting = self._moves_meeting(conditions, self._moves_of_kind(kind_index))
        advised_fits = (fitting & self._advised_move) > 0
        if move_conditions(conditions):
            player_does_otherwise = (fitting & self._own_move) == 0
            is_a_chance = (fitting > 0) & (fitting != self._decisions.all_moves)  # some moves fit, and some do not
        else:
            player_does_otherwise = self._own_move != self._advised_move
            is_a_chance = fitting > 0
        return _Coverage(advised_fits & player_does_otherwise, int(is_a_chance.sum()))


def _losses(regrets: np.ndarray, own_rows: np.ndarray, advised_rows: np.ndarray) -> np.ndarray:
    """Returns the player's loss at each decision, given the judge's regret for each move and the two chosen moves.

    It is 0 where the two choose alike, and above 0 wherever they differ, even if the judge sees nothing in it.
    """
    differs = own_rows != advised_rows
    judged = (regrets[own_rows] - regrets[advised_rows]).clip(0)
    least_loss = LEAST_LOSS_SHARE * judged[differs].mean() if judged.any() else 1.0
    return np.where(differs, judged + least_loss, 0.0)
