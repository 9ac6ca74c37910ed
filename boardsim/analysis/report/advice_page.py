"""Sums up a report's answers on one page: what to change, and what an ordinary player already does right."""

from collections.abc import Sequence

from boardsim.analysis.questions.answer import Answer
from boardsim.present.pages import Section
from boardsim.present.results import Block, Steps, Text

_INSTEAD_OF_THE_CARD = (
    "These are for a player who would rather keep their own style than learn the card. Each figure is for one change "
    "to ordinary play, so they need not add up. The card is a whole strategy, whose lines depend on one another: a "
    "move that pays there may not pay as a single change."
)


def by_worth(answers: Sequence[Answer]) -> list[Answer]:
    """Sorts the answers: changes by their gain over ordinary play, then other habits, then those for designers."""
    return sorted(answers, key=lambda answer: (answer.is_for_designers, -answer.worth))


def advice_sections(answers: Sequence[Answer]) -> list[Section]:
    asked = [answer for answer in by_worth(answers) if not answer.is_for_designers]
    changes = [answer for answer in asked if answer.worth]
    right = [answer for answer in asked if not answer.worth and answer.prose.habit_to_keep]
    if not asked:
        return []
    listed: list[Block] = [Text("These games show no change that clearly gains.")]
    if changes:
        items = [Text(answer.prose.change or answer.prose.opening.text, answer.title) for answer in changes]
        listed = [Text(_INSTEAD_OF_THE_CARD), Steps(items)]
    others = [answer.title for answer in asked if answer not in changes and answer not in right]
    if others:
        listed.append(Text(" ".join(others), "No change was shown to gain here:"))
    sections = [Section("changes", "What to change", listed)]
    if right:
        kept = [Text(answer.prose.habit_to_keep, answer.title) for answer in right]
        sections.append(Section("already", "What you already do right", kept))
    return sections
