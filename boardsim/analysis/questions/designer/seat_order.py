"""Does it matter where you sit? Everyone plays alike, so any gap is the seat's."""

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.designer.skill_levels import disagree, on_strong_play, other_tables, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.english import count, listing
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.experiment.tasks import Task
from boardsim.present.findings import Cell, Finding, by_verdict
from boardsim.present.results import Text
from boardsim.present.verdicts import say
from boardsim.present.wording import WINS
from boardsim.present.words import percent, points

ASKED, STRONG, ELSEWHERE = 2.0, 11.0, 0.6  # in budgets


def answer_seat_order(inquiry: Inquiry) -> Answer:
    inquiry.setting.check_has_rivals("The order of the seats")
    setting, field, tables = inquiry.setting, inquiry.field, skill_levels(inquiry, ASKED, STRONG)
    others = other_tables(inquiry, ELSEWHERE)
    tasks = [Task([setting.match(each.player)], each.deals) for each in tables]
    played = inquiry.experiment.play([*tasks, *(Task([each.match], each.deals) for each in others)], "Seats")
    ordinary, *strong = (
        [
            Finding(group, f"seat {seat + 1}", totals.seat_edge(seat, setting.teams), totals.games, cell=cell)
            for seat in range(setting.teams)
            for cell in [Cell(f"seat {seat + 1}", table.name)]
        ]
        for group, table, totals in zip(("seats", "strong"), tables, played, strict=False)
    )
    elsewhere = [
        Finding(each.group, each.label, totals.seat_edge(0, len(others)), totals.games)
        for each, totals in zip(others, played[len(tables) :], strict=True)
    ]
    headline = Finding("answer", "seat 1", played[0].seat_edge(0, 1), played[0].games)
    sentence, fair = say("first seat", headline.verdict), 1 / setting.teams
    seated = count(setting.players, f"{field.label} player")
    edge = f"The first seat wins {WINS.change(headline.gain)} than a fair share, with {seated}."
    differences = [
        f"Among them {theirs.label} wins {percent(fair + theirs.gain.value)}, not {percent(fair + own.gain.value)}."
        for seats in strong
        for own, theirs in zip(ordinary, seats, strict=True)
        if disagree(own.gain, theirs.gain, MARGIN)
    ]
    edge += " A team goes by its first seat." * (setting.players > setting.teams)
    if differences:
        edge += f" It is otherwise with strong players. {differences[0]}"
    remarks = on_strong_play(tables, differences)
    if elsewhere:
        remarks.append(Text(by_verdict(elsewhere, "Going first"), "Other tables."))
    advice = sentence
    if telling := [each for each in ordinary[1:] if each.verdict in ("better", "worse")]:
        advice += (
            f" Other seats that matter: {listing([f'{each.label} ({points(each.gain.value)})' for each in telling])}."
        )
    findings = [*ordinary, *(each for seats in strong for each in seats)]
    findings += [each._replace(label=f"seat 1 {each.label}") for each in elsewhere]
    key = f"Figures are extra wins in 100 games over a fair share of {percent(fair)}"
    return Answer(inquiry, headline, Prose(advice, Text(edge, sentence), remarks, key=key), findings)
