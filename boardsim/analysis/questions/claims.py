"""Comparisons that are played on fresh deals, with intervals that keep a whole answer honest.

Of the 5% chance that an answer claims a gain where there is none, half goes to its headline, a quarter to the strong
player at the same table, and a quarter to all the other tables together.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.statistics.intervals import Interval, errors_for
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.present.findings import Cell, Finding

HEADLINE, STRONG_HEADLINE = 1.5, 1.0  # in budgets. The second is a pilot, from which the games follow.
# A little under one point, where `STRONG_MOST` budgets buy that, or else under 1.5. The pilot may be off.
FINE_MARGIN, COARSE_MARGIN, STRONG_MOST = 0.0094, 0.014, 7.0
STRONG_SPARED = 5.0  # a short answer cuts the strong player's games this much less, as the advice may turn on them
_STRONG_CLAIMS = 2


class Claim(NamedTuple):
    """Without `contest`, the chance to follow the habit never arose."""

    group: str
    label: str
    contest: Contest | None
    cell: Cell | None = None
    share: float = 1.0


def confirm_headline(inquiry: Inquiry, claim: Claim) -> Finding:
    return _findings(inquiry, [claim], [_deals(inquiry, claim.contest, HEADLINE)], 1)[0]


def confirm_strong_headline(inquiry: Inquiry, claim: Claim) -> Finding:
    """By default it plays the games that a pilot shows to be needed for its margin."""
    deals = _deals(inquiry, claim.contest, STRONG_HEADLINE * min(STRONG_SPARED, 1 / inquiry.effort))
    if claim.contest and not claim.contest.are_same and inquiry.games is None and inquiry.effort == 1:
        task = Task(claim.contest.lineups(), inquiry.experiment.deals("pilot", deals // 4))
        pilot = inquiry.experiment.play([task], "Strong play")[0].gain()
        z = errors_for(_STRONG_CLAIMS)
        variance = (pilot.spread + 1) / pilot.deals
        fine, coarse = (variance * (z / each) ** 2 + z * z / each / 2 for each in (FINE_MARGIN, COARSE_MARGIN))
        deals = max(math.ceil(fine if fine <= STRONG_MOST * deals else coarse), deals // 2)
    return _findings(inquiry, [claim], [deals], _STRONG_CLAIMS)[0]


def confirm_others(inquiry: Inquiry, claims: Sequence[Claim]) -> list[Finding]:
    return _findings(inquiry, claims, [_deals(inquiry, each.contest, each.share) for each in claims], 2 * len(claims))


def measure_both_sides(inquiry: Inquiry, contest: Contest, share: float) -> Totals:
    """Plays even a side that is known to win a fair share, for the sake of its other measures."""
    lineups = [contest.setting.match(each, contest.field) for each in (contest.a, contest.b)]
    return confirm(inquiry.experiment, (lineups, _deals(inquiry, contest, share)))[0]


def _deals(inquiry: Inquiry, contest: Contest | None, share: float) -> int:
    return inquiry.deals(*contest, share=share) if contest else 0


def _findings(inquiry: Inquiry, claims: Sequence[Claim], deals: Sequence[int], together: int) -> list[Finding]:
    trials = {
        index: (claim.contest.lineups(), deals[index])
        for index, claim in enumerate(claims)
        if claim.contest and not claim.contest.are_same
    }
    played = dict(zip(trials, confirm(inquiry.experiment, *trials.values()), strict=True))
    return [
        Finding(each.group, each.label, played[index].win_gain(claims=together), played[index].games, cell=each.cell)
        if index in played
        else Finding(each.group, each.label, Interval(0.0, 0.0, 0.0), 0, True, each.cell, each.contest is not None)
        for index, each in enumerate(claims)
    ]
