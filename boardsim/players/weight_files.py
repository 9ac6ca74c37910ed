"""Weight files: NumPy archives of numbers, and nothing that could run. docs/learning.md has the format."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Schooling
from boardsim.files.archives import damaged, read_archive, write_archive
from boardsim.files.outputs import check_input, writing_output
from boardsim.players.default_inputs import MOST_KNOTS, MOST_READINGS, MOST_USED, inputs_for
from boardsim.players.network import FIRST, size_for

MOST_POINTS = 1e9
MOST_WEIGHT = 1e6
COMPANIES = 2  # ordinary rivals, and strong ones
_WHAT = "a weight file"


class Weights(NamedTuple):
    """Holds a weight file.

    `encoding` is the version of the game's `Learning`, or the names of the readings that `scales` go with. `chances`
    has the weights that give chances: a row for ordinary rivals, and one for strong ones. A `pruner` is there if that
    `Learning` has a `Glance`.
    """

    numbers: np.ndarray
    schooling: Schooling
    inputs: int = 0
    encoding: int | list[str] = 1
    scales: np.ndarray = np.zeros((0, 4))
    points: float = 1.0
    chances: np.ndarray | None = None
    aim: str = "win"
    pruner: np.ndarray | None = None


def write_weights(path: Path, weights: Weights) -> None:
    about = weights.schooling._asdict() | {
        name: getattr(weights, name) for name in ("inputs", "encoding", "points", "aim")
    }
    arrays = {
        "weights": weights.numbers,
        "scales": weights.scales,
        "chances": weights.chances,
        "pruner": weights.pruner,
    }
    with writing_output(path, "weights") as file:
        write_archive(file, about, {name: array for name, array in arrays.items() if array is not None})


def read_weights(path: Path) -> Weights:
    """Reads a file that `learn` wrote. `numbers` are its weights, and `schooling` is what they were learned for."""
    check_input(path)
    about, arrays = read_archive(path, _WHAT)
    match {"players": [], "aim": "win", **about}, arrays:  # older files lack these two keys
        case (
            {
                "game": str(game),
                "rules": [*rules],
                "players": [*players],
                "inputs": int(inputs),
                "encoding": int() | [*_] as encoding,
                "points": int() | float() as points,
                "aim": str(aim),
            },
            {"weights": numbers, "scales": scales},
        ):
            schooling = Schooling(game, rules, players)
            chances, pruner = arrays.get("chances"), arrays.get("pruner")
            weights = Weights(numbers, schooling, inputs, encoding, scales, points, chances, aim, pruner)
            if _is_sound(weights):
                return weights
    raise damaged(path, _WHAT)


def _is_sound(weights: Weights) -> bool:
    """Says whether the values from a file are in range, and its arrays fit its number of inputs."""
    size = size_for(weights.inputs)
    return (
        0 < weights.points <= MOST_POINTS
        and all(isinstance(changed, dict) for changed in weights.schooling.rules)
        and all(isinstance(count, int) for count in weights.schooling.players)
        and weights.inputs >= 0
        and _are_weights(weights.numbers, (size,))
        and (weights.chances is None or _are_weights(weights.chances, (COMPANIES, size)))
        and (weights.pruner is None or _are_weights(weights.pruner, (max(weights.pruner.size // FIRST, 1) * FIRST,)))
        and (weights.scales.dtype, weights.scales.shape[1:]) == (np.float64, (4,))
        and (not isinstance(weights.encoding, list) or _scales_fit(weights.scales, weights.encoding, weights.inputs))
    )


def _are_weights(numbers: np.ndarray, shape: tuple[int, ...]) -> bool:
    return (numbers.dtype, numbers.shape) == (np.float32, shape) and bool((np.abs(numbers) <= MOST_WEIGHT).all())


def _scales_fit(scales: np.ndarray, names: Sequence[object], inputs: int) -> bool:
    places, lows, highs, knots = scales.T
    return bool(
        all(isinstance(name, str) for name in names)
        and len(names) <= MOST_READINGS
        and len(scales) <= MOST_USED
        and np.isin(places, range(len(names))).all()
        and np.isin(knots, range(2, MOST_KNOTS + 1)).all()
        and (np.abs(scales) <= np.finfo(np.float32).max).all()
        and (lows < highs).all()
        and inputs_for(scales) == inputs
    )
