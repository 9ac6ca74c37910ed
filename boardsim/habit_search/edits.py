"""Edits to a card, and how hard a card is to learn, which decides whether an edit is allowed and what it must gain."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.habit_search.conditions import is_kind
from boardsim.habits.expressions import Node, quantities_in
from boardsim.habits.lines import Line, terms_in

# The most words that a card may have to define, as docs/habits.md promises. Chosen; raising it allows more jargon.
MOST_WORDS = 2
# What there is to learn, beside 1 for each line. Both are chosen values: raising one gives simpler, weaker cards.
CONDITION_BURDEN = 0.4  # for each condition of a line after its first
TERM_BURDEN = 0.4  # for each different term on the card


class Edit(NamedTuple):
    """Adds, drops, moves or rewrites one line: it takes out the line at index `removes`, and puts `line` at `place`.

    The card's present lines keep their places 0, 1 and so on. So a place of 1.5 is between the second and the third.
    """

    removes: int | None
    line: Line | None = None
    place: float = 0.0

    @property
    def target(self) -> object:
        """What it changes: the index of an old line, or itself if it only adds. A draft takes one edit for a target."""
        return self if self.removes is None else self.removes


def applied(lines: Sequence[Line], edits: Sequence[Edit]) -> list[Line]:
    """Returns the lines after some edits, which are all made at once."""
    removed = {edit.removes for edit in edits}
    placed = [(float(place), line) for place, line in enumerate(lines) if place not in removed]
    placed += [(edit.place, edit.line) for edit in edits if edit.line]
    placed.sort(key=lambda place_and_line: place_and_line[0])
    return [line for _, line in placed]


def burden(lines: Sequence[Line]) -> float:
    """Returns how much there is to learn on a card, where a line with one condition counts 1, besides its terms."""
    further_conditions = 0
    for line in lines:
        conditions = [clause for clause in line.clauses if not _only_names_the_kind(clause)]
        further_conditions += max(len(conditions) - 1, 0)
    return len(lines) + CONDITION_BURDEN * further_conditions + TERM_BURDEN * len(terms_in(lines))


def _only_names_the_kind(clause: Node) -> bool:
    """Says whether a clause reads nothing but the kind of move, which is no burden, as it is the line's verb."""
    return all(is_kind(quantity) for quantity in quantities_in(clause))


def can_be_read(lines: Sequence[Line], before: Sequence[Line] = ()) -> bool:
    """Says whether a card has few enough words to define. It may always have as many as it had `before` an edit."""
    return len(words_to_define(lines)) <= max(MOST_WORDS, len(words_to_define(before)))


def words_to_define(lines: Sequence[Line]) -> list[str]:
    """Returns the glosses that a card must print: the sentences that explain its terms' words, each once."""
    return list(dict.fromkeys(quantity.term.gloss for quantity in terms_in(lines) if quantity.term.gloss))
