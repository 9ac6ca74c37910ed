"""Ratings from line-ups of any size, and who beats whom."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from boardsim.experiment.statistics.intervals import Interval, errors_for

ELO = 400 / np.log(10)
PRIOR_SPREAD = 5.0  # in log strength. It keeps the rating of a strategy that never wins finite.


class LineupWins(NamedTuple):
    """One line-up's games. Each array has an entry for every strategy in the tournament."""

    seats: np.ndarray
    wins: np.ndarray
    covariance: np.ndarray  # of `wins`, from the spread between deals


def ratings(lineups: Sequence[LineupWins], anchor: int) -> list[Interval]:
    """Fits Luce's model, in which a seat wins in proportion to its strength, on the Elo scale with `anchor` at 0.

    The intervals hold together. They come from the sandwich estimator, so they rest on the spread between deals and
    not on the model being true.
    """
    count = len(lineups[0].seats)
    strengths = np.zeros(count)
    prior = np.eye(count) / PRIOR_SPREAD**2
    for _ in range(200):
        slope = -prior @ strengths
        curvature = prior.copy()
        for lineup in lineups:
            chances = lineup.seats * np.exp(strengths)
            chances /= chances.sum()
            slope += lineup.wins - lineup.wins.sum() * chances
            curvature += lineup.wins.sum() * (np.diag(chances) - np.outer(chances, chances))
        change = np.linalg.solve(curvature, slope)
        strengths += change / max(1.0, np.abs(change).max())
        if np.abs(change).max() < 1e-9:
            break
    contrast = (np.eye(count) - np.eye(count)[anchor]) @ np.linalg.inv(curvature)
    # The identity adds the variance of one win, so that no interval has a width of zero.
    covariance = sum(lineup.covariance for lineup in lineups) + np.eye(count) + prior
    half_widths = np.sqrt(np.diag(contrast @ covariance @ contrast.T)) * errors_for(max(count - 1, 1))
    values = strengths - strengths[anchor]
    return [
        Interval(float(ELO * value), float(ELO * (value - half_width)), float(ELO * (value + half_width)))
        for value, half_width in zip(values, half_widths, strict=True)
    ]


def cycles(beats: np.ndarray) -> list[list[int]]:
    """Returns the shortest cycle through each group of strategies that beat one another in a ring."""
    from scipy.sparse.csgraph import connected_components, shortest_path

    _, groups = connected_components(beats, connection="strong")
    lengths, previous = shortest_path(beats.astype(float), return_predecessors=True)
    found = []
    for group in np.unique(groups):
        pairs = [pair for a, b in combinations(np.flatnonzero(groups == group), 2) for pair in ((a, b), (b, a))]
        closing = [(first, last) for first, last in pairs if beats[last, first]]
        if closing:
            first, last = min(closing, key=lambda pair: lengths[pair])
            ring = [int(last)]
            while ring[0] != first:
                ring.insert(0, int(previous[first, ring[0]]))
            found.append(ring)
    return found
