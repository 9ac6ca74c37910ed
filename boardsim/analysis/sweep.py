"""`sweep` measures one strategy across parameters, rule options or player counts."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.sweep_measures import FIRST_SEAT, WIN_RATE, Measure, find_measure, tally_point
from boardsim.engine.model.aim import WIN
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rivals import Rivals
from boardsim.engine.model.rule_options import RulesLike, spell_option
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.english import count
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.confirm import confirm
from boardsim.experiment.criterion import PLAIN
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.setting import GameLike, Lineup, Setting
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.files.forms import plain_word
from boardsim.findings.question import Point
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_POINTS = 1000


def grid_points(grid: Mapping[str, Iterable[object]]) -> list[Point]:
    """Returns every combination of the grid's values."""
    axes = {}
    for name, values in grid.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise BoardsimError(f"{name} needs a list of values, not {values!r}.")
        axes[name] = [_plain(value) for value in itertools.islice(values, MOST_POINTS + 1)]
        if not axes[name]:
            raise BoardsimError(f"{name} has no values.")
    if math.prod(map(len, axes.values())) > MOST_POINTS:
        raise BoardsimError(f"The grid has more than the limit of {MOST_POINTS:,} points.")
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def _plain(value: object) -> object:
    """Turns a NumPy number or array into Python's own, so that JSON can hold it."""
    return value.tolist() if hasattr(value, "tolist") else value


class Winner(NamedTuple):
    """Holds the player at the point that looked best, and how it did on fresh deals."""

    player: Player
    fresh: Totals


class Swept(NamedTuple):
    measure: Measure
    points: list[Point]
    totals: list[Totals]


class Sweep(Result):
    """Holds a figure for each point of the grid. With only parameters swept, `best` is the winner by the aim."""

    def __init__(self, setting: Setting, player: Player, field: Player, swept: Swept, winner: Winner | None) -> None:
        self._setting = setting
        self._player = player
        self._field = field
        self._measure, self._points, self._totals = swept
        self._axes = list(self._points[0])
        self._figures = [self._measure.of(totals, len(self._points)) for totals in self._totals]
        self._changes = [self._measure.change(totals, self._totals[0], len(self._points)) for totals in self._totals]
        self._fresh = winner.fresh if winner else None
        self._has_rivals = any(totals.infos[0].sides > 1 for totals in self._totals)
        self._is_mixed = isinstance(field, Rivals)
        self._against = f" against {field.label}" if self._has_rivals else ""
        self.best = winner.player if winner else None

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for point, figure, change, totals in zip(self._points, self._figures, self._changes, self._totals, strict=True):
            sides = totals.infos[0].sides
            rows.append(
                {
                    **point,
                    self._column: figure.value,
                    "low": figure.low,
                    "high": figure.high,
                    "change": change.value,
                    "change_low": change.low,
                    "change_high": change.high,
                    "fair_share": 1 / sides if sides > 1 and not self._is_mixed else None,
                    "mean_score": totals.sample("score").mean,
                    "games": totals.games,
                    "capped": totals.capped,
                }
            )
        return rows

    @property
    def _column(self) -> str:
        """Names the figure's column after the measure, with a prefix if an axis has the same name."""
        return f"mean_{self._measure.name}" if self._measure.name in self._axes else self._measure.name

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each point."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        best = None
        if self._fresh:
            best = {"strategy": str(self.best), **Wording(self._setting.aim).columns(self._fresh.figure())}
        return self._setting.to_dict() | {
            "strategy": self._player.label,
            "field": self._field.label,
            "measure": self._measure.name,
            "points": self._rows(),
            "best": best,
        }

    def _heading(self) -> str:
        where = self._setting.game.title
        if "players" not in self._axes:
            where += f", {count(self._setting.players, 'player')}"
        return f"{where}, {self._setting.rules}: {self._player.label}{self._against}"

    def blocks(self) -> list[Block]:
        header = [*self._axes, self._measure.heading, "95% interval", "change from the first"]
        changes = ["", *map(self._measure.change_cell, self._changes[1:])]
        rows = [
            [*map(spell_option, point.values()), *self._measure.cells(figure), change]
            for point, figure, change in zip(self._points, self._figures, changes, strict=True)
        ]
        is_a_share = self._measure.name == WIN_RATE and self._has_rivals and not self._is_mixed
        if is_a_share:
            header.append("fair share")
            for row, totals in zip(rows, self._totals, strict=True):
                row.append(percent(1 / totals.infos[0].sides))
        blocks: list[Block] = [
            Text(f"{self._heading()}, {count(self._totals[0].games, 'game')} at each point, seed {self._setting.seed}"),
            Grid(header, rows, words=len(self._axes)),
            Text("The intervals are widened so that they all hold at once. A change is measured on the same deals."),
        ]
        if any(name not in self._player.parameters and plain_word(name) != "players" for name in self._axes):
            caveat = "who was not tuned again for each rule. To a player who adapts, a rule may be worth more or less."
            blocks.append(Text(f"A change holds for {self._player.label}, {caveat}"))
        if is_a_share and all(len(totals.infos[0].labels) == 1 for totals in self._totals):
            hint = "--measure turns, score or first_seat shows what changes"
            blocks.append(Text(f"Everyone plays alike, so each wins a fair share whatever the rules. {hint}."))
        if self._fresh:
            achieves = Wording(self._setting.aim).achieves(self._fresh.figure())
            blocks.append(Text(f"{self.best} looked best. On fresh deals it {achieves}."))
        return blocks + capped_note(sum(totals.capped for totals in self._totals))

    def plot(self) -> "Figure":
        from boardsim.present.plots.grids import sweep_lines

        return sweep_lines(self.frame, self._axes, self._column, self._heading())


def sweep(
    game: GameLike,
    strategy: PlayerLike,
    grid: Mapping[str, Iterable[object]],
    *,
    measure: str | None = None,
    aim: str | None = None,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Sweep:
    """Play `strategy` alone against `field` (by default the game's baseline) or the `rivals`, at each point of `grid`.

    `grid` maps one or two names to their values. A name is a parameter, `players`, or a rule option, which can be
    written `rules.NAME` where a parameter has the same name. `games` is for each point. `measure` replaces the
    win rate: `turns`, `first_seat` (its wins over a fair share), or the strategy's `score` or one of the game's own.
    An `aim`, such as "fewest turns", names a measure and also which point is best.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals).aiming(aim, may_have_none=True)
    if not isinstance(grid, Mapping) or not 1 <= len(grid) <= 2:
        raise BoardsimError("A sweep takes one or two axes, each a name and its values.")
    player = setting.player(strategy)
    may_be_alone_here = "players" in grid and not setting.rivals
    opponents = setting.player(field or setting.game.baseline) if may_be_alone_here else setting.field(field)
    budget = setting.budget(games, player, opponents)
    measured = find_measure(setting.game, measure, setting.aim)
    points = grid_points(grid)
    matches = [_match_at(point, setting, measured, player, opponents) for point in points]
    experiment = Experiment(setting, "sweep")
    is_the_aim = measured == find_measure(setting.game, None, setting.aim)
    picks_a_winner = is_the_aim and len(matches) > 1 and all(name in player.parameters for name in grid)
    to_play = [*matches, matches[0]] if picks_a_winner else matches
    tell_time([(match, budget) for match in to_play], setting.jobs)
    tasks = [Task([match], range(match.deals_for(budget)), tally_point, (measured.name,)) for match in matches]
    played = experiment.play(tasks, "Sweeping")
    winner = None
    if picks_a_winner:
        best = matches[PLAIN.best(played)]
        winner = Winner(best.lineup[0], *confirm(experiment, ([best], setting.deals(budget))))
    return Sweep(setting, player, opponents, Swept(measured, points, played), winner)


def _match_at(point: Point, setting: Setting, measure: Measure, player: Player, field: Player) -> Match:
    """Returns the match to play at one point, with its parameters, player count and rule options applied."""
    parameters = player.parameters
    options = setting.rules.options
    values = {}
    rules = {}
    players = None
    for name, value in point.items():
        option = plain_word(name).removeprefix("rules.").removeprefix("rule.")
        if name in parameters:
            values[name] = value
        elif option == "players":
            players = value
        elif option in options:
            rules[option] = value
        else:
            raise unknown("parameter or option", name, [*parameters, "players", *options])
    setting = setting.but(players, rules)
    if measure.name == WIN_RATE:
        replace(setting, aim=WIN).check_has_an_aim()
    if measure.name == FIRST_SEAT:
        setting = replace(setting, aim=WIN)  # as that edge is in wins
        setting.check_has_rivals("The first seat's edge")
    return setting.match(player.bind(values), field)
