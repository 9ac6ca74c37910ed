"""Does it matter where you sit? Everyone plays alike, so any gap is the seat's."""

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.findings import Finding, by_verdict, in_100
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import SeatOrder
from boardsim.analysis.result import Text
from boardsim.analysis.wording import listing, percent, points
from boardsim.runner.batches import total
from boardsim.runner.tasks import Trial, Work
from boardsim.runner.totals import Totals
from boardsim.stats.intervals import Interval

_HEADLINES = {
    "better": "Going first is an advantage",
    "worse": "Going first is a disadvantage",
    "equivalent": "Going first makes no difference that matters",
    "undecided": "These games show no effect of going first, but cannot rule one out",
}


def answer_seat_order(inquiry: Inquiry, subject: SeatOrder) -> Answer:
    setting, field = inquiry.setting, inquiry.field
    cases = [
        ("answer", "", setting, field),
        *(("players", f"with {each.players} players", each, field) for each in inquiry.other_counts()),
        *(("opponents", f"among {each.label}", setting, each) for each in inquiry.other_fields()),
        *(("rules", f"under {label}", each, field) for label, each in inquiry.other_rules()),
    ]
    work = [
        Work(Trial(each.match(player)), range(each.players * inquiry.deals(each, player, share=1 if label else 3)))
        for _, label, each, player in cases
    ]
    played = total(work, setting.jobs, "Seats")
    headline = Finding("answer", "seat 1", _edge(played[0], 0, 1), played[0].games)
    seats = [
        Finding("seats", f"seat {seat + 1}", _edge(played[0], seat, setting.players), played[0].games)
        for seat in range(setting.players)
    ]
    elsewhere = [
        Finding(group, label, _edge(totals, 0, len(cases) - 1), totals.games)
        for (group, label, _, _), totals in zip(cases[1:], played[1:], strict=True)
    ]
    fair = 1 / setting.players
    sentence = _HEADLINES[headline.verdict]
    rates = listing(
        [f"{each.label} wins {percent(fair + each.gain.value)} (± {100 * each.gain.half_width:.1f})" for each in seats]
    )
    edge = (
        f"The first seat wins {in_100(headline.gain)} than a fair share, with {setting.players} {field.label} players."
    )
    remarks = [Text(f"At this table {rates}.", "Every seat.")]
    if elsewhere:
        remarks.append(Text(by_verdict(elsewhere, "Going first"), "Other tables."))
    others = [f"{each.label} ({points(each.gain.value)})" for each in seats[1:] if each.verdict in ("better", "worse")]
    advice = f"{sentence}."
    if others:
        advice += f" Other seats that matter: {listing(others)}."
    shown = [each._replace(label=f"seat 1 {each.label}") for each in elsewhere]
    return Answer(inquiry, headline, Prose(advice, Text(edge, f"{sentence}."), remarks), [*seats, *shown], played)


def _edge(totals: Totals, seat: int, claims: int) -> Interval:
    return Interval(*(rate - 1 / totals.designs[0].players for rate in totals.seat_win_rate(seat, claims)))
