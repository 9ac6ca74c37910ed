"""Puts figures into words."""

import re
from collections.abc import Sequence

from boardsim.engine.model.parameters import spell
from boardsim.engine.model.strategy import Player
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.results import Block, Text


def percent(rate: float) -> str:
    return f"{rate:.1%}"


def percent_range(rate: Interval) -> str:
    return f"{rate.low:.1%} to {rate.high:.1%}"


def points(change: float) -> str:
    """Returns a change of win rate, in percentage points. A small one keeps the digit that shows its sign."""
    return f"{100 * change:+z.{2 if 0.00005 <= abs(change) < 0.0005 else 1}f}"


def rate_columns(rate: Interval) -> dict[str, float]:
    return {"win_rate": rate.value, "low": rate.low, "high": rate.high}


def gain_columns(gain: Interval) -> dict[str, float]:
    return {"difference": gain.value, "low": gain.low, "high": gain.high}


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def capped_note(capped: int) -> list[Block]:
    return [Text(f"{count(capped, 'game')} hit the turn cap, and counted as the scores stood.")] if capped else []


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def summary_of(player: Player) -> str:
    """Says how a player plays, with the values in place of its parameters' names."""
    values = player.values
    return re.sub(r"`(\w+)`", lambda name: spell(values[name[1]]) if name[1] in values else name[1], player.summary)
