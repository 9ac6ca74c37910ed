"""Turns a network into each move's chance to win."""

import math
from types import FunctionType

import numpy as np

from boardsim.compiler.primitives import local_record
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.strategy import Schooling, Strategy
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.weight_files import COMPANIES, Weights

SUREST = 30.0  # log-odds are cut off here, so that `exp` cannot overflow


class Judge(Strategy):
    """Scores each move by the chance that a network's player wins after it. `name` is that player's.

    Weights without `chances` give that player's own estimate, for the rivals that it learned against.
    """

    def __init__(self, name: str, layout: Layout, learning: Learning, weights: Weights) -> None:
        plan = plan_of(learning)
        points = learning.points
        tools = strategy_tools(layout)
        after, next_moves = tools.after, tools.next_moves
        room = np.dtype([("scores", float, layout.max_moves)])
        # One array holds the weights for ordinary rivals, and then those for strong ones.
        by_company = [weights.numbers] * COMPANIES if weights.chances is None else weights.chances
        both = np.concatenate([network.by_the_win_alone(numbers) for numbers in by_company])
        size = len(weights.numbers)

        def chances(
            view: Record,
            moves: Records,
            scores: np.ndarray,
            *,
            strong: bool = False,
            quick: bool = False,
            weights: np.ndarray = both,
        ) -> None:
            """Scores each move by a strong player's chance to win after it, against ordinary or `strong` rivals.

            Unless it is `quick`, it tries each of its own next moves too.
            """
            start = size if strong else 0
            chosen = weights[start : start + size]
            plan(view, moves, scores, chosen)
            for index in range(len(moves)):
                if not quick:
                    ahead = after(view, moves[index])
                    further = next_moves(ahead)
                    if len(further):
                        worths = local_record(room).scores[: len(further)]
                        plan(ahead, further, worths, chosen)
                        scores[index] = -np.inf
                        for worth in worths:
                            scores[index] = max(scores[index], worth)
                log_odds = min(max(scores[index] / points, -SUREST), SUREST)
                scores[index] = 1 / (1 + math.exp(-log_odds))

        assert isinstance(chances, FunctionType)
        super().__init__(weights.schooling.game.lower(), chances)
        self.declared_cost = 1.0
        self._schoolings = [(name, weights.schooling)]

    @property
    def schoolings(self) -> list[tuple[str, Schooling]]:
        return self._schoolings
