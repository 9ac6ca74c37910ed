"""Lines for a playbook that would lead it to moves that a judge likes better."""

from collections.abc import Sequence

import numpy as np

from boardsim.habit_search.beam_search import BeamSearch, Credits, plainness
from boardsim.habit_search.decisions import MOST_MOVES, Decisions, by_move
from boardsim.habit_search.lines import POINTS, Line

PLAYER = 0


class LessRegret:
    """Favors a line that lowers the judge's regret, for the player with some `changes` to its lines.

    There is an account for each number of points. A decision is credited to the fewest that would change its move.
    """

    points: Sequence[float] = (*POINTS, *(-each for each in POINTS))
    accounts = len(points)

    def __init__(self, decisions: Decisions, regrets: np.ndarray, changes: Sequence[Line] = ()) -> None:
        self._decisions, self._regrets, self._scores = decisions, regrets, decisions.scores(PLAYER)
        for line in changes:
            self._scores += line.points * by_move(decisions.matches(line.conditions))
        self.is_open = np.ones(len(decisions), bool)
        """Elsewhere only losses count."""
        self._best_of = _best_of_each_set(self._scores)

    def credits(self, decisions: np.ndarray, matching: np.ndarray) -> Credits:
        others = self._decisions.all_moves[decisions] & ~matching
        inside, outside = (MOST_MOVES * decisions + self._best_of[each, decisions] for each in (matching, others))
        ahead = self._scores.take(inside) - self._scores.take(outside)
        gains = (self._regrets.take(inside) - self._regrets.take(outside)) * np.sign(ahead, dtype=np.float32)
        gains = np.where(self.is_open[decisions], gains, np.minimum(gains, 0))
        step = np.searchsorted(POINTS, np.abs(ahead), "right")
        return Credits(decisions, step + len(POINTS) * (ahead > 0), gains).where(step < len(POINTS))

    def worths(self, sums: np.ndarray) -> np.ndarray:
        return sums.reshape(2, len(POINTS), -1).cumsum(axis=1).reshape(sums.shape)

    def gains(self, line: Line) -> Credits:
        matching = self._decisions.matches(line.conditions)
        rows = np.flatnonzero((matching > 0) & (matching != self._decisions.all_moves))
        credits, account = self.credits(rows, matching[rows]), self.points.index(line.points)
        return credits.where((credits.accounts <= account) & (credits.accounts >= account - account % len(POINTS)))

    def worth(self, line: Line) -> float:
        return float(self.gains(line).amounts.sum()) * plainness(line.conditions)


def _best_of_each_set(scores: np.ndarray) -> np.ndarray:
    """Returns the best move of every set of moves, at each decision."""
    ranks = scores.argsort(axis=1).argsort(axis=1).astype(np.uint8)
    best = np.zeros((2**MOST_MOVES, len(scores)), np.uint8)
    for move in range(MOST_MOVES):
        best[2**move : 2 ** (move + 1)] = np.maximum(best[: 2**move], ranks[:, move] * MOST_MOVES + move)
    return best % MOST_MOVES


def new_lines(beam_search: BeamSearch, regrets: np.ndarray, count: int, failed: Sequence[Line]) -> list[Line]:
    """Picks lines greedily, each for what it adds to those before.

    The decisions of lines that `failed` earn no credit.
    """
    objective = LessRegret(beam_search.decisions, regrets)
    for gains in list(map(objective.gains, failed)):
        objective.is_open[gains.decisions[gains.amounts > 0]] = False
    hopes, lines = {each.line: each.worth for each in beam_search.proposals(objective)}, list[Line]()
    while hopes and len(lines) < count:
        best = max(hopes, key=hopes.__getitem__)
        hopes[best] = objective.worth(best)  # lines mostly overlap, so the others' old worths are upper bounds
        if hopes[best] <= 0:
            del hopes[best]
        elif hopes[best] == max(hopes.values()):
            lines.append(best)
            del hopes[best]
            is_open, objective = objective.is_open, LessRegret(beam_search.decisions, regrets, lines)
            objective.is_open = is_open
    return lines


def rewrites(beam_search: BeamSearch, regrets: np.ndarray, line: Line, count: int) -> list[Line]:
    """Lines that look better in this one's place."""
    objective = LessRegret(beam_search.decisions, regrets, [line._replace(points=-line.points)])
    bar = objective.worth(line)
    return [each.line for each in beam_search.rewrites(line, objective)[:count] if each.worth > bar + 0.05 * abs(bar)]
