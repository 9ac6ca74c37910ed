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
