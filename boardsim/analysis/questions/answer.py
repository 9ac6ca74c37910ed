"""An answer: sentences, and the findings that they were generated from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import DesignSubject
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.present.findings import Cell, Finding, table_of
from boardsim.present.results import Block, Result, Text
from boardsim.present.words import capped_note, gain_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


Outcome = Literal["yes", "already", "less", "no", "no difference", "cannot tell", "no choice"]


class Example(NamedTuple):
    seen: MarkedPosition
    caption: Text


class Prose(NamedTuple):
    """An answer in words. The table comes between the opening and the remarks."""

    advice: str  # the gist, in a sentence or two
    opening: Text
    remarks: Sequence[Text] = ()
    details: Sequence[Text] = ()
    key: str = ""  # what the table's figures are
    flips: str = ""  # where the answer is another than at the asked table
    outcome: Outcome | None = None
    change: str = ""  # what to do differently and what that gains, where the opening says more
    habit_to_keep: str = ""  # what ordinary play gets right, and what doing otherwise costs


class Answer(Result):
    """Holds the advice for the asked table. `verdict`, and `difference` from `low` to `high`, are for following it."""

    def __init__(
        self,
        inquiry: Inquiry,
        headline: Finding,
        prose: Prose,
        findings: list[Finding],
        best: Player | None = None,
        examples: Sequence[Example] = (),
    ) -> None:
        self._inquiry = inquiry
        self.prose = prose
        self._findings = findings
        self.question = inquiry.question.name
        self.title = inquiry.question.title
        self.verdict = headline.verdict
        self.difference, self.low, self.high = headline.gain
        self.advice = prose.advice
        self.best, self.outcome, self.examples = best, prose.outcome, list(examples)
        self.players = inquiry.setting.players
        self.games, self.capped = inquiry.experiment.games, inquiry.experiment.capped

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"group": each.group, "label": each.label, **gain_columns(each.gain), "verdict": each.verdict}
            | {
                "games": each.games,
                **(each.cell or Cell("", ""))._asdict(),
                "unit": each.unit,
                "strategy": each.strategy,
            }
            for each in self._findings
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each finding. Those in the answer's table have its `row` and `column`."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        names = "question title outcome verdict difference low high advice games capped"
        prose = self.prose
        return {
            **self._inquiry.setting.to_dict(),
            "field": self._inquiry.field.label,
            **{name: getattr(self, name) for name in names.split()},
            "typed": self._inquiry.question.typed,
            "best": self.best and str(self.best),
            "text": [
                f"{each.lead} {each.text}".strip() for each in (*self.first_lines(), *prose.remarks, *prose.details)
            ],
            "findings": self._rows(),
            "examples": [{"caption": f"{each.lead} {each.text}"} | seen.to_dict() for seen, each in self.examples],
        }

    def blocks(self) -> list[Block]:
        question, details = self._inquiry.question, self._inquiry.details
        heading = Text("", self.title)
        if question.typed:
            taken = f"{'the other side of ' if question.is_reversed else ''}the question {question.name}"
            heading = Text(f'(Taking "{question.typed}" as {taken}.)', self.title)
        more = " --details has more." if self.prose.details and not details else ""
        shown = self.prose.details if details else ()
        examples = [block for seen, caption in self.examples for block in (caption, *seen.blocks())]
        return [heading, *self.first_lines(), *self.evidence(), *examples, *shown, *self.method(more)]

    def first_lines(self) -> list[Text]:
        """Returns what to do, and where that changes."""
        return [self.prose.opening, Text(self.prose.flips)] if self.prose.flips else [self.prose.opening]

    def evidence(self) -> list[Block]:
        """The table and the remarks."""
        return [*table_of(self._findings), *self.prose.remarks]

    @property
    def is_for_designers(self) -> bool:
        return isinstance(self._inquiry.question.subject, DesignSubject)

    @property
    def worth(self) -> float:
        """What the advice gains over ordinary play, if it is a change that clearly does. Otherwise 0."""
        if self.is_for_designers or not (self.verdict == "better" or self.outcome in ("yes", "less")):
            return 0.0
        yardstick = f"compared with {self._inquiry.setting.game.baseline}"
        gain = next((each.gain for each in self._findings if each.label == yardstick), None)
        return self.difference if gain is None else gain.value * (gain.sign > 0)

    def method(self, ending: str = "") -> list[Block]:
        setting, field = self._inquiry.setting, self._inquiry.field
        key = self.prose.key or f"Figures are {self._inquiry.words.gains}"
        company = f" ordinary play is {field.label}" if self.is_for_designers else setting.against(field)
        method = f"{key}, with 95% margins. {setting}{company and ','}{company}: {count(self.games, 'game')}"
        return [*capped_note(self.capped), Text(f"{method}, seed {setting.seed}.{ending}")]

    def plot(self) -> "Figure":
        """Draws the table, and under it the examples."""
        from boardsim.present.plots.style import stacked

        return stacked([self.plot_table(), *(seen.plot(caption) for seen, caption in self.examples)])

    def plot_table(self) -> "Figure":
        from boardsim.present.plots.intervals import gains, gains_by_column, measures_by_row

        frame = self.frame
        # "No change" is nothing to draw. The rules that were tried and turned down show why it is the advice.
        table = frame[[not each.certain for each in self._findings]].copy()
        tried = table.group == "tried"
        table.loc[tried, "row"], table.loc[tried, "column"] = table.label[tried], count(self.players, "player")
        table = table[table.row != ""]
        if (table.unit != "gain").any():
            return measures_by_row(table, self.title)
        margin, words = MARGIN * self._inquiry.setting.aim.unit, self._inquiry.words
        return (
            gains_by_column(table, margin, self.title, words) if len(table) else gains(frame, margin, self.title, words)
        )
