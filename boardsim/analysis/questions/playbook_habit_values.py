"""A playbook as a question: each of its habits is credited with what it adds to the others."""

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.claims import HEADLINE, Claim, confirm_all, measured
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import PlanSubject
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest
from boardsim.habit_search.lines import each_left_out
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import instruction
from boardsim.present.findings import ORDINARY, STRONG, Cell, by_group, in_100
from boardsim.present.results import Text
from boardsim.present.verdicts import say
from boardsim.present.words import count, listing

WHOLE = "the whole plan"
PARTS, STRONG_PARTS = 8.0, 3.0  # in budgets, for all the habits together


def answer_plan(inquiry: Inquiry, subject: PlanSubject) -> Answer:
    setting, field, playbook = inquiry.setting, inquiry.field, subject.playbook
    habits, base = playbook.habits, playbook.base
    column = ORDINARY if base.label == setting.game.baseline else base.label

    def claims_for(hands: Player, group: str, heading: str, share: float) -> list[Claim]:
        whole = playbook if hands is base else Playbook(hands, habits)
        claims = [Claim(group, f"{WHOLE}, for {heading}", Contest(setting, whole, hands, field), Cell(WHOLE, heading))]
        for index, others in enumerate(each_left_out(habits)):
            contest = Contest(setting, whole, Playbook(hands, others) if others else hands, field)
            name = f"habit {index + 1}"
            claims.append(
                Claim("parts", f"{name}, for {heading}", contest, Cell(name, heading), min(share / len(habits), 2))
            )
        return claims

    whole, *parts = claims_for(base, "answer", column, PARTS)
    strong = inquiry.strong
    in_strong_hands = claims_for(strong, "plan", STRONG, STRONG_PARTS) if strong and strong.label != base.label else []
    elsewhere = [
        *(
            Claim("players", f"with {count(each.players, 'player')}", Contest(each, playbook, base, field))
            for each in inquiry.other_counts()
        ),
        *(
            Claim("opponents", f"against {each.label}", Contest(setting, playbook, base, each))
            for each in inquiry.other_fields()
        ),
    ]
    headline, *others = confirm_all(inquiry, whole, [*in_strong_hands, *elsewhere])
    findings = [headline, *(measured(inquiry, each, claims=2 * len(parts)) for each in parts), *others]

    effect, best = say("plan", headline.verdict, base=base.label, gain=in_100(headline.gain)), playbook
    verdicts = [each.verdict for each in findings[1 : 1 + len(parts)]]
    for verdict, advice in (("better", "Keep"), ("worse", "Drop")):
        if numbers := [str(number) for number, each in enumerate(verdicts, 1) if each == verdict]:
            effect += f" {advice} {'habit' if len(numbers) == 1 else 'habits'} {listing(numbers)}."
    kept = [habit for habit, verdict in zip(habits, verdicts, strict=True) if verdict != "worse"]
    if 0 < len(kept) < len(habits):
        best, cell = Playbook(base, kept), Cell("what is left of it", column)
        headline = measured(inquiry, Claim("answer", cell.row, Contest(setting, best, base, field), cell, HEADLINE))
        findings = [headline, findings[0]._replace(group="plan"), *findings[1:]]
        effect += f" What is left wins {in_100(headline.gain)} than {base.label} alone."
    opening = Text(effect, say("plan's lead", headline.verdict, part="The plan" if best is playbook else "Part of it"))
    remarks = [Text(instruction(habit), f"Habit {number}.") for number, habit in enumerate(habits, 1)]
    key = "A habit's figure is the extra wins in 100 games that it adds to the others"
    prose = Prose(f"{opening.lead} {effect}", opening, remarks, [Text(*each) for each in by_group(findings)], key)
    return Answer(inquiry, headline, prose, findings, best if headline.verdict == "better" else base)
