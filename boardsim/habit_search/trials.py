"""Tries drafts of a card in real games, against a mix of opponents.

Edits are all tried at once: each draft has a random few of them, and a regression then credits each. So every game
tells something about several edits, and they are judged in one another's company.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.criterion import PLAIN, STEADIED
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.race import Heat
from boardsim.habit_search.edits import Edit, applied, burden
from boardsim.habit_search.price_lists import rounded
from boardsim.habits.line import Line
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.playbook import Playbook

HEATS = 3  # for the edits of one stage
MAKING_ROOM = 2  # lines whose dropping is tried in every heat, since a new line may need their place
GENERATIONS, POPULATION = 10, 32
CHANGE, LEAST_CHANGE = 0.2, 0.6  # of a price, and of the unit, by which prices are first tried apart
# The final lead steadies a trial, but misjudges some lines by tenths of a point. From so many games on, that matters.
PLENTY = 150_000
CARDS_COST = 8.0  # a game with a card in it may take so many times as long as one of baselines
LINES_COST = 0.1  # in wins, over the square root of the game's budget: a fifth of one estimate's standard error


class Effect(NamedTuple):
    """Holds a gain in wins, after paying for what there is to learn, and its standard error."""

    gain: float
    error: float

    @property
    def in_errors(self) -> float:
        return self.gain / max(self.error, 1e-12)

    def pooled(self, other: "Effect") -> "Effect":
        """Returns the mean of two independent estimates, each by its precision."""
        weights = np.maximum([self.error, other.error], 1e-12) ** -2.0
        return Effect(float(weights @ [self.gain, other.gain] / weights.sum()), float(weights.sum() ** -0.5))


class Trials:
    """Plays lines on top of `base`. `opponents` has what each counts for. A costly one gets fewer games than that."""

    def __init__(self, experiment: Experiment, base: Player, opponents: Mapping[Player, float]) -> None:
        self._experiment, self.base, self._opponents = experiment, base, opponents
        costs = np.array([max(experiment.setting.cost(base, each) / CARDS_COST, 1.0) for each in opponents])
        parts = np.array([*opponents.values()]) / np.sqrt(costs)  # Neyman's allocation
        self._parts = parts / parts.sum()
        self._random = np.random.default_rng(experiment.setting.seed)
        self._cost = LINES_COST / experiment.setting.game.budget**0.5

    def best(self, drafts: Sequence[list[Line]], games: int) -> list[Line]:
        merits, _ = self._merits(drafts, games)
        return drafts[int(merits.argmax())]

    def best_version(self, versions: Sequence[list[Line]], expected: Sequence[Effect], games: int) -> list[Line]:
        """Plays some edited versions after the unedited one, and weighs that with what each was `expected` to gain."""
        merits, variance = self._merits(versions, games)
        hopes, doubts = np.array(expected).T
        weights = 1 / (doubts**2 + variance)
        level = weights @ (merits - hopes) / weights.sum()  # what the unedited one wins, by all of their games
        return versions[int((hopes + (merits - level - hopes) * doubts**2 * weights).round(12).argmax())]

    def worths(self, lines: list[Line], places: Sequence[int], games: int) -> list[Effect]:
        """Returns what each of the lines at some places adds to the others, with nothing paid for it."""
        heats = self._heats([*(applied(lines, [Edit(each)]) for each in places), lines], games)
        by_heat = np.array([[heat.ahead(-1, each) for each in range(len(places))] for heat in heats])
        shares = np.array([[each] for each in self._opponents.values()])
        gains, variances = (shares * by_heat[..., 0]).sum(axis=0), ((shares * by_heat[..., 1]) ** 2).sum(axis=0)
        return [*map(Effect, gains.tolist(), np.sqrt(variances).tolist())]

    def effects(self, lines: list[Line], edits: list[Edit], games: int, at_once: int) -> dict[Edit, Effect]:
        """Estimates each edit's effect, from drafts that have about `at_once` of them.

        Each heat leaves out those with little hope, and its games are added to those before.
        """
        information, evidence = np.zeros((len(edits), len(edits))), np.zeros(len(edits))
        alive = list(range(len(edits)))
        for _ in range(HEATS):
            design = self._design(edits, alive, at_once)
            drafts = [applied(lines, [edits[index] for index in np.flatnonzero(row)]) for row in design]
            merits, variance = self._merits(drafts, games // HEATS)
            centered = design - design.mean(axis=0)
            information += centered.T @ centered / variance
            evidence += centered.T @ merits / variance
            covariance = np.linalg.inv(information + 1e-3 * information.diagonal().mean() * np.eye(len(edits)))
            gains, errors = (covariance @ evidence).round(12), np.sqrt(covariance.diagonal())
            hopes = sorted(alive, key=lambda index: -gains[index] / errors[index])
            alive = [index for index in hopes[: max(len(hopes) // 2, 6)] if gains[index] > -errors[index]] or hopes[:1]
            alive += [index for index in hopes if edits[index].line is None and index not in alive][:MAKING_ROOM]
        return dict(zip(edits, map(Effect, gains.tolist(), errors.tolist()), strict=True))

    def repriced(self, lines: list[Line], unit: float, games: int) -> list[Line]:
        """Runs CMA-ES on the prices, which are played as they would be printed. It leaves out those that come to 0."""
        from cmaes import SepCMA

        listed = {place: each for place, each in enumerate(lines) if isinstance(each, ListedPrice)}
        start = np.array([each.points for each in listed.values()])
        steps = np.maximum(CHANGE * np.abs(start), LEAST_CHANGE * unit)

        def at(point: np.ndarray) -> list[Line]:
            prices = zip(listed.items(), start + steps * point[: len(listed)], strict=True)
            changed = {place: replace(line, points=rounded(price, unit)) for (place, line), price in prices}
            return [changed.get(place, line) for place, line in enumerate(lines)]

        seed, means = int(self._random.integers(2**32)), []
        optimizer = SepCMA(np.zeros(len(listed) + 2), 1.0, seed=seed, population_size=POPULATION)  # it needs two
        # Every candidate plays at least two deals, so a small budget pays for fewer generations.
        generations = min(max(games // (2 * POPULATION * self._experiment.setting.teams), 1), GENERATIONS)
        for _ in range(generations):
            asked = [optimizer.ask() for _ in range(POPULATION)]
            merits, _ = self._merits([*map(at, asked)], games // generations)
            optimizer.tell(list(zip(asked, -merits, strict=True)))
            means.append(optimizer.mean.copy())
        found = at(np.mean(means[generations // 2 :], axis=0))  # any one mean is shaken by luck
        return [each for each in found if not isinstance(each, ListedPrice) or each.points]

    def _design(self, edits: Sequence[Edit], alive: Sequence[int], at_once: int) -> np.ndarray:
        """Returns a row for each draft, with at most one edit of each line."""
        design = np.zeros((2 * len(alive) + 8, len(edits)))
        rivals: dict[object, list[int]] = {}
        for index in alive:
            rivals.setdefault(edits[index] if edits[index].removes is None else edits[index].removes, []).append(index)
        for choices in rivals.values():
            share = min(len(choices) * min(at_once / len(alive), 0.35), 0.7)
            drafts = self._random.permutation(len(design))[: max(round(share * len(design)), len(choices))]
            design[drafts, np.resize(choices, len(drafts))] = 1
        return design

    def _merits(self, drafts: Sequence[list[Line]], games: int) -> tuple[np.ndarray, float]:
        """Returns each draft's wins, less what it pays for its lines, and the variance of one."""
        merits, variance = -self._cost * np.array([*map(burden, drafts)]), 1e-18
        for heat, share in zip(self._heats(drafts, games), self._opponents.values(), strict=True):
            merits, variance = merits + share * heat.merits, variance + share**2 * heat.variance()
        return merits, variance

    def _heats(self, drafts: Sequence[list[Line]], games: int) -> list[Heat]:
        setting, players = self._experiment.setting, [Playbook(self.base, each) for each in drafts]
        heats = []
        for field, part in zip(self._opponents, self._parts, strict=True):
            deals = max(round(part * games / len(drafts) / setting.teams), 2)
            lineups = [setting.match(each, field) for each in players]
            heats.append(Heat(self._experiment, lineups, deals, PLAIN if games >= PLENTY else STEADIED))
        return heats
