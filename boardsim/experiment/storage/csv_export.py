"""Writes rows to a CSV file as they are played."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from boardsim.experiment.frames import Columns, RunInfo, Sink, frame_of
from boardsim.files.outputs import writing_output
from boardsim.files.whole_files import WriteError

_FORMULA = ("=", "+", "-", "@", "\t", "\r")
Outcome = TypeVar("Outcome")


def write_csv(file: BinaryIO, info: RunInfo, columns: Columns) -> None:
    """Appends rows to a file. An apostrophe goes before a name that a spreadsheet would run as a formula."""
    labels = [f"'{label}" if label.startswith(_FORMULA) else label for label in info.labels]
    frame = frame_of(labels, columns)
    file.write(frame.to_csv(index=False, header=file.tell() == 0, lineterminator="\n").encode())


def with_csv(path: Path, info: RunInfo, play: Callable[[Sink], Outcome]) -> Outcome:
    """Writes the rows that `play` hands over. If the file fails, play goes on, and the error carries its result."""
    failures: list[OSError] = []
    result = None

    def add(columns: Columns) -> None:
        if not failures:
            try:
                write_csv(file, info, columns)
            except OSError as error:
                failures.append(error)

    try:
        with writing_output(path, "csv") as file:
            result = play(add)
            if failures:
                raise failures[0]
            return result
    except WriteError as error:
        error.result = result
        raise
