"""Can a player come from behind? The leader is whoever would win if the game were scored after a round of turns."""

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.designer.skill_levels import disagree, on_strong_play, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.play.lead_tracking import STAGES
from boardsim.english import capital
from boardsim.experiment.statistics.intervals import RATE, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals, shares_of_a_win
from boardsim.present.findings import Cell, Finding
from boardsim.present.results import Text
from boardsim.present.words import percent

ORDINARY, STRONG = 1.0, 8.0  # in budgets
_LEADERS = ("the leader after a quarter wins", "the leader at half time wins", "the leader after three quarters wins")
_NUMBERS = ("lead changes in a game", "winning margin, in points")
HALF_TIME = 1
NOTABLE_SHARE, NOTABLE_RATIO = 0.02, 0.1  # the differences that are worth telling
RUNAWAY, OPEN = 0.6, 0.4  # how far the half-time leader's chance has come, from a fair share to a sure win


def _tally_leads(task: Task, deals: range) -> Tally:
    """Counts a figure for each row of the answer. Of several leaders, each counts for an equal part."""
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
    return Tally(capped_games(games, deals) | {(0, "row", row): each for row, each in enumerate(columns)})


def answer_comebacks(inquiry: Inquiry) -> Answer:
    inquiry.setting.check_has_rivals("A comeback")
    setting, tables = inquiry.setting, skill_levels(inquiry, ORDINARY, STRONG)
    tasks = [Task([setting.match(each.player)], each.deals, _tally_leads) for each in tables]
    played = inquiry.experiment.play(tasks, "Leads")
    ordinary, *strong = (
        _findings(group, table.name, found, setting.players)
        for group, table, found in zip(("ordinary", "strong"), tables, played, strict=False)
    )
    half_time, fair = ordinary[HALF_TIME], 1 / setting.teams
    changes, margin = (each.gain.value for each in ordinary[STAGES:])
    text = (
        f"The leader at half time wins {half_time.gain.value:.0%} of games, where a fair share is {fair:.0%}. "
        f"The lead changes hands {changes:.1f} times, and the winner ends {margin:.1f} points ahead."
    )
    differences = [
        f"{capital(row)}: {_figure(theirs)}, not {_figure(own)}."
        for findings in strong
        for row, own, theirs in zip((*_LEADERS, *_NUMBERS), ordinary, findings, strict=True)
        if disagree(own.gain, theirs.gain, NOTABLE_SHARE if own.unit == "share" else NOTABLE_RATIO * own.gain.value)
    ]
    lead = _gist((half_time.gain.value - fair) / (1 - fair))
    key = "The leader is whoever would win if the game stopped there. Figures are means"
    prose = Prose(f"{lead} {text}", Text(text, lead), on_strong_play(tables, differences), key=key)
    return Answer(inquiry, half_time, prose, [*ordinary, *(each for findings in strong for each in findings)])


def _findings(group: str, level: str, found: Totals, players: int) -> list[Finding]:
    rows, findings = (*_LEADERS, *_NUMBERS), []
    for row, weights in zip(rows, found.unit_weights("row"), strict=True):
        is_share = row in _LEADERS
        sample = found.moments.sample(weights / shares_of_a_win(players) ** 2 if is_share else weights)
        mean = interval(sample, RATE if is_share else None, claims=len(rows))
        finding = Finding(group, f"{level}: {row}", mean, found.games, cell=Cell(row, level))
        findings.append(finding._replace(unit="share" if is_share else "number"))
    return findings


def _figure(finding: Finding) -> str:
    return percent(finding.gain.value) if finding.unit == "share" else f"{finding.gain.value:.1f}"


def _gist(decided: float) -> str:
    if decided >= RUNAWAY:
        return "Seldom."
    return "Yes, often." if decided <= OPEN else "Yes, but the leader is the favorite."
