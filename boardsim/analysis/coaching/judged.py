"""Has each of a person's decisions in a game judged."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from boardsim.analysis.coaching.coach import judge_of
from boardsim.analysis.coaching.opponents import shortfall_of
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.coaching.themes import OTHER, Theme, sort_moves
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.experiment.progress import Advance

Mark = Literal["find", "best", "right", "slip", "mistake"]


class Judged(NamedTuple):
    """Holds the verdict on one decision, which has this `number` among the record's moves.

    `chance` is that after the best move, give or take `chance_margin`. A move that is faulted also has words: its
    `cost`, `yours` and `better` for the two turns, and for a mistake a `reason`, if one was found. `mark` is the
    `band`, but tells the best move from others that are right, and calls one a find if the ordinary move is a mistake.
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
    mark: Mark = "right"
    cost: str = ""
    yours: str = ""
    better: str = ""
    reason: str = ""
    shortfall: float = 0.0
    kind: str = OTHER
    habits: Mapping[str, tuple[bool, bool]] = {}
    """For each habit that there was a choice about: whether the move followed it, and whether the best one does."""

    @property
    def is_mistake(self) -> bool:
        return self.band == "mistake"

    @property
    def is_faulted(self) -> bool:
        return self.band != "right"

    def goes_wrong_by(self, theme: Theme) -> bool:
        if not theme.habit:
            return self.is_faulted and self.kind == theme.key
        return self.is_faulted and self.habits.get(theme.habit) == (theme.is_done, not theme.is_done)


def judged_decisions(played: PlayedGame, advance: Advance) -> list[Judged]:
    """Reports its work in shares of 1."""
    judge, decisions, rows = judge_of(played), played.own_decisions(), []
    baseline = played.setting.player(played.setting.game.baseline)
    for number, here in decisions.items():
        move, judgment = played.moves[number], judge.judge(here)
        moves = sort_moves(here, baseline)
        habits = {name: (fits[move], fits[judgment.best]) for name, fits in moves.habits.items()}
        row = _judged(number, here, judgment, move)
        rows.append(
            row._replace(kind=moves.kind_of(move, judgment.best), habits=habits, shortfall=shortfall_of(here, move))
        )
        advance(1 / len(decisions))
    return rows


def _judged(number: int, here: Position, judgment: Judgment, move: Move) -> Judged:
    verdict = judgment.verdict(move)
    figures = judgment.chance.value, judgment.chance.half_width, verdict.lost, verdict.low, verdict.high
    row = Judged(number, here.state.turns + 1, str(move), str(verdict.best), *figures, verdict.band)
    if verdict.band != "right":
        return row._replace(
            mark=verdict.band,
            cost=verdict.cost,
            yours=judgment.turns[move].opening,
            better=judgment.turns[verdict.best].words,
            reason=verdict.reason if row.is_mistake else "",
        )
    if judgment.verdict(judgment.usual).band == "mistake":
        return row._replace(mark="find", cost=judgment.cost_of(judgment.usual))
    return row._replace(mark="best" if move in judgment.options[0].moves else "right")
