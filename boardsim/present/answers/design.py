"""Writes the answers about a game itself: its seats, its length, its scores, its comebacks and its luck."""

from collections.abc import Sequence

from boardsim.engine.model.strategy import Player
from boardsim.english import capital, count, listing
from boardsim.experiment.statistics.intervals import MARGIN, Interval
from boardsim.findings.design import (
    ComebackFindings,
    Leads,
    LuckFindings,
    SeatFindings,
    SkillStep,
    Spread,
    SpreadFindings,
    disagree,
)
from boardsim.players.noisy import ONCE_IN
from boardsim.present.answers import sentences as say
from boardsim.present.answers.prose import Cell, Entry, Prose
from boardsim.present.results import Text
from boardsim.present.verdicts import say as verdict_words
from boardsim.present.wording import WINS, Wording
from boardsim.present.words import percent

LEVELS = "ordinary players", "strong players"
# The differences that are worth telling:
NOTABLE_SHARE = 0.02
NOTABLE_RATIO = 0.05
# How far the half-time leader's chance has come, from a fair share to a sure win:
RUNAWAY = 0.6
OPEN = 0.4
_LEAD_ROWS = (
    "the leader after a quarter wins",
    "the leader at half time wins",
    "the leader after three quarters wins",
    "lead changes in a game",
    "winning margin, in points",
)


def _on_strong_play(levels: Sequence[Player], difference: str) -> list[str]:
    if len(levels) == 1:
        return []
    return [f"Strong players ({levels[1].label} in every seat) {difference or 'are not clearly different in this'}."]


def write_seat_order(found: SeatFindings) -> Prose:
    setting, words = found.setting, Wording(found.setting.aim)
    entries = []
    for group, level, seats in zip(("seats", "strong"), LEVELS, found.seats, strict=False):
        for number, seat in enumerate(seats, 1):
            entries.append(Entry(group, f"seat {number}", *seat, Cell(f"seat {number}", level), aim=setting.aim))
    elsewhere = [
        Entry(place.kind, say.where(place, setting), *edge, aim=setting.aim) for place, edge in found.elsewhere
    ]
    headline = Entry("answer", "seat 1", *found.first, aim=setting.aim)
    average = f"a fair share of {percent(setting.fair_share)}" if setting.fair_share else "the average seat"
    text = say.joined(
        f"With {count(setting.players, f'{found.levels[0].label} player')}, the first seat "
        f"{words.gives(headline.figure)} than {average}.",
        "A team goes by its first seat." if setting.players > setting.teams else "",
    )
    opening = Text(text, verdict_words("first seat", headline.verdict))
    remarks = _on_strong_play(found.levels, _seats_that_differ(found))
    asides = [
        f"{paragraph.lead} {paragraph.text}" for paragraph in say.listed(elsewhere, "The first seat at other tables:")
    ]
    return Prose(opening, headline, [*entries, *elsewhere], f"{words.gains}, over the average", remarks, asides)


def _seats_that_differ(found: SeatFindings) -> str:
    pairs = enumerate(zip(found.seats[0], found.seats[-1], strict=True), 1)
    margin = MARGIN * found.setting.aim.unit
    seats = [f"seat {number}" for number, (own, theirs) in pairs if disagree(own.figure, theirs.figure, margin)]
    return f"differ in {listing(seats)}" if seats else ""


def _usual(spread: Spread) -> str:
    return f"{spread.low} to {spread.high}" if spread.low < spread.high else f"exactly {spread.low}"


def _strong_spread(found: SpreadFindings) -> Spread | None:
    """Returns the strong players' spread, if their mean is clearly another."""
    ordinary, strong = found.spreads[0].mean.figure, found.spreads[-1].mean.figure
    return found.spreads[-1] if disagree(ordinary, strong, NOTABLE_RATIO * abs(ordinary.value)) else None


def _spread_entries(found: SpreadFindings, row: str) -> tuple[list[Entry], list[Entry]]:
    """Returns the entries for the means at the asked table, and those for other tables."""
    means = [
        Entry(group, f"{row}, among {level}", *spread.mean, Cell(row, level), "number")
        for group, level, spread in zip(("answer", "strong"), LEVELS, found.spreads, strict=False)
    ]
    elsewhere = [
        Entry(place.kind, say.where(place, found.setting), *mean, unit="number") for place, mean in found.elsewhere
    ]
    return means, elsewhere


def _means_elsewhere(entries: Sequence[Entry]) -> list[str]:
    figures = [f"{entry.figure.value:.0f} {entry.label}" for entry in entries]
    return [f"Among ordinary players, the mean is {listing(figures)}."] if figures else []


def write_length(found: SpreadFindings) -> Prose:
    players, ordinary = found.setting.players, found.spreads[0]
    means, elsewhere = _spread_entries(found, "turns in a game")
    capped = [
        Entry("capped", level, *spread.capped, Cell("games that hit the turn cap", level), "share")
        for level, spread in zip(LEVELS, found.spreads, strict=False)
    ]
    if not any(entry.figure.value for entry in capped):
        capped = [entry._replace(cell=None) for entry in capped]
    mean = ordinary.mean.figure.value
    for_each = f", or {mean / players:.0f} for each of {players} players" if players > 1 else ""
    opening = Text(f"At least eight games in ten last {_usual(ordinary)} turns.", f"About {mean:.0f} turns{for_each}.")
    strong = _strong_spread(found)
    difference = (
        f"take {strong.mean.figure.value / mean:.2g} times as long: mostly {_usual(strong)} turns" if strong else ""
    )
    asides = [*_means_elsewhere(elsewhere), f"The turn cap is {found.setting.game.max_turns:,}."]
    return Prose(
        opening, means[0], [*means, *capped, *elsewhere], "means", _on_strong_play(found.levels, difference), asides
    )


def write_winning_score(found: SpreadFindings) -> Prose:
    ordinary, strong = found.spreads[0], _strong_spread(found)
    means, elsewhere = _spread_entries(found, "the winner's score")
    text = f"Among ordinary players, the winner has {_usual(ordinary)} in at least eight games in ten."
    opening = Text(text, f"About {ordinary.mean.figure.value:.0f} points.")
    remarks = _on_strong_play(found.levels, f"mostly win with {_usual(strong)}" if strong else "")
    return Prose(opening, means[0], [*means, *elsewhere], "means", remarks, _means_elsewhere(elsewhere))


def write_comebacks(found: ComebackFindings) -> Prose:
    leads, fair = found.leads[0], 1 / found.setting.teams
    entries = []
    for group, level, figures in zip(("ordinary", "strong"), LEVELS, found.leads, strict=False):
        for row, figure in zip(_LEAD_ROWS, figures, strict=True):
            entry = Entry(group, f"{level}: {row}", *figure, Cell(row, level), "number")
            entries.append(entry._replace(unit="share") if row in _LEAD_ROWS[:3] else entry)
    half_time = leads.at_half_time.figure.value
    text = (
        f"The leader at half time wins {half_time:.0%} of games, where a fair share is {fair:.0%}, "
        f"and is overtaken in the rest. "
        f"The lead changes hands {leads.changes.figure.value:.1f} times, "
        f"and the winner ends {leads.margin.figure.value:.1f} points ahead."
    )
    decided = (half_time - fair) / (1 - fair)
    lead = (
        "Seldom."
        if decided >= RUNAWAY
        else "Yes, often."
        if decided <= OPEN
        else "Yes, but the leader is the favorite."
    )
    remarks = _on_strong_play(found.levels, _comebacks_differ(leads, found.leads[-1]))
    remarks.append("The leader is whoever would win if the game stopped there.")
    return Prose(Text(text, lead), entries[Leads._fields.index("at_half_time")], entries, "means", remarks)


def _comebacks_differ(ordinary: Leads, strong: Leads) -> str:
    own, theirs = ordinary.at_half_time.figure, strong.at_half_time.figure
    if not disagree(own, theirs, NOTABLE_SHARE):
        return "overtake the half-time leader about as often"
    return f"overtake the half-time leader {'more' if theirs.value < own.value else 'less'} often"


def write_luck_or_skill(found: LuckFindings) -> Prose:
    setting, deal = found.setting, found.deal_explains[0].figure
    row = "share of the result that the deal explains"
    entries = [
        Entry(group, f"the deal, among {level}", *share, Cell(row, level), "share")
        for group, level, share in zip(("luck", "strong"), LEVELS, found.deal_explains, strict=False)
    ]
    for step in found.steps:
        player, weaker = step.finding.contest.a, step.finding.contest.b
        label = f"{player.label} {'among' if setting.teams > 1 else 'in place of'} {weaker.label}"
        entries.append(
            Entry("wins", label, step.figure, step.finding.games, unit="share" if setting.aim.is_win else "number")
        )
        entries.append(Entry.of(step.finding, "skill", label))
    text = say.joined(
        *(_step_sentence(found, step) for step in found.steps),
        f"A fair share is {percent(setting.fair_share)}." if setting.fair_share else "",
        f"The deal alone explains {percent(deal.value)} of {'who wins' if setting.aim.is_win else 'the result'} "
        f"({WINS.range(deal)}), not counting luck that depends on what is played.",
    )
    among_strong = found.deal_explains[-1].figure
    difference = "differ in how much the deal explains" if disagree(deal, among_strong, NOTABLE_SHARE) else ""
    remarks = _on_strong_play(found.levels, difference)
    for step in found.steps:
        remarks.append(say.against_the_score(step.finding, step.finding.contest.a.label, step.finding.contest.b.label))
    how = (
        f"Each deal is played twice, by players who take their second-best move once in {ONCE_IN} decisions. The "
        "deal explains as much as the two games agree on the result, beyond what the seats would give. The rest is "
        "the choices, and the luck that comes of them: one other choice can change who draws what."
    )
    opening = Text(text, _luck_gist(deal, skill_pays=any(step.finding.verdict == "better" for step in found.steps)))
    if any(step.finding.by_score for step in found.steps):
        opening = opening._replace(lead="That depends on whether wins or points count.")
    return Prose(
        opening, entries[0], entries, "", list(filter(None, remarks)), details=[Text(how, "What the deal explains.")]
    )


def _step_sentence(found: LuckFindings, step: SkillStep) -> str:
    words, is_ordinary = Wording(found.setting.aim), step.finding.contest.a is found.levels[0]
    who, weaker = ("an ordinary player", "random") if is_ordinary else ("a strong player", "ordinary")
    among = f" among {weaker} ones" if found.setting.teams > 1 else ""
    instead = (
        f", where one who plays {'at random' if is_ordinary else 'ordinarily'} {words.achieves(step.weaker)}"
        if step.weaker
        else ""
    )
    return f"{capital(who)} {words.achieves(step.figure)}{among}{instead}."


def _luck_gist(deal: Interval, *, skill_pays: bool) -> str:
    has_luck = deal.low > 0 and deal.value >= NOTABLE_SHARE
    if skill_pays:
        return "Skill pays, and the deal counts too." if has_luck else "Skill pays."
    return "Luck: no skill was found." if has_luck else "No skill was found."
