"""Defines `Explanation`, which `explain` returns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.english import count
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.findings.explanation import Cause, ExplanationFindings
from boardsim.habits.expressions import quantities_in
from boardsim.present.explanation import account_of, in_brief, order_for
from boardsim.present.results import Block, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note, gain_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Example(NamedTuple):
    position: Position
    moves: tuple[Move, Move]
    """A's move, and then B's."""
    words: tuple[str, str]
    why: str


class Explanation(Result):
    """Holds why A beats B.

    `difference`, from `low` to `high`, is A's win rate less B's. `unexplained` is what the lines leave of it.
    """

    def __init__(self, experiment: Experiment, found: ExplanationFindings, examples: Sequence[Example | None]) -> None:
        """`examples` has an entry for each line."""
        self._setting = experiment.setting
        self._found = found
        self._examples = examples
        self._a, self._b, self._field = (player.label for player in found.contest[1:])
        self.difference, self.low, self.high = found.gap
        self.unexplained = found.left.value
        self.examples = [example.position if example else None for example in examples]
        self.games = experiment.games
        self.capped = experiment.capped

    def _row_for(self, cause: Cause) -> dict[str, Any]:
        difference, frequency, gain = cause
        habit, kind = difference.habit(), difference.kind
        facts = {"do": habit.do.text, "when": habit.when.text if habit.when else None}
        if not any(quantity.of_move for quantity in quantities_in(habit.do.node)):
            facts = {"do": "true", "when": habit.do.text}
        words = {"say": order_for(difference, self._a), "decision": kind.question if kind else None}
        return facts | {"per_game": frequency.per_game} | gain_columns(gain) | words

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each line, the largest gain first."""
        import pandas as pd

        columns = ["do", "when", "per_game", "difference", "low", "high", "say", "decision"]
        return pd.DataFrame(map(self._row_for, self._found.causes), columns=columns)

    @property
    def kinds(self) -> "pd.DataFrame":
        """Has a row for each of the game's kinds of decision. Their differences add up to the whole."""
        import pandas as pd

        return pd.DataFrame(self._kind_rows(), columns=["decision", "difference", "low", "high"])

    def _kind_rows(self) -> list[dict[str, Any]]:
        return [{"decision": question} | gain_columns(gain) for question, gain in self._found.parts]

    def to_dict(self) -> dict[str, Any]:
        names = "difference", "low", "high", "unexplained", "games", "capped"
        lines = zip(self._found.causes, self._examples, strict=True)
        return {
            **self._setting.to_dict(),
            "a": self._a,
            "b": self._b,
            "field": self._field,
            **{name: getattr(self, name) for name in names},
            "measures": [{"measure": name, "a": a, "b": b} for name, (a, b) in self._found.measures.items()],
            "kinds": self._kind_rows(),
            "habits": [self._row_for(cause) | {"example": self._example_dict(example)} for cause, example in lines],
        }

    def _example_dict(self, example: Example | None) -> dict[str, str] | None:
        if example is None:
            return None
        of_a, of_b = example.moves
        return {"text": self._seen(example).describe(), "a": str(of_a), "b": str(of_b), "why": example.why}

    def blocks(self) -> list[Block]:
        examples = [block for seen, caption in self.captioned_examples() for block in (caption, *seen.blocks())]
        against = f", against {self._field}" if self._setting.teams > 1 else ""
        method = f"{self._setting}{against}: {count(self.games, 'game')}, seed {self._setting.seed}."
        return [*self.account(), *examples, *capped_note(self.capped), Text(method)]

    def account(self) -> list[Block]:
        """Returns the explanation without its examples and its method."""
        return account_of(self._found)

    def in_brief(self) -> Text:
        return in_brief(self._found)

    def _seen(self, example: Example) -> MarkedPosition:
        return MarkedPosition(example.position, dict(zip((self._a, self._b), example.moves, strict=True)))

    def captioned_examples(self) -> list[tuple[MarkedPosition, Text]]:
        captioned = []
        for number, example in enumerate(self._examples, 1):
            if example:
                of_a, of_b = example.words
                text = f"{self._a}: {of_a}. {self._b}: {of_b}. {example.why}"
                captioned.append((self._seen(example), Text(text, f"An example of line {number}.")))
        return captioned

    def plot(self) -> "Figure":
        """Draws the gains, and under them the examples."""
        import pandas as pd

        from boardsim.present.plots.intervals import gains
        from boardsim.present.plots.style import stacked

        found, aim = self._found, self._setting.aim
        lines = [
            (f"{n}. {order_for(cause.difference, self._a)}", cause.gain) for n, cause in enumerate(found.causes, 1)
        ]
        labeled = [("The whole gap", found.gap), *found.parts, *lines]
        rows = pd.DataFrame([{"label": label, **gain_columns(gain)} for label, gain in labeled])
        figure = gains(rows, MARGIN * aim.unit, f"What {self._b} gains from {self._a}", Wording(aim))
        return stacked([figure, *(seen.plot(caption) for seen, caption in self.captioned_examples())])
