"""A report's answers on one page: what to change, and apart from it what an ordinary player does right."""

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
    """The changes, by their gain over ordinary play; then the other habits; then what is not up to the player."""
    return sorted(answers, key=lambda each: (each.is_for_designers, -each.worth))


def advice_sections(answers: Sequence[Answer]) -> list[Section]:
    asked = [each for each in by_worth(answers) if not each.is_for_designers]
    changes = [each for each in asked if each.worth]
    right = [each for each in asked if not each.worth and each.prose.habit_to_keep]
    if not asked:
        return []
    listed: list[Block] = [Text("These games show no change that clearly gains.")]
    if changes:
        items = [Text(each.prose.change or each.prose.opening.text, each.title) for each in changes]
        listed = [Text(_INSTEAD_OF_THE_CARD), Steps(items)]
    if others := [each.title for each in asked if each not in changes and each not in right]:
        listed.append(Text(" ".join(others), "No change was shown to gain here:"))
    sections = [Section("changes", "What to change", listed)]
    if right:
        kept = [Text(each.prose.habit_to_keep, each.title) for each in right]
        sections.append(Section("already", "What you already do right", kept))
    return sections
