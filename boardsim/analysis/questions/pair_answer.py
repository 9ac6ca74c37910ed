"""A strategy with a habit against one without. Find its best setting, confirm that, then vary the table."""

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.claims import Claim, confirm_all, measure_both_sides
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.pair_sentences import (
    exceptions,
    expert_note,
    spell_setting,
    strong_note,
    verdict_sentence,
)
from boardsim.analysis.questions.question import PairSubject
from boardsim.analysis.questions.reasons import reasons
from boardsim.analysis.sweep import Point
from boardsim.english import capital, count, listing
from boardsim.experiment.confirm import Contest
from boardsim.experiment.criterion import PLAIN
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.present.findings import ORDINARY, STRONG, Finding, at_count, by_group, by_verdict
from boardsim.present.results import Text

EXPLORING, OTHER_COUNT, REASONS = 5.0, 1.5, 0.3  # in budgets: the whole grid, the same elsewhere, and both sides
STRONG_HERE, ELSEWHERE = 2.5, 0.4


def answer_pair(inquiry: Inquiry, subject: PairSubject) -> Answer:
    setting, field = inquiry.setting, inquiry.field
    point, tried = _best_setting(inquiry, subject, setting, EXPLORING)
    best = subject.with_habit.bind(point)
    home = Contest(setting, best, subject.without, field)
    # The file's strong sides are built on the game's strongest player, so they are strong only where that is.
    strong = (
        subject.strong if subject.strong and setting.game.expert == (inquiry.strong and inquiry.strong.name) else None
    )
    row = ORDINARY if strong else subject.habit
    claims, changed = [], {}
    for each in inquiry.other_counts():
        own, _ = _best_setting(inquiry, subject, each, OTHER_COUNT)
        contest = Contest(each, subject.with_habit.bind(own), subject.without, field)
        claims.append(Claim("players", each.with_players, contest, at_count(row, each.players), ELSEWHERE))
        if own != point:
            changed[each.with_players] = f" {capital(each.with_players)}, the best is {_spell(subject, own)}."
    if strong:
        contest = Contest(setting, *strong, field)
        claims.append(Claim("strong", setting.with_players, contest, at_count(STRONG, setting.players), STRONG_HERE))
    claims += [each._replace(share=ELSEWHERE) for each in _asides(inquiry, subject, home)]
    at_home = Claim("answer", "at this table", home, at_count(row, setting.players))
    headline, *elsewhere = confirm_all(inquiry, at_home, claims)
    settings = _profiles(subject, point, tried)
    measures = measure_both_sides(inquiry, home, REASONS)

    verdict = verdict_sentence(subject, headline, elsewhere)
    advice = f"{verdict}."
    if headline.verdict == "better":
        advice += f" {subject.say}" if subject.say else ""
        advice += f" Best: {_spell(subject, point)}." if point else ""
    names = {f"compared with {setting.game.baseline}": "compared with ordinary play"}
    yardsticks = [
        f" {capital(names.get(each.label, each.label))}, the gain is {_like(each, headline)}."
        for each in elsewhere
        if each.group == "baselines"
    ]
    text = f"{advice.removeprefix(f'{verdict}.')} It {inquiry.words.gives(headline.gain)}"
    opening = Text(f"{text.strip()} than {subject.instead}.{''.join(yardsticks)}", f"{verdict}.")
    turns = exceptions(headline, [each for each in elsewhere if each.group != "strong"])
    turns += "".join(changed.get(each.label, "") for each in elsewhere if each.group == "players")
    picked = f"The best of {count(len(tried), 'setting')} was {best.label}, which was then tried on fresh deals."
    details = [Text(picked, "How.")] if tried else []
    if settings:
        details.append(Text(by_verdict(settings), "With one setting changed."))
    details += [*(Text(*each) for each in by_group(elsewhere)), Text(reasons(inquiry.question.why, measures), "Why.")]
    remarks = [*strong_note(elsewhere), *expert_note(inquiry, headline, elsewhere)]
    key = f"Figures are {inquiry.words.gains} over {subject.instead}"
    prose = Prose(advice + turns, opening, remarks, details, key, turns.strip())
    return Answer(
        inquiry,
        headline,
        prose,
        [headline, *settings, *elsewhere],
        best if headline.verdict == "better" else subject.without,
    )


def _like(finding: Finding, headline: Finding) -> str:
    is_close = abs(finding.gain.value - headline.gain.value) < MARGIN * finding.aim.unit
    is_alike = finding.verdict == headline.verdict == "better" and is_close
    return "about the same" if is_alike else finding.words.change(finding.gain)


def _spell(subject: PairSubject, point: Point) -> str:
    return listing([spell_setting(subject, *item) for item in point.items()])


def _best_setting(inquiry: Inquiry, subject: PairSubject, setting: Setting, share: float) -> tuple[Point, list[Totals]]:
    if len(subject.points) == 1:
        return subject.points[0], []
    contests = [
        Contest(setting, subject.with_habit.bind(each), subject.without, inquiry.field) for each in subject.points
    ]
    counts = [inquiry.deals(*each, share=min(1.0, share / len(contests))) for each in contests]
    deals = inquiry.experiment.deals("search", max(counts))
    tasks = [Task(each.lineups(), deals[:count]) for each, count in zip(contests, counts, strict=True)]
    tried = inquiry.experiment.play(tasks, "Searching")
    return subject.points[PLAIN.best(tried)], tried


def _asides(inquiry: Inquiry, subject: PairSubject, home: Contest) -> list[Claim]:
    return [
        *(Claim("opponents", f"against {each.label}", home._replace(field=each)) for each in inquiry.other_fields()),
        *[Claim("opponents", "when everyone else does it", home._replace(field=home.a))] * (home.setting.teams > 1),
        *(
            Claim("baselines", f"compared with {each.label}", home._replace(b=each))
            for each in inquiry.question.baselines
        ),
        *(Claim("pairs", label, home._replace(a=one, b=other)) for label, one, other in subject.pairs),
        *(Claim("rules", label, home._replace(setting=each)) for label, each in inquiry.other_rules()),
    ]


def _profiles(subject: PairSubject, best: Point, tried: list[Totals]) -> list[Finding]:
    """The settings that differ from the best in one value. Their intervals allow for the whole grid."""
    return [
        Finding("settings", spell_setting(subject, name, point[name]), gain, totals.games, aim=totals.aim)
        for name in best
        for point, totals in zip(subject.points, tried, strict=False)
        if point != best and point | {name: best[name]} == best
        for gain in [totals.gain(claims=len(tried))]
    ]
