"""Turns a strategy's parameters into the one vector that an optimizer moves."""

import math
import numbers
from collections.abc import Iterable, Mapping

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError, unknown

MOST_DIMENSIONS = 300
Bounds = Mapping[str, tuple[float, float] | None]


class Space:
    """Holds the tuned parameters as one vector, with the starting values at 0.

    A parameter's unit is half its range or, if it is unbounded, about its starting size.
    """

    def __init__(self, player: Player, wanted: Bounds | Iterable[str] | None) -> None:
        if wanted is None:
            wanted = [name for name, value in player.values.items() if np.size(value) <= MOST_DIMENSIONS]
        self.player = player
        self.names = [wanted] if isinstance(wanted, str) else list(wanted)
        if not self.names:
            raise BoardsimError(f"{player.label} has no parameters to tune.")
        columns = [self._column(name, wanted[name] if isinstance(wanted, Mapping) else None) for name in self.names]
        self.start, self.low, self.high = (np.concatenate(arrays) for arrays in zip(*columns, strict=True))
        if len(self.start) > MOST_DIMENSIONS:
            raise BoardsimError(f"That is {len(self.start):,} numbers to tune, over the limit of {MOST_DIMENSIONS}.")
        spans = self.high - self.low
        self.unit = np.where(np.isfinite(spans), spans / 2, np.maximum(np.abs(self.start), 0.3))
        whole = np.concatenate(
            [[self._is_whole(name)] * len(start) for name, (start, _, _) in zip(self.names, columns, strict=True)]
        )
        self.unit = np.where(whole, np.maximum(self.unit, 2.0), self.unit)  # or a step would never reach the next value

    def _is_whole(self, name: str) -> bool:
        return self.player.parameters[name].kind in (int, bool)

    def _column(self, name: str, bounds: tuple[float, float] | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns a parameter's starting values and its lower and upper bounds, as three flat arrays."""
        if name not in self.player.parameters:
            raise unknown(f"parameter of {self.player.name}:", name, self.player.parameters)
        parameter = self.player.parameters[name]
        low, high = (0, 1) if parameter.kind is bool else (parameter.low, parameter.high)
        if bounds is not None:
            numeric = (
                isinstance(bounds, tuple | list)
                and len(bounds) == 2
                and all(isinstance(end, numbers.Real) for end in bounds)
            )
            if not (numeric and low <= bounds[0] < bounds[1] <= high):
                raise BoardsimError(
                    f"The bounds of {name} must be a low and a high within {low:g} to {high:g}, not {bounds}."
                )
            low, high = bounds
        start = np.clip(np.ravel(self.player.values[name]).astype(float), low, high)
        return start, np.full(len(start), low), np.full(len(start), high)

    def player_at(self, point: np.ndarray) -> Player:
        """Returns the player with the values at a point, rounded to four significant digits."""
        vector = np.clip([float(f"{number:.4g}") for number in self.start + self.unit * point], self.low, self.high)
        values: dict[str, object] = {}
        for name in self.names:
            shape = np.shape(self.player.values[name])
            size = math.prod(shape)
            value = vector[:size].reshape(shape)
            vector = vector[size:]
            if self._is_whole(name):
                values[name] = round(float(value))
            else:
                values[name] = value if shape else float(value)
        return self.player.bind(values)
