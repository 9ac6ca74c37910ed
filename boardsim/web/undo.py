"""Says how far a person may take moves back."""

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.web.baskets import is_open_after


def undone_to(played: PlayedGame) -> int | None:
    """Returns how many moves are left if the person's last choice is taken back, or None if it cannot be.

    That never goes past the start of their turn, or past a move that turned something up. A basket goes as a whole.
    """
    record, positions = played.record, played.positions
    if played.is_over or record.own_until is not None or not played.moves:
        return None
    turn, earliest = positions[-2].turn, None
    for number in reversed(range(record.own_from or 0, len(played.moves))):
        here = positions[number]
        if here.to_move != record.seat or here.turn != turn or _reveals(played, number):
            break
        if len(here.moves()) > 1:
            earliest = number
            if not (number and is_open_after(positions[number - 1], played.moves[number - 1], here)):
                break
    return earliest


def _reveals(played: PlayedGame, number: int) -> bool:
    """Says whether a move drew on chance or on a secret. A look-ahead halts at just those."""
    before, after = played.positions[number : number + 2]
    ahead = before.stepper.conceal(before.state)
    before.stepper.advance(ahead, played.moves[number].as_record)
    return bool(ahead.halted) or before.state.random_state != after.state.random_state
