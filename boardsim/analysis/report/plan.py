"""Reads what a report is to cover."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pydantic

from boardsim.analysis.questions.file_keys import LONGEST_LIST
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.analysis.report.guide_file import Guide, GuideForm, read_guide
from boardsim.analysis.tournament import MOST_STRATEGIES
from boardsim.engine.model.aim import read_aim
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game, game_for_file
from boardsim.engine.model.rule_options import Rules, RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike, Lineup, Setting, check_games, check_seed
from boardsim.files.forms import read_form
from boardsim.files.text import located, read_toml
from boardsim.findings.question import Question
from boardsim.players.strategy_strings import PlayerLike, find_player


class ExperimentForm(GuideForm):
    game: str
    title: str | None = None
    players: int | None = None
    rules: Any = None
    field: str | None = None
    rivals: list[str] | None = None
    aim: str | None = None
    seed: int = 0
    games: int | None = None
    strategies: list[str] | None = pydantic.Field(default=None, min_length=2, max_length=MOST_STRATEGIES)
    questions: list[str] | None = pydantic.Field(default=None, max_length=LONGEST_LIST)


@dataclass(frozen=True)
class ReportPlan:
    """Holds what a report is to cover, with everything found and checked."""

    title: str
    setting: Setting
    field: Player | None
    """Who has the other seats, if that was asked for. Otherwise each part has its own, which is mostly the baseline."""
    games: int | None
    strategies: list[Player]
    questions: list[Question]
    guide: Guide | None


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """Holds the caller's arguments. Those that are given override an experiment file's."""

    game: GameLike | None = None
    players: int | None = None
    rules: RulesLike = None
    field: PlayerLike | None = None
    rivals: Lineup | None = None
    aim: str | None = None
    seed: int | None = None
    games: int | None = None
    jobs: int | None = None
    code: CodeLike = None


class _Experiment(NamedTuple):
    """Holds an experiment's keys, and what they name."""

    form: ExperimentForm
    game: Game
    strategies: list[Player]
    questions: list[Question]
    rules: Rules | None = None
    field: Player | None = None
    rivals: list[Player] | None = None
    folder: Path = Path()


def read_plan(source: GameLike, given: Overrides) -> ReportPlan:
    """Reads what to cover from a game, or from an experiment file."""
    code = named_code(given.code)
    if isinstance(source, Game) or not os.fspath(source).lower().endswith(".toml"):
        game = find_game(source)
        form = ExperimentForm(game=game.name)
        experiment = _Experiment(form, game, *_contents(game, form, code, None))
    else:
        experiment = _read_experiment(Path(source), given.game, code)
    form, questions = experiment.form, experiment.questions
    setting, field = _table_for(experiment, given)
    if form.questions is None and setting.teams == 1:
        questions = [question for question in questions if not question.needs_rivals]
    title = form.title or f"How to {'win' if setting.aim.is_win else 'do well'} at {setting.game.title}"
    games = form.games if given.games is None else given.games
    with located(source):
        guide = read_guide(form, setting, field, experiment.folder)
    return ReportPlan(title, setting, field, games, experiment.strategies, questions, guide)


def _table_for(experiment: _Experiment, given: Overrides) -> tuple[Setting, Player | None]:
    """Returns the setting, and who has the other seats if the caller or the file says so."""
    form = experiment.form
    field: PlayerLike | None = experiment.field
    rivals: Lineup | None = experiment.rivals
    if given.field or given.rivals:
        field, rivals = given.field, given.rivals
    players = form.players if given.players is None and not given.rivals else given.players
    seed = form.seed if given.seed is None else given.seed
    rules: Any = [experiment.rules, given.rules]
    setting = Setting.of(experiment.game, players, rules, seed, given.jobs, given.code, rivals=rivals)
    setting = setting.aiming(given.aim or form.aim)
    return setting, setting.field(field) if field or rivals else None


def _read_experiment(path: Path, given_game: GameLike | None, code: Sequence[Path]) -> _Experiment:
    content = read_toml(path)
    with located(path):
        form = read_form(ExperimentForm, content)
        with located("game"):
            game = game_for_file(form.game, given_game)
        with located("rules"):
            rules = find_rules(game, form.rules, folder=path.parent)
        with located("players"):
            game.check_players(game.usual_players if form.players is None else form.players)
        with located("field"):
            field = find_player(game, form.field, code, path.parent) if form.field else None
        with located("rivals"):
            rivals = [find_player(game, name, code, path.parent) for name in form.rivals] if form.rivals else None
            Setting.of(game, form.players, None, 0, rivals=rivals).field(field)
        with located("aim"):
            read_aim(form.aim or game.aim, game.layout.measures)
        check_seed(form.seed)
        check_games(1 if form.games is None else form.games)
        return _Experiment(form, game, *_contents(game, form, code, path.parent), rules, field, rivals, path.parent)


def _contents(
    game: Game, form: ExperimentForm, code: Sequence[Path], folder: Path | None
) -> tuple[list[Player], list[Question]]:
    """Finds the strategies and the questions that the form names, by default all of the game's own."""
    with located("strategies"):
        strategies = [find_player(game, name, code, folder) for name in form.strategies or game.strategies]
        if len({strategy.label for strategy in strategies}) < len(strategies):
            raise BoardsimError("Two of them have the same name.")
    with located("questions"):
        names = list(built_in_questions(game)) if form.questions is None else form.questions
        return strategies, [find_question(game, name, code, folder) for name in names]
