"""A study: the card, the explanation, the questions and the tournament that make up one report."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pydantic

from boardsim.analysis.explain import Explanation, run_explanation
from boardsim.analysis.measured_playbook import Card
from boardsim.analysis.playbook import USUAL_LINES, search_playbook, shipped_playbook
from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.ask import answer
from boardsim.analysis.questions.file_keys import LONGEST_LIST
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.analysis.questions.question import Question
from boardsim.analysis.tournament import MOST_STRATEGIES, Tournament, run_tournament
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.registry import find_game, game_for_file
from boardsim.engine.model.rule_options import RulesLike, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.progress import progress
from boardsim.experiment.setting import GameLike, Setting, check_games, check_seed
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.files.forms import Form, read_form
from boardsim.files.text import located, read_toml
from boardsim.players.strategy_strings import find_player

# Each part's share of the games that its own command plays, so that a report takes minutes.
CARD, SEARCH, EXPLANATION, TOURNAMENT, SCORES = 0.4, 0.25, 0.3, 0.12, 0.05
THOROUGH = 4.0  # times as many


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
    """The caller's arguments. Those that are given count over an experiment file's."""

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
    with located("strategies"):
        strategies = [find_player(game, each, code, folder) for each in form.strategies or game.strategies]
        if len({each.label for each in strategies}) < len(strategies):
            raise BoardsimError("Two of them have the same name.")
    with located("questions"):
        names = list(built_in_questions(game)) if form.questions is None else form.questions
        return strategies, [find_question(game, each, code, folder) for each in names]


@dataclass(frozen=True)
class Study:
    plan: ReportPlan
    card: Card
    searched: int
    """The games that finding the card's lines took. That is 0 for a playbook that the game ships."""
    explanation: Explanation | None
    """Of the strongest strategy against the baseline, unless that is the strongest."""
    answers: list[Answer]
    tournament: Tournament
    scores: dict[str, np.ndarray]
    """Each strategy's final scores, alone against the baseline."""
    games: int


def carry_out(plan: ReportPlan, quick: bool, thorough: bool) -> Study:
    setting, games = plan.setting, plan.games
    effort = (QUICK if quick else 1.0) * (THOROUGH if thorough else 1.0)
    baseline = setting.player(setting.game.baseline)

    experiment, card_experiment = Experiment(setting, "report"), Experiment(setting, "playbook")

    def scores_of(player: Player) -> np.ndarray:
        match = setting.match(player, baseline)
        deals = match.deals_for(setting.budget(games, player, baseline, share=effort * SCORES))
        (played,) = experiment.play([Task([match], experiment.deals("scores", deals), keeps_rows=True)])
        rows = joined(played.rows)
        return rows["score"][rows["strategy"] == 0]

    with cache_scope(), progress("Report", 3 + len(plan.questions)) as advance:
        tournament = run_tournament(setting, plan.strategies, games, effort * TOURNAMENT)
        scores = {each.label: scores_of(each) for each in plan.strategies}
        advance(1)
        playbook = shipped_playbook(setting) or search_playbook(
            card_experiment, baseline, baseline, USUAL_LINES, games, effort * SEARCH
        )
        searched = card_experiment.games
        card = Card(card_experiment, playbook, baseline, games, effort * CARD, is_draft=searched > 0)
        advance(1)
        by_label = {each.label: each for each in plan.strategies}
        best, explanation = strongest(setting) or by_label[tournament.ratings.strategy[0]], None
        if best.label != baseline.label:
            explanation = run_explanation(setting, [best, baseline, baseline], games, effort * EXPLANATION)
        # Each question gets all of `ask`'s games: with fewer, a report would miss advice that `ask` gives.
        answers, share = [], QUICK if quick else 1.0
        for question in plan.questions:
            advance(1)
            answers.append(
                answer(Inquiry(question, setting.but(question.asked_players), question.field, games, share, thorough))
            )
    played = sum(each.games for each in (experiment, card, explanation, tournament, *answers) if each)
    return Study(plan, card, searched, explanation, answers, tournament, scores, played)
