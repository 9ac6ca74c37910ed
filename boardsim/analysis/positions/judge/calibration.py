"""Corrects a network's chances by whole games, at a table that it was not fitted for (Platt scaling)."""

from typing import NamedTuple

import numpy as np

# What is believed before any game: that the log-odds are right, give or take these.
DOUBT_OF_THE_SLOPE = 0.5
DOUBT_OF_THE_OFFSET = 2.0
NEWTON_STEPS = 25
SUREST = 1e-4  # no chance is taken to be nearer to 0 or to 1


class Calibration(NamedTuple):
    """Holds a straight line from the network's log-odds to the true ones, and the error of its slope."""

    slope: float = 1.0
    offset: float = 0.0
    slope_error: float = 0.0

    def chances(self, endings: np.ndarray) -> np.ndarray:
        """Returns each ending's share of the win, or where the game is not over, its corrected chance."""
        if self == UNCHANGED:
            return endings["merit"]
        corrected = _chances_of(self.slope * _log_odds(endings["merit"]) + self.offset)
        return np.where(endings["over"], endings["merit"], corrected)


UNCHANGED = Calibration()


def fitted(short: np.ndarray, whole: np.ndarray) -> Calibration:
    """Fits the line by logistic regression, from the endings of the same games at the horizon and at their end."""
    unfinished = ~short["over"]
    inputs = np.column_stack([_log_odds(short["merit"][unfinished]), np.ones(unfinished.sum())])
    wins = whole["merit"][unfinished]
    belief = np.array([1.0, 0.0])
    precision = np.diag([DOUBT_OF_THE_SLOPE**-2, DOUBT_OF_THE_OFFSET**-2])
    line = belief.copy()
    for _ in range(NEWTON_STEPS):
        chances = _chances_of(inputs @ line)
        gradient = inputs.T @ (wins - chances) - precision @ (line - belief)
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + precision
        step = np.linalg.solve(curvature, gradient)
        line += step / max(np.abs(step).max(), 1.0)  # a long step can overshoot
    slope, offset = line.round(6).tolist()
    return Calibration(max(slope, 0.1), offset, float(np.sqrt(np.linalg.inv(curvature)[0, 0])))


def _log_odds(chances: np.ndarray) -> np.ndarray:
    chances = np.clip(chances, SUREST, 1 - SUREST)
    return np.log(chances / (1 - chances))


def _chances_of(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))
