"""Tries a user's strategy on sample decisions before it plays, for what its code alone does not show."""

import io
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import lru_cache
from itertools import count, islice

import numpy as np

from boardsim.compiler.interrupts import interruptibly
from boardsim.compiler.records import Record, duplicate
from boardsim.engine.model.random_streams import SHUFFLES, branch, deal_stream
from boardsim.engine.play.seated import Seated
from boardsim.engine.play.stepper import Stepper

SAMPLE_GAMES, LONGEST_SAMPLE_GAME = 6, 400  # and decisions in each
MOST_IN_PYTHON, SECONDS_IN_PYTHON = 200, 2.0
TOO_SLOW_FOR_PYTHON = 0.02  # seconds for a compiled decision, which Python would take a minute over
_STRIDE = 37  # so that the first few decisions come from all through a game


class SamplePositions:
    """Decisions from a few games of random play, at the table where the strategy is to sit."""

    def __init__(self, stepper: Stepper, players: int) -> None:
        self._stepper, self._players = stepper, players

    def decisions(self) -> Iterator[tuple[Record, int]]:
        """States in which the mover has a choice, each with a stream for its seat."""
        games = (_sample_game(self._stepper, self._players, deal) for deal in range(SAMPLE_GAMES))
        return zip((state for game in games for state in game), count())

    def in_python(self) -> Iterator[tuple[Record, int]]:
        """Gives as many of the positions as an interpreted strategy has time for."""
        deadline = None
        for decision in islice(self.decisions(), MOST_IN_PYTHON):
            deadline = deadline or time.monotonic() + SECONDS_IN_PYTHON
            if time.monotonic() > deadline:
                return
            yield decision

    def scores(self, seated: Seated, state: Record, random_state: int) -> list[float]:
        with quietly():
            return self._stepper.consult(state, seated, random_state)[1]

    def never_chooses(self, seated: Seated, *, interpreted: bool) -> bool:
        """Says whether a player gives all the moves of each decision the same score."""
        tried = 0
        for state, random_state in self.in_python() if interpreted else self.decisions():
            if len(set(self.scores(seated, state, random_state))) > 1:
                return False
            tried += 1
        return tried > 0

    def agree(self, compiled: Seated, interpreted: Seated, state: Record, random_state: int) -> bool:
        started = time.perf_counter()
        scores = self.scores(compiled, state, random_state)
        if time.perf_counter() - started > TOO_SLOW_FOR_PYTHON:
            return True
        return np.allclose(scores, self.scores(interpreted, state, random_state), rtol=1e-5, atol=1e-6)


@contextmanager
def quietly() -> Iterator[None]:
    """Hides what a strategy prints, since it is about no game that was asked for."""
    with redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


@lru_cache(maxsize=4 * SAMPLE_GAMES)
def _sample_game(stepper: Stepper, players: int, deal: int) -> list[Record]:
    states: list[Record] = []

    def play() -> None:
        with suppress(Exception):  # a fault in the rules is for the real games to report
            state = stepper.start(players, deal_stream(0, deal, SHUFFLES))
            for decision in range(LONGEST_SAMPLE_GAME):
                menu = stepper.menu(state)
                if state.over:
                    return
                if menu.count > 1:
                    states.append(duplicate(state))
                stepper.advance(state, menu.moves[branch(deal, decision) % menu.count])

    interruptibly(play)
    return [state for first in range(_STRIDE) for state in states[first::_STRIDE]]
