"""Lays out a report's answers: one table of them all, and then each under the heading for what came of it."""

from collections.abc import Sequence

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.report.guide import shown_position
from boardsim.present.answers.prose import Filing
from boardsim.present.pages import Fold, Part, Picture, Section, anchor_of
from boardsim.present.results import Block, Grid, Steps, Text

_SINGLE_CHANGES = (
    "Each figure is for one change to ordinary play, so they need not add up. A card or a strong program is a whole "
    "strategy, whose parts depend on one another: a move that pays there may not pay as a single change."
)
_HEADINGS: dict[Filing, tuple[str, str]] = {
    "change": ("changes", "What to change"),
    "elsewhere": ("other-tables", "What to change with another number of players"),
    "strong": ("differs", "Where the strongest program differs, but no short rule gains"),
    "right": ("already", "What you already do right"),
    "open": ("open", "Where no change was shown to gain"),
}


def _habits_by_worth(answers: Sequence[Answer]) -> list[Answer]:
    """Returns the answers for players in the order of their headings, and the changes by their gain."""
    habits = [answer for answer in answers if not answer.is_for_designers]
    return sorted(habits, key=lambda answer: (list(_HEADINGS).index(answer.prose.filing), -answer.worth))


def what_to_change(answers: Sequence[Answer]) -> list[Block]:
    """Returns the advice that clearly gains at the report's table."""
    habits = _habits_by_worth(answers)
    changes = [Text(answer.advice, answer.title) for answer in habits if answer.prose.filing == "change"]
    if changes:
        return [Text(_SINGLE_CHANGES, "What to change."), Steps(changes)]
    return [Text("These games show no change that clearly gains at this table.")] if habits else []


def overview(answers: Sequence[Answer]) -> list[Section]:
    """Returns a table of what following each answer gains, by player count."""
    habits = _habits_by_worth(answers)
    if not habits:
        return []
    gains = [answer.prose.gains_by_count(answer.players) for answer in habits]
    counts = sorted({players for by_count in gains for players in by_count})
    rows = [
        [answer.title, answer.prose.opening.lead, *(by_count.get(players, "") for players in counts)]
        for answer, by_count in zip(habits, gains, strict=True)
    ]
    key = f"The figures are the {habits[0].prose.key} from following each answer, by the number of players."
    table = Grid(["question", "answer", *map(str, counts)], rows, words=2)
    return [Section("questions", "All questions at a glance", [Text(f"{key} {_SINGLE_CHANGES}"), table])]


def answer_sections(answers: Sequence[Answer], unsettled: Sequence[Answer]) -> list[Section]:
    """Returns a section for each answer that is not `unsettled`, under the headings."""
    habits = [answer for answer in _habits_by_worth(answers) if answer not in unsettled]
    groups = {
        heading: [answer for answer in habits if answer.prose.filing == filing] for filing, heading in _HEADINGS.items()
    }
    groups["designers", "For designers"] = [answer for answer in answers if answer.is_for_designers]
    sections = []
    for (name, heading), group in groups.items():
        if group:
            sections.append(Section(name, heading, []))
            sections += [answer_section(answers.index(answer) + 1, answer) for answer in group]
    return sections


def answer_section(number: int, answer: Answer) -> Section:
    layout = answer.layout
    chart = [Picture(answer.plot_table(), answer.title)] if answer.is_for_designers else []  # others' tables say it all
    details = Fold("Details", [*chart, *layout.details])
    parts = [*layout.short, layout.table, *folded_examples("Examples", answer.examples), details]
    return Section(f"{number}-{anchor_of(answer.question)}", answer.title, parts, level=3)


def folded_examples(summary: str, examples: Sequence[tuple[MarkedPosition, Text]]) -> list[Part]:
    parts = [part for seen, caption in examples for part in (caption, shown_position(seen, caption.lead))]
    return [Fold(summary, parts)] if parts else []
