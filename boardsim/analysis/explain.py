"""`explain`: why one strategy beats another."""

from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.position import Move, Position
from boardsim.analysis.positions.replay import positions_in
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.experiment.batches import total
from boardsim.experiment.race import Merits, Race
from boardsim.experiment.setting import FRESH_DEALS, GameLike, Setting
from boardsim.experiment.statistics.intervals import MARGIN, Interval, interval
from boardsim.experiment.tasks import Trial, Work
from boardsim.experiment.totals import Counted, Totals
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.differences import Difference, differences
from boardsim.habits.sentences import order
from boardsim.players.override import Override
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.findings import in_100
from boardsim.present.results import Block, Grid, Result, Steps, Text, Verbatim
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


class Lesson(NamedTuple):
    difference: Difference
    gain: Interval
    example: Example | None


class Explanation(Result):
    """`difference`, from `low` to `high`, is A's win rate less B's. `unexplained` is what the habits leave of it."""

    def __init__(
        self, setting: Setting, lineup: list[Player], lessons: list[Lesson], final: Totals, played: list[Counted]
    ) -> None:
        self._setting, self._lessons, self._final = setting, lessons, final
        self._a, self._b, self._field = (each.label for each in lineup)
        self._gap = final.win_gain(A, B)
        self._left = final.win_gain(A, TOGETHER) if lessons else self._gap
        self.difference, self.low, self.high = self._gap
        self.unexplained = self._left.value
        self.examples = [each.example.position if each.example else None for each in lessons]
        self.games, self.capped = sum(each.games for each in played), sum(each.capped for each in played)

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for difference, gain, _ in self._lessons:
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
        """Those that clearly differ, for A and for B."""
        final, names = self._final, ["score", *self._setting.game.layout.measures]
        differing = [each for each in names if interval(final.gain(each, A, B), None, claims=len(names)).sign]
        return {name: [final.sample(name, side).mean for side in (A, B)] for name in differing}

    def to_dict(self) -> dict[str, Any]:
        names = "difference", "low", "high", "unexplained", "games", "capped"
        examples = [
            each and {"position": each.position.to_dict(), "a": str(each.advised), "b": str(each.own)}
            for _, _, each in self._lessons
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
        """All but the examples and the method."""
        a, b, final = self._a, self._b, self._final
        rates = [percent(final.win_rate(side).value) for side in (A, B)]
        lead = {1: f"{a} beats {b}.", 0: f"{a} does not clearly beat {b}.", -1: f"{b} beats {a}: swap them to see why."}
        blocks: list[Block] = [
            Text(f"{a} wins {rates[0]} and {b} {rates[1]}, which is {in_100(self._gap)}.", lead[self._gap.sign])
        ]
        if measures := self._measures():
            rows = [
                [name.replace("_", " "), *(f"{each:.1f}" if each >= 1 else f"{each:.2f}" for each in means)]
                for name, means in measures.items()
            ]
            blocks.append(Grid(["in a game", a, b], rows))
        if not self._lessons:
            return [*blocks, Text(f"No kind of decision was found at which {b} would gain by doing as {a} does.")]
        steps = [
            Text(
                f"{a} does so where {b} does not {each.per_game:.2g} times a game, on {each.share:.0%} of the chances. "
                f"Leaving just those to {a} wins {in_100(gain)}.",
                f"{order(each.line.habit())}.",
            )
            for each, gain, _ in self._lessons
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
            for number, (_, _, each) in enumerate(self._lessons, 1)
            if each
        ]

    def plot(self) -> "Figure":
        """The gains, and under them the examples."""
        import pandas as pd

        from boardsim.present.plots.intervals import gains
        from boardsim.present.plots.style import stacked

        labeled = [
            (f"{number}. {order(each.difference.line.habit())}", each.gain)
            for number, each in enumerate(self._lessons, 1)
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
    (a, b, field), played = lineup, list[Counted]()

    def play(kind: type[Trial], players: list[Player], weight: float, first: int) -> Totals:
        weight *= share * min(setting.cost(*lineup), 2)
        deals = range(first, first + setting.deals(setting.budget(games, *lineup, share=weight)))
        (totals,) = total([Work(kind(*(setting.match(each, field) for each in players)), deals)], setting.jobs)
        played.append(totals)
        return totals

    def delegates(found: list[Difference]) -> list[Player]:
        return [*(Override(b, a, [each.line.habit()]) for each in found), b]

    with cache_scope():
        judge = setting.strongest
        advisors = [a, judge] if judge and judge.label != a.label else [a]
        wanted = min(DECISIONS, 10 * setting.budget(games, b, field, share=share))
        decisions = Decisions(setting.match(b, field), advisors, wanted, 3 * FRESH_DEALS, setting.jobs, True)
        played.append(decisions)
        found = differences(decisions, len(advisors), CANDIDATES)
        if len(found) > FINALISTS:
            best = Merits(play(Race, delegates(found), SCREENING, 0)).ranking(range(len(found)))
            found = [found[index] for index in best[:FINALISTS]]
        lessons = []
        if found:
            totals = play(Race, delegates(found), CONFIRMING, FRESH_DEALS)
            gains = [(each, totals.win_gain(index, claims=len(found))) for index, each in enumerate(found)]
            clear = sorted((pair for pair in gains if pair[1].low > 0), key=lambda pair: -pair[1].value)
            lessons = [Lesson(each, gain, _example(decisions, each, a, b)) for each, gain in clear]
        together = [Override(b, a, [each.difference.line.habit() for each in lessons])] if lessons else []
        return Explanation(
            setting, lineup, lessons, play(Trial, [a, b, *together], CONFIRMING, 2 * FRESH_DEALS), played
        )


def _example(decisions: Decisions, difference: Difference, a: Player, b: Player) -> Example | None:
    """The noted turn is played again. If chance broke a tie there, the two may not differ this time."""
    game_id, seat, turn = decisions.places[difference.example].tolist()
    delegate = Override(b, a, [difference.line.habit()])
    for position in positions_in(decisions.match, game_id):
        state = position.state
        if (state.turns, state.mover) == (turn, seat) and not state.over and len(position.moves()) > 1:
            own, advised = position.choose(b), position.choose(delegate)
            if own != advised:
                return Example(position, own, advised)
    return None
