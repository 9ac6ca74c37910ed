"""Turns what a seat knows into a flat vector of float32 numbers."""

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, Number, numbers_in

_LEFT_OUT = ("halted", "blind", "random_state", "gifts", "rules")  # the same in every view


class Observations:
    """Reads a record with a concealed state in `seen`, and the `menu` of that seat.

    A 64-bit field, which float32 cannot hold, becomes its 64 bits. Where an action is a place in the menu, the menu's
    moves are read too, since nothing else says what an action does.
    """

    def __init__(self, game: Game, record: np.dtype) -> None:
        assert record.fields is not None and game.layout.state.fields is not None
        start, numbers = record.fields["seen"][1], list[Number]()
        for name, (member, offset, *_) in game.layout.state.fields.items():
            numbers += numbers_in(member, name, start + offset) if name not in _LEFT_OUT else ()
        if not game.actions:
            numbers += numbers_in(game.layout.menu, "menu", record.fields["menu"][1])
        kinds = sorted({kind for _, kind, _ in numbers}, key=str)
        self._places = {
            kind: np.array([offset // kind.itemsize for _, each, offset in numbers if each == kind]) for kind in kinds
        }
        self.names: list[str] = []
        limits: list[tuple[float, float]] = []
        for name, kind, _ in sorted(numbers, key=lambda each: str(each[1])):
            self.names += [f"{name}_bit_{bit}" for bit in range(64)] if kind == WORD else [name]
            limits += [(0, 1)] * 64 if kind == WORD else [_limits(kind)]
        self.low, self.high = np.array(limits, np.float32).T

    def read(self, memory: np.ndarray) -> np.ndarray:
        """`memory` has the record's bytes."""
        parts = []
        for kind, places in self._places.items():
            values = memory.view(kind).take(places)
            parts.append(np.unpackbits(values.view(np.uint8), bitorder="little") if kind == WORD else values)
        return np.concatenate(parts, dtype=np.float32)


def _limits(kind: np.dtype) -> tuple[float, float]:
    if kind.kind == "b":
        return 0, 1
    info = np.finfo(np.float32) if kind.kind == "f" else np.iinfo(kind)
    return float(info.min), float(info.max)
