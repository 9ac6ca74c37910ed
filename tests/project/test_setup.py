"""Installing: the Makefile, and what each platform is given."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from support import ROOT, posix

needs_make = pytest.mark.skipif(not shutil.which("make"), reason="needs make")
OLD = f"""exec '{sys.executable}' -c 'import sys; sys.version_info = 3, 9, 18; exec(sys.argv[1])' "$2" """
WITHOUT_ENSUREPIP = """[ "$1" = -c ] && exit; mkdir -p "$3/bin"; touch "$3/bin/python"; echo no ensurepip >&2; exit 1"""


@posix
@needs_make
@pytest.mark.parametrize(
    ("place", "script", "message"),
    [
        ("python", OLD, "needs Python 3.11 or later, but ./python is 3.9"),
        ("python", WITHOUT_ENSUREPIP, "no ensurepip"),
        (".venv/bin/python", OLD, "is 3.9. Delete .venv"),
    ],
    ids=["too old", "no ensurepip", "an old environment"],
)
def test_make_says_what_is_wrong_with_python_and_leaves_nothing(tmp_path, monkeypatch, place, script, message):
    for name in ("MAKEFLAGS", "VENV"):
        monkeypatch.delenv(name, raising=False)
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / place).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / place).chmod(0o755)
    before = sorted(tmp_path.rglob("*"))
    done = subprocess.run(["make", "demo", "PYTHON=./python"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode != 0 and message in done.stderr
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("system", "machine", "capped"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_only_intel_macs_are_held_to_an_older_numba(system, machine, capped):
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    platform = {"sys_platform": system, "platform_machine": machine}
    ranges = [
        each.specifier
        for each in listed
        if each.name == "numba" and (not each.marker or each.marker.evaluate(platform))
    ]
    assert all("0.62.1" in each for each in ranges)
    assert any("0.63.0" not in each for each in ranges) == capped
