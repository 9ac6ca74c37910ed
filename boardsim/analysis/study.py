"""A study: the tournament, the score distributions and the questions that make up one report."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pydantic

from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.ask import answer
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.analysis.questions.question import Question
from boardsim.analysis.run import Run
from boardsim.analysis.setting import GameLike, Setting, check_games, check_seed
from boardsim.analysis.simulate import run_match
from boardsim.analysis.tournament import Tournament, run_tournament
from boardsim.engine.model.game import Game, check_players
from boardsim.engine.model.registry import find_game, game_for_file
from boardsim.engine.model.rules import RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.players.specs import find_player
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import Form, read_form
from boardsim.inputs.text import located, read_toml
from boardsim.runner.progress import progress


class ExperimentForm(Form):
    game: str
    title: str | None = None
    players: int | None = None
    rules: Any = None
    seed: int = 0
    games: int | None = None
    strategies: list[str] | None = pydantic.Field(default=None, min_length=2)
    questions: list[str] | None = None


@dataclass(frozen=True)
class Plan:
    """A study with everything in it found and checked."""

    title: str
    setting: Setting
    games: int | None
    strategies: list[Player]
    questions: list[Question]


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """The caller's arguments. Those that are given count over an experiment file's."""

    game: GameLike | None = None
    players: int | None = None
    rules: RulesLike = None
    seed: int | None = None
    games: int | None = None
    jobs: int | None = None


def read_plan(source: GameLike, given: Overrides) -> Plan:
    """From a game, or from an experiment file."""
    if isinstance(source, Game) or not os.fspath(source).lower().endswith(".toml"):
        found = find_game(source)
        form = ExperimentForm(game=found.name)
        own_rules = None
        strategies, questions = _contents(found, form, None)
    else:
        path = Path(source)
        table = read_toml(path)
        with located(path):
            form = read_form(ExperimentForm, table)
            with located("game"):
                found = game_for_file(form.game, given.game)
            with located("rules"):
                own_rules = find_rules(found, form.rules, folder=path.parent)
            with located("players"):
                check_players(found, found.usual_players if form.players is None else form.players)
            check_seed(form.seed)
            check_games(1 if form.games is None else form.games)
            strategies, questions = _contents(found, form, path.parent)
    players = form.players if given.players is None else given.players
    seed = form.seed if given.seed is None else given.seed
    games = form.games if given.games is None else given.games
    setting = Setting.of(found, players, [own_rules, given.rules], seed, given.jobs)  # type: ignore[arg-type]
    return Plan(form.title or f"How to win at {found.title}", setting, games, strategies, questions)


def _contents(game: Game, form: ExperimentForm, folder: Path | None) -> tuple[list[Player], list[Question]]:
    with located("strategies"):
        strategies = [find_player(game, each, folder) for each in form.strategies or game.strategies]
        if len({each.label for each in strategies}) < len(strategies):
            raise BoardsimError("Two of them have the same name.")
    with located("questions"):
        names = list(built_in_questions(game)) if form.questions is None else form.questions
        return strategies, [find_question(game, each, folder) for each in names]


@dataclass(frozen=True)
class Study:
    plan: Plan
    tournament: Tournament
    scores: list[Run]
    """Each strategy alone against the baseline."""
    seats: Run
    answers: list[Answer]


def carry_out(plan: Plan, quick: bool, thorough: bool) -> Study:
    setting = plan.setting
    share = QUICK if quick else 1.0
    baseline = setting.player(setting.game.baseline)

    def run(player: Player, weight: float) -> Run:
        games = setting.budget(plan.games, player, baseline, share=share * weight)
        return run_match(setting.match(player, baseline), games, setting.jobs, keep_rows=True)

    with progress("Report", 2 + len(plan.questions)) as advance:
        tournament = run_tournament(setting, plan.strategies, plan.games, share)
        advance(1)
        scores = [run(each, 0.2) for each in plan.strategies]
        seats = run(baseline, 1.0)
        answers = []
        for question in plan.questions:
            advance(1)
            answers.append(answer(Inquiry(question, setting, question.field, plan.games, quick, thorough)))
    return Study(plan, tournament, scores, seats, answers)
