"""Compares someone's words with phrases.

Two texts ask the same if they have the same words, apart from filler, word endings and a slip of the fingers. Nothing
else counts as a match, since a wrong one answers what nobody asked. `nearest` only ranks what to offer.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

import snowballstemmer

LONGEST = 300  # letters that are read
# Words that any question may have, or lack, and still be the same.
_FILLER = """
    a about actually advisable also am an and any anything are as at be being bother by can could d do does doing ever
    for game get getting go going good hello help here hey hi how i id idea im in is it its just know like ll m make
    matter me my of ok okay on or our please pls question quick re really s sense should smart some t tell thank thanks
    that the there these this those to try us useful ve versus vs we what whats when whether will wise with wonder
    wondering worth worthwhile would you your
"""
# Words that players use for one another, each line by its first.
_SAME = """
    opponent rival enemy
    hold hang cling
    rid ditch shed unload offload
    cell space square slot spot
    grid board
    color colour
    photo pic picture photograph snapshot
    penalty punishment
    not dont
"""
_NUMBERS = {"1st": "first", "2nd": "second", "3rd": "third", "7th": "seventh", "8th": "eighth", "9th": "ninth"}
_NUMBERS |= dict(
    zip("123456789", ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], strict=True)
)
SHORTEST_TO_MEND = 5  # letters. One more or less turns a shorter word into another real word too easily.
SLIP = 0.85  # how alike two spellings must be
LIKELY_SLIP = 0.8  # the same, where a question is only offered
OF_THE_WHOLE = 0.6  # the weight, in ranking, of all of a question's phrases together beside its nearest one

Stems = frozenset[str]


@lru_cache(maxsize=4096)
def _root(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)


_SYNONYMS = {_root(word): _root(line.split()[0]) for line in _SAME.splitlines() for word in line.split()}


def _words(text: str) -> list[str]:
    plain = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:LONGEST].casefold()))
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\d)s\b", "", plain))
    return [_NUMBERS.get(word, word) for word in words]


def _stems(words: Sequence[str]) -> Stems:
    roots = [_root(word) for word in words if word not in _FILLER.split()]
    return frozenset(_SYNONYMS.get(root, root) for root in roots)


@lru_cache(maxsize=4096)
def stems_of(text: str) -> Stems:
    return _stems(_words(text))


def typed_stems(typed: str, phrases: Collection[str], likeness: float = SLIP) -> Stems:
    """Returns the stems of someone's words, after mending those that are a slip for a word of the phrases."""
    spellings = sorted({word for phrase in phrases for word in _words(phrase)})
    known = _stems(spellings)
    words = []
    for word in _words(typed):
        is_unknown = len(word) >= SHORTEST_TO_MEND and not _stems([word]) <= known
        words += (get_close_matches(word, spellings, 1, likeness) if is_unknown else []) or [word]
    return _stems(words)


def nearest(asked: Stems, phrases: Mapping[str, Sequence[str]]) -> list[str]:
    """Returns the names whose phrases share a word with the asked ones, the nearest first. Rare words count most."""
    vocabularies = {name: frozenset().union(*map(stems_of, texts)) for name, texts in phrases.items()}
    uses = Counter(stem for vocabulary in vocabularies.values() for stem in vocabulary)

    def weight(stems: Stems) -> float:
        return math.fsum(math.log(1 + len(phrases) / uses[stem]) ** 2 for stem in stems if stem in uses)

    def closeness(name: str) -> float:
        cosines = [weight(asked & stems) / math.sqrt(weight(stems)) for stems in map(stems_of, phrases[name]) if stems]
        return max(cosines) + OF_THE_WHOLE * weight(asked & vocabularies[name]) / math.sqrt(weight(asked))

    return sorted((name for name in phrases if asked & vocabularies[name]), key=lambda name: -closeness(name))


def other_words(typed: str, name: str) -> Stems | None:
    """Returns the stems that are typed besides a name, or None if the name is not there."""
    words, wanted = _words(typed), _words(name)
    for start in range(len(words) - len(wanted) + 1):
        if [*map(_root, words[start : start + len(wanted)])] == [*map(_root, wanted)]:
            return _stems(words[:start] + words[start + len(wanted) :]) - stems_of("card")
    return None
