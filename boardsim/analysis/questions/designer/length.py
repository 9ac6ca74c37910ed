"""How long does a game last?"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.designer.skill_levels import disagree, on_strong_play, other_tables, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Length
from boardsim.engine.play.match import Match
from boardsim.experiment.batches import total
from boardsim.experiment.frames import Columns
from boardsim.experiment.statistics.intervals import RATE, Interval, interval
from boardsim.experiment.statistics.moments import Sample
from boardsim.experiment.tasks import Task, Work
from boardsim.present.findings import Cell, Finding
from boardsim.present.results import Text
from boardsim.present.words import listing

ASKED, STRONG, ELSEWHERE = 1.0, 4.0, 0.3  # in budgets
NOTABLE = 0.05  # the change of length that is worth telling


@dataclass(frozen=True)
class Lengths:
    """How many games lasted each number of turns."""

    counts: Counter[int]
    capped: int

    def __add__(self, other: "Lengths") -> "Lengths":
        return Lengths(self.counts + other.counts, self.capped + other.capped)

    @property
    def games(self) -> int:
        return self.counts.total()

    def mean(self, claims: int) -> Interval:
        whole, squares = (sum(count * turns**power for turns, count in self.counts.items()) for power in (1, 2))
        return interval(Sample(self.games, whole / self.games, squares - whole**2 / self.games), None, claims=claims)

    def capped_share(self) -> Interval:
        share = self.capped / self.games
        return interval(Sample(self.games, share, self.capped * (1 - share)), RATE)

    def usual(self) -> str:
        """Without the shortest and the longest tenth."""
        turns, counts = zip(*sorted(self.counts.items()), strict=True)
        low, high = (turns[each] for each in np.searchsorted(np.cumsum(counts), [0.1 * self.games, 0.9 * self.games]))
        return f"{low} to {high}" if low < high else f"exactly {low}"


class _Timing(Task[Lengths]):
    def __init__(self, match: Match) -> None:
        super().__init__([match], match.rotations)

    def play(self, deals: range) -> tuple[Lengths, list[Columns]]:
        outcome = self.matches[0].play(deals.start, deals.stop)["outcome"]
        return Lengths(Counter(outcome["turns"].tolist()), int(outcome["capped"].sum())), []


def answer_length(inquiry: Inquiry, subject: Length) -> Answer:
    setting, tables, others = inquiry.setting, skill_levels(inquiry, ASKED, STRONG), other_tables(inquiry, ELSEWHERE)
    work = [Work(_Timing(setting.match(each.player)), each.games) for each in tables]
    played = total([*work, *(Work(_Timing(each.match), each.games) for each in others)], setting.jobs, "Timing")
    turns, capped = [], []
    for group, table, found in zip(("answer", "strong"), tables, played, strict=False):
        cells = Cell("turns in a game", table.name), Cell("games that hit the turn cap", table.name)
        turns.append(Finding(group, f"turns of {table.name}", found.mean(1), found.games, cell=cells[0], unit="number"))
        capped.append(Finding("capped", table.name, found.capped_share(), found.games, cell=cells[1], unit="share"))
    elsewhere = [
        Finding(each.group, each.label, found.mean(len(others)), found.games, unit="number")
        for each, found in zip(others, played[len(tables) :], strict=True)
    ]
    mean = turns[0].gain.value
    lead = f"About {mean:.0f} turns, or {mean / setting.players:.0f} for each of {setting.players} players."
    text = f"At least eight games in ten last {played[0].usual()} turns."
    differences = [
        f"Their games last {each.gain.value:.0f} turns, {each.gain.value / mean:.2g} times as long."
        for each in turns[1:]
        if disagree(turns[0].gain, each.gain, NOTABLE * mean)
    ]
    if differences:
        text += f" Among strong players they last {played[1].usual()}."
    remarks = on_strong_play(tables, differences)
    if elsewhere:
        told = listing([f"{each.gain.value:.0f} turns {each.label}" for each in elsewhere])
        remarks.append(Text(f"A game lasts {told}.", "Other tables."))
    key = f"The cap is {setting.game.max_turns:,} turns. Figures are means"
    prose = Prose(f"{lead} {text}", Text(text, lead), remarks, key=key)
    return Answer(inquiry, turns[0], prose, [*turns, *capped, *elsewhere], played)
