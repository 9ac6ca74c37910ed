"""`learn` has a network teach itself any game."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import pydantic

from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import GameLike, Lineup, Setting, as_list, check_games
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.totals import Totals
from boardsim.files.forms import Form, read_form
from boardsim.files.outputs import claiming, keeping
from boardsim.learning.calibration import calibrate
from boardsim.learning.checkpoint import Checkpoint
from boardsim.learning.pruner_fitting import fitted_pruner
from boardsim.learning.training_run import TrainingRun, TrainingSetting, TrainingState
from boardsim.players.learned import Learned
from boardsim.players.strategy_strings import PlayerLike
from boardsim.players.weight_files import Weights, write_weights
from boardsim.present.results import Block, Grid, Interrupted, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

SELF = "self"
FEWEST_GAMES = 100  # to learn from
FEWEST_CONFIRMING = 1000  # games that measure the finished network
MOST_CONFIRMING = 100_000
FOR_A_FIRST_PRUNER = 0.5  # of the effort for the last one. It only makes the games of training quicker.


class TrainingTableForm(Form):
    players: int | None = None
    field: Any = None
    rules: Any = None
    share: Annotated[float, pydantic.Field(gt=0, lt=1e9)] = 1.0


class Training(Result):
    """Holds what `learn` found. `best` is the strategy, and `win_rate`, `low` and `high` are from fresh deals.

    Under another aim, `mean` takes the place of `win_rate`. `is_below_teacher` says that it is clearly the worse.
    """

    def __init__(
        self, setting: Setting, lineup: list[Player], curve: list[list[float]], totals: Totals, beside_teacher: Totals
    ) -> None:
        """`lineup` is the network, the field and the teacher. `beside_teacher` has the first's and the last's games."""
        self._setting = setting
        self._curve = curve
        self._totals = totals
        self._words = Wording(setting.aim)
        self._columns = "games", self._words.column, "low", "high"
        self.best, self._field, self._teacher = lineup
        self._over_teacher = beside_teacher.gain()
        self.is_below_teacher = self._over_teacher.sign < 0
        self.mean, self.low, self.high = totals.figure()
        self.win_rate = self.mean if setting.aim.is_win else None
        self.games = int(curve[-1][0])

    @property
    def frame(self) -> "pd.DataFrame":
        """Has the learning curve: the figure at the first table, after so many games of training."""
        import pandas as pd

        return pd.DataFrame(self._curve, columns=self._columns).astype({"games": int})

    def to_dict(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in (*self._columns, "is_below_teacher")}
        curve = [dict(zip(self._columns, (int(games), *rate), strict=True)) for games, *rate in self._curve]
        return self._setting.to_dict() | {"best": str(self.best), "field": self._field.label, **facts, "curve": curve}

    def blocks(self) -> list[Block]:
        totals = self._totals
        setting = self._setting
        words = self._words
        rows = []
        every_fourth = reversed(self._curve[::-4])  # counted from the end, so that the last is shown
        for games, value, low, high in every_fourth:
            rows.append([f"{int(games):,}", words.figure(value), words.range(Interval(value, low, high))])
        fresh = f"{'of' if setting.aim.is_win else 'in'} {count(totals.games // len(totals.infos), 'fresh game')}"
        if fair := setting.fair_share:
            usual = f"a fair share is {percent(fair)}"
        else:
            usual = f"{self._field.label} {words.achieves(totals.figure(1))}"
        told = f"{words.achieves(totals.figure())} {fresh}{setting.against(self._field)}, where {usual}"
        return [
            Text(f"{setting}: learned from {count(self.games, 'game')}"),
            Grid(["after games", words.heading + setting.against(self._field), "95% interval"], rows, words=0),
            Text("Each row is from a short trial. Rows whose intervals overlap may differ by luck alone."),
            Text(f"{told}: {words.sized(totals.gain())}.", str(self.best)),
            *self._teacher_note(),
            *capped_note(totals.capped),
        ]

    def _teacher_note(self) -> list[Text]:
        if not self.is_below_teacher:
            return []
        behind = f"In that one's place it {self._words.gives(self._over_teacher)}. More games to learn from may help."
        return [Text(behind, f"It plays worse than its teacher, {self._teacher.label}.")]

    def plot(self) -> "Figure":
        from boardsim.present.plots.learning_curve import learning_curve

        title = f"Learning {self._setting}{self._setting.against(self._field)}"
        return learning_curve(self.frame, self._setting.fair_share, title, self._words)


def learn(
    game: GameLike,
    *,
    field: Lineup | None = None,
    games: int | None = None,
    out: str | os.PathLike[str] | None = None,
    save: str | os.PathLike[str] | None = None,
    teacher: PlayerLike | None = None,
    aim: str | None = None,
    tables: Iterable[Mapping[str, Any]] | None = None,
    players: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Training:
    """Fit a network by playing `games` games against `field`: one strategy, or several, of which one may be "self".

    The weights go to `out`, a .npz file. A checkpoint is kept in the folder `save`, or else beside `out`, and the
    same call goes on from it. The first games are played by `teacher`, by default the baseline; if that is a
    network with the inputs of the game's own `Learning`, learning goes on from its weights instead. `tables` mixes
    player counts and rules: each maps any of `players`, `field` and `rules` to its own, and `share` to its weight.
    An `aim`, such as "fewest turns", says what to play for in place of the win.
    """
    path = None if out is None else Path(out)
    if path and path.suffix.lower() != ".npz":
        raise BoardsimError(f"A weight file's name ends in .npz, and {path} does not.")
    if games is not None and check_games(games) < FEWEST_GAMES:
        raise BoardsimError(f"learn needs at least {FEWEST_GAMES} games, not {games}.")
    kept = _checkpoint_path(save, path)
    with claiming(path), claiming(kept), cache_scope():
        setting = Setting.of(game, players, rules, seed, jobs, code).aiming(aim)
        chosen = _tables(setting, field, tables)
        training = TrainingRun(
            setting.game, chosen, setting.player(teacher or setting.game.baseline), seed, setting.jobs, setting.aim
        )
        training.survey(None if games is None else check_games(games))
        tell_time(training.plan_for_timing(), setting.jobs, is_rough=True)
        state, weights = _train(training, Checkpoint(kept, training) if kept else None)
        first = chosen[0]
        setting = replace(setting, rules=first.rules, players=first.players)
        rivals = first.field or setting.player(setting.game.baseline)
        result = _measured(setting, training, Learned(setting.game, weights, path), rivals, state.curve)
        if path:
            with keeping(result):
                write_weights(path, weights)
        if kept and not save:
            kept.unlink(missing_ok=True)
    return result


def _measured(
    setting: Setting, training: TrainingRun, learned: Player, rivals: Player, curve: list[list[float]]
) -> Training:
    """Plays the finished network on fresh deals, and its teacher too."""
    experiment, teacher = Experiment(setting, "learn"), training.teacher
    fewest = setting.fewer_if_interpreted(FEWEST_CONFIRMING, rivals)
    games = min(training.games // 20 + fewest, MOST_CONFIRMING)
    (fresh,) = confirm(experiment, (Contest(setting, learned, rivals, rivals).lineups(), setting.deals(games)))
    beside_teacher = fresh
    if teacher.label != rivals.label:
        games = min(games, setting.budget(None, teacher, rivals))  # a teacher may be slow
        (beside_teacher,) = confirm(
            experiment, (Contest(setting, learned, teacher, rivals).lineups(), setting.deals(games))
        )
    return Training(setting, [learned, rivals, teacher], curve, fresh, beside_teacher)


def _checkpoint_path(save: str | os.PathLike[str] | None, out: Path | None) -> Path | None:
    if save:
        return Path(save, "checkpoint.npz")
    return out.with_suffix(".checkpoint") if out else None


def _tables(setting: Setting, field: Lineup | None, given: Iterable[Mapping[str, Any]] | None) -> list[TrainingSetting]:
    """Reads the tables to train at. Those with opponents come first, as the learning curve is measured at the first."""
    tables = []
    for form in [read_form(TrainingTableForm, table, what="key of a table") for table in given or [{}]]:
        here = setting.but(form.players, form.rules)
        here.check_has_an_aim()
        given_field = form.field or field
        fields: Sequence[PlayerLike | None] = as_list(given_field) if given_field else [None]
        for opponent in fields:
            is_self = isinstance(opponent, str) and opponent.strip().lower() == SELF
            rivals = None if is_self else here.field(opponent)
            tables.append(TrainingSetting(here.players, here.rules, rivals, form.share / len(fields)))
    if all(table.field is None for table in tables):  # only self-play, so add a table just for measuring
        tables.append(tables[0]._replace(field=setting.player(setting.game.baseline), share=0.0))
    return sorted(tables, key=lambda table: table.field is None)


def _train(training: TrainingRun, checkpoint: Checkpoint | None) -> tuple[TrainingState, Weights]:
    state = checkpoint.read() if checkpoint else training.begin()
    try:
        teachers_weights = training.weights_of(training.teacher)
        if training.learning.glance and teachers_weights is not None and state.rounds < training.rounds:
            training.pruner = fitted_pruner(training, teachers_weights, FOR_A_FIRST_PRUNER)
        with progress("Learning", training.rounds) as advance:
            advance(state.rounds)
            while state.rounds < training.rounds:
                training.take_round(state)
                if checkpoint:
                    checkpoint.note(state)
                advance(1)
        if checkpoint:
            checkpoint.write()  # calibration writes no checkpoint, so if it is stopped it starts again from this one
        weights = training.weights(state)
        if training.learning.glance:
            weights = weights._replace(pruner=fitted_pruner(training, weights.numbers))
        return state, calibrate(training, weights)
    except KeyboardInterrupt:
        advice = "Stopped. The same command goes on from here." if checkpoint else "Stopped."
        raise Interrupted(None, advice) from None
    finally:
        if checkpoint:
            checkpoint.write()
