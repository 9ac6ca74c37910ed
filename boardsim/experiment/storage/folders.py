"""Lets one process at a time save into a folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boardsim.errors import BoardsimError
from boardsim.files.whole_files import clear_drafts

FORMAT = 1
# Parquet readers pass over names that begin with an underscore or a dot.
MANIFEST = "_manifest.json"
LOCK = "_lock"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Locks a folder for saving. The lock is the operating system's, so it goes with a process that is killed."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(path.name[0] not in "._" for path in folder.iterdir()):
            raise BoardsimError(f"{folder} holds other files, and no {MANIFEST}. Save to a new or empty folder.")
        lock = FileLock(folder / LOCK)
        lock.acquire(timeout=0)
    except Timeout:
        raise BoardsimError(f"Another run is saving to {folder}. Wait for it, or choose another folder.") from None
    except OSError as error:
        raise BoardsimError(f"Cannot save to {folder}: {error.strerror or error}.") from None
    try:
        clear_drafts(folder)
        yield
    finally:
        lock.release()


def read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        version = int(manifest["format"])
        found = manifest["kind"]
    except OSError as error:
        raise BoardsimError(f"{folder} is not a saved {kind}: cannot read {MANIFEST} ({error.strerror}).") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BoardsimError(f"{path} is damaged. pandas.read_parquet can still read the folder's games.") from None
    if version > FORMAT:
        raise BoardsimError(f"{folder} has format {version}, from a newer boardsim. This one reads up to {FORMAT}.")
    if found != kind:
        raise BoardsimError(f"{folder} holds a saved {found}, not a saved {kind}.")
    return manifest
