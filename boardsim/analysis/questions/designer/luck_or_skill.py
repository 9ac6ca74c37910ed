"""Is it luck or skill? Each deal is played twice with slightly different choices, and better players meet worse."""

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.designer.skill_levels import disagree, on_strong_play, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.english import capital
from boardsim.experiment.confirm import Contest
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.statistics.intervals import RATE, ZERO, Interval, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals, shares_of_a_win
from boardsim.players.noisy import ONCE_IN, NoisyPlayer
from boardsim.present.findings import Cell, Finding
from boardsim.present.results import Text
from boardsim.present.wording import WINS
from boardsim.present.words import percent

ORDINARY, STRONG, STEP = 0.7, 4.5, 1.5  # in budgets; the first two for each playing of the deals
NOTABLE = 0.02  # the share of the result that is worth telling
_AGREEMENT, _WITH_ITSELF, _SEATS = 0, 1, 2  # the columns of a tally


def _tally_agreement(task: Task, deals: range) -> Tally:
    """Counts how far two playings of a deal agree on who wins."""
    players, played = task.matches[0].players, [match.play(deals.start, deals.stop) for match in task.matches]
    one, other = (np.rint(each["outcome"]["wins"][:, :players] * shares_of_a_win(players)) for each in played)
    columns = [2 * (one * other).sum(axis=1), (one**2 + other**2).sum(axis=1), *(one + other).T]
    capped = capped_games(played[0], deals) | capped_games(played[1], deals, 1)
    return Tally(capped | {(0, "column", place): each for place, each in enumerate(columns)})


def _share_of_the_deal(found: Totals) -> Interval:
    """Returns the correlation between the winners of two playings of a deal, beyond what the seats explain."""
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


def answer_luck_or_skill(inquiry: Inquiry) -> Answer:
    inquiry.setting.check_can_lose("luck-or-skill")
    setting, tables = inquiry.setting, skill_levels(inquiry, ORDINARY, STRONG)
    experiment = inquiry.experiment
    tasks = [
        Task([setting.match(NoisyPlayer(each.player, salt)) for salt in (0, 1)], each.deals, _tally_agreement)
        for each in tables
    ]
    replayed = experiment.play(tasks, "Replaying")
    luck = [
        Finding(group, f"the deal, among {table.name}", _share_of_the_deal(found), found.games, cell=cell, unit="share")
        for group, table, found in zip(("luck", "strong"), tables, replayed, strict=False)
        for cell in [Cell("share of the result that the deal explains", table.name)]
    ]

    ladder = [setting.player("random"), *(each.player for each in tables)]
    rungs = [(table, below) for table, below in zip(tables, ladder, strict=False) if table.player.label != below.label]
    climbs = [
        Task(lineups, matchup_deals(lineups[0], inquiry.deals(setting, table.player, below, share=STEP)))
        for table, below in rungs
        for lineups in [Contest(setting, table.player, below, below).lineups()]
    ]
    climbed = experiment.play(climbs, "Confirming")
    steps, rates, told, fair = [], [], [], setting.fair_share
    for (table, below), found in zip(rungs, climbed, strict=True):
        label = f"{table.player.label} {'among' if fair else 'in place of'} {below.label}"
        rate = found.win_rate(claims=len(rungs))
        steps.append(Finding("skill", label, found.gain(claims=len(rungs)), found.games))
        cell = Cell("wins of one, among players a step weaker" if fair else "wins", table.name)
        rates.append(Finding("wins", label, rate, found.games, cell=cell, unit="share"))
        who = ("An ordinary player", "random ones") if table is tables[0] else ("A strong player", "ordinary ones")
        if fair:
            told.append(f"{who[0]} wins {percent(rate.value)} among {who[1]}.")
        else:
            told.append(
                f"{capital(table.name)} win {percent(rate.value)}, and {who[1]} {percent(found.win_rate(1).value)}."
            )

    deal = luck[0].gain
    explains = f"The deal alone explains {percent(deal.value)} of who wins ({WINS.range(deal)}),"
    explains += " not counting luck that depends on what is played."
    text = " ".join([*told, *([f"A fair share is {percent(fair)}."] if fair else []), explains])
    lead = _gist(deal, skill_pays=any(each.verdict == "better" for each in steps))
    differences = [
        f"Among them the deal explains {percent(each.gain.value)}."
        for each in luck[1:]
        if disagree(deal, each.gain, NOTABLE)
    ]
    how = (
        f"Each deal is played twice, by players who take their second-best move once in {ONCE_IN} decisions. The "
        "deal explains as much as the two games agree on the winner, beyond what the seats would give. The rest is "
        "the choices, and the luck that comes of them: one other choice can change who draws what."
    )
    remarks = [*on_strong_play(tables, differences), Text(how, "What the deal explains.")]
    prose = Prose(f"{lead} {text}", Text(text, lead), remarks, key="Figures are shares")
    return Answer(inquiry, luck[0], prose, [*luck, *rates, *steps])


def _gist(deal: Interval, *, skill_pays: bool) -> str:
    has_luck = deal.low > 0 and deal.value >= NOTABLE
    if skill_pays:
        return "Skill pays, and the deal counts too." if has_luck else "Skill pays."
    return "Luck: no skill was found." if has_luck else "No skill was found."
