"""A study: the card, the explanation, the questions and the tournament that make up one report."""

from dataclasses import dataclass, replace

import numpy as np

from boardsim.analysis.explain import run_explanation
from boardsim.analysis.explanation import Explanation
from boardsim.analysis.playbook import opponents_at, search_playbook, shipped_playbook
from boardsim.analysis.playbook_card.measured import Card
from boardsim.analysis.playbook_card.worked_turns import WorkedTurn, worked_turns
from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.ask import ESTIMATES, answer
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.questions.question import DesignSubject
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
from boardsim.habits.playbook import Playbook
from boardsim.present.findings import no_change
from boardsim.present.results import Text
from boardsim.present.verdicts import LEADS

# Each part's share of the games that its own command plays, so that a report takes minutes.
EXPLANATION, DESIGNERS, TOURNAMENT, SCORES = 0.3, 0.3, 0.07, 0.03
STAGES = 2  # of the search for a card, where the game ships none for the table
THOROUGH = 4.0  # times as many


@dataclass(frozen=True)
class Study:
    plan: ReportPlan
    card: Card
    turns: list[WorkedTurn]
    searched: int
    """The games that finding the card's lines took. That is 0 for a playbook that the game ships."""
    explanation: Explanation | None
    """Of the strongest strategy against the baseline, unless that is the strongest. A quick study has none."""
    answers: list[Answer]
    unsettled: list[Answer]
    """Those of the answers that a quick study has left open."""
    tournament: Tournament | None
    """A game without rivals has none."""
    rates: dict[str, Interval]
    """In its place, each strategy's win rate, the best first."""
    scores: dict[str, np.ndarray]
    """Each strategy's final scores, alone against the baseline."""
    games: int


def carry_out(plan: ReportPlan, quick: bool, thorough: bool) -> Study:
    """The parts that need a match-up's win rate most finely come first, as the others then play the same deals."""
    setting, games = plan.setting, plan.games
    setting.check_can_lose("A report")
    effort = (QUICK if quick else 1.0) * (THOROUGH if thorough else 1.0)
    baseline = setting.player(setting.game.baseline)
    experiment, card_experiment = Experiment(setting, "report"), Experiment(setting, "playbook")

    def scores_of(player: Player) -> np.ndarray:
        match = setting.match(player, baseline)
        deals = match.deals_for(setting.budget(games, player, baseline, share=effort * SCORES))
        (played,) = experiment.play([Task([match], experiment.deals("scores", deals), keeps_rows=True)])
        rows = joined(played.rows)
        return rows["score"][rows["strategy"] == 0]

    def rate_of(player: Player) -> Interval:
        match = setting.match(player)
        deals = matchup_deals(match, setting.budget(games, player, share=effort))
        return experiment.play([Task([match], deals)])[0].win_rate()

    with cache_scope(), progress("Report", 3 + len(plan.questions)) as advance:
        _tell_rough_time(plan, effort)
        playbook = _card_for(card_experiment, games)
        searched, card = card_experiment.games, Card(card_experiment, playbook, baseline, games)
        turns = worked_turns(setting, playbook, baseline)
        advance(1)
        strong, explanation = strongest(setting), None
        if strong and not quick:
            explanation = _explained(plan, strong, baseline, effort)
        advance(1)
        answers, unsettled, first_looks = list[Answer](), list[Answer](), list[Answer]()
        for question in plan.questions:
            table = setting.but(question.asked_players)
            share = DESIGNERS if isinstance(question.subject, DesignSubject) else 1.0
            inquiry = Inquiry(question, table, question.field, games, share, thorough, is_brief=not thorough)
            if not quick or games is not None:
                answers.append(answer(inquiry))
            elif (look := answer(replace(inquiry, effort=QUICK))).is_for_designers:
                answers.append(look)
            else:
                # Fewer games could favor another rule. So they only pick the questions, which then get them all.
                first_looks.append(look)
                answers.append(answer(inquiry) if look.worth else _left_open(inquiry))
                unsettled += answers[-1:] * (not look.worth)
            advance(1)
        tournament = run_tournament(setting, plan.strategies, games, effort * TOURNAMENT) if setting.teams > 1 else None
        rates = {} if tournament else {each.label: rate_of(each) for each in plan.strategies}
        rates = dict(sorted(rates.items(), key=lambda item: -item[1].value))
        scores = {each.label: scores_of(each) for each in plan.strategies}
        if not (strong or quick):
            top = tournament.ratings.strategy[0] if tournament else next(iter(rates))
            best = next(each for each in plan.strategies if each.label == top)
            explanation = _explained(plan, best, baseline, effort)
    played = sum(each.games for each in (experiment, card, explanation, tournament, *answers, *first_looks) if each)
    return Study(plan, card, turns, searched, explanation, answers, unsettled, tournament, rates, scores, played)


def _tell_rough_time(plan: ReportPlan, effort: float) -> None:
    """Says how long the tournament and the questions take, if a strategy in them runs interpreted."""
    setting, games = plan.setting, plan.games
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


def _card_for(experiment: Experiment, games: int | None) -> Playbook:
    """Under house rules, a short search goes on from the card that the game ships."""
    setting, shipped = experiment.setting, shipped_playbook(experiment.setting)
    if shipped and not setting.rules.changed:
        return shipped
    draft = shipped or Playbook(setting.player("random"), [])
    return search_playbook(experiment, draft, opponents_at(setting), games, stages=STAGES)


def _explained(plan: ReportPlan, best: Player, baseline: Player, effort: float) -> Explanation | None:
    if best.label == baseline.label:
        return None
    return run_explanation(plan.setting, [best, baseline, baseline], plan.games, effort * EXPLANATION)


def _left_open(inquiry: Inquiry) -> Answer:
    opening = Text("A quick report found no change that clearly gains. A full one may.", LEADS["cannot tell"])
    headline = no_change("answer", "at this table", is_settled=False)
    return Answer(
        inquiry, headline, Prose(f"{opening.lead} {opening.text}", opening, outcome="cannot tell"), [headline]
    )
