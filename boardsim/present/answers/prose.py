"""An answer in words, and the figures of its table."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from boardsim.engine.model.aim import WIN, Aim
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.statistics.intervals import MARGIN, Interval, Verdict, verdict
from boardsim.findings.finding import WIDEST, Finding
from boardsim.findings.habit import Outcome
from boardsim.present.results import Block, Grid, Text
from boardsim.present.wording import Wording

# Where a report files an answer: as a change, as one for other player counts only, as something that the strongest
# program does otherwise, as something that ordinary play gets right, or as none of those.
Filing = Literal["change", "elsewhere", "strong", "right", "open"]


class Cell(NamedTuple):
    """A place in an answer's table."""

    row: str
    column: str


def at_count(row: str, players: int) -> Cell:
    return Cell(row, count(players, "player"))


class Entry(NamedTuple):
    """Holds one figure of an answer with its label. It is a row of the answer's frame."""

    group: str
    label: str
    figure: Interval
    games: int
    cell: Cell | None = None
    unit: Literal["gain", "share", "number"] = "gain"
    """A gain is a change for the better, by the `aim`. The others are measured as they are."""
    aim: Aim = WIN
    finding: Finding | None = None
    """If it is a difference between two strategies."""
    is_settled: bool = True
    """False for advice to change nothing that is given only because the games are too few to find better."""

    @classmethod
    def of(cls, finding: Finding, group: str, label: str, cell: Cell | None = None) -> "Entry":
        return cls(group, label, finding.gain, finding.games, cell, aim=finding.contest.setting.aim, finding=finding)

    @property
    def verdict(self) -> Verdict | Literal["measured"]:
        if self.unit != "gain":
            return "measured"
        return verdict(self.figure, MARGIN * self.aim.unit) if self.is_settled else "undecided"

    @property
    def shown(self) -> str:
        """The figure as the text of a table's cell."""
        figure, words = self.figure, Wording(self.aim)
        if not self.games:
            return "no change" if self.is_settled else "no change yet"
        if self.unit == "share":
            return f"{figure.value:.1%} ± {100 * figure.half_width:.1f}"
        if self.unit == "number":
            return f"{figure.value:.1f} ± {figure.half_width:.1f}"
        if figure.half_width <= WIDEST * self.aim.unit:
            return words.with_margin(figure)
        if not figure.sign:
            return "too few games"
        return f"{words.signed(figure.low)} or more" if figure.sign > 0 else f"{words.signed(figure.high)} or less"


class Prose(NamedTuple):
    """Holds an answer in words. By default it shows the `opening`, the table of `entries`, and the `remarks`."""

    opening: Text
    headline: Entry
    entries: Sequence[Entry]
    key: str
    """What the table's figures are."""
    remarks: Sequence[str] = ()
    asides: Sequence[str] = ()
    """Further remarks, the most useful first. Those for which there is no room go to the details."""
    details: Sequence[Text | Grid] = ()
    best: Player | None = None
    outcome: Outcome | None = None
    filing: Filing = "open"

    def gains_by_count(self, asked_players: int) -> dict[int, str]:
        """Returns what following the answer gains, as text, for each player count at which that was played."""
        gains = {asked_players: self.headline.shown}
        if self.headline in self.entries:  # otherwise the entries are for advice that was turned down
            for entry in self.entries:
                if entry.group == "players" and entry.finding:
                    gains[entry.finding.contest.setting.players] = entry.shown
        return gains


def table_of(entries: Iterable[Entry], corner: str = "") -> list[Block]:
    """Returns a table of the entries that have a `cell`, or no block if none has. Player counts are put in order."""
    cells = {entry.cell: entry.shown for entry in entries if entry.cell}
    rows = dict.fromkeys(cell.row for cell in cells)
    columns = list(dict.fromkeys(cell.column for cell in cells))
    if all(column[0].isdigit() for column in columns):
        columns.sort()
    body = [[row, *(cells.get(Cell(row, column), "") for column in columns)] for row in rows]
    return [Grid([corner, *columns], body)] if cells else []
