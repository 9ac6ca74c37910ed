"""Ranks the turns of a position. A network screens them if there is one, and rollouts settle those that are close."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.move_rollouts import WIN, Company, MoveRollouts
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import Turn, own_turn, turns_from
from boardsim.engine.model.strategy import Strategy
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import MARGIN, RATE, ZERO, Interval
from boardsim.experiment.totals import LEAD

EVERY_MOVE, SHORT, FULL, ORDINARY = 2.0, 3.0, 0.5, 0.3  # the games of each stage, in budgets
FEWEST_ROLLOUTS, SHORT_PER_FULL = 20, 6
FEWEST_OTHERS, MOST_OTHERS, HORIZON = 3, 5, 3
JUDGES_MARGIN = 0.04  # how far the network alone may be off between two moves. At the horizon, it is allowed MARGIN.
LEAD_MARGIN = 0.1  # the share of a lead that is too small to matter: 33 points ahead is as won as 36


class RankedTurn(NamedTuple):
    """Holds the moves that come to the same, and the first one's turn. `loss` is against the best row."""

    moves: tuple[Move, ...]
    turn: Turn
    chance: Interval = ZERO
    loss: Interval = ZERO
    is_played: bool = True

    @property
    def could_be_best(self) -> bool:
        return self.loss.low <= 0


class MoveRanking:
    """Holds `rows` for the legal moves, best first, and the rollouts behind them.

    `full` went to the end of the game, and `short` to the horizon. If the mover is stronger than the field, `usual` is
    the turn that the field would play here, and in `ordinary` the mover goes on as the field does.
    """

    def __init__(self, experiment: Experiment, here: Position, company: Company, worlds: int | None) -> None:
        self._experiment, self._here, self._worlds, self.company = experiment, here, worlds, company
        player, field = company
        self.usual = None if player.label == field.label else own_turn(here, field)
        self.short: MoveRollouts | None = None
        rows = _distinct_turns(here, company)
        self.rows = self._screened(rows, player.own_judge) if player.own_judge else self._played_out(rows)
        self.ordinary = self._play(self._compared(self.rows), ORDINARY, Company(field, field)) if self.usual else None

    @property
    def rivals(self) -> list[RankedTurn]:
        """The next best row, and the best one that is clearly worse if that is another."""
        return _rivals(self.rows)

    def _compared(self, rows: list[RankedTurn]) -> list[Turn]:
        return [*(row.turn for row in (rows[0], *_rivals(rows))), *filter(None, [self.usual])]

    def _play(self, turns: Sequence[Turn], share: float, company: Company, horizon: int = 0) -> MoveRollouts:
        setting, distinct = self._experiment.setting, {each.ending: each.records for each in reversed(turns)}
        fewest = setting.fewer_if_interpreted(FEWEST_ROLLOUTS, *company)
        worlds = max(setting.budget(None, *company, share=share) // len(distinct), fewest)
        if self._worlds:
            worlds = self._worlds * (SHORT_PER_FULL if horizon else 1)
        measures = [each.measure for each in setting.game.reasons]
        return MoveRollouts(self._experiment, self._here, company, distinct, worlds, measures=measures, horizon=horizon)

    def _played_out(self, rows: list[RankedTurn]) -> list[RankedTurn]:
        """Gives each turn the share that it wins of games that are played to the end."""
        turns = [*(row.turn for row in rows), *filter(None, [self.usual])]
        self.full = full = self._play(turns, EVERY_MOVE, self.company)
        rows = _with_losses(_in_order(rows, full), full)
        rows = [row._replace(chance=full.win_rate(row.turn.ending, claims=len(rows))) for row in rows]
        return self._by_the_lead(rows) if _is_decided(rows[0].chance.value, MARGIN) else rows

    def _by_the_lead(self, rows: list[RankedTurn]) -> list[RankedTurn]:
        """Ranks a game that is as good as over, where it is luck which of the close turns won a game more.

        Among those with about the best lead the field chooses, as a network has seen few such games. Its choice shares
        one figure with the turns that were luckier.
        """
        full, liking = self.full, self._here.scores(self.company.field)
        close = sorted((row for row in rows if row.could_be_best), key=lambda row: -full.mean(row.turn.ending, LEAD))
        first = close[0].turn.ending
        margin = LEAD_MARGIN * abs(full.mean(first, LEAD))
        level = [row for row in close if full.gain(first, row.turn.ending, LEAD, len(close)).low <= margin]
        best = max(level, key=lambda row: liking[row.moves[0]])
        top = [best, *(row for row in rows if row is not best and row.chance.value >= best.chance.value)]
        shared = full.win_rate(*(row.turn.ending for row in top), claims=len(rows))
        return _with_losses([*(row._replace(chance=shared) for row in top), *rows[len(top) :]], full)

    def _screened(self, rows: list[RankedTurn], judge: Strategy) -> list[RankedTurn]:
        """Plays on from the player's own turn, the field's, the network's best others, and one that it finds worse."""
        chances = self._here.scores(judge(strong=self.usual is None))
        judged = {move: max(chances[each] for each in row.moves) for row in rows for move in row.moves}
        own, *others = rows
        others.sort(key=lambda row: -judged[row.moves[0]])
        near = sum(judged[row.moves[0]] >= judged[own.moves[0]] - JUDGES_MARGIN for row in others)
        first = min(max(near, FEWEST_OTHERS), MOST_OTHERS)
        tried = [*others[:first], *others[near : near + 1 if near >= first else 0]]
        usual = self._here.choose(self.company.field)
        tried += [row for row in others if usual in row.moves and all(row is not each for each in tried)]
        settled = self._settled([own, *tried])
        level = float(np.mean([row.loss.value + judged[row.moves[0]] for row in settled]))  # the best's, on its scale
        for row in others:
            if all(row is not each for each in tried):
                behind = max(level - judged[row.moves[0]], 0.0)
                loss = _widened(Interval(behind, behind, behind), JUDGES_MARGIN)
                settled.append(row._replace(chance=_less(settled[0].chance, loss), loss=loss, is_played=False))
        return settled

    def _settled(self, rows: list[RankedTurn]) -> list[RankedTurn]:
        """Takes the differences between turns from many short rollouts, and their level from full ones."""
        short = self._play([row.turn for row in rows], SHORT, self.company, HORIZON)
        best, *others = _with_losses(_in_order(rows, short), short)
        if _is_decided(short.mean(best.turn.ending), 2 * MARGIN):
            return self._played_out(rows)
        ranked = [best, *(row._replace(loss=_widened(row.loss, MARGIN)) for row in others)]
        full, both = self._play(self._compared(ranked), FULL, self.company), [best, *_rivals(ranked)]
        if any(full.gain(best.turn.ending, row.turn.ending, claims=len(both)).high < 0 for row in both):
            return self._played_out(rows)  # the network is wrong about what comes after the horizon
        self.short, self.full = short, full
        behind = float(np.mean([row.loss.value for row in both]))
        top = Interval(*(each + behind for each in full.win_rate(*(row.turn.ending for row in both))))
        return [row._replace(chance=_less(top, row.loss)) for row in ranked]


def _distinct_turns(here: Position, company: Company) -> list[RankedTurn]:
    """Returns a row for each way that the turn can end, in the order of the player's liking."""
    liking, turns = here.scores(company.player), dict(zip(here.moves(), turns_from(here, company.player), strict=True))
    groups: dict[bytes, list[Move]] = {}
    for move in sorted(liking, key=lambda move: -liking[move]):
        groups.setdefault(turns[move].ending, []).append(move)
    return [RankedTurn(tuple(moves), turns[moves[0]]) for moves in groups.values()]


def _in_order(rows: list[RankedTurn], played: MoveRollouts) -> list[RankedTurn]:
    """Sorts by the chance and then by the lead, and joins the turns that do the same and always end alike."""
    joined: list[RankedTurn] = []
    for row in sorted(rows, key=lambda row: [-played.mean(row.turn.ending, by) for by in (WIN, LEAD)]):
        last = joined[-1].turn if joined and played.worlds >= FEWEST_ROLLOUTS else None
        if last and last.effects() == row.turn.effects() and played.always_alike(last.ending, row.turn.ending):
            joined[-1] = joined[-1]._replace(moves=joined[-1].moves + row.moves)
        else:
            joined.append(row)
    return joined


def _with_losses(rows: list[RankedTurn], played: MoveRollouts) -> list[RankedTurn]:
    best, claims = rows[0].turn.ending, max(len(rows) - 1, 1)
    return [row._replace(loss=played.gain(best, row.turn.ending, claims=claims)) for row in rows]


def _rivals(rows: list[RankedTurn]) -> list[RankedTurn]:
    played = [row for row in rows[1:] if row.is_played]
    worse = [row for row in played if not row.could_be_best]
    return played[:1] + [row for row in worse[:1] if row is not played[0]]


def _is_decided(chance: float, margin: float) -> bool:
    return not margin <= chance <= 1 - margin


def _widened(loss: Interval, margin: float) -> Interval:
    return Interval(loss.value, max(loss.low - margin, -1.0), min(loss.high + margin, 1.0))


def _less(chance: Interval, loss: Interval) -> Interval:
    margin, value = math.hypot(chance.half_width, loss.half_width), chance.value - loss.value
    return Interval(*np.clip([value, value - margin, value + margin], *RATE).tolist())
