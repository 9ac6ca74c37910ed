"""Keeps machine code on disk, in one file for each compiled function.

A file's name is a hash of all that went into it, so it is never stale. It is written under another name and then
renamed, so two processes can fill the cache at once, and it carries a checksum, so a damaged one is compiled anew.
"""

import hashlib
import os
import stat
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from llvmlite import binding
from numba import config

from boardsim.user_folders import cache_folder

MOST_FILES = 600
_CHECKSUM = hashlib.sha256().digest_size
_CODE_GENERATORS = (
    *("build", "machine_code", "constants", "guards", "lanes", "lowering"),
    *("numba_internals", "primitives", "vectors"),
)
# numba's settings that reach the machine code. Some exist only in some of its versions.
_SETTINGS = (
    *("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "DISABLE_INTEL_SVML", "USING_SVML"),
    *("OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "LLVM_REFPRUNE_PASS", "LLVM_REFPRUNE_FLAGS"),
    *("BOUNDSCHECK", "USE_LEGACY_TYPE_SYSTEM", "USE_LLVM_LEGACY_PASS_MANAGER"),
    *("DEBUGINFO_DEFAULT", "EXTEND_VARIABLE_LIFETIMES", "ENABLE_PROFILING"),
    *("DEBUG_JIT", "DEBUG_NRT", "DEBUG_NRT_STACK_LIMIT", "NRT_STATS", "DEBUG_ARRAY_OPT_RUNTIME"),
)


@cache
def toolchain() -> str:
    """Describes what decides a function's machine code, besides its own code."""
    here = Path(__file__).parent
    parts = [sys.version, sys.platform, binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()]
    parts += [version(package) for package in ("numba", "llvmlite", "numpy")]
    parts += [repr(getattr(config, name, None)) for name in _SETTINGS]
    parts += [(here / f"{name}.py").read_text(encoding="utf-8") for name in _CODE_GENERATORS]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def folders() -> list[Path]:
    """Returns where to keep the cache, best first. The last serves when the home folder is read-only."""
    found = []
    with suppress(RuntimeError):  # a user without a home
        found.append(cache_folder())
    with suppress(OSError):  # no temporary folder can be written
        found.append(Path(tempfile.gettempdir(), f"boardsim-cache-{_user()}"))
    return found


def load(digest: str) -> bytes | None:
    """Returns what was saved under a hash, or None if no folder has a whole file of this user's for it."""
    for folder in folders():
        with suppress(OSError):
            path = folder / _name(digest)
            if _trusted(folder):
                content = _read_own(path)
                if _checksum(digest, content[_CHECKSUM:]) == content[:_CHECKSUM]:
                    with suppress(OSError):
                        path.touch()  # so that pruning spares it
                    return content[_CHECKSUM:]
    return None


def save(digest: str, content: bytes) -> None:
    """Keeps `content` in the first folder that takes it. With none, the next process compiles again."""
    for folder in folders():
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _trusted(folder):
                _write_own(folder / _name(digest), _checksum(digest, content) + content)
                _prune(folder)
                return


def _read_own(path: Path) -> bytes:
    """Returns a file's content. It raises PermissionError if another user could have written the file."""

    def without_waiting(name: str, flags: int) -> int:  # on a pipe by that name
        return os.open(name, flags | getattr(os, "O_NONBLOCK", 0))

    with open(path, "rb", opener=without_waiting) as file:
        _check_own(file.fileno())
        return file.read()


def _write_own(path: Path, content: bytes) -> None:
    """Writes a file that only this user can change, under another name until it is whole."""
    descriptor, name = tempfile.mkstemp(".draft", f"{path.name}.", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            _check_own(descriptor)  # some mounted disks keep no owners, so nothing would be loaded from them
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _check_own(descriptor: int) -> None:
    """Refuses a file that another user could have written, since cached code is run."""
    status = os.fstat(descriptor)
    shared = os.name == "posix" and status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    if shared or status.st_uid != _user() or not stat.S_ISREG(status.st_mode):
        raise PermissionError


def _checksum(digest: str, content: bytes) -> bytes:
    """Hashes a file's name with its content, so that one function's file cannot pass for another's."""
    return hashlib.sha256(_name(digest).encode() + content).digest()


def _name(digest: str) -> str:
    """Returns the name of the file for a function's hash, under these tools and on this processor."""
    return hashlib.sha256((toolchain() + digest).encode()).hexdigest()[:40] + ".boardsim"


def _user() -> int:
    return os.getuid() if hasattr(os, "getuid") else 0


def _trusted(folder: Path) -> bool:
    """Says whether a folder is this user's or root's. Root's may be shared, as /tmp is."""
    return folder.stat().st_uid in (_user(), 0)


def _prune(folder: Path) -> None:
    """Deletes all but the `MOST_FILES` files that were used last."""
    with suppress(OSError):
        for path in sorted(folder.glob("*.boardsim*"), key=lambda path: -path.stat().st_mtime)[MOST_FILES:]:
            path.unlink()
