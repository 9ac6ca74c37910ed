"""Gives each purpose deals of its own, so that a pick is never judged on the deals that made it."""

import hashlib

from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.play.match import Match

STREAM_LENGTH = 2**34  # more than the most games that can be asked for
_LAST_START = 2**56  # a deal's number times its rotations must fit in 64 bits


def stream(*purpose: str | int) -> range:
    """Returns the deals of one purpose, such as `stream("tune", "confirmation")`. Take as many as are needed.

    A deal's cards follow from the seed and its number. `simulate`, `compare` and `sweep` count from 0, and every stream
    starts at a hash of its purpose, far beyond them. Two streams of a million deals overlap with a chance of 3 in 10¹¹.
    """
    start = STREAM_LENGTH + int.from_bytes(hashlib.sha256(repr(purpose).encode()).digest()) % _LAST_START
    return range(start, start + STREAM_LENGTH)


def matchup_deals(match: Match, wanted: int) -> range:
    """Returns the deals on which one strategy's win rate against a table of another is measured.

    Within one command, the first request fixes their number, so that all parts of a report show the same figure.
    """
    key = "matchup", match.players, match.rules.digest, *(player.dependencies.digest for player in match.entrants)
    return remembered(key, lambda: stream("matchup", *(player.label for player in match.entrants))[:wanted])
