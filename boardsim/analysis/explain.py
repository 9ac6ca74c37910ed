"""`explain` finds why one strategy beats another."""

from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.position import Move, Position
from boardsim.analysis.positions.replay import positions_in
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import confirm
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.race import Round, race
from boardsim.experiment.setting import GameLike, Setting
from boardsim.experiment.statistics.intervals import MARGIN, Interval, interval, verdict
from boardsim.experiment.strongest import strongest
from boardsim.experiment.totals import Totals
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.differences import Difference, differences
from boardsim.habits.sentences import order
from boardsim.players.override import Override
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.findings import in_100
from boardsim.present.results import Block, Grid, Result, Steps, Text, Verbatim
from boardsim.present.verdicts import say
from boardsim.present.words import capped_note, count, gain_columns, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

DECISIONS, CANDIDATES, FINALISTS = 30_000, 7, 5
SCREENING, CONFIRMING = 1.0, 3.0  # in budgets, for each line-up; twice that with a costly player, whose budget is small
A, B, TOGETHER = range(3)


class Example(NamedTuple):
    position: Position
    own: Move
    advised: Move


class Cause(NamedTuple):
    difference: Difference
    gain: Interval
    example: Example | None


class Explanation(Result):
    """Holds why A beats B.

    `difference`, from `low` to `high`, is A's win rate less B's. `unexplained` is what the habits leave of it.
    """

    def __init__(self, experiment: Experiment, lineup: list[Player], causes: list[Cause], final: Totals) -> None:
        self._setting, self._causes, self._final = experiment.setting, causes, final
        self._a, self._b, self._field = (each.label for each in lineup)
        self._gap = final.win_gain(A, B)
        self._left = final.win_gain(A, TOGETHER) if causes else self._gap
        self.difference, self.low, self.high = self._gap
        self.unexplained = self._left.value
        self.examples = [each.example.position if each.example else None for each in causes]
        self.games, self.capped = experiment.games, experiment.capped

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for difference, gain, _ in self._causes:
            habit = difference.line.habit()
            facts = {"do": habit.do.text, "when": habit.when and habit.when.text, "per_game": difference.per_game}
            rows.append(facts | gain_columns(gain) | {"say": order(habit)})
        return rows

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each habit, the largest first."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=["do", "when", "per_game", "difference", "low", "high", "say"])

    def _measures(self) -> dict[str, list[float]]:
        """Returns A's and B's means of the measures in which they clearly differ."""
        final, names = self._final, ["score", *self._setting.game.layout.measures]
        differing = [each for each in names if interval(final.gain(each, A, B), None, claims=len(names)).sign]
        return {name: [final.sample(name, side).mean for side in (A, B)] for name in differing}

    def to_dict(self) -> dict[str, Any]:
        names = "difference", "low", "high", "unexplained", "games", "capped"
        examples = [
            each and {"position": each.position.to_dict(), "a": str(each.advised), "b": str(each.own)}
            for _, _, each in self._causes
        ]
        return {
            **self._setting.to_dict(),
            **{"a": self._a, "b": self._b, "field": self._field},
            **{name: getattr(self, name) for name in names},
            "measures": [{"measure": name, "a": a, "b": b} for name, (a, b) in self._measures().items()],
            "habits": [row | {"example": each} for row, each in zip(self._rows(), examples, strict=True)],
        }

    def blocks(self) -> list[Block]:
        blocks = self.account()
        for position, caption in self.captioned_examples():
            blocks.append(Verbatim(f"{caption}\n{position.describe()}"))
        method = f"{self._setting}, against {self._field}: {count(self.games, 'game')}, seed {self._setting.seed}."
        return [*blocks, *capped_note(self.capped), Text(method)]

    def account(self) -> list[Block]:
        """Returns the explanation without its examples and its method."""
        a, b, final = self._a, self._b, self._final
        rates = [percent(final.win_rate(side).value) for side in (A, B)]
        blocks: list[Block] = [
            Text(
                f"{a} wins {rates[0]} and {b} {rates[1]}, which is {in_100(self._gap)}.",
                say("gap", verdict(self._gap, 0), a=a, b=b),
            )
        ]
        if measures := self._measures():
            rows = [
                [name.replace("_", " "), *(f"{each:.1f}" if each >= 1 else f"{each:.2f}" for each in means)]
                for name, means in measures.items()
            ]
            blocks.append(Grid(["in a game", a, b], rows))
        if not self._causes:
            return [*blocks, Text(f"No kind of decision was found at which {b} would gain by doing as {a} does.")]
        steps = [
            Text(
                f"{a} does so where {b} does not {each.per_game:.2g} times a game, on {each.share:.0%} of the chances. "
                f"Leaving just those to {a} wins {in_100(gain)}.",
                f"{order(each.line.habit())}.",
            )
            for each, gain, _ in self._causes
        ]
        together = f"Together these win {in_100(final.win_gain(TOGETHER, B))}."
        if self._gap.sign > 0 and self._left.sign > 0:
            left = f"{self._left.value / self._gap.value:.0%} of the gap unexplained"
            together += f" That leaves {left}: {a} still wins {in_100(self._left)}."
        elif self._gap.sign > 0:
            together += f" No clear part of the gap is left unexplained: {a} then wins {in_100(self._left)}."
        return [*blocks, Steps(steps), Text(together)]

    def captioned_examples(self) -> list[tuple[Position, str]]:
        return [
            (each.position, f"Example {number}: {self._a} plays {each.advised}, and {self._b} {each.own}.")
            for number, (_, _, each) in enumerate(self._causes, 1)
            if each
        ]

    def plot(self) -> "Figure":
        """Draws the gains, and under them the examples."""
        import pandas as pd

        from boardsim.present.plots.intervals import gains
        from boardsim.present.plots.style import stacked

        labeled = [
            (f"{number}. {order(each.difference.line.habit())}", each.gain)
            for number, each in enumerate(self._causes, 1)
        ]
        rows = pd.DataFrame(
            [{"label": label, **gain_columns(gain)} for label, gain in [*labeled, ("The whole gap", self._gap)]]
        )
        figures = [gains(rows, MARGIN, f"What {self._b} gains from {self._a}")]
        for position, caption in self.captioned_examples():
            figures.append(position.plot())
            figures[-1].suptitle(caption, fontsize=10, weight="bold")
        return stacked(figures)


def explain(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Explanation:
    """Find the kinds of decision at which `b` would gain most by doing as `a` does, against `field` (by default `b`).

    `games` is for each estimate.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code)
    return run_explanation(setting, [setting.player(each) for each in (a, b, field or b)], games)


def run_explanation(setting: Setting, lineup: list[Player], games: int | None, share: float = 1.0) -> Explanation:
    (a, b, field), experiment = lineup, Experiment(setting, "explain")

    def deals(weight: float) -> int:
        return setting.deals(setting.budget(games, *lineup, share=weight * share * min(setting.cost(*lineup), 2)))

    def advised(*kinds: Difference) -> Match:
        return setting.match(_advised(a, b, *kinds), field)

    with cache_scope():
        judge, unadvised = strongest(setting), setting.match(b, field)
        advisors = [a, judge] if judge and judge.label != a.label else [a]
        wanted = min(DECISIONS, 10 * setting.budget(games, b, field, share=share))
        decisions = Decisions(experiment, b, field, advisors, wanted, keeps_advice=True)
        found = differences(decisions, len(advisors), CANDIDATES)
        if len(found) > FINALISTS:
            found = race(experiment, found, advised, [Round(deals(SCREENING), FINALISTS)])
        causes = []
        if found:
            (totals,) = confirm(experiment, ([*map(advised, found), unadvised], deals(CONFIRMING)), measures=["win"])
            gains = [(each, totals.win_gain(index, claims=len(found))) for index, each in enumerate(found)]
            clear = sorted((pair for pair in gains if pair[1].low > 0), key=lambda pair: -pair[1].value)
            causes = [Cause(each, gain, _example(decisions, each, a, b)) for each, gain in clear]
        together = [advised(*(each.difference for each in causes))] if causes else []
        (final,) = confirm(experiment, ([setting.match(a, field), unadvised, *together], deals(CONFIRMING)))
        return Explanation(experiment, lineup, causes, final)


def _advised(a: Player, b: Player, *kinds: Difference) -> Player:
    """Returns `b`, with these kinds of decision left to `a`."""
    return Override(b, a, [each.line.habit() for each in kinds], one_way=True)


def _example(decisions: Decisions, difference: Difference, a: Player, b: Player) -> Example | None:
    """Finds a position that shows the difference.

    The noted turn is played again. If chance broke a tie there, the two may not differ this time.
    """
    game_id, seat, turn = decisions.places[difference.example].tolist()
    for position in positions_in(decisions.match, game_id):
        state = position.state
        if (state.turns, state.mover) == (turn, seat) and not state.over and len(position.moves()) > 1:
            own, advised = position.choose(b), position.choose(_advised(a, b, difference))
            if own != advised:
                return Example(position, own, advised)
    return None
