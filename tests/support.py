"""Helpers that many test files use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import boardsim as bs

ROOT = Path(__file__).parent.parent
PIG = str(ROOT / "docs" / "examples" / "pig.py")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def python(*arguments, stdin=None, cwd=None, **environment):
    """Run a new Python process."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=280,
    )


def refused(message):
    return pytest.raises(bs.BoardsimError, match=message)


def names(position):
    return {str(move) for move in position.moves()}


def play(position, *moves):
    for move in moves:
        position = position.play(move)
    return position
