import platformdirs
from platformdirs import windows

from boardsim.user_folders import cache_folder, data_folder


def test_on_windows_the_cache_is_outside_the_data_folder(monkeypatch, tmp_path):
    for name in ("BOARDSIM_CACHE", "NUMBA_CACHE_DIR", "BOARDSIM_DATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(platformdirs, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path))
    assert (data_folder(), cache_folder()) == (tmp_path / "boardsim", tmp_path / "boardsim-cache")
