"""Lays a guide out, with the figures of its claims, its positions, charts and cards put in."""

import re
from collections.abc import Mapping

import pandas as pd

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.report.claims import CheckedGuide
from boardsim.analysis.report.guide_file import PLACEHOLDER, ChartForm, shown_whole
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.files.forms import plain_word
from boardsim.findings.card import CardFindings
from boardsim.present.cards.figures import card_with_figures
from boardsim.present.claims import claim_in_words
from boardsim.present.markdown import read_markdown
from boardsim.present.pages import Part, Picture, Section
from boardsim.present.plots.intervals import gains
from boardsim.present.results import Grid, Text, Verbatim, as_text
from boardsim.present.wording import Wording
from boardsim.present.words import gain_columns


def guide_sections(checked: CheckedGuide, cards: Mapping[str, CardFindings]) -> list[Section]:
    """`cards` has the table's `card` and any `pocket_card`."""

    def fill(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: _figure(checked, found), text)

    def expanded(part: Part) -> list[Part]:
        name = shown_whole(checked.guide, part) if isinstance(part, Text) else None
        if name is None:
            return [part]
        if name in cards:
            return [*card_with_figures(cards[name])]
        return _lesson(checked, name) if name in checked.judgments else [_chart(checked, checked.guide.charts[name])]

    return [
        section._replace(parts=[shown for part in section.parts for shown in expanded(part)])
        for section in read_markdown(checked.guide.source, fill)
    ]


def shown_position(seen: MarkedPosition, description: str) -> Part:
    drawing = seen.drawing()
    return Picture(drawing, description, seen.describe()) if drawing else Verbatim(seen.describe())


def _figure(checked: CheckedGuide, found: re.Match[str]) -> str:
    """Returns the words for a placeholder. One that stands for a whole paragraph is left as it is."""
    name, form = plain_word(found[1]), (found[2] or "").lower()
    if name in checked.claims:
        return claim_in_words(checked.claims[name], form)
    if not form:
        return found[0]
    lesson, judgment = checked.guide.lessons[name], checked.judgments[name]
    if form == "cost":
        return judgment.verdict(lesson.worse).cost
    return Wording(lesson.setting.aim).roughly(judgment.chance_after(lesson.better).value)


def _lesson(checked: CheckedGuide, name: str) -> list[Part]:
    lesson, judgment = checked.guide.lessons[name], checked.judgments[name]
    better, worse = judgment.turns[lesson.better], judgment.turns[lesson.worse]
    seen = MarkedPosition(lesson.here, {"Better": lesson.better, "Worse": lesson.worse})
    caption = Text(f"Better: {better.words}. {judgment.cost_of(lesson.worse)}", "The judge.")
    return [shown_position(seen, f"Better: {better.words}. Worse: {worse.opening}."), caption]


def _chart(checked: CheckedGuide, chart: ChartForm) -> Picture:
    bars = [(label, checked.claims[claim]) for label, claim in chart.bars]
    words = Wording(bars[0][1].claim.contest.setting.aim)
    frame = pd.DataFrame([{"label": label, **gain_columns(played.difference)} for label, played in bars])
    table = Grid([chart.title, words.gains], [[label, claim_in_words(played, "gain")] for label, played in bars])
    return Picture(gains(frame, MARGIN * words.aim.unit, chart.title, words), chart.title, as_text([table]))
