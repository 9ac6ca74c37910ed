"""Cards and tokens in a position, as people type them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from boardsim.games.parks.card_tables import Names, words
from boardsim.games.parks.enums import NONE, Token
from boardsim.games.parks.positions.file_keys import Words
from boardsim.games.parks.records import View
from boardsim.kit import BoardsimError, plain_name, plain_word, read_choice, read_number, suggest

_LONGEST_NAME = 12  # words


def split(text: Words) -> list[str]:
    if isinstance(text, list):
        return [word.strip() for word in text]
    return _tighten(text).replace(",", " ").replace(";", " ").split()


def _tighten(text: str) -> str:
    """Takes out the spaces around each `+` and `:`."""
    return re.sub(r"\s*([+:])\s*", r"\1", text)


class _Entry(NamedTuple):
    typed: str
    cards: list[int]  # all that it could mean
    extra: str  # what follows its `+`


class CardReader:
    """Finds one table's cards by id or by printed name. With `gaps`, `-` is no card; with `extras`, `+…` may follow."""

    def __init__(self, view: View, names: Names, table: str, *, gaps: bool = False, extras: bool = False) -> None:
        self._ids: list[str] = getattr(names, table)
        self._printed = names.printed[table]
        self._gaps = gaps
        self._extras = extras
        self._in_play = [True] * len(self._ids) if table == "campsites" else getattr(view.rules, table).copies
        self._full: dict[str, list[int]] = defaultdict(list)
        self._short: dict[str, list[int]] = defaultdict(list)

    def read(self, text: Words) -> list[tuple[int, str]]:
        """Returns each card, and what follows its `+`."""
        # Ids are tried before names are learned, so that they mean the same whatever the cards are called.
        entries = [self._entry(word) for word in split(text)]
        if not all(entry.cards for entry in entries):
            self._learn_names()
            entries = [self._entry(word) for word in split(text)] if isinstance(text, list) else self._divide(text)
        for entry in entries:
            if not entry.cards:
                raise BoardsimError(f"{entry.typed[:40]!r} is not a choice here. {self._suggest(entry.typed)}")
        unclear = {entry.typed: entry.cards for entry in entries if len(entry.cards) > 1}
        if unclear:
            raise BoardsimError(" ".join(self._ask_which(typed, cards) for typed, cards in unclear.items()))
        return [(entry.cards[0], entry.extra) for entry in entries]

    def _learn_names(self) -> None:
        for card_id, name in zip(self._ids, self._printed, strict=True):
            card = self._ids.index(card_id)  # the sides of a campsite share an id, which stands for the first
            spellings = {plain_name(name), plain_name(self._ids[card])}
            if self._printed.count(name) > 1:  # `Wide Angle Lens (ocean)` is lens_ocean
                spellings.add(plain_name(name + self._ids[card].rpartition("_")[2]))
            for spelling in spellings:
                self._full[spelling].append(card)
            self._short[plain_name(name.partition("(")[0])].append(card)  # `Joshua Tree` is Joshua Tree (Night)

    def _entry(self, typed: str) -> _Entry:
        name, _, extra = typed.partition("+") if self._extras else (typed, "", "")
        if self._gaps and name == "-":
            return _Entry(name, [NONE], extra)
        if plain_word(name) in self._ids:
            return _Entry(name, [self._ids.index(plain_word(name))], extra)
        full = self._cards_called(name, self._full)
        short = self._cards_called(name, self._short)
        playing = [card for card in full if self._in_play[card]] or [card for card in short if self._in_play[card]]
        return _Entry(name, playing or full or short, extra)

    def _cards_called(self, name: str, spellings: dict[str, list[int]]) -> list[int]:
        """Returns the cards that a name fits. It may hold a separator only if the printed name has that too."""
        key = plain_name(name)
        if not key:
            return []
        separators = set(name) & set(",;+")
        return [card for card in dict.fromkeys(spellings.get(key, [])) if separators <= set(self._printed[card])]

    def _divide(self, text: str) -> list[_Entry]:
        """Divides a text into cards.

        A space may separate two cards or lie within a name, so every division is tried. It is an error if two work.
        """
        pieces = re.findall(r"[^\s,;]+[\s,;]*", _tighten(text))
        ways: dict[int, list[list[_Entry]]] = {0: [[]]}  # up to two, by the number of pieces that they use
        for start in range(len(pieces)):
            for end, entry in self._entries_from(pieces, start):
                if start in ways:
                    ways[end] = [*ways.get(end, []), *([*way, entry] for way in ways[start])][:2]
        if len(pieces) not in ways:  # return the first stretch that is no card, for the error
            start = max(ways)
            end = start + 1
            while end < len(pieces) and not (set(pieces[end - 1]) & set(",;") or any(self._entries_from(pieces, end))):
                end += 1
            return [self._entry(_phrase(pieces[start:end]))._replace(cards=[])]
        first, *others = ways[len(pieces)]
        if others:
            one, other = (", ".join(self._spell(entry) for entry in way) for way in (first, *others))
            raise BoardsimError(f"{text[:80]!r} could be {one!r} or {other!r}. Write the one that you mean.")
        return first

    def _entries_from(self, pieces: list[str], start: int) -> Iterator[tuple[int, _Entry]]:
        """Yields each card whose name begins at the piece `start`, with the index just past that name."""
        for end in range(start + 1, min(start + _LONGEST_NAME, len(pieces)) + 1):
            entry = self._entry(_phrase(pieces[start:end]))
            # A dash may lie within a name, but at either end it is a gap.
            if entry.cards and (end == start + 1 or (plain_name(pieces[start]) and plain_name(pieces[end - 1]))):
                yield end, entry
            if entry.extra:
                return

    def _spell(self, entry: _Entry) -> str:
        return entry.typed if entry.cards == [NONE] or len(entry.cards) > 1 else self._ids[entry.cards[0]]

    def _suggest(self, typed: str) -> str:
        return suggest(plain_word(typed), dict.fromkeys(self._ids))

    def _ask_which(self, typed: str, cards: list[int]) -> str:
        return f"{typed!r} fits several cards. Choose from: {', '.join(self._ids[card] for card in cards)}."


def _phrase(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split()).rstrip(",; ")


def read_tokens(text: Words | Mapping[str, int]) -> list[tuple[int, int]]:
    """Returns each token and its amount, from `sun:2 forest`, `2 sun, 1 forest` or `sun 2, forest 1`."""
    if isinstance(text, Mapping):
        return [(_token(name), amount) for name, amount in text.items()]
    parts = re.split(r"[,;\n]|\band\b", _tighten(text if isinstance(text, str) else ",".join(text)), flags=re.I)
    return [pair for part in parts for pair in _amounts(part.split())]


def _shape_of(word: str) -> str:
    """Returns `9` for a number, `:` for a word such as `sun:2`, and `a` for a name."""
    if word.isdecimal():
        return "9"
    return ":" if ":" in word else "a"


def _amounts(typed: list[str]) -> Iterator[tuple[int, int]]:
    shape = "".join(_shape_of(word) for word in typed)
    # In a run where numbers and names alternate, whichever comes first leads each pair.
    for run in re.finditer("a(9a)*9?|9(a9)*a?|:", shape):
        found = typed[run.start() : run.end()]
        if run[0] in ("a", ":"):
            name, _, amount = found[0].partition(":")
            yield _token(name), read_number(amount or "1", 0, 10_000)
            continue
        tokens = [_token(word) for word in found if not word.isdecimal()]
        amounts = [read_number(word, 0, 10_000) for word in found if word.isdecimal()]
        if len(amounts) > len(tokens):
            raise BoardsimError(
                f"{' '.join(found)[:60]!r} has a number with no token. Write it as in '2 sun, 1 forest'."
            )
        if len(amounts) < len(tokens):
            one, other = (
                " ".join(f"{Token(token).name.lower()}:{count}" for token, count in zip(tokens, counts, strict=True))
                for counts in ([*amounts, 1], [1, *amounts])
            )
            raise BoardsimError(f"{' '.join(found)!r} could be {one!r} or {other!r}. Write the one that you mean.")
        yield from zip(tokens, amounts, strict=True)


def _token(word: str) -> int:
    singular = plain_word(word).removesuffix("s")
    return read_choice(singular if singular in words(Token) else word, words(Token))
