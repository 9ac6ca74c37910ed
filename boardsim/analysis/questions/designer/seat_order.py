"""Does it matter where you sit? Everyone plays alike, so any gap is the seat's."""

from boardsim.analysis.questions.designer.skill_levels import other_tables, skill_levels
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.experiment.tasks import Task
from boardsim.findings.design import SeatFindings
from boardsim.findings.finding import Measured

# In budgets:
ORDINARY = 2.0
STRONG = 11.0
ELSEWHERE = 0.6


def study_seat_order(inquiry: Inquiry) -> SeatFindings:
    setting = inquiry.setting
    setting.check_has_rivals("The order of the seats")
    levels, others = skill_levels(inquiry, ORDINARY, STRONG), other_tables(inquiry, ELSEWHERE)
    by_level = inquiry.experiment.play([Task([match], deals) for match, deals in levels.values()], "Seats")
    by_place = inquiry.experiment.play([Task([match], deals) for _, (match, deals) in others], "Seats")
    seats = [
        [Measured(totals.seat_edge(seat, setting.teams), totals.games) for seat in range(setting.teams)]
        for totals in by_level
    ]
    elsewhere = [
        (place, Measured(totals.seat_edge(0, len(others)), totals.games))
        for (place, _), totals in zip(others, by_place, strict=True)
    ]
    return SeatFindings(setting, list(levels), Measured(by_level[0].seat_edge(0), by_level[0].games), seats, elsewhere)
