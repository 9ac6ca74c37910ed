"""Tries the advice at other player counts, under other rules and against other opponents, and sees where it flips."""

from collections.abc import Mapping
from typing import NamedTuple

from boardsim.analysis.questions.claims import is_too_wide
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.habit_answer.rules import RuleSet, Table, is_worth_it
from boardsim.analysis.questions.habit_answer.search import BASE, CLEARLY, RuleSearch
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Choice
from boardsim.experiment.confirm import confirm
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.experiment.totals import MERIT
from boardsim.present.findings import FOLLOWING, NEVER_DOING_IT, Finding, at_count, no_change

ALL_TOGETHER = 2.0  # in budgets, for confirming the advice
SEARCH = 0.6  # of a table's share, what its search gets besides
WORTH_POLISHING = 0.05
STRONG_FIELD = 1.5  # in budgets, since its games are slow


class OtherTable(NamedTuple):
    group: str
    label: str
    table: Table
    is_required: bool = False


class Elsewhere(NamedTuple):
    """Holds what became of the advice `before` at another table. `gain` is for `advice`, which may be new or none."""

    other: OtherTable
    before: RuleSet
    gain_before: Finding
    advice: RuleSet
    gain: Finding
    never: Finding | None


def other_tables(inquiry: Inquiry, home: Table) -> tuple[list[OtherTable], float]:
    """Returns the tables whose figures would mean something, and the share of the budget that each is to get."""
    setting, strong = home.setting, inquiry.strong
    counts = inquiry.other_counts()
    tables = [OtherTable("players", each.with_players, home._replace(setting=each)) for each in counts]
    for each in (setting, *counts):
        for reading in setting.game.readings:
            read = each.but(rules=reading.rules)
            if each.players in reading.players and read.rules.digest != each.rules.digest:
                label = reading.say if each is setting else f"{each.with_players}, {reading.say}"
                tables.append(OtherTable("rules", label, home._replace(setting=read), is_required=each is setting))
    have = {each.table.setting.rules.digest for each in tables if each.is_required}
    tables += [
        OtherTable("rules", label, home._replace(setting=each))
        for label, each in inquiry.other_rules()
        if each.rules.digest not in have
    ]
    tables += [
        OtherTable(
            "opponents",
            f"against {each.label}",
            home._replace(field=each),
            inquiry.thorough and strong is not None and each.label == strong.label,
        )
        for each in inquiry.other_fields()
    ]
    share = ALL_TOGETHER / max(len(tables), 4)

    def is_worth_playing(other: OtherTable) -> bool:
        deals = inquiry.deals(*other.table, share=share)
        return other.is_required or not is_too_wide(other.table.contest(()), deals, _claims(tables))

    return list(filter(is_worth_playing, tables)), share


def _claims(tables: list[OtherTable]) -> int:
    """They have an eighth of the answer's chance of error between them."""
    return 4 * max(len(tables), 1)


def try_elsewhere(
    inquiry: Inquiry,
    tables: list[OtherTable],
    share: float,
    seen: Mapping[Choice, Opportunities],
    *,
    advice: RuleSet,
    contenders: list[RuleSet],
    never: RuleSet,
) -> list[Elsewhere]:
    """Each table starts from the advice for its player count, which the tables before it have settled."""
    by_count, results = {inquiry.setting.players: advice}, []
    for other in tables:
        table, players = other.table, other.table.setting.players
        before = by_count.get(players, advice)
        rival = before
        if other.group != "opponents":
            rival = _best_here(RuleSearch(inquiry, table, seen, SEARCH * share), before, contenders)
        tried = [each for each in dict.fromkeys([before, rival, never if other.group == "players" else ()]) if each]
        if not tried and other.group != "players":
            continue
        deals = inquiry.deals(*table, share=STRONG_FIELD if other.is_required and other.group == "opponents" else share)
        results.append(_confirmed(inquiry, other, tried, deals, _claims(tables), (before, rival, never)))
        if other.group == "players":
            by_count[players] = results[-1].advice
    return results


def _best_here(search: RuleSearch, before: RuleSet, contenders: list[RuleSet]) -> RuleSet:
    drafts = [each for each in dict.fromkeys([before, *contenders]) if each]
    if not drafts or drafts == [before]:
        return before
    heat = search.heat(drafts, 1.0)
    best = heat.best(among=len(drafts))
    if min(heat.errors_ahead(best, each) for each in (0 if before else BASE, BASE)) < CLEARLY:
        return before
    return search.polished(drafts[best], 1.0) if heat.ahead(best, BASE)[0] > WORTH_POLISHING else drafts[best]


def _confirmed(
    inquiry: Inquiry, other: OtherTable, tried: list[RuleSet], deals: int, claims: int, roles: tuple[RuleSet, ...]
) -> Elsewhere:
    """`roles` are the advice so far, its rival here, and never doing it."""
    table, (before, rival, never) = other.table, roles
    players = table.setting.players
    lineups = [table.lineup(each) for each in (*tried, ())]
    played = confirm(inquiry.experiment, (lineups, deals), measures=[MERIT])[0] if tried else None

    def finding(advice: RuleSet, row: str) -> Finding:
        cell = at_count(row, players) if other.group == "players" else None
        group, strategy = other.group if row == FOLLOWING else "never", str(table.player(advice))
        if not (advice and played):
            return no_change(group, other.label, cell=cell, strategy=strategy)
        gain = played.gain(tried.index(advice), claims=claims)
        return Finding(
            group, other.label, gain, deals * table.setting.teams, cell=cell, strategy=strategy, aim=table.setting.aim
        )

    advice = before if finding(before, FOLLOWING).verdict != "worse" else ()
    if played and rival != before and is_worth_it(rival, finding(rival, FOLLOWING)):
        is_ahead = not advice or played.gain(tried.index(rival), tried.index(before)).low > MARGIN * played.aim.unit
        advice = rival if is_ahead else advice
    never_here = finding(never, NEVER_DOING_IT) if other.group == "players" and never else None
    return Elsewhere(other, before, finding(before, FOLLOWING), advice, finding(advice, FOLLOWING), never_here)
