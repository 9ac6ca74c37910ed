"""Lays an answer out: what is shown by default, which fits a screen, and what is folded away."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.setting import Setting
from boardsim.findings.question import DesignSubject, Question
from boardsim.present.answers.prose import Prose, table_of
from boardsim.present.answers.sentences import joined
from boardsim.present.results import Block, Text, as_text
from boardsim.present.words import capped_note

MOST_LINES = 20


class Layout(NamedTuple):
    heading: Text
    short: list[Block]
    table: Text
    """Says where the games were played."""
    details: list[Block]


def laid_out(question: Question, setting: Setting, field: Player, prose: Prose, played: tuple[int, int]) -> Layout:
    """Shows as many of the asides as there is room for. `played` has the games, and how many hit the turn cap."""
    heading, table = _heading(question), _table(question, setting, field)
    footer = with_a_hint(table)
    asides = list(prose.asides)
    while asides and _lines([heading, *_short(prose, asides), footer]) > MOST_LINES:
        asides.pop()
    games, capped = played
    details: list[Block] = [*prose.details, *capped_note(capped)]
    if left := prose.asides[len(asides) :]:
        details.insert(0, Text(joined(*left)))
    details.append(Text(f"This answer took {count(games, 'game')}, with seed {setting.seed}."))
    return Layout(heading, _short(prose, asides), table, details)


def _short(prose: Prose, asides: Sequence[str]) -> list[Block]:
    blocks = [prose.opening, *table_of(prose.entries, prose.key)]
    if remarks := joined(*prose.remarks, *asides):
        blocks.append(Text(remarks))
    return blocks


def _lines(blocks: Sequence[Block]) -> int:
    return len(as_text(blocks).splitlines())


def _heading(question: Question) -> Text:
    if not question.typed:
        return Text("", question.title)
    taken = f"{'the other side of ' if question.is_reversed else ''}the question {question.name}"
    return Text(f"(Taking your words as {taken}.)", question.title)


def with_a_hint(table: Text) -> Text:
    return Text(f"{table.text} --details has more.")


def _table(question: Question, setting: Setting, field: Player) -> Text:
    baseline = setting.game.baseline
    if isinstance(question.subject, DesignSubject):
        table = f"{setting}. Ordinary players are the program {field.label}."
    elif setting.teams > 1 and field.label == baseline:
        table = f"{setting}, with ordinary rivals. Ordinary play is the program {baseline}."
    else:
        table = f"{setting}{setting.against(field)}. Ordinary play is the program {baseline}."
    return Text(f"{table} Margins are 95%.")
