"""Works out which turn is best, its chance to win, and what each other turn loses to it.

Short rollouts give the differences between turns, and whole games give the chance. docs/judge.md has the method.
Under another aim than the win, whole games give both, and a chance is the mean of its measure in the aim's units.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.calibration import UNCHANGED, fitted
from boardsim.analysis.positions.judge.rollouts import TO_THE_END, Knowledge, Rollouts
from boardsim.analysis.positions.judge.samples import Estimate, Race, Samples, estimate_of
from boardsim.experiment.statistics.intervals import DIFFERENCE, RATE, UNLIMITED, ZERO, Interval

# Losses of the chance to win. The bands are those of the Scrabble program Macondo.
SMALL_LOSS = 0.03
LARGE_LOSS = 0.07
DECIDED = 0.05  # a game whose chance is nearer than this to 0 or to 1 is as good as over
TRIFLE = 0.01  # of the chance, which in such a game may be given up for a better lead

# The standard errors at which rollouts stop.
ERROR_OF_A_DOUBTFUL_SLIP = 0.007
ERROR_OF_A_CLOSE_LOSS = 0.011
ERROR_OF_A_LARGE_LOSS = 0.02
ERROR_FOR_ANOTHER_AIM = 0.002  # a measure is finer than a win, and its games have less luck in them
ERROR_OF_A_CHANCE = 0.025
ERROR_OF_THE_OPENING_CHANCE = 0.013
ERROR_OF_A_LEAD = 0.4  # in the game's points

# The most that each stage plays, as shares of the game's budget.
FOR_LOSSES = 0.7
FOR_THE_LOSS_OF_A_TURN = 0.03  # so a decision between few turns gets less, and a review stays quick
FOR_LEADS = 0.05
FOR_A_CHANCE = 0.06
FOR_THE_OPENING_CHANCE = 2.0
AT_AN_UNKNOWN_TABLE = 2  # times the horizon, the network's error and the games for a chance

# The network's error in the difference between two turns, as a share of how far apart it puts them in one world,
# and the least that it has where it puts them apart at all.
# `experiments/check_judge.py margins` measures how well the margins then cover the truth.
NETWORK_ERROR = 0.08
LEAST_NETWORK_ERROR = 0.013
CONTRADICTION = 3.0  # standard errors between whole games and short rollouts
SURPRISE = 0.7  # a large difference between the chances of two turns in one world
SURPRISING_LEAD = 5.0
ENOUGH_TO_BE_ALIKE = 20  # worlds
NOT_YET = -1


class Effort(NamedTuple):
    """Says how much is played for one decision."""

    horizon: int
    """`TO_THE_END` for a player without a network."""
    is_known_table: bool
    fewest_worlds: int
    is_for_the_win: bool
    whole_games: int | None = None
    """If the user names a number, each turn gets that many, or `SHORT_PER_WHOLE` times as many short rollouts."""


SHORT_PER_WHOLE = 6


class Losses:
    """Plays one decision's turns on when it is made. A turn goes by its place among them; the first wins a tie.

    `best` is the turn to play, and `chance` is the chance to win after it. `losses` has what each turn gives up of
    that. In a game that `is_decided`, `leads_lost` has what each turn that keeps the chance gives up of the final lead.
    """

    def __init__(
        self, rollouts: Rollouts, known: Knowledge, turns: Sequence[bytes], usual: int, effort: Effort
    ) -> None:
        """`usual` is the turn that an ordinary player would choose."""
        self._effort = effort
        self._turns = range(len(turns))
        self._for_losses = min(FOR_THE_LOSS_OF_A_TURN * len(turns), FOR_LOSSES) if effort.horizon else FOR_LOSSES
        self._is_opening = known.view.turns < known.view.players
        self._calibration = UNCHANGED
        self.best = NOT_YET
        self.whole = Samples(rollouts, known, turns, TO_THE_END)
        self.short = Samples(rollouts, known, turns, effort.horizon) if effort.horizon else self.whole

        race = self._race_by_the_network(usual) if effort.horizon else None
        self.is_by_whole_games = race is None
        race = race or self._race_to_the_end()
        while self.best != race.best():  # as the further worlds may change which is best
            self.best = race.best()
            self._play_whole_games(self.best)
        self.chance = self._chance_after(self.best).interval(RATE if effort.is_for_the_win else UNLIMITED)
        self.is_decided = effort.is_for_the_win and not DECIDED <= self.chance.value <= 1 - DECIDED
        self.losses = self._losses(race)
        self.leads_lost: dict[int, Interval] = {}
        if self.is_decided:
            self._go_by_the_lead()
            self.losses = self._losses(race)

    @property
    def capped(self) -> int:
        return self.whole.capped

    def are_alike(self, one: int, other: int) -> bool:
        """Says whether two turns have ended the same in every world, of enough to tell."""
        wins, leads = (self.short.differences(one, other, figure) for figure in (_merits, _leads))
        return len(wins) >= ENOUGH_TO_BE_ALIKE and not wins.any() and not leads.any()

    def _race_by_the_network(self, usual: int) -> Race | None:
        """Races the turns by short rollouts. It returns None if whole games would be truer, or contradict those."""
        self.short.extend(self._turns, self._first_worlds(self.short))
        if not self._effort.is_known_table:
            favorite = Race(self.short, self._turns, _merits, SURPRISE).best()
            worlds = self._play_whole_games(favorite)
            self._calibration = fitted(self.short.endings[favorite][:worlds], self.whole.endings[favorite])
        race = Race(self.short, self._turns, self._calibration.chances, SURPRISE)
        if self._are_whole_games_truer(race):
            return None
        self._run(race, _is_loss_settled, self._for_losses)
        return None if self._is_contradicted(race, usual) else race

    def _are_whole_games_truer(self, race: Race) -> bool:
        """Says whether the network's error alone is above the luck that the same budget leaves in whole games."""
        best = race.best()
        errors = [self._error_of_the_network(race, turn) for turn in self._turns if turn != best]
        if not errors:
            return False
        self.whole.extend([best], self._first_worlds(self.whole))
        worlds = self._effort.whole_games or self._for_losses / (len(self._turns) * self.whole.cost(best))
        return float(np.median(errors)) > SURPRISE / math.sqrt(worlds)

    def _race_to_the_end(self) -> Race:
        race = Race(self.whole, self._turns, _merits, SURPRISE)
        self._run(race, _is_loss_settled if self._effort.is_for_the_win else _is_finely_settled, self._for_losses)
        return race

    def _run(self, race: Race, is_settled: Callable[[Estimate], bool], budget: float) -> None:
        race.run(self._first_worlds(race.samples), is_settled, 0.0 if self._effort.whole_games else budget)

    def _first_worlds(self, samples: Samples) -> int:
        asked = self._effort.whole_games
        if asked is None:
            return self._effort.fewest_worlds
        return asked * SHORT_PER_WHOLE if samples.horizon else asked

    def _play_whole_games(self, turn: int) -> int:
        """Plays a turn to the end until its chance is known well enough, and returns the number of its worlds.

        The short rollouts go at least as far, so that each whole game has its estimate at the horizon.
        """
        whole, budget, wanted = self.whole, FOR_A_CHANCE, ERROR_OF_A_CHANCE
        if self._is_opening:
            budget, wanted = FOR_THE_OPENING_CHANCE, ERROR_OF_THE_OPENING_CHANCE
        elif not self._effort.is_known_table:
            budget *= AT_AN_UNKNOWN_TABLE
        whole.extend([turn], self._first_worlds(whole))
        while self._effort.whole_games is None:
            worlds = whole.worlds(turn)
            error = self._chance_after(turn).error
            enough = min(math.ceil(worlds * (error / wanted) ** 2), int(budget / whole.cost(turn)))
            if enough <= worlds:
                break
            whole.extend([turn], max(enough, worlds + self._effort.fewest_worlds))
        self.short.extend([turn], whole.worlds(turn))
        return whole.worlds(turn)

    def _chance_after(self, turn: int) -> Estimate:
        """Returns the share of its whole games that a turn wins, less the luck that its further short rollouts show."""
        wins = _merits(self.whole.endings[turn])
        self.short.extend([turn], len(wins))
        expected = self._calibration.chances(self.short.endings[turn])
        plain = estimate_of(wins, SURPRISE)
        if self.short is self.whole or len(expected) == len(wins):
            return plain
        at_the_horizon = estimate_of(expected, 0.0)
        beyond = estimate_of(wins - expected[: len(wins)], SURPRISE)
        corrected = Estimate(at_the_horizon.value + beyond.value, math.hypot(at_the_horizon.error, beyond.error))
        return corrected if corrected.error < plain.error else plain

    def _is_contradicted(self, race: Race, usual: int) -> bool:
        """Says whether whole games disagree with the short rollouts, where those fault the ordinary player's turn."""
        best = race.best()
        if race.gain(best, usual).value < SMALL_LOSS:
            return False
        worlds = self._play_whole_games(best)
        if self._is_opening:
            worlds = min(worlds, int(FOR_A_CHANCE / self.whole.cost(best)) + self._effort.fewest_worlds)
        self.whole.extend([usual], worlds)
        self.short.extend([usual], worlds)
        in_the_end = self.whole.differences(best, usual, _merits)[:worlds]
        at_the_horizon = self.short.differences(best, usual, race.figure)[:worlds]
        gap = estimate_of(in_the_end - at_the_horizon, SURPRISE)
        return abs(gap.value) > CONTRADICTION * gap.error

    def _losses(self, race: Race) -> dict[int, Interval]:
        standings = race.standings()
        losses = {}
        for turn in self._turns:
            lost = max(standings[self.best] - standings[turn], 0.0)
            error = math.hypot(race.gain(self.best, turn).error, self._error_of_the_network(race, turn))
            losses[turn] = Estimate(lost, error).interval(DIFFERENCE if self._effort.is_for_the_win else UNLIMITED)
        return losses | {self.best: ZERO}

    def _error_of_the_network(self, race: Race, turn: int) -> float:
        """Returns the standard error that the network adds to a loss. Games that reached their end add none."""
        if race.samples is self.whole:
            return 0.0
        best = race.best() if self.best == NOT_YET else self.best
        differences = self.short.differences(best, turn, race.figure)
        one, other = (self.short.endings[side]["over"][: len(differences)] for side in (best, turn))
        estimated = np.where(one & other, 0.0, differences)
        by_spread = NETWORK_ERROR * math.sqrt(np.square(estimated).mean())
        error = math.hypot(by_spread, LEAST_NETWORK_ERROR * math.sqrt((estimated != 0).mean()))
        if self._effort.is_known_table:
            return error
        return math.hypot(AT_AN_UNKNOWN_TABLE * error, self._calibration.slope_error * estimated.mean())

    def _go_by_the_lead(self) -> None:
        """Makes the best turn the one with the best final lead, among those that give up next to no chance."""
        close = [turn for turn in self._turns if self.losses[turn].value < SMALL_LOSS]
        race = Race(self.whole, close, _leads, SURPRISING_LEAD)
        self._run(race, _is_lead_settled, FOR_LEADS)
        standings = race.standings()
        self.best = max((turn for turn in close if self.losses[turn].value <= TRIFLE), key=standings.__getitem__)
        for turn in close:
            lost = standings[self.best] - standings[turn]
            self.leads_lost[turn] = Estimate(lost, race.gain(self.best, turn).error).interval()


def _merits(endings: np.ndarray) -> np.ndarray:
    return endings["merit"]


def _leads(endings: np.ndarray) -> np.ndarray:
    return endings["lead"]


def _is_loss_settled(loss: Estimate) -> bool:
    margin = loss.interval()
    if margin.low > LARGE_LOSS:
        return loss.error <= ERROR_OF_A_LARGE_LOSS
    if margin.low < SMALL_LOSS < margin.high and loss.value > SMALL_LOSS / 2:
        return loss.error <= ERROR_OF_A_DOUBTFUL_SLIP
    return loss.error <= ERROR_OF_A_CLOSE_LOSS


def _is_finely_settled(loss: Estimate) -> bool:
    return loss.error <= max(ERROR_FOR_ANOTHER_AIM, loss.value / 8)


def _is_lead_settled(loss: Estimate) -> bool:
    return loss.error <= max(ERROR_OF_A_LEAD, loss.value / 4)
