"""Keeps the endings of one decision's rollouts, and plays more of them where a figure is still rough."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.rollouts import Knowledge, Rollouts
from boardsim.experiment.statistics.intervals import UNLIMITED, Interval, Limits, errors_for

Figure = Callable[[np.ndarray], np.ndarray]  # turns some endings into one number for each


class Estimate(NamedTuple):
    """Holds a mean and its standard error."""

    value: float
    error: float

    def interval(self, limits: Limits = UNLIMITED) -> Interval:
        """Returns it with its 95% margin, all within the `limits` that it can have."""
        margin = errors_for(1) * self.error
        return Interval(*np.clip([self.value, self.value - margin, self.value + margin], *limits).tolist())


def estimate_of(values: np.ndarray, surprise: float) -> Estimate:
    """Returns the mean of some values, with an error that allows for one more that lies `surprise` away.

    Without that, a few rollouts that all end alike would seem to settle the matter.
    """
    spread = float(np.square(values - values.mean()).sum()) + surprise**2
    return Estimate(round(float(values.mean()), 12), math.sqrt(spread) / len(values))


class Samples:
    """Holds the endings of some turns at one horizon. A turn goes by its place, and has played the first worlds.

    So any two turns can be compared in the worlds of the one that has played fewer.
    """

    def __init__(self, rollouts: Rollouts, known: Knowledge, turns: Sequence[bytes], horizon: int) -> None:
        self._rollouts = rollouts
        self._known = known
        self._turns = turns
        self.horizon = horizon
        self.endings: dict[int, np.ndarray] = {}

    def worlds(self, turn: int) -> int:
        return len(self.endings[turn]) if turn in self.endings else 0

    def extend(self, turns: Iterable[int], worlds: int) -> None:
        """Plays on until each of these turns has met at least so many worlds."""
        by_start: dict[int, list[int]] = {}
        for turn in dict.fromkeys(turns):
            if self.worlds(turn) < worlds:
                by_start.setdefault(self.worlds(turn), []).append(turn)
        for start, group in by_start.items():
            moves = [self._turns[turn] for turn in group]
            played = self._rollouts.play(self._known, moves, range(start, worlds), self.horizon)
            for column, turn in enumerate(group):
                new = played[["merit", "lead", "turns", "over", "capped"]][:, column].astype(_KEPT)
                self.endings[turn] = np.concatenate([self.endings[turn], new]) if start else new

    def differences(self, one: int, other: int, figure: Figure) -> np.ndarray:
        """Returns by how much one turn ends ahead of another, in each world that both have met."""
        shared = min(self.worlds(one), self.worlds(other))
        return figure(self.endings[one][:shared]) - figure(self.endings[other][:shared])

    def cost(self, turn: int) -> float:
        """Returns the share of the game's budget that one more rollout of a turn takes."""
        return self._rollouts.cost(float(self.endings[turn]["turns"].mean()))

    @property
    def capped(self) -> int:
        return sum(int(endings["capped"].sum()) for endings in self.endings.values())


_KEPT = np.dtype([("merit", float), ("lead", float), ("turns", int), ("over", bool), ("capped", bool)])


class Race:
    """Finds which of some turns ends with the most of a `figure`, and how far behind each other one is.

    `surprise` is a large difference for one world, as `estimate_of` takes it. Of equal turns, the first is the best.
    """

    def __init__(self, samples: Samples, turns: Sequence[int], figure: Figure, surprise: float) -> None:
        self.samples = samples
        self.turns = turns
        self.figure = figure
        self._surprise = surprise

    def run(self, first_worlds: int, is_settled: Callable[[Estimate], bool], budget: float) -> None:
        """Plays all turns, then doubles the worlds of those whose loss is not settled, while the `budget` lasts."""
        samples = self.samples
        samples.extend(self.turns, first_worlds)
        budget -= sum(first_worlds * samples.cost(turn) for turn in self.turns)
        while budget > 0:
            best = self.best()
            unsettled = [turn for turn in self.turns if turn != best and not is_settled(self.gain(best, turn))]
            if not unsettled:
                return
            fewest = min(samples.worlds(turn) for turn in [best, *unsettled])
            behind = [turn for turn in [best, *unsettled] if samples.worlds(turn) < 2 * fewest]
            cost_of_a_world = sum(samples.cost(turn) for turn in behind)
            more = min(fewest, math.ceil(budget / cost_of_a_world))
            samples.extend(behind, fewest + more)
            budget -= more * cost_of_a_world

    def standings(self) -> dict[int, float]:
        """Returns how far each turn ends ahead of the one that has met the most worlds."""
        anchor = max(self.turns, key=self.samples.worlds)
        return {turn: self.gain(turn, anchor).value for turn in self.turns}

    def best(self) -> int:
        standings = self.standings()
        return max(standings, key=standings.__getitem__)

    def gain(self, one: int, other: int) -> Estimate:
        """Returns how far one turn ends ahead of another, in the worlds that both have met."""
        if one == other:
            return Estimate(0.0, 0.0)
        return estimate_of(self.samples.differences(one, other, self.figure), self._surprise)
