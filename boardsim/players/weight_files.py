"""Weight files: NumPy archives of numbers, and nothing that could run. docs/learning.md has the format."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Schooling
from boardsim.errors import BoardsimError
from boardsim.files.outputs import check_input, writing
from boardsim.players.default_inputs import MOST_KNOTS, MOST_READINGS, MOST_USED, inputs_for
from boardsim.players.network import size_for

FORMAT = 1
MOST_BYTES, MOST_POINTS, MOST_WEIGHT = 1 << 29, 1e9, 1e6


class Weights(NamedTuple):
    """`encoding` is the version of the game's `Learning`, or the names of its readings, which `scales` then go with."""

    numbers: np.ndarray
    schooling: Schooling
    inputs: int
    encoding: int | list[str]
    scales: np.ndarray
    points: float


def write_archive(
    path: Path, about: Mapping[str, object], arrays: Mapping[str, np.ndarray], *, keep_old: bool = True
) -> None:
    """`about` is stored as the bytes of its JSON."""
    with writing(path, keep_old=keep_old) as file:
        text = np.frombuffer(json.dumps(about).encode(), np.uint8)
        np.savez(file, format=np.array(FORMAT), about=text, **arrays)  # type: ignore[arg-type]


def read_archive(path: Path, what: str) -> tuple[dict[str, object], dict[str, np.ndarray]]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            assert archive.zip is not None
            if sum(each.file_size for each in archive.zip.infolist()) > MOST_BYTES:
                raise ValueError
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
        if (version := int(arrays.pop("format"))) != FORMAT:
            raise BoardsimError(f"{path} has format {version}, and this boardsim reads format {FORMAT}. Upgrade it.")
        return dict(json.loads(arrays.pop("about").tobytes())), arrays
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BoardsimError(f"Cannot read {path}: {error.strerror}.") from None
    except BoardsimError:
        raise
    except Exception:  # NumPy and zipfile meet damage with errors of many types
        raise damaged(path, what) from None


def damaged(path: Path, what: str = "a weight file") -> BoardsimError:
    return BoardsimError(f"{path} is damaged, or is not {what} that `boardsim learn` wrote.")


def write_weights(path: Path, weights: Weights) -> None:
    about = weights.schooling._asdict() | {name: getattr(weights, name) for name in ("inputs", "encoding", "points")}
    write_archive(path, about, {"weights": weights.numbers, "scales": weights.scales})


def read_weights(path: Path) -> Weights:
    """A file that `learn` wrote. `numbers` are its weights, and `schooling` is what they were learned for."""
    check_input(path)
    about, arrays = read_archive(path, "a weight file")
    match about, arrays:
        case (
            {"game": str(game), "rules": [*rules], "inputs": int(inputs), "encoding": int() | [*_] as encoding},
            {"weights": numbers, "scales": scales},
        ) if (
            isinstance(points := about.get("points"), int | float)
            and 0 < points <= MOST_POINTS
            and all(isinstance(each, dict) for each in rules)
            and inputs >= 0
            and (numbers.dtype, numbers.shape) == (np.float32, (size_for(inputs),))
            and (np.abs(numbers) <= MOST_WEIGHT).all()
            and (scales.dtype, scales.shape[1:]) == (np.float64, (4,))
            and (not isinstance(encoding, list) or _scales_fit(scales, encoding, inputs))
        ):
            return Weights(numbers, Schooling(game, rules), inputs, encoding, scales, points)  # type: ignore[arg-type]
    raise damaged(path)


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
