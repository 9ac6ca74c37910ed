"""Says what the judge needs of a position. `Position` itself asks the judge, so the judge cannot import it."""

from typing import Protocol

from boardsim.analysis.positions.move import Move
from boardsim.compiler.records import Record
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.stepper import Stepper


class PositionLike(Protocol):
    stepper: Stepper
    state: Record

    def moves(self) -> list[Move]: ...

    def memory_of(self, player: Player) -> Record: ...
