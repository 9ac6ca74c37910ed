"""`replay`: one game, decision by decision."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.positions.position import Move, Position
from boardsim.analysis.result import Block, Grid, Printable, Result, Text, Verbatim
from boardsim.analysis.setting import GameLike, Lineup, lineup_match
from boardsim.analysis.wording import capped_note
from boardsim.engine.jit.records import duplicate, new
from boardsim.engine.model.chance import SHUFFLES, deal_stream
from boardsim.engine.model.rules import RulesLike
from boardsim.engine.play.match import GameFailure, Match
from boardsim.engine.play.stepper import Stepper
from boardsim.inputs.forms import whole_number
from boardsim.runner.frames import Design, columns_of, frame_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class _Story(Printable):
    """The decisions of one game. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""

    def __init__(self, match: Match, game_id: int, seating: np.ndarray, steps: np.ndarray) -> None:
        self._design, self.game_id = Design.of(match), game_id
        self.strategies = [match.labels[entrant] for entrant in seating[: match.players]]
        self.moves, self.positions = moves_of(match, steps), list[Position]()

    def _play_through(self, match: Match) -> None:
        stepper = Stepper(match.game, match.rules)
        state = stepper.start(match.players, deal_stream(match.seed, self.game_id // match.rotations, SHUFFLES))
        self.positions.append(Position(stepper, state, match.seed))
        for move in self.moves:
            state = duplicate(state)
            stepper.advance(state, move._record)
            self.positions.append(Position(stepper, state, match.seed))

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self._design, name) for name in ("game", "rules", "players", "seed")},
            "game_id": self.game_id,
            "strategies": self.strategies,
            "moves": [str(move) for move in self.moves],
            "positions": [each.to_dict() for each in self.positions],
        }

    def _turns(self) -> Iterator[tuple[Position, str]]:
        """The position at the start of each turn, and what was played in it."""
        pairs = zip(self.positions, self.moves, strict=False)
        for (turn, seat), group in groupby(pairs, lambda pair: (pair[0]._state.turns + 1, pair[0].to_move)):
            positions, moves = zip(*group, strict=True)
            yield positions[0], f"Turn {turn}, seat {seat} ({self.strategies[seat - 1]}): {', '.join(map(str, moves))}"

    def _heading(self) -> str:
        return f"{self._design}: game {self.game_id}, seed {self._design.seed}"

    def _ending(self) -> list[Block]:
        return [Text("The game failed here.")]

    def _blocks(self) -> list[Block]:
        turns = [Verbatim(f"{start._describe()}\n{line}") for start, line in self._turns()]
        last = [Verbatim(each._describe()) for each in self.positions[-1:]]
        return [Text(self._heading()), *turns, *last, *self._ending()]


class Replay(_Story, Result):
    """One whole game."""

    def __init__(self, match: Match, game_id: int, played: np.ndarray, steps: np.ndarray) -> None:
        super().__init__(match, game_id, played["seating"][0], steps)
        self._played = played
        self._play_through(match)
        self.winners = self.positions[-1].winners

    @property
    def frame(self) -> "pd.DataFrame":
        """This game's rows, as `simulate` gives them."""
        return frame_of(self._design.labels, columns_of(self._design, self.game_id, self._played))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"scores": self._scores(), "winners": self.winners}

    def plot(self) -> "Figure":
        """The final position."""
        return self.positions[-1].plot()

    def _scores(self) -> list[int]:
        return self._played["outcome"]["results"]["score"][0, : self._design.players].tolist()

    def _ending(self) -> list[Block]:
        rows = [
            [str(seat), name, str(score), "wins" * (seat in self.winners)]
            for seat, (name, score) in enumerate(zip(self.strategies, self._scores(), strict=True), 1)
        ]
        return [
            Grid(["seat", "strategy", "score", ""], rows, words=2),
            *capped_note(int(self._played["outcome"]["capped"][0])),
        ]


def replay(
    game: GameLike,
    strategies: Lineup,
    *,
    players: int | None = None,
    seed: int = 0,
    game_id: int = 0,
    rules: RulesLike = None,
) -> Replay:
    """The game that has `game_id` in the frame of `simulate` with the same arguments.

    If that game fails, the error's `result` has its `moves` and `positions` up to there.
    """
    match, number = lineup_match(game, strategies, players, rules, seed), whole_number("game_id", game_id, 0, 10**15)
    try:
        return Replay(match, number, *match.record(number))
    except GameFailure as failure:
        story = _Story(match, number, *match.retrace(number))
        with suppress(Exception):  # the rules themselves may fail, at the last move or at setup
            story._play_through(match)
        failure.result = story
        raise


def moves_of(match: Match, steps: np.ndarray) -> list[Move]:
    records = (new(match.game.layout.move, step["move"].tobytes()) for step in steps)
    return [Move(record, match.game.notation(record, match.rules.names)) for record in records]
