"""`compare` puts two strategies in the same seat, against the same field, on the same deals."""

import numbers
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import told_apart
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import play
from boardsim.experiment.confirm import Contest
from boardsim.experiment.frames import Columns, RunInfo, frame_of, joined
from boardsim.experiment.memory_check import check_memory
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import GameLike, Setting
from boardsim.experiment.statistics.intervals import DIFFERENCE, MARGIN, Interval, looks, running_interval, verdict
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals, plus
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Interrupted, Result, Text
from boardsim.present.verdicts import say
from boardsim.present.words import capped_note, count, gain_columns, percent, sized

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_GAMES_UNASKED = 4_000_000


class Comparison(Result):
    """Holds how much more often `a` wins than `b`: `difference`, from `low` to `high`, and the `verdict` in a word."""

    def __init__(
        self,
        setting: Setting,
        labels: list[str],
        totals: Totals,
        gain: Interval,
        margin: float,
        rows: list[Sequence[Columns]],
    ) -> None:
        self._setting = setting
        self._totals = totals
        self._gain = gain
        self._rows = rows
        self.a, self.b, self.field = labels
        self.game, self.rules, self.players, self.seed = setting.to_dict().values()
        self.difference, self.low, self.high = gain
        self.margin = margin
        self.verdict = verdict(gain, margin)
        self.games, self.capped = totals.deals * setting.players, totals.capped
        self.a_win_rate = totals.sample("win").mean
        self.b_win_rate = totals.sample("win", 1).mean if len(totals.infos) > 1 else 1 / setting.players

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """The rows of the games played. `side` says whether a game tried `a` or `b`."""
        import pandas as pd

        sides = zip("ab", self._totals.infos, zip(*self._rows, strict=True), strict=False)
        frames = [frame_of(info.labels, joined(rows)).assign(side=side) for side, info, rows in sides]
        return pd.concat(frames, ignore_index=True)

    def to_dict(self) -> dict[str, Any]:
        names = "a b field games capped a_win_rate b_win_rate difference low high margin verdict"
        return self._setting.to_dict() | {name: getattr(self, name) for name in names.split()}

    def blocks(self) -> list[Block]:
        sentence = say("comparison", self.verdict, a=self.a, b=self.b, margin=f"{100 * self.margin:g} points")
        return [
            Text(f"{self._setting}: {count(self.games, 'game')} each against {self.field}, seed {self.seed}"),
            Grid(["strategy", "win rate"], [[self.a, percent(self.a_win_rate)], [self.b, percent(self.b_win_rate)]]),
            Text(f"{sized(self._gain)}.", sentence),
            *capped_note(self.capped),
        ]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import gains

        frame = pd.DataFrame([{"label": f"{self.a} over {self.b}", **gain_columns(self._gain)}])
        return gains(frame, self.margin, f"{self._setting}, against {self.field}")


def compare(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    players: int | None = None,
    games: int | None = None,
    margin: float = MARGIN,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Comparison:
    """Put `a`, then `b`, in one seat against `field` (by default `b`).

    `games` counts games for each. Without it, play goes on until the interval's half-width is at most `margin`.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code)
    return run_comparison(setting, [a, b, field or b], games, margin, keep_rows=True)


def run_comparison(
    setting: Setting, lineup: Sequence[PlayerLike], games: int | None, margin: float, *, keep_rows: bool
) -> Comparison:
    """Compares the first two strategies of `lineup`. The third is the field."""
    _check_margin(margin)
    players = [setting.player(each) for each in lineup]
    lineups = Contest(setting, *players).lineups()
    stops = [setting.deals(games)] if games is not None else list(looks(setting.deals(MOST_GAMES_UNASKED)))
    if keep_rows and games is not None:
        needed = 3 * RunInfo.of(lineups[0]).frame_bytes(games * len(lineups))  # the batches, each side, and both
        advice = "The compare command keeps no frame; nor does simulate with save=."
        check_memory(needed, f"The frame of {games * len(lineups):,} games", advice)
    totals: Totals | None = None
    rows: list[Sequence[Columns]] = []

    def gain(totals: Totals) -> Interval:
        return running_interval(totals.gain(), DIFFERENCE, margin) if games is None else totals.win_gain()

    def result(totals: Totals) -> Comparison:
        return Comparison(setting, _labels(players), totals, gain(totals), margin, rows)

    try:
        with progress("Comparing", 1.0) as advance:
            shown = 0.0
            for start, stop in zip([0, *stops], stops, strict=False):
                with closing(play([Task(lineups, range(start, stop), keeps_rows=keep_rows)], setting.jobs)) as batches:
                    for batch in batches:
                        totals = plus(totals, batch.totals)
                        if keep_rows:
                            rows.append(batch.rows)
                        precision = (margin / gain(totals).half_width) ** 2 if games is None else 0.0
                        done = max(shown, totals.deals / stops[-1], precision)
                        advance(done - shown)
                        shown = done
                if totals is not None and gain(totals).half_width <= margin:
                    break
    except KeyboardInterrupt:
        so_far = None if totals is None else result(totals)
        raise Interrupted(so_far, "Stopped. For a result sooner, pass fewer games or a wider margin.") from None
    assert totals is not None  # there is always a deal to play
    return result(totals)


def _labels(players: list[Player]) -> list[str]:
    order, labels = told_apart(players)
    return [labels[entrant] for entrant in order]


def _check_margin(margin: object) -> None:
    if not isinstance(margin, numbers.Real) or not 1e-6 <= float(margin) < 1:
        raise BoardsimError(f"margin is a fraction above 0 and below 1 (0.005 is half a point), not {margin!r}.")
