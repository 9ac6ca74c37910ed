"""Says, from the rollouts, what one turn leads to that another does not."""

import math
from collections.abc import Sequence

from boardsim.analysis.positions.move_ranking import HORIZON, MoveRanking
from boardsim.analysis.positions.move_rollouts import MoveRollouts
from boardsim.analysis.positions.turn_summary import Turn
from boardsim.engine.model.terms import Reason
from boardsim.english import listing
from boardsim.experiment.statistics.intervals import ZERO, Interval
from boardsim.experiment.totals import LEAD

MOST_REASONS, LEAST_CHANGE = 2, 0.1


def why(reasons: Sequence[Reason], ranking: MoveRanking, better: str) -> str:
    """Returns what speaks for the best turn, and what for the next if that is as good. `better` words a lead."""
    best = ranking.rows[0].turn
    for row in ranking.rivals:
        if ours := gains(reasons, ranking.full, ranking.short, best, row.turn):
            theirs = gains(reasons, ranking.full, ranking.short, row.turn, best) if row.could_be_best else ""
            instead = f" The other leads to {theirs}." if theirs else ""
            return f"Set against {row.turn.brief}, the advised turn leads on average to {ours}.{instead}"
    if not ranking.rivals or ranking.rivals[-1].could_be_best:
        return ""
    other = ranking.rivals[-1].turn
    lead, opening = ranking.full.gain(best.ending, other.ending, LEAD), f"Set against {other.brief}, the advised turn"
    if lead.sign > 0 and lead.value >= LEAST_CHANGE:
        return f"{opening} ends on average {lead.value:.1f} {better}."
    return f"{opening} wins more often, though no one cause stands out."


def follow_up(reasons: Sequence[Reason], strong: MoveRollouts, ordinary: MoveRollouts, best: Turn, other: Turn) -> str:
    """Returns what a strong player goes on to do, by the reason that `best` brings it most clearly more of."""

    def evidence(reason: Reason) -> float:
        one, two = (_gain(reason, each, best, other) for each in (strong, ordinary))
        return (one.value - two.value) / max(math.hypot(one.half_width, two.half_width), 1e-9)

    found = [each for each in reasons if each.how and evidence(each) > 1]
    return found[0].how if found else ""


def gains(
    reasons: Sequence[Reason], full: MoveRollouts | None, short: MoveRollouts | None, one: Turn, other: Turn
) -> str:
    """Returns the game's first reasons that clearly speak for one turn, or nothing.

    Short rollouts tell smaller changes apart, but a change that the rest of the game turns round is no reason.
    """
    times: dict[str, list[str]] = {}
    for reason in reasons:
        gain, when = _gain(reason, full, one, other, len(reasons)) if full else ZERO, "by the end of the game"
        if not gain.sign and (gain.value > 0 or not full) and short and not reason.is_final:
            gain, when = _gain(reason, short, one, other, len(reasons)), f"in the next {HORIZON} turns"
        if gain.sign > 0 and gain.value >= LEAST_CHANGE and sum(map(len, times.values())) < MOST_REASONS:
            times.setdefault(when, []).append(f"{gain.value:.1f} {'more' if reason.is_good else 'fewer'} {reason.say}")
    return ", and to ".join(f"{listing(changes)} {when}" for when, changes in times.items())


def _gain(reason: Reason, played: MoveRollouts, one: Turn, other: Turn, claims: int = 1) -> Interval:
    """Returns how much better one turn does by a reason."""
    better, worse = (one, other) if reason.is_good else (other, one)
    return played.gain(better.ending, worse.ending, reason.measure, claims)
