"""An aim says what counts as better: the win, or the most or fewest of a measure."""

from collections.abc import Iterable
from typing import NamedTuple

from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import plain_word

_FEWEST = ("fewest", "fewer", "least", "less", "lowest", "lower", "low", "min", "minimum")
_MOST = ("most", "more", "highest", "higher", "high", "max", "maximum")
_WINS = ("win", "wins", "win_rate")


class Aim(NamedTuple):
    measure: str = "win"
    fewest: bool = False
    unit: float = 1.0
    """The amount of the measure that stands for a whole win, wherever a gain is called too small or too unsure."""

    @property
    def is_win(self) -> bool:
        return self.measure == WIN.measure

    @property
    def sign(self) -> int:
        return -1 if self.fewest else 1

    def __str__(self) -> str:
        if self.measure == "score":
            return f"{'lowest' if self.fewest else 'highest'} score"
        return "win" if self.is_win else f"{'fewest' if self.fewest else 'most'} {self.measure}"


WIN = Aim()


def read_aim(text: object, own_measures: Iterable[str]) -> Aim:
    """Reads words such as "fewest turns". `own_measures` are the game's."""
    if not isinstance(text, str):
        raise BoardsimError(f"An aim is a few words, such as 'fewest turns', not {text!r}.")
    words = plain_word(text)
    way, _, name = words.partition("_")
    known = {"points": "score"} | {plain_word(measure): measure for measure in ("turns", "score", *own_measures)}
    if words in _WINS or (way in _MOST and name in _WINS and name not in known):
        return WIN
    if words in known:
        raise BoardsimError(f"Say which way is better: 'most {known[words]}' or 'fewest {known[words]}'.")
    if way not in (*_FEWEST, *_MOST):
        raise BoardsimError(f"An aim is 'most' or 'fewest' and a measure, such as 'fewest turns', not {text!r}.")
    if name not in known:
        raise unknown("measure", name, dict.fromkeys(known.values()))
    return Aim(known[name], way in _FEWEST)
