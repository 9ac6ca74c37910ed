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
    ],
)
def test_work_that_is_already_there_is_kept_under_a_numbered_name(command, line, name):
    path, before = Path(name), contents()
    for number in (1, 2):
        kept = path.with_suffix(f".{number}{path.suffix}")
        before[kept] = path.read_bytes()
        done = command(*line.split(), name)
        assert (done.status, len(done.err.splitlines())) == (0, 1) and f"kept as {kept}" in done.err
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


WRITERS = {
    "rows.csv": "run pig.py holder --games 2 --csv",
    "rates.png": "run pig.py holder random --games 20 --plot",
    "rates.pdf": "run pig.py holder random --games 20 --plot",
    "game.html": "replay pig.py holder --rule goal=5 --out",
}


@pytest.mark.parametrize("name", ["notes.txt", "thesis.docx", "game.json", "mine.py", "no-ending", *WRITERS])
def test_a_file_that_is_no_earlier_output_is_kept(command, name):
    path = Path(name)
    path.write_bytes(b"game_id,deal,seat,strategy,score,win,capped,turns\nmy own")
    before, kept = path.read_bytes(), path.with_name(f"{path.stem}.1{path.suffix}")
    done = command(*WRITERS.get(name, WRITERS["rows.csv"]).split(), name)
    assert (done.status, len(done.err.splitlines())) == (0, 1) and f"kept as {kept}" in done.err
    assert kept.read_bytes() == before != path.read_bytes()


@pytest.mark.parametrize(("name", "line"), WRITERS.items())
def test_an_earlier_output_is_replaced_until_somebody_edits_it(command, name, line):
    path, before = Path(name), contents()
    for seed in (1, 2):
        assert command(*line.split(), name, "--seed", seed).err == ""
    assert contents().keys() == {*before, path}
    path.write_bytes(edited := path.read_bytes() + b"a remark")
    assert "is kept as" in command(*line.split(), name).err
    assert path.with_suffix(f".1{path.suffix}").read_bytes() == edited


def test_an_output_of_another_kind_is_kept(command):
    command(*WRITERS["game.html"].split(), "page.html")
    assert "kept as page.1.html" in command(*WRITERS["rows.csv"].split(), "page.html").err


@pytest.mark.parametrize(("name", "line"), WRITERS.items())
def test_a_read_only_file_is_refused_before_any_game(command, no_games, name, line):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    done = command(*line.split(), name)
    assert (done.status, done.err) == (2, f"Error: Cannot write {name}: it is read-only.\n")


def test_the_folder_of_another_run_is_left_alone(command):
    bs.simulate("pig.py", "holder", games=2, save="other")
    before = contents()
    done = command(*WRITERS["rows.csv"].split(), "other/_manifest.json")
    assert done.status == 2 and "folder of a saved run" in done.err and contents() == before


@posix
def test_a_private_output_stays_private_and_its_old_drafts_are_cleared(command):
    command(*WRITERS["rows.csv"].split(), "rows.csv")
    Path("rows.csv").chmod(0o600)
    for name in (".rows.csv.123.draft", ".rows.csv.draft", ".other.csv.123.draft"):
        Path(name).touch()
    command(*WRITERS["rows.csv"].split(), "rows.csv", "--seed", 1)
    assert Path("rows.csv").stat().st_mode & 0o777 == 0o600
    assert sorted(map(str, Path().glob("*.draft"))) == [".other.csv.123.draft", ".rows.csv.draft"]
