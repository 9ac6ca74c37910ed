"""Running totals of one or more line-ups that play the same deals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from boardsim.experiment.frames import Columns, RunInfo
from boardsim.experiment.statistics.intervals import DIFFERENCE, RATE, Interval, interval
from boardsim.experiment.statistics.moments import Moments, Sample

Key = tuple[int, str, int]  # a line-up; a measure; an entrant, or for "seat" a seat
LEAD = "final lead"  # points over the best rival. With its space, it cannot be the name of a game's own measure.


@dataclass(frozen=True)
class Totals:
    infos: tuple[RunInfo, ...]
    keys: tuple[Key, ...]
    moments: Moments
    rows: tuple[Columns, ...] = ()
    """What a task kept besides, in the order of its deals."""

    @classmethod
    def of(cls, infos: Sequence[RunInfo], counts: Mapping[Key, np.ndarray]) -> Self:
        """Adds up arrays that have a number for each deal."""
        return cls(tuple(infos), tuple(counts), Moments.of(np.array(list(counts.values()), float).T))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.infos, self.keys, self.moments + other.moments)

    @property
    def deals(self) -> int:
        return self.moments.deals

    @property
    def games(self) -> int:
        return self.deals * sum(info.rotations for info in self.infos)

    @property
    def capped(self) -> int:
        return int(sum(total for key, total in zip(self.keys, self.moments.sums, strict=True) if key[1] == "capped"))

    def weights(self, measure: str, lineup: int = 0, entrant: int = 0) -> np.ndarray:
        """Weights that give an entrant's mean of `measure` for each seat held. They can be added and subtracted."""
        info = self.infos[lineup]
        seats = info.rotations * (1 if measure == "seat" else info.order.count(entrant))
        weights = np.zeros(len(self.keys))
        weights[self.keys.index((lineup, measure, entrant))] = 1 / seats
        return weights / shares_of_a_win(info.players) if measure in ("win", "seat") else weights

    def unit_weights(self, name: str) -> np.ndarray:
        """Returns a row of weights for each key with this name, which picks out its count for a deal."""
        return np.eye(len(self.keys))[[key[1] == name for key in self.keys]]

    def sample(self, measure: str, lineup: int = 0, entrant: int = 0) -> Sample:
        return self.moments.sample(self.weights(measure, lineup, entrant))

    def win_rate(self, lineup: int = 0, entrant: int = 0, claims: int = 1) -> Interval:
        info = self.infos[lineup]
        most = 1 / info.order.count(entrant)
        if len(info.labels) == 1:  # alone at the table, it wins a fair share whatever the deal
            return Interval(most, most, most)
        return interval(self.sample("win", lineup, entrant), (0.0, most), claims=claims)

    def seat_edge(self, seat: int, claims: int = 1) -> Interval:
        """Returns a seat's win rate less a fair share."""
        rate = interval(self.sample("seat", entrant=seat), RATE, claims=claims)
        return Interval(*(each - 1 / self.infos[0].players for each in rate))

    def gain(self, measure: str = "win", lineup: int = 0, over: int = -1) -> Sample:
        """Sets the first entrant of one line-up against that of another, deal by deal.

        With only one line-up, it is measured against a fair share of the wins.
        """
        if len(self.infos) == 1:
            sample = self.sample("win")
            return sample._replace(mean=sample.mean - 1 / self.infos[0].players)
        over %= len(self.infos)
        return self.moments.sample(self.weights(measure, lineup) - self.weights(measure, over))

    def win_gain(self, lineup: int = 0, over: int = -1, claims: int = 1) -> Interval:
        return interval(self.gain("win", lineup, over), DIFFERENCE, claims=claims)


def plus(so_far: Totals | None, more: Totals) -> Totals:
    """Adds to a sum that may be empty. Totals have no zero, since their shape comes with the first batch."""
    return more if so_far is None else so_far + more


def shares_of_a_win(players: int) -> int:
    """Returns how many shares a win counts as, so that any tie splits it into whole numbers."""
    return math.lcm(*range(1, players + 1))


def by_deal(
    infos: Sequence[RunInfo], parts: Sequence[Columns], measures: Sequence[str] | None = None
) -> dict[Key, np.ndarray]:
    """Sums each line-up's rows for each deal: all that they hold, or only the first entrant's `measures`."""
    sums: dict[Key, np.ndarray] = {}
    for lineup, (info, columns) in enumerate(zip(infos, parts, strict=True)):
        shape = (-1, info.rotations * info.players)
        values = {name: _values(info, columns, name) for name in measures or ("win", "score", *info.measures)}
        sums[lineup, "capped", 0] = columns["capped"].reshape(shape).sum(axis=1) // info.players
        for entrant in range(1 if measures else len(info.labels)):
            held = (columns["strategy"] == entrant).reshape(shape).astype(float)
            for name, each in values.items():
                sums[lineup, name, entrant] = np.einsum("ij,ij->i", held, each.reshape(shape))
        if not measures:
            by_seat = values["win"].reshape(-1, info.rotations, info.players).sum(axis=1)
            sums |= {(lineup, "seat", seat): by_seat[:, seat] for seat in range(info.players)}
    return sums


def _values(info: RunInfo, columns: Columns, measure: str) -> np.ndarray:
    if measure == "win":
        return np.rint(columns["win"] * shares_of_a_win(info.players))
    if measure != LEAD:
        return columns[measure]
    return final_leads(columns["score"].reshape(-1, info.players), info.low_score_wins)


def final_leads(scores: np.ndarray, low_score_wins: bool) -> np.ndarray:
    """Returns each seat's points over its best rival's, from a row of scores for each game."""
    scores = scores * (-1.0 if low_score_wins else 1.0)
    ranked = np.sort(scores, axis=1)
    best, runner_up = ranked[:, -1:], ranked[:, -2:-1] if scores.shape[1] > 1 else 0.0
    return scores - np.where(scores == best, runner_up, best)
