"""What an answer has measured, and the sentences and the table that say it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from boardsim.experiment.statistics.intervals import MARGIN, Interval, Verdict, verdict
from boardsim.present.results import Block, Grid
from boardsim.present.verdicts import VERDICTS, say
from boardsim.present.words import listing, points

ORDINARY, STRONG = "an ordinary player", "a strong player"
NEVER_ARISES = "never arises"


class Cell(NamedTuple):
    """A place in an answer's table."""

    row: str
    column: str


class Finding(NamedTuple):
    group: str
    label: str
    gain: Interval
    games: int
    certain: bool = False  # both sides played the very same games
    cell: Cell | None = None
    arises: bool = True
    unit: Literal["gain", "share", "number"] = "gain"
    """A gain is a change of win rate. The others are measured as they are, with nothing to compare them with."""

    @property
    def verdict(self) -> Verdict | Literal["measured"]:
        if self.unit != "gain":
            return "measured"
        return "equivalent" if self.certain else verdict(self.gain, MARGIN)

    @property
    def shown(self) -> str:
        if not self.arises:
            return NEVER_ARISES
        if self.unit == "share":
            return f"{self.gain.value:.1%} ± {100 * self.gain.half_width:.1f}"
        if self.unit == "number":
            return f"{self.gain.value:.1f} ± {self.gain.half_width:.1f}"
        return say("cell", self.verdict, gain=points(self.gain.value), margin=f"± {100 * self.gain.half_width:.1f}")


def at_count(row: str, players: int) -> Cell:
    return Cell(row, f"{players} players")


def table_of(findings: Iterable[Finding]) -> list[Block]:
    cells = {each.cell: each.shown for each in findings if each.cell}
    rows, columns = dict.fromkeys(each.row for each in cells), sorted({each.column for each in cells})
    body = [[row, *(cells.get(Cell(row, column), "") for column in columns)] for row in rows]
    return [Grid(["", *columns], body)] if cells else []


def in_100(gain: Interval) -> str:
    """Words a gain, as in "0.6 more games in 100 (0.4 to 0.8)", or "between 0.2 fewer and 0.7 more games in 100"."""
    if not gain.sign:
        return f"between {abs(100 * gain.low):.1f} fewer and {100 * gain.high:.1f} more games in 100"
    value, low, high = gain if gain.value >= 0 else (-gain.value, -gain.high, -gain.low)
    figures = [points(each).removeprefix("+") for each in (value, low, high)]
    return f"{figures[0]} {'more' if gain.value >= 0 else 'fewer'} games in 100 ({figures[1]} to {figures[2]})"


def with_margin(finding: Finding) -> str:
    return f"{finding.label} ({points(finding.gain.value)} ± {100 * finding.gain.half_width:.1f})"


def by_verdict(findings: Iterable[Finding], subject: str = "It") -> str:
    """Groups findings, as in "It helps with 3 players (+1.2 ± 0.4). It hurts with 2 players (-2.0 ± 0.5)"."""
    findings = list(findings)
    sentences = []
    for word in VERDICTS:
        if cases := [with_margin(each) for each in findings if each.verdict == word and each.arises]:
            sentences.append(f"{subject} {say('effect', word)} {listing(cases)}.")
    if cases := [each.label for each in findings if not each.arises]:
        sentences.append(f"The chance never arises {listing(cases, 'or')}.")
    return " ".join(sentences)


_GROUPS = {
    "players": "Player count.",
    "strong": "In strong hands.",
    "opponents": "Other opponents.",
    "baselines": "Other yardsticks.",
    "pairs": "In other hands.",
    "rules": "Other rules.",
}


def by_group(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    """Returns a paragraph, and its opening words, for each kind of other table."""
    paragraphs = [(by_verdict(f for f in findings if f.group == group), lead) for group, lead in _GROUPS.items()]
    return [(text, lead) for text, lead in paragraphs if text]
