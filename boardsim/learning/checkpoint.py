"""Keeps the state of training in a file, so that it can go on after Ctrl-C or a kill."""

import time
from pathlib import Path

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.errors import BoardsimError
from boardsim.files.archives import damaged, read_archive, write_archive
from boardsim.files.whole_files import writing
from boardsim.learning.optimizer import aligned
from boardsim.learning.training_run import TrainingRun, TrainingState

SECONDS_APART = 5.0
_WHAT = "a checkpoint"


class Checkpoint:
    def __init__(self, path: Path, training: TrainingRun) -> None:
        self.path, self._training = path, training
        matches = [(match.identity, match.order, match.aim) for match in training.matches]
        shares = [table.share for table in training.tables]
        self._digest = Dependencies(matches, shares, training.games, training.rounds).digest
        self._written = time.monotonic()
        self._unwritten: tuple[dict[str, object], dict[str, np.ndarray]] | None = None

    def read(self) -> TrainingState:
        state = self._training.begin()
        if not self.path.exists():
            return state
        about, arrays = read_archive(self.path, _WHAT)
        if about.get("course") != self._digest:
            raise BoardsimError(
                f"{self.path} is the checkpoint of a `learn` with other settings or other code. "
                "Run that one again to finish it, or delete the file to start afresh."
            )
        try:
            state.rounds, state.optimizer.updates = arrays["counts"].tolist()
            state.curve = arrays["curve"].tolist()
            state.played_with = [aligned(weights) for weights in arrays["played_with"]]
            for name, array in state.optimizer.arrays.items():
                array[:] = arrays[name]
        except (KeyError, ValueError):
            raise damaged(self.path, _WHAT) from None
        return state

    def note(self, state: TrainingState) -> None:
        """Keeps a copy of the state between rounds, since Ctrl-C may leave the next round half fitted."""
        arrays = {name: array.copy() for name, array in state.optimizer.arrays.items()}
        arrays["curve"] = np.array(state.curve)
        arrays["played_with"] = np.array(state.played_with)
        arrays["counts"] = np.array([state.rounds, state.optimizer.updates])
        self._unwritten = {"course": self._digest}, arrays
        if time.monotonic() > self._written + SECONDS_APART:
            self.write()

    def write(self) -> None:
        if self._unwritten:
            with writing(self.path) as file:
                write_archive(file, *self._unwritten)
            self._unwritten = None
            self._written = time.monotonic()
