"""The notes that the learner takes as it plays, from which `examples.py` makes examples.

Notes differ in length. Each is a NaN, the numbers of its head, and then an index and a value for each input.
"""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.play.note_buffer import begin_note, overwrite, write
from boardsim.players import network

# The head. LINE is 0 in the game itself, and otherwise tells the branches of forks apart, or the decisions of a pruner.
# BRANCH is, in the first note of a branch, its number in its fork, from 1. IS_OVER, WIN and LEAD are set in the last
# note of a branch that reached the end of the game.
GAME, SEAT, TURNS, ENDING, HAS_STRAYED, GIVEN_UP, MOVES, ALL_INPUTS, LINE, BRANCH, IS_OVER, WIN, LEAD, HEAD = range(
    1, 15
)


def note_move(slot: Record, workspace: Record, ending: int) -> None:
    """Notes the inputs that are in the workspace, with what the learner has done since its last note."""
    buffer, inputs = workspace.note_buffer, workspace.inputs
    if not 0 <= ending < network.ENDINGS:
        raise ValueError("encode must return at most 2")
    workspace.last_note = buffer.written
    write(buffer, np.nan)
    begin_note(buffer, slot)
    write(buffer, slot.state.turns)
    write(buffer, ending)
    write(buffer, workspace.has_strayed)
    write(buffer, workspace.given_up)
    write(buffer, slot.menu.count)
    write(buffer, inputs.start)
    write(buffer, workspace.line)
    write(buffer, workspace.branch)
    for _ in range(IS_OVER, HEAD):
        write(buffer, 0.0)
    workspace.has_strayed = False
    workspace.given_up = 0.0
    workspace.branch = 0
    for index in range(inputs.count):
        if not 0 <= inputs.indices[index] < inputs.start or not abs(inputs.values[index]) < np.inf:
            raise ValueError("encode gave an input outside its groups, or a value that is not finite")
        if inputs.values[index]:
            write(buffer, inputs.indices[index])
            write(buffer, inputs.values[index])


def note_the_end(workspace: Record, win: float, lead: float) -> None:
    """Adds to the last note how the game of its branch ended."""
    overwrite(workspace.note_buffer, workspace.last_note + IS_OVER, 1.0)
    overwrite(workspace.note_buffer, workspace.last_note + WIN, win)
    overwrite(workspace.note_buffer, workspace.last_note + LEAD, lead)
