"""Compiled code that changes a base's scores as a playbook's lines say.

`interpreter.py` says which moves match a line. This module acts on that, in four passes:

1. A habit or a price adds its points to the score of each move that matches it.
2. An `always` or a `never` changes the *rank* of those moves instead. Only the moves of the top rank stay *candidates*.
3. Each step in turn keeps the candidates that it likes best.
4. Every move that is no longer a candidate gets a score of minus infinity, so the driver plays the best that is.

Take four moves, with a habit of 2 points for A and B, a `never` for A, and a step with `least = "cost"`:

    move               A       B    C    D
    cost               0       1    1    2
    the base's score   5       1    2    9
    1. points added    7       3    2    9
    2. rank            barred  0    0    0       B, C and D are candidates
    3. step's value            -1   -1   -2      B and C are left
    4. final score     -inf    3    2    -inf    B is played
"""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import INT, Layout
from boardsim.habits.interpreter import (
    MOST_HABITS,
    NO_CLAUSE,
    UNUSED_INDEX,
    all_hold,
    begin_matching,
    consult_base,
    find_matches,
    quick_value_of,
    workspace_type,
)
from boardsim.habits.lines import ALWAYS, NEVER

# The rank of a move that matches a `never`. Each `always` adds only 1, so no number of them brings it back to 0.
_BARRED = -2 * MOST_HABITS
# The least that a candidate scores, so that it beats the moves that are ruled out. Any finite number this low would do.
LOWEST_SCORE = -1e300


def playbook_workspace(layout: Layout) -> np.dtype:
    """Lays out the interpreter's memory, with the further fields that this module needs."""
    return workspace_type(
        layout,
        ranks=(INT, layout.max_moves),  # for each move, how many `always` it matches; below 0 if it matches a `never`
        candidates=(INT, layout.max_moves),  # the indexes of the moves that are not ruled out, in rising order
        step_values=(float, layout.max_moves),  # for each candidate, how much the present step likes it
    )


def follow_lines(slot: Record, workspace: Record) -> None:
    """Scores the moves as a playbook does: the base scores them, and the lines then change those scores."""
    consult_base(slot, workspace)
    # A base that `sees_all` is shown even a forced move, for its memory. The lines have nothing to decide there.
    if slot.menu.count > 1 or not workspace.base.sees_all:
        apply_lines(slot, workspace)


def apply_lines(slot: Record, workspace: Record) -> None:
    """Changes the base's scores in the slot by all the habits, prices and steps."""
    begin_matching(slot, workspace)
    has_ranks = _apply_habits(slot, workspace)
    if has_ranks:
        candidate_count = _list_top_ranked_moves(slot, workspace)
    elif workspace.step_count:
        candidate_count = _list_all_moves(slot, workspace)
    else:
        return  # no move is ruled out
    for number in range(workspace.step_count):
        step = workspace.steps[number]
        has_a_choice = candidate_count > 1
        if has_a_choice and all_hold(slot, workspace, step.first_view_clause, step.first_scope_clause, UNUSED_INDEX):
            candidate_count = _apply_step(slot, workspace, step, candidate_count)
    _rule_out_other_moves(slot, workspace, candidate_count)


def _apply_habits(slot: Record, workspace: Record) -> bool:
    """Applies each habit and price to the moves that match it.

    Returns whether an `always` or a `never` matched a move. Only then is `workspace.ranks` filled in.
    """
    has_ranks = False
    for number in range(workspace.habit_count):
        habit = workspace.habits[number]
        if not workspace.live_habits & habit.bit:
            continue
        has_points = NEVER < habit.points < ALWAYS
        if has_points and habit.first_other_clause == habit.end_clause and habit.amount_clause == NO_CLAUSE:
            _add_points_by_tables(slot, workspace, habit)
            continue
        match_count = find_matches(slot, workspace, habit)
        if has_points:
            _add_points_to_matches(slot, workspace, habit, match_count)
        elif match_count:
            if not has_ranks:
                for index in range(slot.menu.count):
                    workspace.ranks[index] = 0
                has_ranks = True
            _rank_matches(workspace, habit, match_count)
    return has_ranks


def _add_points_by_tables(slot: Record, workspace: Record, habit: Record) -> None:
    """Adds the points of a habit that has no clause left to run: a move matches if it still has the habit's bit."""
    points = habit.points
    bit = habit.bit
    for index in range(slot.menu.count):
        slot.scores[index] += points if workspace.request.possible_habits[index] & bit else 0.0


def _add_points_to_matches(slot: Record, workspace: Record, habit: Record, match_count: int) -> None:
    """Adds a habit's points, or a price times the move's amount, to each move that `find_matches` found."""
    points = habit.points
    for place in range(match_count):
        index = workspace.matches[place]
        amount = 1.0
        if habit.amount_clause != NO_CLAUSE:
            amount = quick_value_of(slot, workspace, habit.amount_clause, index)
        slot.scores[index] += points * amount


def _rank_matches(workspace: Record, habit: Record, match_count: int) -> None:
    """Raises the rank of each move that `find_matches` found for an `always`, or bars it for a `never`."""
    for place in range(match_count):
        index = workspace.matches[place]
        if habit.points == ALWAYS:
            workspace.ranks[index] += 1
        else:
            workspace.ranks[index] = _BARRED


def _list_all_moves(slot: Record, workspace: Record) -> int:
    """Makes every move a candidate, and returns how many there are."""
    move_count = slot.menu.count
    for index in range(move_count):
        workspace.candidates[index] = index
    return move_count


def _list_top_ranked_moves(slot: Record, workspace: Record) -> int:
    """Makes the moves of the highest rank the candidates, and returns how many there are."""
    top_rank = _BARRED
    for index in range(slot.menu.count):
        if workspace.ranks[index] < 0:
            workspace.ranks[index] = _BARRED  # barred moves are all alike, whatever `always` they match
        top_rank = max(top_rank, workspace.ranks[index])
    count = 0
    for index in range(slot.menu.count):
        if workspace.ranks[index] == top_rank:
            workspace.candidates[count] = index
            count += 1
    return count


def _apply_step(slot: Record, workspace: Record, step: Record, candidate_count: int) -> int:
    """Drops each candidate in the step's scope that it likes less than another, and returns how many are left."""
    best_value = -np.inf
    for place in range(candidate_count):
        index = workspace.candidates[place]
        if all_hold(slot, workspace, step.first_scope_clause, step.first_test_clause, index):
            value = _step_value(slot, workspace, step, index)
            best_value = max(best_value, value)
        else:
            value = np.inf  # a move outside the scope always stays
        workspace.step_values[place] = value
    kept = 0
    for place in range(candidate_count):
        is_beaten = workspace.step_values[place] < best_value
        if not is_beaten:
            workspace.candidates[kept] = workspace.candidates[place]
            kept += 1
    return kept


def _step_value(slot: Record, workspace: Record, step: Record, index: int) -> float:
    """Returns how much a step likes a move: 0 if its test fails, or else its sign times its amount, if it has one."""
    if not all_hold(slot, workspace, step.first_test_clause, step.end_clause, index):
        return 0.0
    if step.amount_clause == NO_CLAUSE:
        return step.sign
    return step.sign * quick_value_of(slot, workspace, step.amount_clause, index)


def _rule_out_other_moves(slot: Record, workspace: Record, candidate_count: int) -> None:
    """Gives every move but the candidates a score of minus infinity."""
    place = 0  # of the next candidate. They are in rising order, so one pass meets them all.
    for index in range(slot.menu.count):
        score = slot.scores[index]
        is_candidate = place < candidate_count and workspace.candidates[place] == index
        if is_candidate:
            place += 1
        if not np.isnan(score):  # a NaN stays, for the driver to report
            slot.scores[index] = max(score, LOWEST_SCORE) if is_candidate else -np.inf
