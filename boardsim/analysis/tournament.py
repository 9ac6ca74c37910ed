"""`tournament` plays every strategy alone against a field of each other, and in mixed line-ups."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.english import capital, count
from boardsim.errors import BoardsimError
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.interpreted import plan_of, tell_time
from boardsim.experiment.setting import GameLike, Lineup, Setting, as_list
from boardsim.experiment.statistics.intervals import MARGIN, Interval
from boardsim.experiment.statistics.ratings import LineupWins, cycles, ratings
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, score_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_STRATEGIES = 32
MOST_MIXED_LINEUPS = 16
Matchups = dict[tuple[int, int], Totals]  # by the lone strategy and the field, as indexes into the labels


class Tournament(Result):
    """Holds each strategy's rating, and its win rate alone against a field of each other one.

    Under another aim than the win, its mean takes the place of the win rate, and its rating is its least gain.
    """

    def __init__(self, setting: Setting, labels: list[str], matchups: Matchups, mixed: Sequence[Totals]) -> None:
        self._setting = setting
        self._labels = labels
        self._matchups = matchups
        played = [*matchups.values(), *mixed]
        self.games = sum(totals.games for totals in played)
        self.capped = sum(totals.capped for totals in played)
        self._anchor = self._labels.index(setting.game.baseline) if setting.game.baseline in self._labels else 0
        self._words = Wording(setting.aim)
        gains = {pair: totals.gain(claims=len(matchups)) for pair, totals in matchups.items()}
        self._gains = gains
        if setting.aim.is_win:
            self._ratings = ratings([self._wins(totals) for totals in played], self._anchor)
        else:
            self._ratings = [self._least_gain(lone) for lone in range(len(labels))]
        self._ranking = sorted(range(len(labels)), key=lambda index: -self._ratings[index].value)

        self._margin = MARGIN * setting.aim.unit
        invades = np.zeros((len(labels), len(labels)), bool)
        for pair, gain in gains.items():
            invades[pair] = gain.low > 0
        self.stable = [
            self._labels[b]
            for b in self._ranking
            if all(gains[a, b].high <= self._margin for a in self._ranking if a != b)
        ]
        """The strategies that resist invasion: no lone rival gains more than half a point against a table of them."""
        self.cycles = [[self._labels[index] for index in ring] for ring in cycles(invades)]
        """The cycles of strategies in which each invades the next, and the last the first."""

    def _least_gain(self, lone: int) -> Interval:
        """Returns what a strategy gains against its hardest field. A mean would go by how it beats the weakest ones."""
        gains = [gain for (strategy, _), gain in self._gains.items() if strategy == lone]
        return Interval(*np.min(gains, axis=0).tolist())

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
            | self._words.columns(totals.figure(claims=len(self._matchups)))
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
        rates = self.frame.pivot(index="strategy", columns="field", values=self._words.column)
        return rates.loc[order, order].fillna(self._among_themselves())

    def _among_themselves(self) -> dict[str, float]:
        """Returns each strategy's figure at a table where everyone plays it."""
        if self._setting.fair_share:
            return dict.fromkeys(self._labels, self._setting.fair_share)
        return {self._labels[field]: totals.figure(1).value for (_, field), totals in self._matchups.items()}

    @property
    def ratings(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rating_rows())

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("games", "capped", "stable", "cycles")}
        return self._setting.to_dict() | counts | {"ratings": self._rating_rows(), "matchups": self._matchup_rows()}

    def blocks(self) -> list[Block]:
        words = self._words
        rows = [[f"{n} {name}", *map(words.figure, rates)] for n, (name, rates) in enumerate(self.matrix.iterrows(), 1)]
        widest = max(row["high"] - row["low"] for row in self._matchup_rows()) / 2
        return [
            Text(f"{self._setting}: {count(self.games, 'game')}, seed {self._setting.seed}"),
            *self.ranking_blocks(),
            Text(
                f"{capital(words.heading)} alone against a field, each to within {words.amount(widest)} {words.noun}:"
            ),
            Grid(["", *(f"vs {n}" for n in range(1, len(rows) + 1))], rows),
            *self.invasion_blocks(),
        ]

    def ranking_blocks(self) -> list[Block]:
        if not self._setting.aim.is_win:
            return self._ranking_by_least_gain()
        rows = [
            [row["strategy"], f"{row['rating']:+z.0f}", f"{row['low']:+z.0f} to {row['high']:+z.0f}"]
            for row in self._rating_rows()
        ]
        scale = f"The scale is Elo's, with {self._labels[self._anchor]} at 0: 120 more is twice the wins at one table."
        notes = [*self._score_note(), *capped_note(self.capped)]
        return [Grid(["strategy", "rating", "95% interval"], rows), Text(scale), *notes]

    def _ranking_by_least_gain(self) -> list[Block]:
        words = self._words
        rows = [[self._labels[index], words.with_margin(self._ratings[index])] for index in self._ranking]
        scale = (
            f"A rating is the {words.gains} that a strategy gets alone against its hardest field, over what that "
            "field's own strategy gets there."
        )
        return [Grid(["strategy", "rating"], rows), Text(scale), *capped_note(self.capped)]

    def _score_note(self) -> list[Text]:
        """Finds the best rated strategy that wins more against some field, but scores worse than that field does."""
        for lone, field in sorted(self._matchups, key=lambda pair: sorted(map(self._ranking.index, pair))):
            if by_score := self._matchups[lone, field].score_against_the_win(len(self._matchups)):
                return score_note(by_score, self._labels[lone], self._labels[field])
        return []

    def invasion_blocks(self) -> list[Block]:
        """Says which fields resist invasion. One that is not clearly invaded is given with its best rival's figure."""
        words = self._words
        sentences = []
        for field in self._ranking:
            gains = {a: gain for (a, b), gain in self._gains.items() if b == field}
            name = self._labels[field]
            rival = max(gains, key=lambda lone: gains[lone].value)
            best = f"The best, {self._labels[rival]}, {words.achieves(self._matchups[rival, field].figure())}"
            if name in self.stable:
                margin = f"{words.amount(self._margin)} {words.noun}"
                sentences.append(f"No lone rival gains more than {margin} against a table of {name}. {best}.")
            elif all(gain.low <= 0 for gain in gains.values()):
                sentences.append(f"Among so many match-ups, chance could explain any gain against {name}. {best}.")
        rings = [f"{' invades '.join([*ring, ring[0]])}." for ring in self.cycles]
        return [
            Text(" ".join(sentences) or "Every field can be invaded by some lone rival.", "Invasion."),
            Text(" ".join(rings) or "None was found.", "Cycles."),
        ]

    def plot(self) -> "Figure":
        from boardsim.present.plots.grids import heat_map

        return heat_map(self.matrix, str(self._setting), self._words)


def run_tournament(setting: Setting, entrants: Sequence[Player], games: int | None, share: float = 1.0) -> Tournament:
    labels = [entrant.label for entrant in entrants]
    if not 2 <= len(entrants) <= MOST_STRATEGIES or len(set(labels)) < len(entrants):
        raise BoardsimError(f"A tournament takes 2 to {MOST_STRATEGIES} strategies, each with a name of its own.")
    pairs = list(itertools.permutations(range(len(entrants)), 2))  # the lone strategy, and the field
    lineups = [*pairs, *(_mixed_lineups(len(entrants), setting.teams, setting.seed) if setting.aim.is_win else [])]
    experiment = Experiment(setting, "tournament")
    tasks = []
    for lineup in lineups:  # each has deals of its own, so that the ratings can take their errors as independent
        players = [entrants[index] for index in lineup]
        deal_count = setting.deals(setting.budget(games, *players, share=share / 4))
        match = setting.match(*players)
        deals = matchup_deals(match, deal_count) if len(lineup) == 2 else experiment.deals("mixed", deal_count)
        yardstick = [] if setting.fair_share else [setting.match(players[-1])]
        tasks.append(Task([match, *yardstick], deals))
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
    aim: str | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Tournament:
    """Rate `strategies`, by default all of the game's own, by the `aim`. `games` is for each table."""
    setting = Setting.of(game, players, rules, seed, jobs, code)
    setting.check_has_rivals("A tournament", "To find the better of two strategies, use compare.")
    setting = setting.aiming(aim)
    entrants = [setting.player(strategy) for strategy in as_list(strategies or setting.game.strategies)]
    return run_tournament(setting, entrants, games)
