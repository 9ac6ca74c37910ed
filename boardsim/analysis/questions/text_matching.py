"""Which built-in question someone has typed.

A question fits when the typed words hold most of one of its phrases, and its phrases explain most of the typed words.
A wrong match answers something that nobody asked, so a weak or a close fit is no match.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer


def _root(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)


_FILLER = """
    a about absolutely actually advice advisable all also always am an and any anybody anyone anything anyway are
    arent as ask at bad basically be because been being benefit bit both bother but by can cant could couple curious
    d definitely did do does doesnt doing dont dude dumb else even ever feel fine for friend from game generally get
    getting go goes going gonna good got guess guy guys had has have having he hello help her here hey hi him his hmm
    honestly how i id idea ideal if ill im in instead into is isnt it its ive just kind kinda know let like ll lol
    lot m make makes making matter may maybe me might mine mistake mostly much must my myself myth need never new
    nice no not obviously of often oh ok okay on or ought our overall overrated perhaps please pls possible
    pretty probably question quick quite rather re really recommend s say says sense sensible she should shouldnt
    silly simply smart so some someone something sometimes still strategy stuff stupid such supposed sure t tactic
    tell than thank thanks that thats the their them then there these they thing things think this those though tips
    to too totally trick truly try trying u um us useful usually ve versus very viable vs want was way we well were
    what whats when whenever whether while why will wise with wonder wondering worse worthwhile would you your
"""
# These fit a question about anything, but can still tell two phrases apart.
_VAGUE = """
    after already another back before best better choose down each early every give grab important keep late
    later many more most move now off one only other out over pay pick play player point put right soon spend take
    time trap turn up use waste where who win worth
"""
# Words that players use for one another, each line by its first.
_SAME = """
    opponent rival enemy
    hold hang cling
    rid ditch shed unload offload
    cell space square slot spot
    grid board
    photo pic picture photograph snapshot
    penalty punishment
    take eat swallow accept
"""
_NUMBERS = {"1st": "first", "2nd": "second", "3rd": "third", "7th": "seventh", "8th": "eighth", "9th": "ninth"}
_NUMBERS |= dict(zip("23456789", ["two", "three", "four", "five", "six", "seven", "eight", "nine"], strict=True))

_FIRST_OF = {word: line.split()[0] for line in _SAME.splitlines() for word in line.split()}
_SYNONYMS = {_root(word): _root(first) for word, first in _FIRST_OF.items()}

_VAGUE_WEIGHT = 0.25
_UNKNOWN_WEIGHT = 0.9
_ELSEWHERE = 0.8  # the credit for a word that only the question's other phrases have
_SURE = 0.6
_MARGIN = 0.1


class Guess(NamedTuple):
    name: str | None
    """None if it is not sure."""
    nearest: list[str]


def guess(typed: str, phrases: Mapping[str, Sequence[str]]) -> Guess:
    """`phrases` has each question's title and other ways to ask it, by its name."""
    texts = {name: [_words(text) for text in (name, *each)] for name, each in phrases.items()}
    spellings = {word for each in texts.values() for words in each for word in words}
    asked = _stems([_respell(word, spellings) for word in _words(typed[:300])])
    known = {name: [stems for words in each if (stems := _stems(words))] for name, each in texts.items()}

    shared_by = Counter(stem for each in known.values() for stem in set().union(*each))
    weights = dict.fromkeys(asked, _UNKNOWN_WEIGHT) | {stem: count**-0.5 for stem, count in shared_by.items()}
    vague = _stems(_VAGUE.split())
    weights |= dict.fromkeys(vague, _VAGUE_WEIGHT)

    fits = {name: _fit(asked, each, weights, vague) for name, each in known.items()}
    nearest = sorted(fits, key=lambda name: -fits[name])
    best, runner_up = [*sorted(fits.values(), reverse=True), 0.0, 0.0][:2]
    sure = best >= _SURE and best - runner_up >= _MARGIN and (asked - vague or best == 1)
    return Guess(nearest[0] if sure else None, nearest[:3])


def _fit(asked: set[str], phrases: list[set[str]], weights: Mapping[str, float], vague: set[str]) -> float:
    """From 0 to 1, by the question's best phrase."""

    def weight(stems: set[str]) -> float:
        return sum(weights[stem] for stem in sorted(stems))  # sorted, so that rounding is the same on every run

    familiar = asked & set().union(*phrases)
    fits = [0.0]
    for phrase in phrases:
        if found := weight(asked & phrase):
            elsewhere = weight(familiar - phrase)
            explained = (found + _ELSEWHERE * elsewhere) / weight(asked)
            # People mix phrases, so words from the others partly make up for those missing from this one.
            complete = (found + elsewhere / 2) / (weight(phrase) + elsewhere / 2)
            # One word out of a longer phrase names a topic, not a question.
            fragment = len(familiar - vague) < 2 and phrase - vague - asked
            fits.append(explained * complete**0.75 * (0.5 if fragment else 1))
    return max(fits)


def _words(text: str) -> list[str]:
    plain = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\d)s\b", "", plain))
    return [_NUMBERS.get(word, word) for word in words]


def _stems(words: list[str]) -> set[str]:
    return {stem for word in words if (stem := _stem(word))}


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    """Empty for filler."""
    if word in _FILLER.split() or (word.isdigit() and len(word) > 1):
        return ""
    root = _root(word)
    return _SYNONYMS.get(root, root)


def _respell(word: str, spellings: set[str]) -> str:
    """The known word that this is a slip for, or else the word itself."""
    known = spellings | {*_FILLER.split(), *_VAGUE.split(), *_FIRST_OF}
    if len(word) < 3 or word in known:
        return word
    near = sorted(other for other in known if other[0] == word[0] and abs(len(other) - len(word)) <= 2)
    if _stems([word]) <= _stems(near):
        return word
    if swapped := [other for other in near if other in _swaps(word)]:
        return swapped[0]
    # One letter more or less turns a short word into another real word too easily.
    close = get_close_matches(word, near, n=1, cutoff=0.83 if len(word) >= 5 else 0.88)
    return close[0] if close else word


def _swaps(word: str) -> set[str]:
    return {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
