"""Running totals of one or more line-ups that play the same deals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from boardsim.engine.model.aim import Aim
from boardsim.engine.play.match import Match
from boardsim.experiment.frames import Columns, RunInfo
from boardsim.experiment.statistics.intervals import DIFFERENCE, RATE, Interval, Limits, interval
from boardsim.experiment.statistics.moments import Moments, Sample

Key = tuple[int, str, int]  # a line-up; a measure; an entrant, or for "seat" a seat
LEAD = "final lead"  # points over the best rival. With its space, it cannot be the name of a game's own measure.
MERIT = "the aim"  # the aim's measure, with its sign turned so that more is better


@dataclass(frozen=True)
class Totals:
    """Holds the sums of what a task has counted. `keys` names the columns of `moments`."""

    infos: tuple[RunInfo, ...]
    keys: tuple[Key, ...]
    moments: Moments
    rows: tuple[Columns, ...] = ()
    """The rows that the task kept, if any, in the order of its deals."""

    @classmethod
    def of(cls, infos: Sequence[RunInfo], counts: Mapping[Key, np.ndarray]) -> Self:
        """Adds up arrays that have a number for each deal."""
        return cls(tuple(infos), tuple(counts), Moments.of(np.array(list(counts.values()), float).T))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.infos, self.keys, self.moments + other.moments)

    @property
    def aim(self) -> Aim:
        return self.infos[0].aim

    @property
    def deals(self) -> int:
        return self.moments.deals

    @property
    def games(self) -> int:
        return self.deals * sum(info.rotations for info in self.infos)

    @property
    def capped(self) -> int:
        """The number of games that hit the turn cap."""
        return int(sum(total for key, total in zip(self.keys, self.moments.sums, strict=True) if key[1] == "capped"))

    def weights(self, measure: str, lineup: int = 0, entrant: int = 0) -> np.ndarray:
        """Returns the weights that turn these totals into an entrant's mean of `measure`, for one seat in one game.

        Weights can be added and subtracted, as for the difference between two line-ups.
        """
        info = self.infos[lineup]
        if measure == MERIT:
            return info.aim.sign * self.weights(info.aim.measure, lineup, entrant)
        seats_in_a_game = 1 if measure == "seat" else info.order.count(entrant)
        seats = info.rotations * seats_in_a_game
        weights = np.zeros(len(self.keys))
        weights[self.keys.index((lineup, measure, entrant))] = 1 / seats
        counts_wins = measure == "win" or (measure == "seat" and info.aim.is_win)
        return weights / shares_of_a_win(info.players) if counts_wins else weights

    def unit_weights(self, name: str) -> np.ndarray:
        """Returns a row of weights for each key with this name, which picks out its count for a deal."""
        return np.eye(len(self.keys))[[key[1] == name for key in self.keys]]

    def sample(self, measure: str, lineup: int = 0, entrant: int = 0) -> Sample:
        return self.moments.sample(self.weights(measure, lineup, entrant))

    def win_rate(self, lineup: int = 0, entrant: int = 0, claims: int = 1) -> Interval:
        info = self.infos[lineup]
        in_one_team = max(info.order[team :: info.sides].count(entrant) for team in range(info.sides))
        most = in_one_team / info.order.count(entrant)  # its highest possible win rate, since only one team can win
        if len(info.labels) == 1 and info.teams != 1:  # alone at the table, it wins a fair share whatever the deal
            return Interval(most, most, most)
        return interval(self.sample("win", lineup, entrant), (0.0, most), claims=claims)

    def figure(self, lineup: int = 0, claims: int = 1, entrant: int = 0) -> Interval:
        """Returns an entrant's win rate, or under another aim its mean of that measure."""
        if self.aim.is_win:
            return self.win_rate(lineup, entrant, claims)
        return interval(self.sample(self.aim.measure, lineup, entrant), None, claims=claims)

    def seat_edge(self, seat: int, claims: int = 1) -> Interval:
        """Returns a seat's win rate less a fair share. Under another aim, its gain over the mean of the seats."""
        if not self.aim.is_win:
            seats = [self.weights("seat", entrant=other) for other in range(self.infos[0].players)]
            edge = self.aim.sign * (seats[seat] - np.mean(seats, axis=0))
            return interval(self.moments.sample(edge), None, claims=claims)
        rate = interval(self.sample("seat", entrant=seat), RATE, claims=claims)
        fair = 1 / self.infos[0].sides
        return Interval(rate.value - fair, rate.low - fair, rate.high - fair)

    def difference(self, measure: str = MERIT, lineup: int = 0, over: int = -1) -> Sample:
        """Returns how far the first entrant of `lineup` is above that of the line-up `over`, deal by deal.

        If there is only one line-up, its wins are measured against a fair share.
        """
        if len(self.infos) == 1:
            sample = self.sample("win")
            fair = self.infos[0].fair_share
            assert fair is not None
            return sample._replace(mean=sample.mean - fair)
        over %= len(self.infos)
        return self.moments.sample(self.weights(measure, lineup) - self.weights(measure, over))

    def gain(self, lineup: int = 0, over: int = -1, claims: int = 1) -> Interval:
        """Returns how much better one line-up's first entrant does by the aim."""
        return interval(self.difference(MERIT, lineup, over), self.limits_of_a_gain, claims=claims)

    def score_gain(self, one: tuple[int, int], other: tuple[int, int], claims: int = 1) -> Interval:
        """Returns by how much one entrant's mean score is better than another's. Each is a line-up and an entrant."""
        more = self.weights("score", *one) - self.weights("score", *other)
        return interval(self.moments.sample(-more if self.infos[0].low_score_wins else more), None, claims=claims)

    def score_against_the_win(self, claims: int = 1) -> Interval | None:
        """Returns the `score_gain` of what `gain` compares, if one clearly goes up and the other clearly down."""
        if not self.aim.is_win:
            return None
        last = len(self.infos) - 1
        other = (last, 0) if last else (0, len(self.infos[0].labels) - 1)
        by_score = self.score_gain((0, 0), other, claims)
        return by_score if by_score.sign * self.gain(claims=claims).sign < 0 else None

    @property
    def limits_of_a_gain(self) -> Limits | None:
        return DIFFERENCE if self.aim.is_win else None


def plus(so_far: Totals | None, more: Totals) -> Totals:
    """Adds to a sum that may be empty. Totals have no zero, since their shape comes with the first batch."""
    return more if so_far is None else so_far + more


def shares_of_a_win(players: int) -> int:
    """Returns how many shares a win counts as, so that any tie splits it into whole numbers."""
    return math.lcm(*range(1, players + 1))


def by_deal(
    infos: Sequence[RunInfo], parts: Sequence[Columns], measures: Sequence[str] | None = None
) -> dict[Key, np.ndarray]:
    """Sums each line-up's rows for each deal: all that they hold, or only the first entrant's `measures`."""
    sums: dict[Key, np.ndarray] = {}
    for lineup, (info, columns) in enumerate(zip(infos, parts, strict=True)):
        shape = (-1, info.rotations * info.players)
        names = [info.aim.measure if name == MERIT else name for name in measures or ()]
        values = {name: _values(info, columns, name) for name in names or ("win", "score", "turns", *info.measures)}
        sums[lineup, "capped", 0] = columns["capped"].reshape(shape).sum(axis=1) // info.players
        counts_all = not measures or "score" in measures  # a lone line-up's score is set against its field's
        counted_entrants = len(info.labels) if counts_all else 1
        for entrant in range(counted_entrants):
            held = (columns["strategy"] == entrant).reshape(shape).astype(float)
            for name, column in values.items():
                sums[lineup, name, entrant] = np.einsum("ij,ij->i", held, column.reshape(shape))
        if not measures:
            by_seat = values[info.aim.measure].reshape(-1, info.rotations, info.players).sum(axis=1)
            sums |= {(lineup, "seat", seat): by_seat[:, seat] for seat in range(info.players)}
    return sums


def _values(info: RunInfo, columns: Columns, measure: str) -> np.ndarray:
    if measure == "win":
        return np.rint(columns["win"] * shares_of_a_win(info.players))
    if measure != LEAD:
        return columns[measure]
    return final_leads(columns["score"].reshape(-1, info.players), info.sides, low_score_wins=info.low_score_wins)


def final_leads(scores: np.ndarray, teams: int, *, low_score_wins: bool) -> np.ndarray:
    """Returns how many points each seat is ahead of its best rival. `scores` has a row for each game.

    Where there are no rivals, a seat's lead is its own score. More is always better.
    """
    scores = scores * (-1.0 if low_score_wins else 1.0)
    if teams == 1:
        return scores
    by_team = scores.reshape(len(scores), -1, teams).max(axis=1)
    ranked = np.sort(by_team, axis=1)
    best, runner_up = ranked[:, -1:], ranked[:, -2:-1]
    return scores - np.tile(np.where(by_team == best, runner_up, best), scores.shape[1] // teams)


def merits(match: Match, games: np.ndarray) -> np.ndarray:
    """Returns a row for each of a match's games, with how well each seat did by the aim, in its units."""
    outcome = games["outcome"]
    aim = match.aim
    if aim.is_win:
        return outcome["wins"]
    if aim.measure == "turns":
        values = outcome["turns"][:, None].repeat(match.players, 1)
    else:
        values = outcome["results"][aim.measure]
    return values * (aim.sign / aim.unit)
