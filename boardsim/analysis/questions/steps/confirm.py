"""Plays an answer's comparisons on fresh deals, with intervals that keep the whole answer honest.

Of the 5% chance that an answer claims a gain where there is none, half goes to its headline, and the rest is shared
among its other figures. A figure whose margin would be too wide to mean anything is not played.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.statistics.intervals import errors_for, interval
from boardsim.experiment.totals import MERIT, Totals
from boardsim.findings.finding import WIDEST, Adapted, Effect, Finding, Place
from boardsim.findings.question import Plan, Why

# In budgets:
HEADLINE = 1.5
ASIDE = 0.3
AMONG_FOLLOWERS = 0.6
EFFECTS = 0.1
ASIDES = 16  # the figures that are taken to share a chance of error, where an answer has a varying number of them


def measured(inquiry: Inquiry, contest: Contest, share: float, claims: int = 1) -> Finding:
    """Plays a contest for a `share` of the budget. Its interval is one of `claims` that hold at once."""
    if contest.are_same:
        return Finding(contest)
    trial = contest.lineups(), inquiry.deals(*contest, share=share)
    (played,) = confirm(inquiry.experiment, trial, measures=[MERIT, "score"])
    return Finding(contest, played.gain(claims=claims), played.games, played.score_against_the_win(claims))


def measured_together(
    inquiry: Inquiry, contests: Sequence[Contest], deals: int, claims: int
) -> tuple[list[Finding], Totals]:
    """Plays contests that differ only in their `a`, on the same deals. In the totals, `b` comes last."""
    setting, _, yardstick, field = contests[0]
    lineups = [setting.match(player, field) for player in (*(contest.a for contest in contests), yardstick)]
    (played,) = confirm(inquiry.experiment, (lineups, deals), measures=[MERIT])
    games = deals * setting.teams
    return [
        Finding(contest, played.gain(place, claims=claims), games) for place, contest in enumerate(contests)
    ], played


def is_too_wide(contest: Contest, deals: int, claims: int, widest: float = WIDEST) -> bool:
    """Judges a margin before the games are played, as if the two sides shared no luck."""
    variance = len(contest.lineups()) * contest.setting.variance
    return errors_for(claims) * math.sqrt(variance / (deals * contest.setting.teams)) > widest


def aside(inquiry: Inquiry, contest: Contest, share: float = ASIDE) -> Finding | None:
    """Plays a contest that an answer can do without, unless its margin would be too wide."""
    if is_too_wide(contest, inquiry.deals(*contest, share=share), ASIDES):
        return None
    return measured(inquiry, contest, share, ASIDES)


def at_places(inquiry: Inquiry, contest: Contest, places: Sequence[Place]) -> list[tuple[Place, Finding]]:
    found = [(place, aside(inquiry, contest._replace(setting=place.setting, field=place.field))) for place in places]
    return [(place, finding) for place, finding in found if finding]


def against_yardsticks(inquiry: Inquiry, contest: Contest) -> list[Finding]:
    found = [aside(inquiry, contest._replace(b=yardstick)) for yardstick in inquiry.question.baselines]
    return [finding for finding in found if finding]


def gain_of_the_plan(inquiry: Inquiry, contest: Contest, plan: Plan | None) -> Finding | None:
    """Sets the player who has the plan, but not the habit, against one who has neither."""
    return measured(inquiry, contest._replace(a=contest.b, b=plan.without), 1.0, ASIDES) if plan else None


def among_followers(inquiry: Inquiry, contest: Contest, follow: Callable[[Player], Player]) -> Adapted:
    """Plays a contest again when one, two and all rivals have taken the advice, as `follow` has a rival do."""
    setting = contest.setting
    fields = setting.adapted_fields(contest.field, follow)
    adapted = {}
    for followers, field in fields.items():
        share = AMONG_FOLLOWERS / setting.drag(contest.a, field)
        adapted[followers] = measured(inquiry, contest._replace(field=field), share, len(fields))
    return adapted


def effects_of(inquiry: Inquiry, contest: Contest) -> list[Effect]:
    """Returns how the measures that the question names differ between the two sides."""
    lineups = [contest.setting.match(player, contest.field) for player in (contest.a, contest.b)]
    (played,) = confirm(inquiry.experiment, (lineups, inquiry.deals(*contest, share=EFFECTS)))
    effects = []
    for why in inquiry.question.why:
        (with_it, weights), (without, other_weights) = (_mean_of(why, played, side) for side in (0, 1))
        gap = played.moments.sample(weights - other_weights)._replace(mean=with_it - without)
        effects.append(Effect(why, interval(gap, None, claims=len(inquiry.question.why))))
    return effects


def _mean_of(why: Why, played: Totals, side: int) -> tuple[float, np.ndarray]:
    """Returns one side's mean, and the weights that give its error. A ratio of means is linearized for that."""
    weights, mean = played.weights(why.measure, side), played.sample(why.measure, side).mean
    if why.per:
        below = played.sample(why.per, side).mean or math.inf
        mean /= below
        weights = (weights - mean * played.weights(why.per, side)) / below
    return why.times * mean, why.times * weights
