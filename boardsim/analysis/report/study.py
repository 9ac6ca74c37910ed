"""Plays the games for a report: those of the card, the explanation, the questions and the tournament."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boardsim.analysis.explain import run_explanation
from boardsim.analysis.explanation import Explanation
from boardsim.analysis.playbook import opponents_at, search_playbook, shipped_playbook
from boardsim.analysis.playbook_card.measured import measured_card
from boardsim.analysis.playbook_card.worked_turns import WorkedTurn, worked_turns
from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.ask import ESTIMATES, answer
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.report.claims import CheckedGuide, check_guide
from boardsim.analysis.report.plan import ReportPlan
from boardsim.analysis.tournament import Tournament, run_tournament
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.strategy import Player
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.interpreted import tell_time
from boardsim.experiment.progress import progress
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.findings.card import CardFindings
from boardsim.findings.question import DesignSubject, Question
from boardsim.habits.playbook import Playbook
from boardsim.players.shipped_cards import POCKET_CARD
from boardsim.present.answers.sentences import left_open

# Each part's share of the games that its own command plays, so that a report takes minutes.
EXPLANATION = 0.3
DESIGNERS = 0.3
TOURNAMENT = 0.07
SCORES = 0.03

STAGES = 2  # the length of the search for a card, where the game ships none for the table
THOROUGH = 4.0  # a thorough report plays this many times the games


@dataclass(frozen=True)
class Study:
    plan: ReportPlan
    guide: CheckedGuide | None
    card: CardFindings
    pocket_card: CardFindings | None
    """If the game ships one for the table, and a guide may show it."""
    turns: list[WorkedTurn]
    searched: int
    """The games that finding the card's lines took. That is 0 for a playbook that the game ships."""
    explanation: Explanation | None
    """Why the strongest strategy beats the baseline. None in a quick study, or if the baseline is the strongest."""
    answers: list[Answer]
    unsettled: list[Answer]
    """The answers that a quick study has left open."""
    tournament: Tournament | None
    """None for a game without rivals."""
    rates: dict[str, Interval]
    """Where there is no tournament, each strategy's figure, the best first."""
    scores: dict[str, np.ndarray]
    """Each strategy's final scores, alone against the field."""
    games: int


class _Answers(NamedTuple):
    answers: list[Answer]
    unsettled: list[Answer]
    first_looks: list[Answer]
    """The short trials by which a quick study picked the questions to answer in full."""


def carry_out(plan: ReportPlan, *, quick: bool, thorough: bool) -> Study:
    """Plays every part of a study.

    The parts that need the most precise win rates come first, since the later ones then play the same deals.
    """
    setting = plan.setting
    games = plan.games
    effort = QUICK if quick else 1.0
    if thorough:
        effort *= THOROUGH
    baseline = setting.player(setting.game.baseline)
    field = plan.field or baseline
    experiment = Experiment(setting, "report")
    card_experiment = Experiment(setting, "playbook")

    with cache_scope(), progress("Report", 3 + len(plan.questions)) as advance:
        _tell_rough_time(plan, effort)
        guide = check_guide(experiment, plan.guide) if plan.guide else None  # first, so that a false claim fails early
        playbook = _card_for(card_experiment, plan)
        searched = card_experiment.games
        card = measured_card(card_experiment, playbook, field, games)
        pocket = shipped_playbook(setting, POCKET_CARD) if guide else None
        pocket_card = measured_card(card_experiment, pocket, field, games) if pocket else None
        turns = worked_turns(setting, playbook, field)
        advance(1)

        strong = strongest(setting)
        explanation = None
        if strong and not quick:
            explanation = _explained(plan, strong, baseline, effort)
        advance(1)

        answers, unsettled, first_looks = _answer_questions(plan, advance, quick=quick, thorough=thorough)

        if setting.teams > 1:
            tournament = run_tournament(setting, plan.strategies, games, effort * TOURNAMENT)
            rates = {}
        else:
            tournament = None
            rates = _figures_alone(experiment, plan, effort)
        scores = {player.label: _scores(experiment, plan, player, field, effort) for player in plan.strategies}
        if not strong and not quick:
            explanation = _explained(plan, _top_ranked(plan, tournament, rates), baseline, effort)

    parts = (experiment, card_experiment, explanation, tournament, *answers, *first_looks)
    played = sum(part.games for part in parts if part)
    return Study(
        plan,
        guide,
        card,
        pocket_card,
        turns,
        searched,
        explanation,
        answers,
        unsettled,
        tournament,
        rates,
        scores,
        played,
    )


def _answer_questions(plan: ReportPlan, advance: Callable[[float], None], *, quick: bool, thorough: bool) -> _Answers:
    found = _Answers([], [], [])
    for question in plan.questions:
        inquiry = _inquiry(plan, question, thorough=thorough)
        if quick and plan.games is None:
            _answer_quickly(inquiry, found)
        else:
            found.answers.append(answer(inquiry))
        advance(1)
    return found


def _inquiry(plan: ReportPlan, question: Question, *, thorough: bool) -> Inquiry:
    """Puts a question to the report's table. One that names a player count of its own keeps its own rivals too."""
    table = plan.setting.but(question.asked_players)
    if isinstance(question.subject, DesignSubject):
        return Inquiry(question, table, question.field, plan.games, DESIGNERS, thorough)
    field = plan.field if plan.field and table.players == plan.setting.players else question.field
    return Inquiry(question, table, field, plan.games, 1.0, thorough)


def _answer_quickly(inquiry: Inquiry, found: _Answers) -> None:
    """Tries a question in few games, and adds its answer to `found`.

    Few games could favor the wrong rule. So for a habit they only decide whether it is worth answering in full.
    """
    look = answer(replace(inquiry, effort=QUICK))
    if look.is_for_designers:
        found.answers.append(look)
        return
    found.first_looks.append(look)
    if look.prose.filing in ("change", "elsewhere"):
        found.answers.append(answer(inquiry))
    else:
        unsettled = Answer(inquiry, left_open(inquiry.setting))
        found.answers.append(unsettled)
        found.unsettled.append(unsettled)


def _figures_alone(experiment: Experiment, plan: ReportPlan, effort: float) -> dict[str, Interval]:
    """Returns each strategy's figure when it holds every seat, the best first."""
    rates = {}
    for player in plan.strategies:
        match = plan.setting.match(player)
        deals = matchup_deals(match, plan.setting.budget(plan.games, player, share=effort))
        (played,) = experiment.play([Task([match], deals)])
        rates[player.label] = played.figure()
    return dict(sorted(rates.items(), key=lambda item: -plan.setting.aim.sign * item[1].value))


def _scores(experiment: Experiment, plan: ReportPlan, player: Player, field: Player, effort: float) -> np.ndarray:
    """Returns a player's final scores, alone against the field."""
    match = plan.setting.match(player, field)
    deals = match.deals_for(plan.setting.budget(plan.games, player, field, share=effort * SCORES))
    (played,) = experiment.play([Task([match], experiment.deals("scores", deals), keeps_rows=True)])
    rows = joined(played.rows)
    return rows["score"][rows["strategy"] == 0]


def _top_ranked(plan: ReportPlan, tournament: Tournament | None, rates: dict[str, Interval]) -> Player:
    label = tournament.ratings.strategy[0] if tournament else next(iter(rates))
    return next(player for player in plan.strategies if player.label == label)


def _tell_rough_time(plan: ReportPlan, effort: float) -> None:
    """Says how long the tournament and the questions take, if a strategy in them runs interpreted."""
    setting = plan.setting
    games = plan.games
    to_play = []
    for player in plan.strategies:
        for rival in plan.strategies:
            estimate = setting.budget(games, player, rival, share=effort * TOURNAMENT)
            to_play.append((setting.match(player, rival), estimate))
    for question in plan.questions:
        for player in question.studied or [question.field]:
            estimate = setting.budget(games, player, question.field, share=effort)
            to_play.append((setting.match(player, question.field), ESTIMATES * estimate))
    tell_time(to_play, setting.jobs, is_rough=True)


def _card_for(experiment: Experiment, plan: ReportPlan) -> Playbook:
    """Returns the card that the game ships. For other rules or aims, or if it ships none, a short search finds one."""
    setting = experiment.setting
    shipped = shipped_playbook(experiment.setting)
    if shipped and not setting.rules.changed and str(setting.aim) == str(setting.game.own_aim):
        return shipped
    draft = shipped or Playbook(setting.player("random"), [])
    opponents = {plan.field: 1.0} if plan.field else opponents_at(setting)
    return search_playbook(experiment, draft, opponents, plan.games, stages=STAGES)


def _explained(plan: ReportPlan, best: Player, baseline: Player, effort: float) -> Explanation | None:
    if best.label == baseline.label:
        return None
    return run_explanation(plan.setting, [best, baseline, plan.field or baseline], plan.games, effort * EXPLANATION)
