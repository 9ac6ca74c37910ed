"""Defines what a sweep can measure at each point."""

from typing import NamedTuple

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.game import Game
from boardsim.experiment.statistics.intervals import Interval, interval
from boardsim.experiment.totals import Totals
from boardsim.files.forms import named
from boardsim.present.wording import WINS
from boardsim.present.words import percent, points

WIN_RATE = "win_rate"
FIRST_SEAT = "first_seat"
TURNS = "turns"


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

    def cells(self, found: Interval) -> list[str]:
        """Returns the figure, and its interval."""
        if self.name == WIN_RATE:
            return [percent(found.value), WINS.range(found)]
        value, low, high = (points(number) if self.is_rate else f"{number:.2f}" for number in found)
        return [value, f"{low} to {high}"]


def find_measure(game: Game, name: object, aim: Aim) -> Measure:
    """Returns the measure with this name. Without a name, it returns the one that the aim is about."""
    if name is None:
        if aim.is_win:
            return Measure(WIN_RATE)
        name = aim.measure
    known = WIN_RATE, TURNS, "score", FIRST_SEAT, *game.layout.measures
    return Measure(named("measure", str(name), known))
