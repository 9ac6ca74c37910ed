"""Defines `Move`, the form in which a position lists its legal moves."""

from typing import Any

from boardsim.compiler.records import Record


class Move:
    """Holds a legal move, with the fields that a strategy sees. Its `str()` is its notation."""

    def __init__(self, record: Record, notation: str) -> None:
        self.as_record = record
        self._notation = notation

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.as_record, name)

    def __dir__(self) -> list[str]:
        return dir(self.as_record)

    def __repr__(self) -> str:
        return self._notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move | str) and str(other) == self._notation

    def __hash__(self) -> int:
        return hash(self._notation)
