"""An answer: its sentences, and the findings that they were written from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps.examples import Example
from boardsim.engine.model.rivals import members_of
from boardsim.english import count
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.findings.question import DesignSubject
from boardsim.present.answers.layout import laid_out, with_a_hint
from boardsim.present.answers.prose import Cell, Entry, Prose
from boardsim.present.results import Block, Result, Text, as_html
from boardsim.present.wording import Wording
from boardsim.present.words import gain_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Answer(Result):
    """Holds the advice for the asked table. `verdict`, and `difference` from `low` to `high`, are for following it.

    `findings` has each figure that is a difference between two strategies, with those two and their table.
    """

    def __init__(
        self, inquiry: Inquiry, prose: Prose, examples: Sequence[Example] = (), *, shows_details: bool = False
    ) -> None:
        self._setting = inquiry.setting
        self._field = inquiry.field
        self._question = inquiry.question
        self._shows_details = shows_details
        self.prose = prose
        self.question = inquiry.question.name
        self.title = inquiry.question.title
        self.verdict = prose.headline.verdict
        self.difference, self.low, self.high = prose.headline.figure
        self.advice = f"{prose.opening.lead} {prose.opening.text}".strip()
        self.best = prose.best
        self.outcome = prose.outcome
        self.findings = [entry.finding for entry in prose.entries if entry.finding]
        self.examples = list(examples)
        self.players = inquiry.setting.players
        self.games = inquiry.experiment.games
        self.capped = inquiry.experiment.capped
        self.layout = laid_out(inquiry.question, inquiry.setting, inquiry.field, prose, (self.games, self.capped))

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each figure. Those in the answer's table have its `row` and `column`."""
        import pandas as pd

        return pd.DataFrame([_row_for(entry) for entry in self.prose.entries])

    def to_dict(self) -> dict[str, Any]:
        names = "question title outcome verdict difference low high advice games capped"
        texts = [block for block in (*self.layout.short, *self.layout.details) if isinstance(block, Text)]
        return {
            **self._setting.to_dict(),
            "field": self._field.label,
            **{name: getattr(self, name) for name in names.split()},
            "typed": self._question.typed,
            "best": self.best and str(self.best),
            "text": [f"{text.lead} {text.text}".strip() for text in texts],
            "findings": [_row_for(entry) for entry in self.prose.entries],
            "examples": [{"caption": f"{text.lead} {text.text}"} | seen.to_dict() for seen, text in self.examples],
        }

    def blocks(self) -> list[Block]:
        heading, short, table, _ = self.layout
        return (
            [heading, *short, table, *self._details()] if self._shows_details else [heading, *short, with_a_hint(table)]
        )

    def _details(self) -> list[Block]:
        examples = [block for seen, caption in self.examples for block in (caption, *seen.blocks())]
        return [*self.layout.details, *examples]

    def _repr_html_(self) -> str:
        heading, short, table, _ = self.layout
        shown, details = ("\n".join(map(as_html, blocks)) for blocks in ([heading, *short, table], self._details()))
        tag = "<details open>" if self._shows_details else "<details>"
        return f"{shown}\n{tag}<summary>Details</summary>\n{details}\n</details>"

    @property
    def is_for_designers(self) -> bool:
        return isinstance(self._question.subject, DesignSubject)

    @property
    def worth(self) -> float:
        """What the advice gains at the asked table, if it is a change that clearly does. Otherwise 0."""
        return self.difference if self.prose.filing == "change" else 0.0

    def plot(self) -> "Figure":
        """Draws the table, and under it the examples."""
        from boardsim.present.plots.style import stacked

        return stacked([self.plot_table(), *(seen.plot(caption) for seen, caption in self.examples)])

    def plot_table(self) -> "Figure":
        from boardsim.present.plots.intervals import gains, gains_by_column, measures_by_row

        frame = self.frame
        # "No change" is nothing to draw. The rule that was tried and turned down shows why it is the advice.
        table = frame[frame.games > 0].copy()
        tried = table.group == "tried"
        table.loc[tried, "row"] = table.label[tried]
        table.loc[tried, "column"] = count(self.players, "player")
        table = table[table.row != ""]
        if (table.unit != "gain").any():
            return measures_by_row(table, self.title)
        margin, words = MARGIN * self._setting.aim.unit, Wording(self._setting.aim)
        if len(table):
            return gains_by_column(table, margin, self.title, words)
        return gains(frame, margin, self.title, words)


def _row_for(entry: Entry) -> dict[str, Any]:
    row = {"group": entry.group, "label": entry.label, **gain_columns(entry.figure), "verdict": entry.verdict}
    row |= {"games": entry.games, **(entry.cell or Cell("", ""))._asdict(), "unit": entry.unit}
    if entry.finding is None:
        return row | {"strategy": "", "other": "", "rivals": [], "players": None, "rules": {}}
    setting, strategy, other, field = entry.finding.contest
    rivals = [str(rival) for rival in members_of(field, setting.teams)]
    table = {"rivals": rivals, "players": setting.players, "rules": dict(setting.rules.changed)}
    return row | {"strategy": str(strategy), "other": str(other)} | table
