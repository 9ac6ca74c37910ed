"""Comparisons that are played on fresh deals, with intervals that keep a whole answer honest.

Of the 5% chance that an answer claims a gain where there is none, half goes to its headline, a quarter to the strong
player at the same table, and a quarter to all the other tables together.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardsim.analysis.compare import contest
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.experiment.batches import total
from boardsim.experiment.setting import FRESH_DEALS, Setting
from boardsim.experiment.statistics.intervals import Interval, errors_for
from boardsim.experiment.tasks import Trial, Work
from boardsim.experiment.totals import Totals
from boardsim.present.findings import Cell, Finding

HEADLINE, STRONG_HEADLINE = 1.5, 1.0  # in budgets. The second is a pilot, from which the games follow.
# A little under one point, where `STRONG_MOST` budgets buy that, or else under 1.5. The pilot may be off.
FINE_MARGIN, COARSE_MARGIN, STRONG_MOST = 0.0094, 0.014, 7.0
STRONG_SPARED = 5.0  # a short answer cuts the strong player's games this much less, as the advice may turn on them
_STRONG_CLAIMS = 2


class Sides(NamedTuple):
    setting: Setting
    with_habit: Player
    without: Player
    field: Player

    @property
    def are_same(self) -> bool:
        return self.with_habit.dependencies.digest == self.without.dependencies.digest

    def trial(self) -> Trial:
        return Trial(*contest(*self))


class Claim(NamedTuple):
    """Without `sides`, the chance to follow the habit never arose."""

    group: str
    label: str
    sides: Sides | None
    cell: Cell | None = None
    share: float = 1.0


class Court:
    """Tries claims, and keeps count of the games."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self.played: list[Totals] = []

    def headline(self, claim: Claim) -> Finding:
        return self._judge([claim], [self._deals(claim._replace(share=HEADLINE))], 1, "Confirming")[0]

    def strong_headline(self, claim: Claim) -> Finding:
        """By default, with the games that a pilot shows to be needed for its margin."""
        inquiry = self._inquiry
        deals = self._deals(claim._replace(share=STRONG_HEADLINE * min(STRONG_SPARED, 1 / inquiry.effort)))
        if claim.sides and not claim.sides.are_same and inquiry.games is None and inquiry.effort == 1:
            pilot = self._play([Work(claim.sides.trial(), range(deals // 4))], "Strong play")[0].gain()
            z = errors_for(_STRONG_CLAIMS)
            variance = (pilot.spread + 1) / pilot.deals
            fine, coarse = (variance * (z / each) ** 2 + z * z / each / 2 for each in (FINE_MARGIN, COARSE_MARGIN))
            deals = max(math.ceil(fine if fine <= STRONG_MOST * deals else coarse), deals // 2)
        return self._judge([claim], [deals], _STRONG_CLAIMS, "Strong play")[0]

    def others(self, claims: Sequence[Claim]) -> list[Finding]:
        return self._judge(claims, [*map(self._deals, claims)], 2 * len(claims), "Other tables")

    def both_sides(self, sides: Sides, share: float) -> Totals:
        """Even a side that is known to win a fair share is played, for its measures."""
        setting, field = sides.setting, sides.field
        trial = Trial(setting.match(sides.with_habit, field), setting.match(sides.without, field))
        deals = self._deals(Claim("", "", sides, share=share))
        return self._play([Work(trial, range(FRESH_DEALS, FRESH_DEALS + deals))], "Reasons")[0]

    def _deals(self, claim: Claim) -> int:
        return self._inquiry.deals(*claim.sides, share=claim.share) if claim.sides else 0

    def _play(self, work: Sequence[Work[Totals]], title: str) -> list[Totals]:
        totals = total(work, self._inquiry.setting.jobs, title)
        self.played += totals
        return totals

    def _judge(self, claims: Sequence[Claim], deals: Sequence[int], together: int, title: str) -> list[Finding]:
        work = {
            index: Work(claim.sides.trial(), range(FRESH_DEALS, FRESH_DEALS + deals[index]))
            for index, claim in enumerate(claims)
            if claim.sides and not claim.sides.are_same
        }
        played = dict(zip(work, self._play([*work.values()], title), strict=True))
        return [
            Finding(
                each.group, each.label, played[index].win_gain(claims=together), played[index].games, cell=each.cell
            )
            if index in played
            else Finding(each.group, each.label, Interval(0.0, 0.0, 0.0), 0, True, each.cell, each.sides is not None)
            for index, each in enumerate(claims)
        ]
