"""A player as the driver calls it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from boardsim.compiler.primitives import address_of
from boardsim.compiler.records import Record, new
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.note_buffer import NoteBuffer


@dataclass
class Seated:
    """Holds a player that is ready to play.

    It owns the memory that `record` points to, so each thread needs its own.
    """

    label: str
    address: int
    parameters: Record
    cause: Callable[[Record, Exception], BaseException]
    """`cause(slot, error)` is why scoring the moves in `slot` failed, as Python would have raised it."""
    abandon: Callable[[], None] = lambda: None
    keeps_state: bool = False
    """It remembers things between decisions, so its games must be played one after another."""
    is_interpreted: bool = False
    """It is a strategy that could not be compiled, and runs in Python while the rest does not."""
    calls_rules: bool = True
    """It may look ahead."""
    note_buffer: NoteBuffer | None = None
    record: Record = field(init=False)

    def __post_init__(self) -> None:
        self.record = new(PLAYER)
        self.record.score_moves, self.record.parameters = self.address, address_of(self.parameters)


Seater = Callable[[], Seated]
