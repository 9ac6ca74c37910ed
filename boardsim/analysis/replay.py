"""`replay` and `trace`: games decision by decision."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.position import Move, Position
from boardsim.analysis.result import Block, Grid, Result, Text, Verbatim, capped_note
from boardsim.analysis.setting import GameLike, Lineup, check_games, lineup_match
from boardsim.engine.chance import SHUFFLES, deal_stream
from boardsim.engine.layout import Fields
from boardsim.engine.match import Match
from boardsim.engine.records import duplicate, new
from boardsim.engine.rules import RulesLike
from boardsim.engine.stepper import Stepper
from boardsim.inputs.forms import whole_number
from boardsim.runner.batches import check_jobs
from boardsim.runner.frames import Design, check_memory, columns_of, frame_of
from boardsim.runner.progress import progress

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

LONGEST_TRACED_ARRAY = 8


class Replay(Result):
    """One game. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""

    def __init__(self, match: Match, game_id: int) -> None:
        self._match, self._design, self.game_id = match, Design.of(match), game_id
        self._played, steps = match.record(game_id)
        self.strategies = [match.labels[entrant] for entrant in self._played["seating"][0, : match.players]]
        stepper = Stepper(match.game, match.rules)
        state = stepper.start(match.players, deal_stream(match.seed, int(self._played["deal"][0]), SHUFFLES))
        self.moves = _moves(match, steps)
        self.positions = [Position(stepper, state, match.seed)]
        for move in self.moves:
            state = duplicate(state)
            stepper.advance(state, move._record)
            self.positions.append(Position(stepper, state, match.seed))
        self.winners = self.positions[-1].winners

    @property
    def frame(self) -> "pd.DataFrame":
        """This game's rows, as `simulate` gives them."""
        return frame_of(self._design, [columns_of(self._design, self.game_id, self._played)])

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self._design, name) for name in ("game", "rules", "players", "seed")},
            "game_id": self.game_id,
            "strategies": self.strategies,
            "moves": [str(move) for move in self.moves],
            "positions": [each.to_dict() for each in self.positions],
            "scores": self._scores(),
            "winners": self.winners,
        }

    def plot(self) -> "Figure":
        """The final position."""
        return self.positions[-1].plot()

    def _scores(self) -> list[int]:
        return self._played["outcome"]["results"]["score"][0, : self._design.players].tolist()

    def _turns(self) -> Iterator[tuple[Position, str]]:
        """The position at the start of each turn, and what was played in it."""
        pairs = zip(self.positions, self.moves, strict=False)
        for (turn, seat), group in groupby(pairs, lambda pair: (pair[0]._state.turns + 1, pair[0].to_move)):
            positions, moves = zip(*group, strict=True)
            yield positions[0], f"Turn {turn}, seat {seat} ({self.strategies[seat - 1]}): {', '.join(map(str, moves))}"

    def _heading(self) -> str:
        design = self._design
        return f"{design.title}, {design.players} players, {design.rules_text}: game {self.game_id}, seed {design.seed}"

    def _ending(self) -> list[Block]:
        rows = [
            [str(seat), name, str(score), "wins" * (seat in self.winners)]
            for seat, (name, score) in enumerate(zip(self.strategies, self._scores(), strict=True), 1)
        ]
        return [
            Grid(["seat", "strategy", "score", ""], rows, words=2),
            *capped_note(int(self._played["outcome"]["capped"][0])),
        ]

    def _blocks(self) -> list[Block]:
        turns = [Verbatim(f"{start._describe()}\n{line}") for start, line in self._turns()]
        return [Text(self._heading()), *turns, Verbatim(self.positions[-1]._describe()), *self._ending()]


def replay(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    seed: int = 0,
    game_id: int = 0,
    rules: RulesLike = None,
) -> Replay:
    """The game that has `game_id` in the frame of `simulate` with the same arguments."""
    return Replay(lineup_match(game, strategies, players, rules, seed), whole_number("game_id", game_id, 0, 10**15))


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
    import pandas as pd

    match = lineup_match(game, strategies, players, rules, seed)
    check_jobs(jobs)
    count = -(-check_games(games) // match.rotations) * match.rotations
    size = sum(column.nbytes for column in _decisions(match, 0).values())
    check_memory(3 * count * size, f"A trace of {count:,} games", "Trace fewer at a time, with different seeds.")
    parts = []
    with progress("Tracing", count) as advance:
        for game_id in range(count):
            parts.append(_decisions(match, game_id))
            advance(1)
    columns: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    columns["strategy"] = pd.Categorical.from_codes(columns["strategy"], match.labels)
    return pd.DataFrame(columns)


def _moves(match: Match, steps: np.ndarray) -> list[Move]:
    records = (new(match.game.layout.move, step["move"].tobytes()) for step in steps)
    return [Move(record, match.game.notation(record, match.rules.names)) for record in records]


def _decisions(match: Match, game_id: int) -> dict[str, np.ndarray]:
    (played,), steps = match.record(game_id)
    layout, movers = match.game.layout, steps["state"]["mover"]
    view = dict(
        _flatten(
            steps["state"],
            {name: field for name, field in layout.view_fields.items() if name not in ("over", "halted")},
        )
    )
    move = {"move_" * (name in view) + name: values for name, values in _flatten(steps["move"], layout.move_fields)}
    return {
        "game_id": np.full(len(steps), game_id),
        "deal": np.full(len(steps), played["deal"]),
        "decision": np.arange(len(steps)),
        "strategy": played["seating"][movers],
        **view,
        "move": np.array([str(each) for each in _moves(match, steps)], object),
        **move,
        "final_score": played["outcome"]["results"]["score"][movers],
        "win": played["outcome"]["wins"][movers],
    }


def _flatten(records: np.ndarray, fields: Fields, prefix: str = "") -> Iterator[tuple[str, np.ndarray]]:
    """Numbers, short arrays and nested records. Lists of cards and tables would make hundreds of columns."""
    for name, field in fields.items():
        values = records[name]
        if values.dtype.names is None and values.ndim <= 2 and values[0].size <= LONGEST_TRACED_ARRAY:
            columns = {"": values} if values.ndim == 1 else {f"_{n}": each for n, each in enumerate(values.T)}
            yield from ((prefix + name + suffix, column.copy()) for suffix, column in columns.items())
        elif values.dtype.names and values.ndim == 1:
            yield from _flatten(values, field.type, f"{prefix}{name}_")
