"""The recipe for "how many?": follow a habit up to each number and then no more, and pick the best number."""

from dataclasses import replace

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps import confirm
from boardsim.analysis.questions.steps.record import watch
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import Contest
from boardsim.experiment.race import Round, race
from boardsim.experiment.setting import Setting
from boardsim.findings.finding import Finding
from boardsim.findings.others import HowManyFindings
from boardsim.findings.question import HowManySubject
from boardsim.habits.expressions import threshold
from boardsim.habits.lines import ALWAYS, NEVER
from boardsim.habits.playbook import Playbook

MOST_NUMBERS = 5
# In budgets. All but the first are for each number.
WATCHING = 0.1
RACING = 1.0
CONFIRMING = 1.5
AT_ANOTHER_COUNT = 0.5


def study_how_many(inquiry: Inquiry, subject: HowManySubject) -> HowManyFindings:
    setting, field, base = inquiry.setting, inquiry.field, subject.base
    seen = watch(inquiry, base, subject.choice.habit, [subject.counted], WATCHING)
    if not len(seen):
        raise BoardsimError(f"In {seen.games:,} games, the choice that {inquiry.question.name} is about never came up.")
    fewest = int(seen.values[subject.counted].min())
    players = {number: _stopping_at(subject, number, base) for number in range(fewest, fewest + MOST_NUMBERS)}
    only_round = Round(inquiry.deals(setting, base, field, share=RACING), 1)
    (best,) = race(
        inquiry.experiment, list(players), lambda number: setting.match(players[number], field), [only_round]
    )

    def confirmed(table: Setting, share: float, claims: int) -> dict[int, Finding]:
        contests = [Contest(table, player, base, field) for player in players.values()]
        deals = inquiry.deals(table, base, field, share=share)
        return dict(zip(players, confirm.measured_together(inquiry, contests, deals, claims)[0], strict=True))

    by_number = confirmed(setting, CONFIRMING, MOST_NUMBERS)
    counts = inquiry.other_counts()
    by_count = [confirmed(place.setting, AT_ANOTHER_COUNT, MOST_NUMBERS * len(counts)) for place in counts]
    adapted = {}
    if by_number[best].verdict == "better":
        adapted = confirm.among_followers(
            inquiry, by_number[best].contest, lambda rival: _stopping_at(subject, best, rival)
        )
    return HowManyFindings(subject, best, by_number, by_count, adapted)


def _stopping_at(subject: HowManySubject, number: int, base: Player) -> Player:
    habit = subject.choice.habit
    until = replace(habit, when=threshold(subject.counted, "<=", number - 1) & habit.when, points=ALWAYS)
    after = replace(habit, when=threshold(subject.counted, ">=", number) & habit.when, points=NEVER)
    return Playbook(base, [until, after])
