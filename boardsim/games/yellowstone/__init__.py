"""Yellowstone Park (Uwe Rosenberg, 2003): its strategies, and the helpers for writing your own."""

from boardsim.games.yellowstone import terms
from boardsim.games.yellowstone.cards import Color
from boardsim.games.yellowstone.game import GAME
from boardsim.games.yellowstone.players.baselines import cautious, eager, random
from boardsim.games.yellowstone.players.cautious_variations import (
    blocker,
    cornerer,
    counter,
    dumper,
    loose,
    recycler,
    spoiler,
)
from boardsim.games.yellowstone.players.expert import expert
from boardsim.games.yellowstone.players.helpers import (
    cheapest,
    color_in_hand,
    color_on_board,
    column_of_color,
    counted_in_deck,
    counted_in_hand,
    counted_in_pile,
    extent,
    in_hand,
    in_pile,
    number_in_hand,
    on_board,
    stuck_chance,
    unseen,
)
from boardsim.games.yellowstone.players.master import chances, master
from boardsim.games.yellowstone.records import Move, State, View
from boardsim.games.yellowstone.state import ColorColumns, Kind, Overflow, Recycle, Window, after, next_moves, uniform

__all__ = [
    "GAME",
    "Color",
    "ColorColumns",
    "Kind",
    "Move",
    "Overflow",
    "Recycle",
    "State",
    "View",
    "Window",
    "after",
    "blocker",
    "cautious",
    "chances",
    "cheapest",
    "color_in_hand",
    "color_on_board",
    "column_of_color",
    "cornerer",
    "counted_in_deck",
    "counted_in_hand",
    "counted_in_pile",
    "counter",
    "dumper",
    "eager",
    "expert",
    "extent",
    "in_hand",
    "in_pile",
    "loose",
    "master",
    "next_moves",
    "number_in_hand",
    "on_board",
    "random",
    "recycler",
    "spoiler",
    "stuck_chance",
    "terms",
    "uniform",
    "unseen",
]
