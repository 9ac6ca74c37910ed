"""Makes a strategy of a weight file."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Annotated

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.game import Game
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.strategy import Origin, Strategy
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.errors import BoardsimError
from boardsim.players.default_inputs import GONE, Readings, plan_of
from boardsim.players.judge import Judge
from boardsim.players.pruner import Pruner, pruning
from boardsim.players.weight_files import Weights, read_weights

USUAL_COST = 30.0  # of a network's seat, in a game that ships none


class Learned(Strategy):
    def __init__(self, game: Game, weights: Weights, file: Path | None = None) -> None:
        learning = _own_learning(game, weights) or default_learning(game, weights.scales, weights.points)
        if learning.glance and weights.pruner is not None:
            learned = _behind_a_pruner(game, learning, weights.numbers, weights.pruner)
        else:
            learned = _judging_every_move(learning, weights.numbers)
        assert isinstance(learned, FunctionType)
        super().__init__(game.name.lower(), learned)
        self.shortlists = "pruner" in self.parameters
        self._path = file
        self.schooling = weights.schooling
        self.encoding = weights.encoding
        costs = [built_in.declared_cost or 0 for built_in in game.strategies if built_in.schooling]
        self.declared_cost = max(costs, default=USUAL_COST)
        self.name = file.stem if file else f"learned #{Dependencies(weights.numbers).digest[:6]}"
        self.own_judge = Judge(self.name, game.layout, learning, weights) if weights.aim == "win" else None

    def __str__(self) -> str:
        return str(self._path) if self._path and not self.bound else self.label

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.STRING if self._path and not self.bound else Origin.PYTHON


def _judging_every_move(learning: Learning, numbers: np.ndarray) -> Callable[..., None]:
    plan = plan_of(learning)

    def learned(view: Record, moves: Records, scores: np.ndarray, weights: np.ndarray = numbers) -> None:
        """Judges each move with a network that `learn` has fitted."""
        plan(view, moves, scores, weights)

    return learned


def _behind_a_pruner(game: Game, learning: Learning, numbers: np.ndarray, small: np.ndarray) -> Callable[..., None]:
    assert learning.glance
    play = pruning(game.layout, learning)

    def learned(
        view: Record,
        moves: Records,
        scores: np.ndarray,
        weights: np.ndarray = numbers,
        pruner: np.ndarray = small,
        cutoff: Annotated[float, (0, 1)] = learning.glance.cutoff,
    ) -> None:
        """Judges the moves that its pruner picks, with a network that `learn` has fitted."""
        play(view, moves, scores, weights, Pruner(pruner, cutoff, len(moves)))

    return learned


def _own_learning(game: Game, weights: Weights) -> Learning | None:
    """Returns the game's `Learning` of the weights' version. Weights for the default inputs have none."""
    versions = [game.learning, *game.learning.earlier] if game.learning else []
    return next((learning for learning in versions if learning.version == weights.encoding), None)


def default_learning(game: Game, scales: np.ndarray, points: float) -> Learning:
    return Learning(Readings(game).scaled(scales), points=points)


def encoding_of(game: Game) -> int | list[str]:
    return game.learning.version if game.learning else Readings(game).names


def read_learned(game: Game, path: Path) -> Learned:
    weights = read_weights(path)
    if not game.goes_by(weights.schooling.game):
        raise BoardsimError(f"{path} was learned for {weights.schooling.game}, not for {game.name}.")
    if isinstance(weights.encoding, list):
        return Learned(game, _with_todays_readings(game, weights, path), path)
    if not _own_learning(game, weights):
        raise BoardsimError(f"{path} was learned when {game.title} had other inputs. Run `boardsim learn` again.")
    return Learned(game, weights, path)


def _with_todays_readings(game: Game, weights: Weights, path: Path) -> Weights:
    """Returns the weights with their readings found anew by name, as the game's fields and terms may have changed."""
    assert isinstance(weights.encoding, list)
    names, scales = Readings(game).names, weights.scales.copy()
    if names == weights.encoding:
        return weights
    places = {key: place for place, key in enumerate(_numbered(names))}
    learned_with = _numbered(weights.encoding)
    used = [learned_with[int(place)] for place in scales[:, 0]]
    scales[:, 0] = [places.get(key, GONE) for key in used]
    gone = [name for name, number in used if (name, number) not in places]
    if gone:
        more = " and more" if len(gone) > 5 else ""
        warnings.warn(
            f"{path} was learned when {game.title} had {', '.join(gone[:5])}{more}, so it may "
            "play worse now. `boardsim learn` teaches one for the game as it is.",
            StrategyWarning,
            stacklevel=2,
        )
    return weights._replace(encoding=names, scales=scales)


def _numbered(names: list[str]) -> list[tuple[str, int]]:
    """Numbers the names that repeat. A term may share its name with a hidden field, which comes after it."""
    return [(name, names[place + 1 :].count(name)) for place, name in enumerate(names)]
