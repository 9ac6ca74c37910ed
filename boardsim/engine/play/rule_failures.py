"""Finds the line at which a game's rules failed, by running them again in Python. Machine code keeps no lines."""

import numpy as np

from boardsim.compiler.machine_code import interpret_function
from boardsim.compiler.records import Record, new
from boardsim.engine.model.game import Game
from boardsim.engine.model.game_parts.rules import RULE_FUNCTIONS
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.play.driver_types import ROUTINES
from boardsim.engine.play.stepper import Stepper


class _PythonStepper(Stepper):
    @property
    def routines(self) -> Record:
        routines = new(ROUTINES)
        routines.max_turns, routines.teams = self.game.max_turns, self.game.teams or 0
        for name in RULE_FUNCTIONS:
            setattr(routines, name, interpret_function(getattr(self.game, name)))
        return routines


def fail_again(game: Game, rules: Rules, players: int, random_state: int, moves: np.ndarray) -> Exception | None:
    """Returns the exception that playing `moves`, and whatever follows them, raises."""
    stepper = _PythonStepper(game, rules)
    try:
        state = stepper.start(players, random_state)
        for move in moves:
            stepper.advance(state, new(game.layout.move, move.tobytes()))
        if state.over:
            stepper.outcome(state)
        else:
            stepper.menu(state)
            stepper.conceal(state)
    except Exception as error:
        return error
    return None
