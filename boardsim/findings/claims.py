"""Holds what a guide claims, and what the games say of it."""

from typing import Literal, NamedTuple

from boardsim.experiment.confirm import Contest
from boardsim.experiment.statistics.intervals import Interval

Expectation = Literal["better", "worse", "more", "fewer"] | tuple[float, float]


class Claim(NamedTuple):
    """Says how A does against B. Without a `measure`, that is by the table's aim."""

    contest: Contest
    expect: Expectation
    measure: str | None
    games: int


class PlayedClaim(NamedTuple):
    """Holds a claim's figures. The `difference` is A's gain, or with a measure A's mean less B's."""

    claim: Claim
    a: Interval
    b: Interval
    difference: Interval

    @property
    def holds(self) -> bool:
        """Whether the whole of the difference's interval is as expected."""
        expect, difference = self.claim.expect, self.difference
        if isinstance(expect, tuple):
            return expect[0] <= difference.low and difference.high <= expect[1]
        setting = self.claim.contest.setting
        if expect in ("more", "fewer"):
            direction = 1 if self.claim.measure else setting.aim.sign
        else:
            direction = -1 if self.claim.measure == "score" and setting.game.low_score_wins else 1
        return direction * difference.sign == (1 if expect in ("better", "more") else -1)
