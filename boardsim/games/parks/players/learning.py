"""How `learn` and its weight files play this game."""

from boardsim.games.parks.players import network_inputs, planning_inputs
from boardsim.games.parks.players.glance import GLANCE
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.state import after, state_of
from boardsim.kit import Learning, Record

# `Learning` explains these, as `points`, `lead` and `trace`.
POINTS_PER_LOG_ODDS = 4.0
LEAD = 1.5
TRACE = 0.7


def _encode(view: View, move: Move, inputs: Record) -> int:
    state = state_of(after(view, move))
    now = network_inputs.describe(state, inputs)
    planning_inputs.describe(state, now, inputs)
    return 0


def _encode_version_1(view: View, move: Move, inputs: Record) -> int:
    network_inputs.describe(state_of(after(view, move)), inputs)
    return 0


_VERSION_1 = Learning(_encode_version_1, points=POINTS_PER_LOG_ODDS, lead=LEAD)
LEARNING = Learning(
    _encode,
    glance=GLANCE,
    points=POINTS_PER_LOG_ODDS,
    lead=LEAD,
    trace=TRACE,
    version=2,
    earlier=[_VERSION_1],
    extends=[1],
)
