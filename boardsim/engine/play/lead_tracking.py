"""Games that are scored after every round of turns, to see who leads."""

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD
from boardsim.engine.play.driver import deal_next, play_out, settle
from boardsim.engine.play.driver_types import GAMES_AT_ONCE

STAGES = 3  # after each quarter of a game's rounds, but the last
# `leaders` has a bit for each seat that leads. `changes` counts the times that another seat leads alone.
LEAD_SUMMARY = np.dtype([("leaders", WORD, STAGES), ("changes", WORD)])


def lead_history_type(max_turns: int) -> np.dtype:
    return np.dtype([("summaries", LEAD_SUMMARY, GAMES_AT_ONCE), ("by_round", WORD, max_turns + 2)])


def follow_batch(batch: Record, lead_history: Record) -> None:
    """Plays a batch and notes the leaders.

    A turn cap stops each game after a round, but look-aheads keep the real cap.
    """
    table = batch.table
    state, routines, cap = table.state, table.routines, table.routines.max_turns
    while batch.finished < batch.count:
        game, rounds = deal_next(batch), 0
        lead_history.by_round[0], game.decisions = (1 << batch.teams) - 1, 0
        while not state.over:
            routines.max_turns = min(state.turns + batch.players, cap)
            game.decisions += play_out(table, batch.spare_step, 0)
            if state.capped and state.turns < cap:
                state.over = state.capped = False
            settle(routines, state, game.outcome)
            rounds += 1
            lead_history.by_round[rounds] = _leaders(game.outcome, batch.teams)
        routines.max_turns = cap
        settle(routines, state, game.outcome)
        _summarize(lead_history.summaries[batch.finished], lead_history.by_round[: rounds + 1])
        batch.finished += 1


def _leaders(outcome: Record, teams: int) -> int:
    """Returns a bit for each team that would win now. A team goes by its first seat."""
    seats = 0
    for seat in range(teams):
        seats |= (outcome.wins[seat] > 0) << seat
    return seats


def _summarize(summary: Record, by_round: np.ndarray) -> None:
    """Fills in a game's `LEAD_SUMMARY` from its leaders after each round."""
    for stage in range(STAGES):
        summary.leaders[stage] = by_round[(len(by_round) - 1) * (stage + 1) // (STAGES + 1)]
    summary.changes = leader = 0
    for seats in by_round[1:]:
        if seats & (seats - 1) == 0:  # at most one bit is set
            summary.changes += leader != 0 and seats != leader
            leader = seats
