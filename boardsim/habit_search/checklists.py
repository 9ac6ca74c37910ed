"""Proposes edits to a checklist, by playing it on recorded decisions and asking judges what its moves lose.

No game is played here. A step is applied to the sets of moves of all the decisions at once (see `decisions.py`), and
the checklist's choice is the first move that its steps leave.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.beam_search import BeamSearch
from boardsim.habit_search.conditions import Conditions, as_condition, next_thresholds, nodes_of
from boardsim.habit_search.decisions import Decisions, first_of
from boardsim.habit_search.edits import Edit, applied, can_be_read
from boardsim.habits.expressions import Expression, Node, expression_of, factors
from boardsim.habits.lines import AVOID, LEAST, MOST, PREFER, ChecklistStep, DecisionKind, Line, steps_in, terms_in

# How many edits of each sort a stage tries in games. All are chosen values: raising one leaves fewer games for each.
DROPS = 4  # that leave a line out
VARIATIONS = 14  # that move a step, or change one of its conditions
NEW_STEPS_BY_JUDGE = (16, 6)  # that add a step, by the first judge and by the second

# The first judge looks at every second place for a new step, and the second at every third, as neighboring places get
# much the same steps. Chosen; raising them is faster, and misses more.
PLACE_SPACING_BY_JUDGE = (2, 3)
# How many new steps one place may propose. Chosen; raising it lets one place crowd out the others.
STEPS_PER_PLACE = 4
# How many thresholds on each side of a condition's own are tried as variations. Chosen; raising it tries larger jumps.
NEARBY_THRESHOLDS = 2
# The most values of a `least` or `most` that are told apart. Chosen; raising it is more exact, and slower.
MOST_LEVELS = 16
# Two edits are the same idea if both change this share of the decisions that either changes. Chosen; raising it lets
# more near-copies be tried.
SAME_IDEA_OVERLAP = 0.6

# Offsets from a line's index for an edit's `place`. Only their order matters.
_NEW_STEP_OFFSET = 0.5  # a new step goes halfway between two lines
_MOVED_STEP_OFFSET = 0.25  # a moved step goes nearer than that to the line that it passes


def _or_else(sets: np.ndarray, fallback: np.ndarray) -> np.ndarray:
    """Returns each set of moves, or the fallback's set where it is empty."""
    return sets | fallback * (sets == 0)  # several times as fast as np.where


class StepFilter(NamedTuple):
    """Holds what a step does at each decision, as sets of moves."""

    scope: np.ndarray
    """The moves that the step chooses among."""
    levels: np.ndarray
    """A row for each value of the step's test but the worst, the best first: the moves that are at least that good."""

    def narrow(self, moves: np.ndarray) -> np.ndarray:
        """Returns what the step leaves of each set: the best moves in its scope, and all those outside it."""
        in_scope = moves & self.scope
        best = in_scope
        for level in self.levels[::-1]:  # from worse to better, so the best level that has a move is kept
            best = _or_else(in_scope & level, best)
        return (moves & ~self.scope) | best

    def at(self, rows: np.ndarray) -> "StepFilter":
        """Returns the filter for only some of the decisions, without the levels that no move reaches there."""
        levels = self.levels[:, rows] & self.scope[rows]
        return StepFilter(self.scope[rows], levels[levels.any(axis=1)])


class Place(NamedTuple):
    """Says where a new step could go: under the heading `kind`, before the line at `line_index` or instead of it."""

    kind: DecisionKind | None
    line_index: int
    replaces: bool

    def edit_for(self, step: ChecklistStep) -> Edit:
        """Returns the edit that puts a step here."""
        step = replace(step, decision=self.kind)
        if self.replaces:
            return Edit(self.line_index, step, self.line_index)
        return Edit(None, step, self.line_index - _NEW_STEP_OFFSET)


class _ProposedStep(NamedTuple):
    worth: float
    step: ChecklistStep


class _PlaceScorer:
    """Works out what a new step at one place would gain, at the decisions where it would have a choice.

    `rows` are those decisions. `among` has the moves that reach the place and fit its heading, and `bypassing` those
    that reach it and do not. `later_steps` come after it, and `regrets` has a judge's regret for each move.
    """

    def __init__(
        self,
        decisions: Decisions,
        reaching: np.ndarray,
        kind: DecisionKind | None,
        later_steps: Sequence[StepFilter],
        regrets: np.ndarray,
    ) -> None:
        among = reaching & decisions.as_sets(decisions.all_hold(kind.when.clauses if kind else ()))
        self.rows = np.flatnonzero(np.bitwise_count(among) > 1)
        self.among = among[self.rows]
        self._bypassing = (reaching & ~among)[self.rows]
        self._starts = decisions.starts[self.rows]
        self._regrets = regrets
        filters = [step.at(self.rows) for step in later_steps]
        self._later_steps = [step for step in filters if len(step.levels)]  # the others change nothing here
        self._regrets_without = self._regrets_after(self.among)

    def gains_of_keeping(self, sets_by_step: np.ndarray) -> np.ndarray:
        """Returns the regret that is saved at each decision, for each of some steps that keep these sets of moves."""
        return np.array([self._regrets_without - self._regrets_after(sets) for sets in sets_by_step])

    def gains_of_avoiding(self, sets_by_step: np.ndarray) -> np.ndarray:
        """Returns the regret that is saved at each decision, for each of some steps that drop these sets of moves."""
        return self.gains_of_keeping(self.among & ~sets_by_step)

    def _regrets_after(self, kept: np.ndarray) -> np.ndarray:
        """Returns the regret of the checklist's choice at each decision, if the new step keeps these moves."""
        moves = _or_else(kept, self.among) | self._bypassing  # a step that would leave no move is skipped
        for step in self._later_steps:
            moves = step.narrow(moves)
        return self._regrets[self._starts + first_of(moves)]


class ChecklistEditor:
    """Proposes steps and changes to them. The `judges` are columns of `decisions.opinions`, the most trusted first.

    The first advisor of the decisions must be the card without its steps, so that a set's first move is its choice.
    """

    def __init__(
        self, decisions: Decisions, judges: Sequence[int], terms: Sequence[Quantity], kinds: list[DecisionKind]
    ) -> None:
        self._decisions = decisions
        self._regrets_by_judge = [decisions.regrets(judge) for judge in judges]
        self._terms = terms
        self._headings: Sequence[DecisionKind | None] = kinds or [None]
        self._numbers = [quantity for quantity in terms if _has_least_and_most(quantity)]
        self._filter_of = cache(self._make_filter)

    def first_draft(self, most: int) -> list[Line]:
        """Writes a checklist of at most so many steps, by adding the best to the end of a heading, over and over."""
        lines: list[Line] = []
        while len(lines) < most:
            last_place_by_heading = {place.kind: place for place in self._places(lines) if not place.replaces}
            edits = self._new_steps(lines, list(last_place_by_heading.values()), self._regrets_by_judge[0])
            drafts = (applied(lines, [edit]) for edit in edits)
            best_readable = next((draft for draft in drafts if can_be_read(draft)), None)
            if best_readable is None:
                break
            lines = best_readable
        return lines

    def edits(self, lines: list[Line], is_wanted: Callable[[Edit], bool]) -> list[Edit]:
        """Returns the wanted edits that look best: some that drop a line, some that vary one, and some new steps."""
        main_regrets = self._regrets_by_judge[0]
        drops = [Edit(index) for index in range(len(lines))]
        found = self._best_edits(lines, filter(is_wanted, drops), main_regrets, DROPS)
        found += self._best_edits(lines, filter(is_wanted, self._variations(lines)), main_regrets, VARIATIONS)
        judges = zip(self._regrets_by_judge, NEW_STEPS_BY_JUDGE, PLACE_SPACING_BY_JUDGE, strict=False)
        for regrets, count, spacing in judges:
            new_steps = self._new_steps(lines, self._spaced_places(lines, spacing), regrets)
            found += self._best_edits(lines, filter(is_wanted, new_steps), regrets, count)
        return list(dict.fromkeys(found))

    def _best_edits(self, lines: list[Line], edits: Iterator[Edit], regrets: np.ndarray, count: int) -> list[Edit]:
        """Returns up to `count` of the edits, those that leave the least regret first.

        One that puts in a step is passed over if it changes no choice, or much the same choices as a better one.
        """
        choices_before = self._choices(lines)
        choices_after = {edit: self._choices(applied(lines, [edit])) for edit in edits}
        changes_by_edit: dict[Edit, np.ndarray] = {}
        for edit in sorted(choices_after, key=lambda edit: regrets[choices_after[edit]].sum()):
            if len(changes_by_edit) == count:
                break
            is_changed = choices_after[edit] != choices_before
            if edit.line is None or _is_new_idea(is_changed, list(changes_by_edit.values())):
                changes_by_edit[edit] = is_changed
        return list(changes_by_edit)

    # ---- playing a checklist on the sample

    def _choices(self, lines: Sequence[Line]) -> np.ndarray:
        """Returns the row of the move that the lines choose, at each decision."""
        return self._decisions.starts + first_of(self._moves_left_by(lines))

    def _moves_left_by(self, lines: Sequence[Line]) -> np.ndarray:
        """Returns the set of moves that the steps among some lines leave, at each decision."""
        moves = self._decisions.all_moves
        for step in steps_in(lines):
            moves = self._filter_of(step).narrow(moves)
        return moves

    def _make_filter(self, step: ChecklistStep) -> StepFilter:
        """Works out a step's scope and its levels on the sample."""
        decisions = self._decisions
        conditions, number = factors(step.test.node)
        amounts = 1 if number is None else decisions.by_move(number)
        values = step.sign * decisions.all_hold(conditions) * amounts  # 0 where a condition fails; higher is better
        is_in_scope = decisions.all_hold([clause for expression in step.scope for clause in expression.clauses])
        all_but_the_worst = np.unique(values[is_in_scope])[1:]
        stride = len(all_but_the_worst) // MOST_LEVELS + 1
        cuts = all_but_the_worst[::-1][::stride]  # the best first, and thinned out if there are many
        levels = np.array([decisions.as_sets(values >= cut) for cut in cuts], np.uint32)
        return StepFilter(decisions.as_sets(is_in_scope), levels.reshape(len(cuts), len(decisions)))

    # ---- new steps

    def _places(self, lines: Sequence[Line]) -> Iterator[Place]:
        """Yields every place for a new step: under each heading, before each step, instead of it, and at the end."""
        end = 0  # a heading that has no steps yet goes where the one before it ended
        for kind in self._headings:
            for index in _indexes_under(kind, lines):
                yield Place(kind, index, replaces=False)
                yield Place(kind, index, replaces=True)
                end = index + 1
            yield Place(kind, end, replaces=False)

    def _spaced_places(self, lines: Sequence[Line], spacing: int) -> list[Place]:
        """Returns one in every `spacing` of the places for a new step, or all of them if there are few."""
        places = list(self._places(lines))
        if len(places) <= 2 * spacing:
            return places
        start = len(self._decisions) % spacing  # the sample's size varies by chance, so stages start at different ones
        return places[start::spacing]

    def _new_steps(self, lines: list[Line], places: list[Place], regrets: np.ndarray) -> list[Edit]:
        """Returns the edits that put in the best few steps for each place, the best of all first."""
        beam_search = BeamSearch(self._decisions, self._terms, familiar=terms_in(lines))
        in_threads = Parallel(self._decisions.jobs or -1, backend="threading")
        by_place = in_threads(delayed(self._steps_for)(lines, place, regrets, beam_search) for place in places)
        worths_and_edits = [
            (worth, place.edit_for(step))
            for place, proposed in zip(places, by_place, strict=True)
            for worth, step in proposed
        ]
        worths_and_edits.sort(key=lambda worth_and_edit: -worth_and_edit[0])
        return [edit for _, edit in worths_and_edits]

    def _steps_for(
        self, lines: list[Line], place: Place, regrets: np.ndarray, beam_search: BeamSearch
    ) -> list[_ProposedStep]:
        """Returns the few new steps that would save most regret at one place, the best first."""
        first_later_line = place.line_index + 1 if place.replaces else place.line_index
        later_steps = [self._filter_of(step) for step in steps_in(lines[first_later_line:])]
        reaching = self._moves_left_by(lines[: place.line_index])
        scorer = _PlaceScorer(self._decisions, reaching, place.kind, later_steps, regrets)
        if not len(scorer.rows):
            return []
        found = []
        for way, gains_of in ((PREFER, scorer.gains_of_keeping), (AVOID, scorer.gains_of_avoiding)):
            for worth, conditions, _ in beam_search.proposals(scorer.rows, scorer.among, gains_of, names_the_kind=True):
                test = expression_of(nodes_of(conditions, of_move=True))
                found.append(_ProposedStep(worth, ChecklistStep(way, test, _when_of(conditions))))
        found += self._least_and_most_steps(place, scorer, beam_search)
        found.sort(key=lambda proposed: -proposed.worth)
        return found[:STEPS_PER_PLACE]

    def _least_and_most_steps(self, place: Place, scorer: _PlaceScorer, beam_search: BeamSearch) -> list[_ProposedStep]:
        """Returns the best `least` and `most` steps for a place, each limited to its best situation."""
        rows, among = scorer.rows, scorer.among
        if not self._numbers or len(beam_search.kinds_among(rows, among)) > 1:
            return []  # "the cheapest" is clear only among moves of one kind
        steps = [
            ChecklistStep(way, expression_of([], number), decision=place.kind)
            for number in self._numbers
            for way in (LEAST, MOST)
        ]
        gains = scorer.gains_of_keeping(np.array([self._filter_of(step).at(rows).narrow(among) for step in steps]))
        no_conditions: list[Conditions] = [() for _ in steps]
        return [
            _ProposedStep(worth, replace(steps[index], when=_when_of(conditions)))
            for worth, conditions, index in beam_search.in_best_situations(rows, gains, no_conditions)
        ]

    # ---- variations of old steps

    def _variations(self, lines: list[Line]) -> Iterator[Edit]:
        """Yields the edits that move a step under its heading, or that change or leave out one of its conditions."""
        for index, step in enumerate(lines):
            if not isinstance(step, ChecklistStep):
                continue
            for other_index in _indexes_under(step.decision, lines):
                if other_index < index:
                    yield Edit(index, step, other_index - _MOVED_STEP_OFFSET)
                elif other_index > index:
                    yield Edit(index, step, other_index + _MOVED_STEP_OFFSET)
            for clauses in self._varied_clauses(step.when_clauses):
                when = expression_of(clauses) if clauses else None
                yield Edit(index, replace(step, when=when, say=None), index)
            if step.way in (PREFER, AVOID):
                for clauses in self._varied_clauses(step.test.clauses):
                    if clauses:
                        yield Edit(index, replace(step, test=expression_of(clauses), say=None), index)

    def _varied_clauses(self, clauses: Sequence[Node]) -> Iterator[list[Node]]:
        """Yields copies of some clauses in which one is left out, or has its threshold moved to a nearby value."""
        for index, clause in enumerate(clauses):
            before, after = clauses[:index], clauses[index + 1 :]
            condition = as_condition(clause, self._terms)
            if condition and condition.quantity.words and len(clauses) > 1:
                continue  # without its kind of move, a limit would speak of moves that have no such number
            yield [*before, *after]
            if condition:
                values = self._decisions.values(condition.quantity)
                for moved in next_thresholds(condition, values, NEARBY_THRESHOLDS):
                    yield [*before, *nodes_of([moved], of_move=moved.quantity.of_move), *after]


def _has_least_and_most(quantity: Quantity) -> bool:
    """Says whether a term is a number of the move that reads well in a step with `least` or `most`."""
    term = quantity.term
    return quantity.of_move and quantity.is_number and bool(term.per or term.extremes or not term.say)


def _indexes_under(kind: DecisionKind | None, lines: Sequence[Line]) -> list[int]:
    """Returns the indexes of the steps that stand under one heading."""
    return [index for index, line in enumerate(lines) if isinstance(line, ChecklistStep) and line.decision == kind]


def _when_of(conditions: Conditions) -> Expression | None:
    """Returns the conditions about the situation as a step's `when`, or None if all are about the move."""
    nodes = nodes_of(conditions, of_move=False)
    return expression_of(nodes) if nodes else None


def _is_new_idea(is_changed: np.ndarray, others: list[np.ndarray]) -> bool:
    """Says whether an edit changes some choice, and not much the same ones as any other. Arrays are by decision."""
    if not is_changed.any():
        return False
    return all((is_changed & other).sum() < SAME_IDEA_OVERLAP * (is_changed | other).sum() for other in others)
