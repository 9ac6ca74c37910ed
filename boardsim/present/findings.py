"""What an answer has measured, and the sentences and the table that say it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from boardsim.experiment.statistics.intervals import MARGIN, Interval, Verdict, verdict
from boardsim.present.results import Block, Grid
from boardsim.present.verdicts import VERDICTS, say
from boardsim.present.words import count, listing, points

ORDINARY, STRONG = "an ordinary player", "a strong player"
FOLLOWING, NEVER_DOING_IT = "following the advice", "never doing it"
WIDEST = 0.04  # the margin beyond which a change of win rate means little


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
    unit: Literal["gain", "share", "number"] = "gain"
    """A gain is a change of win rate. The others are measured as they are, with nothing to compare them with."""
    strategy: str = ""
    is_settled: bool = True
    """False for advice to play as before that is given only because the games are too few to find better."""

    @property
    def verdict(self) -> Verdict | Literal["measured"]:
        if self.unit != "gain":
            return "measured"
        if not self.is_settled:
            return "undecided"
        return "equivalent" if self.certain else verdict(self.gain, MARGIN)

    @property
    def is_vague(self) -> bool:
        return self.gain.half_width > WIDEST and not self.gain.sign

    @property
    def shown(self) -> str:
        if self.certain:
            return "no change" if self.is_settled else "no change yet"
        if self.unit == "share":
            return f"{self.gain.value:.1%} ± {100 * self.gain.half_width:.1f}"
        if self.unit == "number":
            return f"{self.gain.value:.1f} ± {self.gain.half_width:.1f}"
        if self.is_vague:
            return "too few games"
        if self.gain.half_width > WIDEST:
            return f"{points(self.gain.low)} or more" if self.gain.sign > 0 else f"{points(self.gain.high)} or less"
        return say("cell", self.verdict, gain=points(self.gain.value), margin=f"± {100 * self.gain.half_width:.1f}")


def at_count(row: str, players: int) -> Cell:
    return Cell(row, count(players, "player"))


def table_of(findings: Iterable[Finding]) -> list[Block]:
    cells = {each.cell: each.shown for each in findings if each.cell}
    rows, columns = dict.fromkeys(each.row for each in cells), sorted({each.column for each in cells})
    body = [[row, *(cells.get(Cell(row, column), "") for column in columns)] for row in rows]
    return [Grid(["", *columns], body)] if cells else []


def in_100(gain: Interval) -> str:
    """Words a gain, as in "0.6 more games in 100 (0.4 to 0.8)", or "between 0.2 fewer and 0.7 more games in 100"."""
    if gain.sign:
        return size_of(gain, " more" if gain.sign > 0 else " fewer")
    fewer, more = f"{abs(100 * gain.low):.1f}", f"{100 * gain.high:.1f}"
    if "0.0" in (fewer, more):
        return f"at most {more} more games in 100" if more != "0.0" else f"at most {fewer} fewer games in 100"
    return f"between {fewer} fewer and {more} more games in 100"


def size_of(gain: Interval, direction: str = "") -> str:
    """Words a gain or a loss without its sign, as in "4.6 games in 100 (4.1 to 5.0)"."""
    sized = gain if gain.value >= 0 else (-gain.value, -gain.high, -gain.low)
    value, low, high = (points(each).removeprefix("+") for each in sized)
    return f"{value}{direction} games in 100 ({low} to {high})"


def with_margin(finding: Finding) -> str:
    return f"{finding.label} ({points(finding.gain.value)} ± {100 * finding.gain.half_width:.1f})"


def by_verdict(findings: Iterable[Finding], subject: str = "It") -> str:
    """Groups findings, as in "It helps with 3 players (+1.2 ± 0.4). It hurts with 2 players (-2.0 ± 0.5)"."""
    findings = list(findings)
    sentences = []
    for word in VERDICTS:
        if cases := [with_margin(each) for each in findings if each.verdict == word]:
            sentences.append(f"{subject} {say('effect', word)} {listing(cases)}.")
    return " ".join(sentences)


_GROUPS = {
    "players": "Player count.",
    "strong": "For the strongest program.",
    "opponents": "Other opponents.",
    "baselines": "Other yardsticks.",
    "pairs": "In other hands.",
    "rules": "Other rules.",
}


def by_group(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    """Returns a paragraph, and its opening words, for each kind of other table."""
    paragraphs = [(by_verdict(f for f in findings if f.group == group), lead) for group, lead in _GROUPS.items()]
    return [(text, lead) for text, lead in paragraphs if text]
