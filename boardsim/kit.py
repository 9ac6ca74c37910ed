"""What a new game needs. docs/adding-a-game.md builds one."""

from boardsim import drawing, english
from boardsim.compiler import lanes
from boardsim.compiler.primitives import (
    compiled_apart,
    copy as copy_record,
    count_bits,
    local_record,
    lowest_bit,
    seldom,
    unwritten_record,
)
from boardsim.compiler.records import Numbers, Record, Records, TypedRecord
from boardsim.compiler.vectors import blank_unless, fingerprint
from boardsim.drawing import Drawing
from boardsim.engine.model.events import Event
from boardsim.engine.model.game import Game, variant
from boardsim.engine.model.game_parts.analysis import RuleReading
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.game_parts.players import Actions
from boardsim.engine.model.game_parts.rules import Secret
from boardsim.engine.model.game_parts.screen import Baskets, Clicks, Contents, HouseRule, ScoreLine
from boardsim.engine.model.layout import FLAG, INT, Field, Layout, Menu, add_move
from boardsim.engine.model.learning_spec import Glance, Learning
from boardsim.engine.model.random_streams import random_below, shuffle
from boardsim.engine.model.real_table import Button, RealTable, Table, TableForm, WhichCard
from boardsim.engine.model.strategy import Schooling, strategy
from boardsim.engine.model.terms import CardFace, Decision, Price, Reason, Term
from boardsim.engine.play.lookahead import StrategyTools, scratch_pad, strategy_tools
from boardsim.errors import BoardsimError, suggest
from boardsim.files.card_table_folder import read_tables
from boardsim.files.card_tables import Columns, Row, read_choice, read_number
from boardsim.files.forms import Form, plain_name, plain_word, read_form
from boardsim.files.text import located
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.judge import Judge
from boardsim.players.pruner import Pruner, pruned_moves, pruning
from boardsim.players.shortlist import shortlist
from boardsim.players.weight_files import Weights, read_weights

__all__ = [
    "FLAG",
    "INT",
    "Actions",
    "Baskets",
    "BoardsimError",
    "Button",
    "CardFace",
    "Clicks",
    "Columns",
    "Contents",
    "Decision",
    "Drawing",
    "Event",
    "Field",
    "Form",
    "Game",
    "Glance",
    "HouseRule",
    "Judge",
    "Layout",
    "Learning",
    "Menu",
    "Numbers",
    "Price",
    "Pruner",
    "RealTable",
    "Reason",
    "Record",
    "Records",
    "Row",
    "RuleReading",
    "Schooling",
    "ScoreLine",
    "Secret",
    "StrategyTools",
    "Table",
    "TableForm",
    "Term",
    "TurnStep",
    "TypedRecord",
    "Weights",
    "WhichCard",
    "add_move",
    "blank_unless",
    "compiled_apart",
    "copy_record",
    "count_bits",
    "drawing",
    "english",
    "fingerprint",
    "lanes",
    "local_record",
    "located",
    "lowest_bit",
    "network",
    "plain_name",
    "plain_word",
    "plan_of",
    "pruned_moves",
    "pruning",
    "random_below",
    "read_choice",
    "read_form",
    "read_number",
    "read_tables",
    "read_weights",
    "scratch_pad",
    "seldom",
    "shortlist",
    "shuffle",
    "strategy",
    "strategy_tools",
    "suggest",
    "unwritten_record",
    "variant",
]
