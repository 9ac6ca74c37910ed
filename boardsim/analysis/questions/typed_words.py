"""Takes out of someone's words what they settle by themselves: a player count, and a card's name."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from boardsim.analysis.questions.file_keys import OneCardForm
from boardsim.analysis.questions.text_matching import LONGEST, other_words, stems_of
from boardsim.engine.model.terms import CardFace
from boardsim.errors import BoardsimError

_COUNTS = {
    word: count
    for count, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
}
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)})"
_TABLE = re.compile(
    rf"""
    \b(?:(?P<preposition>with|in|at|for|against|versus|vs|when\ there\ are|when\ playing(?:\ with)?)\s+)?
    (?:(?:an?|just|only)\s+)?
    (?:
        (?P<several>{_COUNT}\s*(?:,|or|to|and|-|/)\s*)* (?P<count>{_COUNT}) [\s-]*
        (?:players?|people|p|handed|of\ us|(?P<others>(?:other\s+)?(?:opponents?|rivals?|friends?)|other\ players?))
      | (?P<two>head[\s-]to[\s-]head|heads[\s-]up|one[\s-]on[\s-]one|1\s*v\s*1)
      | (?P<solo>solo)
    )\b
    (?:\s+(?:games?|tables?))?
    """,
    re.I | re.X,
)


def player_count(typed: str) -> tuple[str, int | None]:
    """Returns the words without "with 2 players" or the like, and that count.

    Several counts set no table, since an answer has a column for each.
    """
    # "Block one opponent" says nothing of the table.
    found = [match for match in _TABLE.finditer(typed[:LONGEST]) if match["preposition"] or not match["others"]]
    words = reduce(lambda text, match: text.replace(match[0], " "), found, typed[:LONGEST])
    if len(found) != 1 or found[0]["several"]:
        return words, None
    (match,) = found
    count = 2 if match["two"] else 1 if match["solo"] else _COUNTS.get(match["count"].lower()) or int(match["count"])
    return words, count + bool(match["others"])


class NamedCard(NamedTuple):
    name: str
    cards: list[CardFace]
    """All that go by it."""
    form: OneCardForm
    has_verb: bool


def named_card(typed: str, cards: Sequence[CardFace], forms: Sequence[OneCardForm]) -> NamedCard | None:
    """Returns the card that the words are about, if they say nothing else."""
    found = []
    for form in forms:
        for name, members in _by_name(cards, form.group).items():
            if (rest := other_words(typed, name)) is not None and rest <= stems_of(" ".join(form.words)):
                found.append(NamedCard(name, members, form, bool(rest)))
    if len({card.form.group for card in found}) > 1:
        names = " or ".join(card.name for card in found)
        raise BoardsimError(f"{typed[:80]!r} could be about {names}. Ask with --do.")
    return max(found, key=lambda card: len(card.name), default=None)


def _by_name(cards: Sequence[CardFace], group: str) -> dict[str, list[CardFace]]:
    """Returns a group's cards by their titles, and also by those titles without what is in brackets."""
    by_name: dict[str, list[CardFace]] = {}
    for card in cards:
        if card.group == group and card.in_play:
            for name in dict.fromkeys([card.title, card.title.partition("(")[0].strip()]):
                by_name.setdefault(name, []).append(card)
    return by_name
