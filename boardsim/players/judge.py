"""Turns a network into each move's chance to win."""

import math
from types import FunctionType

import numpy as np

from boardsim.compiler.primitives import local_record
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.strategy import Schooling, Strategy
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.weight_files import COMPANIES, Weights

SUREST = 30.0  # log-odds


class Judge(Strategy):
    """Scores each move by the chance that the player called `name`, whose `weights` these are, wins after it.

    Weights without `chances` give that player's own estimate, for the rivals that it learned against.
    """

    def __init__(self, name: str, layout: Layout, learning: Learning, weights: Weights) -> None:
        plan, points, tools = plan_of(learning), learning.points, strategy_tools(layout)
        after, next_moves, room = tools.after, tools.next_moves, np.dtype([("scores", float, layout.max_moves)])
        by_company = [weights.numbers] * COMPANIES if weights.chances is None else weights.chances
        both, size = np.concatenate([network.by_the_win_alone(each) for each in by_company]), len(weights.numbers)

        def chances(
            view: Record,
            moves: np.ndarray,
            scores: np.ndarray,
            strong: bool = False,
            quick: bool = False,
            weights: np.ndarray = both,
        ) -> None:
            """Scores each move by a strong player's chance to win after it, against ordinary or `strong` rivals.

            Unless it is `quick`, it tries each of its own next moves too.
            """
            chosen = weights[size * strong : size * strong + size]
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
                scores[index] = 1 / (1 + math.exp(-min(max(scores[index] / points, -SUREST), SUREST)))

        assert isinstance(chances, FunctionType)
        super().__init__(weights.schooling.game.lower(), chances)
        self.declared_cost, self._schoolings = 1.0, [(name, weights.schooling)]

    @property
    def schoolings(self) -> list[tuple[str, Schooling]]:
        return self._schoolings
