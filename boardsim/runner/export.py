"""Rows as CSV, written as they come."""

from typing import BinaryIO

from boardsim.runner.frames import Columns, Design, frame_of

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def write_csv(file: BinaryIO, design: Design, columns: Columns) -> None:
    """An apostrophe goes before a name that a spreadsheet would run as a formula."""
    labels = ["'" * label.startswith(_FORMULA) + label for label in design.labels]
    frame = frame_of(labels, columns)
    file.write(frame.to_csv(index=False, header=file.tell() == 0, lineterminator="\n").encode())
