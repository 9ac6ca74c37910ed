"""Reads and writes NumPy archives that hold only numbers and JSON, and so nothing that could run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from boardsim.errors import BoardsimError

FORMAT = 1
MOST_BYTES = 1 << 29


def write_archive(file: BinaryIO, about: Mapping[str, object], arrays: Mapping[str, np.ndarray]) -> None:
    """Writes arrays as an .npz file, with `about` as the bytes of its JSON."""
    text = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(file, format=np.array(FORMAT), about=text, **arrays)  # type: ignore[arg-type]


def read_archive(path: Path, what: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Returns the `about` and the arrays that `write_archive` wrote. `what` names the kind of file in an error."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            assert archive.zip is not None
            if sum(member.file_size for member in archive.zip.infolist()) > MOST_BYTES:
                raise ValueError
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
        version = int(arrays.pop("format"))
        if version != FORMAT:
            raise BoardsimError(f"{path} has format {version}, and this boardsim reads format {FORMAT}. Upgrade it.")
        return dict(json.loads(arrays.pop("about").tobytes())), arrays
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BoardsimError(f"Cannot read {path}: {error.strerror}.") from None
    except BoardsimError:
        raise
    except Exception:  # NumPy and zipfile meet damage with errors of many types
        raise damaged(path, what) from None


def damaged(path: Path, what: str) -> BoardsimError:
    return BoardsimError(f"{path} is damaged, or is not {what} that `boardsim learn` wrote.")
