"""Numbers the moves, for `env`: each card in each column, and then stop, draw, keep and recycle."""

from boardsim.games.yellowstone.cards import NUMBERS, Color
from boardsim.games.yellowstone.records import Move
from boardsim.games.yellowstone.state import COLUMNS, Kind
from boardsim.kit import Actions

PLACEMENTS = len(Color) * NUMBERS * COLUMNS


def _action_of(move: Move) -> int:
    if move.kind != Kind.PLACE:
        return PLACEMENTS + move.kind - 1
    return (move.color * NUMBERS + move.number - 1) * COLUMNS + move.column - 1


ACTIONS = Actions(PLACEMENTS + len(Kind) - 1, _action_of)
