"""An edit adds, drops, moves or rewrites one line of a card."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.habit_search.conditions import is_kind
from boardsim.habits.expressions import quantities_in
from boardsim.habits.line import Line, terms_in

MOST_WORDS = 2  # that a card may define
# A card pays for each line, and these shares of that for each of its conditions and each term.
CONDITION, TERM = 0.4, 0.4


class Edit(NamedTuple):
    """Takes out the line at `removes`, and puts `line` at `place`. The lines so far are at 0, 1 and so on."""

    removes: int | None
    line: Line | None = None
    place: float = 0.0


def applied(lines: Sequence[Line], edits: Sequence[Edit]) -> list[Line]:
    removed = {each.removes for each in edits}
    placed = [(float(place), line) for place, line in enumerate(lines) if place not in removed]
    placed += [(each.place, each.line) for each in edits if each.line]
    return [line for _, line in sorted(placed, key=lambda each: each[0])]


def burden(lines: Sequence[Line]) -> float:
    """Returns how much there is to learn, in lines."""
    sizes = [sum(not all(map(is_kind, quantities_in(each))) for each in line.clauses) for line in lines]
    return len(lines) + CONDITION * sum(max(each - 1, 0) for each in sizes) + TERM * len(terms_in(lines))


def can_be_read(lines: Sequence[Line], before: Sequence[Line] = ()) -> bool:
    """A card that a person wrote may keep the words that it had `before`."""
    return len(words_to_define(lines)) <= max(MOST_WORDS, len(words_to_define(before)))


def words_to_define(lines: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(each.term.gloss for each in terms_in(lines) if each.term.gloss))
