"""Can a player come from behind? The leader is whoever would win if the game were scored after a round of turns."""

import numpy as np

from boardsim.analysis.questions.designer.skill_levels import skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.play.lead_tracking import STAGES
from boardsim.experiment.statistics.intervals import RATE, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals, shares_of_a_win
from boardsim.findings.design import ComebackFindings, Leads
from boardsim.findings.finding import Measured

ORDINARY = 1.0  # in budgets
STRONG = 8.0  # likewise


def _tally_leads(task: Task, deals: range) -> Tally:
    """Counts a figure for each field of `Leads`. Of several leaders, each counts for an equal part."""
    (match,) = task.matches
    games, summaries = match.play_and_follow(deals)
    players, outcome = match.players, games["outcome"]
    wins, columns = outcome["wins"][:, :players], []
    for stage in range(STAGES):
        leading = summaries["leaders"][:, stage, None] >> np.arange(players) & 1
        columns.append(np.rint((leading * wins).sum(axis=1) / leading.sum(axis=1) * shares_of_a_win(players) ** 2))
    results = outcome["results"][:, :players].reshape(len(games), -1, match.teams)
    ranking = results["standing"].sum(axis=1).argsort(axis=1, kind="stable")
    scores = np.take_along_axis(results["score"].max(axis=1), ranking, axis=1)
    columns += [summaries["changes"], np.ptp(scores[:, -2:], axis=1)]
    return Tally(capped_games(games, deals) | {(0, "row", row): column for row, column in enumerate(columns)})


def study_comebacks(inquiry: Inquiry) -> ComebackFindings:
    inquiry.setting.check_has_rivals("A comeback")
    levels = skill_levels(inquiry, ORDINARY, STRONG)
    played = inquiry.experiment.play([Task([match], deals, _tally_leads) for match, deals in levels.values()], "Leads")
    return ComebackFindings(inquiry.setting, list(levels), [_leads(totals) for totals in played])


def _leads(played: Totals) -> Leads:
    figures = []
    for row, weights in enumerate(played.unit_weights("row")):
        is_a_share = row < STAGES
        sample = played.moments.sample(
            weights / shares_of_a_win(played.infos[0].players) ** 2 if is_a_share else weights
        )
        figures.append(
            Measured(interval(sample, RATE if is_a_share else None, claims=len(Leads._fields)), played.games)
        )
    return Leads(*figures)
