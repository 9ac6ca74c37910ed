"""Running where nothing can be written."""

import json
import shutil

import pytest
from support import PIG, ROOT, python

import boardsim as bs


@pytest.mark.slow
def test_it_runs_with_a_read_only_install_and_home(tmp_path):
    """Root may write anywhere, so the home is under a plain file, and the install is checked for changes."""
    install = tmp_path / "install"
    shutil.copytree(ROOT / "boardsim", install / "boardsim", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(PIG, install)
    (tmp_path / "file").touch()
    (tmp_path / "temp").mkdir()
    before, home = sorted(install.rglob("*")), tmp_path / "file" / "home"
    places = {"HOME": home, "XDG_CACHE_HOME": home, "TMPDIR": tmp_path / "temp", "BOARDSIM_CACHE": ""}
    arguments = "-B", "-m", "boardsim", "run", "pig.py", "holder", "random", "--games", 600, "--json"
    for path in (install, *before):
        path.chmod(0o555)
    try:
        first, second = (python(*arguments, cwd=install, NUMBA_CACHE_DIR="", **places) for _ in range(2))
    finally:
        for path in (install, *before):
            path.chmod(0o755)
    assert (
        json.loads(first.stdout)
        == json.loads(second.stdout)
        == bs.simulate(PIG, ["holder", "random"], games=600).to_dict()
    )
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")
    assert sorted(install.rglob("*")) == before


def test_the_cache_does_without_a_temporary_folder(monkeypatch, tmp_path):
    from boardsim.compiler import cache

    def nowhere():
        raise FileNotFoundError("No usable temporary directory")

    (tmp_path / "file").touch()
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.gettempdir", nowhere)
    cache.save("digest", b"code")
    assert cache.load("digest") is None
