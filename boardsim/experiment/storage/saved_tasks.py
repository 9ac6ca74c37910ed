"""Keeps the results of a report's finished tasks on disk, so that it can resume.

Each is filed under a hash of all that decides it, so a changed experiment reuses what still applies and nothing else.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from boardsim.errors import BoardsimError
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.storage.folders import FORMAT, MANIFEST, claimed, read_manifest
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.files.archives import read_archive, write_archive
from boardsim.files.whole_files import write_file, writing

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def kept_in(save: str | os.PathLike[str] | None) -> Iterator[None]:
    """Has the tasks that finish inside the block saved in the folder `save`, if one is given."""
    if save is None:
        yield
        return
    folder = Path(save)
    with claimed(folder):
        if not (folder / MANIFEST).exists():
            write_file(folder / MANIFEST, json.dumps({"format": FORMAT, "kind": "experiment"}))
        read_manifest(folder, "experiment")
        token = _folder.set(folder)
        try:
            yield
        finally:
            _folder.reset(token)


def keep(task: Task, totals: Totals) -> None:
    """Saves the totals of a finished task. Outside `kept_in`, it does nothing."""
    if folder := _folder.get():
        about = {"deals": totals.deals, "keys": totals.keys, "parts": [list(part) for part in totals.rows]}
        arrays = {f"{number} {name}": part[name] for number, part in enumerate(totals.rows) for name in part}
        arrays |= {"sums": totals.moments.sums, "products": totals.moments.products}
        with writing(folder / f"{task.digest}.npz") as file:
            write_archive(file, about, arrays)


def recall(task: Task) -> Totals | None:
    """Returns the totals that `keep` saved for a task, or None if they are missing or damaged."""
    folder = _folder.get()
    if folder is None:
        return None
    try:
        about, arrays = read_archive(folder / f"{task.digest}.npz", "a saved task")
        rows = ({name: arrays[f"{number} {name}"] for name in part} for number, part in enumerate(about["parts"]))
        moments = Moments(about["deals"], arrays["sums"], arrays["products"])
        keys = tuple(tuple(key) for key in about["keys"])
        return Totals(tuple(task.infos), keys, moments, tuple(rows))
    except (BoardsimError, KeyError, TypeError):
        return None
