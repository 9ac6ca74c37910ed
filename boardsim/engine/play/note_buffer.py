"""Notes that a compiled player takes as it plays: rows of numbers, which begin with the game and the seat."""

import numpy as np

from boardsim.compiler.primitives import recast
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD, struct

GAME, SEAT = 0, 1
NOTE_BUFFER = struct(address=WORD, room=WORD, written=WORD)
_NUMBER = np.dtype([("value", np.float32)])
_FIRST_ROOM = 1 << 16


def write(buffer: Record, value: float) -> None:
    """Appends a number to the note. A full buffer only counts, so that its owner knows how much room to make."""
    overwrite(buffer, buffer.written, value)
    buffer.written += 1


def overwrite(buffer: Record, place: int, value: float) -> None:
    if place < buffer.room:
        recast(buffer.address + 4 * place, _NUMBER).value = value


def begin_note(buffer: Record, slot: Record) -> None:
    write(buffer, slot.game)
    write(buffer, slot.state.seat - 1)


class NoteBuffer:
    """Owns the memory that a `NOTE_BUFFER` record points to. Numbers are float32, exact for whole ones up to 2²⁴."""

    def __init__(self, record: Record, width: int) -> None:
        self._record, self._width = record, width
        self._make_room(_FIRST_ROOM)

    def _make_room(self, room: int) -> None:
        self._numbers = np.empty(room, np.float32)
        self._record.address, self._record.room = self._numbers.ctypes.data, room

    def take(self) -> np.ndarray | None:
        """Returns the notes since the last time. None if they did not fit: they will, if the games are played again."""
        written, self._record.written = self._record.written, 0
        if written > len(self._numbers):
            self._make_room(2 * written)
            return None
        return self._numbers[:written].reshape(-1, self._width).copy()
