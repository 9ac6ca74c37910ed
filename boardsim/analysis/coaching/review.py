"""`review` goes through a game that a person has played, and finds their costliest decisions."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.coaching.coach import judge_of
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.drawing import Drawing
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.registry import game_for_file
from boardsim.english import count
from boardsim.experiment.progress import Advance, progress
from boardsim.experiment.setting import GameLike
from boardsim.files.text import located
from boardsim.present.chance_graph import chance_graph
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Judged(NamedTuple):
    """Holds the verdict on one decision, which has this `number` among the record's moves.

    `chance` is that after the best move, give or take `chance_margin`. A move that is faulted also has words: its
    `cost`, `yours` and `better` for the two turns, and for a mistake a `reason`, if one was found.
    """

    number: int
    turn: int
    move: str
    best: str
    chance: float
    chance_margin: float
    lost: float
    low: float
    high: float
    band: str
    cost: str = ""
    yours: str = ""
    better: str = ""
    reason: str = ""

    @property
    def is_mistake(self) -> bool:
        return self.band == "mistake"


def judged_decisions(played: PlayedGame, advance: Advance) -> list[Judged]:
    """Has every decision of the person's judged. It reports its work in shares of 1."""
    judge, decisions, rows = judge_of(played), played.own_decisions(), []
    for number, here in decisions.items():
        rows.append(_judged(number, here.state.turns + 1, judge.judge(here), played.moves[number]))
        advance(1 / len(decisions))
    return rows


def _judged(number: int, turn: int, judgment: Judgment, move: Move) -> Judged:
    verdict = judgment.verdict(move)
    chance = judgment.chance.value, judgment.chance.half_width
    row = Judged(
        number, turn, str(move), str(verdict.best), *chance, verdict.lost, verdict.low, verdict.high, verdict.band
    )
    if verdict.band == "right":
        return row
    return row._replace(
        cost=verdict.cost,
        yours=judgment.turns[move].opening,
        better=judgment.turns[verdict.best].words,
        reason=verdict.reason if row.is_mistake else "",
    )


class Review(Result):
    """Holds the verdicts on a person's decisions. `mistakes` has those that are called so, the costliest first."""

    def __init__(self, played: PlayedGame, decisions: Sequence[Judged]) -> None:
        self._played = played
        self._decisions = decisions
        self._seat = played.record.seat
        company = judge_of(played).company
        self._stand_ins = company.stand_in_note()
        is_strong = company.player.label != played.setting.game.baseline
        self._follower = "a strong player" if is_strong else f"the program {company.player.label}"
        costliest_first = sorted(decisions, key=lambda decision: -decision.lost)
        self.mistakes = [decision for decision in costliest_first if decision.is_mistake]
        self._slips = [decision for decision in decisions if decision.band == "slip"]
        self._aim = played.setting.aim
        self._words = Wording(self._aim)
        self._result = self._final_figure() if played.now.is_over else None
        self._luck = [self._luck_after(place) for place in range(len(decisions))]

    def _final_figure(self) -> float:
        """Returns the person's share of the win, or what they ended with of the aim's measure."""
        end = self._played.now
        outcome = end.stepper.outcome(end.state)
        if self._aim.is_win:
            return float(outcome.wins[self._seat - 1])
        if self._aim.measure == "turns":
            return float(outcome.turns)
        return float(getattr(outcome.results[self._seat - 1], self._aim.measure))

    def _after(self, decision: Judged) -> float:
        """Returns what the person could expect after their own move."""
        expected = decision.chance - self._aim.sign * decision.lost
        return max(expected, 0.0) if self._aim.is_win else expected

    def _luck_after(self, place: int) -> tuple[float, float]:
        """Returns how the chance changed between a move and the next decision or the end, and that figure's margin."""
        decision = self._decisions[place]
        if place + 1 < len(self._decisions):
            then, margin_then = self._decisions[place + 1].chance, self._decisions[place + 1].chance_margin
        elif self._result is not None:
            then, margin_then = self._result, 0.0
        else:
            return 0.0, 0.0
        margin = math.hypot(decision.chance_margin, (decision.high - decision.low) / 2, margin_then)
        return self._aim.sign * (then - decision.chance) + decision.lost, margin

    def _rows(self) -> list[dict[str, Any]]:
        return [
            decision._asdict() | {"is_mistake": decision.is_mistake, "luck": luck, "luck_margin": margin}
            for decision, (luck, margin) in zip(self._decisions, self._luck, strict=True)
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each decision. `luck` is how the chance then changed up to the next, give or take `luck_margin`."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=[*Judged._fields, "is_mistake", "luck", "luck_margin"])

    def to_dict(self) -> dict[str, Any]:
        facts = self._played.record.model_dump(include={"game", "rules", "players", "seat", "opponents", "winners"})
        facts["capped"] = bool(self._played.now.state.capped)
        return facts | {"mistakes": [mistake.number for mistake in self.mistakes], "decisions": self._rows()}

    def summary(self) -> list[Text]:
        setting, ending = self._played.setting, self._played.now.ending
        result = ending.told_to(self._seat) if ending else "Not finished."
        table = f"{setting}: seat {self._seat}{setting.against(self._played.opponents)}. {self._stand_ins}"
        if not self._decisions:
            return [Text(table.strip(), result), Text("You have made no decision yet.")]
        return [Text(table.strip(), result), Text(self._play(), "Your play."), Text(self._luck_in_words(), "Luck.")]

    def _play(self) -> str:
        decisions = self._decisions
        slips = count(len(self._slips), "slip") if self._slips else "no slip"
        mistakes = count(len(self.mistakes), "mistake") if self.mistakes else "no mistake"
        mean_loss = sum(decision.lost for decision in decisions) / len(decisions)
        unit = "wins in 100" if self._aim.is_win else self._words.noun
        return (
            f"In {count(len(decisions), 'decision')}, the judge found {mistakes} and {slips}. On average a decision "
            f"cost you {self._words.amount(mean_loss)} {unit}, against the best move."
        )

    def _luck_in_words(self) -> str:
        """Counts only the changes that are beyond their margins, so that the judge's own error is not called luck."""
        at_first = self._words.roughly(self._decisions[0].chance)
        opening = f"At first, the {self._words.prospect} of {self._follower} in your seat was {at_first}."
        by_luck = sum(abs(luck) for luck, margin in self._luck if abs(luck) > margin)
        by_choice = sum(decision.lost for decision in self._decisions if decision.low > 0)
        if not by_luck + by_choice:
            return opening
        share = round(10 * by_luck / (by_luck + by_choice))
        cause = "chance and the others' moves" if self._played.setting.players > 1 else "chance"
        part = {0: "next to none", 10: "nearly all"}.get(share, f"about {10 * share}%")
        return (
            f"{opening} Of the clear ups and downs since then, {part} came from {cause}, and the rest from your moves."
        )

    def _own_turn(self, decision: Judged) -> int:
        """Returns which of the person's own turns a decision was in, from 1."""
        so_far = self._played.positions[: decision.number + 1]
        return len({position.turn for position in so_far if position.to_move == self._seat})

    def shown_mistakes(self) -> list[tuple[Text, MarkedPosition]]:
        shown = []
        for place, mistake in enumerate(self.mistakes, 1):
            here = self._played.positions[mistake.number]
            words = f"You chose: {mistake.yours}. Better: {mistake.better}. {mistake.reason}".strip()
            caption = Text(words, f"{place}. In your turn {self._own_turn(mistake)}, a move cost {mistake.cost}.")
            marks = {"Better": here.legal(mistake.best), "Yours": here.legal(mistake.move)}
            shown.append((caption, MarkedPosition(here, marks)))
        return shown

    def shown_slips(self) -> list[Block]:
        if not self._slips:
            return []
        rows = [[str(self._own_turn(slip)), slip.yours, slip.better, slip.cost] for slip in self._slips]
        return [Text("", "Slips"), Grid(["your turn", "you chose", "better", "it cost"], rows, words=4)]

    def blocks(self) -> list[Block]:
        mistakes = [block for caption, seen in self.shown_mistakes() for block in (caption, *seen.blocks())]
        method = Text(f"Each move is judged by what you could know when you made it, with {self._follower} going on.")
        return [*self.summary(), *mistakes, *self.shown_slips(), method]

    def graph(self) -> Drawing:
        turns = self._played.now.state.turns
        line = []
        for decision in self._decisions:
            line += [(decision.turn, decision.chance), (decision.turn, self._after(decision))]
        if self._result is None:
            turns += 1
        else:
            line.append((turns, self._result))
        marks = [(mistake.turn, self._after(mistake)) for mistake in self.mistakes]
        title = f"Your {self._words.prospect}, and your mistakes"
        return chance_graph(title, {self._seat: line} if line else {}, turns, marks, self._words)

    def plot(self) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing

        return figure_of_drawing(self.graph())


def review(path: str | os.PathLike[str], *, game: GameLike | None = None, aim: str | None = None) -> Review:
    """Review a game that `boardsim play` has recorded. `game` is needed only for one that is not installed.

    An `aim` says what is better, in place of the one that the game was played for.
    """
    record = read_record(Path(path))
    if aim is not None:
        record = record.model_copy(update={"played_for": aim})
    with located(path):
        found = game_for_file(record.game, game)
    with cache_scope(), progress("Reviewing", 1.0) as advance:
        played = PlayedGame(found, record, Path(path))
        played.setting.check_has_an_aim()
        return Review(played, judged_decisions(played, advance))
