"""What a sweep can measure at each point."""

from typing import NamedTuple

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.game import Game
from boardsim.experiment.statistics.intervals import Interval, interval
from boardsim.experiment.totals import Totals
from boardsim.files.forms import named
from boardsim.present.wording import WINS
from boardsim.present.words import percent, points

WIN_RATE, FIRST_SEAT, TURNS = "win_rate", "first_seat", "turns"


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
        value, low, high = (points(each) if self.is_rate else f"{each:.2f}" for each in found)
        return [value, f"{low} to {high}"]


def find_measure(game: Game, name: object, aim: Aim) -> Measure:
    """Without a name, it is the aim's."""
    name = name if name is not None or aim.is_win else aim.measure
    known = WIN_RATE, TURNS, "score", FIRST_SEAT, *game.layout.measures
    return Measure(WIN_RATE if name is None else named("measure", str(name), known))
