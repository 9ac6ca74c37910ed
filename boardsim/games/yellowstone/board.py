"""The board's geometry. A set of cells is a bit mask with a byte for each column, and a bit in it for each row."""

import numpy as np

from boardsim.engine.primitives import count_bits
from boardsim.games.yellowstone.cards import COLORS, NUMBERS
from boardsim.games.yellowstone.state import COLUMNS, ColorColumns, Window
from boardsim.kit import Record

FIRST_ROW = 0x01010101010101
_UPPER_ROWS = 0x7F * FIRST_ROW


def cell_of(row: int, column: int) -> int:
    return 8 * (column - 1) + row - 1


def row_of(cell: int) -> int:
    return (cell & 7) + 1


def column_of(cell: int) -> int:
    return (cell >> 3) + 1


def _beyond(reach: int, margin: int) -> np.ndarray:
    """For each cell, those more than `reach` away, once it is moved `margin` in from the board's edge."""
    table = np.zeros(64, np.int64)
    cells = [(row, column) for row in range(1, NUMBERS + 1) for column in range(1, COLUMNS + 1)]
    for cell in cells:
        row, column = (min(max(line, 1 + margin), NUMBERS - margin) for line in cell)
        table[cell_of(*cell)] = sum(1 << cell_of(r, c) for r, c in cells if max(abs(r - row), abs(c - column)) > reach)
    return table


OUT_OF_REACH = _beyond(reach=2, margin=0)
OFF_CENTER = _beyond(reach=1, margin=1)


def cleared_by(state: Record, cell: int) -> int:
    """The cells whose cards the mover takes for placing on `cell`."""
    return cleared_from(state.cells, cell, state.rules.window == Window.CENTER)


def cleared_from(occupied: int, cell: int, centers: bool) -> int:
    cleared = occupied & OUT_OF_REACH[cell & 63]  # the mask lets the compiler drop its index checks
    return int(occupied & OFF_CENTER[cell & 63] if centers and cleared else cleared)


def cards_in(state: Record, cells: int) -> int:
    return count_bits(cells) + count_bits(cells & state.stacks)


def columns_with(cells: int) -> int:
    """The first-row cell of each column that has any of `cells`."""
    return (cells + _UPPER_ROWS) >> 7 & FIRST_ROW


def open_columns(state: Record, color: int) -> int:
    """The first-row cell of each column that `color` may go in."""
    own, empty = columns_with(state.cells_of[color]), FIRST_ROW & ~columns_with(state.cells)
    return own if own and state.rules.color_columns == ColorColumns.ONE else own | empty


def color_at(state: Record, cell: int) -> int:
    """The color on an occupied cell."""
    color = 0
    for each in range(COLORS):
        color += each * (state.cells_of[each] >> cell & 1)
    return color


def rows_with(cells: int) -> int:
    """A bit for each row that has any of `cells`."""
    cells |= cells >> 32
    cells |= cells >> 16
    return (cells | cells >> 8) & 0x7F
