"""Running totals of one or more line-ups that play the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from boardsim.experiment.frames import Columns, RunInfo
from boardsim.experiment.statistics.intervals import DIFFERENCE, RATE, Interval, interval
from boardsim.experiment.statistics.moments import Moments, Sample

Key = tuple[int, str, int]  # a line-up; a measure; an entrant, or for "seat" a seat


class Counted(Protocol):
    """Whatever games were added up into."""

    @property
    def games(self) -> int: ...

    @property
    def capped(self) -> int: ...


@dataclass(frozen=True)
class Totals:
    infos: tuple[RunInfo, ...]
    keys: tuple[Key, ...]
    moments: Moments

    @classmethod
    def of(cls, infos: Sequence[RunInfo], parts: Sequence[Columns]) -> Self:
        """The totals of whole deals, given each line-up's rows for them."""
        by_deal = {
            (index, *key): values
            for index, (info, columns) in enumerate(zip(infos, parts, strict=True))
            for key, values in _by_deal(info, columns).items()
        }
        return cls(tuple(infos), tuple(by_deal), Moments.of(np.array(list(by_deal.values()), float).T))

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

    def sample(self, measure: str, lineup: int = 0, entrant: int = 0) -> Sample:
        return self.moments.sample(self.weights(measure, lineup, entrant))

    def win_rate(self, lineup: int = 0, entrant: int = 0, claims: int = 1) -> Interval:
        info = self.infos[lineup]
        most = 1 / info.order.count(entrant)
        if len(info.labels) == 1:  # alone at the table, it wins a fair share whatever the deal
            return Interval(most, most, most)
        return interval(self.sample("win", lineup, entrant), (0.0, most), claims=claims)

    def seat_win_rate(self, seat: int, claims: int = 1) -> Interval:
        return interval(self.sample("seat", entrant=seat), RATE, claims=claims)

    def seat_edge(self, seat: int, claims: int = 1) -> Interval:
        """Over a fair share."""
        return Interval(*(rate - 1 / self.infos[0].players for rate in self.seat_win_rate(seat, claims)))

    def gain(self, measure: str = "win", lineup: int = 0, over: int = -1) -> Sample:
        """The first entrant of one line-up against that of another, deal by deal.

        With only one line-up, it is measured against a fair share of the wins.
        """
        if len(self.infos) == 1:
            sample = self.sample("win")
            return sample._replace(mean=sample.mean - 1 / self.infos[0].players)
        over %= len(self.infos)
        return self.moments.sample(self.weights(measure, lineup) - self.weights(measure, over))

    def win_gain(self, lineup: int = 0, over: int = -1, claims: int = 1) -> Interval:
        return interval(self.gain("win", lineup, over), DIFFERENCE, claims=claims)


def shares_of_a_win(players: int) -> int:
    """A win is counted as this many shares, so that any tie splits it into whole numbers."""
    return math.lcm(*range(1, players + 1))


def _by_deal(info: RunInfo, columns: Columns) -> dict[tuple[str, int], np.ndarray]:
    shape = (-1, info.rotations * info.players)
    values = {"win": np.rint(columns["win"] * shares_of_a_win(info.players))}
    values |= {name: columns[name] for name in ("score", *info.measures)}
    sums = {("capped", 0): columns["capped"].reshape(shape).sum(axis=1) // info.players}
    for entrant in range(len(info.labels)):
        held = (columns["strategy"] == entrant).reshape(shape).astype(float)
        sums |= {(name, entrant): np.einsum("ij,ij->i", held, each.reshape(shape)) for name, each in values.items()}
    by_seat = values["win"].reshape(-1, info.rotations, info.players).sum(axis=1)
    return sums | {("seat", seat): by_seat[:, seat] for seat in range(info.players)}
