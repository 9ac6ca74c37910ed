"""Weight files: NumPy archives of numbers, and nothing that could run. docs/learning.md has the format."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Schooling
from boardsim.files.archives import damaged, read_archive, write_archive
from boardsim.files.outputs import check_input, writing_output
from boardsim.players.default_inputs import MOST_KNOTS, MOST_READINGS, MOST_USED, inputs_for
from boardsim.players.network import size_for

MOST_POINTS, MOST_WEIGHT = 1e9, 1e6
COMPANIES = 2  # ordinary rivals, and strong ones
_WHAT = "a weight file"


class Weights(NamedTuple):
    """Holds a weight file.

    `encoding` is the version of the game's `Learning`, or the names of the readings that `scales` go with. `chances`
    has the weights of the network's judge: a row for ordinary rivals, and one for strong ones.
    """

    numbers: np.ndarray
    schooling: Schooling
    inputs: int = 0
    encoding: int | list[str] = 1
    scales: np.ndarray = np.zeros((0, 4))
    points: float = 1.0
    chances: np.ndarray | None = None
    aim: str = "win"


def write_weights(path: Path, weights: Weights) -> None:
    about = weights.schooling._asdict() | {
        name: getattr(weights, name) for name in ("inputs", "encoding", "points", "aim")
    }
    chances = {} if weights.chances is None else {"chances": weights.chances}
    with writing_output(path, "weights") as file:
        write_archive(file, about, {"weights": weights.numbers, "scales": weights.scales, **chances})


def read_weights(path: Path) -> Weights:
    """Reads a file that `learn` wrote. `numbers` are its weights, and `schooling` is what they were learned for."""
    check_input(path)
    about, arrays = read_archive(path, _WHAT)
    chances = arrays.get("chances")
    match about, about.get("players", []), arrays:
        case (
            {"game": str(game), "rules": [*rules], "inputs": int(inputs), "encoding": int() | [*_] as encoding},
            [*players],
            {"weights": numbers, "scales": scales},
        ) if (
            isinstance(points := about.get("points"), int | float)
            and 0 < points <= MOST_POINTS
            and all(isinstance(each, dict) for each in rules)
            and all(isinstance(each, int) for each in players)
            and inputs >= 0
            and isinstance(aim := about.get("aim", "win"), str)
            and _are_weights(numbers, (size_for(inputs),))
            and (chances is None or _are_weights(chances, (COMPANIES, size_for(inputs))))
            and (scales.dtype, scales.shape[1:]) == (np.float64, (4,))
            and (not isinstance(encoding, list) or _scales_fit(scales, encoding, inputs))
        ):
            return Weights(numbers, Schooling(game, rules, players), inputs, encoding, scales, points, chances, aim)
    raise damaged(path, _WHAT)


def _are_weights(numbers: np.ndarray, shape: tuple[int, ...]) -> bool:
    return (numbers.dtype, numbers.shape) == (np.float32, shape) and bool((np.abs(numbers) <= MOST_WEIGHT).all())


def _scales_fit(scales: np.ndarray, names: list[object], inputs: int) -> bool:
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
