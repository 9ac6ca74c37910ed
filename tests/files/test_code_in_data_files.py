"""No data file runs a Python file, unless the user names that file too."""

import shlex
import shutil
from pathlib import Path

import pytest
from support import PIG, refused

import boardsim as bs

MINE = """
import boardsim as bs
open("ran", "w").close()

@bs.strategy("pig")
def bold(view, move):
    return move.roll * (25.0 - view.pot) / (1 + (view.turns == {}) * -1)
"""
FILES = {
    "inner.toml": 'base = "mine.py"',
    "outer.toml": 'base = "inner.toml"\n[[habit]]\ndo = "roll"\npoints = 1',
    "search.toml": 'base = "search(base=mine.py:bold, rollouts=2)"',
    "inline.toml": """base = "habit(do='roll', points=1, base=mine.py:bold)" """,
    "base.toml": 'do = "roll"\nbase = "mine.py"',
    "field.toml": 'do = "roll"\nfield = "outer.toml"',
    "fields.toml": 'do = "roll"\n[conditions]\nfields = ["mine.py"]',
    "pair.toml": 'title = "Bold?"\nwith = "mine.py"\nwithout = "holder"',
    "strategies.toml": 'game = "pig"\nstrategies = ["holder", "mine.py"]\nquestions = []',
    "questions.toml": 'game = "pig"\nquestions = ["pair.toml"]',
    "position.toml": 'game = "pig"\npot = 4\n[[player]]\n[[player]]',
}


@pytest.fixture(autouse=True)
def shared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PIG, "pig.py")
    Path("from a friend").mkdir()
    for name, text in (FILES | {"mine.py": MINE.format(-1)}).items():
        Path("from a friend", name).write_text(text)


@pytest.mark.parametrize(
    "line",
    [
        *(f"run pig.py @{name}.toml holder --games 2" for name in ("inner", "outer", "search", "inline")),
        *(f"ask pig.py @{name}.toml --games 2" for name in ("outer", "base", "field", "fields", "pair")),
        *(f"report @{name}.toml --game pig.py --games 2" for name in ("strategies", "questions")),
        "run pig.py 'search(base=from a friend/outer.toml, rollouts=2)' holder --games 2",
        "compare pig.py holder random --field @outer.toml --games 2",
        "sweep pig.py @outer.toml --over points_1=1,2 --games 2",
        "tournament pig.py @outer.toml holder --games 2",
        "tune pig.py @outer.toml --generations 1 --games 2",
        "explain pig.py @outer.toml holder --games 2",
        "playbook pig.py --base @outer.toml --games 2",
        "learn pig.py --teacher @outer.toml --games 100",
        "advise @position.toml --game pig.py --base @outer.toml --rollouts 2",
        "replay pig.py @outer.toml",
    ],
)
def test_a_command_is_refused_until_it_has_the_words_that_the_error_gives(command, line):
    words = [word.replace("@", "from a friend/") for word in shlex.split(line)]
    done = command(*words)
    assert done.status == 2 and not Path("ran").exists()
    more = shlex.split(done.err.partition(", add ")[2].partition(" (in Python")[0])
    assert more == ["--code", str(Path("from a friend/mine.py"))]
    assert command(*words, *more).status == 0 and Path("ran").exists()


def test_in_python_code_names_one_file_or_several():
    playbook, here = "from a friend/outer.toml", bs.position("from a friend/position.toml", game="pig.py")
    for call in (
        lambda **code: bs.trace("pig.py", playbook, games=1, **code),
        lambda **code: here.scores(playbook, **code),
    ):
        with refused("code='from a friend.mine.py'"):
            call(code="mine.py")
        assert len(call(code=Path("from a friend/mine.py").absolute())) == len(
            call(code=["x.py", "from a friend/mine.py"])
        )


def test_the_games_own_file_has_been_named_already():
    Path("mine.toml").write_text('base = "pig.py:holder(at=3)"')
    assert bs.simulate("pig.py", "mine.toml", games=2).games == 2


def test_the_command_that_replays_a_failure_names_the_code(command):
    Path("from a friend/mine.py").write_text(MINE.format(2))
    failed = command("run", "pig.py", "from a friend/outer.toml", "--code", "from a friend/mine.py")
    again = command(*shlex.split(failed.err.partition("See it again with: boardsim")[2]))
    assert "ZeroDivisionError" in again.err and "Turn 1" in again.out
