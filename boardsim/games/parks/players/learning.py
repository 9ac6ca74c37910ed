"""How `learn` and its weight files play this game."""

from boardsim.games.parks.players import network_inputs, planning_inputs
from boardsim.games.parks.state import after, state_of
from boardsim.kit import Learning, Record

POINTS_PER_LOG_ODDS, LEAD, TRACE = 4.0, 1.5, 0.7


def _encode(view: Record, move: Record, inputs: Record) -> int:
    state = state_of(after(view, move))
    planning_inputs.describe(state, network_inputs.describe(state, inputs), inputs)
    return 0


def _encode_version_1(view: Record, move: Record, inputs: Record) -> int:
    network_inputs.describe(state_of(after(view, move)), inputs)
    return 0


_VERSION_1 = Learning(_encode_version_1, points=POINTS_PER_LOG_ODDS, lead=LEAD)
LEARNING = Learning(_encode, points=POINTS_PER_LOG_ODDS, lead=LEAD, trace=TRACE, version=2, earlier=[_VERSION_1])
