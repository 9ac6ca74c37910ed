"""Is it luck or skill? Each deal is played twice with slightly different choices, and better players meet worse."""

from itertools import pairwise

import numpy as np

from boardsim.analysis.questions.designer.skill_levels import skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import Contest
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.statistics.intervals import RATE, ZERO, Interval, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals, merits, shares_of_a_win
from boardsim.findings.design import LuckFindings, SkillStep
from boardsim.findings.finding import Finding, Measured
from boardsim.players.noisy import NoisyPlayer

# In budgets. The first two are for each playing of the deals.
ORDINARY = 0.7
STRONG = 4.5
STEP = 1.5
_AGREEMENT, _WITH_ITSELF, _SEATS = 0, 1, 2  # the columns of a tally


def _tally_agreement(task: Task, deals: range) -> Tally:
    """Counts how far two playings of a deal agree on each seat's result."""
    match = task.matches[0]
    first, second = (playing.play(deals.start, deals.stop) for playing in task.matches)
    one, other = _results(match, first), _results(match, second)
    columns = [2 * (one * other).sum(axis=1), (one**2 + other**2).sum(axis=1), *(one + other).T]
    capped = capped_games(first, deals) | capped_games(second, deals, 1)
    return Tally(capped | {(0, "column", place): column for place, column in enumerate(columns)})


def _results(match: Match, games: np.ndarray) -> np.ndarray:
    """Returns each seat's result by the aim, as a whole number."""
    scale = shares_of_a_win(match.players) if match.aim.is_win else match.aim.unit
    return np.rint(merits(match, games)[:, : match.players] * scale)


def _share_of_the_deal(found: Totals) -> Interval:
    """Returns the correlation between the results of two playings of a deal, beyond what the seats explain."""
    moments, columns = found.moments, found.unit_weights("column")
    means = columns @ moments.sums / moments.deals
    by_seats = means[_SEATS:] @ means[_SEATS:] / 2
    varying = means[_WITH_ITSELF] - by_seats
    if varying < 1e-9:  # every game ends alike
        return ZERO
    share = (means[_AGREEMENT] - by_seats) / varying
    slopes = np.array([1, -share, *((share - 1) * means[_SEATS:])]) / varying
    estimate = interval(moments.sample(slopes @ columns)._replace(mean=share), None)
    return Interval(*np.clip(estimate, *RATE).tolist())


def study_luck_or_skill(inquiry: Inquiry) -> LuckFindings:
    setting, levels = inquiry.setting, skill_levels(inquiry, ORDINARY, STRONG)
    setting.check_has_an_aim()
    tasks = [
        Task([setting.match(NoisyPlayer(player, salt)) for salt in (0, 1)], deals, _tally_agreement)
        for player, (_, deals) in levels.items()
    ]
    luck = [
        Measured(_share_of_the_deal(totals), totals.games) for totals in inquiry.experiment.play(tasks, "Replaying")
    ]
    ladder = pairwise([setting.player("random"), *levels])
    pairs = [(player, weaker) for weaker, player in ladder if player.label != weaker.label]
    return LuckFindings(setting, list(levels), luck, [_step(inquiry, *pair, claims=len(pairs)) for pair in pairs])


def _step(inquiry: Inquiry, player: Player, weaker: Player, *, claims: int) -> SkillStep:
    contest = Contest(inquiry.setting, player, weaker, weaker)
    lineups = contest.lineups()
    deals = matchup_deals(lineups[0], inquiry.deals(*contest, share=STEP))
    (played,) = inquiry.experiment.play([Task(lineups, deals)], "Confirming")
    finding = Finding(contest, played.gain(claims=claims), played.games, played.score_against_the_win(claims))
    return SkillStep(finding, played.figure(claims=claims), played.figure(1) if len(lineups) > 1 else None)
