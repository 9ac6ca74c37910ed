"""A weight file as a strategy."""

from collections.abc import Sequence
from pathlib import Path
from types import FunctionType

import numpy as np

from boardsim.engine.jit.reach import Reach
from boardsim.engine.jit.records import Record
from boardsim.engine.model.game import Game, is_for
from boardsim.engine.model.learning import Learning
from boardsim.engine.model.strategy import Origin, Strategy
from boardsim.engine.players.encoding import Readings, plan_of
from boardsim.engine.players.weights import Weights, read_weights
from boardsim.errors import BoardsimError

USUAL_COST = 30.0  # of a network's seat, in a game that ships none


class Learned(Strategy):
    def __init__(self, game: Game, weights: Weights, file: Path | None = None) -> None:
        plan = plan_of(learning_for(game, weights.scales, weights.points))

        def learned(view: Record, moves: np.ndarray, scores: np.ndarray, weights: np.ndarray = weights.numbers) -> None:
            """Judges each move with a network that `learn` has fitted."""
            plan(view, moves, scores, weights)

        assert isinstance(learned, FunctionType)
        super().__init__(game.name.lower(), learned)
        self._path, self._schooling = file, weights.schooling
        self._cost = max((each._cost or 0 for each in game.strategies if each._schooling), default=USUAL_COST)
        self.name = file.stem if file else f"learned #{Reach(weights.numbers).digest[:6]}"

    def __str__(self) -> str:
        return str(self._path) if self._path and not self._bound else self.label

    def _origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.STRING if self._path and not self._bound else Origin.PYTHON


def learning_for(game: Game, scales: np.ndarray, points: float) -> Learning:
    return game.learning or Learning(Readings(game).scaled(scales), points=points)


def encoding_of(game: Game) -> int | list[str]:
    return game.learning.version if game.learning else Readings(game).names


def read_learned(game: Game, path: Path) -> Learned:
    weights = read_weights(path)
    if not is_for(game, weights.schooling.game):
        raise BoardsimError(f"{path} was learned for {weights.schooling.game}, not for {game.name}.")
    if weights.encoding != encoding_of(game):
        raise BoardsimError(f"{path} was learned when {game.title} had other inputs. Run `boardsim learn` again.")
    return Learned(game, weights, path)
