"""`tournament` plays every strategy alone against a field of each other, and in mixed line-ups."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.interpreted import plan_of, tell_time
from boardsim.experiment.setting import GameLike, Lineup, Setting, as_list
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.experiment.statistics.ratings import LineupWins, cycles, ratings
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import WINS
from boardsim.present.words import capped_note, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_STRATEGIES = 32
MOST_MIXED_LINEUPS = 16
Matchups = dict[tuple[int, int], Totals]  # by the lone strategy and the field, as indexes into the labels


class Tournament(Result):
    """Holds each strategy's rating, and its win rate alone against a field of each other one."""

    def __init__(self, setting: Setting, labels: list[str], matchups: Matchups, mixed: Sequence[Totals]) -> None:
        self._setting = setting
        self._labels = labels
        self._matchups = matchups
        played = [*matchups.values(), *mixed]
        self.games = sum(totals.games for totals in played)
        self.capped = sum(totals.capped for totals in played)
        self._anchor = self._labels.index(setting.game.baseline) if setting.game.baseline in self._labels else 0
        self._ratings = ratings([self._wins(totals) for totals in played], self._anchor)
        self._ranking = sorted(range(len(labels)), key=lambda index: -self._ratings[index].value)

        gains = {pair: totals.gain(claims=len(matchups)) for pair, totals in matchups.items()}
        self._gains = gains
        invades = np.zeros((len(labels), len(labels)), bool)
        for pair, gain in gains.items():
            invades[pair] = gain.low > 0
        self.stable = [
            self._labels[b] for b in self._ranking if all(gains[a, b].high <= MARGIN for a in self._ranking if a != b)
        ]
        """The strategies that resist invasion: no lone rival gains more than half a point against a table of them."""
        self.cycles = [[self._labels[index] for index in ring] for ring in cycles(invades)]
        """The cycles of strategies in which each invades the next, and the last the first."""

    def _wins(self, totals: Totals) -> LineupWins:
        info = totals.infos[0]
        seats = np.zeros(len(self._labels))
        weights = np.zeros((len(self._labels), len(totals.keys)))
        for entrant, label in enumerate(info.labels):
            index = self._labels.index(label)
            seats[index] = info.order[: info.sides].count(entrant)
            weights[index] = totals.weights("win", entrant=entrant) * seats[index] * info.rotations
        return LineupWins(seats, weights @ totals.moments.sums, totals.moments.covariance_of_sums(weights))

    def _matchup_rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": self._labels[a], "field": self._labels[b]}
            | WINS.columns(totals.win_rate(claims=len(self._matchups)))
            | {"games": totals.games}
            for (a, b), totals in self._matchups.items()
        ]

    def _rating_rows(self) -> list[dict[str, Any]]:
        columns = "strategy", "rating", "low", "high"
        return [
            dict(zip(columns, (self._labels[index], *self._ratings[index]), strict=True)) for index in self._ranking
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each strategy alone against each field."""
        import pandas as pd

        return pd.DataFrame(self._matchup_rows())

    @property
    def matrix(self) -> "pd.DataFrame":
        """Has the win rate of the row's strategy against a field of the column's, the best strategy first."""
        order = [self._labels[index] for index in self._ranking]
        rates = self.frame.pivot(index="strategy", columns="field", values="win_rate")
        return rates.loc[order, order].fillna(1 / self._setting.teams)

    @property
    def ratings(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rating_rows())

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("games", "capped", "stable", "cycles")}
        return self._setting.to_dict() | counts | {"ratings": self._rating_rows(), "matchups": self._matchup_rows()}

    def blocks(self) -> list[Block]:
        rows = [[f"{n} {name}", *map(percent, rates)] for n, (name, rates) in enumerate(self.matrix.iterrows(), 1)]
        widest = max(row["high"] - row["low"] for row in self._matchup_rows()) / 2
        return [
            Text(f"{self._setting}: {count(self.games, 'game')}, seed {self._setting.seed}"),
            *self.ranking_blocks(),
            Text(f"Win rate alone against a field, each to within {100 * widest:.1f} points:"),
            Grid(["", *(f"vs {n}" for n in range(1, len(rows) + 1))], rows),
            *self.invasion_blocks(),
        ]

    def ranking_blocks(self) -> list[Block]:
        rows = [
            [row["strategy"], f"{row['rating']:+z.0f}", f"{row['low']:+z.0f} to {row['high']:+z.0f}"]
            for row in self._rating_rows()
        ]
        scale = f"The scale is Elo's, with {self._labels[self._anchor]} at 0: 120 more is twice the wins at one table."
        return [Grid(["strategy", "rating", "95% interval"], rows), Text(scale), *capped_note(self.capped)]

    def invasion_blocks(self) -> list[Block]:
        """Says which fields resist invasion. One that is not clearly invaded is given with its best rival's figure."""
        sentences = []
        for field in self._ranking:
            gains = {a: gain for (a, b), gain in self._gains.items() if b == field}
            name = self._labels[field]
            rival = max(gains, key=lambda lone: gains[lone].value)
            best = f"The best, {self._labels[rival]}, wins {percent(1 / self._setting.teams + gains[rival].value)}"
            if name in self.stable:
                sentences.append(f"No lone rival gains more than half a point against a table of {name}. {best}.")
            elif all(gain.low <= 0 for gain in gains.values()):
                margin = f"± {100 * gains[rival].half_width:.1f}"
                sentences.append(f"These games cannot tell whether a rival gains against {name}. {best} {margin}.")
        rings = [f"{' invades '.join([*ring, ring[0]])}." for ring in self.cycles]
        return [
            Text(" ".join(sentences) or "Every field can be invaded by some lone rival.", "Invasion."),
            Text(" ".join(rings) or "None was found.", "Cycles."),
        ]

    def plot(self) -> "Figure":
        from boardsim.present.plots.grids import heat_map

        return heat_map(self.matrix, 1 / self._setting.teams, str(self._setting))


def run_tournament(setting: Setting, entrants: Sequence[Player], games: int | None, share: float = 1.0) -> Tournament:
    labels = [entrant.label for entrant in entrants]
    if not 2 <= len(entrants) <= MOST_STRATEGIES or len(set(labels)) < len(entrants):
        raise BoardsimError(f"A tournament takes 2 to {MOST_STRATEGIES} strategies, each with a name of its own.")
    pairs = list(itertools.permutations(range(len(entrants)), 2))  # the lone strategy, and the field
    lineups = [*pairs, *_mixed_lineups(len(entrants), setting.teams, setting.seed)]
    experiment = Experiment(setting, "tournament")
    tasks = []
    for lineup in lineups:  # each has deals of its own, so that the ratings can take their errors as independent
        players = [entrants[index] for index in lineup]
        deal_count = setting.deals(setting.budget(games, *players, share=share / 4))
        match = setting.match(*players)
        deals = matchup_deals(match, deal_count) if len(lineup) == 2 else experiment.deals("mixed", deal_count)
        tasks.append(Task([match], deals))
    tell_time(plan_of(tasks), setting.jobs)
    played = experiment.play(tasks, "Tournament")
    return Tournament(setting, labels, dict(zip(pairs, played, strict=False)), played[len(pairs) :])


def _mixed_lineups(strategies: int, players: int, seed: int) -> list[list[int]]:
    """Returns mixed line-ups, cut from shuffled orders so that each strategy plays in about as many as any other."""
    if min(strategies, players) < 3:
        return []
    generator = np.random.default_rng(seed)
    lineups = set()
    for _ in range(strategies):
        order = generator.permutation(strategies).tolist()
        repeated = order * players  # so that the last line-up can wrap around
        for start in range(0, strategies, players):
            lineups.add(tuple(sorted(repeated[start : start + players])))
        if len(lineups) >= MOST_MIXED_LINEUPS:
            break
    return [list(lineup) for lineup in sorted(lineups)]


def tournament(
    game: GameLike,
    strategies: Lineup | None = None,
    *,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Tournament:
    """Rate `strategies`, by default all of the game's own. `games` is for each table."""
    setting = Setting.of(game, players, rules, seed, jobs, code)
    setting.check_has_rivals("A tournament", "To find the better of two strategies, use compare.")
    entrants = [setting.player(strategy) for strategy in as_list(strategies or setting.game.strategies)]
    return run_tournament(setting, entrants, games)
