"""Reads and writes the small files beside the saved games, each with its format's number."""

import os
from pathlib import Path
from typing import TypeVar

import pydantic

from boardsim.errors import BoardsimError
from boardsim.files.forms import read_form
from boardsim.files.json_files import BadJson, read_json_object
from boardsim.files.whole_files import write_file


class Stored(pydantic.BaseModel, extra="allow"):
    """Keys that a person has added are kept, and written back."""

    format: int = 1

    def write(self, path: Path) -> None:
        write_file(path, self.model_dump_json(indent=1) + "\n")


Kind = TypeVar("Kind", bound=Stored)


def read_stored(kind: type[Kind], path: Path) -> Kind:
    """A file that is damaged is refused, and so is never written over."""
    try:
        content = read_json_object(path)
        if content.get("format") != 1:
            raise BadJson("Its format is not 1, which is all that this boardsim reads.")
        return read_form(kind, content)
    except BoardsimError as error:
        raise BoardsimError(f"Cannot use {path}. {error} Mend it, or move it away.") from None


def read_or_begin(kind: type[Kind], path: Path) -> Kind:
    return read_stored(kind, path) if os.path.lexists(path) else kind()
