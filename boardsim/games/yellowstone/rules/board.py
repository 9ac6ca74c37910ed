"""The board's geometry.

A set of cells is a bit mask with a byte for each column, and a bit in it for each row. `state.colors` has the same
bytes, with a bit for each color.
"""

import numpy as np

from boardsim.games.yellowstone.cards import COLORS, NUMBERS, SECOND, joined
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.state import COLUMNS, ColorColumns, Window
from boardsim.kit import count_bits, lowest_bit

SPAN = 3  # the most rows, columns and colors that the board has
FIRST_ROW = 0x01010101010101
_EVERY_CELL = 0x7F * FIRST_ROW
EVERY_COLOR = (1 << COLORS) - 1


def cell_of(row: int, column: int) -> int:
    return 8 * (column - 1) + row - 1


def row_of(cell: int) -> int:
    return (cell & 7) + 1


def column_of(cell: int) -> int:
    return (cell >> 3) + 1


def _beyond(reach: int, margin: int) -> np.ndarray:
    """Returns a table that gives, for each cell, the cells more than `reach` rows or columns away.

    A cell within `margin` of the board's edge is first moved that far in.
    """
    table = np.zeros(64, np.int64)
    cells = [(row, column) for row in range(1, NUMBERS + 1) for column in range(1, COLUMNS + 1)]
    for cell in cells:
        row, column = (min(max(line, 1 + margin), NUMBERS - margin) for line in cell)
        table[cell_of(*cell)] = sum(1 << cell_of(r, c) for r, c in cells if max(abs(r - row), abs(c - column)) > reach)
    return table


OUT_OF_REACH = _beyond(reach=2, margin=0)
OFF_CENTER = _beyond(reach=1, margin=1)


def cleared_by(state: State, cell: int) -> int:
    """Returns the cells whose cards the mover takes for placing on `cell`."""
    return cleared_from(state.cells, cell, centers=state.rules.window == Window.CENTER)


def cleared_from(occupied: int, cell: int, *, centers: bool) -> int:
    """Returns the `occupied` cells that a card on `cell` clears. With `centers`, a window that moves centers on it."""
    cleared = occupied & OUT_OF_REACH[cell & 63]  # the mask lets the compiler drop its index checks
    if centers and cleared:
        cleared = occupied & OFF_CENTER[cell & 63]
    return int(cleared)


def cards_in(state: State, cells: int) -> int:
    """Counts the cards on some occupied cells."""
    return count_bits(cells) + count_bits(cells & state.stacks)


def bunch_on(state: State, cells: int) -> int:
    """Returns the cards on some occupied cells."""
    bunch = 0
    leftmost = lowest_bit(cells) & ~7
    for step in range(SPAN):
        column = leftmost + 8 * step & 63  # past the board's edge, it finds no cell
        rows = cells >> column & 0x7F
        cells ^= rows << column
        twins = rows & state.stacks >> column
        bunch = joined(bunch, (rows | twins << SECOND) << 8 * (color_at(state, column) % COLORS))
    return bunch


def columns_with(cells: int) -> int:
    """Returns the first-row cell of each column that has any of `cells`."""
    return (cells + _EVERY_CELL) >> 7 & FIRST_ROW  # the sum carries into the top bit of each byte that is not 0


def columns_for(colors: int, color: int) -> int:
    """Returns the first-row cell of each column that has `color` in `colors`."""
    return colors >> color & FIRST_ROW


def colors_in_play(state: State) -> int:
    """Returns a bit for each color on the board."""
    return rows_with(state.colors)


def allowed_colors(state: State) -> int:
    """Returns the colors that may go in each column."""
    return allowed_on(state.cells, state.colors, state.rules.color_columns)


def allowed_on(cells: int, colors: int, color_columns: int) -> int:
    """Returns the colors that may go in each column of any board, under that option's value."""
    taken = rows_with(colors) if color_columns == ColorColumns.ONE else 0
    return colors | (FIRST_ROW ^ columns_with(cells)) * (EVERY_COLOR ^ taken)


def color_at(state: State, cell: int) -> int:
    """Returns the color on an occupied cell."""
    return lowest_bit(state.colors >> (cell & ~7))


def rows_with(cells: int) -> int:
    """Returns a bit for each row that has any of `cells`."""
    cells |= cells >> 32
    cells |= cells >> 16
    return (cells | cells >> 8) & 0x7F
