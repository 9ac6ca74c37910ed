"""Proposes edits to a checklist, by playing it on recorded decisions and asking judges what its moves lose."""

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
from boardsim.habits.line import Line, steps_in, terms_in
from boardsim.habits.step import AVOID, LEAST, MOST, PREFER, DecisionKind, Step

FROM_A_PLACE = 4  # proposals, by each judge
NEW_STEPS = (16, 6)  # that are tried in games, by the first judge and by the second
SPACING = (2, 3)  # of the places that each looks at, from a chance start. Neighboring ones get much the same steps.
VARIATIONS, DROPS = 14, 4
MOST_LEVELS = 16
ALIKE = 0.6  # the share of their changed decisions from which two edits count as the same idea


class Narrowing(NamedTuple):
    """Holds a step as sets of moves: those that it is about, and those with each of its values, the best first."""

    scope: np.ndarray
    levels: np.ndarray

    def of(self, left: np.ndarray) -> np.ndarray:
        kept = inside = left & self.scope
        for level in self.levels[::-1]:
            hits = inside & level
            kept = hits | kept * (hits == 0)  # several times as fast as np.where
        return left & ~self.scope | kept

    def at(self, rows: np.ndarray) -> "Narrowing":
        levels = self.levels[:, rows] & self.scope[rows]
        return Narrowing(self.scope[rows], levels[levels.any(axis=1)])


class Place(NamedTuple):
    """Says where a new step could go: under a heading, before the line at `line` or instead of it."""

    kind: DecisionKind | None
    line: int
    replaces: bool


class ChecklistEditor:
    """Works on `decisions` whose base is the card without its steps, by the opinions of some `judges`."""

    def __init__(
        self, decisions: Decisions, judges: Sequence[int], terms: Sequence[Quantity], kinds: list[DecisionKind]
    ) -> None:
        self._decisions, self._regrets, self._terms = decisions, [*map(decisions.regrets, judges)], terms
        self._kinds: Sequence[DecisionKind | None] = kinds or [None]
        numbers = [each for each in terms if each.of_move and each.is_number]
        self._numbers = [each for each in numbers if each.term.each or each.term.extremes or not each.term.say]
        self._narrowing = cache(self._narrowing_for)

    def first_draft(self, most: int) -> list[Line]:
        """Adds the best step to the end of a heading, again and again."""
        lines: list[Line] = []
        while len(lines) < most:
            ends = [*{each.kind: each for each in self._places(lines) if not each.replaces}.values()]
            drafts = (applied(lines, [each]) for each in self._new_steps(lines, ends, self._regrets[0]))
            if not (longer := next(filter(can_be_read, drafts), None)):
                break
            lines = longer
        return lines

    def edits(self, lines: list[Line], is_wanted: Callable[[Edit], bool]) -> list[Edit]:
        """Returns those that look best among the edits that are wanted, with each idea once."""
        before, places = self._choices(lines), list(self._places(lines))

        def best(edits: Sequence[Edit], regrets: np.ndarray, count: int) -> list[Edit]:
            after = {each: self._choices(applied(lines, [each])) for each in edits if is_wanted(each)}
            kept: dict[Edit, np.ndarray] = {}
            for edit in sorted(after, key=lambda each: regrets[after[each]].sum()):
                changed = after[edit] != before
                if len(kept) < count and (edit.line is None or _is_new_idea(changed, [*kept.values()])):
                    kept[edit] = changed
            return list(kept)

        found = best([Edit(index) for index in range(len(lines))], self._regrets[0], DROPS)
        found += best([*self._variations(lines)], self._regrets[0], VARIATIONS)
        for regrets, count, spacing in zip(self._regrets, NEW_STEPS, SPACING, strict=False):
            some = places[len(self._decisions) % spacing :: spacing] if len(places) > 2 * spacing else places
            found += best(self._new_steps(lines, some, regrets), regrets, count)
        return list(dict.fromkeys(found))

    def _choices(self, lines: Sequence[Line]) -> np.ndarray:
        """Returns the row of the move that the lines choose, at each decision."""
        return self._decisions.starts + first_of(self._left_by(lines))

    def _left_by(self, lines: Sequence[Line]) -> np.ndarray:
        left = self._decisions.all_moves
        for step in steps_in(lines):
            left = self._narrowing(step).of(left)
        return left

    def _narrowing_for(self, step: Step) -> Narrowing:
        conditions, number = factors(step.test.node)
        amounts = 1 if number is None else self._decisions.by_move(number)
        values = step.sign * self._decisions.all_hold(conditions) * amounts
        scope = self._decisions.all_hold([clause for each in step.scope for clause in each.clauses])
        cuts = np.unique(values[scope])[:0:-1]
        cuts = cuts[:: len(cuts) // MOST_LEVELS + 1]
        levels = np.array([self._decisions.as_sets(values >= each) for each in cuts], np.uint32)
        return Narrowing(self._decisions.as_sets(scope), levels.reshape(len(cuts), len(self._decisions)))

    def _places(self, lines: Sequence[Line]) -> Iterator[Place]:
        end = 0
        for kind in self._kinds:
            own = [index for index, each in enumerate(lines) if isinstance(each, Step) and each.decision == kind]
            end = own[-1] + 1 if own else end
            yield from (Place(kind, index, replaces) for index in own for replaces in (False, True))
            yield Place(kind, end, False)

    def _new_steps(self, lines: list[Line], places: list[Place], regrets: np.ndarray) -> list[Edit]:
        """Returns the best few for each place, the best of all first."""
        beam_search = BeamSearch(self._decisions, self._terms, terms_in(lines))
        jobs = (delayed(self._steps_for)(lines, each, regrets, beam_search) for each in places)
        found = [each for part in Parallel(self._decisions.jobs or -1, backend="threading")(jobs) for each in part]
        return [edit for _, edit in sorted(found, key=lambda each: -each[0])]

    def _steps_for(
        self, lines: list[Line], place: Place, regrets: np.ndarray, beam_search: BeamSearch
    ) -> list[tuple[float, Edit]]:
        decisions, left = self._decisions, self._left_by(lines[: place.line])
        among = left & decisions.as_sets(decisions.all_hold(place.kind.when.clauses if place.kind else ()))
        rows = np.flatnonzero(np.bitwise_count(among) > 1)
        if not len(rows):
            return []
        among, others, starts = among[rows], (left & ~among)[rows], decisions.starts[rows]
        later = [self._narrowing(each).at(rows) for each in steps_in(lines[place.line + place.replaces :])]
        later = [each for each in later if len(each.levels)]

        def regrets_after(kept: np.ndarray) -> np.ndarray:
            kept = kept | among * (kept == 0) | others
            for step in later:
                kept = step.of(kept)
            return regrets[starts + first_of(kept)]

        without = regrets_after(among)

        def gains_of(sets: np.ndarray) -> np.ndarray:
            return np.array([without - regrets_after(each) for each in sets])

        found = [
            (each.worth, _step(way, each.conditions))
            for way, gains in ((PREFER, gains_of), (AVOID, lambda sets: gains_of(among & ~sets)))
            for each in beam_search.proposals(rows, among, gains, names_the_kind=True)
        ]
        # "The cheapest" is clear only among moves of one kind.
        numbers = self._numbers if len(beam_search.kinds_among(rows, among)) <= 1 else []
        extremes = [
            Step(way, expression_of([], each), decision=place.kind) for each in numbers for way in (LEAST, MOST)
        ]
        if extremes:
            gains = gains_of(np.array([self._narrowing(each).at(rows).of(among) for each in extremes]))
            for worth, conditions, row in beam_search.in_best_situations(rows, gains, [()] * len(extremes)):
                found.append((worth, replace(extremes[row], when=_when(conditions))))
        found.sort(key=lambda each: -each[0])
        removes, where = (place.line, place.line) if place.replaces else (None, place.line - 0.5)
        return [
            (worth, Edit(removes, replace(step, decision=place.kind), where)) for worth, step in found[:FROM_A_PLACE]
        ]

    def _variations(self, lines: list[Line]) -> Iterator[Edit]:
        """Gives each step in other places under its heading, and with each condition moved or left out."""
        for index, step in enumerate(lines):
            if not isinstance(step, Step):
                continue
            for other, each in enumerate(lines):
                if other != index and isinstance(each, Step) and each.decision == step.decision:
                    yield Edit(index, step, other + (0.25 if other > index else -0.25))
            for clauses in self._changed(step.when.clauses if step.when else ()):
                yield Edit(index, replace(step, when=expression_of(clauses) if clauses else None, say=None), index)
            for clauses in filter(None, self._changed(step.test.clauses if step.way in (PREFER, AVOID) else ())):
                yield Edit(index, replace(step, test=expression_of(clauses), say=None), index)

    def _changed(self, clauses: Sequence[Node]) -> Iterator[list[Node]]:
        for index, clause in enumerate(clauses):
            before, after, condition = clauses[:index], clauses[index + 1 :], as_condition(clause, self._terms)
            if condition and condition.quantity.words and len(clauses) > 1:
                continue  # without its kind of move, a limit would speak of moves that have no such number
            yield [*before, *after]
            if condition:
                for each in next_thresholds(condition, self._decisions.values(condition.quantity), 2):
                    yield [*before, *nodes_of([each], each.quantity.of_move), *after]


def _step(way: str, conditions: Conditions) -> Step:
    return Step(way, expression_of(nodes_of(conditions, True)), _when(conditions))


def _when(conditions: Conditions) -> Expression | None:
    return expression_of(nodes) if (nodes := nodes_of(conditions, False)) else None


def _is_new_idea(changed: np.ndarray, others: list[np.ndarray]) -> bool:
    return bool(changed.any()) and all((changed & each).sum() < ALIKE * (changed | each).sum() for each in others)
