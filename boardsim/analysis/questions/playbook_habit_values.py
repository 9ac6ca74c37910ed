"""A playbook as a question: each of its lines is credited with what it adds to the others."""

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.claims import HEADLINE, Claim, confirm_all, measured
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import PlanSubject
from boardsim.engine.model.strategy import Player
from boardsim.english import listing, numbered
from boardsim.experiment.confirm import Contest
from boardsim.habits.lines import each_left_out
from boardsim.habits.playbook import Playbook, names_of
from boardsim.habits.sentences import sentence_for
from boardsim.present.findings import ORDINARY, STRONG, Cell, by_group
from boardsim.present.results import Text
from boardsim.present.verdicts import say

WHOLE = "the whole plan"
PARTS, STRONG_PARTS = 8.0, 3.0  # in budgets, for all the lines together


def answer_plan(inquiry: Inquiry, subject: PlanSubject) -> Answer:
    setting, field, playbook = inquiry.setting, inquiry.field, subject.playbook
    lines, base = playbook.lines, playbook.base
    names = names_of(lines)
    column = ORDINARY if base.label == setting.game.baseline else base.label

    def claims_for(hands: Player, group: str, heading: str, share: float) -> list[Claim]:
        whole = playbook if hands is base else Playbook(hands, lines)
        claims = [Claim(group, f"{WHOLE}, for {heading}", Contest(setting, whole, hands, field), Cell(WHOLE, heading))]
        for name, others in zip(names, each_left_out(lines), strict=True):
            contest = Contest(setting, whole, Playbook(hands, others) if others else hands, field)
            claims.append(
                Claim("parts", f"{name}, for {heading}", contest, Cell(name, heading), min(share / len(lines), 2))
            )
        return claims

    whole, *parts = claims_for(base, "answer", column, PARTS)
    strong = inquiry.strong
    # A whole card leaves its base no say.
    is_an_addition = strong and base.label != strong.label and not playbook.is_whole
    in_strong_hands = claims_for(strong, "plan", STRONG, STRONG_PARTS) if strong and is_an_addition else []
    elsewhere = [
        *(Claim("players", each.with_players, Contest(each, playbook, base, field)) for each in inquiry.other_counts()),
        *(
            Claim("opponents", f"against {each.label}", Contest(setting, playbook, base, each))
            for each in inquiry.other_fields()
        ),
    ]
    headline, *others = confirm_all(inquiry, whole, [*in_strong_hands, *elsewhere])
    findings = [headline, *(measured(inquiry, each, claims=2 * len(parts)) for each in parts), *others]

    words, best = inquiry.words, playbook
    effect = say("plan", headline.verdict, base=base.label, verb=words.verb, gain=words.change(headline.gain))
    verdicts = [each.verdict for each in findings[1 : 1 + len(parts)]]
    for verdict, advice in (("better", "Keep"), ("worse", "Drop")):
        if named := [name for name, each in zip(names, verdicts, strict=True) if each == verdict]:
            effect += f" {advice} {_together(named)}."
    kept = [line for line, verdict in zip(lines, verdicts, strict=True) if verdict != "worse"]
    if 0 < len(kept) < len(lines):
        best, cell = Playbook(base, kept), Cell("what is left of it", column)
        headline = measured(inquiry, Claim("answer", cell.row, Contest(setting, best, base, field), cell, HEADLINE))
        findings = [headline, findings[0]._replace(group="plan"), *findings[1:]]
        effect += f" What is left {words.gives(headline.gain)} than {base.label} alone."
    opening = Text(effect, say("plan's lead", headline.verdict, part="The plan" if best is playbook else "Part of it"))
    remarks = [Text(sentence_for(line), f"{name.capitalize()}.") for name, line in zip(names, lines, strict=True)]
    key = f"A line's figure is the {words.gains} that it adds to the others"
    prose = Prose(f"{opening.lead} {effect}", opening, remarks, [Text(*each) for each in by_group(findings)], key)
    return Answer(inquiry, headline, prose, findings, best if headline.verdict == "better" else base)


def _together(names: list[str]) -> str:
    """Joins "step 1", "step 3" and "price 2" as "steps 1 and 3 and price 2"."""
    numbers: dict[str, list[str]] = {}
    for noun, number in map(str.split, names):
        numbers.setdefault(noun, []).append(number)
    return listing([numbered(noun, each) for noun, each in numbers.items()])
