"""Sums up a report's answers on one page: what to change, and what an ordinary player already does right."""

from collections import defaultdict
from collections.abc import Sequence

from boardsim.analysis.questions.answer import Answer
from boardsim.present.answers.prose import Filing
from boardsim.present.pages import Section
from boardsim.present.results import Block, Steps, Text

_INSTEAD_OF_THE_CARD = (
    "These are for a player who would rather keep their own style than learn the card. Each figure is for one change "
    "to ordinary play, so they need not add up. The card is a whole strategy, whose lines depend on one another: a "
    "move that pays there may not pay as a single change."
)
_OTHER_SECTIONS: tuple[tuple[Filing, str, str], ...] = (
    ("elsewhere", "other-tables", "What to change with another number of players"),
    ("strong", "differs", "Where the strongest program differs, but no short rule gains"),
    ("right", "already", "What you already do right"),
)


def by_worth(answers: Sequence[Answer]) -> list[Answer]:
    """Sorts the answers: changes by their gain over ordinary play, then other habits, then those for designers."""
    return sorted(answers, key=lambda answer: (answer.is_for_designers, -answer.worth))


def advice_sections(answers: Sequence[Answer]) -> list[Section]:
    filed: dict[Filing, list[Text]] = defaultdict(list)
    for answer in by_worth(answers):
        if not answer.is_for_designers:
            filed[answer.prose.filing].append(Text(answer.advice, answer.title))
    if not filed:
        return []
    listed: list[Block] = [Text("These games show no change that clearly gains at this table.")]
    if filed["change"]:
        listed = [Text(_INSTEAD_OF_THE_CARD), Steps(filed["change"])]
    if filed["open"]:
        listed.append(Text(" ".join(item.lead for item in filed["open"]), "No change was shown to gain here:"))
    sections = [Section("changes", "What to change", listed)]
    for filing, name, heading in _OTHER_SECTIONS:
        if filed[filing]:
            sections.append(Section(name, heading, filed[filing]))
    return sections
