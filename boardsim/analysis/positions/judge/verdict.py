"""What the judge says of one move."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from boardsim.analysis.positions.judge.losses import LARGE_LOSS, SMALL_LOSS
from boardsim.analysis.positions.move import Move
from boardsim.engine.model.aim import WIN, Aim
from boardsim.english import count
from boardsim.experiment.statistics.intervals import ZERO, Interval
from boardsim.present.wording import Wording

Band = Literal["right", "slip", "mistake"]
LEAST_LEAD = 1.0  # the points that a slip must cost, in a game that is as good as over
SURELY_LOST = 0.02  # what a mistake must lose even at the low end of its margin


@dataclass(frozen=True)
class Verdict:
    """Holds what a `move` has `lost` of the chance to win, against the `best` one, with a 95% margin.

    `chance` is that after the best move. In a game that is as good as over, `lead_lost` is what the move gives up of
    the final lead, in the game's points. Under another `aim`, `chance` and `lost` are in its measure.
    """

    move: Move
    best: Move
    chance: float
    lost: float
    low: float
    high: float
    lead_lost: Interval = ZERO
    aim: Aim = field(default=WIN, repr=False)
    find_reason: Callable[[], str] = field(default=str, compare=False, repr=False)

    @property
    def band(self) -> Band:
        """A move is faulted only where the rollouts are sure."""
        if self.lost > LARGE_LOSS * self.aim.unit and self.low > SURELY_LOST * self.aim.unit:
            return "mistake"
        if self._loses_chance or self._loses_lead:
            return "slip"
        return "right"

    @property
    def reason(self) -> str:
        """What a player can see happen that speaks for the best move; "" if this one is right, or nothing does."""
        return "" if self.band == "right" else self.find_reason()

    @property
    def is_worse(self) -> bool:
        """Whether the move is surely worse than the best, if only by a little."""
        return self.low > 0 or self._loses_lead

    @property
    def is_equal(self) -> bool:
        """Whether the move is too close to the best to call. One that is neither this nor worse is in doubt."""
        return not self.is_worse and self.lost < SMALL_LOSS * self.aim.unit

    @property
    def goes_by_the_lead(self) -> bool:
        """Whether it is a slip only by the final points."""
        return self._loses_lead and not self._loses_chance

    @property
    def _loses_chance(self) -> bool:
        return self.lost >= SMALL_LOSS * self.aim.unit and self.low > 0

    @property
    def _loses_lead(self) -> bool:
        return self.lead_lost.value >= LEAST_LEAD and self.lead_lost.low > 0

    @property
    def cost(self) -> str:
        """What the move costs, in words that follow "costs"."""
        if self.goes_by_the_lead:
            return f"about {count(round(self.lead_lost.value), 'point')} in the final standings"
        if not self.aim.is_win:
            words = Wording(self.aim)
            lost, low, high = (words.figure(max(figure, 0.0)) for figure in (self.lost, self.low, self.high))
            return f"about {lost} {words.noun} ({low} to {high})"
        wins = count(round(100 * self.lost), "win")
        return f"about {wins} in 100 ({100 * max(self.low, 0):.0f} to {100 * self.high:.0f})"

    def __str__(self) -> str:
        if self.goes_by_the_lead:
            return f"The game is as good as {'won' if self.chance > 0.5 else 'lost'}, but that costs {self.cost}."
        if self.band != "right":
            return f"That is a {self.band}: it costs {self.cost}."
        if self.move == self.best:
            return "That is the best move."
        if self.low > 0:
            return "That is nearly as good as the best move."
        if self.is_equal:
            return "That and the best move are about equally good."
        return "That may be worse than the best move, but the judge cannot tell."

    def __reduce__(self) -> tuple[object, ...]:
        """A copy takes its reason along, as the judge that would find it holds addresses in this process."""
        figures = self.chance, self.lost, self.low, self.high, self.lead_lost, self.aim
        return Verdict, (self.move, self.best, *figures, partial(str, self.reason))
