"""What a new game needs. docs/adding-a-game.md builds one."""

from boardsim.engine.jit.primitives import add_scaled, count_bits, local_record, lowest_bit, seldom
from boardsim.engine.jit.primitives import copy as copy_record
from boardsim.engine.jit.records import Record
from boardsim.engine.model.chance import random_below, shuffle
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import FLAG, INT, Field, Layout, add_move
from boardsim.engine.model.strategy import strategy
from boardsim.engine.play.lookahead import strategy_tools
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
    "add_scaled",
    "copy_record",
    "count_bits",
    "local_record",
    "lowest_bit",
    "random_below",
    "read_form",
    "seldom",
    "shuffle",
    "strategy",
    "strategy_tools",
]
