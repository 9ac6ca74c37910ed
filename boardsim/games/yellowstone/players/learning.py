"""How `learn` and its weight files play this game."""

from dataclasses import replace

import numpy as np

from boardsim.games.yellowstone.players import master_inputs, planning_inputs, version_1_inputs
from boardsim.games.yellowstone.players.glance import DEAREST_SECOND, GLANCE
from boardsim.games.yellowstone.players.planning import (
    POINTS_PER_LOG_ODDS,
    Describe,
    Style,
    describe_nothing,
    ending_of,
    planner,
)
from boardsim.games.yellowstone.records import Move, View
from boardsim.games.yellowstone.state import Kind
from boardsim.kit import Learning, Record, Records

# The `Style` of `master` and of new weight files.
BEAM = 6
LEAD = 1.5


def learning_for(
    describe_table: Describe, describe_turn: Describe, beam: int, dearest: int, lead: float, version: int = 1
) -> Learning:
    """Returns the `Learning` of a network with these inputs, which plans in a `Style` with these values."""
    plan_in_style = planner(describe_turn, describe_table)

    def encode(view: View, move: Move, inputs: Record) -> int:
        if move.kind == Kind.PLACE:
            return -1
        describe_table(view, inputs)
        describe_turn(view, inputs)
        return ending_of(move.kind)

    def plan(view: View, moves: Records[Move], scores: np.ndarray, weights: np.ndarray) -> None:
        plan_in_style(view, moves, scores, weights, Style(beam, dearest, lead, not view.rules.forced_refill))

    return Learning(encode, plan=plan, points=POINTS_PER_LOG_ODDS, lead=lead, version=version)


def _describe_turn(view: View, inputs: Record) -> None:
    planning_inputs.describe(view, master_inputs.describe_turn(view, inputs), inputs)


_VERSION_1 = learning_for(describe_nothing, version_1_inputs.describe, beam=3, dearest=3, lead=0.5, version=1)
_VERSION_2 = learning_for(master_inputs.describe_table, master_inputs.describe_turn, BEAM, DEAREST_SECOND, LEAD, 2)
LEARNING = replace(
    learning_for(master_inputs.describe_table, _describe_turn, BEAM, DEAREST_SECOND, LEAD, version=3),
    glance=GLANCE,
    earlier=[_VERSION_1, _VERSION_2],
    extends=[2],
)
