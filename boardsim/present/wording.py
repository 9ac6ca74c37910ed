"""Puts figures and gains into an aim's own terms: wins in 100 games, or turns, or points."""

import math
from typing import NamedTuple

from boardsim.engine.model.aim import WIN, Aim
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.words import percent, points


class Wording(NamedTuple):
    """Puts figures into words for one aim. A gain above 0 is an improvement, even if the aim is for fewer."""

    aim: Aim = WIN

    @property
    def scale(self) -> int:
        """What a gain is multiplied by to be shown."""
        return 100 if self.aim.is_win else 1

    @property
    def digits(self) -> int:
        """The number of decimals to show."""
        return 1 if self.aim.is_win else max(3 - math.floor(math.log10(self.aim.unit)), 0)

    @property
    def noun(self) -> str:
        return {"win": "games in 100", "score": "points"}.get(self.aim.measure, self.aim.measure.replace("_", " "))

    @property
    def column(self) -> str:
        """The figure's name in frames and in JSON."""
        return "win_rate" if self.aim.is_win else "mean"

    @property
    def heading(self) -> str:
        return "win rate" if self.aim.is_win else f"mean {self.aim.measure.replace('_', ' ')}"

    @property
    def gains(self) -> str:
        """What a table of gains holds."""
        if self.aim.is_win:
            return "extra wins in 100 games"
        return f"{self.noun} saved in a game" if self.aim.fewest else f"extra {self.noun} in a game"

    @property
    def verb(self) -> str:
        """The verb that goes before a `change`, as in "would win 0.6 more games in 100". An s can be added to it."""
        return {"win": "win", "turns": "take"}.get(self.aim.measure, "get")

    @property
    def prospect(self) -> str:
        """What a player can expect from a position."""
        return "chance to win" if self.aim.is_win else f"expected {self._total}"

    @property
    def _total(self) -> str:
        return "final score" if self.aim.measure == "score" else f"number of {self.noun}"

    @property
    def losses(self) -> str:
        """What a table of the losses of moves holds."""
        return "wins lost in 100" if self.aim.is_win else f"{self.noun} lost"

    def roughly(self, value: float) -> str:
        return f"{value:.0%}" if self.aim.is_win else f"{value:z.{max(self.digits - 2, 0)}f}"

    def give_or_take(self, figure: Interval) -> str:
        return f"{self.figure(figure.value)} ± {self.amount(figure.half_width)}"

    def columns(self, figure: Interval) -> dict[str, float]:
        return {self.column: figure.value, "low": figure.low, "high": figure.high}

    def figure(self, value: float) -> str:
        return percent(value) if self.aim.is_win else f"{value:z.{self.digits}f}"

    def range(self, figure: Interval) -> str:
        return f"{self.figure(figure.low)} to {self.figure(figure.high)}"

    def achieves(self, figure: Interval) -> str:
        """Words a figure, as in "wins 55.0% (54.1% to 55.9%)", or "averages 12.60 turns (12.55 to 12.65)"."""
        value = self.figure(figure.value)
        spread = f" ({self.range(figure)})" if figure.half_width else ""
        return f"wins {value}{spread}" if self.aim.is_win else f"averages {value} {self.noun}{spread}"

    def signed(self, gain: float) -> str:
        return points(gain) if self.aim.is_win else f"{gain:+z.{self.digits}f}"

    def amount(self, gain: float) -> str:
        """Returns the size of a gain, without its sign or its noun."""
        return f"{abs(self.scale * gain):.{self.digits}f}"

    def with_margin(self, gain: Interval) -> str:
        least = 10**-self.digits / self.scale if gain.half_width else 0.0  # since "± 0.0" would say that it is exact
        return f"{self.signed(gain.value)} ± {self.amount(max(gain.half_width, least))}"

    def sized(self, gain: Interval) -> str:
        """Words a gain with its interval, as in "+1.2 points of win rate (95% interval +0.8 to +1.6)"."""
        if not self.aim.is_win:
            return self.change(gain)
        return f"{points(gain.value)} points of win rate (95% interval {points(gain.low)} to {points(gain.high)})"

    def gives(self, gain: Interval) -> str:
        return f"{self.verb}s {self.change(gain)}"

    def change(self, gain: Interval) -> str:
        """Words a gain, as in "0.6 more games in 100 (0.4 to 0.8)", or "between 0.2 fewer and 0.7 more turns"."""
        if self.aim.fewest:
            gain = Interval(-gain.value, -gain.high, -gain.low)
        if gain.sign:
            return self.size(gain, " more" if gain.sign > 0 else " fewer")
        fewer, more = self.amount(gain.low), self.amount(gain.high)
        if float(fewer) and float(more):
            return f"between {fewer} fewer and {more} more {self.noun}"
        if not float(fewer) and not float(more):
            return f"neither more nor fewer {self.noun}"
        return f"at most {more} more {self.noun}" if float(more) else f"at most {fewer} fewer {self.noun}"

    def size(self, gain: Interval, direction: str = "") -> str:
        """Words a gain or a loss without its sign, as in "4.6 games in 100 (4.1 to 5.0)"."""
        sized = gain if gain.value >= 0 else (-gain.value, -gain.high, -gain.low)
        value, low, high = (self.signed(number).removeprefix("+") for number in sized)
        return f"{value}{direction} {self.noun} ({low} to {high})"


WINS = Wording()
