"""`trace` plays many games, and gives a row for each decision."""

from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from boardsim.analysis.trace_terms import find_terms, term_columns, with_categories
from boardsim.compiler.records import as_array, new
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.terms import columns
from boardsim.engine.play.driver_types import GAMES_AT_ONCE, driver_types
from boardsim.engine.play.match import Match
from boardsim.experiment.batches import check_jobs, play
from boardsim.experiment.frames import Columns, frame_of, joined
from boardsim.experiment.memory_check import check_memory
from boardsim.experiment.setting import GameLike, Lineup, check_games, lineup_match
from boardsim.experiment.tasks import Tally, Task, capped_games

if TYPE_CHECKING:
    import pandas as pd

LOG_BYTES = 1 << 23  # the size of a thread's log of whole views, from which it picks the columns
COPIES = 2.5  # how many times the rows are in memory at the peak: as batches, as the frame, and as moves in text
SAMPLE = 20  # the size of a whole trace is estimated from this many games


def trace(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    games: int = 100,
    terms: str | Iterable[str] = (),
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> "pd.DataFrame":
    """Returns a row for each decision of `simulate`'s games: the view's fields, the move's, and how that seat fared.

    A short array has a column for each element, as `scores_0`. A move field that shares a view field's name begins
    with `move_`. `terms` names further columns: any term of the game, for the move that was made, or one of its texts,
    such as `hand`. Choices and cards are categories, by the words that expressions use.
    """
    match = lineup_match(game, strategies, players, rules, seed, code)
    deals = range(match.deals_for(check_games(games)))
    count = len(deals) * match.rotations
    size = 0
    parts: list[Columns] = []
    task = Task([match], deals, _tally_decisions, ({}, find_terms(match.game, terms)), keeps_rows=True)
    with cache_scope(), closing(play([task], check_jobs(jobs), "Tracing")) as batches:
        for batch in batches:
            parts += batch.rows
            if batch.deals.start * match.rotations < SAMPLE:
                size += sum(column.nbytes for part in batch.rows for column in part.values())
                needed = int(COPIES * size * len(deals) / batch.deals.stop)
                check_memory(needed, f"A trace of {count:,} games", "Trace fewer at a time, with different seeds.")
    return with_categories(frame_of(match.labels, joined(parts)), match)


def _tally_decisions(task: Task, deals: range, spellings: dict[bytes, str], terms: tuple[str, ...]) -> Tally:
    """Plays the deals into a log, as many games at a time as should fit, and turns the log into rows."""
    (match,) = task.matches
    space = driver_types(match.game.layout)
    capacity = LOG_BYTES // space.step.itemsize + 1  # in decisions
    log = new(space.log(capacity))
    left = range(deals.start * match.rotations, deals.stop * match.rotations)
    at_once = 1
    parts = []
    played = []
    while left:
        games = match.play_into(log, left[:at_once])
        decisions = int(games["decisions"].sum())
        if decisions <= capacity:
            steps = as_array(log)["steps"][:decisions]
            parts.append({**_rows(match, left.start, games, steps, spellings), **term_columns(match, steps, terms)})
            played.append(games)
            left = left[at_once:]
        elif at_once == 1:
            capacity = 2 * decisions
            log = new(space.log(capacity))
        # Games that overflow the log are played again. A player that keeps state would notice, so it plays one by one.
        if not match.keeps_state:
            half_a_log = len(games) * capacity // (2 * decisions + 1)
            at_once = min(max(half_a_log, 1), GAMES_AT_ONCE)
    return Tally(capped_games(np.concatenate(played), deals), [joined(parts)])


def _rows(match: Match, first: int, games: np.ndarray, steps: np.ndarray, spellings: dict[bytes, str]) -> Columns:
    """Returns a row for each logged decision. `first` is the id of the first of the games."""
    lengths = games["decisions"]
    traced = columns(match.game.layout)
    game = np.arange(len(games)).repeat(lengths)
    movers = steps["state"]["mover"]
    return {
        "game_id": first + game,
        "deal": games["deal"][game],
        "decision": np.arange(len(steps)) - (lengths.cumsum() - lengths)[game],
        "strategy": games["seating"][game, movers],
        **{column.name: column.of(steps["state"]) for column in traced if not column.of_move},
        "move": _spelled(match, steps["move"], spellings),
        **{column.name: column.of(steps["move"]) for column in traced if column.of_move},
        "final_score": games["outcome"]["results"]["score"][game, movers],
        "win": games["outcome"]["wins"][game, movers],
    }


def _spelled(match: Match, moves: np.ndarray, spellings: dict[bytes, str]) -> np.ndarray:
    """Returns each move's notation. That is worked out in Python, so each different move is spelled once."""
    contents = moves.view(f"V{moves.itemsize}").tolist()
    for content in set(contents).difference(spellings):
        spellings[content] = match.game.notation(new(moves.dtype, content), match.rules.names)
    return np.array([spellings[content] for content in contents], object)
