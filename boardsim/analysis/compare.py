"""`compare` puts two strategies in the same seat, against the same field, on the same deals."""

import math
import numbers
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import told_apart
from boardsim.english import capital, count
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import play
from boardsim.experiment.confirm import Contest
from boardsim.experiment.frames import Columns, RunInfo, frame_of, joined
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.memory_check import check_memory
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import INTERPRETED_RUN, GameLike, Setting
from boardsim.experiment.statistics.intervals import MARGIN, Interval, looks, running_interval, verdict
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals, plus
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Interrupted, Result, Text
from boardsim.present.verdicts import say
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, gain_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_GAMES_UNASKED = 4_000_000


class Comparison(Result):
    """Holds how much better `a` does than `b`: `difference`, from `low` to `high`, and the `verdict` in a word."""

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
        self.game, self.rules, self.players, self.seed, *_ = setting.to_dict().values()
        self.difference, self.low, self.high = gain
        self.margin = margin
        self._against = f" against {self.field}" if setting.teams > 1 else ""
        self.verdict = verdict(gain, margin)
        self.games, self.capped = totals.deals * setting.teams, totals.capped
        self.a_win_rate, self.b_win_rate = self._means("win")
        self.a_mean, self.b_mean = self._means(setting.aim.measure)
        """Of the aim's measure."""

    def _means(self, measure: str) -> list[float]:
        played = [self._totals.sample(measure, side).mean for side in range(len(self._totals.infos))]
        return [*played, 1 / self._setting.teams][:2]

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """The rows of the games played. `side` says whether a game tried `a` or `b`."""
        import pandas as pd

        sides = zip("ab", self._totals.infos, zip(*self._rows, strict=True), strict=False)
        frames = [frame_of(info.labels, joined(rows)).assign(side=side) for side, info, rows in sides]
        return pd.concat(frames, ignore_index=True)

    def to_dict(self) -> dict[str, Any]:
        names = "a b field games capped a_win_rate b_win_rate difference low high margin verdict"
        names += "" if self._setting.aim.is_win else " a_mean b_mean"
        return self._setting.to_dict() | {name: getattr(self, name) for name in names.split()}

    def blocks(self) -> list[Block]:
        words = Wording(self._setting.aim)
        margin = f"{words.scale * self.margin:g} {'points' if words.aim.is_win else words.noun}"
        rows = [[self.a, words.figure(self.a_mean)], [self.b, words.figure(self.b_mean)]]
        return [
            Text(f"{self._setting}: {count(self.games, 'game')} each{self._against}, seed {self.seed}"),
            Grid(["strategy", words.heading], rows),
            Text(
                f"{capital(words.sized(self._gain))}.",
                say("comparison", self.verdict, a=self.a, b=self.b, margin=margin),
            ),
            *capped_note(self.capped),
        ]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import gains

        frame = pd.DataFrame([{"label": f"{self.a} over {self.b}", **gain_columns(self._gain)}])
        return gains(
            frame, self.margin, f"{self._setting}{self._against and ','}{self._against}", Wording(self._setting.aim)
        )


def compare(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    players: int | None = None,
    games: int | None = None,
    margin: float | None = None,
    aim: str | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Comparison:
    """Put `a`, then `b`, in one seat, or one team's seats, against `field` (by default `b`).

    `games` counts games for each. Without it, play goes on until the interval's half-width is at most `margin`, by
    default half a point of win rate. An `aim`, such as "fewest turns", says what is better in place of the win.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code).aiming(aim)
    return run_comparison(setting, [a, b, setting.field(field, b)], games, margin, keep_rows=True)


def run_comparison(
    setting: Setting, lineup: Sequence[PlayerLike], games: int | None, asked: float | None, *, keep_rows: bool
) -> Comparison:
    """Compares the first two strategies of `lineup`. The third is the field, and `asked` is the margin."""
    margin = MARGIN * setting.aim.unit if asked is None else _checked_margin(asked, setting.aim)
    players = [setting.player(each) for each in lineup]
    lineups = Contest(setting, *players).lineups()
    if games is None and setting.is_interpreted(*players):
        games = INTERPRETED_RUN
    stops = [setting.deals(games)] if games is not None else list(looks(setting.deals(MOST_GAMES_UNASKED)))
    if keep_rows and games is not None:
        needed = 3 * RunInfo.of(lineups[0]).frame_bytes(games * len(lineups))  # the batches, each side, and both
        advice = "The compare command keeps no frame; nor does simulate with save=."
        check_memory(needed, f"The frame of {games * len(lineups):,} games", advice)
    totals: Totals | None = None
    rows: list[Sequence[Columns]] = []

    def gain(totals: Totals) -> Interval:
        if games is not None:
            return totals.gain()
        return running_interval(totals.difference(), totals.limits_of_a_gain, margin, setting.aim.unit)

    def result(totals: Totals) -> Comparison:
        return Comparison(setting, _labels(players), totals, gain(totals), margin, rows)

    try:
        tell_time([(match, stops[-1] * match.rotations) for match in lineups], setting.jobs)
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


def _checked_margin(margin: object, aim: Aim) -> float:
    if isinstance(margin, numbers.Real) and 1e-6 <= float(margin) < (1 if aim.is_win else math.inf):
        return float(margin)
    if aim.is_win:
        raise BoardsimError(f"margin is a fraction above 0 and below 1 (0.005 is half a point), not {margin!r}.")
    raise BoardsimError(f"margin is a number of {Wording(aim).noun} above 0, not {margin!r}.")
