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

LOG_BYTES = 1 << 23  # of whole views, from which a thread picks the columns
COPIES = 2.5  # of the rows that are in memory at the worst moment: the batches, the frame and its moves as text
SAMPLE = 20  # games, from which the size of the rest is judged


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
    count, size, parts = len(deals) * match.rotations, 0, list[Columns]()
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
    (match,), parts, played = task.matches, [], []
    space = driver_types(match.game.layout)
    room, count = LOG_BYTES // space.step.itemsize + 1, 1
    log, left = new(space.log(room)), range(deals.start * match.rotations, deals.stop * match.rotations)
    while left:
        games = match.play_into(log, left[:count])
        decisions = int(games["decisions"].sum())
        if decisions <= room:
            steps = as_array(log)["steps"][:decisions]
            parts.append({**_rows(match, left.start, games, steps, spellings), **term_columns(match, steps, terms)})
            played.append(games)
            left = left[count:]
        elif count == 1:
            log = new(space.log(room := 2 * decisions))
        if not match.keeps_state:  # games that overflow the log are played again, which such a player would notice
            count = min(max(len(games) * room // (2 * decisions + 1), 1), GAMES_AT_ONCE)
    return Tally(capped_games(np.concatenate(played), deals), [joined(parts)])


def _rows(match: Match, first: int, games: np.ndarray, steps: np.ndarray, spellings: dict[bytes, str]) -> Columns:
    lengths, traced = games["decisions"], columns(match.game.layout)
    game, movers = np.arange(len(games)).repeat(lengths), steps["state"]["mover"]
    return {
        "game_id": first + game,
        "deal": games["deal"][game],
        "decision": np.arange(len(steps)) - (lengths.cumsum() - lengths)[game],
        "strategy": games["seating"][game, movers],
        **{each.name: each.of(steps["state"]) for each in traced if not each.of_move},
        "move": _spelled(match, steps["move"], spellings),
        **{each.name: each.of(steps["move"]) for each in traced if each.of_move},
        "final_score": games["outcome"]["results"]["score"][game, movers],
        "win": games["outcome"]["wins"][game, movers],
    }


def _spelled(match: Match, moves: np.ndarray, spellings: dict[bytes, str]) -> np.ndarray:
    """Returns each move's notation. That is worked out in Python, so each different move is spelled once."""
    contents = moves.view(f"V{moves.itemsize}").tolist()
    for content in set(contents).difference(spellings):
        spellings[content] = match.game.notation(new(moves.dtype, content), match.rules.names)
    return np.array([spellings[each] for each in contents], object)
