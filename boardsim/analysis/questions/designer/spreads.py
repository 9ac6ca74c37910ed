"""How long does a game last, and what score wins? Each is the spread of one number over many games."""

import numpy as np

from boardsim.analysis.questions.designer.skill_levels import other_tables, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.experiment.frames import joined
from boardsim.experiment.statistics.intervals import RATE, Limits, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals
from boardsim.findings.design import Spread, SpreadFindings
from boardsim.findings.finding import Measured

# In budgets:
ORDINARY = 1.0
STRONG = 4.0
ELSEWHERE = 0.3


def study_length(inquiry: Inquiry) -> SpreadFindings:
    return _study(inquiry, of_turns=True)


def study_winning_score(inquiry: Inquiry) -> SpreadFindings:
    inquiry.setting.check_has_rivals("The winner's score")
    return _study(inquiry, of_turns=False)


def _study(inquiry: Inquiry, *, of_turns: bool) -> SpreadFindings:
    levels, others = skill_levels(inquiry, ORDINARY, STRONG), other_tables(inquiry, ELSEWHERE)
    tables = [*levels.values(), *(table for _, table in others)]
    played = inquiry.experiment.play([Task([match], deals, _tally, (of_turns,)) for match, deals in tables])
    elsewhere = [
        (place, _mean(totals, "number", claims=len(others)))
        for (place, _), totals in zip(others, played[len(levels) :], strict=True)
    ]
    return SpreadFindings(
        inquiry.setting, list(levels), [_spread(totals) for totals in played[: len(levels)]], elsewhere
    )


def _tally(task: Task, deals: range, of_turns: bool) -> Tally:  # noqa: FBT001  (a task passes it by position)
    """Counts each game's turns or its winner's score, and keeps how many games had each number."""
    games = task.matches[0].play(deals.start, deals.stop)
    outcome = games["outcome"]
    winners = outcome["wins"].argmax(axis=1)
    numbers = outcome["turns"] if of_turns else outcome["results"]["score"][np.arange(len(games)), winners]
    different, counts = np.unique(numbers, return_counts=True)
    return Tally(capped_games(games, deals) | {(0, "number", 0): numbers}, [{"number": different, "games": counts}])


def _mean(played: Totals, name: str, limits: Limits | None = None, claims: int = 1) -> Measured:
    return Measured(interval(played.moments.sample(played.unit_weights(name)[0]), limits, claims=claims), played.games)


def _spread(played: Totals) -> Spread:
    rows = joined(played.rows)
    order = rows["number"].argsort()
    places = np.searchsorted(rows["games"][order].cumsum(), np.array([0.1, 0.9]) * played.games)
    low, high = rows["number"][order][places].tolist()
    return Spread(_mean(played, "number"), low, high, _mean(played, "capped", RATE))
