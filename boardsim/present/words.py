"""Puts figures into words."""

import re

from boardsim.engine.model.parameters import spell
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.results import Block, Text


def percent(rate: float) -> str:
    return f"{rate:.1%}"


def points(change: float) -> str:
    """Returns a change of win rate, in percentage points. A small one keeps the digit that shows its sign."""
    return f"{100 * change:+z.{2 if 0.00005 <= abs(change) < 0.0005 else 1}f}"


def gain_columns(gain: Interval) -> dict[str, float]:
    return {"difference": gain.value, "low": gain.low, "high": gain.high}


def capped_note(capped: int) -> list[Block]:
    return [Text(f"{count(capped, 'game')} hit the turn cap, and counted as the scores stood.")] if capped else []


def summary_of(player: Player) -> str:
    """Says how a player plays, with the values in place of its parameters' names."""
    values = player.values
    return re.sub(r"`(\w+)`", lambda name: spell(values[name[1]]) if name[1] in values else name[1], player.summary)


def score_note(by_score: Interval | None, one: str, other: str) -> list[Text]:
    """Says that the mean score goes against the wins, if it does. `by_score` is above 0 where `one`'s is better."""
    if by_score is None:
        return []
    better, worse = (one, other) if by_score.value > 0 else (other, one)
    text = f"{better} wins less often than {worse}, but scores {abs(by_score.value):.2f} better on average."
    return [Text(f"{text} If the score is what counts, say so with --aim.", "The score points the other way.")]


def if_followed(followers: int, rivals: int) -> str:
    """Says how many of the rivals follow some advice too, as in "if both rivals do it too"."""
    if followers == 1:
        return f"if {'your' if rivals == 1 else 'one'} rival does it too"
    if followers < rivals:
        return "if two rivals do it too"
    return f"if {'both' if rivals == 2 else 'all'} rivals do it too"
