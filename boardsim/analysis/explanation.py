"""Presents what `explain` found, in words, tables and pictures."""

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
from boardsim.habits.lines import Habit
from boardsim.habits.phrases import glosses_for, situations, verb_of
from boardsim.habits.sentences import order
from boardsim.present.results import Block, Grid, Result, Steps, Text
from boardsim.present.verdicts import say
from boardsim.present.wording import WINS
from boardsim.present.words import capped_note, gain_columns, percent, points

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

A, B, TOGETHER = range(3)  # the first line-ups of the final games. TOGETHER is B, following all the lines.


class Example(NamedTuple):
    position: Position
    moves: tuple[Move, Move]
    """A's move, and then B's."""
    words: tuple[str, str]
    why: str


class Cause(NamedTuple):
    """Holds one line of an explanation: where the two play differently, how often, and what B gains by playing as A."""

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
        self._setting = experiment.setting
        self._final = final
        self._parts = sorted(parts, key=lambda each: -each.gain.value)
        # A single line takes the figure for all the lines together, so that one thing is not given two figures.
        self._causes = [causes[0]._replace(gain=final.gain(TOGETHER, B))] if len(causes) == 1 else causes
        self._a, self._b, self._field = (player.label for player in lineup)
        self._gap = final.gain(A, B)
        self._left = final.gain(A, TOGETHER)
        self.difference, self.low, self.high = self._gap
        self.unexplained = self._left.value
        self.examples = [cause.example.position if cause.example else None for cause in causes]
        self.games = experiment.games
        self.capped = experiment.capped

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for difference, frequency, gain, _ in self._causes:
            habit = difference.habit()
            kind = difference.kind
            do = habit.do.text
            when = habit.when.text if habit.when else None
            is_any_move = not any(quantity.of_move for quantity in quantities_in(habit.do.node))
            facts = {"do": "true", "when": do} if is_any_move else {"do": do, "when": when}
            words = {"say": self._order(difference), "decision": kind.question if kind else None}
            rows.append(facts | {"per_game": frequency.per_game} | gain_columns(gain) | words)
        return rows

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each line, the largest gain first."""
        import pandas as pd

        columns = ["do", "when", "per_game", "difference", "low", "high", "say", "decision"]
        return pd.DataFrame(self._rows(), columns=columns)

    @property
    def kinds(self) -> "pd.DataFrame":
        """Has a row for each of the game's kinds of decision. Their differences add up to the whole."""
        import pandas as pd

        return pd.DataFrame(self._kind_rows(), columns=["decision", "difference", "low", "high"])

    def _kind_rows(self) -> list[dict[str, Any]]:
        return [{"decision": question} | gain_columns(gain) for question, gain in self._parts]

    def _measures(self) -> dict[str, list[float]]:
        """Returns A's and B's means of the measures in which they clearly differ."""
        final = self._final
        names = ["score", *self._setting.game.layout.measures]
        differing = [name for name in names if interval(final.difference(name, A, B), None, claims=len(names)).sign]
        return {name: [final.sample(name, side).mean for side in (A, B)] for name in differing}

    def to_dict(self) -> dict[str, Any]:
        names = "difference", "low", "high", "unexplained", "games", "capped"
        examples = [self._example_dict(cause.example) if cause.example else None for cause in self._causes]
        return {
            **self._setting.to_dict(),
            "a": self._a,
            "b": self._b,
            "field": self._field,
            **{name: getattr(self, name) for name in names},
            "measures": [{"measure": name, "a": a, "b": b} for name, (a, b) in self._measures().items()],
            "kinds": self._kind_rows(),
            "habits": [row | {"example": example} for row, example in zip(self._rows(), examples, strict=True)],
        }

    def _example_dict(self, example: Example) -> dict[str, str]:
        text = self._seen(example).describe()
        return {"text": text, "a": str(example.moves[A]), "b": str(example.moves[B]), "why": example.why}

    def blocks(self) -> list[Block]:
        examples = [block for seen, caption in self.captioned_examples() for block in (caption, *seen.blocks())]
        against = f", against {self._field}" if self._setting.teams > 1 else ""
        method = f"{self._setting}{against}: {count(self.games, 'game')}, seed {self._setting.seed}."
        return [*self.account(), *examples, *capped_note(self.capped), Text(method)]

    def account(self) -> list[Block]:
        """Returns the explanation without its examples and its method."""
        a = self._a
        b = self._b
        final = self._final
        rates = [percent(final.win_rate(side).value) for side in (A, B)]
        gist = say("gap", verdict(self._gap, 0), a=a, b=b)
        blocks: list[Block] = [
            Text(f"{a} wins {rates[A]} and {b} {rates[B]}, which is {WINS.change(self._gap)}.", gist)
        ]
        if measures := self._measures():
            rows = [
                [name.replace("_", " "), *(f"{mean:.1f}" if mean >= 1 else f"{mean:.2f}" for mean in means)]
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
        steps = [self._line(cause) for cause in self._causes]
        caution = (
            f"These are {self._a}'s moves at moments of its own choosing. Making such a move every time may well lose."
        )
        blocks: list[Block] = [Text(caution, "Where they differ."), Steps(steps)]
        glosses = glosses_for(self._setting.game.quantities.values(), " ".join(step.lead for step in steps))
        if glosses:
            blocks.append(Text(" ".join(glosses), "Words."))
        return blocks

    def _line(self, cause: Cause) -> Text:
        """Describes one line. Its frequency is left out if it has neither a clear gain nor an example."""
        difference, frequency, gain, example = cause
        a, b = self._a, self._b
        if gain.sign > 0 or example:
            often = f"{frequency.per_game:.2g} times a game, on {frequency.share:.0%} of the chances"
            where = "They differ there" if difference.is_a_situation else f"{a} does so where {b} does not"
            text = f"{where} {often}. Leaving just those to {a} wins {WINS.change(gain)}."
        elif gain.sign == 0:
            text = "No clear gain by itself."
        else:
            text = f"By itself, it wins {WINS.change(gain)}."
        heading = f"{difference.kind.question} " if difference.kind else ""
        return Text(text, f"{heading}{self._order(difference)}.")

    def _together(self) -> list[Text]:
        """Says what the lines win together, and how much of the gap they leave unexplained."""
        text = f"Together these win {WINS.change(self._final.gain(TOGETHER, B))}." if len(self._causes) > 1 else ""
        if self._gap.sign > 0 and self._left.sign > 0:
            left = f"{self._left.value / self._gap.value:.0%} of the gap unexplained"
            text += f" That leaves {left}: {self._a} still wins {WINS.change(self._left)}."
        elif self._gap.sign > 0:
            text += f" No clear part of the gap is left unexplained: {self._a} then wins {WINS.change(self._left)}."
        return [Text(text.strip())] if text else []

    def _order(self, difference: Difference) -> str:
        """Words a difference as an instruction. Of what its kind of decision implies, only the verb is repeated."""
        of_move = nodes_of(difference.conditions, of_move=True)
        of_view = nodes_of(difference.conditions, of_move=False)
        if not of_move:
            return f"Choose as {self._a} does whenever {' and '.join(situations(of_view))}"
        verbs = [clause for clause in difference.kind.when.clauses if verb_of(clause)] if difference.kind else []
        do = of_move if any(map(verb_of, of_move)) else [*verbs, *of_move]
        return order(Habit(expression_of(do), expression_of(of_view) if of_view else None))

    def _seen(self, example: Example) -> MarkedPosition:
        return MarkedPosition(example.position, dict(zip((self._a, self._b), example.moves, strict=True)))

    def captioned_examples(self) -> list[tuple[MarkedPosition, Text]]:
        captioned = []
        for number, cause in enumerate(self._causes, 1):
            if example := cause.example:
                text = f"{self._a}: {example.words[A]}. {self._b}: {example.words[B]}. {example.why}"
                captioned.append((self._seen(example), Text(text, f"An example of line {number}.")))
        return captioned

    def plot(self) -> "Figure":
        """Draws the gains, and under them the examples."""
        import pandas as pd

        from boardsim.present.plots.intervals import gains
        from boardsim.present.plots.style import stacked

        lines = [
            (f"{number}. {self._order(cause.difference)}", cause.gain) for number, cause in enumerate(self._causes, 1)
        ]
        labeled = [("The whole gap", self._gap), *self._parts, *lines]
        rows = pd.DataFrame([{"label": label, **gain_columns(gain)} for label, gain in labeled])
        figures = [gains(rows, MARGIN, f"What {self._b} gains from {self._a}")]
        return stacked([*figures, *(seen.plot(caption) for seen, caption in self.captioned_examples())])
