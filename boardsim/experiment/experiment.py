"""An experiment plays all the games behind one result."""

from collections import Counter
from collections.abc import Sequence

from boardsim.experiment.batches import total
from boardsim.experiment.deals import stream
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals


class Experiment:
    """Hands out deals that it has not used yet, plays tasks, and counts their games. `name` names its streams."""

    def __init__(self, setting: Setting, name: str) -> None:
        self.setting = setting
        self._name = name
        self._used = Counter[str]()
        self.games = self.capped = 0

    def deals(self, purpose: str, count: int) -> range:
        """Returns the next `count` deals of a purpose's stream."""
        self._used[purpose] += count
        return stream(self._name, purpose)[self._used[purpose] - count : self._used[purpose]]

    def play(self, tasks: Sequence[Task], title: str = "Playing") -> list[Totals]:
        played = total(tasks, self.setting.jobs, title)
        self.games += sum(totals.games for totals in played)
        self.capped += sum(totals.capped for totals in played)
        return played
