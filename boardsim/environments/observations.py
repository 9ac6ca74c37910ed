"""Turns what a seat knows into a flat vector of float32 numbers."""

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, Number, numbers_in

Bounds = tuple[float, float]
BITS_IN_A_WORD = 64
_LEFT_OUT = ("halted", "blind", "random_state", "gifts", "rules")  # the same in every view


class Observations:
    """Reads a record with a concealed state in `seen`, and the `menu` of that seat.

    A 64-bit field, which float32 cannot hold, becomes its 64 bits. Where an action is a place in the menu, the menu's
    moves are read too, since nothing else says what an action does.
    """

    def __init__(self, game: Game, record: np.dtype) -> None:
        numbers = sorted(_numbers_of(game, record), key=lambda number: str(number[1]))
        places: dict[np.dtype, list[int]] = {}
        self.names: list[str] = []
        bounds: list[Bounds] = []
        for name, kind, offset in numbers:
            places.setdefault(kind, []).append(offset // kind.itemsize)
            if kind == WORD:
                self.names += [f"{name}_bit_{bit}" for bit in range(BITS_IN_A_WORD)]
                bounds += [(0, 1)] * BITS_IN_A_WORD
            else:
                self.names.append(name)
                bounds.append(_bounds_of(game, name, kind))
        self._places = {kind: np.array(of_kind) for kind, of_kind in places.items()}
        self.low, self.high = np.array(bounds, np.float32).T

    def read(self, memory: np.ndarray) -> np.ndarray:
        """Returns the observation in a record's bytes."""
        parts = []
        for kind, places in self._places.items():
            values = memory.view(kind).take(places)
            parts.append(np.unpackbits(values.view(np.uint8), bitorder="little") if kind == WORD else values)
        return np.concatenate(parts, dtype=np.float32)


def _numbers_of(game: Game, record: np.dtype) -> list[Number]:
    assert record.fields is not None and game.layout.state.fields is not None
    start = record.fields["seen"][1]
    numbers: list[Number] = []
    for name, (member, offset, *_) in game.layout.state.fields.items():
        if name not in _LEFT_OUT:
            numbers += numbers_in(member, name, start + offset)
    if not game.actions:
        numbers += numbers_in(game.layout.menu, "menu", record.fields["menu"][1])
    return numbers


def _bounds_of(game: Game, name: str, kind: np.dtype) -> Bounds:
    """Returns a number's bounds where they are known, and else infinite ones.

    The limits of a wide type would be true too. But a wrapper that rescales by them rounds all real values together.
    """
    most = max(game.layout.max_players, 2)  # equal bounds would have such a wrapper divide by 0
    of_every_game = {"seat": (1, most), "players": (1, most), "mover": (0, most - 1), "turns": (0, np.inf)}
    if name in of_every_game:
        return of_every_game[name]
    if kind.kind == "b":
        return 0, 1
    if kind.kind in "iu" and kind.itemsize == 1:
        return np.iinfo(kind).min, np.iinfo(kind).max
    return (0, np.inf) if kind.kind == "u" else (-np.inf, np.inf)
