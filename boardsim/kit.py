"""What a new game needs. docs/adding-a-game.md builds one."""

from boardsim.engine.jit.primitives import copy as copy_record
from boardsim.engine.jit.primitives import count_bits, local_record, lowest_bit, seldom
from boardsim.engine.jit.records import Record
from boardsim.engine.jit.vectors import fingerprint
from boardsim.engine.model.chance import random_below, shuffle
from boardsim.engine.model.game import Game, variant
from boardsim.engine.model.layout import FLAG, INT, Field, Layout, add_move
from boardsim.engine.model.learning import Learning
from boardsim.engine.model.strategy import Schooling, strategy
from boardsim.engine.model.terms import CardFace, Price, Term
from boardsim.engine.play.lookahead import scratch_pad, strategy_tools
from boardsim.engine.players import network
from boardsim.engine.players.encoding import plan_of
from boardsim.engine.players.weights import read_weights
from boardsim.errors import BoardsimError, suggest
from boardsim.inputs.forms import Form, plain_name, plain_word, read_form
from boardsim.inputs.table_folder import read_tables
from boardsim.inputs.tables import Columns, Row, read_choice, read_number
from boardsim.inputs.text import located

__all__ = [
    "FLAG",
    "INT",
    "BoardsimError",
    "CardFace",
    "Columns",
    "Field",
    "Form",
    "Game",
    "Layout",
    "Learning",
    "Price",
    "Record",
    "Row",
    "Schooling",
    "Term",
    "add_move",
    "copy_record",
    "count_bits",
    "fingerprint",
    "local_record",
    "located",
    "lowest_bit",
    "network",
    "plain_name",
    "plain_word",
    "plan_of",
    "random_below",
    "read_choice",
    "read_form",
    "read_number",
    "read_tables",
    "read_weights",
    "scratch_pad",
    "seldom",
    "shuffle",
    "strategy",
    "strategy_tools",
    "suggest",
    "variant",
]
