"""Which built-in question someone has typed.

A question fits when the typed words hold most of one of its phrases, and its phrases explain most of the typed words.
A wrong match answers something that nobody asked, so a weak or a close fit is no match. Nor is a phrase that lacks one
of the typed qualifiers, such as "late" or "not", or a question that never uses a typed word which others do.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer


@lru_cache(maxsize=4096)
def _root(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)


_FILLER = """
    a about absolutely actually advice advisable all also always am an and any anybody anyone anything anyway are
    arent as ask at bad basically be because been being benefit bit both bother but by can cant could couple curious
    d definitely did do does doesnt doing dont dude dumb else even ever feel fine for friend from game generally get
    getting go goes going gonna good got guess guy guys had has have having he hello help her here hey hi him his hmm
    honestly how i id idea ideal if ill im in instead into is isnt it its ive just kind kinda know let like ll lol
    lot m make makes making matter may maybe me might mine mistake mostly much must my myself myth need new
    nice obviously of often oh ok okay on or ought our overall overrated perhaps please pls possible
    pretty probably question quick quite rather re really recommend s say says sense sensible she should shouldnt
    silly simply smart so some someone something sometimes still strategy stuff stupid such supposed sure t tactic
    tell than thank thanks that thats the their them then there these they thing things think this those though tips
    to too totally trick truly try trying u um us useful usually ve versus very viable vs want was way we well were
    what whats when whenever whether while why will wise with wonder wondering
    work works worse worthwhile would you your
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
# Words that change what is asked, each line by its first. A phrase must have all of the typed kinds.
_QUALIFIERS = """
    not no never dont avoid without refuse skip ignore forgo
    early first start beginning opening soon initially immediately sooner earlier asap
    late later last final finally delay postpone stall prolong
    ahead leading winning
    behind losing trailing
    big large bigger larger biggest expensive huge
    small smaller smallest little cheap cheaper cheapest tiny
    less fewer fewest rarely seldom
    middle center centre inner
    spring summer autumn fall winter
    unless except
"""
_NUMBERS = {"1st": "first", "2nd": "second", "3rd": "third", "7th": "seventh", "8th": "eighth", "9th": "ninth"}
_NUMBERS |= dict(zip("23456789", ["two", "three", "four", "five", "six", "seven", "eight", "nine"], strict=True))

_FIRST_OF = {word: line.split()[0] for line in _SAME.splitlines() for word in line.split()}
_SYNONYMS = {_root(word): _root(first) for word, first in _FIRST_OF.items()}

_QUALIFIER_KINDS = {word: line.split()[0] for line in _QUALIFIERS.splitlines() for word in line.split()}
_QUALIFIER_KINDS |= {word: word for word in _NUMBERS.values() if word not in ("first", "two")}
_VAGUE_WEIGHT = 0.25
_UNKNOWN_WEIGHT = 0.9
_ELSEWHERE = 0.8  # the credit for a word that only the question's other phrases have
_SURE = 0.6
_MARGIN = 0.1


class Guess(NamedTuple):
    name: str | None
    """None if it is not sure."""
    nearest: list[str]
    phrase: str = ""
    """The one that fitted best."""


def guess(typed: str, phrases: Mapping[str, Sequence[str]], game_words: Collection[str] = ()) -> Guess:
    """`phrases` has each question's title and then other ways to ask it, by its name.

    `game_words` name things in the game, so a question that does not know a typed one is about something else.
    """
    texts = {name: {text: _words(text) for text in (*each, name)} for name, each in phrases.items()}
    spellings = {word for each in texts.values() for words in each.values() for word in words}
    words = [_respell(word, spellings) for word in _words(typed[:300])]
    asked, vague = _stems(words), _stems(_VAGUE.split())
    known = {name: set[str]().union(*map(stems_of, each)) for name, each in texts.items()}
    shared_by = Counter(stem for each in known.values() for stem in each)
    weights = dict.fromkeys(asked, _UNKNOWN_WEIGHT) | {stem: count**-0.5 for stem, count in shared_by.items()}
    weights |= dict.fromkeys(vague, _VAGUE_WEIGHT)
    fits = {
        name: {text: _fit(asked, stems_of(text), known[name], weights, vague) for text in each}
        for name, each in texts.items()
    }
    nearest = sorted(fits, key=lambda name: -max(fits[name].values()))
    if not nearest:
        return Guess(None, [])
    name, (_, runner_up) = nearest[0], [*(max(fits[each].values()) for each in nearest), 0.0][:2]
    in_title = _qualifiers(next(iter(texts[name].values())))
    fitting = [text for text, own in texts[name].items() if _qualifiers(words) <= _qualifiers(own) | in_title]
    phrase = max(fitting, key=fits[name].__getitem__, default="")
    best = fits[name].get(phrase, 0.0)
    strays = (asked - known[name] - vague) & {*shared_by, *stems_of(" ".join(game_words))}
    is_ahead = best - runner_up >= _MARGIN or best == 1 > runner_up
    sure = best >= _SURE and is_ahead and (asked - vague or best == 1) and not strays
    main, *condition = re.split(r"\b(?:if|when|while)\b", typed[:300], maxsplit=1, flags=re.I)
    if sure and condition and best < 1:  # the match may rest on the condition alone
        sure = guess(main, phrases).name in (None, name)
    return Guess(name if sure else None, nearest[:3], phrase if sure else "")


def _fit(asked: set[str], phrase: set[str], known: set[str], weights: Mapping[str, float], vague: set[str]) -> float:
    """Returns from 0 to 1 how well one phrase fits. `known` has the words of all its question's phrases."""

    def weight(stems: set[str]) -> float:
        return sum(weights[stem] for stem in sorted(stems))  # sorted, so that rounding is the same on every run

    if not (found := weight(asked & phrase)):
        return 0.0
    elsewhere = weight(asked & known - phrase)
    explained = (found + _ELSEWHERE * elsewhere) / weight(asked)
    # People mix phrases, so words from the others partly make up for those missing from this one.
    complete = (found + elsewhere / 2) / (weight(phrase) + elsewhere / 2)
    # One word out of a longer phrase names a topic, not a question.
    fragment = len(asked & known - vague) < 2 and phrase - vague - asked
    return explained * complete**0.75 * (0.5 if fragment else 1)


def _qualifiers(words: Sequence[str]) -> set[str]:
    return {_QUALIFIER_KINDS.get(word, word) for word in words if word in _QUALIFIER_KINDS or word.isdigit()}


def other_words(typed: str, name: str) -> set[str] | None:
    """Returns the stems that are typed besides a name and vague words, or None if the name is not there."""
    words, wanted = _words(typed[:300]), _words(name)
    for start in range(len(words) - len(wanted) + 1):
        if [*map(_root, words[start : start + len(wanted)])] == [*map(_root, wanted)]:
            rest = words[:start] + words[start + len(wanted) :]
            return _stems(rest) - _stems([*_VAGUE.split(), "card"]) | _qualifiers(rest)
    return None


@lru_cache(maxsize=4096)
def stems_of(text: str) -> set[str]:
    return _stems(_words(text))


@lru_cache(maxsize=4096)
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
    known = spellings | {*_FILLER.split(), *_VAGUE.split(), *_FIRST_OF, *_QUALIFIER_KINDS}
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
