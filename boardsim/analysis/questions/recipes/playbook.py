"""The recipe for a playbook: play it whole, each of its lines alone, and all but each line."""

from collections.abc import Sequence

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps import confirm
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest
from boardsim.findings.finding import Finding
from boardsim.findings.others import LineWorth, PlaybookFindings
from boardsim.findings.question import PlaybookSubject
from boardsim.habits.lines import Line, each_left_out
from boardsim.habits.playbook import Playbook

# In budgets:
ALL_LINES = 6.0  # alone, and as much again with the others
ALL_LINES_IN_STRONG_HANDS = 3.0
MOST_FOR_A_LINE = 2.0


def study_playbook(inquiry: Inquiry, subject: PlaybookSubject) -> PlaybookFindings:
    playbook = subject.playbook
    home = Contest(inquiry.setting, playbook, playbook.base, inquiry.field)
    whole = confirm.measured(inquiry, home, confirm.HEADLINE)
    strong = inquiry.strong
    if playbook.is_whole or (strong and strong.label == playbook.base.label):  # a whole card leaves its base no say
        strong = None
    lines = playbook.lines
    worths = [
        _worth(inquiry, home, strong, line, others) for line, others in zip(lines, each_left_out(lines), strict=True)
    ]

    kept = [line for line, worth in zip(lines, worths, strict=True) if worth.with_the_others.verdict != "worse"]
    trimmed = None
    if 0 < len(kept) < len(lines):
        trimmed = confirm.measured(inquiry, home._replace(a=Playbook(playbook.base, kept)), confirm.HEADLINE)
    advised = trimmed or whole

    def follow(rival: Player) -> Player:
        return advised.contest.a if playbook.is_whole else Playbook(rival, kept)

    return PlaybookFindings(
        subject,
        whole,
        worths,
        trimmed,
        confirm.aside(inquiry, home._replace(a=Playbook(strong, lines), b=strong), 1.0) if strong else None,
        confirm.at_places(inquiry, home, [*inquiry.other_counts(), *inquiry.other_fields()]),
        confirm.among_followers(inquiry, advised.contest, follow) if advised.verdict == "better" else {},
    )


def _worth(inquiry: Inquiry, home: Contest, strong: Player | None, line: Line, others: Sequence[Line]) -> LineWorth:
    lines, base = len(others) + 1, home.b
    share, claims = min(ALL_LINES / lines, MOST_FOR_A_LINE), 4 * lines
    with_the_others = confirm.measured(inquiry, home._replace(b=_following(base, others)), share, claims)
    alone: Finding = with_the_others
    if others:
        alone = confirm.measured(inquiry, home._replace(a=Playbook(base, [line])), share, claims)
    if strong is None:
        return LineWorth(alone, with_the_others, None)
    assert isinstance(home.a, Playbook)
    contest = home._replace(a=Playbook(strong, home.a.lines), b=_following(strong, others))
    share = min(ALL_LINES_IN_STRONG_HANDS / lines, MOST_FOR_A_LINE)
    return LineWorth(alone, with_the_others, confirm.aside(inquiry, contest, share))


def _following(base: Player, lines: Sequence[Line]) -> Player:
    return Playbook(base, lines) if lines else base
