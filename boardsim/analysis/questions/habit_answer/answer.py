"""The recipe for a habit's answer: watch for it, search for the best advice, confirm that, and try it elsewhere."""

import math

from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.claims import HEADLINE, Claim, confirm_others, measure_both_sides, measured
from boardsim.analysis.questions.habit_answer.evidence import Evidence
from boardsim.analysis.questions.habit_answer.moments import find_moments
from boardsim.analysis.questions.habit_answer.opportunities import watch
from boardsim.analysis.questions.habit_answer.other_tables import ALL_TOGETHER, SEARCH, other_tables, try_elsewhere
from boardsim.analysis.questions.habit_answer.rules import NOT_AT_ALL, Rule, RuleSet, Table, is_worth_it, price_term
from boardsim.analysis.questions.habit_answer.search import Found, RuleSearch
from boardsim.analysis.questions.habit_answer.sentences import write
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import HabitSubject
from boardsim.errors import BoardsimError
from boardsim.experiment.statistics.intervals import NOTABLE
from boardsim.habits.playbook import has_never
from boardsim.present.findings import FOLLOWING, NEVER_DOING_IT, Finding, at_count, no_change

WATCHING, NEVER_COSTS, PLAINEST, ASIDE, REASONS = 0.3, 0.7, 0.4, 0.25, 0.1  # in budgets
AT_HOME = 7.0  # about what the search and the headline take, which share the games of tables that are not played
SETTLING_MARGIN = 0.4 * NOTABLE  # at which a gain is either shown, or too small to count


def answer_habit(inquiry: Inquiry, subject: HabitSubject) -> Answer:
    home, setting = Table(inquiry.setting, subject.base, inquiry.field), inquiry.setting
    strong, watching = inquiry.strong, WATCHING / len(subject.options or subject.choices)
    seen = {
        choice: watch(inquiry, subject.base, choice.habit, terms, watching, [strong] if strong and choice.terms else [])
        for choice in (*subject.choices, *subject.options)
        for terms in [list(dict.fromkeys(filter(None, [*choice.situations, *choice.terms, price_term(setting.game)])))]
    }
    searched = {each: seen[each] for each in subject.options or subject.choices if len(seen[each])}
    if any(each.is_barred for each in searched.values()) and has_never(subject.base):
        raise BoardsimError(f"{subject.base.label} rules those moves out with `never`. Ask with the base under that.")
    tables, share = other_tables(inquiry, home) if searched else ([], 0.0)
    effort = 1 + (1 + SEARCH) * max(ALL_TOGETHER - share * len(tables), 0) / AT_HOME
    search = RuleSearch(inquiry, home, searched, effort)
    if subject.options and searched:
        found = search.for_options()
    else:
        found = search.for_habits(only_more=len(subject.choices) > 1)

    first = subject.choices[0]
    is_barrable = len(subject.choices) == 1 and bool(searched) and seen[first].share_taken > 0
    never: RuleSet = (Rule(first, NOT_AT_ALL),) if is_barrable else ()

    def confirmed(challenger: RuleSet) -> tuple[Finding, RuleSet]:
        tried = measured(
            inquiry, Claim("tried", "the best rule that was tried", home.contest(challenger), share=HEADLINE * effort)
        )
        return tried, challenger if is_worth_it(challenger, tried) else ()

    tried, advice = confirmed(found.challenger)
    known = {found.challenger: tried}
    sides = {each: known.get(each) or _side(inquiry, home, each) for each in _sides(never, advice, found)}
    if not advice and (missed := [each for each in sides if is_worth_it(each, sides[each])]):
        found, (tried, advice) = found._replace(challenger=missed[0]), confirmed(missed[0])
        sides[found.challenger] = tried
    games_needed = 0 if advice else _games_needed(inquiry, home, tried, found)
    headline = tried if advice else no_change("", "", strategy=str(home.base))
    headline = headline._replace(group="answer", label="at this table", cell=at_count(FOLLOWING, setting.players))

    tables = [] if inquiry.is_brief else tables
    elsewhere = try_elsewhere(inquiry, tables, share, searched, advice=advice, contenders=found.contenders, never=never)
    asides = confirm_others(inquiry, _asides(inquiry, subject, home, advice), claims=16) if advice else []
    leading = subject.moments or (advice[0].choice if advice and not subject.options else first)
    is_warned_of = any(side.verdict == "worse" for side in sides.values()) and not (
        never and sides[never].verdict == "worse"
    )
    wants_moments = searched and (advice or is_warned_of or not inquiry.is_brief)
    moments = (
        find_moments(inquiry.for_strong_play(), strong, leading, home.player(advice))
        if strong and wants_moments
        else None
    )
    explained = advice or never or found.challenger
    measures = measure_both_sides(inquiry, home.contest(explained), REASONS) if explained else None

    findings = [headline._replace(is_settled=not games_needed), *(each.gain for each in elsewhere)]
    if never:
        cost = sides[never]
        findings.append(
            cost._replace(group="never", label="at this table", cell=at_count(NEVER_DOING_IT, setting.players))
        )
        findings += [each.never for each in elsewhere if each.never]
    findings += [tried] if found.challenger not in (advice, never, *sides) else []
    findings += [
        side._replace(label=f"making a habit of {rules[0].choice.name or 'it'}")
        for rules, side in sides.items()
        if rules not in (advice, never)
    ]
    findings += [*asides, *(each for each in (moments and moments.gain, moments and moments.kept) if each)]
    evidence = Evidence(
        subject, seen, advice, found, tried, games_needed, never, sides, elsewhere, asides, moments, explained, measures
    )
    examples = moments.examples if moments else []
    return Answer(inquiry, findings[0], write(inquiry, evidence), findings, home.player(advice), examples)


def _sides(never: RuleSet, advice: RuleSet, found: Found) -> list[RuleSet]:
    """Returns what else gets a figure: never doing it, and making a rule of it if that is not advised."""
    plainest: list[RuleSet] = [] if advice else [(each,) for each in found.plainest]
    return [never, *plainest] if never else plainest


def _side(inquiry: Inquiry, home: Table, advice: RuleSet) -> Finding:
    share = NEVER_COSTS if advice[0].step == NOT_AT_ALL else PLAINEST
    return measured(inquiry, Claim("tried", "a rule without conditions", home.contest(advice), share=share), claims=8)


def _games_needed(inquiry: Inquiry, home: Table, tried: Finding, found: Found) -> int:
    """Returns 0 if the games rule out a notable gain, and else a round number of them that should settle it."""
    could_be_notable = tried.gain.high >= NOTABLE * home.setting.aim.unit
    if not could_be_notable and found.games_needed == 0:
        return 0
    sides = len(home.contest(found.challenger).lineups())
    needed = [2 * inquiry.deals(*home) * home.setting.teams, found.games_needed]
    if could_be_notable or math.isnan(found.games_needed):
        needed.append(sides * max(home.setting.variance, 0.16) * (2 / SETTLING_MARGIN) ** 2)
    most = max(each for each in needed if not math.isnan(each))
    unit = 10 ** int(math.log10(most))
    return int(math.ceil(most / unit) * unit)


def _asides(inquiry: Inquiry, subject: HabitSubject, home: Table, advice: RuleSet) -> list[Claim]:
    contest = home.contest(advice)
    cases = [
        *[("opponents", "when everyone else does it", contest._replace(field=contest.a))] * (home.setting.teams > 1),
        *(
            ("baselines", f"compared with {each.label}", contest._replace(b=each))
            for each in inquiry.question.baselines
        ),
        *([("plan", "the whole plan", contest._replace(b=subject.rest.without))] if subject.rest else []),
    ]
    return [Claim(*each, share=ASIDE) for each in cases]
