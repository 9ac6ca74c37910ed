"""Reads and writes saved runs: a manifest, and a Parquet part for each range of deals. See docs/long-runs.md."""

import dataclasses
import json
import re
import time
import warnings
import zlib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pydantic

from boardsim.engine.model.layout import COLUMNS
from boardsim.engine.model.rule_options import find_rules, spell_option
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.frames import Columns, RunInfo, joined
from boardsim.experiment.storage.folders import FORMAT, MANIFEST, read_manifest
from boardsim.files.whole_files import write_file, writing

# A part is written once it has this many rows, or after this many seconds.
PART_ROWS = 100_000
PART_SECONDS = 5.0
CHECKSUM = b"boardsim_crc32"


def read_info(folder: Path) -> tuple[RunInfo, int]:
    """Returns what the rows mean, and how many deals were asked for."""
    manifest = read_manifest(folder, "run")
    try:
        info, deals = pydantic.TypeAdapter(tuple[RunInfo, int]).validate_python((manifest, manifest.get("deals")))
    except pydantic.ValidationError as error:
        key = (*error.errors()[0]["loc"], "deals")[1]
        raise BoardsimError(f"{folder / MANIFEST} is damaged: {key} is missing or wrong.") from None
    seats_agree = len(info.order) == info.players and set(info.order) == set(range(len(info.labels)))
    if not (seats_agree and 1 <= info.rotations <= info.players and 1 <= info.sides <= info.players):
        raise BoardsimError(f"{folder / MANIFEST} is damaged: its line-up does not fit its table.")
    return info, deals


def begin(folder: Path, match: Match, deals: int) -> None:
    """Writes the manifest of a new or longer run. It refuses a folder that holds a run with other settings."""
    manifest = {"format": FORMAT, "kind": "run", "boardsim": version("boardsim"), "deals": deals}
    manifest |= dataclasses.asdict(RunInfo.of(match)) | match.identity | {"tables_hash": match.rules.tables_digest}
    if match.aim.is_win:
        del manifest["aim"]
    if (folder / MANIFEST).exists():
        saved, saved_deals = read_info(folder)
        if difference := next(_differences(folder, match, manifest), None):
            raise BoardsimError(f"{folder} holds a run with other settings: {difference}. Save to another folder.")
        if saved_deals >= deals and saved.aim == match.aim:
            return
        manifest["deals"] = max(saved_deals, deals)
    write_file(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")


def _differences(folder: Path, match: Match, asked: dict[str, Any]) -> Iterator[str]:
    """Yields, in words, each way in which the run that is `asked` for differs from the saved one."""
    saved = read_manifest(folder, "run")
    for key in ("game", "rules_version", "players", "seed"):
        if saved.get(key) != asked[key]:
            yield f"{key} was {saved.get(key)}, and is now {asked[key]}"
    was, now = _labels_by_seat(saved), _labels_by_seat(asked)
    if was != now:
        yield f"the strategies were {', '.join(was)}, and are now {', '.join(now)}"
    if saved.get("game_hash") != asked["game_hash"]:
        yield "the game's code has changed"
    if saved.get("rules_hash") != asked["rules_hash"]:
        yield from _rule_differences(saved, asked, find_rules(match.game).options)
    hashes = zip(asked["labels"], saved.get("strategy_hashes", ()), asked["strategy_hashes"], strict=False)
    for label, before, after in hashes:
        if before != after:
            what = "something that it calls or reads, or Python's or boardsim's version"
            yield f"the strategy {label}, {what} has changed"


def _labels_by_seat(manifest: dict[str, Any]) -> list[str]:
    return [manifest["labels"][entrant] for entrant in manifest["order"]]


def _rule_differences(saved: dict[str, Any], asked: dict[str, Any], defaults: dict[str, Any]) -> Iterator[str]:
    """Names the rules that differ from a saved run's. An option that did not exist then had what is now its default."""
    for name, value in asked["rules"].items():
        before = saved["rules"].get(name, defaults[name])
        if before != value:
            yield f"the rule {name} was {spell_option(before)}, and is now {spell_option(value)}"
    if saved.get("tables_hash") != asked["tables_hash"] or asked["game_hash"]:  # a user's game has gained no options
        yield "the card tables have changed"


def parts(folder: Path) -> list[tuple[range, Path]]:
    """Returns the deals and the file of each part in a folder, in order."""
    found = []
    for path in sorted(folder.iterdir()):
        if match := re.fullmatch(r"deals-(\d+)-(\d+)\.parquet", path.name):
            found.append((range(int(match[1]), int(match[2])), path))
    return found


def read_part(info: RunInfo, deals: range, path: Path, stop: int) -> Columns | None:
    """Returns a part's rows for the deals before `stop`; None if it is damaged."""
    rows = info.rotations * info.players
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            part = file.read(use_threads=False)
        columns = {name: part[name].to_numpy() for name in (*COLUMNS, *info.measures) if name != "strategy"}
        names = part["strategy"].combine_chunks()
        entrants = np.array([info.labels.index(name) for name in names.dictionary.to_pylist()], np.int32)
        columns["strategy"] = entrants[names.indices.to_numpy()]
        if part.schema.metadata[CHECKSUM] != _checksum(info, columns):
            return None
    except PermissionError as error:
        raise BoardsimError(f"Cannot read {path}: {error.strerror}.") from None
    except (pa.ArrowException, OSError, KeyError, ValueError, AttributeError, TypeError, IndexError):
        return None
    if not np.array_equal(columns["deal"], np.arange(deals.start, deals.stop).repeat(rows)):
        return None
    return {name: columns[name][: (stop - deals.start) * rows] for name in (*COLUMNS, *info.measures)}


def _checksum(info: RunInfo, columns: Columns) -> bytes:
    """Hashes a part's values.

    Parquet's own checksums leave out the page headers, where one wrong bit can change them all.
    """
    checksum = 0
    for name in (*COLUMNS, *info.measures):
        checksum = zlib.crc32(columns[name].astype("<f8").tobytes(), checksum)
    return b"%08x" % checksum


def read_rows(folder: Path, info: RunInfo, stop: int) -> Iterator[Columns]:
    """Yields every saved deal before `stop`, part by part. A run may end early, but may not have a hole."""
    expected = 0
    for deals, path in parts(folder):
        if deals.start < stop:
            columns = read_part(info, deals, path, stop)
            if columns is None or deals.start != expected:
                fault = (
                    f"{path} is damaged" if columns is None else f"{folder} lacks deals {expected} to {deals.start - 1}"
                )
                raise BoardsimError(f"{fault}. Repeat the command that saved it, to play those games again.")
            expected = deals.stop
            yield columns


def set_aside(path: Path) -> None:
    warnings.warn(f"{path} is damaged, so its games are played again.", stacklevel=2)
    path.replace(path.with_name(f"_damaged-{path.name}"))


class PartWriter:
    """Gathers consecutive batches into parts."""

    def __init__(self, folder: Path, info: RunInfo) -> None:
        self._folder = folder
        self._info = info
        self._waiting: list[Columns] = []
        self._written = time.monotonic()

    def add(self, columns: Columns) -> None:
        if self._waiting and columns["deal"][0] != self._waiting[-1]["deal"][-1] + 1:
            self.flush()
        self._waiting.append(columns)
        rows = sum(len(batch["deal"]) for batch in self._waiting)
        if rows >= PART_ROWS or time.monotonic() > self._written + PART_SECONDS:
            self.flush()

    def flush(self) -> None:
        """Writes the waiting batches as one part.

        They are dropped only once it is on disk, so a flush that Ctrl-C cuts short can be repeated.
        """
        if waiting := self._waiting:
            columns = dict(joined(waiting))
            name = f"deals-{columns['deal'][0]:012}-{columns['deal'][-1] + 1:012}.parquet"
            metadata = {CHECKSUM: _checksum(self._info, columns)}
            columns["strategy"] = pa.DictionaryArray.from_arrays(columns["strategy"], self._info.labels)
            with writing(self._folder / name) as file:
                pq.write_table(pa.table(columns, metadata=metadata), file, compression="zstd", write_page_checksum=True)
        self._waiting = []
        self._written = time.monotonic()
