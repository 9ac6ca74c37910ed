"""The expert's value network, and the look-ahead that uses it. experiments/train_yellowstone.py learns its weights."""

from pathlib import Path
from typing import Annotated

import numpy as np

from boardsim.games.yellowstone.players.features import FEATURES, INPUTS, describe
from boardsim.games.yellowstone.players.habits import is_early_dump
from boardsim.games.yellowstone.rules.memory import forget
from boardsim.games.yellowstone.state import FULL_HAND, Kind, Recycle, after, next_moves, state_of, uniform
from boardsim.kit import Record, add_scaled, local_record, strategy

FIRST, SECOND, OUTPUTS = 64, 32, 8
# The outputs are the log-odds of winning after each way to end the turn, then the final lead after each.
NO_REFILL, DRAWING, RECYCLING, LEAD = range(4)
SHAPES = ((INPUTS, FIRST), (FIRST + 1, SECOND), (SECOND + 1, OUTPUTS))  # a last row is the bias
SIZE = sum(rows * columns for rows, columns in SHAPES)
_SECOND_LAYER, _LAST_LAYER = INPUTS * FIRST, SIZE - (SECOND + 1) * OUTPUTS
POINTS_PER_LOG_ODDS = 5.0
WEIGHTS_FILE = Path(__file__).with_name("expert.npy")
WEIGHTS = np.load(WEIGHTS_FILE).astype(np.float32)

_LAYERS = np.dtype([("first", "f4", FIRST), ("second", "f4", SECOND), ("outputs", "f4", OUTPUTS)], align=True)
_DESK = np.dtype([("outputs", "f4", OUTPUTS), ("features", FEATURES), ("lead", "f8"), ("may_keep", "?")], align=True)


def _forward(desk: Record, weights: np.ndarray) -> None:
    layers = local_record(_LAYERS)
    for index in range(desk.features.count):
        add_scaled(layers.first, weights, desk.features.inputs[index] * FIRST, desk.features.values[index])
    add_scaled(layers.second, weights, _SECOND_LAYER + FIRST * SECOND, 1.0)
    for unit in range(FIRST):
        add_scaled(layers.second, weights, _SECOND_LAYER + unit * SECOND, max(layers.first[unit], np.float32(0)))
    add_scaled(layers.outputs, weights, _LAST_LAYER + SECOND * OUTPUTS, 1.0)
    for unit in range(SECOND):
        add_scaled(layers.outputs, weights, _LAST_LAYER + unit * OUTPUTS, max(layers.second[unit], np.float32(0)))
    for unit in range(OUTPUTS):
        desk.outputs[unit] = layers.outputs[unit]


def ending_of(kind: int) -> int:
    return DRAWING if kind == Kind.DRAW else RECYCLING if kind == Kind.RECYCLE else NO_REFILL


def _worth(desk: Record, ending: int) -> float:
    return POINTS_PER_LOG_ODDS * (desk.outputs[ending] + desk.lead * desk.outputs[LEAD + ending]) / (1 + desk.lead)


def _evaluate(view: Record, desk: Record, weights: np.ndarray) -> None:
    describe(view, desk.features)
    _forward(desk, weights)


def _best_ending(view: Record, desk: Record, weights: np.ndarray) -> float:
    """The worth of placing no more cards."""
    _evaluate(view, desk, weights)
    if view.hand_size == 0:
        may_recycle = view.pile_size >= FULL_HAND and view.rules.recycle != Recycle.OFF
        return max(_worth(desk, DRAWING), _worth(desk, RECYCLING if may_recycle else DRAWING))
    if view.played == 1:
        return _worth(desk, NO_REFILL)
    return max(_worth(desk, DRAWING), _worth(desk, NO_REFILL if desk.may_keep else DRAWING))


def _score(
    view: Record, moves: np.ndarray, scores: np.ndarray, weights: np.ndarray, style: tuple[int, float, bool]
) -> None:
    desk = local_record(_DESK)
    beam, desk.lead, run_down = style
    desk.may_keep = run_down and not view.rules.forced_refill
    for index in range(len(moves)):
        if moves[index].kind == Kind.PLACE:
            scores[index] = _best_ending(after(view, moves[index]), desk, weights)
        else:
            _evaluate(view, desk, weights)
            barred = moves[index].kind == Kind.KEEP and not desk.may_keep
            scores[index] = -np.inf if barred else _worth(desk, ending_of(moves[index].kind))
    if view.played == 0 and view.hand_size > 1:
        untried = scores.copy()
        for _ in range(min(beam, len(moves))):
            index = int(untried.argmax())
            untried[index] = -np.inf
            ahead = after(view, moves[index])
            for second in next_moves(ahead):
                if second.kind == Kind.PLACE:
                    scores[index] = max(scores[index], _best_ending(after(ahead, second), desk, weights))


@strategy("yellowstone")
def expert(
    view: Record,
    moves: np.ndarray,
    scores: np.ndarray,
    beam: Annotated[int, (1, 43)] = 5,
    lead: Annotated[float, (0, 5)] = 0.5,
    run_down: bool = True,
    dump: Annotated[float, (0, 18)] = 0.0,
    noise: Annotated[float, (0, 50)] = 0.0,
    weights: np.ndarray = WEIGHTS,
    memory: bool = True,
) -> None:
    """Plans both cards of a turn, and judges the result with a small network learned from its own games.

    It tries a second card after the `beam` best first ones. `lead` mixes the expected final lead into the chance to
    win, which steadies it. For testing habits, it always draws without `run_down`, and `dump` is `dumper`'s `pay`.
    `noise`, in points, makes it explore. Without `memory` it counts no cards.
    """
    if not memory:
        forget(state_of(view))  # the view is the seat's own copy, so the game is untouched
    _score(view, moves, scores, weights, (beam, lead, run_down))
    for index in range(len(moves) if noise or dump else 0):
        scores[index] += noise / (uniform(view) + 1e-3) ** 0.6 + dump * is_early_dump(view, moves[index], 4.0)
