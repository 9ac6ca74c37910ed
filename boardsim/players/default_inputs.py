"""The inputs of a game that gives no `Learning`: its terms, the move, and all that the mover knows after it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardsim.compiler.primitives import address_of, compiled_apart, fail_with_line, local_record
from boardsim.compiler.records import Record, Records
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import numbers_in
from boardsim.engine.model.learning_spec import Encode, Learning, Plan
from boardsim.engine.model.term_values import ReadTerms, reader_of
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.habits.interpreter import code_for, field_at
from boardsim.players import network
from boardsim.players.shortlist import RulesOut

MOST_READINGS = network.MOST_ACTIVE
MOST_USED = network.MOST_ACTIVE // 3  # a reading turns on up to three inputs: its amount, and the knots on either side
MOST_KNOTS = 16  # evenly spaced points in a reading's range, each with an input of its own
GONE = -1  # the place of a reading that a weight file uses, and that the game no longer has
_UNKNOWABLE = ("random_state", "blind", "gifts", "mover", "rules")
_READINGS = np.dtype([("values", float, MOST_READINGS)])


class Reading(NamedTuple):
    """Says where one number of a state or a move lies.

    With a `stride`, it is in an array by seat, and belongs to the player who is `rival` seats after the viewer.
    """

    name: str
    code: int
    offset: int
    stride: int = 0
    rival: int = 0


def _skips_none(view: Record, moves: Records, index: int) -> bool:
    return False


def plan_of(learning: Learning, may_skip: RulesOut = _skips_none) -> Plan:
    """Returns the plan of a `Learning`, or if it has none, a plan that judges each move by where it leads.

    That plan gives the lowest score to a move that it `may_skip`, which is a function from `shortlist`.
    """
    encode, points, lead = learning.encode, learning.points, learning.lead

    @compiled_apart
    def one_move_ahead(view: Record, moves: Records, scores: np.ndarray, weights: np.ndarray) -> None:
        judgment = local_record(network.JUDGMENT)
        for index in range(len(moves)):
            if may_skip(view, moves, index):
                scores[index] = -np.inf
                continue
            sums = local_record(network.SUMS)
            floats = network.begin(sums, weights)
            ending = encode(view, moves[index], sums)
            if not 0 <= ending < network.ENDINGS:
                raise ValueError("without a plan, encode must return 0 to 2 for every move")
            network.judge(sums, floats, judgment)
            scores[index] = network.worth(judgment, ending, points, lead)

    return learning.plan or one_move_ahead


class Readings:
    """Lists the readings of a game, which are the numbers that a network could take as inputs, and makes encoders."""

    def __init__(self, game: Game) -> None:
        layout = self._layout = game.layout
        self._terms = [quantity for quantity in game.quantities.values() if quantity.column is None]
        self._of_move = list(_numbers(layout.move, "move", 0))
        self._of_state: list[Reading] = []
        for name, (member, offset, *_) in (layout.state.fields or {}).items():
            if name not in _UNKNOWABLE:
                if name not in layout.view_fields and member.shape[:1] == (layout.max_players,):
                    self._of_state += _by_rival(member, name, offset)
                self._of_state += _numbers(member, name, offset)
        first = ["my turn", *(term.name for term in self._terms), *(reading.name for reading in self._of_move)]
        del self._of_state[MOST_READINGS - len(first) :]
        self.names = [*first, *(reading.name for reading in self._of_state)]

    def raw(self) -> Encode:
        """Returns an encoder that gives each reading as it is, for `scales_for`."""
        read = self._reader()
        count = len(self.names)
        refusals = self._refusals()

        def encode(view: Record, move: Record, inputs: Record) -> int:
            values = local_record(_READINGS).values
            read(view, move, values)
            for index in range(count):
                if not abs(values[index]) < np.inf:
                    fail_with_line(refusals, index)
                network.amount(inputs, values[index])
            return 0

        return encode

    def scaled(self, scales: np.ndarray) -> Encode:
        """Returns an encoder that gives each reading as an amount and a blend of two knots.

        `scales` is from `scales_for`. A reading with few whole values has a knot for each. One whose place is `GONE` is
        taken to be in the middle of its range.
        """
        read = self._reader()
        refusals = self._refusals()
        used = scales[:, 0].astype(np.int64)
        lows = scales[:, 1].copy()
        spans = scales[:, 2] - scales[:, 1]
        knots = scales[:, 3].astype(np.int64)
        room = np.dtype([("values", float, len(self.names))])

        def encode(view: Record, move: Record, inputs: Record) -> int:
            values = local_record(room).values
            read(view, move, values)
            for index in range(len(used)):
                share = 0.5 if used[index] == GONE else (values[used[index]] - lows[index]) / spans[index]
                if share != share:  # NaN
                    fail_with_line(refusals, used[index])
                _blend(inputs, share, knots[index])
            return 0

        return encode

    def _refusals(self) -> str:
        """Returns an error message for each reading, one to a line."""
        advice = "and a network can only read numbers. Give it an ordinary value there."
        return "\n".join(f"the game's {name} is NaN or infinite, {advice}" for name in self.names)

    def _reader(self) -> ReadTerms:
        tools = strategy_tools(self._layout)
        after, state_of = tools.after, tools.state_of
        read_terms = reader_of(self._terms, 1)
        first = 1 + len(self._terms)
        of_move = len(self._of_move)
        readings = [*self._of_move, *self._of_state]
        table = np.array([(one.code, one.offset, one.stride, one.rival) for one in readings], np.int64)

        def read(view: Record, move: Record, values: np.ndarray) -> None:
            read_terms(view, move, values)
            state = state_of(after(view, move))
            values[0] = state.mover == state.seat - 1
            for row in range(len(table)):
                start = address_of(move) if row < of_move else address_of(state)
                code, offset, stride, rival = table[row, 0], table[row, 1], table[row, 2], table[row, 3]
                seat = (state.seat - 1 + rival) % state.players if stride else 0
                values[first + row] = field_at(code, start + offset + seat * stride)

        return read


def scales_for(samples: np.ndarray) -> np.ndarray:
    """Returns a row for each reading that varies: its place, its lowest and highest value, and its knots."""
    low, high = samples.min(axis=0).astype(float), samples.max(axis=0).astype(float)
    is_whole = (samples == samples.round()).all(axis=0)
    knots = np.where(is_whole, np.minimum(high - low + 1, MOST_KNOTS), MOST_KNOTS)
    rows = np.column_stack([np.arange(len(low)), low, high, knots])
    return rows[np.isfinite(high - low) & (high > low)][:MOST_USED]


def inputs_for(scales: np.ndarray) -> int:
    """Returns how many inputs `Readings.scaled` gives."""
    knots = scales[:, 3]
    amounts = np.count_nonzero(knots > 2)
    return int(knots.sum() + amounts)


def _blend(inputs: Record, share: float, knots: int) -> None:
    """Adds the inputs of a reading that is a `share` of the way through its range."""
    if knots > 2:
        network.amount(inputs, min(max(2 * share - 1, -3.0), 3.0))
    place = min(max(share, 0.0), 1.0) * (knots - 1)
    knot = int(place + 1e-6)
    network.put(inputs, knot, 1 - (place - knot))
    if place - knot > 1e-6:
        network.put(inputs, knot + 1, place - knot)
    network.skip(inputs, knots)


def _numbers(dtype: np.dtype, name: str, offset: int) -> Iterator[Reading]:
    return (Reading(full_name, code_for(kind), start) for full_name, kind, start in numbers_in(dtype, name, offset))


def _by_rival(dtype: np.dtype, name: str, offset: int) -> Iterator[Reading]:
    """Gives the readings of an array that may be by seat, in turn order from the mover."""
    one = np.dtype((dtype.base, dtype.shape[1:]))
    for rival in range(dtype.shape[0]):
        for reading in _numbers(one, f"{name}_of_rival_{rival}", offset):
            yield reading._replace(stride=one.itemsize, rival=rival)
