"""Holds what a strategy card wins."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.habits.playbook import Playbook


class Against(NamedTuple):
    """Holds the figures of a card and of its yardstick against one field."""

    field: Player
    card: Interval
    yardstick: Interval


class CardFindings(NamedTuple):
    setting: Setting
    playbook: Playbook
    yardstick: Player
    """The playbook's base, or for a whole card the game's baseline."""
    at_home: Against
    among_strong: Against | None
    adapted: dict[int, Interval]
    """What the card gains over its yardstick, by the number of rivals who follow it too."""
    worths: Sequence[Interval]
    """What the card loses without each of its lines, if that is known."""
