"""Where a course stands, kept in a file so that it can go on after Ctrl-C or a kill."""

import time
from pathlib import Path

import numpy as np

from boardsim.compiler.dependencies import Reach
from boardsim.errors import BoardsimError
from boardsim.learning.fitting import aligned
from boardsim.learning.training_run import Course, Standing
from boardsim.players.weight_files import damaged, read_archive, write_archive

SECONDS_APART = 5.0
_WHAT = "a checkpoint"


class Checkpoint:
    def __init__(self, path: Path, course: Course) -> None:
        self.path, self._course = path, course
        matches = [(match.identity, match.order) for lesson in course.lessons for match in lesson.matches]
        self._digest = Reach(matches, [each.share for each in course.tables], course.games, course.rounds).digest
        self._written = time.monotonic()
        self._unwritten: tuple[dict[str, object], dict[str, np.ndarray]] | None = None

    def read(self) -> Standing:
        standing = self._course.begin()
        if not self.path.exists():
            return standing
        about, arrays = read_archive(self.path, _WHAT)
        if about.get("course") != self._digest:
            raise BoardsimError(
                f"{self.path} is the checkpoint of a `learn` with other settings or other code. "
                "Run that one again to finish it, or delete the file to start afresh."
            )
        try:
            standing.rounds, standing.student.updates = arrays["counts"].tolist()
            standing.curve, standing.played_with = arrays["curve"].tolist(), list(map(aligned, arrays["played_with"]))
            for name, array in standing.student.arrays.items():
                array[:] = arrays[name]
        except (KeyError, ValueError):
            raise damaged(self.path, _WHAT) from None
        return standing

    def note(self, standing: Standing) -> None:
        """Call it between rounds. It keeps a copy, since Ctrl-C may leave the next round half fitted."""
        arrays = {name: array.copy() for name, array in standing.student.arrays.items()}
        arrays |= {"curve": np.array(standing.curve), "played_with": np.array(standing.played_with)}
        self._unwritten = (
            {"course": self._digest},
            arrays | {"counts": np.array([standing.rounds, standing.student.updates])},
        )
        if time.monotonic() > self._written + SECONDS_APART:
            self.write()

    def write(self) -> None:
        if self._unwritten:
            write_archive(self.path, *self._unwritten, keep_old=False)
            self._unwritten, self._written = None, time.monotonic()
