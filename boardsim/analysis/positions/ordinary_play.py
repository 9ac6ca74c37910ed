"""Tries the advised turn in the hands of an ordinary player, who may not have the follow-up that it needs."""

import math
from typing import Any, NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.judge import RolloutJudge, judge_for
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.judge.rollouts import TO_THE_END, Knowledge
from boardsim.analysis.positions.judge.samples import Estimate, estimate_of
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import Turn, turns_from
from boardsim.engine.model.rivals import field_of
from boardsim.engine.model.terms import Reason
from boardsim.experiment.statistics.intervals import RATE, Interval, errors_for
from boardsim.present.wording import Wording

FOR_ORDINARY_GAMES = 0.4  # of the game's budget
FOR_A_FOLLOW_UP = 0.25  # likewise
OTHER_TURNS = 2  # the next best ones, which are tried beside the baseline's own
WORTH_SAYING = 0.01  # of the chance to win


class OtherWay(NamedTuple):
    """Holds the turn for a player who will not do the advised one's `follow_up`, and that player's chance after it."""

    turn: Turn
    follow_up: str
    chance: Interval

    def to_dict(self, words: Wording) -> dict[str, Any]:
        return {"turn": self.turn.moves, "follow_up": self.follow_up, **words.columns(self.chance)}


class OrdinaryPlay:
    """Plays the advised turn and a few others to the end, with the mover going on as the baseline.

    `chance` is that after the advised turn. `other_way` has a turn that clearly does better in such hands, if any does.
    """

    def __init__(self, strong: RolloutJudge, judgment: Judgment, here: Position) -> None:
        setting = strong.setting
        baseline = setting.player(setting.game.baseline)
        self._strong = strong
        self._judgment = judgment
        self._turns = [option.turn for option in judgment.options[: 1 + OTHER_TURNS]]
        self._turns += turns_from(here, baseline, [judgment.usual])
        known = Knowledge(judgment.known.view, here.memory_of(baseline))
        ordinary = judge_for(setting, field_of(strong.company.rivals), baseline)
        self._endings = self._play(ordinary, known, self._turns, FOR_ORDINARY_GAMES)
        self.chance = self._chance_after(0)
        self.other_way = self._other_way()

    def _play(self, judge: RolloutJudge, known: Knowledge, turns: list[Turn], budget: float) -> np.ndarray:
        """Plays turns to the end in as many worlds as a budget allows, which the first few show."""
        records, worlds = [turn.records for turn in turns], self._judgment.effort.whole_games
        if worlds is None:
            first = judge.rollouts.play(known, records, range(judge.effort.fewest_worlds), TO_THE_END)
            cost_of_a_world = len(turns) * judge.rollouts.cost(float(first["turns"].mean()))
            worlds = max(int(budget / cost_of_a_world), len(first))
        return judge.rollouts.play(known, records, range(worlds), TO_THE_END)

    def _chance_after(self, turn: int) -> Interval:
        aim, merit = self._strong.setting.aim, estimate_of(self._endings["merit"][:, turn], 1.0)
        return merit.interval(RATE) if aim.is_win else merit.interval().times(aim.sign * aim.unit)

    def _other_way(self) -> OtherWay | None:
        wins = self._endings["merit"]
        other = int(wins.mean(axis=0).argmax())
        gain = estimate_of(wins[:, other] - wins[:, 0], 1.0)
        if gain.value < max(WORTH_SAYING, errors_for(len(self._turns) - 1) * gain.error):
            return None
        return OtherWay(self._turns[other], self._follow_up(other), self._chance_after(other))

    def _follow_up(self, other: int) -> str:
        """Returns what a strong player goes on to do: the first reason by which the advised turn brings it more."""
        turns = [self._turns[0], self._turns[other]]
        reasons = [reason for reason in self._strong.setting.game.reasons if reason.how]
        if reasons:
            strong_endings = self._play(self._strong, self._judgment.known, turns, FOR_A_FOLLOW_UP)
            for reason in reasons:
                strong, ordinary = _gain(reason, strong_endings, 1), _gain(reason, self._endings, other)
                if strong.value - ordinary.value > errors_for(1) * math.hypot(strong.error, ordinary.error):
                    return reason.how
        return f"go on as {self._strong.company.player.label} does"


def _gain(reason: Reason, endings: np.ndarray, other: int) -> Estimate:
    """Returns how much better the first turn does than another, by a reason's measure."""
    amounts = endings["result"][reason.measure].astype(float)
    more = amounts[:, 0] - amounts[:, other]
    return estimate_of(more if reason.is_good else -more, 1.0)
