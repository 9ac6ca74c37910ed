"""What a new game needs. docs/adding-a-game.md builds one."""

from boardsim.engine.chance import random_below, shuffle
from boardsim.engine.game import Game
from boardsim.engine.layout import FLAG, INT, Field, Layout, add_move
from boardsim.engine.lookahead import strategy_tools
from boardsim.engine.records import Record
from boardsim.engine.strategy import strategy
from boardsim.inputs.forms import Form, read_form

__all__ = [
    "FLAG",
    "INT",
    "Field",
    "Form",
    "Game",
    "Layout",
    "Record",
    "add_move",
    "random_below",
    "read_form",
    "shuffle",
    "strategy",
    "strategy_tools",
]
