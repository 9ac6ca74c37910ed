"""Defines what a sweep can measure at each point."""

import math
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.game import Game
from boardsim.experiment.statistics.intervals import Interval, errors_for, interval
from boardsim.experiment.tasks import Tally, Task, tally_games
from boardsim.experiment.totals import Totals
from boardsim.files.forms import named
from boardsim.present.wording import WINS
from boardsim.present.words import percent, points

WIN_RATE = "win_rate"
FIRST_SEAT = "first_seat"
TURNS = "turns"
# Each point's deals are summed in so many groups, by their numbers. Two points' groups then give a paired margin, by
# the method of batch means, with no need to keep a figure for each deal.
GROUPS = 256


class Measure(NamedTuple):
    """Names what a sweep reports. The win rate, the score and a game's own measures are the first entrant's."""

    name: str

    @property
    def is_rate(self) -> bool:
        return self.name in (WIN_RATE, FIRST_SEAT)

    @property
    def heading(self) -> str:
        return "first seat's wins over a fair share" if self.name == FIRST_SEAT else self.name.replace("_", " ")

    def of(self, totals: Totals, claims: int) -> Interval:
        if self.name == WIN_RATE:
            return totals.win_rate(claims=claims)
        if self.name == FIRST_SEAT:
            return totals.seat_edge(0, claims)
        return interval(totals.sample(self.name), None, claims=claims)

    def change(self, totals: Totals, first: Totals, points: int) -> Interval:
        """Returns the change from the `first` point. The intervals of all the `points` hold at once."""
        difference = self.of(totals, 1).value - self.of(first, 1).value
        groups = min(totals.deals, first.deals, GROUPS)
        spread = np.square(_luck_by_group(totals) - _luck_by_group(first)).sum()
        margin = errors_for(max(points - 1, 1)) * math.sqrt(spread * groups / max(groups - 1, 1))
        return Interval(difference, difference - margin, difference + margin)

    def change_cell(self, change: Interval) -> str:
        if self.is_rate:
            return WINS.with_margin(change)
        return f"{change.value:+z.2f} ± {change.half_width:.2f}"

    def cells(self, found: Interval) -> list[str]:
        """Returns the figure, and its interval."""
        if self.name == WIN_RATE:
            return [percent(found.value), WINS.range(found)]
        value, low, high = (points(number) if self.is_rate else f"{number:.2f}" for number in found)
        return [value, f"{low} to {high}"]


def tally_point(task: Task, deals: range, measure: str) -> Tally:
    """Counts what `tally_games` does, and keeps the sum of a `Measure` and the number of deals in each group."""
    counts = tally_games(task, deals).by_deal
    name = {WIN_RATE: "win", FIRST_SEAT: "seat"}.get(measure, measure)
    key = 0, name, 0
    totals = Totals.of(task.infos, counts)
    values = counts[key] * totals.weights(name)[totals.keys.index(key)]
    groups = np.arange(deals.start, deals.stop) % GROUPS
    sums = {"sums": np.bincount(groups, values, GROUPS), "deals": np.bincount(groups, minlength=GROUPS)}
    return Tally(counts, [sums])


def _luck_by_group(totals: Totals) -> np.ndarray:
    """Returns what each group of deals adds to the error of a point's mean."""
    sums, deals = (np.sum([part[name] for part in totals.rows], axis=0) for name in ("sums", "deals"))
    return ((sums - deals * sums.sum() / totals.deals) / totals.deals).round(12)


def find_measure(game: Game, name: object, aim: Aim) -> Measure:
    """Returns the measure with this name. Without a name, it returns the one that the aim is about."""
    if name is None:
        if aim.is_win:
            return Measure(WIN_RATE)
        name = aim.measure
    known = WIN_RATE, TURNS, "score", FIRST_SEAT, *game.layout.measures
    return Measure(named("measure", str(name), known))
