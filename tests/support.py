"""Helpers that many test files use."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import boardsim as bs

ROOT = Path(__file__).parent.parent
PIG = str(ROOT / "docs" / "examples" / "pig.py")
LADDER = str(ROOT / "docs" / "examples" / "ladder.py")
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


def assert_is_an_answer(answer, path):
    """It is to the file's question, rests on games, and has no figure or word left unfilled."""
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    assert (answer.question, answer.title) == (path.stem, written["title"])
    assert answer.games > 0 and answer.frame.games.max() > 0
    assert answer.advice.endswith(".") and not re.search(r"\bnan\b|[{}]", str(answer))
    assert answer.frame.difference.notna().all()
