"""Parses an expression into a Python syntax tree. Nothing here or later evaluates it."""

import ast
import math
import re
import unicodedata

from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_word

LONGEST = 500  # characters
_KEYWORDS = ("and", "or", "not", "in")
_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.]))|(?P<word>\w+)"""
    r"""|"(?P<quoted>[^"]*)"|'(?P<single>[^']*)'|(?P<sign>[=!<>]=|=[<>]|<>|//|&&|\|\||\*\*|\S))"""
)
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212\u2013\u2014\u00d7\u00f7\u00a0", "\"\"''---*/ ")
_RANGE = re.compile(r"\d\s*(\.\.|to\b|through\b)|\bbetween\b", re.I)
_AS_TYPED = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "=>": ">=", "=<": "<=", "&&": "and", "||": "or"}
_SIGNS = {"==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "//", "%", "(", ")", "[", "]", "{", "}", ",", "."}
_INSTEAD = {"&": "and", "|": "or", "!": "not", "~": "not", "**": "*", "^": "*"}


class Syntax:
    """Words are renamed before Python parses them, so that `yield`, `pass` and `"Rain Gear"` are words like any."""

    def __init__(self, text: str) -> None:
        self._words: list[str] = []
        pieces = [
            self._piece(token) for token in _TOKEN.finditer(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY))
        ]
        try:
            self.tree = ast.parse(" ".join(pieces), mode="eval").body
        except (SyntaxError, RecursionError, MemoryError):
            raise BoardsimError(f"Cannot read {text[:80]!r}. {self._hint(text, pieces)}") from None

    def word(self, name: ast.Name) -> str:
        return self._words[int(name.id[1:])]

    def spell(self, node: ast.AST) -> str:
        return re.sub(r"\bw(\d+)", lambda name: self._words[int(name[1])], ast.unparse(node))

    def _piece(self, token: re.Match[str]) -> str:
        if token["number"]:
            if math.isinf(number := float(token["number"])):
                raise BoardsimError(f"The number that begins {token['number'][:12]} is too large.")
            return repr(number).removesuffix(".0")
        if token["sign"]:
            return _sign(token["sign"])
        word = plain_word(token["word"] or token["quoted"] or token["single"] or "")
        if token["word"] and word in _KEYWORDS:
            return word
        self._words.append(word)
        return f"w{len(self._words) - 1}"

    def _hint(self, text: str, pieces: list[str]) -> str:
        if _RANGE.search(text):
            return "Write a range as in 2 <= number <= 6."
        if sum(map(pieces.count, "([{")) != sum(map(pieces.count, ")]}")):
            return "Its brackets do not match."
        if "is" in self._words:
            return "Write == in place of 'is'."
        if re.search(r"w\d+ w\d+", " ".join(pieces)):
            return "Join the words of one name with _, and conditions with 'and' or 'or'."
        return "Write comparisons such as cost <= 1, joined with 'and' or 'or'."


def _sign(sign: str) -> str:
    if sign in _SIGNS or sign in _AS_TYPED:
        return _AS_TYPED.get(sign, sign)
    hint = f" Did you mean {_INSTEAD[sign]!r}?" if sign in _INSTEAD else ""
    raise BoardsimError(f"An expression cannot have {sign!r} in it.{hint}")
