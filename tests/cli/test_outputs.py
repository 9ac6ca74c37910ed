"""An output that cannot be written costs neither the result nor the other outputs."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import PIG, ROOT, posix, refused

import boardsim as bs
from boardsim.experiment.storage import csv_export

RUN = "run", PIG, "holder", "random", "--games", "50"
full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def locked(monkeypatch, tmp_path):
    """A file named `locked` cannot be replaced, as on Windows while another program has it open."""
    replace = Path.replace

    def refusing(draft, target):
        if Path(target).stem == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("flags", ["--csv locked.csv", "--json --csv locked.csv", "--plot locked.png"])
@pytest.mark.parametrize("line", [RUN, (*RUN, "--save", "saved"), ("show", "saved")], ids=["run", "save", "show"])
def test_a_run_is_printed_before_the_error(command, locked, line, flags):
    *form, flag, file = flags.split()
    expected = command(*RUN, "--save", "saved", *form).out
    done = command(*line, *form, flag, file)
    assert (done.status, done.out, done.err) == (2, expected, f"Error: Cannot write {file}: Permission denied.\n")
    assert [path.name for path in Path().iterdir()] == ["saved"]


def test_a_disk_that_fills_during_the_run_costs_only_the_csv(command, monkeypatch, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(csv_export, "write_csv", full)
    done = command(*RUN, "--csv", tmp_path / "rows.csv", "--plot", tmp_path / "rates.svg")
    assert (done.status, done.out) == (2, command(*RUN).out)
    assert "rows.csv: No space left" in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["rates.svg"]


@pytest.mark.parametrize(
    ("line", "words"),
    [(("report", PIG, "--games", 20), "How to win at Pig"), (("replay", PIG, "holder", "--rule", "goal=2"), "Turn 1")],
    ids=["report", "replay"],
)
def test_the_result_of_a_page_is_printed_before_the_error(command, locked, line, words):
    done = command(*line, "--out", "locked.html")
    assert (done.status, done.err) == (2, "Error: Cannot write locked.html: Permission denied.\n")
    assert words in done.out and "Wrote" not in done.out


def test_in_python_the_error_carries_the_report(locked):
    with refused("Cannot write locked.md") as failure:
        bs.report(PIG, "locked.md", games=20)
    assert failure.value.result.games > 0


def run_into(out, *arguments, err=subprocess.PIPE, unbuffered=""):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": unbuffered}
    line = sys.executable, "-m", "boardsim", *arguments
    done = subprocess.run(line, stdout=out, stderr=err, env=environment, text=True, timeout=280)
    return done.returncode, [each for each in (done.stderr or "").splitlines() if not each.startswith("Compiling")]


@full_device
def test_a_full_standard_output_is_one_line(tmp_path):
    expected = 2, ["Error: Cannot write to standard output: No space left on device."]
    with Path("/dev/full").open("w") as full:
        assert run_into(full, *RUN, "--plot", tmp_path / "rates.svg") == expected
        assert run_into(full, "--help") == run_into(full, "--version", unbuffered="1") == expected
        assert run_into(full, "--help", err=full) == (2, [])
    assert (tmp_path / "rates.svg").exists()


@posix
def test_a_reader_that_has_left_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert run_into(pipe, "--help") == (0, [])
