"""Plays a guide's claims, has its positions judged, and fails if any of them does not hold."""

from collections.abc import Mapping
from typing import NamedTuple

from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.report.guide_file import Guide, Lesson
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import Interval, interval
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import MERIT
from boardsim.findings.claims import Claim, PlayedClaim
from boardsim.present.claims import failure_of


class CheckedGuide(NamedTuple):
    guide: Guide
    claims: Mapping[str, PlayedClaim]
    judgments: Mapping[str, Judgment]
    """For each of its lessons."""


def check_guide(experiment: Experiment, guide: Guide) -> CheckedGuide:
    claims = {name: _played(experiment, claim) for name, claim in guide.claims.items()}
    judgments = {name: _judged(lesson) for name, lesson in guide.lessons.items()}
    failures = [failure_of(name, played) for name, played in claims.items() if not played.holds]
    for name, lesson in guide.lessons.items():
        if judgments[name].case_for(lesson.better, lesson.worse) is None:
            failures.append(
                f"positions.{name}: the judge does not find {lesson.better} right and {lesson.worse} wrong."
            )
    if failures:
        heading = f"The report was not written, as the games do not bear out {count(len(failures), 'claim')}."
        raise BoardsimError("\n".join([heading, *failures]))
    return CheckedGuide(guide, claims, judgments)


def _played(experiment: Experiment, claim: Claim) -> PlayedClaim:
    """Plays the seed's first deals, as `compare` does. So no claim's figure changes when another is added."""
    setting, a, b, field = claim.contest
    measure = claim.measure
    lineups = [setting.match(a, field), setting.match(b, field)] if measure else claim.contest.lineups()
    measures = [measure] if measure else [MERIT]
    (played,) = experiment.play([Task(lineups, range(setting.deals(claim.games)), arguments=(measures,))], "Claims")
    if measure:
        of_a, of_b = (interval(played.sample(measure, side), None) for side in (0, 1))
        return PlayedClaim(claim, of_a, of_b, interval(played.difference(measure), None))
    fair = setting.fair_share or 0.0
    of_b = played.figure(1) if len(lineups) > 1 else Interval(fair, fair, fair)
    return PlayedClaim(claim, played.figure(0), of_b, played.gain())


def _judged(lesson: Lesson) -> Judgment:
    return judge_for(lesson.setting, lesson.field).judge(lesson.here)
