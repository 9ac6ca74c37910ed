"""An output never costs a user a file."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from support import PIG, ROOT, posix, refused

import boardsim as bs
from boardsim.engine.play.match import Match
from boardsim.files.outputs import claiming

WEIGHTS = ROOT / "tests" / "release" / "5a9e3e5" / "weights" / "pig.npz"
FILES = {
    "bottom.toml": '[[habit]]\ndo = "roll"\npoints = 0.5',
    "middle.toml": 'base = "bottom.toml"',
    "top.toml": 'base = "middle.toml"',
    "network.toml": 'base = "t.npz"',
    "rules.toml": "goal = 30",
    "rules.md": "goal = 30",
    "rules.html": "goal = 30",
    "rules.svg": "goal = 30",
    "cards/canteens.csv": "id,copies\nforest,9",
    "helper.py": "LIMIT = 20",
    "limits.csv": "20",
    "mine.py": """
import boardsim as bs, helper, numpy as np
LIMIT = np.loadtxt("limits.csv").item() + np.load("t.npz")["scales"].ndim

@bs.strategy("pig")
def mine(view, move):
    return move.roll * (LIMIT - view.pot)
""",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text)
    shutil.copy(PIG, "pig.py")
    shutil.copy(WEIGHTS, "t.npz")


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(Match, "prepare", lambda match: pytest.fail("It went on to play."))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "playbook pig.py --base top.toml --out top.toml",
        "playbook pig.py --base top.toml --out cards/../bottom.toml",
        "playbook pig.py --field search(base=top.toml) --out middle.toml",
        "playbook pig.py --rules rules.toml --out rules.toml",
        "learn pig.py --teacher t.npz --out t.npz",
        "learn pig.py --field self --field network.toml --out t.npz",
        "learn pig.py --teacher mine.py --out t.npz",
        "run pig.py holder --csv pig.py",
        "run pig.py top.toml --csv bottom.toml",
        "run pig.py mine.py --csv helper.py",
        "run pig.py mine.py --csv limits.csv",
        "run parks random --rule cards=cards --csv cards/canteens.csv",
        "compare pig.py holder random --rules rules.svg --plot rules.svg",
        "replay pig.py holder --rules rules.html --out rules.html",
        "report pig.py --rules rules.md --out rules.md",
    ],
)
def test_a_file_that_is_read_is_never_written(command, no_games, line):
    before = contents()
    for done in (command(*line.split()), command(*line.split())):  # the second time, Python files are not run again
        assert done.status == 2 and f"{Path(line.split()[-1])} is an input of this command" in done.err
    assert contents() == before


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nor_under_another_name(no_games, link):
    link("bottom.toml", "other.toml")
    with refused("other.toml is an input"):
        bs.playbook("pig.py", base="top.toml", out="other.toml")


def test_one_name_cannot_serve_two_outputs(command, no_games):
    assert "named for two outputs" in command("run", "pig.py", "holder", "--csv", "a.svg", "--plot", "a.svg").err


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("playbook pig.py --games 2 --out", "top.toml"),
        ("learn pig.py --games 100 --out", "t.npz"),
        ("run pig.py holder --games 2 --csv", "mine.py"),
    ],
)
def test_work_that_is_already_there_is_kept_under_a_numbered_name(command, line, name):
    path, before = Path(name), contents()
    for number in (1, 2):
        kept = path.with_suffix(f".{number}{path.suffix}")
        before[kept] = path.read_bytes()
        done = command(*line.split(), name)
        assert (done.status, done.err) == (0, f"Note: {name} was already there. The old one is kept as {kept}.\n")
    assert path.read_bytes() != before[path]
    assert contents() == before | {path: path.read_bytes()}


@pytest.mark.parametrize(
    "line",
    [
        "playbook pig.py --out new.toml",
        "learn pig.py --out new.npz",
        "learn pig.py --out other.npz --save new",
        "report pig.py --out new.html",
        "replay pig.py holder --out new.html",
        "run pig.py holder --csv new.csv",
        "tune pig.py holder --plot new.png",
    ],
)
def test_a_second_run_on_one_output_is_refused_before_it_plays(command, no_games, line):
    from filelock import FileLock

    name = line.split()[-1]
    with FileLock("new/.checkpoint.npz.lock" if name == "new" else f".{name}.lock"):
        done = command(*line.split())
    assert done.status == 2 and "Another run is writing new" in done.err


@posix
@pytest.mark.filterwarnings("ignore:.*flock")
def test_a_disk_without_locks_will_do(monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", no_locks)
    with claiming(Path("new.toml")):
        assert bs.simulate("pig.py", "holder", games=2, save="run").games == 2
    assert not Path(".new.toml.lock").exists()
