"""The value network that every learned player runs on, and that `learn` fits.

Few of its inputs are non-zero. In play each goes straight into the first layer's sums, and for learning they are kept
as a list. Two layers of rectified units follow. The outputs are the log-odds of winning after each of three endings,
and then the final lead after each.
"""

import numpy as np

from boardsim.compiler.primitives import as_floats, by_type, clear, floats_at, local_record, lowest_bit
from boardsim.compiler.records import Record
from boardsim.compiler.vectors import add_scaled, in_registers, positive_bits

FIRST = 64  # units in the first layer
SECOND = 32  # units in the second
ENDINGS = 3  # the most moves that one description can serve: see `Learning`
OUTPUTS = 8  # two for each ending, and two spare to fill a vector
# The weights are one flat array: a row for each input, and then these two layers, each with a last row of biases.
SECOND_LAYER = (FIRST + 1) * SECOND
LAST_LAYER = (SECOND + 1) * OUTPUTS
MOST_ACTIVE = 1024  # inputs that are not zero
_TOO_MANY = f"at most {MOST_ACTIVE} inputs can be put at once"
_OTHER_INPUTS = "the network was learned for another number of inputs"

INPUTS = np.dtype(
    [("count", "i8"), ("start", "i8"), ("indices", "i4", MOST_ACTIVE), ("values", "f4", MOST_ACTIVE)], align=True
)
SUMS = in_registers(np.dtype([("first", "f4", FIRST), ("start", "i8"), ("weights", "i8"), ("rows", "i8")], align=True))
PARTIAL_SUMS = np.dtype([("first", "f4", FIRST), ("start", "i8")], align=True)
JUDGMENT = np.dtype([("outputs", "f4", OUTPUTS)], align=True)
UNITS = np.dtype([("first", "f4", FIRST), ("second", "f4", SECOND), ("outputs", "f4", OUTPUTS)], align=True)


def size_for(inputs: int) -> int:
    """Returns how many weights a network with so many inputs has."""
    return inputs * FIRST + SECOND_LAYER + LAST_LAYER


def with_more_inputs(weights: np.ndarray, inputs: int) -> np.ndarray:
    """Returns weights for so many inputs in all. The new ones come last, and count for nothing."""
    return np.insert(weights, len(weights) - size_for(0), np.zeros(size_for(inputs) - len(weights)))


# ---- describing


def put(inputs: Record, index: int, value: float) -> None:
    """Adds to one input of a group, which `skip` then closes. `inputs` is an INPUTS or a SUMS."""
    by_type(inputs, SUMS, _add_to_sums, _add_to_list)(inputs, inputs.start + index, value)


def _add_to_sums(sums: Record, row: int, value: float) -> None:
    if not 0 <= row < sums.rows:
        raise ValueError(_OTHER_INPUTS)
    _add_row(sums.first, sums.weights, row, value)


def _add_to_list(inputs: Record, row: int, value: float) -> None:
    if value != 0:
        if inputs.count == MOST_ACTIVE:
            raise ValueError(_TOO_MANY)
        inputs.indices[inputs.count] = row
        inputs.values[inputs.count] = value
        inputs.count += 1


def skip(inputs: Record, group: int) -> None:
    """Closes a group of so many inputs, so that `put` counts from the next."""
    inputs.start += group


def one_of(inputs: Record, choice: int, choices: int) -> None:
    """Adds a group with one input on. A choice beyond either end counts as that end."""
    put(inputs, min(max(choice, 0), choices - 1), 1.0)
    skip(inputs, choices)


def amount(inputs: Record, value: float) -> None:
    """Adds one input. The network learns best from amounts between -1 and 1, or not far beyond."""
    put(inputs, 0, value)
    skip(inputs, 1)


# ---- judging


def begin(sums: Record, weights: np.ndarray) -> np.ndarray:
    """Starts a judgment in `sums`, a new `local_record(SUMS)`, and returns the weights as float32.

    `sums` holds only their address, so keep the returned array until the judgment is done.
    """
    return begin_rows(sums, weights, max(len(weights) - size_for(0), 0) // FIRST)


def begin_rows(sums: Record, weights: np.ndarray, rows: int) -> np.ndarray:
    """Does what `begin` does, for any weights that start with so many rows of a first layer."""
    floats = as_floats(weights)
    sums.weights = floats.ctypes.data
    sums.rows = rows
    return floats


def set_aside(sums: Record, weights: np.ndarray, partial: Record) -> None:
    """Keeps the sums so far in a PARTIAL_SUMS, for judgments whose first inputs are the same."""
    if size_for(sums.start) > len(weights):
        raise ValueError(_OTHER_INPUTS)
    keep_sums(sums, partial)


def keep_sums(sums: Record, partial: Record) -> None:
    clear(partial)
    add_scaled(partial.first, sums.first, 0, 1.0)
    partial.start = sums.start


def take_up(sums: Record, partial: Record) -> None:
    """Goes on from sums that were `set_aside`. It follows `begin`."""
    add_scaled(sums.first, partial.first, 0, 1.0)
    sums.start = partial.start


def judge(sums: Record, weights: np.ndarray, judgment: Record) -> None:
    """Runs the network on the inputs in `sums`, and writes its outputs to a JUDGMENT."""
    if size_for(sums.start) != len(weights):
        raise ValueError(_OTHER_INPUTS)
    units = local_record(UNITS)
    add_scaled(units.first, sums.first, 0, 1.0)
    upper_layers(units, weights)
    for output in range(OUTPUTS):
        judgment.outputs[output] = units.outputs[output]


def upper_layers(units: Record, weights: np.ndarray) -> None:
    """Runs the network from the sums of its first layer, into zeroed `second` and `outputs`."""
    last = weights.ctypes.data + 4 * (len(weights) - LAST_LAYER)
    _layer(units.first, last - 4 * SECOND_LAYER, units.second)
    _layer(units.second, last, units.outputs)


def _layer(below: np.ndarray, rows: int, sums: np.ndarray) -> None:
    """Adds one layer's weighted inputs to `sums`.

    `rows` is the address of its weights. Most units are off, and add nothing.
    """
    _add_row(sums, rows, len(below), 1.0)
    active = positive_bits(below)
    while active:
        unit = lowest_bit(active) % len(below)  # the remainder spares an index check
        active &= active - 1
        _add_row(sums, rows, unit, below[unit])


def _add_row(sums: np.ndarray, rows: int, row: int, factor: float) -> None:
    add_scaled(sums, floats_at(rows + 4 * len(sums) * int(row), len(sums)), 0, factor)


def worth(judgment: Record, ending: int, points: float, lead: float) -> float:
    """Returns a score, with `points` and `lead` as in `Learning`."""
    return points * (judgment.outputs[ending] + lead * judgment.outputs[ENDINGS + ending]) / (1 + lead)


def by_the_win_alone(weights: np.ndarray) -> np.ndarray:
    """Returns weights whose `worth` is `points` times the log-odds of winning, whatever the lead counts for."""
    return _with_outputs(weights, 0)


def by_the_lead_alone(weights: np.ndarray) -> np.ndarray:
    """Returns weights whose `worth` is `points` times the lead."""
    return _with_outputs(weights, ENDINGS)


def _with_outputs(weights: np.ndarray, first: int) -> np.ndarray:
    changed = np.array(weights)
    last = changed[-LAST_LAYER:].reshape(-1, OUTPUTS)
    last[:, : 2 * ENDINGS] = np.tile(last[:, first : first + ENDINGS], 2)
    return changed
