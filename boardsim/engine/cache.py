"""Machine code on disk, one file for each compiled function.

A file's name is a hash of all that went into it, so it is never stale. It is written under another name and then
renamed, so two processes can fill the cache at once, and it carries a checksum, so a damaged one is compiled anew.
"""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
from llvmlite import binding
from numba import config

MOST_FILES = 600
_CHECKSUM = hashlib.sha256().digest_size


@cache
def toolchain() -> str:
    """What besides a function's own code decides its machine code."""
    here = Path(__file__).parent
    parts = [sys.version, sys.platform, binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()]
    parts += [version(package) for package in ("numba", "llvmlite", "numpy")]
    parts += [str(getattr(config, name)) for name in ("OPT", "BOUNDSCHECK", "CPU_NAME", "CPU_FEATURES")]
    parts += [(here / name).read_text(encoding="utf-8") for name in ("primitives.py", "compiler.py")]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def folders() -> list[Path]:
    """Where to keep the cache, best first. The last serves when the home folder is read-only."""
    chosen = os.environ.get("BOARDSIM_CACHE")
    if not chosen and config.CACHE_DIR:
        chosen = Path(config.CACHE_DIR, "boardsim").as_posix()
    found = []
    with suppress(RuntimeError):  # a user without a home
        found.append(Path(chosen) if chosen else platformdirs.user_cache_path("boardsim"))
    with suppress(OSError):  # no temporary folder can be written
        found.append(Path(tempfile.gettempdir(), f"boardsim-cache-{_user()}"))
    return found


def load(digest: str) -> bytes | None:
    for folder in folders():
        with suppress(OSError):
            path = folder / _name(digest)
            if _trusted(folder):
                content = path.read_bytes()
                if hashlib.sha256(content[_CHECKSUM:]).digest() == content[:_CHECKSUM]:
                    with suppress(OSError):
                        path.touch()
                    return content[_CHECKSUM:]
    return None


def save(digest: str, content: bytes) -> None:
    """Keep `content` in the first folder that takes it. With none, the next process compiles again."""
    for folder in folders():
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _trusted(folder):
                draft = folder / f"{_name(digest)}.{os.getpid()}.draft"
                draft.write_bytes(hashlib.sha256(content).digest() + content)
                draft.replace(folder / _name(digest))
                _prune(folder)
                return


def _name(digest: str) -> str:
    return hashlib.sha256((toolchain() + digest).encode()).hexdigest()[:40] + ".boardsim"


def _user() -> int:
    return os.getuid() if hasattr(os, "getuid") else 0


def _trusted(folder: Path) -> bool:
    """Cached code is run, so it must not come from a folder that another user made."""
    return folder.stat().st_uid in (_user(), 0)


def _prune(folder: Path) -> None:
    with suppress(OSError):
        for path in sorted(folder.glob("*.boardsim*"), key=lambda path: -path.stat().st_mtime)[MOST_FILES:]:
            path.unlink()
