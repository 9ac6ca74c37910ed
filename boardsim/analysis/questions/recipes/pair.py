"""The recipe for two strategies, one with a habit and one without: pick the best setting, and confirm it."""

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps import confirm
from boardsim.experiment.confirm import Contest
from boardsim.experiment.criterion import PLAIN
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Task
from boardsim.findings.finding import Finding, Place
from boardsim.findings.others import OtherValue, PairFindings
from boardsim.findings.question import PairSubject, Point

# In budgets:
EXPLORING = 5.0  # the whole grid
EXPLORING_ELSEWHERE = 1.5
STRONG = 2.5


def study_pair(inquiry: Inquiry, subject: PairSubject) -> PairFindings:
    setting = inquiry.setting
    point, other_values = _best_setting(inquiry, subject, setting, EXPLORING)
    home = _contest(inquiry, subject, setting, point)
    headline = confirm.measured(inquiry, home, confirm.HEADLINE)

    best = {setting.players: point}
    elsewhere: list[tuple[Place, Finding]] = []
    for place in inquiry.other_counts():
        best[place.setting.players], _ = _best_setting(inquiry, subject, place.setting, EXPLORING_ELSEWHERE)
        contest = _contest(inquiry, subject, place.setting, best[place.setting.players])
        elsewhere += confirm.at_places(inquiry, contest, [place])
    elsewhere += confirm.at_places(inquiry, home, [*inquiry.other_rules(), *inquiry.other_fields()])

    other_hands = []
    for label, with_habit, without in subject.pairs:
        if finding := confirm.aside(inquiry, home._replace(a=with_habit, b=without)):
            other_hands.append((label, finding))
    return PairFindings(
        subject,
        headline,
        best,
        other_values,
        elsewhere,
        confirm.among_followers(inquiry, home, lambda rival: home.a) if headline.verdict == "better" else {},
        confirm.against_yardsticks(inquiry, home),
        other_hands,
        _in_strong_hands(inquiry, subject),
        confirm.gain_of_the_plan(inquiry, home, subject.plan),
        confirm.effects_of(inquiry, home),
    )


def _contest(inquiry: Inquiry, subject: PairSubject, setting: Setting, point: Point) -> Contest:
    return Contest(setting, subject.with_habit.bind(point), subject.without, inquiry.field)


def _in_strong_hands(inquiry: Inquiry, subject: PairSubject) -> Finding | None:
    """The file's strong sides are built on the game's expert, so they are strong only at a table where that is."""
    if subject.strong and inquiry.strong and inquiry.strong.name == inquiry.setting.game.expert:
        return confirm.aside(inquiry, Contest(inquiry.setting, *subject.strong, inquiry.field), STRONG)
    return None


def _best_setting(
    inquiry: Inquiry, subject: PairSubject, setting: Setting, share: float
) -> tuple[Point, list[OtherValue]]:
    """Returns the best point, and those that differ from it in one value. Their intervals allow for the whole grid."""
    if len(subject.points) == 1:
        return subject.points[0], []
    contests = [_contest(inquiry, subject, setting, point) for point in subject.points]
    counts = [inquiry.deals(*contest, share=min(1.0, share / len(contests))) for contest in contests]
    deals = inquiry.experiment.deals("search", max(counts))
    tasks = [Task(contest.lineups(), deals[:count]) for contest, count in zip(contests, counts, strict=True)]
    tried = inquiry.experiment.play(tasks, "Searching")
    best = subject.points[PLAIN.best(tried)]
    others = []
    for point, contest, totals in zip(subject.points, contests, tried, strict=True):
        changed = [name for name in best if point[name] != best[name]]
        if len(changed) == 1:
            finding = Finding(contest, totals.gain(claims=len(tried)), totals.games)
            others.append(OtherValue(changed[0], point[changed[0]], finding))
    return best, others
