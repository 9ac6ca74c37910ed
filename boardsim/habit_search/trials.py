"""Tries drafts of a card in real games, against a mix of opponents.

Edits are all tried at once: each draft has a random few of them, and a regression then credits each. So every game
tells something about several edits, and they are judged in one another's company.

A draft's *merit* is its share of wins, less a small cost for what there is to learn on it.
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
from boardsim.habits.lines import Line, ListedPrice
from boardsim.habits.playbook import Playbook

# What a line costs in wins, before dividing by the square root of the game's budget. One estimate's standard error is
# at most 0.5 on that scale, so a line must gain a fifth of that. The fifth is chosen; raising it gives shorter cards.
LINE_COST = 0.1
# A trial of fewer games than this mixes the final lead into the win, which is steadier. The lead misjudges some lines
# by tenths of a point, which is more than a larger trial's error. Chosen; raising it goes by the lead in more trials.
GAMES_TO_GO_BY_WINS = 150_000
# A game with a card in it may take this many times as long as one of baselines, so an opponent counts as slow only
# beyond that. Chosen; raising it gives slow opponents more of the games.
CARD_GAME_COST = 8.0
# The fewest deals that a draft plays against an opponent, as a variance needs two.
FEWEST_DEALS = 2

# In how many heats a stage's edits are tried. Chosen; raising it drops hopeless edits sooner, on less evidence.
HEATS = 3
# The better half of the edits may go on to the next heat, but at least this many. Chosen; raising it gives each fewer
# games.
FEWEST_SURVIVORS = 6
# How many more edits that drop a line go on in any case, as a new line may need the room. Chosen; raising it takes
# games from the other edits.
SPARE_DROPS = 2
# A heat has this many drafts for each edit, and some more, so that the regression has more rows than unknowns. Both are
# chosen values: raising one tries more combinations, with fewer games for each.
DRAFTS_PER_EDIT = 2
EXTRA_DRAFTS = 8
# The largest shares of a heat's drafts that have one edit, and that have any edit of one line. Both are chosen values:
# raising one leaves fewer drafts to compare those with.
MOST_SHARE_PER_EDIT = 0.35
MOST_SHARE_PER_LINE = 0.7
# The regression's ridge, as a share of an edit's mean information. Chosen; raising it shrinks all effects towards 0.
RIDGE_SHARE = 1e-3

# The size of the CMA-ES that tunes prices. Both are chosen values: raising one leaves fewer games for each candidate.
GENERATIONS = 10
POPULATION = 32
# How far prices are varied at first. Both are chosen values: raising one searches farther from the present prices.
PRICE_SPREAD = 0.2  # as a share of the price
LEAST_PRICE_SPREAD = 0.6  # but at least this many units
# CMA-ES needs two dimensions however few prices there are, so it always gets two that nothing reads.
_UNUSED_DIMENSIONS = 2

# These guard the arithmetic, and any values as small would do.
_TINY_ERROR = 1e-12  # stands for a standard error of 0 in a division
_TINY_VARIANCE = 1e-18  # does the same for a variance
_DECIMALS = 12  # gains are rounded to so many, so that errors of rounding break no tie


class Effect(NamedTuple):
    """Holds an estimated gain in the share of wins, and its standard error."""

    gain: float
    error: float

    @property
    def in_errors(self) -> float:
        """The gain in standard errors."""
        return self.gain / max(self.error, _TINY_ERROR)

    def pooled(self, other: "Effect") -> "Effect":
        """Returns the mean of two independent estimates, each weighted by one over its variance."""
        weights = np.maximum([self.error, other.error], _TINY_ERROR) ** -2.0
        gain = weights @ [self.gain, other.gain] / weights.sum()
        return Effect(float(gain), float(weights.sum() ** -0.5))


class _Merits(NamedTuple):
    by_draft: np.ndarray
    variance: float
    """The variance of any one draft's merit."""


class _Regression:
    """Estimates what each edit adds to a draft's merit, by weighted least squares over all the heats so far."""

    def __init__(self, edit_count: int) -> None:
        self._information = np.zeros((edit_count, edit_count))
        self._evidence = np.zeros(edit_count)

    def add_heat(self, design: np.ndarray, merits: _Merits) -> None:
        """Takes in the merits of some drafts. `design` has a row for each, with a 1 for each edit that it has."""
        centered = design - design.mean(axis=0)  # takes out the luck of the heat's deals, which all drafts share
        self._information += centered.T @ centered / merits.variance
        self._evidence += centered.T @ merits.by_draft / merits.variance

    def effects(self) -> list[Effect]:
        """Solves the regression, and returns each edit's effect."""
        ridge = RIDGE_SHARE * self._information.diagonal().mean() * np.eye(len(self._evidence))
        covariance = np.linalg.inv(self._information + ridge)
        gains = (covariance @ self._evidence).round(_DECIMALS)
        errors = np.sqrt(covariance.diagonal())
        return [Effect(gain, error) for gain, error in zip(gains.tolist(), errors.tolist(), strict=True)]


class Trials:
    """Plays drafts, which are lists of lines on top of `base`. `opponents` gives each opponent's weight in a merit."""

    def __init__(self, experiment: Experiment, base: Player, opponents: Mapping[Player, float]) -> None:
        setting = experiment.setting
        self._experiment = experiment
        self._base = base
        self._opponents = opponents
        self._random = np.random.default_rng(setting.seed)
        self._line_cost = LINE_COST / setting.game.budget**0.5
        # An opponent's games go by its weight over the root of its cost in time, as in Neyman's allocation.
        costs = np.array([max(setting.cost(base, opponent) / CARD_GAME_COST, 1.0) for opponent in opponents])
        allocation = np.array(list(opponents.values())) / np.sqrt(costs)
        self._shares_of_games = allocation / allocation.sum()

    def best(self, drafts: Sequence[list[Line]], games: int) -> list[Line]:
        """Plays the drafts for so many games in all, and returns the one of the highest merit."""
        return drafts[int(self._merits(drafts, games).by_draft.argmax())]

    def best_version(self, versions: Sequence[list[Line]], expected: Sequence[Effect], games: int) -> list[Line]:
        """Plays some versions of a card, and returns the best by both these games and what each was expected to gain.

        `expected` has each one's gain over the unedited card. The less sure that is, the more these games count.
        """
        merits, variance = self._merits(versions, games)
        expected_gains, expected_errors = np.array(expected).T
        weights = 1 / (expected_errors**2 + variance)
        unedited_merit = weights @ (merits - expected_gains) / weights.sum()  # as all the versions' games tell it
        surprises = merits - unedited_merit - expected_gains
        gains = expected_gains + surprises * expected_errors**2 * weights
        return versions[int(gains.round(_DECIMALS).argmax())]

    def worths(self, lines: list[Line], indexes: Sequence[int], games: int) -> list[Effect]:
        """Returns what the card loses in wins without the line at each of some indexes. No cost of lines is counted."""
        drafts = [applied(lines, [Edit(index)]) for index in indexes]
        whole_card = len(drafts)
        heats = self._play([*drafts, lines], games)
        # This has a row for each opponent and a column for each line, with a gain and its error in each cell.
        results = np.array([[heat.ahead(whole_card, draft) for draft in range(len(drafts))] for heat in heats])
        weights = np.array([[weight] for weight in self._opponents.values()])
        gains = (weights * results[..., 0]).sum(axis=0)
        errors = np.sqrt(((weights * results[..., 1]) ** 2).sum(axis=0))
        return [Effect(gain, error) for gain, error in zip(gains.tolist(), errors.tolist(), strict=True)]

    def effects(self, lines: list[Line], edits: list[Edit], games: int, edits_per_draft: int) -> dict[Edit, Effect]:
        """Estimates what each edit adds to the card's merit, from drafts that each have a random few of them.

        The edits with little hope are left out of the later heats, so that the others get more games.
        """
        regression = _Regression(len(edits))
        alive = list(range(len(edits)))
        for _ in range(HEATS):
            design = self._design(edits, alive, edits_per_draft)
            drafts = [applied(lines, [edits[index] for index in np.flatnonzero(row)]) for row in design]
            regression.add_heat(design, self._merits(drafts, games // HEATS))
            effects = regression.effects()
            alive = _survivors(alive, edits, effects)
        return dict(zip(edits, effects, strict=True))

    def _design(self, edits: Sequence[Edit], alive: Sequence[int], edits_per_draft: int) -> np.ndarray:
        """Deals the edits whose indexes are `alive` out to drafts at random. No draft gets two edits of one line.

        Returns a row for each draft, with a 1 in the column of each edit that it has.
        """
        draft_count = DRAFTS_PER_EDIT * len(alive) + EXTRA_DRAFTS
        design = np.zeros((draft_count, len(edits)))
        rivals_by_target: dict[object, list[int]] = {}
        for index in alive:
            rivals_by_target.setdefault(edits[index].target, []).append(index)
        share_per_edit = min(edits_per_draft / len(alive), MOST_SHARE_PER_EDIT)
        for rivals in rivals_by_target.values():
            share = min(len(rivals) * share_per_edit, MOST_SHARE_PER_LINE)
            count = max(round(share * draft_count), len(rivals))
            drafts = self._random.permutation(draft_count)[:count]
            design[drafts, np.resize(rivals, len(drafts))] = 1  # the rivals take these drafts in turn
        return design

    def repriced(self, lines: list[Line], unit: float, games: int) -> list[Line]:
        """Tunes a card's prices by CMA-ES, and returns it without those that come to 0.

        Each candidate is played with its prices rounded to `unit`, as they would be printed.
        """
        from cmaes import SepCMA

        prices = {index: line for index, line in enumerate(lines) if isinstance(line, ListedPrice)}
        start = np.array([price.points for price in prices.values()])
        spreads = np.maximum(PRICE_SPREAD * np.abs(start), LEAST_PRICE_SPREAD * unit)

        def card_at(point: np.ndarray) -> list[Line]:
            """Returns the card with each price moved by its spread times its coordinate of the point."""
            card = list(lines)
            new_points = start + spreads * point[: len(prices)]
            for (index, price), points in zip(prices.items(), new_points, strict=True):
                card[index] = replace(price, points=rounded(points, unit))
            return card

        seed = int(self._random.integers(2**32))
        optimizer = SepCMA(np.zeros(len(prices) + _UNUSED_DIMENSIONS), 1.0, seed=seed, population_size=POPULATION)
        fewest_games_per_generation = FEWEST_DEALS * POPULATION * self._experiment.setting.teams
        generations = min(max(games // fewest_games_per_generation, 1), GENERATIONS)
        means = []
        for _ in range(generations):
            points = [optimizer.ask() for _ in range(POPULATION)]
            merits = self._merits([card_at(point) for point in points], games // generations).by_draft
            optimizer.tell(list(zip(points, -merits, strict=True)))  # it minimizes
            means.append(optimizer.mean.copy())
        later_means = means[generations // 2 :]  # any one of them is shaken by luck
        tuned = card_at(np.mean(later_means, axis=0))
        return [line for line in tuned if not isinstance(line, ListedPrice) or line.points != 0]

    def _merits(self, drafts: Sequence[list[Line]], games: int) -> _Merits:
        """Plays the drafts, and returns each one's weighted wins against the opponents, less the cost of its lines."""
        merits = -self._line_cost * np.array([burden(draft) for draft in drafts])
        variance = _TINY_VARIANCE
        for heat, weight in zip(self._play(drafts, games), self._opponents.values(), strict=True):
            merits = merits + weight * heat.merits
            variance = variance + weight**2 * heat.variance()
        return _Merits(merits, variance)

    def _play(self, drafts: Sequence[list[Line]], games: int) -> list[Heat]:
        """Plays about so many games in all, and returns a heat for each opponent, with all drafts on the same deals."""
        setting = self._experiment.setting
        players = [Playbook(self._base, draft) for draft in drafts]
        criterion = PLAIN if games >= GAMES_TO_GO_BY_WINS else STEADIED
        heats = []
        for opponent, share in zip(self._opponents, self._shares_of_games, strict=True):
            deals = max(round(share * games / len(drafts) / setting.teams), FEWEST_DEALS)
            lineups = [setting.match(player, opponent) for player in players]
            heats.append(Heat(self._experiment, lineups, deals, criterion))
        return heats


def _survivors(alive: list[int], edits: Sequence[Edit], effects: Sequence[Effect]) -> list[int]:
    """Returns the indexes of the edits that go on to the next heat.

    They are the better half, without any that lose by a standard error or more. The best edit always goes on, and so do
    a few more that drop a line.
    """
    best_first = sorted(alive, key=lambda index: -effects[index].gain / effects[index].error)
    better_half = best_first[: max(len(best_first) // 2, FEWEST_SURVIVORS)]
    survivors = [index for index in better_half if effects[index].gain > -effects[index].error] or best_first[:1]
    other_drops = [index for index in best_first if edits[index].line is None and index not in survivors]
    return survivors + other_drops[:SPARE_DROPS]
