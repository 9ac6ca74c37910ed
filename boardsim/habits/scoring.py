"""Compiled code that changes a base's scores as a playbook's lines say."""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import INT, Layout
from boardsim.habits.habit import ALWAYS, NEVER
from boardsim.habits.interpreter import (
    MOST_HABITS,
    NO_AMOUNT,
    all_hold,
    amount_of,
    begin_matching,
    consult_base,
    find_matches,
    workspace_type,
)

_BARRED = 2 * MOST_HABITS  # more than any number of `always` can make up for
LOWEST_SCORE = -1e300


def playbook_workspace(layout: Layout) -> np.dtype:
    """`left` lists the moves that are still in the running, and `tests` has a step's value for each."""
    moves = layout.max_moves
    return workspace_type(layout, ranks=(INT, moves), left=(INT, moves), tests=(float, moves))


def follow_lines(slot: Record, workspace: Record) -> None:
    consult_base(slot, workspace)
    if slot.menu.count > 1 or not workspace.base.sees_all:
        apply_lines(slot, workspace)


def apply_lines(slot: Record, workspace: Record) -> None:
    """Changes the base's scores in the slot. `always` and `never` narrow the moves first, and then the steps."""
    begin_matching(slot, workspace)
    is_forced = _add_points(slot, workspace)
    if not (is_forced or workspace.step_count):
        return
    left = _top_rank(slot, workspace, is_forced)
    for number in range(workspace.step_count):
        step = workspace.steps[number]
        if left > 1 and all_hold(slot, workspace, step.first, step.among, 0):
            left = _take_step(slot, workspace, step, left)
    place = 0
    for index in range(slot.menu.count):
        score, is_left = slot.scores[index], place < left and workspace.left[place] == index
        place += is_left
        if score == score:  # a NaN stays, for the driver to report
            slot.scores[index] = max(score, LOWEST_SCORE) if is_left else -np.inf


def _add_points(slot: Record, workspace: Record) -> bool:
    """Applies the habits and prices. Returns whether an `always` or a `never` has filled in the `ranks`."""
    is_forced = False
    for number in range(workspace.habit_count):
        habit = workspace.habits[number]
        points, bit = habit.points, habit.bit
        if not workspace.alive & bit:
            continue
        if NEVER < points < ALWAYS and habit.rest == habit.last and habit.amount == NO_AMOUNT:  # the tables settle it
            for index in range(slot.menu.count):
                slot.scores[index] += points if workspace.reading.allowed[index] & bit else 0.0
            continue
        count = find_matches(slot, workspace, habit)
        if NEVER < points < ALWAYS:
            for place in range(count):
                index = workspace.matches[place]
                times = 1.0 if habit.amount == NO_AMOUNT else amount_of(slot, workspace, habit.amount, index)
                slot.scores[index] += points * times
        elif count:
            for index in range(0 if is_forced else slot.menu.count):
                workspace.ranks[index] = 0
            is_forced = True
            for place in range(count):
                index = workspace.matches[place]
                workspace.ranks[index] = workspace.ranks[index] + 1 if points > 0 else -_BARRED
    return is_forced


def _top_rank(slot: Record, workspace: Record, is_forced: bool) -> int:
    """Lists in `left` the moves that `always` and `never` leave, and counts them."""
    top, left = -_BARRED, 0
    for index in range(slot.menu.count if is_forced else 0):
        workspace.ranks[index] = -_BARRED if workspace.ranks[index] < 0 else workspace.ranks[index]
        top = max(top, workspace.ranks[index])
    for index in range(slot.menu.count):
        workspace.left[left] = index
        left += not is_forced or workspace.ranks[index] == top
    return left


def _take_step(slot: Record, workspace: Record, step: Record, left: int) -> int:
    best, kept = -np.inf, 0
    for place in range(left):
        index, test = workspace.left[place], np.inf  # which keeps a move that the step is not about
        if all_hold(slot, workspace, step.among, step.rest, index):
            test = step.sign * all_hold(slot, workspace, step.rest, step.last, index)
            if step.amount != NO_AMOUNT and test:
                test *= amount_of(slot, workspace, step.amount, index)
            best = max(best, test)
        workspace.tests[place] = test
    for place in range(left):
        workspace.left[kept] = workspace.left[place]
        kept += not workspace.tests[place] < best
    return kept
