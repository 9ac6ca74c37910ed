"""Parses an expression into a Python syntax tree. Nothing here or later evaluates it."""

import ast
import math
import re
import unicodedata

from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_word

_KEYWORDS = ("and", "or", "not", "in")
_TOKEN = re.compile(
    r"""
    \s*
    (?:
        (?P<number> (?: [0-9]+\.?[0-9]* | \.[0-9]+ ) (?: [eE][-+]?[0-9]+ )? (?![\w.]) )  # but not the 2 of 2nd
      | (?P<word> \w+ )
      | "(?P<double_quoted> [^"]* )"
      | '(?P<single_quoted> [^']* )'
      | (?P<sign> [=!<>]= | =[<>] | <> | // | && | \|\| | \*\* | \S )  # of two characters, or any other one
    )
    """,
    re.VERBOSE,
)
# What a word processor makes of plain characters, and those characters.
_PLAIN_CHARACTERS = str.maketrans(
    {
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "-",
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{DIVISION SIGN}": "/",
        "\N{NO-BREAK SPACE}": " ",
    }
)
_RANGE_IN_WORDS = re.compile(r"\d\s*(\.\.|to\b|through\b)|\bbetween\b", re.IGNORECASE)  # "2..6", "2 to 6", "between"
_SIGNS = {"==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "//", "%", "(", ")", "[", "]", "{", "}", ",", "."}
# Signs that are taken for Python's, and signs that are refused with a hint at what was probably meant.
_SYNONYMS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "=>": ">=", "=<": "<=", "&&": "and", "||": "or"}
_PROBABLY_MEANT = {"&": "and", "|": "or", "!": "not", "~": "not", "**": "*", "^": "*"}


class Syntax:
    """Parses an expression into `tree` when it is made.

    Each word is first replaced by a placeholder, so that `yield`, `pass` and `"Rain Gear"` are words like any other:
    Python is given `w0 == w1` for `kind = pass`.
    """

    def __init__(self, text: str) -> None:
        self._words: list[str] = []  # what w0, w1 and so on stand for
        plain_text = unicodedata.normalize("NFC", text).translate(_PLAIN_CHARACTERS)
        pieces = [self._as_python(token) for token in _TOKEN.finditer(plain_text)]
        try:
            self.tree = ast.parse(" ".join(pieces), mode="eval").body
        except (SyntaxError, RecursionError, MemoryError):
            raise BoardsimError(f"Cannot read {text[:80]!r}. {self._hint(text, pieces)}") from None

    def word(self, name: ast.Name) -> str:
        """Returns the word that a placeholder in the tree stands for."""
        return self._words[int(name.id.removeprefix("w"))]

    def spell(self, node: ast.AST) -> str:
        """Returns the text of a part of the tree, with the words put back for their placeholders."""
        return re.sub(r"\bw(\d+)", lambda placeholder: self._words[int(placeholder[1])], ast.unparse(node))

    def _as_python(self, token: re.Match[str]) -> str:
        """Returns what Python is to parse for one token. A word is noted, and gives its placeholder."""
        if token["number"]:
            number = float(token["number"])
            if math.isinf(number):
                raise BoardsimError(f"The number that begins {token['number'][:12]} is too large.")
            return repr(number).removesuffix(".0")
        if token["sign"]:
            return _python_sign(token["sign"])
        word = plain_word(token["word"] or token["double_quoted"] or token["single_quoted"] or "")
        if token["word"] and word in _KEYWORDS:
            return word
        self._words.append(word)
        return f"w{len(self._words) - 1}"

    def _hint(self, text: str, pieces: list[str]) -> str:
        """Returns advice for a text that Python could not parse, by the likeliest mistake in it."""
        if _RANGE_IN_WORDS.search(text):
            return "Write a range as in 2 <= number <= 6."
        opening_brackets = sum(pieces.count(bracket) for bracket in "([{")
        closing_brackets = sum(pieces.count(bracket) for bracket in ")]}")
        if opening_brackets != closing_brackets:
            return "Its brackets do not match."
        if "is" in self._words:
            return "Write == in place of 'is'."
        if re.search(r"w\d+ w\d+", " ".join(pieces)):  # two words in a row
            return "Join the words of one name with _, and conditions with 'and' or 'or'."
        return "Write comparisons such as cost <= 1, joined with 'and' or 'or'."


def _python_sign(sign: str) -> str:
    """Returns a sign as Python spells it, and refuses one that an expression may not have."""
    if sign in _SIGNS:
        return sign
    if sign in _SYNONYMS:
        return _SYNONYMS[sign]
    hint = f" Did you mean {_PROBABLY_MEANT[sign]!r}?" if sign in _PROBABLY_MEANT else ""
    raise BoardsimError(f"An expression cannot have {sign!r} in it.{hint}")
