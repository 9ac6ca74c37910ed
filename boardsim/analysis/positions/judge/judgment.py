"""Holds all that the judge has found about one decision."""

import math
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge import reasons
from boardsim.analysis.positions.judge.company import Company
from boardsim.analysis.positions.judge.losses import Effort, Losses
from boardsim.analysis.positions.judge.reasons import Happening
from boardsim.analysis.positions.judge.rollouts import TO_THE_END, Knowledge, Rollouts
from boardsim.analysis.positions.judge.verdict import Verdict
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position_like import PositionLike
from boardsim.analysis.positions.turn_summary import Turn, moves_by_liking, turns_from
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import RATE, UNLIMITED, ZERO, Interval

FOR_A_REASON = 0.15  # of the game's budget
MOST_WORLDS_FOR_A_REASON = 400


class Option(NamedTuple):
    """Holds the moves that come to the same, the first one's turn, and what that loses to the best option."""

    moves: tuple[Move, ...]
    turn: Turn
    loss: Interval
    lead_lost: Interval


class Judgment:
    """Judges every legal move when it is made, so that no later question can change an answer.

    `options` has the best first, and `chance` is the chance to win after that. `usual` is the baseline's move.
    Under another aim, `chance` is the mean of its measure, and losses are in that measure too.
    """

    def __init__(
        self, setting: Setting, company: Company, rollouts: Rollouts, here: PositionLike, effort: Effort
    ) -> None:
        self.setting = setting
        self.company = company
        self.effort = effort
        self.known = Knowledge(here.stepper.conceal(here.state), here.memory_of(company.player))
        self._rollouts = rollouts
        self._happenings: dict[tuple[Move, Move], Happening | None] = {}
        self.usual = moves_by_liking(here, setting.player(setting.game.baseline))[0]

        moves = moves_by_liking(here, company.player)
        self.turns = dict(zip(moves, turns_from(here, company.player, moves), strict=True))
        by_ending: dict[bytes, list[Move]] = {}
        for move, turn in self.turns.items():
            by_ending.setdefault(turn.ending, []).append(move)
        groups = list(by_ending.values())
        usual = next(place for place, group in enumerate(groups) if self.usual in group)
        losses = Losses(rollouts, self.known, [self.turns[group[0]].records for group in groups], usual, effort)

        self.options = self._ranked(groups, losses)
        self.best = self.options[0].moves[0]
        self.chance = losses.chance.times(setting.aim.sign * setting.aim.unit)
        self.is_decided = losses.is_decided
        self.is_by_whole_games = losses.is_by_whole_games
        self.whole_games = losses.whole.worlds(losses.best)
        self.capped = losses.capped
        self._cost_of_a_game = losses.whole.cost(losses.best)

    def _ranked(self, groups: list[list[Move]], losses: Losses) -> list[Option]:
        """Returns an option for each group of moves, the best first. Groups that always ended alike are joined."""

        def rank(place: int) -> tuple[bool, float, float]:
            lead_lost = losses.leads_lost.get(place, ZERO).value
            return place != losses.best, losses.losses[place].value, lead_lost

        options: dict[int, Option] = {}
        for place in sorted(range(len(groups)), key=rank):
            moves = tuple(groups[place])
            twin = next((earlier for earlier in options if losses.are_alike(earlier, place)), None)
            if twin is None:
                lead_lost = losses.leads_lost.get(place, ZERO)
                loss = losses.losses[place].times(self.setting.aim.unit)
                options[place] = Option(moves, self.turns[moves[0]], loss, lead_lost)
            else:
                options[twin] = options[twin]._replace(moves=options[twin].moves + moves)
        return list(options.values())

    def option_of(self, move: Move) -> Option:
        return next(option for option in self.options if move in option.moves)

    def verdict(self, move: Move) -> Verdict:
        option = self.option_of(move)
        return Verdict(
            move,
            self.best,
            self.chance.value,
            *option.loss,
            option.lead_lost,
            self.setting.aim,
            lambda: self.reason(self.best, move, is_yours=True),
        )

    def chance_after(self, move: Move) -> Interval:
        loss = self.option_of(move).loss
        if loss == ZERO:
            return self.chance
        aim = self.setting.aim
        value, margin = self.chance.value - aim.sign * loss.value, math.hypot(self.chance.half_width, loss.half_width)
        return Interval(*np.clip([value, value - margin, value + margin], *RATE if aim.is_win else UNLIMITED).tolist())

    def reason(self, better: Move, worse: Move, *, is_yours: bool = False) -> str:
        """Returns one sentence on what one move does that another does not, and what it leads to; or "" if nothing."""
        happening, advantages = self.happening(better, worse), []
        if tell := self.setting.game.advantages:
            about = happening.name if happening else ""
            advantages = tell(self.turns[better].steps, self.turns[worse].steps, about, self.setting.rules.names)
        otherwise = "after your move" if is_yours else f"if you {self.turns[worse].opening}"
        return reasons.sentence(advantages, happening, otherwise)

    def happening(self, better: Move, worse: Move) -> Happening | None:
        """Plays both moves to the end, watching for the game's events, and returns the most telling one."""
        game = self.setting.game
        if (better, worse) not in self._happenings and (game.events or game.reasons):
            cases = reasons.cases_at(game, self.known, self.setting.rules.names)
            affordable = min(int(FOR_A_REASON / 2 / self._cost_of_a_game), MOST_WORLDS_FOR_A_REASON)
            worlds = range(self.effort.whole_games or max(affordable, self.effort.fewest_worlds))
            turns = [self.turns[move].records for move in (better, worse)]
            endings = self._rollouts.play(self.known, turns, worlds, TO_THE_END, list(cases))
            self._happenings[better, worse] = reasons.most_telling(game, cases, endings, self.turns[better].words)
        return self._happenings.get((better, worse))

    def cost_of(self, move: Move) -> str:
        """Returns one sentence on what a move loses to the best."""
        return f"To {self.turns[move].opening} costs {self.verdict(move).cost}."

    def case_for(self, better: Move, worse: Move) -> str | None:
        """Says why one move beats another, and by how much; or returns None unless it is clearly better."""
        of_better, of_worse = self.verdict(better), self.verdict(worse)
        if of_better.band == "right" and of_worse.band != "right" and of_worse.low > of_better.lost:
            return f"{self.reason(better, worse)} {self.cost_of(worse)}".strip()
        return None

    def move_to_compare(self) -> Move | None:
        """Returns the move that a reason for the best one is set against, or None if no move is surely worse.

        That is the baseline's if it is faulted, as a person may well be thinking of it; else the best that is.
        """
        moves = [self.usual, *(option.moves[0] for option in self.options[1:])]
        verdicts = [self.verdict(move) for move in moves]
        faulted = [verdict.move for verdict in verdicts if verdict.band != "right"]
        worse = [verdict.move for verdict in verdicts if verdict.is_worse]
        return next(iter(faulted or worse), None)

    def equals(self) -> list[Option]:
        """Returns the options that are too close to the best one to call."""
        return [option for option in self.options[1:] if self.verdict(option.moves[0]).is_equal]

    def in_doubt(self) -> list[Option]:
        """Returns the options that seem worse than the best one, but not surely."""
        verdicts = [(option, self.verdict(option.moves[0])) for option in self.options[1:]]
        return [option for option, verdict in verdicts if not verdict.is_equal and not verdict.is_worse]
