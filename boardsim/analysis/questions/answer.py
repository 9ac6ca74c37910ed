"""An answer: sentences, and the findings that they were generated from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.questions.files import Question
from boardsim.analysis.result import Block, Result, Text
from boardsim.analysis.setting import Setting
from boardsim.analysis.wording import capped_note, count, listing, points
from boardsim.engine.model.strategy import Player
from boardsim.runner.totals import Totals
from boardsim.stats.intervals import MARGIN, Interval, Verdict, verdict

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

QUICK = 1 / 8  # the share of the games that --quick plays


@dataclass(frozen=True)
class Inquiry:
    """A question, put to one table with a given effort."""

    question: Question
    setting: Setting
    field: Player
    games: int | None
    quick: bool
    thorough: bool

    def deals(self, setting: Setting, *players: Player, share: float = 1.0) -> int:
        return setting.deals(setting.budget(self.games, *players, share=share * (QUICK if self.quick else 1)))

    def other_fields(self) -> list[Player]:
        fields = [self.question.field, *self.question.fields]
        if self.thorough and self.setting.game.expert:
            fields.append(self.setting.player(self.setting.game.expert))
        return list({each.label: each for each in fields if each.label != self.field.label}.values())

    def other_counts(self) -> list[Setting]:
        return [self.setting.but(players) for players in self.question.players if players != self.setting.players]

    def other_rules(self) -> list[tuple[str, Setting]]:
        settings = [(label, self.setting.but(rules=rules.changed)) for label, rules in self.question.rules]
        return [(label, each) for label, each in settings if each.rules.digest != self.setting.rules.digest]


class Finding(NamedTuple):
    group: str
    label: str
    gain: Interval
    games: int
    certain: bool = False  # both sides were the very same strategy

    @property
    def verdict(self) -> Verdict:
        return "equivalent" if self.certain else verdict(self.gain, MARGIN)


class Prose(NamedTuple):
    """An answer in words."""

    advice: str  # for a report's crib sheet
    paragraphs: list[Text]  # the verdict comes first


def with_margin(finding: Finding) -> str:
    return f"{finding.label} ({points(finding.gain.value)} ± {100 * finding.gain.half_width:.1f})"


def by_verdict(findings: Iterable[Finding], subject: str = "It", verbs: Sequence[str] = ("helps", "hurts")) -> str:
    """As in "It helps with 3 players (+1.2 ± 0.4). It hurts with 2 players (-2.0 ± 0.5)."""
    findings = list(findings)
    sentences = []
    wordings = {
        "better": verbs[0],
        "worse": verbs[1],
        "equivalent": "makes no real difference",
        "undecided": "shows no clear effect",
    }
    for word, verb in wordings.items():
        cases = [with_margin(each) for each in findings if each.verdict == word]
        if cases:
            sentences.append(f"{subject} {verb} {listing(cases)}.")
    return " ".join(sentences)


class Answer(Result):
    """`verdict`, and `difference` from `low` to `high`, are for the table that was asked about."""

    def __init__(
        self,
        inquiry: Inquiry,
        headline: Finding,
        prose: Prose,
        findings: list[Finding],
        played: list[Totals],
        best: Player | None = None,
    ) -> None:
        self._inquiry = inquiry
        self._paragraphs = prose.paragraphs
        self._findings = findings
        self.question = inquiry.question.name
        self.title = inquiry.question.form.title
        self.verdict = headline.verdict
        self.difference, self.low, self.high = headline.gain
        self.advice = prose.advice
        self.best = best
        self.players = inquiry.setting.players
        self.games = sum(each.games for each in played)
        self.capped = sum(each.capped for each in played)

    def _rows(self) -> list[dict[str, Any]]:
        columns = "group", "label", "difference", "low", "high", "verdict", "games"
        return [
            dict(zip(columns, (f.group, f.label, *f.gain, f.verdict, f.games), strict=True)) for f in self._findings
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each finding."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        names = "question title verdict difference low high advice games capped"
        return {
            **self._inquiry.setting.to_dict(),
            "field": self._inquiry.field.label,
            **{name: getattr(self, name) for name in names.split()},
            "best": self.best and str(self.best),
            "text": [f"{each.lead} {each.text}".strip() for each in self._paragraphs],
            "findings": self._rows(),
        }

    def _blocks(self) -> list[Block]:
        return [Text("", self.title), *body_of(self)]

    def plot(self) -> "Figure":
        from boardsim.plots.rates import gains

        return gains(self.frame, MARGIN, self.title)


def body_of(answer: Answer) -> list[Block]:
    """All but the title: the verdict first, and the method last."""
    setting, field = answer._inquiry.setting, answer._inquiry.field
    method = f"{setting}, against {field.label}: {count(answer.games, 'game')}, seed {setting.seed}. "
    method += "Brackets give points of win rate, with 95% margins widened to hold together."
    return [*answer._paragraphs, *capped_note(answer.capped), Text(method)]
