"""The recipe for a habit: watch for it, search for the best advice, confirm that, and try it elsewhere."""

import math
from collections.abc import Mapping
from functools import partial

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps import confirm
from boardsim.analysis.questions.steps.elsewhere import OtherTables
from boardsim.analysis.questions.steps.examples import Example, find_examples
from boardsim.analysis.questions.steps.record import Opportunities, watch
from boardsim.analysis.questions.steps.rule_search import Found, RuleSearch
from boardsim.analysis.questions.steps.strong_play import strong_play
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import NOTABLE
from boardsim.findings.finding import Finding
from boardsim.findings.habit import AtATable, HabitFindings, Trial
from boardsim.findings.question import Choice, HabitSubject
from boardsim.findings.rules import NOT_AT_ALL, WHENEVER, Rule, RuleSet, Table, is_worth_it, price_term
from boardsim.habits.playbook import has_never

WATCHING = 0.3  # in budgets
BLUNT = 0.6  # likewise, for each of always and never
BLUNT_CLAIMS = 8
WITHOUT_OTHER_TABLES = 1.5  # the effort at the asked table, if it is the only one
MOST_OPTIONS_IN_A_TABLE = 4
SETTLING_MARGIN = 0.4 * NOTABLE  # at which a gain is either shown, or too small to count
Seen = Mapping[Choice, Opportunities]


def study_habit(inquiry: Inquiry, subject: HabitSubject) -> tuple[HabitFindings, list[Example]]:
    table = Table(inquiry.setting, subject.base, inquiry.field)
    seen = _watch_the_base(inquiry, subject)
    usage = {choice: opportunities.usage for choice, opportunities in seen.items()}
    searched = {choice: seen[choice] for choice in subject.options or subject.choices if len(seen[choice])}
    if not searched:
        return HabitFindings(subject, usage, AtATable(Trial((), Finding(table.contest(()))))), []

    other_tables = OtherTables(inquiry, table, searched)
    places = other_tables.places()
    effort = 1.0 if places else WITHOUT_OTHER_TABLES
    search = RuleSearch(inquiry, table, searched, effort)
    best = search.for_options() if subject.options else search.for_habits(only_more=len(subject.choices) > 1)

    blunt = _blunt_rules(subject, seen)
    challenger, home = _confirm_at_home(inquiry, table, best.challenger, blunt, seen, effort)
    advice = home.advice.rules
    shown_elsewhere = [rules for rules in blunt if rules[0].strength == WHENEVER or subject.is_on_purpose]
    found = HabitFindings(
        subject,
        usage,
        home,
        challenger,
        elsewhere=other_tables.try_out(places, advice, best.contenders, shown_elsewhere),
        plan=confirm.gain_of_the_plan(inquiry, table.contest(advice), subject.plan),
        yardsticks=confirm.against_yardsticks(inquiry, table.contest(advice)) if advice else [],
        effects=confirm.effects_of(inquiry, table.contest(challenger)) if challenger else [],
    )
    found = _with_followers(inquiry, found)._replace(games_needed=0 if advice else _games_needed(inquiry, found, best))
    if inquiry.strong is None or inquiry.strong.label == subject.base.label:
        return found, []
    strong, its_opportunities = strong_play(inquiry, subject, inquiry.strong)
    examples = find_examples(inquiry.setting, strong, its_opportunities) if len(its_opportunities) else []
    return found._replace(strong=strong), examples


def _watch_the_base(inquiry: Inquiry, subject: HabitSubject) -> Seen:
    share, price = WATCHING / len(subject.options or subject.choices), price_term(inquiry.setting.game)
    seen = {}
    for choice in (*subject.choices, *subject.options):
        terms = list(dict.fromkeys(filter(None, [*choice.situations, *choice.terms, price])))
        advisors = [inquiry.strong] if inquiry.strong and choice.terms else []
        seen[choice] = watch(inquiry, subject.base, choice.habit, terms, share, advisors)
        if len(seen[choice]) and seen[choice].is_barred and has_never(subject.base):
            raise BoardsimError(
                f"{subject.base.label} rules those moves out with `never`. Ask with the base under that."
            )
    return seen


def _blunt_rules(subject: HabitSubject, seen: Seen) -> list[RuleSet]:
    """Returns the rules that get a figure whatever the advice: to do it every time, and for one habit never to.

    Where a few options have no name as a whole, each is done every time.
    """
    first = subject.choices[0]
    if 0 < len(subject.options) <= MOST_OPTIONS_IN_A_TABLE and first.name is None:
        return [(Rule(option, WHENEVER),) for option in subject.options if len(seen[option])]
    rules: list[RuleSet] = [(Rule(choice, WHENEVER),) for choice in subject.choices if len(seen[choice])]
    if len(subject.choices) == 1 and rules:
        rules.append((Rule(first, NOT_AT_ALL),))
    return rules


def _confirm_at_home(
    inquiry: Inquiry, table: Table, challenger: RuleSet, blunt: list[RuleSet], seen: Seen, effort: float
) -> tuple[RuleSet, AtATable]:
    """Returns the last challenger, and the findings. A blunt rule that gains takes the place of one that does not."""

    def headline(rules: RuleSet) -> Finding:
        return confirm.measured(inquiry, table.contest(rules), confirm.HEADLINE * effort)

    findings = {challenger: headline(challenger)}
    for rules in blunt:
        (rule,) = rules
        if not seen[rule.choice].changes_by(rule.strength).any():  # the base plays so already
            findings.setdefault(rules, Finding(table.contest(rules)))
        elif rules not in findings:
            findings[rules] = confirm.measured(inquiry, table.contest(rules), BLUNT, BLUNT_CLAIMS)
    gaining = [rules for rules, finding in findings.items() if is_worth_it(rules, finding)]
    if gaining and challenger not in gaining:
        challenger = gaining[0]
        findings[challenger] = headline(challenger)
    trials = [Trial(rules, finding) for rules, finding in findings.items() if rules]
    if is_worth_it(challenger, findings[challenger]):
        return challenger, AtATable(Trial(challenger, findings[challenger]), trials)
    return challenger, AtATable(Trial((), Finding(table.contest(()))), trials)


def _with_followers(inquiry: Inquiry, found: HabitFindings) -> HabitFindings:
    """Tries the advice among rivals who follow it: at the asked table, or else at the nearest count that has some."""
    tables = [found.home, *(other.found for other in found.elsewhere if other.place.kind == "players")]
    for table in tables:
        if rules := table.advice.rules:
            contest = table.advice.finding.contest
            adapted = confirm.among_followers(inquiry, contest, partial(_following, contest.setting, rules))
            return found._replace(adapted=adapted)
    return found


def _following(setting: Setting, rules: RuleSet, rival: Player) -> Player:
    return Table(setting, rival, rival).player(rules)


def _games_needed(inquiry: Inquiry, found: HabitFindings, best: Found) -> int:
    """Returns 0 if the games rule out a notable gain, and else a round number of them that should settle it."""
    setting = inquiry.setting
    tried = found.home.finding_for(found.challenger) or found.home.advice.finding
    could_be_notable = tried.gain.high >= NOTABLE * setting.aim.unit
    is_open = could_be_notable or math.isnan(best.games_needed) or (inquiry.effort < 1 and _may_yet_turn(found))
    if not is_open and best.games_needed == 0:
        return 0
    needed: list[float] = [2 * inquiry.deals(*tried.contest) * setting.teams]
    if is_open:
        needed.append(len(tried.contest.lineups()) * max(setting.variance, 0.16) * (2 / SETTLING_MARGIN) ** 2)
    if not math.isnan(best.games_needed):
        needed.append(best.games_needed)
    unit = 10 ** int(math.log10(max(needed)))
    return int(math.ceil(max(needed) / unit) * unit)


def _may_yet_turn(found: HabitFindings) -> bool:
    """Says whether more games could change which kind of "no" the answer is, which a quick answer must leave open."""
    if found.hardly_matters:
        return False
    never_loses = found.never is not None and found.never.loses_much
    if found.subject.is_on_purpose and found.never and found.never.games:
        return not never_loses
    return not (never_loses or (found.always is not None and found.always.loses_much))
