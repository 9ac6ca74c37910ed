"""Plays an answer's comparisons on fresh deals, with intervals that keep the whole answer honest.

Of the 5% chance that an answer claims a gain where there is none, half goes to its headline, and the rest is shared
among its other figures. A figure whose margin would be too wide to mean anything is not played.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.statistics.intervals import errors_for
from boardsim.experiment.totals import MERIT, Totals
from boardsim.present.findings import WIDEST, Cell, Finding, no_change

HEADLINE = 1.5  # in budgets


class Claim(NamedTuple):
    group: str
    label: str
    contest: Contest
    cell: Cell | None = None
    share: float = 1.0


def is_too_wide(contest: Contest, deals: int, claims: int, widest: float = WIDEST) -> bool:
    """Judges a margin before the games are played, as if the two sides shared no luck."""
    variance = len(contest.lineups()) * contest.setting.variance
    return errors_for(claims) * math.sqrt(variance / (deals * contest.setting.teams)) > widest


def confirm_all(inquiry: Inquiry, headline: Claim, others: Sequence[Claim]) -> list[Finding]:
    """Returns the headline's finding first. It gets the games of those others that are not worth playing."""
    claims = 2 * max(len(others), 1)
    spare = sum(each.share for each in others if is_too_wide(each.contest, _deals(inquiry, each), claims))
    return [measured(inquiry, headline._replace(share=HEADLINE + spare)), *confirm_others(inquiry, others, claims)]


def confirm_others(inquiry: Inquiry, others: Sequence[Claim], claims: int) -> list[Finding]:
    worth_playing = [each for each in others if not is_too_wide(each.contest, _deals(inquiry, each), claims)]
    return [measured(inquiry, each, claims) for each in worth_playing]


def measured(inquiry: Inquiry, claim: Claim, claims: int = 1) -> Finding:
    contest, deals = claim.contest, _deals(inquiry, claim)
    finding = no_change(claim.group, claim.label, cell=claim.cell, strategy=str(contest.a), aim=contest.setting.aim)
    if contest.are_same:
        return finding
    (played,) = confirm(inquiry.experiment, (contest.lineups(), deals), measures=[MERIT])
    return finding._replace(gain=played.gain(claims=claims), games=played.games, certain=False)


def measure_both_sides(inquiry: Inquiry, contest: Contest, share: float) -> Totals:
    """Plays even a side that is known to win a fair share, for the sake of its other measures."""
    lineups = [contest.setting.match(each, contest.field) for each in (contest.a, contest.b)]
    return confirm(inquiry.experiment, (lineups, inquiry.deals(*contest, share=share)))[0]


def _deals(inquiry: Inquiry, claim: Claim) -> int:
    return inquiry.deals(*claim.contest, share=claim.share)
