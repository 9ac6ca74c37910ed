"""What `explain` found, in words, tables and pictures."""

from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import MARGIN, Interval, interval, verdict
from boardsim.experiment.totals import Totals
from boardsim.habit_search.conditions import nodes_of
from boardsim.habit_search.differences import Difference, Frequency
from boardsim.habits.expressions import expression_of, quantities_in
from boardsim.habits.habit import Habit
from boardsim.habits.sentences import glosses_for, order, situations, verb_of
from boardsim.present.results import Block, Grid, Result, Steps, Text
from boardsim.present.verdicts import say
from boardsim.present.wording import WINS
from boardsim.present.words import capped_note, gain_columns, percent, points

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

A, B, TOGETHER = range(3)  # the first line-ups of the final games


class Example(NamedTuple):
    position: Position
    moves: tuple[Move, Move]
    """A's, and then B's."""
    words: tuple[str, str]
    why: str


class Cause(NamedTuple):
    difference: Difference
    frequency: Frequency
    gain: Interval
    example: Example | None


class Part(NamedTuple):
    """Holds how much of the gap comes from one kind of decision."""

    question: str
    gain: Interval


class Explanation(Result):
    """Holds why A beats B.

    `difference`, from `low` to `high`, is A's win rate less B's. `unexplained` is what the lines leave of it.
    """

    def __init__(
        self, experiment: Experiment, lineup: list[Player], parts: list[Part], causes: list[Cause], final: Totals
    ) -> None:
        self._setting, self._final = experiment.setting, final
        self._parts = sorted(parts, key=lambda each: -each.gain.value)
        # A single line is all of them together, and gets that one figure.
        self._causes = [causes[0]._replace(gain=final.gain(TOGETHER, B))] if len(causes) == 1 else causes
        self._a, self._b, self._field = (each.label for each in lineup)
        self._gap, self._left = final.gain(A, B), final.gain(A, TOGETHER)
        self.difference, self.low, self.high = self._gap
        self.unexplained = self._left.value
        self.examples = [each.example.position if each.example else None for each in causes]
        self.games, self.capped = experiment.games, experiment.capped

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for difference, frequency, gain, _ in self._causes:
            habit, kind = difference.habit(), difference.kind
            do, when = habit.do.text, habit.when and habit.when.text
            is_any_move = not any(each.of_move for each in quantities_in(habit.do.node))
            facts = {"do": "true", "when": do} if is_any_move else {"do": do, "when": when}
            words = {"say": self._order(difference), "decision": kind and kind.question}
            rows.append(facts | {"per_game": frequency.per_game} | gain_columns(gain) | words)
        return rows

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each line, the largest first."""
        import pandas as pd

        columns = ["do", "when", "per_game", "difference", "low", "high", "say", "decision"]
        return pd.DataFrame(self._rows(), columns=columns)

    @property
    def kinds(self) -> "pd.DataFrame":
        """A row for each of the game's kinds of decision. Their differences add up to the whole."""
        import pandas as pd

        return pd.DataFrame(self._kind_rows(), columns=["decision", "difference", "low", "high"])

    def _kind_rows(self) -> list[dict[str, Any]]:
        return [{"decision": question} | gain_columns(gain) for question, gain in self._parts]

    def _measures(self) -> dict[str, list[float]]:
        """Returns A's and B's means of the measures in which they clearly differ."""
        final, names = self._final, ["score", *self._setting.game.layout.measures]
        differing = [each for each in names if interval(final.difference(each, A, B), None, claims=len(names)).sign]
        return {name: [final.sample(name, side).mean for side in (A, B)] for name in differing}

    def to_dict(self) -> dict[str, Any]:
        names = "difference", "low", "high", "unexplained", "games", "capped"
        examples = [
            each
            and {"text": self._seen(each).describe(), "a": str(each.moves[A]), "b": str(each.moves[B]), "why": each.why}
            for *_, each in self._causes
        ]
        return {
            **self._setting.to_dict(),
            **{"a": self._a, "b": self._b, "field": self._field},
            **{name: getattr(self, name) for name in names},
            "measures": [{"measure": name, "a": a, "b": b} for name, (a, b) in self._measures().items()],
            "kinds": self._kind_rows(),
            "habits": [row | {"example": each} for row, each in zip(self._rows(), examples, strict=True)],
        }

    def blocks(self) -> list[Block]:
        examples = [block for seen, caption in self.captioned_examples() for block in (caption, *seen.blocks())]
        against = f", against {self._field}" if self._setting.teams > 1 else ""
        method = f"{self._setting}{against}: {count(self.games, 'game')}, seed {self._setting.seed}."
        return [*self.account(), *examples, *capped_note(self.capped), Text(method)]

    def account(self) -> list[Block]:
        """Returns the explanation without its examples and its method."""
        a, b, final = self._a, self._b, self._final
        rates = [percent(final.win_rate(side).value) for side in (A, B)]
        gist = say("gap", verdict(self._gap, 0), a=a, b=b)
        blocks: list[Block] = [
            Text(f"{a} wins {rates[A]} and {b} {rates[B]}, which is {WINS.change(self._gap)}.", gist)
        ]
        if measures := self._measures():
            rows = [
                [name.replace("_", " "), *(f"{each:.1f}" if each >= 1 else f"{each:.2f}" for each in means)]
                for name, means in measures.items()
            ]
            blocks.append(Grid(["in a game", a, b], rows))
        if self._parts and self._gap.sign:
            rows = [[question, f"{points(gain.value)} ± {100 * gain.half_width:.1f}"] for question, gain in self._parts]
            blocks.append(Grid(["the gap, by kind of decision", "games in 100"], rows))
        if not self._causes:
            return [*blocks, Text(f"No decisions were found at which {b} would gain by doing as {a} does.")]
        return [*blocks, *self._lines(), *self._together()]

    def _lines(self) -> list[Block]:
        """A line that shows no gain by itself is only named."""
        a, b, steps = self._a, self._b, []
        for each, frequency, gain, example in self._causes:
            often = f"{frequency.per_game:.2g} times a game, on {frequency.share:.0%} of the chances"
            does = f"They differ there {often}" if each.is_a_situation else f"{a} does so where {b} does not {often}"
            told = f"{does}. Leaving just those to {a} wins {WINS.change(gain)}."
            heading = f"{each.kind.question} " if each.kind else ""
            alone = "No clear gain by itself." if gain.sign == 0 else f"By itself, it wins {WINS.change(gain)}."
            steps.append(Text(told if gain.sign > 0 or example else alone, f"{heading}{self._order(each)}."))
        glosses = glosses_for(self._setting.game.quantities.values(), " ".join(each.lead for each in steps))
        caution = f"These are {a}'s moves at moments of its own choosing. Making such a move every time may well lose."
        words = [Text(" ".join(glosses), "Words.")] if glosses else []
        return [Text(caution, "Where they differ."), Steps(steps), *words]

    def _together(self) -> list[Text]:
        text = f"Together these win {WINS.change(self._final.gain(TOGETHER, B))}." if len(self._causes) > 1 else ""
        if self._gap.sign > 0 and self._left.sign > 0:
            left = f"{self._left.value / self._gap.value:.0%} of the gap unexplained"
            text += f" That leaves {left}: {self._a} still wins {WINS.change(self._left)}."
        elif self._gap.sign > 0:
            text += f" No clear part of the gap is left unexplained: {self._a} then wins {WINS.change(self._left)}."
        return [Text(text.strip())] if text else []

    def _order(self, difference: Difference) -> str:
        """Leaves out what the kind of decision says already, except for the verb."""
        of_move, of_view = (nodes_of(difference.conditions, side) for side in (True, False))
        if not of_move:
            return f"Choose as {self._a} does whenever {' and '.join(situations(of_view))}"
        verbs = [each for each in difference.kind.when.clauses if verb_of(each)] if difference.kind else []
        do = of_move if any(map(verb_of, of_move)) else [*verbs, *of_move]
        return order(Habit(expression_of(do), expression_of(of_view) if of_view else None))

    def _seen(self, example: Example) -> MarkedPosition:
        return MarkedPosition(example.position, dict(zip((self._a, self._b), example.moves, strict=True)))

    def captioned_examples(self) -> list[tuple[MarkedPosition, Text]]:
        return [
            (
                self._seen(each),
                Text(
                    f"{self._a}: {each.words[A]}. {self._b}: {each.words[B]}. {each.why}",
                    f"An example of line {number}.",
                ),
            )
            for number, (*_, each) in enumerate(self._causes, 1)
            if each
        ]

    def plot(self) -> "Figure":
        """Draws the gains, and under them the examples."""
        import pandas as pd

        from boardsim.present.plots.intervals import gains
        from boardsim.present.plots.style import stacked

        lines = [
            (f"{number}. {self._order(each.difference)}", each.gain) for number, each in enumerate(self._causes, 1)
        ]
        labeled = [("The whole gap", self._gap), *self._parts, *lines]
        rows = pd.DataFrame([{"label": label, **gain_columns(gain)} for label, gain in labeled])
        figures = [gains(rows, MARGIN, f"What {self._b} gains from {self._a}")]
        return stacked([*figures, *(seen.plot(caption) for seen, caption in self.captioned_examples())])
