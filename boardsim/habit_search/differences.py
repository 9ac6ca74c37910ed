"""Finds lines that say where an advisor does better than a player, by a judge's scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.conditions import MOST_CONDITIONS, Conditions, is_verb, nodes_of
from boardsim.habit_search.decisions import BASE, PLAYER, Decisions
from boardsim.habits.expressions import Node, expression_of, reads_move
from boardsim.habits.habit import Habit
from boardsim.habits.step import DecisionKind

ADVISOR = BASE
CUTS = 99  # of a term with many values. A flaw's edge may lie anywhere.
DOUBT = 0.05  # the share of a usual loss that any difference counts for, as the judge may be blind to it
# What counts against a line: of the mean loss, for a chance that the advisor passes up too; and of a decision's own,
# where it is the player's move that fits.
PASSED_UP, OTHER_WAY = 0.03, 0.5
# A situation is named if it has so much of the loss, and so many times as densely as the decisions outside it, of which
# there are at least so many for each inside.
CONFINED, DENSER, OUTSIDE = 0.4, 8.0, 0.6
NEARLY_ALL, ALL_BUT = 0.9, 0.99  # of a line's loss, what a plainer one must cover, and what one with more to say must
TYPICAL, EXAMPLES = 0.85, 4  # the first example's rank by loss among its kind: clear, but no freak


class _Line(NamedTuple):
    loss: float
    conditions: Conditions
    place: int | None
    """That of its kind of decision, if it has one."""
    is_confined: bool = False


class Difference(NamedTuple):
    """Describes decisions at which the advisor's move meets some conditions, and the player's does not.

    If none is about the move, it is any decision in that situation at which the two differ.
    """

    conditions: Conditions
    kind: DecisionKind | None
    is_confined: bool
    """Whether the two hardly differ outside its situation."""
    match: Match
    places: list[list[int]]
    """The game, the seat and the turn of a few, in the games of `match`."""

    @property
    def is_a_situation(self) -> bool:
        return not any(each.quantity.of_move for each in self.conditions)

    def habit(self) -> Habit:
        clauses = self.kind.when.clauses if self.kind else ()
        do, when = (
            [
                *dict.fromkeys(
                    [*(each for each in clauses if reads_move(each) == side), *nodes_of(self.conditions, side)]
                )
            ]
            for side in (True, False)
        )
        return Habit(expression_of(do or when), expression_of(when) if do and when else None)


class Frequency(NamedTuple):
    per_game: float
    share: float
    """Of the decisions at which it could be so."""


def clauses_of(kinds: Sequence[DecisionKind]) -> list[Node]:
    return [clause for each in kinds for clause in each.when.clauses]


class Differences:
    """Works on `decisions` whose first advisor is the one to be explained, and whose last is the judge.

    `loss` is what the player loses in a game by the differences that no line has taken yet, on the judge's scale.
    """

    def __init__(self, decisions: Decisions, terms: Sequence[Quantity], kinds: Sequence[DecisionKind]) -> None:
        self._decisions, self._kinds = decisions, kinds
        own, advised = (decisions.best_by(decisions.opinions[:, each]) for each in (PLAYER, ADVISOR))
        self._own, self._advised = decisions.bits[own], decisions.bits[advised]
        differs, regrets = own != advised, decisions.regrets(-1)
        losses = (regrets[own] - regrets[advised]).clip(0)
        self._losses = differs * (losses + (DOUBT * losses[differs].mean() if losses.any() else 1.0))
        self._search = BeamSearch(decisions, terms, terms, CUTS)
        self._fitting = [decisions.as_sets(decisions.all_hold(each.when.clauses)) for each in kinds]
        both = self._own | self._advised
        self._kind = np.argmax([*(each & both == both for each in self._fitting), both > 0], axis=0)

    @property
    def loss(self) -> float:
        return self._decisions.per_game(float(self._losses.sum()))

    @property
    def has_other_kind(self) -> bool:
        """Whether the two differ at a decision of none of the kinds."""
        return bool(self._losses[self._kind == len(self._kinds)].any())

    def take_best(self, earlier: Sequence[Difference]) -> Difference | None:
        """Returns the line that covers most of the loss that is left, and takes that off.

        What lines about moves have left may well lie in one situation, which would tell nothing. So none follows those.
        """
        seeks_situations = all(each.is_confined for each in earlier)
        places = [each for each in range(len(self._kinds) + 1) if self._losses[self._kind == each].any()]
        places.sort(key=lambda each: -self._losses[self._kind == each].sum())
        best = _Line(0.0, (), None)
        for place in places:
            if self._losses[self._kind == place].sum() > best.loss:
                best = max(best, self._line_for(place, seeks_situations), key=lambda each: each.loss)
        found = self._situation(places) if seeks_situations and len(places) > 1 else None
        if found and found.loss * NEARLY_ALL > best.loss:
            best = found
        loss, conditions, where, is_confined = best
        if not loss:
            return None
        covered, _ = self._covered(conditions, where)
        rows = np.flatnonzero(covered & (self._losses > 0))
        rows = rows[np.argsort(self._losses[rows], kind="stable")]
        examples = self._decisions.places[rows[int(TYPICAL * len(rows)) :][:EXAMPLES]].tolist()
        self._losses[rows] = 0.0
        kind = self._kinds[where] if where is not None and where < len(self._kinds) else None
        return Difference(conditions, kind, is_confined, self._decisions.match, examples)

    def frequency(self, difference: Difference) -> Frequency:
        place = self._kinds.index(difference.kind) if difference.kind else None
        covered, chances = self._covered(difference.conditions, place)
        return Frequency(self._decisions.per_game(int(covered.sum())), covered.sum() / max(chances, 1))

    def _line_for(self, place: int, seeks_situations: bool) -> _Line:
        """Returns the best line about the move, or a situation that covers as much, with the move if that fits."""
        rows = self._rows(place)
        among, losses = self._among(place)[rows], self._losses[rows].astype(np.float32)
        own, advised, passed_up = self._own[rows], self._advised[rows], np.float32(PASSED_UP * losses.mean())

        def gains_of(sets: np.ndarray) -> np.ndarray:
            by_own, by_advised = sets & own > 0, sets & advised > 0
            return losses * ((by_advised > by_own) - np.float32(OTHER_WAY) * (by_own > by_advised)) - passed_up * (
                (sets > 0) & ~by_advised
            )

        best = [each.conditions for each in self._search.proposals(rows, among, gains_of)[:1]]
        kinds = self._search.kinds_among(rows, among)
        if best and len(kinds) > 1 and not any(is_verb(each.quantity) for each in best[0]):
            named = max(((each, *best[0]) for each in kinds), key=lambda each: self._loss_in(each, place))
            if self._loss_in(named, place) >= NEARLY_ALL * self._loss_in(best[0], place):  # it reads better
                best = [named]
        line = _Line(self._loss_in(best[0], place), best[0], place) if best else _Line(0.0, (), place)
        situation = self._situation([place]) if seeks_situations else None
        if not situation or situation.loss < NEARLY_ALL * line.loss:
            return line
        both = (*situation.conditions, *(each for each in line.conditions if each.quantity.of_move))
        loss = self._loss_in(both, place)
        return _Line(loss, both, place, True) if loss >= ALL_BUT * situation.loss else situation

    def _situation(self, places: Sequence[int]) -> _Line | None:
        """Returns a situation outside of which the two hardly differ, in each of some kinds of decision."""
        place = places[0] if len(places) == 1 else None
        rows = np.unique(np.concatenate([*map(self._rows, places)]))
        gains = self._losses[rows] - self._losses[rows].mean()
        densest = [each.conditions for each in self._search.in_best_situations(rows, gains[None], [()])]
        for conditions in (self._narrowest(rows), *densest):
            holds = self._in_situation(conditions)
            sides = [
                (self._losses[each[holds[each]]], self._losses[each[~holds[each]]]) for each in map(self._rows, places)
            ]
            if (loss := self._loss_in(conditions, place)) >= CONFINED * self._losses[rows].sum() and all(
                len(outside) >= OUTSIDE * len(inside) and inside.mean() >= DENSER * outside.mean()
                for inside, outside in sides
                if inside.sum() > (1 - NEARLY_ALL) * loss
            ):
                return _Line(loss, conditions, place, True)
        return None

    def _narrowest(self, rows: np.ndarray) -> Conditions:
        """Adds the condition that rules most of some decisions out but hardly any loss, for as long as there is one."""
        conditions: Conditions = ()
        all_rows = rows
        while len(conditions) <= MOST_CONDITIONS:
            holding, losses = self._search.in_situation[rows, 1:], self._losses[rows]
            sizes = np.where(losses @ holding >= ALL_BUT * losses.sum(), holding.sum(axis=0), len(rows))
            if not len(sizes) or sizes.min() > NEARLY_ALL * len(rows):
                break
            conditions = (*conditions, self._search.situations[sizes.argmin()])
            rows = rows[holding[:, sizes.argmin()] > 0]
        # An early condition may only have stood in for the later ones. It would fail once the player is mended.
        for condition in conditions:
            others = tuple(each for each in conditions if each != condition)
            if len(rows) > NEARLY_ALL * self._in_situation(others)[all_rows].sum():
                conditions = others
        return conditions

    def _in_situation(self, conditions: Conditions) -> np.ndarray:
        return np.bitwise_and.reduce([self._decisions.all_moves, *map(self._decisions.holds, conditions)]) > 0

    def _rows(self, place: int) -> np.ndarray:
        """Returns the decisions of a kind, with those at which the two agree that had a choice of that kind."""
        is_open = (self._own == self._advised) & (np.bitwise_count(self._among(place)) > 1)
        return np.flatnonzero((self._kind == place) | (is_open & (place < len(self._kinds))))

    def _among(self, place: int | None) -> np.ndarray:
        return self._decisions.all_moves if place in (None, len(self._kinds)) else self._fitting[place or 0]

    def _loss_in(self, conditions: Conditions, place: int | None) -> float:
        return float(self._losses[self._covered(conditions, place)[0]].sum())

    def _covered(self, conditions: Conditions, place: int | None) -> tuple[np.ndarray, int]:
        """Says at which decisions a line tells the two players apart, and counts those at which it could."""
        fitting = np.bitwise_and.reduce([self._among(place), *map(self._decisions.holds, conditions)])
        if any(each.quantity.of_move for each in conditions):
            covered, chances = fitting & self._own == 0, (fitting > 0) & (fitting != self._decisions.all_moves)
        else:
            covered, chances = self._own != self._advised, fitting > 0
        return covered & (fitting & self._advised > 0), int(chances.sum())
