"""What a game of Yellowstone Park consists of, and what a strategy sees of it."""

from enum import IntEnum
from typing import Annotated, Self

import numpy as np
import pydantic

from boardsim.games.yellowstone.cards import CARDS, NUMBERS
from boardsim.games.yellowstone.records import Move, State, View
from boardsim.kit import FLAG, INT, Field, Form, Layout, StrategyTools, strategy_tools

MAX_PLAYERS = 5
FULL_HAND = 6  # under the usual rules
LARGEST_HAND = 8  # the most that the option `hand_size` allows
COLUMNS = 7

# The places off the board where a card can be: seat n's hand is HANDS + n, and its pile PILES + n.
HANDS = 0
PILES = MAX_PLAYERS
DECK = 2 * MAX_PLAYERS
PLACES = DECK + 1


class Kind(IntEnum):
    PLACE = 0
    STOP = 1
    DRAW = 2
    KEEP = 3
    RECYCLE = 4


class Overflow(IntEnum):
    FREE = 0
    FORCED = 1


class Window(IntEnum):
    SHIFT = 0
    CENTER = 1


class ColorColumns(IntEnum):
    ONE = 0
    MANY = 1


class Recycle(IntEnum):
    RANDOM = 0
    LATEST = 1
    OFF = 2


MOST_POINTS = 100_000
Points = Annotated[int, pydantic.Field(ge=0, le=MOST_POINTS)]
Rounds = Annotated[int, pydantic.Field(ge=1, le=MOST_POINTS)]
Bonus = Annotated[int, pydantic.Field(ge=0, le=1000)]


class Options(Form):
    overflow: Overflow = pydantic.Field(default=Overflow.FREE, description="An `Overflow`.")
    window: Window = pydantic.Field(default=Window.SHIFT, description="A `Window`.")
    color_columns: ColorColumns = pydantic.Field(default=ColorColumns.ONE, description="A `ColorColumns`.")
    forced_refill: bool = pydantic.Field(default=False, description="There is no `keep`.")
    finish_draw: bool = pydantic.Field(default=False, description="A short draw is completed from the new deck.")
    recycle: Recycle = pydantic.Field(default=Recycle.RANDOM, description="A `Recycle`.")
    score_floor: bool = pydantic.Field(default=True, description="A score stops at 0.")
    max_rounds: Rounds | None = pydantic.Field(
        default=None, description="The game ends after this many scorings; 0 for no limit."
    )
    start_score: Points = pydantic.Field(default=5, description="Everyone's first score.")
    end_score: Points = pydantic.Field(default=35, description="A scoring that takes anyone this far ends the game.")
    eighth_bonus: Bonus = pydantic.Field(default=1, description="Points off for the eighth cell.")
    ninth_bonus: Bonus = pydantic.Field(default=3, description="Points off for the ninth cell.")
    hand_size: int = pydantic.Field(
        default=FULL_HAND, ge=3, le=LARGEST_HAND, description="A full hand, and the cards that a recycle takes."
    )

    @pydantic.model_validator(mode="after")
    def _start_below_end(self) -> Self:
        if self.start_score >= self.end_score:
            raise ValueError(f"start_score ({self.start_score}) must be below end_score ({self.end_score}).")
        return self


LAYOUT = Layout(
    max_players=MAX_PLAYERS,
    max_moves=LARGEST_HAND * COLUMNS + 1,
    view={
        "round": Field(INT, "The round, from 1. A scoring ends it."),
        "played": Field(INT, "Cards placed so far this turn."),
        "deck_size": Field(INT, "Cards left in the deck."),
        "occupied": Field(INT, "Occupied cells on the board, 1 to 9."),
        "board_size": Field(INT, "Cards on the board, counting both of a stack."),
        "score": Field(INT, "Your score. Low is good."),
        "hand_size": Field(INT, "Cards in your hand."),
        "pile_size": Field(INT, "Cards in your penalty pile."),
        "scores": Field(INT, "Scores in turn order: yours at 0, the next player's at 1, and 0 past the last.", 5),
        "hand_sizes": Field(INT, "Hand sizes, in the same order.", 5),
        "pile_sizes": Field(INT, "Pile sizes, in the same order.", 5),
    },
    hidden={
        "points": Field(INT, "Each seat's score.", MAX_PLAYERS),
        "sizes": Field(INT, "How many cards each place holds.", PLACES),
        "cards": Field(np.int64, "The bunch in each place. Secret.", PLACES),
        "hand": Field(np.int64, "The viewer's hand. Set by `conceal`, so not for the rules to read."),
        "pile": Field(np.int64, "The viewer's pile, likewise."),
        "maybe": Field(
            np.int64, "What an onlooker cannot rule out for each place: see rules/card_counting.py.", PLACES
        ),
        "deck": Field(np.int8, "The deck, with its top card last. Secret.", CARDS),
        "pile_order": Field(np.int8, "The piles end to end, each oldest first. Kept only for recycle=latest.", CARDS),
        "counted_piles": Field(INT, "A bit for each seat whose pile a position file gave only as a count."),
        "board": Field(np.int64, "The bunch of cards on the board."),
        "cells": Field(np.int64, "The occupied cells: see rules/board.py."),
        "stacks": Field(np.int64, "The cells that hold two cards."),
        "colors": Field(np.int64, "The color of each occupied column: see rules/board.py."),
        "tallies": Field(
            {
                "taken": Field(INT, "Penalty cards taken."),
                "recycles": Field(INT, "Times that the pile was recycled."),
                "bonuses": Field(INT, "Points taken off for eighth and ninth cells."),
                "cards_caught": Field(INT, "Penalty cards that a scoring turned into points."),
                "piles_caught": Field(INT, "Rounds that ended with cards in the pile."),
            },
            "What has happened to each seat, for the frame.",
            MAX_PLAYERS,
        ),
    },
    options=Options,
    move={
        "kind": Field(INT, "A `Kind`: `PLACE`, `STOP`, `DRAW`, `KEEP` or `RECYCLE`."),
        "color": Field(INT, "The placed card's `Color`; -1 for other moves."),
        "number": Field(INT, f"The placed card's number, 1 to {NUMBERS}, which is also its row; 0 for other moves."),
        "column": Field(INT, "Where it goes, 1 to 7; 0 for other moves."),
        "cost": Field(INT, "Cards that go into your penalty pile."),
        "bonus": Field(INT, "Points off your score for the eighth or ninth cell, before the floor at 0."),
        "occupied": Field(INT, "Occupied cells after a placement."),
        "stacks": Field(FLAG, "The card goes on its twin."),
        "ends_round": Field(FLAG, "This draw empties the deck and brings the scoring."),
    },
    measures={
        "rounds": Field(INT, "Rounds that the game lasted."),
        "cards_taken": Field(INT, "Penalty cards taken."),
        "recycles": Field(INT, "Times that the pile was recycled."),
        "bonuses": Field(INT, "Points taken off for eighth and ninth cells."),
        "cards_caught": Field(INT, "Penalty cards that a scoring turned into points."),
        "piles_caught": Field(INT, "Rounds that ended with cards in the pile."),
    },
)

_TOOLS: StrategyTools[View, Move, State] = strategy_tools(LAYOUT)
after, next_moves, uniform, state_of = _TOOLS
