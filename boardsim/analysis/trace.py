"""`trace`: many games, with a row for each decision."""

from typing import TYPE_CHECKING

import numpy as np

from boardsim.analysis.positions.replay import moves_of
from boardsim.analysis.setting import GameLike, Lineup, check_games, lineup_match
from boardsim.engine.model.rules import RulesLike
from boardsim.engine.model.terms import columns
from boardsim.engine.play.match import Match
from boardsim.runner.batches import check_jobs
from boardsim.runner.frames import frame_of, joined
from boardsim.runner.memory import check_memory
from boardsim.runner.progress import progress

if TYPE_CHECKING:
    import pandas as pd


def trace(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    games: int = 100,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """A row for each decision of `simulate`'s games: the view's fields, the move's, and how that seat fared.

    A short array has a column for each element, as `scores_0`. A move field that shares a view field's name begins
    with `move_`. Tracing takes one core, whatever `jobs` is.
    """
    match = lineup_match(game, strategies, players, rules, seed)
    check_jobs(jobs)
    count = match.deals_for(check_games(games)) * match.rotations
    size = sum(column.nbytes for column in _decisions(match, 0).values())
    check_memory(3 * count * size, f"A trace of {count:,} games", "Trace fewer at a time, with different seeds.")
    parts = []
    with progress("Tracing", count) as advance:
        for game_id in range(count):
            parts.append(_decisions(match, game_id))
            advance(1)
    return frame_of(match.labels, joined(parts))


def _decisions(match: Match, game_id: int) -> dict[str, np.ndarray]:
    (played,), steps = match.record(game_id)
    movers = steps["state"]["mover"]
    traced = columns(match.game.layout)
    view = {each.name: each.of(steps["state"]) for each in traced if not each.of_move}
    move = {each.name: each.of(steps["move"]) for each in traced if each.of_move}
    return {
        "game_id": np.full(len(steps), game_id),
        "deal": np.full(len(steps), played["deal"]),
        "decision": np.arange(len(steps)),
        "strategy": played["seating"][movers],
        **view,
        "move": np.array([str(each) for each in moves_of(match, steps)], object),
        **move,
        "final_score": played["outcome"]["results"]["score"][movers],
        "win": played["outcome"]["wins"][movers],
    }
