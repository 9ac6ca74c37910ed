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
from boardsim.engine.play.match import Match, told_apart
from boardsim.english import capital, count
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import play
from boardsim.experiment.confirm import Contest
from boardsim.experiment.frames import Columns, RunInfo, frame_of, joined
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.memory_check import check_memory
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import INTERPRETED_RUN, GameLike, Lineup, Setting
from boardsim.experiment.statistics.intervals import MARGIN, Interval, looks, running_interval, verdict
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals, plus
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Interrupted, Result, Text
from boardsim.present.verdicts import say
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, gain_columns, score_note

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
        self.game = setting.game.name
        self.rules = setting.rules.options
        self.players = setting.players
        self.seed = setting.seed
        self.difference, self.low, self.high = gain
        self.margin = margin
        self._against = f" against {self.field}" if setting.teams > 1 else ""
        self.verdict = verdict(gain, margin)
        self.games = totals.deals * setting.teams
        self.capped = totals.capped
        self.a_win_rate, self.b_win_rate = self._means("win")
        self.a_mean, self.b_mean = self._means(setting.aim.measure)
        """Each strategy's mean of the measure that the aim names."""

    def _means(self, measure: str) -> list[float]:
        """Returns the means of `a` and `b`."""
        means = [self._totals.sample(measure, side).mean for side in range(len(self._totals.infos))]
        if len(means) == 1:  # `b` is the field, so it wins a fair share and needed no games
            means.append(1 / self._setting.teams)
        return means

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """Has the rows of the games played. `side` says whether a game tried `a` or `b`."""
        import pandas as pd

        sides = zip("ab", self._totals.infos, zip(*self._rows, strict=True), strict=False)
        frames = [frame_of(info.labels, joined(rows)).assign(side=side) for side, info, rows in sides]
        return pd.concat(frames, ignore_index=True)

    def to_dict(self) -> dict[str, Any]:
        names = "a b field games capped a_win_rate b_win_rate difference low high margin verdict"
        if not self._setting.aim.is_win:
            names += " a_mean b_mean"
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
            *score_note(self._totals.score_against_the_win(), self.a, self.b),
            *capped_note(self.capped),
        ]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import gains

        frame = pd.DataFrame([{"label": f"{self.a} over {self.b}", **gain_columns(self._gain)}])
        title = f"{self._setting},{self._against}" if self._against else str(self._setting)
        return gains(frame, self.margin, title, Wording(self._setting.aim))


def compare(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    players: int | None = None,
    games: int | None = None,
    margin: float | None = None,
    aim: str | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Comparison:
    """Put `a`, then `b`, in one seat, or one team's seats, against `field` (by default `b`) or the `rivals`.

    `games` counts games for each. Without it, play goes on until the interval's half-width is at most `margin`, by
    default half a point of win rate. An `aim`, such as "fewest turns", says what is better in place of the win.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals).aiming(aim)
    return run_comparison(setting, [a, b, setting.field(field, b)], games, margin, keep_rows=True)


def run_comparison(
    setting: Setting, lineup: Sequence[PlayerLike], games: int | None, asked: float | None, *, keep_rows: bool
) -> Comparison:
    """Compares the first two strategies of `lineup`. The third is the field, and `asked` is the margin."""
    margin = MARGIN * setting.aim.unit if asked is None else _checked_margin(asked, setting.aim)
    players = [setting.player(strategy) for strategy in lineup]
    lineups = Contest(setting, *players).lineups()
    games = _fixed_games(setting, players, games)
    stops = _stops(setting, games)
    if keep_rows and games is not None:
        _check_frame_fits(lineups, games)
    totals: Totals | None = None
    rows: list[Sequence[Columns]] = []

    def gain(totals: Totals) -> Interval:
        if games is not None:
            return totals.gain()
        return running_interval(totals.difference(), totals.limits_of_a_gain, margin, setting.aim.unit)

    def result(totals: Totals) -> Comparison:
        return Comparison(setting, _labels(players), totals, gain(totals), margin, rows)

    def share_done(totals: Totals) -> float:
        """Estimates the progress. Without `games`, play ends as soon as the interval is narrow enough."""
        played = totals.deals / stops[-1]
        if games is not None:
            return played
        return max(played, (margin / gain(totals).half_width) ** 2)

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
                        done = max(shown, share_done(totals))
                        advance(done - shown)
                        shown = done
                if totals is not None and gain(totals).half_width <= margin:
                    break
    except KeyboardInterrupt:
        so_far = None if totals is None else result(totals)
        raise Interrupted(so_far, "Stopped. For a result sooner, pass fewer games or a wider margin.") from None
    assert totals is not None  # there is always a deal to play
    return result(totals)


def _fixed_games(setting: Setting, players: list[Player], asked: int | None) -> int | None:
    """Returns the games to play, or None to play until the interval is narrow enough.

    Interpreted strategies are too slow for that, so they always get a fixed number.
    """
    if asked is None and setting.is_interpreted(*players):
        return INTERPRETED_RUN
    return asked


def _stops(setting: Setting, games: int | None) -> list[int]:
    """Returns the numbers of deals after which to check whether the interval is narrow enough."""
    if games is not None:
        return [setting.deals(games)]
    return list(looks(setting.deals(MOST_GAMES_UNASKED)))


def _check_frame_fits(lineups: Sequence[Match], games: int) -> None:
    all_games = games * len(lineups)
    # The rows are in memory three times: in the batches, in each side's frame, and in the joined frame.
    needed = 3 * RunInfo.of(lineups[0]).frame_bytes(all_games)
    advice = "The compare command keeps no frame; nor does simulate with save=."
    check_memory(needed, f"The frame of {all_games:,} games", advice)


def _labels(players: list[Player]) -> list[str]:
    order, labels = told_apart(players)
    return [labels[entrant] for entrant in order]


def _checked_margin(margin: object, aim: Aim) -> float:
    limit = 1 if aim.is_win else math.inf
    if isinstance(margin, numbers.Real) and 1e-6 <= float(margin) < limit:
        return float(margin)
    if aim.is_win:
        raise BoardsimError(f"margin is a fraction above 0 and below 1 (0.005 is half a point), not {margin!r}.")
    raise BoardsimError(f"margin is a number of {Wording(aim).noun} above 0, not {margin!r}.")
