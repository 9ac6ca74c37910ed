"""`review` goes through a game that a person has played, and finds their costliest decisions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.coaching.coach import HOPELESS, SMALL, Coach
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.drawing import Drawing
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.registry import game_for_file
from boardsim.english import count
from boardsim.experiment.progress import Advance, progress
from boardsim.experiment.setting import GameLike
from boardsim.files.text import located
from boardsim.present.chance_graph import chance_graph
from boardsim.present.results import Block, Result, Text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_CHECKED = 8  # decisions that get rollouts
JUDGING = 0.2  # its share of the time


class Judged(NamedTuple):
    """One decision, by its `number` among the record's moves. `chance` is the best move's."""

    number: int
    turn: int
    move: str
    best: str
    chance: float
    lost: float
    played_on: bool = False
    is_mistake: bool = False
    reason: str = ""


def judge(played: PlayedGame, advance: Advance) -> list[Judged]:
    """Grades every decision, and plays on from those that seem to lose most. It reports its work in shares of 1."""
    coach, decisions, rows = Coach(played.setting, played.opponents), played.own_decisions(), {}
    for number, here in decisions.items():
        move, best, chance, lost = coach.grade(here, played.moves[number])
        rows[number] = Judged(number, here.state.turns + 1, str(move), str(best), chance, lost)
        advance(JUDGING / len(decisions))
    suspects = sorted((row for row in rows.values() if row.lost >= SMALL), key=lambda row: -row.lost)[:MOST_CHECKED]
    for row in suspects:
        here = decisions[row.number]
        best, move = here.legal(row.best), here.legal(row.move)
        found = coach.compare(here, best, move, len(suspects))
        gain, why = found.gain, found.reason(with_gain=True)
        is_mistake = gain.sign > 0 and gain.value >= SMALL
        reason = f"You chose: {coach.told(here, move)}. Better: {coach.told(here, best)}. {why}" * is_mistake
        lost = min(max(gain.value, 0.0), row.chance)
        rows[row.number] = row._replace(lost=lost, played_on=True, is_mistake=is_mistake, reason=reason)
        advance((1 - JUDGING) / len(suspects))
    return list(rows.values())


class Review(Result):
    """Holds a person's decisions. `mistakes` are those that rollouts confirm, the costliest first."""

    def __init__(self, played: PlayedGame, decisions: Sequence[Judged]) -> None:
        self._played, self._decisions, self._seat, end = played, decisions, played.record.seat, played.now
        self.mistakes = sorted((each for each in decisions if each.is_mistake), key=lambda each: -each.lost)
        self._result = [float(end.stepper.outcome(end.state).wins[self._seat - 1])] if end.is_over else []
        following = [*(each.chance for each in decisions[1:]), *self._result]
        self._luck = [then - each.chance + each.lost for each, then in zip(decisions, following, strict=False)]

    def _rows(self) -> list[dict[str, Any]]:
        rows = zip(self._decisions, [*self._luck, 0.0], strict=False)
        return [each._asdict() | {"luck": luck} for each, luck in rows]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each decision. `luck` is how the chance then changed, up to the next one."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=[*Judged._fields, "luck"])

    def to_dict(self) -> dict[str, Any]:
        facts = self._played.record.model_dump(include={"game", "rules", "players", "seat", "opponents", "winners"})
        facts["capped"] = bool(self._played.now.state.capped)
        return facts | {"mistakes": [each.number for each in self.mistakes], "decisions": self._rows()}

    def summary(self) -> list[Text]:
        setting, decisions = self._played.setting, self._decisions
        ending = self._played.now.ending
        result = ending.told_to(self._seat) if ending else "Not finished."
        table = Text(f"{setting}: seat {self._seat}{setting.against(self._played.opponents)}.", result)
        if not decisions:
            return [table, Text("You have made no decision yet.")]
        lost = sum(each.lost for each in decisions)
        hopeful = [each for each in decisions if each.chance >= HOPELESS]
        play = (
            f"You chose the best move, or near it, in {sum(each.lost < SMALL for each in hopeful)} of "
            f"{count(len(hopeful), 'decision')}{' while you still had a chance' * (len(hopeful) < len(decisions))}. "
            f"Simulations confirm {count(len(self.mistakes), 'mistake') if self.mistakes else 'no mistake'}."
            f"{self._unchecked()}"
        )
        luck = (
            f"A strong player in your seat began with a chance of {decisions[0].chance:.0%}. Added up over the game, "
            f"your choices lowered that by {100 * lost:.0f} percentage points, small slips included. The cards and the "
            f"others' moves {'raised' if sum(self._luck) >= 0 else 'lowered'} it by {abs(100 * sum(self._luck)):.0f}."
        )
        return [table, Text(play, "Your play."), Text(luck, "Luck.")]

    def _unchecked(self) -> str:
        left = sum(each.lost >= SMALL and not each.played_on for each in self._decisions)
        if not left:
            return ""
        return f" Only your {MOST_CHECKED} worst moves were simulated, and not {count(left, 'lesser slip')}."

    def shown_mistakes(self) -> list[tuple[Text, MarkedPosition]]:
        shown = []
        for place, each in enumerate(self.mistakes, 1):
            here = self._played.positions[each.number]
            turn = len({one.turn for one in self._played.positions[: each.number + 1] if one.to_move == self._seat})
            caption = Text(
                each.reason, f"{place}. Your turn {turn} cost {100 * each.lost:.0f} points of your chance to win."
            )
            shown.append(
                (caption, MarkedPosition(here, {"Better": here.legal(each.best), "Yours": here.legal(each.move)}))
            )
        return shown

    def blocks(self) -> list[Block]:
        mistakes = [block for caption, seen in self.shown_mistakes() for block in (caption, *seen.blocks())]
        return [*self.summary(), *mistakes, Text("Each move is judged by what you could know when you made it.")]

    def graph(self) -> Drawing:
        turns = self._played.now.state.turns + (not self._result)
        points = [(each.turn, chance) for each in self._decisions for chance in (each.chance, each.chance - each.lost)]
        marks = [(each.turn, each.chance - each.lost) for each in self.mistakes]
        line = [*points, *((turns, each) for each in self._result)]
        return chance_graph("Your chance to win, and your mistakes", {self._seat: line} if line else {}, turns, marks)

    def plot(self) -> "Figure":
        from boardsim.present.plots.drawings import figure_of_drawing

        return figure_of_drawing(self.graph())


def review(path: str | os.PathLike[str], *, game: GameLike | None = None) -> Review:
    """Review a game that `boardsim play` has recorded. `game` is needed only for one that is not installed."""
    record = read_record(Path(path))
    with located(path):
        found = game_for_file(record.game, game)
    with cache_scope(), progress("Reviewing", 1.0) as advance:
        played = PlayedGame(found, record, Path(path))
        return Review(played, judge(played, advance))
