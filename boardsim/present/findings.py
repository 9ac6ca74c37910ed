"""Holds what an answer has measured, and turns it into sentences and a table."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from boardsim.engine.model.aim import WIN, Aim
from boardsim.english import count, listing
from boardsim.experiment.statistics.intervals import MARGIN, ZERO, Interval, Verdict, verdict
from boardsim.present.results import Block, Grid
from boardsim.present.verdicts import VERDICTS, say
from boardsim.present.wording import Wording

ORDINARY, STRONG = "an ordinary player", "a strong player"
FOLLOWING, NEVER_DOING_IT = "following the advice", "never doing it"
WIDEST = 0.04  # the margin beyond which a change of win rate means little


class Cell(NamedTuple):
    """A place in an answer's table."""

    row: str
    column: str


class Finding(NamedTuple):
    """Holds one figure that an answer has measured, with its interval."""

    group: str
    label: str
    gain: Interval
    games: int
    certain: bool = False  # both sides played the very same games
    cell: Cell | None = None
    unit: Literal["gain", "share", "number"] = "gain"
    """A gain is a change for the better, by the `aim`. The others are measured as they are."""
    strategy: str = ""
    is_settled: bool = True
    """False for advice to play as before that is given only because the games are too few to find better."""
    aim: Aim = WIN

    @property
    def words(self) -> Wording:
        return Wording(self.aim)

    @property
    def verdict(self) -> Verdict | Literal["measured"]:
        if self.unit != "gain":
            return "measured"
        if not self.is_settled:
            return "undecided"
        return "equivalent" if self.certain else verdict(self.gain, MARGIN * self.aim.unit)

    @property
    def is_vague(self) -> bool:
        """Whether the interval is too wide to say anything, even about the sign."""
        return self.gain.half_width > WIDEST * self.aim.unit and not self.gain.sign

    @property
    def shown(self) -> str:
        """The finding as the text of a table's cell."""
        if self.certain:
            return "no change" if self.is_settled else "no change yet"
        if self.unit == "share":
            return f"{self.gain.value:.1%} ± {100 * self.gain.half_width:.1f}"
        if self.unit == "number":
            return f"{self.gain.value:.1f} ± {self.gain.half_width:.1f}"
        if self.is_vague:
            return "too few games"
        signed = self.words.signed
        gain = self.gain
        if gain.half_width > WIDEST * self.aim.unit:
            return f"{signed(gain.low)} or more" if gain.sign > 0 else f"{signed(gain.high)} or less"
        return say("cell", self.verdict, gain=signed(gain.value), margin=f"± {self.words.amount(gain.half_width)}")


def no_change(group: str, label: str, **more: Any) -> Finding:
    """Returns the finding for playing as before, which takes no games."""
    return Finding(group, label, ZERO, 0, certain=True, **more)


def at_count(row: str, players: int) -> Cell:
    return Cell(row, count(players, "player"))


def table_of(findings: Iterable[Finding]) -> list[Block]:
    """Returns a table of the findings that have a `cell`, or no block if none has."""
    cells = {finding.cell: finding.shown for finding in findings if finding.cell}
    rows = dict.fromkeys(cell.row for cell in cells)
    columns = sorted({cell.column for cell in cells})
    body = [[row, *(cells.get(Cell(row, column), "") for column in columns)] for row in rows]
    return [Grid(["", *columns], body)] if cells else []


def with_margin(finding: Finding) -> str:
    return f"{finding.label} ({finding.words.with_margin(finding.gain)})"


def by_verdict(findings: Iterable[Finding], subject: str = "It") -> str:
    """Groups findings, as in "It helps with 3 players (+1.2 ± 0.4). It hurts with 2 players (-2.0 ± 0.5)"."""
    findings = list(findings)
    sentences = []
    for word in VERDICTS:
        cases = [with_margin(finding) for finding in findings if finding.verdict == word]
        if cases:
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
    """Returns a paragraph, and its opening words, for each group that has findings, such as other player counts."""
    paragraphs = []
    for group, lead in _GROUPS.items():
        text = by_verdict(finding for finding in findings if finding.group == group)
        if text:
            paragraphs.append((text, lead))
    return paragraphs
