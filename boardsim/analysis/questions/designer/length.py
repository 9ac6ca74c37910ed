"""How long does a game last?"""

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.designer.skill_levels import disagree, on_strong_play, other_tables, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.english import listing
from boardsim.experiment.frames import joined
from boardsim.experiment.statistics.intervals import RATE, Interval, Limits, interval
from boardsim.experiment.tasks import Tally, Task, capped_games
from boardsim.experiment.totals import Totals
from boardsim.present.findings import Cell, Finding
from boardsim.present.results import Text

ASKED, STRONG, ELSEWHERE = 1.0, 4.0, 0.3  # in budgets
NOTABLE = 0.05  # the change of length that is worth telling


def _tally_lengths(task: Task, deals: range) -> Tally:
    """Counts the turns, and keeps how many games lasted each number of them."""
    games = task.matches[0].play(deals.start, deals.stop)
    turns, counts = np.unique(games["outcome"]["turns"], return_counts=True)
    by_deal = capped_games(games, deals) | {(0, "turns", 0): games["outcome"]["turns"]}
    return Tally(by_deal, [{"turns": turns, "games": counts}])


def _mean(played: Totals, name: str, limits: Limits | None = None, claims: int = 1) -> Interval:
    return interval(played.moments.sample(played.unit_weights(name)[0]), limits, claims=claims)


def _usual(played: Totals) -> str:
    """Returns the range of lengths without the shortest and the longest tenth."""
    rows = joined(played.rows)
    low, high = np.searchsorted(np.bincount(rows["turns"], rows["games"]).cumsum(), np.array([0.1, 0.9]) * played.games)
    return f"{low} to {high}" if low < high else f"exactly {low}"


def answer_length(inquiry: Inquiry) -> Answer:
    setting, tables, others = inquiry.setting, skill_levels(inquiry, ASKED, STRONG), other_tables(inquiry, ELSEWHERE)
    lineups = [
        *((setting.match(each.player), each.deals) for each in tables),
        *((each.match, each.deals) for each in others),
    ]
    played = inquiry.experiment.play([Task([match], deals, _tally_lengths) for match, deals in lineups], "Timing")
    turns, capped = [], []
    for group, table, found in zip(("answer", "strong"), tables, played, strict=False):
        cells = Cell("turns in a game", table.name), Cell("games that hit the turn cap", table.name)
        turns.append(
            Finding(group, f"turns of {table.name}", _mean(found, "turns"), found.games, cell=cells[0], unit="number")
        )
        capped.append(
            Finding("capped", table.name, _mean(found, "capped", RATE), found.games, cell=cells[1], unit="share")
        )
    elsewhere = [
        Finding(each.group, each.label, _mean(found, "turns", claims=len(others)), found.games, unit="number")
        for each, found in zip(others, played[len(tables) :], strict=True)
    ]
    mean = turns[0].gain.value
    each_has = f", or {mean / setting.players:.0f} for each of {setting.players} players"
    lead = f"About {mean:.0f} turns{each_has if setting.players > 1 else ''}."
    text = f"At least eight games in ten last {_usual(played[0])} turns."
    differences = [
        f"Their games last {each.gain.value:.0f} turns, {each.gain.value / mean:.2g} times as long."
        for each in turns[1:]
        if disagree(turns[0].gain, each.gain, NOTABLE * mean)
    ]
    if differences:
        text += f" Among strong players they last {_usual(played[1])}."
    remarks = on_strong_play(tables, differences)
    if elsewhere:
        told = listing([f"{each.gain.value:.0f} turns {each.label}" for each in elsewhere])
        remarks.append(Text(f"A game lasts {told}.", "Other tables."))
    key = f"The cap is {setting.game.max_turns:,} turns. Figures are means"
    prose = Prose(f"{lead} {text}", Text(text, lead), remarks, key=key)
    return Answer(inquiry, turns[0], prose, [*turns, *capped, *elsewhere])
