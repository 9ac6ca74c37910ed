"""Puts into words how a game ended: who won or tied, and whether the turn cap cut it short."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from boardsim.english import numbered

SeatResult = Literal["won", "tied", "lost", "finished"]
_TO_THE_PLAYER: dict[SeatResult, str] = {
    "won": "You won.",
    "tied": "You tied for the win.",
    "lost": "You lost.",
    "finished": "You finished the game.",
}
_CAPPED = "The turn cap ended the game, and it was scored as it stood."


class Ending(NamedTuple):
    """Describes the end of a game. `winners` are seats, from 1, and `teams` is as the game declares it."""

    winners: Sequence[int]
    players: int
    teams: int | None
    is_capped: bool

    @property
    def is_a_tie(self) -> bool:
        """Says whether rivals share the win. Partners who win together have not tied."""
        teams = self.teams or self.players
        return len({seat % teams for seat in self.winners}) > 1

    @property
    def _is_a_contest(self) -> bool:
        """Says whether anybody could have lost."""
        return self.players > 1 or self.teams == 1

    def result_of(self, seat: int) -> SeatResult:
        if not self._is_a_contest:
            return "finished"
        if seat not in self.winners:
            return "lost"
        return "tied" if self.is_a_tie else "won"

    def told_to(self, seat: int) -> str:
        """Says how the game ended for the person in a seat."""
        result = self.result_of(seat)
        if result == "finished":
            return _CAPPED if self.is_capped else _TO_THE_PLAYER[result]
        return self._with_any_cap(_TO_THE_PLAYER[result])

    def __str__(self) -> str:
        if not self._is_a_contest:
            return _CAPPED if self.is_capped else "The game is over."
        if not self.winners:
            return self._with_any_cap("The game is lost.")
        seats = numbered("seat", self.winners)
        return self._with_any_cap(f"A tie between {seats}." if self.is_a_tie else f"Won by {seats}.")

    def _with_any_cap(self, result: str) -> str:
        return f"{_CAPPED} {result}" if self.is_capped else result
