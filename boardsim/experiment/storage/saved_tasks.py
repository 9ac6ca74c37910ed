"""The totals of an experiment's finished pieces, on disk, so that it can resume.

Each is filed under a hash of its game, rules, strategies, seed and deals. A changed experiment therefore reuses what
still applies, and nothing else.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.experiment.frames import RunInfo
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.storage.folders import FORMAT, MANIFEST, claimed, read_manifest
from boardsim.experiment.totals import Totals
from boardsim.files.outputs import write_file


class SavedTasks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def folder_for(self, digest: str, labels: Sequence[str]) -> Path:
        """Where a piece whose rows are needed is kept, as a saved run."""
        return self._folder / f"run-{Dependencies(digest, tuple(labels)).digest}"

    def recall(self, digest: str, infos: Sequence[RunInfo]) -> Totals | None:
        try:
            saved = json.loads((self._folder / f"{digest}.json").read_bytes())
            moments = Moments(saved["deals"], np.array(saved["sums"]), np.array(saved["products"]))
            return Totals(tuple(infos), tuple(map(tuple, saved["keys"])), moments)
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def note(self, digest: str, totals: Totals) -> None:
        moments = totals.moments
        saved = {
            "deals": moments.deals,
            "keys": totals.keys,
            "sums": moments.sums.tolist(),
            "products": moments.products.tolist(),
        }
        write_file(self._folder / f"{digest}.json", json.dumps(saved))


_current: ContextVar[SavedTasks | None] = ContextVar("ledger", default=None)
current = _current.get


@contextmanager
def kept_in(save: str | os.PathLike[str] | None) -> Iterator[None]:
    if save is None:
        yield
        return
    folder = Path(save)
    with claimed(folder):
        if not (folder / MANIFEST).exists():
            write_file(folder / MANIFEST, json.dumps({"format": FORMAT, "kind": "experiment"}))
        read_manifest(folder, "experiment")
        token = _current.set(SavedTasks(folder))
        try:
            yield
        finally:
            _current.reset(token)
