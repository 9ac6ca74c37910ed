"""`tune` runs CMA-ES over a strategy's parameters."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.tuning_space import Bounds, Space
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.confirm import confirm
from boardsim.experiment.criterion import PLAIN
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.progress import progress
from boardsim.experiment.race import Heat
from boardsim.experiment.setting import GameLike, Lineup, Setting, as_list
from boardsim.experiment.statistics.intervals import MARGIN, RATE, interval, verdict
from boardsim.experiment.totals import Totals
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Result, Text, Verbatim
from boardsim.present.verdicts import say
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, score_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


FIRST_STEP = 0.3  # the optimizer's first step size, in the units of `Space`
CONFIRMING = 15  # the best values are confirmed in this many times a candidate's games
UNBOUNDED = 1e6  # stands in for an infinite bound
TUNED, UNTUNED = 0, 1  # the order of the two line-ups for each field, in the confirming games


class Tuning(Result):
    """Holds the `best` values. Their `win_rate`, and `difference` from the starting ones, are from fresh deals.

    Under another aim, `mean` takes the place of `win_rate`.
    """

    def __init__(
        self, setting: Setting, start: Player, best: Player, fields: list[Player], fresh: Totals, path: list[Player]
    ) -> None:
        self._setting = setting
        self._start = start
        self._path = path
        self._fields = fields
        aim = setting.aim
        self._words = Wording(aim)
        self.best = best
        self.games = fresh.games // 2
        self.capped = fresh.capped
        tuned, untuned = (
            np.mean([fresh.weights(aim.measure, 2 * n + side) for n in range(len(fields))], axis=0)
            for side in (TUNED, UNTUNED)
        )
        limits = RATE if aim.is_win else None
        self._rates = [interval(fresh.moments.sample(weights), limits) for weights in (tuned, untuned)]
        for side in (TUNED, UNTUNED):
            plays_only_itself = all(len(info.labels) == 1 for info in fresh.infos[side::2])
            if setting.fair_share and plays_only_itself:
                self._rates[side] = fresh.win_rate(side)
        self._gain = interval(fresh.moments.sample(aim.sign * (tuned - untuned)), fresh.limits_of_a_gain)
        self.mean, self.low, self.high = self._rates[TUNED]
        self.win_rate = self.mean if aim.is_win else None
        self.difference = self._gain.value
        self._by_score = fresh.score_against_the_win() if len(fields) == 1 else None
        self.verdict = verdict(self._gain, MARGIN * aim.unit)

    @property
    def frame(self) -> "pd.DataFrame":
        """Has the values after each generation. Their win rates are left out, since selection inflates them."""
        import pandas as pd

        return pd.DataFrame([{"generation": number, **player.bound} for number, player in enumerate(self._path)])

    def to_dict(self) -> dict[str, Any]:
        names = ["games", "capped", self._words.column, "low", "high", "difference", "verdict"]
        facts = {
            "strategy": str(self._start),
            "fields": [field.label for field in self._fields],
            "best": str(self.best),
        }
        gain = {"difference_low": self._gain.low, "difference_high": self._gain.high}
        return self._setting.to_dict() | facts | {name: getattr(self, name) for name in names} | gain

    def blocks(self) -> list[Block]:
        words = self._words
        rows = [
            [name, words.figure(rate.value), words.range(rate)]
            for name, rate in zip(("tuned", "as it was"), self._rates, strict=True)
        ]
        blocks: list[Block] = [
            Text(f"{self._setting}: {count(self.games, 'fresh game')} each{self._setting.against(*self._fields)}"),
            Grid([self._start.label, words.heading, "95% interval"], rows),
            Text(f"{words.sized(self._gain)}.", say("tuning", self.verdict)),
        ]
        if self.verdict != "better":
            blocks.append(Text("Keep the values as they were, or try more games."))
        blocks += score_note(self._by_score, self.best.label, self._start.label)
        return [*blocks, *capped_note(self.capped), Verbatim(str(self.best))]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import figures

        rows = [(name, *rate) for name, rate in zip(("tuned", "as it was"), self._rates, strict=True)]
        frame = pd.DataFrame(rows, columns=["strategy", self._words.column, "low", "high"])
        fair = None if self._setting.rivals else self._setting.fair_share
        return figures(frame, fair, f"{self._start.label} on fresh deals", words=self._words)


def tune(
    game: GameLike,
    strategy: PlayerLike,
    *,
    parameters: Bounds | Iterable[str] | None = None,
    field: Lineup | None = None,
    rivals: Lineup | None = None,
    aim: str | None = None,
    generations: int = 25,
    population: int | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Tuning:
    """Find the values that win most against `field`: one strategy, or several that count equally; or the `rivals`.

    `parameters` names those to tune, or maps each to narrower bounds. `games` is for each candidate and field. The
    candidates of a generation share their deals, and each generation has new ones. An `aim`, such as "fewest turns",
    says what is better in place of the win.
    """
    from cmaes import CMA

    setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals).aiming(aim)
    start = setting.player(strategy)
    fields = [setting.field(opponents) for opponents in as_list(field)] if field else [setting.field(None)]
    space = Space(start, parameters)
    slowest_field = max(fields, key=lambda opponents: opponents.cost)
    deals = setting.deals(setting.budget(games, start, slowest_field, share=0.1))
    size = None if population is None else whole_number("population", population, 4, 1000)
    lowest = (space.low - space.start) / space.unit
    highest = (space.high - space.start) / space.unit
    limits = np.array([lowest, highest]).T.clip(-UNBOUNDED, UNBOUNDED)
    # The optimizer needs at least two dimensions, so every point ends in a spare one, which is ignored.
    with_spare = np.vstack([limits, [-UNBOUNDED, UNBOUNDED]])
    optimizer = CMA(np.zeros(len(with_spare)), FIRST_STEP, with_spare, seed=seed % 2**32, population_size=size)
    experiment = Experiment(setting, "tune")
    path = [space.player_at(np.zeros(len(limits)))]
    generations = whole_number("generations", generations, 1, 100_000)
    all_deals = deals * (generations * optimizer.population_size + 2 * CONFIRMING)
    tables = [setting.match(start, opponents) for opponents in fields]
    tell_time([(match, all_deals * setting.teams) for match in tables], setting.jobs)
    with progress("Tuning", generations) as advance:
        for _ in range(generations):
            asked = [optimizer.ask() for _ in range(optimizer.population_size)]
            lineups = [setting.match(space.player_at(point[:-1]), opponents) for point in asked for opponents in fields]
            rates = Heat(experiment, lineups, deals, PLAIN).merits.reshape(len(asked), -1).mean(axis=1)
            optimizer.tell(list(zip(asked, -rates, strict=True)))
            path.append(space.player_at(optimizer.mean[:-1]))
            advance(1)
    lineups = [setting.match(player, opponents) for opponents in fields for player in (path[-1], start)]
    (fresh,) = confirm(experiment, (lineups, CONFIRMING * deals))
    return Tuning(setting, start, path[-1], fields, fresh, path)
