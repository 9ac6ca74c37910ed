"""Is a habit worth having? Find its best setting, confirm that on fresh deals, then vary the table."""

from typing import NamedTuple

from boardsim.analysis.compare import contest
from boardsim.analysis.questions.answer import Answer, Finding, Inquiry, Prose, by_verdict
from boardsim.analysis.questions.habit_text import exceptions, expert_note, reasons, spell_setting, verdict_sentence
from boardsim.analysis.result import Text
from boardsim.analysis.setting import FRESH_DEALS, Setting
from boardsim.analysis.sweep import Point
from boardsim.analysis.wording import count, listing, percent, sized
from boardsim.engine.model.strategy import Player, bind, reach_of
from boardsim.runner.batches import total
from boardsim.runner.tasks import Trial, Work
from boardsim.runner.totals import Totals
from boardsim.stats.moments import Sample
from boardsim.stats.selection import pick_and_confirm

EXPLORING, CONFIRMING = 5.0, 3.0  # in budgets: the whole grid, and the best setting
_GROUPS = {
    "players": "Player count.",
    "opponents": "Other opponents.",
    "baselines": "Other yardsticks.",
    "pairs": "In other hands.",
    "rules": "Other rules.",
}


class Case(NamedTuple):
    group: str
    label: str
    setting: Setting
    without: Player
    field: Player
    with_habit: Player | None = None  # if not the best setting


def answer_habit(inquiry: Inquiry) -> Answer:
    question, setting, field = inquiry.question, inquiry.setting, inquiry.field
    candidates = [bind(question.with_habit, point) for point in question.points]
    home = Case("answer", "at this table", setting, question.without, field)
    share = min(1.0, EXPLORING / len(candidates))
    tried: list[Totals] = []
    if len(candidates) > 1:
        tried = total([_work(inquiry, each, home, share, 0) for each in candidates], setting.jobs, "Exploring")
    played: list[Totals] = []

    def play_again(index: int) -> Sample:
        """Both sides are played even where one is known to win a fair share: the reasons need its measures."""
        trial = Trial(setting.match(candidates[index], field), setting.match(question.without, field))
        deals = inquiry.deals(setting, candidates[index], question.without, field, share=CONFIRMING)
        played.append(setting.confirm(trial, deals))
        return played[0].gain()

    chosen, gain = pick_and_confirm([each.gain() for each in tried] or [Sample(0, 0.0, 0.0)], play_again)
    best = candidates[chosen]
    fresh = played[0]
    headline = Finding(home.group, home.label, gain, fresh.games, _same(best, question.without))
    cases = _cases(inquiry, best)
    played += total(
        [_work(inquiry, case.with_habit or best, case, 1.0, 2 * FRESH_DEALS) for case in cases],
        setting.jobs,
        "Other tables",
    )
    elsewhere = [
        Finding(
            case.group,
            case.label,
            totals.win_gain(claims=len(cases)),
            totals.games,
            _same(case.with_habit or best, case.without),
        )
        for case, totals in zip(cases, played[1:], strict=True)
    ]
    settings = _profiles(inquiry, question.points[chosen], tried)

    verdict = verdict_sentence(inquiry, headline)
    plan = listing([spell_setting(inquiry, *item) for item in question.points[chosen].items()])
    rates = f"That is {percent(fresh.sample('win').mean)} of games won against {percent(fresh.sample('win', 1).mean)}"
    paragraphs = [Text(f"{sized(gain)}. {rates}, with {setting.players} players against {field.label}.", f"{verdict}:")]
    if tried:
        picked = (
            f"The best of {count(len(tried), 'setting')} was {best.label}: {plan}. It was then tried on fresh deals."
        )
        paragraphs.append(Text(picked, "How."))
        if settings:
            paragraphs.append(Text(by_verdict(settings), "With one setting changed."))
    paragraphs += [
        Text(text, lead)
        for group, lead in _GROUPS.items()
        if (text := by_verdict(f for f in elsewhere if f.group == group))
    ]
    paragraphs += expert_note(inquiry, headline, elsewhere)
    paragraphs.append(Text(reasons(question.why, fresh), "Why."))
    advice = f"{verdict}."
    if headline.verdict == "better" and plan:
        advice += f" Best: {plan}."
    advice += exceptions(headline, elsewhere)
    findings = [headline, *settings, *elsewhere]
    return Answer(inquiry, headline, Prose(advice, paragraphs), findings, [*tried, *played], best)


def _same(one: Player, other: Player) -> bool:
    return reach_of(one).digest == reach_of(other).digest


def _work(inquiry: Inquiry, player: Player, case: Case, share: float, first: int) -> Work[Totals]:
    deals = inquiry.deals(case.setting, player, case.without, case.field, share=share)
    return Work(Trial(*contest(case.setting, player, case.without, case.field)), range(first, first + deals))


def _cases(inquiry: Inquiry, best: Player) -> list[Case]:
    setting, without, field = inquiry.setting, inquiry.question.without, inquiry.field
    return [
        *(Case("players", f"with {each.players} players", each, without, field) for each in inquiry.other_counts()),
        *(Case("opponents", f"against {each.label}", setting, without, each) for each in inquiry.other_fields()),
        Case("opponents", "when everyone else does it", setting, without, best),
        *(
            Case("baselines", f"compared with {each.label}", setting, each, field)
            for each in inquiry.question.baselines
        ),
        *(Case("pairs", label, setting, other, field, habit) for label, habit, other in inquiry.question.pairs),
        *(Case("rules", f"under {label}", each, without, field) for label, each in inquiry.other_rules()),
    ]


def _profiles(inquiry: Inquiry, best: Point, tried: list[Totals]) -> list[Finding]:
    """The settings that differ from the best in one value. Their intervals allow for the whole grid."""
    return [
        Finding("settings", spell_setting(inquiry, name, point[name]), totals.win_gain(claims=len(tried)), totals.games)
        for name in best
        for point, totals in zip(inquiry.question.points, tried, strict=False)
        if point != best and point | {name: best[name]} == best
    ]
