"""Holds all the words for each verdict, side by side, so that two commands cannot disagree about one figure."""

from typing import NamedTuple


class _Words(NamedTuple):
    better: str
    worse: str
    equivalent: str
    undecided: str


_WORDS = {
    "tuning": _Words("Tuning helped:", "Tuning found no gain:", "Tuning found no gain:", "Tuning found no gain:"),
    "gap": _Words(
        "{a} beats {b}.",
        "{b} beats {a}: swap them to see why.",
        "{a} does not clearly beat {b}.",
        "{a} does not clearly beat {b}.",
    ),
    "comparison": _Words(
        "{a} is better than {b}.",
        "{a} is worse than {b}.",
        "{a} and {b} are equivalent, to within {margin}.",
        "Undecided: these games do not separate {a} and {b}.",
    ),
    "two habits": _Words(
        "{a} is better than {b}",
        "{a} is worse than {b}{at_best}",
        "there is no difference that matters between {a} and {b}",
        "these games show no difference between {a} and {b}, but cannot rule one out",
    ),
    "plan's lead": _Words("{part} pays.", "The plan does not pay.", "The plan does not pay.", "Cannot tell yet."),
    "first seat": _Words(
        "Going first is an advantage.",
        "Going first is a disadvantage.",
        "Going first makes no difference that matters.",
        "These games show no effect of going first, but cannot rule one out.",
    ),
}


def say(form: str, verdict: str, **blanks: str) -> str:
    """Returns a verdict in one of the forms above, with its blanks filled in."""
    return str(getattr(_WORDS[form], verdict)).format(**blanks)
