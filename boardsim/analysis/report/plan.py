"""Reads what a report is to cover."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pydantic

from boardsim.analysis.questions.file_keys import LONGEST_LIST
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.analysis.questions.question import Question
from boardsim.analysis.tournament import MOST_STRATEGIES
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game, game_for_file
from boardsim.engine.model.rule_options import RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike, Setting, check_games, check_seed
from boardsim.files.forms import Form, read_form
from boardsim.files.text import located, read_toml
from boardsim.players.strategy_strings import find_player


class ExperimentForm(Form):
    game: str
    title: str | None = None
    players: int | None = None
    rules: Any = None
    seed: int = 0
    games: int | None = None
    strategies: list[str] | None = pydantic.Field(default=None, min_length=2, max_length=MOST_STRATEGIES)
    questions: list[str] | None = pydantic.Field(default=None, max_length=LONGEST_LIST)


@dataclass(frozen=True)
class ReportPlan:
    """Holds what a report is to cover, with everything found and checked."""

    title: str
    setting: Setting
    games: int | None
    strategies: list[Player]
    questions: list[Question]


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """Holds the caller's arguments. Those that are given override an experiment file's."""

    game: GameLike | None = None
    players: int | None = None
    rules: RulesLike = None
    seed: int | None = None
    games: int | None = None
    jobs: int | None = None
    code: CodeLike = None


def read_plan(source: GameLike, given: Overrides) -> ReportPlan:
    """Reads what to cover from a game, or from an experiment file."""
    code = named_code(given.code)
    if isinstance(source, Game) or not os.fspath(source).lower().endswith(".toml"):
        found = find_game(source)
        form = ExperimentForm(game=found.name)
        own_rules = None
        strategies, questions = _contents(found, form, code, None)
    else:
        path = Path(source)
        content = read_toml(path)
        with located(path):
            form = read_form(ExperimentForm, content)
            with located("game"):
                found = game_for_file(form.game, given.game)
            with located("rules"):
                own_rules = find_rules(found, form.rules, folder=path.parent)
            with located("players"):
                found.check_players(found.usual_players if form.players is None else form.players)
            check_seed(form.seed)
            check_games(1 if form.games is None else form.games)
            strategies, questions = _contents(found, form, code, path.parent)
    players = form.players if given.players is None else given.players
    seed = form.seed if given.seed is None else given.seed
    games = form.games if given.games is None else given.games
    setting = Setting.of(found, players, [own_rules, given.rules], seed, given.jobs, code)  # type: ignore[arg-type]
    return ReportPlan(form.title or f"How to win at {found.title}", setting, games, strategies, questions)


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
