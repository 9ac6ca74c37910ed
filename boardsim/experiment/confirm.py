"""Measures what was picked on fresh deals. Every figure that is shown of a pick comes from here."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals


class Contest(NamedTuple):
    """Describes a comparison: `a`, and then `b`, takes one team's seats against `field`."""

    setting: Setting
    a: Player
    b: Player
    field: Player

    @property
    def are_same(self) -> bool:
        return self.a.dependencies.digest == self.b.dependencies.digest

    def lineups(self) -> list[Match]:
        """Returns the line-ups to play. If `b` is the field and so wins a fair share, it needs no games."""
        with_a, with_b = self.setting.match(self.a, self.field), self.setting.match(self.b, self.field)
        return [with_a] if len(with_b.entrants) == 1 and self.setting.fair_share else [with_a, with_b]


def confirm(
    experiment: Experiment, *trials: tuple[Sequence[Match], int], measures: Sequence[str] | None = None
) -> list[Totals]:
    """Plays each trial, which is some line-ups and a number of deals. `measures` are as for `tally_games`.

    The trials of one call share their deals, and no other games of the experiment have them.
    """
    fresh = experiment.deals("confirmation", max((count for _, count in trials), default=0))
    tasks = [Task(lineups, fresh[:count], arguments=(measures,)) for lineups, count in trials]
    return experiment.play(tasks, "Confirming")
