"""`replay` shows one game, decision by decision."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.new_game import dealt
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import new
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.play.match import GameFailure, Match
from boardsim.experiment.frames import RunInfo, columns_of, frame_of
from boardsim.experiment.setting import GameLike, Lineup, lineup_match
from boardsim.files.forms import whole_number
from boardsim.present.results import Block, Grid, Printable, Result, Text, Verbatim
from boardsim.present.words import capped_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class GameSoFar(Printable):
    """Holds the decisions of one game. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""

    def __init__(
        self, info: RunInfo, game_id: int, seating: np.ndarray, moves: list[Move], positions: list[Position]
    ) -> None:
        self._info = info
        self.game_id = game_id
        self.strategies = [info.labels[entrant] for entrant in seating[: info.players]]
        self.moves = moves
        self.positions = positions

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self._info, name) for name in ("game", "rules", "players", "seed")},
            "game_id": self.game_id,
            "strategies": self.strategies,
            "moves": [str(move) for move in self.moves],
            "positions": [position.to_dict() for position in self.positions],
        }

    def heading(self) -> str:
        return f"{self._info}: game {self.game_id}, seed {self._info.seed}"

    def turns(self) -> Iterator[tuple[Position, str]]:
        """Gives the position at the start of each turn, and what was played in it."""
        pairs = zip(self.positions, self.moves, strict=False)
        for (turn, seat), group in groupby(pairs, lambda pair: pair[0].turn):
            positions, moves = zip(*group, strict=True)
            yield positions[0], f"Turn {turn}, seat {seat} ({self.strategies[seat - 1]}): {', '.join(map(str, moves))}"

    def ending(self) -> list[Block]:
        return [Text("The game failed here.")]

    def blocks(self) -> list[Block]:
        turns = [Verbatim(f"{start.describe()}\n{line}") for start, line in self.turns()]
        last = [Verbatim(position.describe()) for position in self.positions[-1:]]
        return [Text(self.heading()), *turns, *last, *self.ending()]


class Replay(GameSoFar, Result):
    """Holds one whole game, with its result."""

    def __init__(
        self, match: Match, game_id: int, played: np.ndarray, moves: list[Move], positions: list[Position]
    ) -> None:
        seating = played["seating"][0]
        super().__init__(RunInfo.of(match), game_id, seating, moves, positions)
        self.strong_seats = [
            seat for seat in range(1, match.players + 1) if match.game.is_strong(match.entrants[seating[seat - 1]])
        ]
        self._played = played
        self.winners = self.positions[-1].winners
        self._is_capped = bool(played["outcome"]["capped"][0])

    @property
    def frame(self) -> "pd.DataFrame":
        """Has this game's rows, as `simulate` gives them."""
        return frame_of(self._info.labels, columns_of(self._info, self.game_id, self._played))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"scores": self._scores(), "winners": self.winners, "capped": self._is_capped}

    def plot(self) -> "Figure":
        """Draws the final position."""
        return self.positions[-1].plot()

    def _scores(self) -> list[int]:
        return self._played["outcome"]["results"]["score"][0, : self._info.players].tolist()

    def _result_of(self, seat: int) -> str:
        ending = self.positions[-1].ending
        assert ending is not None
        words = {"won": "wins", "tied": "ties", "lost": "" if self.winners else "loses", "finished": ""}
        return words[ending.result_of(seat)]

    def ending(self) -> list[Block]:
        rows = [
            [str(seat), name, str(score), self._result_of(seat)]
            for seat, (name, score) in enumerate(zip(self.strategies, self._scores(), strict=True), 1)
        ]
        return [
            Grid(["seat", "strategy", "score", ""], rows, words=2),
            *capped_note(int(self._is_capped)),
        ]


def replay(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    seed: int = 0,
    game_id: int = 0,
    rules: RulesLike = None,
    code: CodeLike = None,
) -> Replay:
    """Returns the game that has `game_id` in the frame of `simulate` with the same arguments.

    If that game fails, the error's `result` has its `moves` and `positions` up to there.
    """
    match = lineup_match(game, strategies, players, rules, seed, code)
    number = whole_number("game_id", game_id, 0, 2**63 - 2)
    try:
        played, steps = match.record(number)
    except GameFailure as failure:
        failure.result = _up_to_the_failure(match, number)
        raise
    moves = moves_of(match, steps)
    return Replay(match, number, played, moves, list(_play_through(match, number, moves)))


def positions_in(match: Match, game_id: int) -> Iterator[Position]:
    _, steps = match.record(game_id)
    return _play_through(match, game_id, moves_of(match, steps))


def _up_to_the_failure(match: Match, game_id: int) -> GameSoFar:
    seating, steps = match.retrace(game_id)
    moves = moves_of(match, steps)
    positions = []
    with suppress(Exception):  # the rules themselves may fail, at the last move or at setup
        for position in _play_through(match, game_id, moves):
            positions.append(position)
    return GameSoFar(RunInfo.of(match), game_id, seating, moves, positions)


def _play_through(match: Match, game_id: int, moves: list[Move]) -> Iterator[Position]:
    """Gives the position at the start, and after each move."""
    position = dealt(match.game, match.rules, match.players, match.seed, game_id // match.rotations)
    yield position
    for move in moves:
        position = position.after(move.as_record)
        yield position


def moves_of(match: Match, steps: np.ndarray) -> list[Move]:
    records = (new(match.game.layout.move, step["move"].tobytes()) for step in steps)
    return [Move(record, match.game.notation(record, match.rules.names)) for record in records]


def decisions_at(match: Match, game_id: int, seat: int, turn: int) -> Iterator[Position]:
    """Gives the positions of one turn in which a seat, counted from 0, has a choice."""
    for position in positions_in(match, game_id):
        state = position.state
        if state.turns > turn:
            break
        if (state.turns, state.mover) == (turn, seat) and not state.over and len(position.moves()) > 1:
            yield position
