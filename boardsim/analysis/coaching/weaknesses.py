"""Finds what a person keeps getting wrong, over several games, and which level of opponent they play like."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import stats

from boardsim.analysis.coaching.judged import Judged
from boardsim.analysis.coaching.opponents import Level, levels_of
from boardsim.analysis.coaching.themes import Theme, themes_of
from boardsim.english import count, listing
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Games = Sequence[Sequence[Judged]]  # each game's decisions, the oldest game first
FEWEST_GAMES = 3
FEWEST_DECISIONS = 15  # from which a level is named
WORTH_NAMING = 0.03  # by how much, in a game, a theme must cost more or less than it does a level
FEWEST_CHANCES = 20  # at a habit, for it to be called a strength
MOST_STRENGTHS = 3


class Costed(NamedTuple):
    """Holds what a theme costs the person in a game, and what it costs the level that they are set beside."""

    theme: Theme
    cost: Interval
    of_the_level: float


def mean_of(figures: Sequence[float]) -> Interval:
    mean = float(np.mean(figures))
    if len(figures) < 2:
        return Interval(mean, -math.inf, math.inf)
    margin = float(stats.t.ppf(0.975, len(figures) - 1) * stats.sem(figures))
    return Interval(mean, mean - margin, mean + margin)


def costs_by_game(games: Games, theme: Theme) -> list[float]:
    return [sum(decision.lost for decision in game if decision.goes_wrong_by(theme)) for game in games]


def _mean_shortfall(game: Sequence[Judged]) -> float:
    return sum(decision.shortfall for decision in game) / len(game)


def _measured_levels(setting: Setting) -> list[Level]:
    return [level for level in levels_of(setting.game) if level.shortfall] if setting.aim.is_win else []


def _fitting_levels(setting: Setting, games: Games) -> tuple[Level, list[Level]] | None:
    """Returns the level whose moves fall about as far short, and all that cannot be ruled out."""
    levels, games = _measured_levels(setting), [game for game in games if len(game) >= FEWEST_DECISIONS]
    if not levels or not games:
        return None
    own = float(np.mean([_mean_shortfall(game) for game in games]))
    measured = [level.shortfall for level in levels if level.shortfall]
    distances = [abs(own - mean) for mean, _ in measured]
    nearest = distances.index(min(distances))
    # A person's games vary as those of the nearest level do, and at least as those of the steadiest that errs at all.
    spread = max(measured[nearest][1], min(spread for _, spread in measured if spread))
    margin = max(distances[nearest], 2 * spread / math.sqrt(len(games)))
    return levels[nearest], [level for level, distance in zip(levels, distances, strict=True) if distance <= margin]


def played_like(setting: Setting, games: Games) -> str:
    """Says which level of opponent the person's moves were as good as, or returns "" if that is not known."""
    fitting = _fitting_levels(setting, games)
    if fitting is None:
        return ""
    nearest, possible = fitting
    text = f"Your moves were most like those of the level {nearest.title}"
    if len(games) == 1 and len(possible) == 1:
        return f"{text}, though one game is a small sample."
    others = [level.title for level in possible if level is not nearest]
    sample = "one game" if len(games) == 1 else "so few games"
    return f"{text}, but {sample} cannot tell that from {listing(others, 'or')}." if others else f"{text}."


def _each_loss_once(games: Games, themes: Sequence[Theme]) -> dict[Theme, list[float]]:
    """Gives each faulted decision to one theme, and returns their costs by game.

    Themes overlap. So habits take their decisions in turn, first the one that costs most and is most regularly done
    or missed. What is left goes to the kinds of decision.
    """
    decisions = [decision for game in games for decision in game]

    def regularity(theme: Theme) -> float:
        followed = [decision.habits[theme.habit][0] for decision in decisions if theme.habit in decision.habits]
        return followed.count(theme.is_done) / max(len(followed), 1)

    habits = {theme: regularity(theme) for theme in themes if theme.habit}
    left, costs = [[decision for decision in game if decision.is_faulted] for game in games], {}
    while habits:
        first = max(habits, key=lambda theme: habits[theme] * sum(costs_by_game(left, theme)))
        costs[first] = costs_by_game(left, first)
        left = [[decision for decision in game if not decision.goes_wrong_by(first)] for game in left]
        del habits[first]
    return costs | {theme: costs_by_game(left, theme) for theme in themes if not theme.habit}


class Weaknesses(Result):
    """Holds what several games show of a person's play. `weaknesses` has the themes that they bear out."""

    def __init__(self, setting: Setting, games: Games) -> None:
        self._setting = setting
        self._games = games = [game for game in games if game]
        self._words = Wording(setting.aim)
        self._themes = list(themes_of(setting.game).values())
        levels, fitting = _measured_levels(setting), _fitting_levels(setting, games)
        self.own_level = fitting[0] if fitting else None
        self.next_level = levels[min(levels.index(fitting[0]) + 1, len(levels) - 1)] if fitting else None
        has_enough = len(games) >= FEWEST_GAMES
        self.weak = self._weak() if has_enough else []
        self.strong = self._strong() if has_enough else []

    def _weak(self) -> list[Costed]:
        found = []
        for theme, costs in _each_loss_once(self._games, self._themes).items():
            cost, usual = mean_of(costs), self.next_level.theme_costs.get(theme.key, 0.0) if self.next_level else 0.0
            if cost.low > usual and cost.value >= usual + WORTH_NAMING * self._setting.aim.unit:
                found.append(Costed(theme, cost, usual))
        return sorted(found, key=lambda costed: -costed.cost.value)

    def _strong(self) -> list[str]:
        """Returns the habits that, done or missed, clearly cost the person less than the level that they play like."""
        savings = {}
        for habit in dict.fromkeys(theme.habit for theme in self._themes if theme.habit):
            both = [theme for theme in self._themes if theme.habit == habit]
            usual = sum(self.own_level.theme_costs.get(theme.key, 0.0) for theme in both) if self.own_level else 0.0
            cost = mean_of(np.sum([costs_by_game(self._games, theme) for theme in both], axis=0).tolist())
            chances = sum(habit in decision.habits for game in self._games for decision in game)
            if chances >= FEWEST_CHANCES and cost.high < usual and cost.value <= usual - WORTH_NAMING:
                savings[habit] = usual - cost.value
        return sorted(savings, key=lambda habit: -savings[habit])[:MOST_STRENGTHS]

    @property
    def weaknesses(self) -> "pd.DataFrame":
        """Has a row for each theme, the costliest first. `lost`, from `low` to `high`, is what it costs in a game."""
        import pandas as pd

        return pd.DataFrame(self._rows(self.weak), columns=["theme", "lost", "low", "high", "next_level", "question"])

    frame = weaknesses

    def _rows(self, themes: Sequence[Costed]) -> list[dict[str, Any]]:
        return [
            {"theme": theme.words, "lost": cost.value, "low": cost.low, "high": cost.high}
            | {"next_level": usual, "question": theme.question}
            for theme, cost, usual in themes
        ]

    def to_dict(self) -> dict[str, Any]:
        facts = {
            "game": self._setting.game.name,
            "games": len(self._games),
            "level": self.own_level and self.own_level.title,
        }
        return facts | {
            "weaknesses": self._rows(self.weak),
            "strengths": self.strong,
        }

    def summary(self) -> list[Text]:
        games = self._games
        lead = f"{count(len(games), 'game')} of {self._setting.game.title}."
        texts = [Text(f"{played_like(self._setting, games)} {self._trend()}".strip(), lead)]
        if len(games) < FEWEST_GAMES:
            texts.append(Text(f"It takes {FEWEST_GAMES} games to name a weakness."))
        elif not self.weak:
            beside = f"the level {self.next_level.title}" if self.next_level else "the best play"
            texts.append(Text(f"No theme costs you clearly more than it costs {beside}."))
        if self.strong and self.own_level:
            better = f"You lose clearly less than {self.own_level.title} does over {listing(self.strong)}."
            texts.append(Text(better, "Strengths."))
        return texts

    def _trend(self) -> str:
        shortfalls = [_mean_shortfall(game) for game in self._games]
        half = len(shortfalls) // 2
        if half < 2 or self.own_level is None:
            return ""
        early, late = mean_of(shortfalls[:half]), mean_of(shortfalls[-half:])
        if abs(late.value - early.value) <= math.hypot(early.half_width, late.half_width):
            return f"Your last {half} games are not clearly better or worse than your first {half}."
        change = "better" if late.value < early.value else "worse"
        return f"Your moves were clearly {change} in your last {half} games than in your first {half}."

    def key(self) -> str:
        """Says what the figures of the weaknesses are."""
        unit = "wins in 100" if self._setting.aim.is_win else self._words.noun
        text = f"The figures are the {unit} that a theme costs in a game. Each faulted move counts for one theme."
        return f"{text} {self.next_level.title}'s are for the usual table." if self.next_level else text

    def cells(self, costed: Costed) -> list[str]:
        """Returns the person's figure as text, and the next level's if there is one."""
        own = f"{self._words.amount(costed.cost.value)} ± {self._words.amount(costed.cost.half_width)}"
        return [own, self._words.amount(costed.of_the_level)] if self.next_level else [own]

    def blocks(self) -> list[Block]:
        if not self.weak:
            return [*self.summary()]
        header = ["weakness", "see", "you", *([self.next_level.title] if self.next_level else [])]
        rows = [[costed.theme.words, costed.theme.question, *self.cells(costed)] for costed in self.weak]
        return [
            *self.summary(),
            Grid(header, rows, words=2),
            Text(f"{self.key()} `ask` answers each question under see."),
        ]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import gains

        rows = [[theme.words, -cost.value, -cost.high, -cost.low] for theme, cost, _ in self.weak]
        frame = pd.DataFrame(
            rows or [["No clear weakness", 0.0, 0.0, 0.0]], columns=["label", "difference", "low", "high"]
        )
        return gains(frame, WORTH_NAMING * self._setting.aim.unit, "What your weaknesses cost", self._words)
