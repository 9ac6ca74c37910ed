"""The design of a habit's answer: what is searched, and what is then claimed."""

from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.claims import (
    Claim,
    confirm_headline,
    confirm_others,
    confirm_strong_headline,
    measure_both_sides,
)
from boardsim.analysis.questions.habit_answer.best_rules import Best, RuleFinder, with_field
from boardsim.analysis.questions.habit_answer.sentences import Evidence, write
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import HabitSubject
from boardsim.present.findings import ORDINARY, STRONG, at_count

OTHER_COUNT = 0.12  # the share of the asked table's search that another player count gets
ORDINARY_CELL, STRONG_CELL, ASIDE, REASONS = 0.5, 0.4, 0.2, 0.1  # in budgets
WHOLE_PLAN = "the whole plan"

ByPlayerCount = dict[int, Best]  # by player count


def answer_habit(inquiry: Inquiry, subject: HabitSubject) -> Answer:
    """With two choices, each is set against the base as it is, and the headline is the one that looks better."""
    home, is_either_or = inquiry.setting.players, len(subject.choices) > 1
    finders = [RuleFinder(inquiry, each, against_never=not is_either_or) for each in subject.choices]
    tables = [_explore(inquiry, subject, each) for each in finders]
    leader = max(range(len(tables)), key=lambda side: (tables[side][home].rule is not None, tables[side][home].merit))
    finder, ordinary = finders[leader], tables[leader]
    strong: ByPlayerCount = {}
    if inquiry.strong and inquiry.strong.label != subject.base.label:
        for players, best in ordinary.items():
            strong[players] = finder.in_strong_hands(inquiry.strong, best, 1 if players == home else 0.5)

    names = [each.name or f"the {('first', 'second')[side]} habit" for side, each in enumerate(subject.choices)]
    ordinary_row = (
        ORDINARY if subject.base.label == inquiry.setting.game.baseline or subject.rest else subject.base.label
    )
    rows = names if is_either_or else [ordinary_row]
    strong_row = f"{names[leader]}, in strong hands" if is_either_or else STRONG
    claims = _row("players", rows[leader], ordinary, ORDINARY_CELL, "")
    headline = claims.pop(0)._replace(group="answer", label="at this table")
    if is_either_or:
        claims += _row("alternative", rows[1 - leader], tables[1 - leader], ORDINARY_CELL, f"{rows[1 - leader]} ")
    strong_claims = _row("strong", strong_row, strong, STRONG_CELL, "")
    claims += strong_claims[1:] + _whole_plan(subject, ordinary) + _asides(inquiry, finder, ordinary[home])

    findings = [confirm_headline(inquiry, headline), *confirm_others(inquiry, claims)]
    if strong_claims:
        place = 1 + sum(each.group in ("players", "alternative") for each in claims)
        findings.insert(place, confirm_strong_headline(inquiry, strong_claims[0]))
    contest = ordinary[home].contest
    measures = contest and measure_both_sides(inquiry, contest, REASONS)
    other = tables[1 - leader] if is_either_or else {}
    evidence = Evidence(ordinary, other, strong, findings, measures, sum(each.rules_tried for each in finders))
    player = contest.a if contest else subject.base
    return Answer(inquiry, findings[0], write(inquiry, subject, evidence), findings, player)


def _explore(inquiry: Inquiry, subject: HabitSubject, finder: RuleFinder) -> ByPlayerCount:
    effort = 1 / len(subject.choices)
    home = finder.search(inquiry.setting, subject.base, effort)
    table = {inquiry.setting.players: home}
    for each in inquiry.other_counts():
        table[each.players] = finder.search(each, subject.base, effort * OTHER_COUNT, home.rule)
    return table


def _row(group: str, row: str, table: ByPlayerCount, share: float, prefix: str) -> list[Claim]:
    return [
        Claim(group, f"{prefix}with {players} players", best.contest, at_count(row, players), share)
        for players, best in table.items()
    ]


def _whole_plan(subject: HabitSubject, table: ByPlayerCount) -> list[Claim]:
    if subject.rest is None:
        return []
    claims = _row("plan", WHOLE_PLAN, table, ASIDE, f"{WHOLE_PLAN} ")
    return [each._replace(contest=each.contest._replace(b=subject.rest.without)) for each in claims if each.contest]


def _asides(inquiry: Inquiry, finder: RuleFinder, best: Best) -> list[Claim]:
    """The asked table's rule, as it is, with one thing changed."""
    contest = best.contest
    if contest is None:
        return []
    cases = [
        *(("opponents", f"against {each.label}", with_field(best, each).contest) for each in inquiry.other_fields()),
        ("opponents", "when everyone else does it", with_field(best, contest.a).contest),
        *(
            ("baselines", f"compared with {each.label}", contest._replace(b=each))
            for each in inquiry.question.baselines
        ),
        *(
            ("rules", f"under {label}", finder.elsewhere(best, each, inquiry.field).contest)
            for label, each in inquiry.other_rules()
        ),
    ]
    if best.candidates.bars and contest.a is not best.candidates.base:
        cases.append(("usual", f"compared with {best.candidates.base.label}", contest._replace(b=best.candidates.base)))
    return [Claim(group, label, each, share=ASIDE) for group, label, each in cases]
